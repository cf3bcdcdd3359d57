"""Takes the run API's requests straight to their views.

Each of Django's own middleware costs a trip to a thread and back, and together those trips cost
about as much as a round's real work. As decorators, the three that the API needs cost no trip.
"""

from functools import partial
from typing import cast

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.clickjacking import XFrameOptionsMiddleware
from django.middleware.gzip import GZipMiddleware
from django.middleware.security import SecurityMiddleware
from django.utils.decorators import async_only_middleware, decorator_from_middleware

from catalog.core.routes import Handler, match_of
from catalog.workshop import options


@async_only_middleware
def run_api(get_response: Handler) -> Handler:
    """It skips SameOrigin and BodyLimit: the API reads no cookie, and limits a body itself."""

    @decorator_from_middleware(SecurityMiddleware)
    @decorator_from_middleware(XFrameOptionsMiddleware)
    @decorator_from_middleware(GZipMiddleware)  # type: ignore[arg-type]  # Django allows async
    async def call_view(request: HttpRequest) -> HttpResponseBase:
        request.get_host()  # it refuses one that is not in ALLOWED_HOSTS
        match = match_of(request)
        answer: Handler = partial(match.func, **match.kwargs) if match else get_response
        return await answer(request)

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        answer = call_view if request.path.startswith(options.API_PREFIX) else get_response
        return await cast(Handler, answer)(request)

    return middleware
