"""How large a request's body may be."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from simulator.recordings.decoding import MAX_BYTES

UPLOAD_BYTES = MAX_BYTES + 1_000_000
"""The largest log, and the rest of the form that it comes in."""


def body_limit(content_type: str, path: str | None = None) -> int:
    """With no path, the most that any route takes."""
    is_upload = content_type.lower().startswith("multipart/") and path in (None, reverse("studio"))
    return UPLOAD_BYTES if is_upload else int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


class BodyLimit(MiddlewareMixin):
    """Gives the answer. By now `connections` has thrown the body away, as it arrived."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = str(request.META.get("CONTENT_LENGTH") or "0")
        limit = body_limit(request.content_type or "", request.path)
        if not length.isdecimal() or int(length) <= limit:
            return None
        context = {
            "heading": "That is too large",
            "message": f"This address takes up to {limit:,} bytes, and {int(length):,} were sent. "
            "Nothing was saved. Go back, and send less.",
        }
        return render(request, "site/refused.html", context, status=413)
