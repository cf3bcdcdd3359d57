"""The classroom's limits, which docs/classroom.md states, and its one kind of error."""

MESSAGE_BYTES = 8192
STUDENT_RATE = (30, 10)
"""So many messages at once, earned back in so many seconds. The other rates read alike."""
HOST_RATE = (300, 5)
FLOOD_RATE = (50, 60)
"""Messages refused for their rate, before the socket is closed."""
OPENING_RATE = (1200, 3600)
GUESS_RATE = (2000, 3600)

ROOMS = 50_000
ROOM_SIZE, POLL_SIZE = 100, 20
"""What each counts for, in votes. The server has space for ROOMS rooms that hold nothing."""
POLLS = 200
VOTERS = 5000
CLIENT_VOTERS = 3000
"""In one round, from one address."""
SOCKETS = 3000
HOSTED = 20
"""Rooms that a browser is led back to."""

ADDRESS_LENGTH = 4000
QUESTION_LENGTH = 300
CHOICE_LENGTH = 150
CHOICES = 6

UNREAD_BYTES = 256 * 1024
PING_SECONDS = 15
PATIENCE_SECONDS = 30


class RoomError(Exception):
    """Nothing was changed. `code` is for scripts, and the message for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
