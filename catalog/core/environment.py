"""Settings that come from the environment: flags, the database, channels and a room's life."""

import os
from importlib.util import find_spec
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from catalog.core import paths

_ON, _OFF = ("on", "true", "yes", "1"), ("off", "false", "no", "0")


def flag(name: str, default: bool = False) -> bool:
    """A misspelt value is an error: taken for off, it would quietly drop HTTPS."""
    if not (typed := os.environ.get(name, "").strip().lower()):
        return default
    if typed not in (*_ON, *_OFF):
        raise ImproperlyConfigured(f"{name} needs on or off, not {typed!r}")
    return typed in _ON


def count(name: str, default: int, most: int) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    if not (text.isdecimal() and 1 <= int(text) <= most):
        raise ImproperlyConfigured(f"{name} needs a whole number from 1 to {most}, not {text!r}")
    return int(text)


def database() -> dict[str, Any]:
    if not (url := os.environ.get("DATABASE_URL")):
        pragmas = (
            "journal_mode=WAL",  # without this and IMMEDIATE, writers find the database locked
            "secure_delete=ON",
            "journal_size_limit=20000000",
        )
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": paths.data_folder() / paths.DATABASE,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "init_command": ";".join(f"PRAGMA {each}" for each in pragmas),
                "timeout": 20,
            },
        }
    _require("DATABASE_URL", url, ("postgresql", "postgres"), ("dj_database_url", "psycopg"))
    import dj_database_url

    try:
        parsed: dict[str, Any] = dict(dj_database_url.parse(url))
    except ValueError as error:
        raise SystemExit(f"DATABASE_URL cannot be read. {error}") from None
    parsed.setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
    return parsed


def channel_layer() -> dict[str, Any]:
    if not (url := os.environ.get("REDIS_URL")):
        return {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    _require("REDIS_URL", url, ("redis", "rediss", "unix"), ("channels_redis",))
    # The pub/sub layer keeps sockets open through a restart of Redis; the other does not.
    config = {"hosts": [url], "prefix": "loopwalk"}
    return {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": config}


def room_hours() -> float:
    text = os.environ.get("LOOPWALK_ROOM_HOURS") or "24"
    try:
        if 0 < float(text) <= 8760:
            return float(text)
    except ValueError:
        pass
    raise SystemExit(f"LOOPWALK_ROOM_HOURS needs a number above 0 and up to 8760, not {text!r}.")


def _require(name: str, url: str, schemes: tuple[str, ...], modules: tuple[str, ...]) -> None:
    if url.partition("://")[0] not in schemes:
        raise SystemExit(f"{name} must start with {schemes[0]}://. Unset it to do without.")
    if not all(map(find_spec, modules)):
        raise SystemExit(
            f"{name} is set, and needs more packages: pip install -r requirements-cluster.txt, "
            "or install loopwalk[cluster]."
        )
