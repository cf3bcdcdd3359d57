"""Refusals, and the pages that say what went wrong and where to go instead."""

import errno
import logging
from collections.abc import Sequence

from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from simulator.scenario.problems import Problem, ScenarioError

logger = logging.getLogger(__name__)
_POSTGRESQL_DISK_FULL = "53100"


class Refusal(Exception):
    """Nothing was changed. The message is for people, and `code` for a room's scripts."""

    def __init__(
        self, message: str, status: int = 400, *, code: str = "", retry_after: int = 0
    ) -> None:
        super().__init__(message)
        self.status, self.code, self.retry_after = status, code, retry_after


class Missing(Exception):
    def __init__(self, message: str, links: Sequence[tuple[str, str]] = ()) -> None:
        super().__init__(message)
        self.links = links


class Withheld(Exception):
    """The page is there, but only for the course's instructor."""


class Unplayable(Exception):
    """A content file has problems that stop it from loading."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(problems)
        self.problems = problems


class ErrorPages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return refusal_page(request, error)
        if isinstance(error, Missing):
            context: dict[str, object] = {"message": str(error), "links": error.links}
            return render(request, "site/missing.html", context, status=404)
        if isinstance(error, Withheld):
            return render(request, "site/withheld.html", {"message": str(error)}, status=403)
        if isinstance(error, Unplayable | ScenarioError):
            return render(request, "site/broken.html", {"problems": error.problems}, status=422)
        if trouble := storage_trouble(error):
            logger.warning("%s (%s)", trouble, error)
            message = f"{trouble} What you sent may not have been saved. Try again in a moment."
            refusal = Refusal(message, 503, retry_after=10)
            return refusal_page(request, refusal, heading="The server is in trouble")
        return None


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


def not_found(request: HttpRequest, exception: Http404) -> HttpResponse:
    message = "There is no page at this address."
    return render(request, "site/missing.html", {"message": message}, status=404)
