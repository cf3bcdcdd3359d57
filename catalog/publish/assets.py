"""Serves the static files at their hashed addresses, alone or joined by commas."""

import mimetypes

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from catalog.core import paths, storage
from catalog.core.admission import light
from catalog.core.page_cache import mark_cacheable
from catalog.publish.bundle import bundle

FOREVER = "public, max-age=31536000, immutable"
# Python asks the Windows registry otherwise, which may call a script text/plain.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("font/woff2", ".woff2")
_TYPES.add_type("text/javascript", ".js")


@light
@require_safe
def asset(request: HttpRequest, digest: str, name: str) -> HttpResponse:
    """The page cache then keeps it, compressed."""
    content_type = _TYPES.guess_type(name)[0] or "text/plain"
    charset = "; charset=utf-8" if content_type.startswith("text/") else ""
    response = mark_cacheable(HttpResponse(_content(name), content_type + charset))
    # A page from before an upgrade gets today's file, which it must not keep under the old name.
    if digest == storage.digest():
        response["Cache-Control"] = FOREVER
    return response


def _content(name: str) -> bytes:
    """`css/a.css,b.css` is two stylesheets, and `vendor/a.min.js,js/b.js` one plain script."""
    files = storage.static_files()
    names = (name.replace(",", ",css/") if name.startswith("css/") else name).split(",")
    if len(set(names)) < len(names) or not files.keys() >= set(names):
        raise Http404
    modules = [each for each in names if each.startswith("js/") and len(names) > 1]
    parts = [files[each] for each in names if each not in modules]
    if modules:
        parts.append(b";" + bundle(*(paths.STATIC / each for each in modules)).encode())
    return b"\n".join(parts)
