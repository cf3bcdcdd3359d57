"""Keeps middleware on the event loop.

Django hands each hook of a `MiddlewareMixin` to a thread. That is ten trips for a page, and each
costs more than the header that it sets. So a middleware's hooks must never wait.
"""

from functools import partial
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

LARGE_BODY = 32_000
"""A hook may hash or compress the body, so one with more bytes than this still goes to a thread."""


class HooksOnTheLoop(ASGIHandler):
    """It takes no subclasses of the middleware, since `check --deploy` finds Django's by name."""

    def adapt_method_mode(self, is_async: bool, method: Any, *args: Any, **kwargs: Any) -> Any:
        """Django passes each link of the chain through this."""
        middleware = getattr(method, "__wrapped__", None)
        if isinstance(middleware, MiddlewareMixin):
            vars(middleware)["__acall__"] = partial(_run_hooks, middleware)
        return super().adapt_method_mode(is_async, method, *args, **kwargs)


async def _run_hooks(middleware: Any, request: HttpRequest) -> Any:
    response = None
    if hasattr(middleware, "process_request"):
        response = middleware.process_request(request)
    response = response or await middleware.get_response(request)
    if not hasattr(middleware, "process_response"):
        return response
    if not response.streaming and len(response.content) > LARGE_BODY:
        return await sync_to_async(middleware.process_response)(request, response)
    return middleware.process_response(request, response)
