"""Asks the real model before a request goes to its run, so that no other run waits for it."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from django.utils.crypto import constant_time_compare

from catalog.real_model import access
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


def without_secret(given: str, request: Request) -> tuple[str, Request]:
    """A client's error may quote its address, and whoever watches the run would read it there."""
    if (token := access.run_token(given)) == given:
        return token, request
    body = request.body.replace(access.spending_token(token).encode(), token.encode())
    return token, replace(request, body=body)


def questions_in(calls: list[tuple[str, Request]], model: str) -> list[Json | None]:
    """What each request asks of the real model of that name, if anything."""

    def question(given: str, request: Request) -> Json | None:
        token, request = without_secret(given, request)
        if store.spec_of(token).real_model != model:
            return None
        with store.reading(token) as run:
            asked = run.api.question(request)
        if asked and not constant_time_compare(given, access.spending_token(token)):
            text = (
                "This address cannot spend on the real model. Whoever may ask that model can copy "
                "one that does from the run's page."
            )
            raise RequestRefused(403, "may_not_spend", text)
        return asked

    return [question(*call) for call in calls]


async def answered(request: Request, model: Responder, question: Json) -> Request:
    if not _places.acquire(blocking=False):
        text = f"At most {_MOST_WAITING} calls can wait for the real model at once."
        raise RequestRefused(429, "busy", text)
    try:
        return with_reply(request, await asyncio.wrap_future(_asker.submit(model.ask, question)))
    finally:
        _places.release()
