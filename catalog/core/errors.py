"""What a view raises when it cannot do what was asked, and the answer to a refusal."""

import errno
from collections.abc import Sequence

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from simulator.scenario.problems import Problem

_POSTGRESQL_DISK_FULL = "53100"


class Refusal(Exception):
    """Nothing was changed. The message is for people, and `code` for a room's scripts."""

    def __init__(
        self, message: str, status: int = 400, *, code: str = "", retry_after: int = 0
    ) -> None:
        super().__init__(message)
        self.status, self.code, self.retry_after = status, code, retry_after


class NotFound(Exception):
    def __init__(self, message: str, links: Sequence[tuple[str, str]] = ()) -> None:
        super().__init__(message)
        self.links = links


class InstructorOnly(Exception):
    """The page is there, but only for the course's instructor."""


class Unplayable(Exception):
    """A content file has problems that stop it from loading."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(problems)
        self.problems = problems


def refusal_page(
    request: HttpRequest,
    refusal: Refusal,
    template: str = "site/refused.html",
    heading: str = "That could not be done",
) -> HttpResponse:
    """A script gets only the message, and shows it as it is."""
    if "text/html" in request.headers.get("Accept", "text/html"):
        context = {"heading": heading, "message": str(refusal), "error": refusal}
        return refused(render(request, template, context), refusal)
    text = str(refusal).encode(errors="replace")
    return refused(HttpResponse(text, "text/plain; charset=utf-8"), refusal)


def refused(response: HttpResponse, refusal: Refusal) -> HttpResponse:
    """For a view that shows the refusal itself, as beside the form that was sent."""
    response.status_code = refusal.status
    if refusal.retry_after:
        response["Retry-After"] = refusal.retry_after
    return response


def storage_trouble(error: Exception) -> str:
    """What to tell a user if the disk or the database is at fault, and otherwise nothing."""
    cause = error.__cause__
    if (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(cause, "sqlite_errorname", "") == "SQLITE_FULL"
        or getattr(cause, "sqlstate", "") == _POSTGRESQL_DISK_FULL
    ):
        return "The server's disk is full."
    # SQLite reports a quota, or a limit on a file's size, as any other failure to write.
    if getattr(cause, "sqlite_errorname", "") in ("SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE"):
        return "The server's disk is full, or cannot be written."
    if isinstance(error, OperationalError | InterfaceError):
        return "The server cannot use its database."
    return ""
