"""Which pattern for which task: the general patterns against the worlds."""

import re
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from catalog.compare import compared_runs, views
from catalog.compare.filling import Filling, as_they_stand, play_more
from catalog.content.library import find_pairs, library, pairs_in
from catalog.core.page_cache import mark_cacheable, mark_private
from catalog.trials.tasks import task_of, tasks

_DRAFT = re.compile(r"~[\w-]+")
_NARRATED_KEYS = ("world", "kind", "basis", "model", "sort")


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    """With any of its own keys, the address is that of the narrated runs' comparison."""
    if not any(key in request.GET for key in _NARRATED_KEYS):
        return tasks_page(request)
    world = request.GET.get("world", "")
    if world not in compared_runs.worlds() and (pairs_in(world) or _DRAFT.fullmatch(world)):
        return redirect("compare-task", world)
    return views.narrated(request)


@require_safe
def tasks_page(request: HttpRequest, world: str = "") -> HttpResponse:
    """Every task of the library, or one alone, which may be a draft or a share."""
    context = as_they_stand(request, lambda: _results(world))
    title = context["tasks"][0].title if world else ""
    context |= {
        "heading": f"Which pattern for “{title}”?" if world else "Which pattern for my task?",
        "only": world,
        "problems": [] if world else library().shared_problems(),
        "narrated_url": f"{reverse('compare')}?kind=normal" if compared_runs.worlds() else "",
    }
    response = render(request, "compare/tasks.html", context)
    # A world that is not a file can be changed or taken away, with no file changing.
    in_files = not world or any(each.slug == world for each in library().worlds())
    is_final = in_files and not context["filling"].is_due
    return mark_cacheable(response) if is_final else mark_private(response)


@require_safe
async def more_trials(request: HttpRequest) -> HttpResponse:
    world = request.GET.get("world", "")
    return await play_more(request, lambda: _results(world), "compare/task-results.html")


def _results(world: str) -> dict[str, Any]:
    shown = [task_of(find_pairs(world))] if world else tasks()
    more_url = reverse("compare-trials") + (f"?{urlencode({'world': world})}" if world else "")
    records = [record for task in shown if task.is_due for record in task.records]
    filling = Filling.of(records, more_url, shown[0].url if world else reverse("compare"))
    return {"tasks": shown, "filling": filling, "is_part": False}
