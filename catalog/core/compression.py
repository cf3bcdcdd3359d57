"""What Django's GZipMiddleware lacks: a quicker level, and a way with ServeStatic's files."""

import gzip
from collections.abc import AsyncIterator, Awaitable, Callable

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import re_accepts_gzip
from django.utils.cache import patch_vary_headers
from django.utils.decorators import async_only_middleware

Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]
_LIGHT_LEVEL = 3


def compress_lightly(request: HttpRequest, response: HttpResponse) -> None:
    """For a page with no secret in it that few will ask for: half the time, a tenth more bytes."""
    patch_vary_headers(response, ("Accept-Encoding",))
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        response.content = gzip.compress(response.content, _LIGHT_LEVEL, mtime=0)
        response["Content-Encoding"] = "gzip"


@async_only_middleware
def in_one_piece(get_response: Handler) -> Handler:
    """Django gzips each piece of an async stream apart, and browsers read only the first."""

    async def joined(pieces: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
        yield b"".join([piece async for piece in pieces])

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        response = await get_response(request)
        if isinstance(response, StreamingHttpResponse):
            pieces = response.streaming_content
            if isinstance(pieces, AsyncIterator):
                response.streaming_content = joined(pieces)
        return response

    return middleware
