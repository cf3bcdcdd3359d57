"""Looks once for changed content files, for all that a request goes on to read."""

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.decorators import async_only_middleware

from catalog.content.library import library
from catalog.core.pools import Pool
from catalog.core.routes import Handler

_scans = Pool(1, "content-scans")
"""Looking for a changed file costs more than a cached page does, so a crowd shares one look."""


@async_only_middleware
def content_version(get_response: Handler) -> Handler:
    """It goes before the page cache, whose keys hold `request.content_version`."""

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        # A post may save a file, and no content file bears on a static one.
        if request.method not in ("GET", "HEAD") or request.path.startswith(settings.STATIC_URL):
            return await get_response(request)
        version = vars(request)["content_version"] = await _scans.read(library().version)
        with library().pinned(version):
            return await get_response(request)

    return middleware
