"""Who may spend on the real model that `serve --endpoint` names."""

from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from catalog.core.errors import Refusal
from catalog.core.network import is_loopback
from catalog.course import answers

if TYPE_CHECKING:
    from catalog.real_model.client import RealModel

_FROM_A_PROXY = (
    "Forwarded",
    "X-Forwarded-For",
    "X-Forwarded-Host",
    "X-Forwarded-Proto",
    "X-Real-IP",
    "Via",
)


def served() -> "RealModel | None":
    model: RealModel | None = settings.REAL_MODEL
    return model


def offered(request: HttpRequest) -> "RealModel | None":
    model = served()
    return model if model and (_is_alone(request) or answers.is_instructor(request)) else None


def require(request: HttpRequest) -> "RealModel":
    if model := offered(request):
        return model
    if served():
        raise Refusal("On this site, only the instructor can ask the real model.", 403)
    raise Refusal("This site has no real model. The serve command names one with --endpoint.", 404)


def spending_token(token: str) -> str:
    """A run's token with a secret added. The token alone is in every address bar that shows it."""
    secret = salted_hmac("loopwalk.spending", token, algorithm="sha256").hexdigest()[:32]
    return f"{token}-{secret}"


def run_token(given: str) -> str:
    return given.partition("-")[0]


def offer_context(request: HttpRequest) -> dict[str, Any]:
    """The context processor. Templates get two texts, and never the client that has the key."""
    model = offered(request)
    return {"offered_model": model.model, "spending": model.spending} if model else {}


def _is_alone(request: HttpRequest) -> bool:
    """Behind a proxy or a tunnel, every visitor comes from loopback."""
    is_direct = not any(name in request.headers for name in _FROM_A_PROXY)
    return settings.LOCAL and is_direct and is_loopback(request.META.get("REMOTE_ADDR", ""))
