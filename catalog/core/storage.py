"""Addresses for the static files that change whenever any of the files does."""

import hashlib
from functools import cache

from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage

from catalog.core import paths

DIGEST = "[0-9a-f]{12}"


@cache
def static_files() -> dict[str, bytes]:
    """Read once, so that a digest never stands for two contents. Pyodide is served apart."""
    return {
        path.relative_to(paths.STATIC).as_posix(): path.read_bytes()
        for path in sorted(paths.STATIC.rglob("*"))
        if path.is_file() and path.suffix not in (".gz", ".pyc")
    }


@cache
def digest() -> str:
    whole = hashlib.sha256()
    for name, content in static_files().items():
        whole.update(f"{name} {len(content)} ".encode() + content)
    return whole.hexdigest()[:12]


class HashedFolder(StaticFilesStorage):
    """The hash is in the folder's name, so imports and `url()` inside a file need no rewriting."""

    def url(self, name: str | None) -> str:
        return super().url(name if settings.DEBUG else f"{digest()}/{name}")
