"""Pages that say what went wrong, and where to go instead. They draw on several apps."""

import logging

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from catalog.core.errors import (
    InstructorOnly,
    NotFound,
    Refusal,
    Unplayable,
    refusal_page,
    storage_trouble,
)
from simulator.scenario.problems import ScenarioError

logger = logging.getLogger(__name__)


class ErrorPages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return refusal_page(request, error)
        if isinstance(error, NotFound):
            context: dict[str, object] = {"message": str(error), "links": error.links}
            return render(request, "site/missing.html", context, status=404)
        if isinstance(error, InstructorOnly):
            return render(request, "site/withheld.html", {"message": str(error)}, status=403)
        if isinstance(error, Unplayable | ScenarioError):
            return render(request, "site/broken.html", {"problems": error.problems}, status=422)
        if trouble := storage_trouble(error):
            logger.warning("%s (%s)", trouble, error)
            message = f"{trouble} What you sent may not have been saved. Try again in a moment."
            refusal = Refusal(message, 503, retry_after=10)
            return refusal_page(request, refusal, heading="The server is in trouble")
        return None


def not_found(request: HttpRequest, exception: Http404) -> HttpResponse:
    message = "There is no page at this address."
    return render(request, "site/missing.html", {"message": message}, status=404)
