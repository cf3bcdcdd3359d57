"""/healthz: whether this process could store a hand-in now."""

import secrets
from functools import cache

from django.db import DatabaseError, InterfaceError, connection, transaction
from django.http import HttpRequest, HttpResponse

from catalog.core.admission import light
from catalog.core.errors import storage_trouble
from catalog.core.rate_limits import Bucket

_PROBE_BYTES = 200_000
"""The largest hand-in."""
_probes = Bucket(10, 1)
"""Past this, the last answer is given, so that a flood cannot keep the database locked."""


@light
def healthz(request: HttpRequest) -> HttpResponse:
    if _probes.take():
        _trouble.cache_clear()
    trouble = _trouble()
    return HttpResponse(f"{trouble or 'ok'}\n", "text/plain", 503 if trouble else 200)


@cache
def _trouble() -> str:
    """Only a real write meets a quota, or the disk of a database on another machine."""
    table = f"probe_{secrets.token_hex(8)}"
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            if connection.vendor == "sqlite":  # it would write nothing until a commit
                cursor.execute("PRAGMA cache_size = 1")
            cursor.execute(f"CREATE TABLE {table} (filler text)")
            cursor.execute(
                f"INSERT INTO {table} VALUES (%s)", [secrets.token_hex(_PROBE_BYTES // 2)]
            )
            transaction.set_rollback(True)
    except (DatabaseError, InterfaceError) as error:
        return storage_trouble(error) or "The server cannot use its database."
    return ""
