"""The classroom's limits, which docs/classroom.md states."""

from catalog.core.rate_limits import Limit

MESSAGE_BYTES = 8192
STUDENT_RATE = (30, 10)
"""So many messages at once, earned back in so many seconds. The other rates read alike."""
HOST_RATE = (300, 5)
FLOOD_RATE = (50, 60)
"""Messages refused for their rate, before the socket is closed."""
OPENINGS = Limit("rooms have been opened from your network", 1200, 3600)
GUESSES = Limit("wrong codes have been tried from your network", 2000, 3600)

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
