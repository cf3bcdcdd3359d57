"""Refuses what another site's page sends. It stands in for CSRF tokens, and needs no cookie."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.csrf import csrf_exempt

P = ParamSpec("P")
View = Callable[Concatenate[HttpRequest, P], HttpResponse]

REFUSAL = "Refused: this request's Origin header is missing, or names another site.\n"
_SAFE = ("GET", "HEAD", "OPTIONS")
_CHECKS_ITSELF = "checks_origin"


def is_own(origin: str, host: str) -> bool:
    """Whether an Origin header names the host and port that the request was sent to."""
    return bool(host) and origin.lower() in (f"http://{host.lower()}", f"https://{host.lower()}")


def _refusal(request: HttpRequest) -> HttpResponse | None:
    if request.method in _SAFE or is_own(request.headers.get("Origin", ""), request.get_host()):
        return None
    return HttpResponseForbidden(REFUSAL, content_type="text/plain")


class SameOrigin(MiddlewareMixin):
    """Every view's unsafe methods work only from this site's own pages."""

    async def process_view(
        self, request: HttpRequest, view: object, *_: object
    ) -> HttpResponse | None:
        return None if hasattr(view, _CHECKS_ITSELF) else _refusal(request)


def same_origin(view: View[P]) -> View[P]:
    """The same check, made here instead, so that the decorators above it can answer first."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        return _refusal(request) or view(request, *args, **kwargs)

    setattr(guarded, _CHECKS_ITSELF, True)
    return csrf_exempt(guarded)


def socket_is_own(scope: dict[str, Any]) -> bool:
    """The same test for a WebSocket. Channels' own lets in other ports of an allowed host."""
    headers = dict(scope["headers"])
    origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
    return is_own(origin, host)
