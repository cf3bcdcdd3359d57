"""Security headers that Django 5.2 does not set by itself."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)


class ContentSecurityPolicy(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # A 304's headers replace those that the browser kept, which may hold a view's own policy.
        if response.status_code == 304:
            del response.headers["X-Frame-Options"]
        else:
            response.headers.setdefault("Content-Security-Policy", POLICY)
        return response


def with_style_nonce(response: HttpResponse, nonce: str) -> HttpResponse:
    """For a page with CodeMirror, which makes one style element."""
    styles = "style-src 'self'"
    response["Content-Security-Policy"] = POLICY.replace(styles, f"{styles} 'nonce-{nonce}'")
    response["Cache-Control"] = "private, no-cache"
    return response
