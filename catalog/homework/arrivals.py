"""Times a hand-in as it reaches the server, before any queue or thread can delay it."""

import threading
from datetime import datetime

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.decorators import async_only_middleware

from catalog.core.routes import Handler

quiet = threading.Event()
"""Set while no hand-in is waiting for its acknowledgement."""
quiet.set()
_waiting: set[HttpRequest] = set()


@async_only_middleware
def time_hand_ins(get_response: Handler) -> Handler:
    """Django has read the last byte by now, so a request cannot be begun early and ended late."""

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.method != "POST" or not request.path.endswith("/hand-in/"):
            return await get_response(request)
        vars(request)["received"] = timezone.now()
        _waiting.add(request)
        quiet.clear()
        try:
            return await get_response(request)
        finally:
            _waiting.remove(request)
            if not _waiting:
                quiet.set()

    return middleware


def received(request: HttpRequest) -> datetime:
    time: datetime = vars(request)["received"]
    return time
