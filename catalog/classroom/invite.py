"""How a phone finds a room: an address that it can reach, and the QR code that holds it."""

from dataclasses import dataclass
from functools import lru_cache

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

from catalog.core.network import is_loopback


@dataclass(frozen=True)
class Invite:
    origin: str
    code: str
    reachable: bool
    """From another device."""

    @property
    def link(self) -> str:
        return self.origin + reverse("room", args=[self.code])

    @property
    def typed(self) -> str:
        """What to type, before the code."""
        return self.origin.partition("://")[2] + reverse("join").removesuffix("/")

    @property
    def qr(self) -> str:
        return _qr(self.link)


def invite(request: HttpRequest, code: str) -> Invite:
    name, port = split_domain_port(request.get_host())
    if is_loopback(name) and settings.LAN_ADDRESS:
        name = settings.LAN_ADDRESS
    origin = f"{request.scheme}://{name}{':' if port else ''}{port}"
    return Invite(origin, code, not is_loopback(name))


@lru_cache(maxsize=32)
def _qr(link: str) -> str:
    # Dark on white in both themes, because some cameras cannot read the reverse.
    return str(segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True))
