"""Serves the static files at their hashed addresses.

ServeStatic compresses only what a build step has gzipped, and streams from disk, which the page
cache cannot hold. A hall's first arrival rests on these being cached.
"""

import mimetypes

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from catalog.core import storage
from catalog.core.admission import light
from catalog.core.page_cache import mark_cacheable

FOREVER = "public, max-age=31536000, immutable"
# Python asks the Windows registry otherwise, which may call a script text/plain.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("font/woff2", ".woff2")
_TYPES.add_type("text/javascript", ".js")


@light
@require_safe
def asset(request: HttpRequest, digest: str, name: str) -> HttpResponse:
    if (content := storage.static_files().get(name)) is None:
        raise Http404
    content_type = _TYPES.guess_type(name)[0] or "text/plain"
    charset = "; charset=utf-8" if content_type.startswith("text/") else ""
    response = mark_cacheable(HttpResponse(content, content_type + charset))
    # A page from before an upgrade gets today's file, which it must not keep under the old name.
    if digest == storage.digest():
        response["Cache-Control"] = FOREVER
    return response
