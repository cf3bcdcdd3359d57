"""The trials page. Each request plays some more, so work stops when nobody is asking."""

from typing import Any

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from catalog.content.library import library
from catalog.core.errors import Refusal, refused
from catalog.core.page_cache import mark_cacheable
from catalog.core.workers import Stopped
from catalog.trials import page
from catalog.trials.plan import Plan, read_plan
from catalog.trials.runner import TrialProgress, trial_runner

FIRST_SECONDS = 0.05
"""How long a new page waits for trials before it is drawn."""
NEXT_SECONDS = 0.3
"""The same for each `part=results` that the page's script then asks for."""
WAIT_SECONDS = 10
"""The same with `wait=on`, which a browser without JavaScript is sent to."""


@require_safe
async def trials(request: HttpRequest, slug: str, run: str) -> HttpResponse:
    plan = await sync_to_async(read_plan)(slug, run, request.GET)
    if "apply" in request.GET and not plan.has_errors:
        return redirect(str(plan.address))
    progress: list[TrialProgress] = []
    trouble: Refusal | Stopped | None = None
    try:
        setups = [changed_run.setup for changed_run in plan.variants]
        progress = await trial_runner().run(setups, plan.count, _patience(request))
    except (Refusal, Stopped) as error:
        trouble = error
    return await sync_to_async(_respond)(request, plan, progress, trouble)


def _patience(request: HttpRequest) -> float:
    if "wait" in request.GET:
        return WAIT_SECONDS
    return NEXT_SECONDS if "part" in request.GET else FIRST_SECONDS


def _respond(
    request: HttpRequest,
    plan: Plan,
    progress: list[TrialProgress],
    trouble: Refusal | Stopped | None,
) -> HttpResponse:
    context: dict[str, Any] = page.results(plan, progress)
    context |= {"trouble": trouble, "busy": isinstance(trouble, Refusal)}
    if "part" in request.GET:
        response = render(request, "trials/results.html", context)
    else:
        response = render(request, "trials/page.html", context | page.form(plan))
    response["Cache-Control"] = "private, no-store"
    if isinstance(trouble, Refusal):
        refused(response, trouble)
    elif trouble:
        response.status_code = 500
    elif plan.has_errors:
        response.status_code = 400
    elif context["done"] == context["due"] and library().get(
        plan.changed_run.authored.scenario.slug
    ):
        mark_cacheable(response)
    return response
