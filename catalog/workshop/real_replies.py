"""Asks the real model before a request goes to its run, so that no other run waits for it."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from catalog.workshop.store import store
from simulator.programs.real_api import with_reply
from simulator.programs.transport import Request
from simulator.providers.incoming import RequestRefused
from simulator.providers.payload import Json
from simulator.scenario.program import Responder

_MOST_WAITING = 6
"""Each holds one of the eight places that the workshop's requests share."""
_places = threading.Semaphore(_MOST_WAITING)
_asker = ThreadPoolExecutor(1, "real-model")


def questions_in(calls: list[tuple[str, Request]], model: str) -> list[Json | None]:
    """What each request asks of the real model of that name, if anything."""

    def question(token: str, request: Request) -> Json | None:
        if store.spec_of(token).real_model != model:
            return None
        with store.reading(token) as run:
            return run.api.question(request)

    return [question(*call) for call in calls]


async def answered(request: Request, model: Responder, question: Json) -> Request:
    if not _places.acquire(blocking=False):
        text = f"At most {_MOST_WAITING} calls can wait for the real model at once."
        raise RequestRefused(429, "busy", text)
    try:
        return with_reply(request, await asyncio.wrap_future(_asker.submit(model.ask, question)))
    finally:
        _places.release()
