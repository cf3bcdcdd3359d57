"""Middleware that stays on the event loop.

Django hands each hook of a `MiddlewareMixin` to a thread, which costs more than most hooks do.
"""

from typing import Any

from asgiref.sync import sync_to_async
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware import common, http
from django.utils.deprecation import MiddlewareMixin

LARGE_BODY = 200_000
"""A hook may read the whole body, so one of more bytes than this still goes to a thread."""


class InlineMiddleware(MiddlewareMixin):
    """For hooks that never wait."""

    async def __acall__(self: Any, request: HttpRequest) -> HttpResponseBase:
        early = self.process_request(request) if hasattr(self, "process_request") else None
        response: HttpResponseBase = early or await self.get_response(request)
        if hasattr(self, "process_response"):
            if int(response.get("Content-Length", 0)) > LARGE_BODY:
                response = await sync_to_async(self.process_response)(request, response)
            else:
                response = self.process_response(request, response)
        return response


class CommonMiddleware(InlineMiddleware, common.CommonMiddleware):
    pass


class ConditionalGetMiddleware(InlineMiddleware, http.ConditionalGetMiddleware):
    pass
