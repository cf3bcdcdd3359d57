"""Finds PostgreSQL and Redis, of which the classroom's tests start their own instances."""

from __future__ import annotations

import shutil
from pathlib import Path

# Most systems keep PostgreSQL's server programs off the PATH.
_POSTGRES_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
)


def postgres() -> Path | None:
    """The folder that holds `initdb` and `postgres`."""
    on_path = [Path(found).resolve().parent] if (found := shutil.which("initdb")) else []
    usual = [each for pattern in _POSTGRES_FOLDERS for each in sorted(Path("/").glob(pattern))]
    return next((each for each in on_path + usual if shutil.which("postgres", path=each)), None)


def redis() -> str | None:
    return shutil.which("redis-server") or shutil.which("valkey-server")


def missing() -> dict[str, str]:
    """Each program that was not found, and its Debian package."""
    programs = (("PostgreSQL", "postgresql", postgres()), ("Redis", "redis-server", redis()))
    return {name: package for name, package, found in programs if not found}
