"""A room as one process sees it: its sockets here, and the newest state.

A state is encoded once and written straight to each socket, with no queue or task between.
"""

import asyncio
import logging
import time
from functools import cache

from django.db import Error as DatabaseError

from catalog.classroom import rooms, rules
from catalog.classroom.ballots import BallotBox
from catalog.classroom.connection import FINISHED, STALLED, Connection, encode
from catalog.classroom.crowding import making_way
from catalog.classroom.models import Room
from catalog.classroom.pools import db_pool
from catalog.classroom.relay import News, Relay
from catalog.classroom.rooms import State
from catalog.core.connections import room_sockets
from catalog.core.errors import Refusal

log = logging.getLogger(__name__)

TICK = 0.25
"""Seconds between counts, however fast students join or vote."""
REFRESH = 2.0
"""Seconds between looks at the database, for expiry and for news that was lost."""
SILENCE = 3 * REFRESH
"""After this long, a process that has said nothing is taken to have no students."""
HOSTS_ONLY = ("questions", "lesson")

hubs: dict[str, "Hub"] = {}
relay = cache(Relay)


class Hub:
    def __init__(self, room: Room, state: State) -> None:
        self.room = room
        self.box = BallotBox(room.pk, self._note_votes)
        self.students: dict[str, list[Connection]] = {}
        self.playing: Connection | None = None
        """The desk here whose player is playing, if one is."""
        self._connections: dict[Connection, None] = {}
        self._elsewhere: dict[str, tuple[int, float]] = {}
        self._votes = (0, 0)
        self._told: State = {}
        self._published: News = {}
        self._adopt(state)
        relay().listen(room.pk, self._hear)
        self._heart = asyncio.create_task(self._heartbeat())

    async def join(self, connection: Connection) -> None:
        displaced = None if connection.role == "host" else self._make_room(connection)
        self._connections[connection] = None
        if connection.role == "student":
            self.students.setdefault(connection.voter, []).append(connection)
        if displaced:
            await displaced.close(STALLED)  # its page tries again, and learns that there is no room
        await self.update(connection)
        if connection.role != "student":
            await connection.tell(self._counts())

    def _make_room(self, newcomer: Connection) -> Connection | None:
        """Gives the socket that had to leave, if one did."""
        if len(self._connections) >= rules.SOCKETS:
            full, cause = [self], f"This room is full: it holds {rules.SOCKETS:,} screens."
        elif sum(len(hub._connections) for hub in hubs.values()) >= room_sockets():
            full = list(hubs.values())
            cause = (
                f"This server is full: it holds {room_sockets():,} screens. "
                "Share a neighbour's, or follow on the projector."
            )
        else:
            return None
        displaced = making_way((each for hub in full for each in hub._connections), newcomer)
        if displaced is None:
            raise Refusal(cause, code="full")
        hubs[displaced.room].leave(displaced)
        return displaced

    def leave(self, connection: Connection) -> None:
        if connection not in self._connections:
            return
        del self._connections[connection]
        if connection.role == "student":
            self.students[connection.voter].remove(connection)
            if not self.students[connection.voter]:
                del self.students[connection.voter]

    async def update(self, connection: Connection) -> None:
        await connection.write(self._for_hosts if connection.role == "host" else self._for_all)
        if self.state["ended"]:
            await connection.close(FINISHED)

    async def change(self, apply: rooms.Change) -> None:
        state = await db_pool.run(rooms.change, self.room.pk, apply)
        relay().publish(self.room.pk, {"state": state})
        await self.spread(state)

    async def tell_playing(self, desk: Connection, *, on: bool) -> None:
        """A host's other desks hear of it, so that Pause works on any of them."""
        self.playing = desk if on else None
        relay().publish(self.room.pk, {"playing": on})
        await self._tell_desks({"type": "playing", "on": on}, desk)

    async def _tell_desks(self, message: State, sender: Connection | None = None) -> None:
        for connection in [each for each in self._connections if each.role == "host"]:
            if connection is not sender:
                await connection.tell(message)

    async def spread(self, state: State) -> None:
        if state["seq"] > self.state["seq"]:
            self._adopt(state)
            for connection in list(self._connections):
                await self.update(connection)
        self._note_poll(state)

    def _adopt(self, state: State) -> None:
        self.state = state
        self._for_hosts = encode(state)
        self._for_all = encode({key: state[key] for key in state if key not in HOSTS_ONLY})
        self._note_poll(state)

    def _note_poll(self, state: State) -> None:
        if poll := state["poll"]:
            self._note_votes(poll["id"], poll["answered"])

    def _note_votes(self, poll: int, answered: int) -> None:
        # Both numbers only rise, so reports may come in any order.
        self._votes = max(self._votes, (poll, answered))

    async def _hear(self, news: News) -> None:
        if "state" in news:
            await self.spread(news["state"])
            return
        if "playing" in news:
            await self._tell_desks({"type": "playing", "on": news["playing"]})
            return
        if news["from"] not in self._elsewhere:
            self._published = {}  # a newcomer has not heard our count
        self._elsewhere[news["from"]] = (news["students"], time.monotonic())
        self._note_votes(*news["votes"])

    def _counts(self) -> State:
        recent = time.monotonic() - SILENCE
        others = sum(count for count, heard in self._elsewhere.values() if heard > recent)
        poll, answered = self._votes
        students = len(self.students) + others
        return {"type": "counts", "students": students, "poll": poll, "answered": answered}

    async def _heartbeat(self) -> None:
        """Runs for as long as the room has a socket here."""
        refreshing = asyncio.create_task(self._refresh())
        while True:
            await asyncio.sleep(TICK)
            now = time.monotonic()
            for connection in list(self._connections):
                await connection.check(now)
                if connection.closed:
                    self.leave(connection)
            await self._count()
            if not self._connections:
                break
        refreshing.cancel()
        del hubs[self.room.code]
        relay().ignore(self.room.pk)

    async def _count(self) -> None:
        news = {"students": len(self.students), "votes": self._votes}
        if news != self._published:
            self._published = news
            relay().publish(self.room.pk, news)
        if (counts := self._counts()) != self._told:
            self._told = counts
            for connection in [
                connection for connection in self._connections if connection.role != "student"
            ]:
                await connection.tell(counts)

    async def _refresh(self) -> None:
        while True:
            await asyncio.sleep(REFRESH)
            self._published = {}
            try:
                state = await db_pool.run(rooms.current_state, self.room.pk)
            except DatabaseError as error:
                log.warning("Room %s could not be read: %s", self.room.code, error)
                continue
            if state:
                await self.spread(state)
                continue
            for connection in list(self._connections):
                await connection.tell(
                    {"type": "error", "code": "gone", "message": "This room expired."}
                )
                await connection.close(FINISHED)


async def enter(room: Room, connection: Connection) -> Hub:
    """Adds a socket to the room's hub, which is made if this is its first here."""
    # A host may have just moved the room from a page, which only the database knows of.
    if room.code not in hubs or connection.role == "host":
        state = await db_pool.run(rooms.current_state, room.pk)
        if state is None:
            raise rooms.gone()
        if room.code in hubs:
            await hubs[room.code].spread(state)
        if room.code not in hubs:  # another socket may have made it meanwhile
            hubs[room.code] = Hub(room, state)
    hub = hubs[room.code]
    await hub.join(connection)
    return hub
