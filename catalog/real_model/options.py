"""The options by which a command names a real model."""

import ipaddress
import os
import re
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from django.core.management import CommandError

from catalog.core.network import is_loopback

if TYPE_CHECKING:
    from catalog.real_model.client import RealModel

DEFAULT_TOKENS = 50_000
_NEED_AN_ENDPOINT = ("endpoint_model", "key_from", "spend_tokens", "record", "bad_day", "against")
_ADDRESS = re.compile(r"https?://[\w.:\[\]-]+(/[\w.~%/-]*)?/v1", re.ASCII)
_KEY = re.compile(r"[!#-\[\]-~]+")


def add_arguments(parser: ArgumentParser, *, can_record: bool = True) -> None:
    add = parser.add_argument_group("a real model (see docs/real-model.md)").add_argument
    add("--endpoint", metavar="URL", help="an OpenAI-compatible address that ends in /v1")
    add("--endpoint-model", metavar="NAME", help="the model to ask there")
    add("--key-from", metavar="VARIABLE", help="without it, no key is read or sent")
    add("--spend-tokens", type=int, metavar="N", help=f"in all; default: {DEFAULT_TOKENS:,}")
    if can_record:
        add("--record", type=Path, metavar="FILE", help="keep every trial in this new file")


@contextmanager
def real_model(options: dict[str, Any]) -> Iterator["RealModel | None"]:
    """Meanwhile the key is out of the environment, so that no program or worker inherits it."""
    if options["endpoint"] is None:
        if stray := next((key for key in _NEED_AN_ENDPOINT if options.get(key) is not None), None):
            raise CommandError(
                f"--{stray.replace('_', '-')} needs --endpoint, which has no default"
            )
        yield None
        return
    from catalog.real_model.client import RealModel  # httpx is slow to import

    url, name, variable = (options[key] for key in ("endpoint", "endpoint_model", "key_from"))
    url, most = url.rstrip("/"), options["spend_tokens"]
    _check_address(url, has_key=variable is not None)
    if not (name and name.strip() and name.isprintable() and len(name) <= 200):
        raise CommandError("--endpoint needs --endpoint-model NAME, on one short line")
    if most is not None and most < 1:
        raise CommandError(f"--spend-tokens must be 1 or more, not {most}")
    model = RealModel(url, name, _key(variable), most or DEFAULT_TOKENS)
    hidden = {} if variable is None else {variable: os.environ.pop(variable)}
    try:
        yield model
    finally:
        os.environ.update(hidden)


def _check_address(url: str, has_key: bool) -> None:
    """No message quotes it, since it may hold a password."""
    try:
        parts = urlsplit(url)
        is_valid = _ADDRESS.fullmatch(url) and parts.hostname and parts.port != 0
        host = (parts.hostname or "").encode("idna").decode()
    except ValueError:
        is_valid = False
    if not is_valid:
        raise CommandError(
            "--endpoint needs an http or https address that ends in /v1, with no password or "
            "query, such as http://localhost:11434/v1"
        )
    if has_key and parts.scheme == "http" and not _is_near(host):
        raise CommandError("a key goes over plain http only to loopback or a private IP address")


def _is_near(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_private
    except ValueError:
        return is_loopback(host)


def _key(variable: str | None) -> str:
    """No message quotes the name, since it may be the key itself, given by mistake."""
    if variable is None:
        return ""
    if not (key := os.environ.get(variable, "").strip()):
        raise CommandError(
            "--key-from takes the name of an environment variable, and that one is unset or empty"
        )
    if not _KEY.fullmatch(key):
        raise CommandError("the variable that --key-from names holds characters that no key has")
    return key
