"""A general pattern's program in the editor, for a student to change and run in any world."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from catalog.content.highlighting import highlighted_lines
from catalog.core.errors import Refusal
from catalog.core.fair_shares import sender_network
from catalog.player.page import pattern_of
from catalog.workshop import marking, reference, runtime
from catalog.workshop.exercise_pages import bench_page, require_workshop
from catalog.workshop.pair_choice import PairChoice
from catalog.workshop.store import store
from simulator.programs.shipped import sources
from simulator.providers.incoming import invalid
from simulator.providers.payload import Json


@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    require_workshop()
    choice = PairChoice.read(slug, request.GET)
    program, pattern = choice.pair.program, pattern_of(choice.pair)
    assert program
    imported = dict(sources(program.name, choice.fixed))
    for_script = {
        # One for all worlds, since a program knows nothing about any one of them.
        "name": f"program:{program.name}{':fixed' if choice.fixed else ''}",
        "starter": imported.pop(program.name),
        "earlier": [],
        "open": choice.url.replace("/?", "/runs/?", 1),
        "runtime": runtime.for_the_page(),
    }
    context = {
        "exercise": None,
        "choice": choice,
        "title": pattern.title if pattern else program.name,
        "pair_url": reverse("play", args=[choice.pair.slug]),
        "command": choice.command,
        "task": program.outline.task(choice.setup.true_facts()),
        "imported": {
            name: highlighted_lines(text.rstrip(), "python") for name, text in imported.items()
        },
        "reference": reference.in_worlds([program.outline]),
    }
    return bench_page(request, "workshop/edit-and-run.html", for_script, context)


@require_POST
async def open_run(request: HttpRequest, slug: str) -> HttpResponse:
    return await marking.answer(partial(_open, request, slug))


def _open(request: HttpRequest, slug: str) -> Json:
    try:
        spec = PairChoice.read(slug, request.GET).spec
    except Refusal as refusal:
        raise invalid(str(refusal)) from None
    (run,) = store.open_for(sender_network(request), "exercises", [spec])
    return {"runs": [marking.described(run)]}
