"""A socket's conversation with its room.

This is a plain ASGI application. Channels' consumer classes give each socket a channel and two
more tasks, and visit a thread before every message, which a hall of a thousand would feel.
"""

import logging
from collections.abc import Awaitable, Callable
from typing import Any

from django.db import Error as DatabaseError
from django.http import parse_cookie
from django.urls import reverse

from catalog.classroom import (
    auth,
    ballots,
    destinations,
    location,
    messages,
    outlines,
    polls,
    rooms,
    rules,
)
from catalog.classroom.connection import ABUSED, FINISHED, Connection, Send, size
from catalog.classroom.hub import Hub, enter, hubs
from catalog.classroom.pools import db_pool, render_pool
from catalog.core.errors import Refusal, storage_trouble
from catalog.core.origin import socket_is_own
from catalog.core.rate_limits import Bucket, client_key

log = logging.getLogger(__name__)

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[dict[str, Any]]]


async def attend(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    if not socket_is_own(scope):
        await send({"type": "websocket.close"})
        return
    # Accepted first, because a browser cannot read why a handshake was refused.
    await send({"type": "websocket.accept"})
    route, address = scope["url_route"]["kwargs"], (scope.get("client") or [None])[0]
    connection = Connection(send, route["role"], route["code"], client_key(address))
    try:
        hub = await _admit(scope, connection, address)
    except (Refusal, DatabaseError) as error:
        await _refuse(connection, error)
        await connection.close(FINISHED)
        return
    try:
        await _converse(hub, connection, receive)
    finally:
        hub.leave(connection)
        if hub.playing is connection:
            await hub.tell_playing(connection, on=False)


async def _admit(scope: Scope, connection: Connection, address: str | None) -> Hub:
    code = connection.room
    cookies = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
    found = hubs[code].room if code in hubs else await db_pool.run(rooms.find, code)
    room = auth.admit(found, cookies, address)
    if connection.role == "host" and not auth.HOST.holds(room, cookies):
        raise Refusal("Only the host can control this room. Open the host link.", code="forbidden")
    if connection.role == "student":
        connection.voter = auth.voter(room, cookies)
        if not connection.voter:
            raise Refusal(
                "A room needs a cookie. Allow cookies here, and reload.", code="forbidden"
            )
        votes = await db_pool.run(ballots.votes_of, room.pk, connection.voter)
        await connection.tell({"type": "votes", "votes": votes})
    return await enter(room, connection)


async def _converse(hub: Hub, connection: Connection, receive: Receive) -> None:
    allowance = Bucket(*(rules.HOST_RATE if connection.role == "host" else rules.STUDENT_RATE))
    patience = Bucket(*rules.FLOOD_RATE)
    while (event := await receive())["type"] == "websocket.receive" and not connection.closed:
        text = event.get("text")
        if (size(text) if text else len(event.get("bytes") or b"")) > rules.MESSAGE_BYTES:
            limit = f"A message can have {rules.MESSAGE_BYTES:,} bytes."
            await _refuse(connection, Refusal(limit, code="too_big"))
            await connection.close(ABUSED)
            return
        allowed = allowance.take()
        try:
            message = messages.read(text)
            if isinstance(message, messages.Pong) and connection.answered(message.token):
                continue
            if not allowed:
                raise Refusal("That was too fast. Wait a moment, and try again.", code="rate")
            await _obey(hub, connection, message)
            clock = {"now": rooms.now_ms()} if isinstance(message, messages.SyncClock) else {}
            await connection.tell({"type": "ok", "ref": message.ref, **clock})
        except (Refusal, DatabaseError) as error:
            await _refuse(connection, error, messages.ref_in(text))
        if not allowed and not patience.take():
            await connection.close(ABUSED)
            return


async def _obey(hub: Hub, connection: Connection, message: messages.Incoming) -> None:
    if isinstance(message, messages.Pong):
        raise Refusal("That token was not asked for.", code="malformed")
    if isinstance(message, messages.SyncClock):
        return
    if isinstance(message, messages.Sync):
        await hub.update(connection)
    elif isinstance(message, messages.CastVote):
        await _vote(hub, connection, message)
    elif connection.role != "host":
        raise Refusal("Only the host can control this room.", code="forbidden")
    elif isinstance(message, messages.Playing):
        await hub.tell_playing(connection, on=message.on)
    else:
        await hub.change(await _change(hub, message))


async def _vote(hub: Hub, connection: Connection, vote: messages.CastVote) -> None:
    if connection.role != "student":
        raise Refusal("Only a student can vote.", code="forbidden")
    await hub.box.cast(ballots.Ballot(connection.voter, vote.poll, vote.choice), connection.client)
    for tab in list(hub.students.get(connection.voter, ())):
        if tab is not connection:
            await tab.tell({"type": "votes", "votes": {vote.poll: vote.choice}})


async def _change(hub: Hub, command: messages.Command) -> rooms.Change:
    match command:
        case messages.Show():
            return (await render_pool.run(destinations.resolve, command.address)).move
        case messages.AskStep():
            here = await render_pool.run(location.resolve, hub.state["address"])
            return lambda room: polls.ask_step(room, here, command.step)
        case messages.AskSection():
            if not (lesson := hub.state.get("lesson")):
                raise Refusal("This room is not teaching a lesson.", code="no_question")
            asked = await render_pool.run(outlines.question, lesson["slug"], command.section)
            address = f"{reverse('lesson', args=[lesson['slug']])}#section-{command.section}"
            return lambda room: polls.ask_written(room, *asked, address)
        case messages.Ask():
            return lambda room: polls.ask(room, command.question, command.choices, command.right)
        case messages.PollAction():
            return lambda room: polls.ACTIONS[command.type](room, command.poll)
        case messages.End():
            return rooms.end


async def _refuse(connection: Connection, error: Exception, ref: int | None = None) -> None:
    if not isinstance(error, Refusal):
        log.warning("The database failed a room: %s", error)
        trouble = storage_trouble(error) or "The server cannot use its database."
        error = Refusal(f"{trouble} Try again.", code="storage")
    await connection.tell({"type": "error", "ref": ref, "code": error.code, "message": str(error)})
