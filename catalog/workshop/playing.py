"""A student's run in the ordinary player, at /workshop/runs/TOKEN/STEP/."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from catalog.core.errors import NotFound
from catalog.player import views as player
from catalog.player.lab.query import LabQuery
from catalog.player.url import PlayerURL
from catalog.real_model import access
from catalog.workshop import options
from catalog.workshop.store import store
from simulator.playback.replay import Replay
from simulator.programs.loopback import environment
from simulator.providers.incoming import RequestRefused


@contextmanager
def refusals_as_pages() -> Iterator[None]:
    if not options.workshop_is_on():
        raise NotFound(options.TURNED_OFF)
    try:
        yield
    except RequestRefused as refusal:
        raise NotFound(str(refusal), [("Open a run", reverse("own-agent"))]) from None


@require_safe
def play(request: HttpRequest, token: str, step: str = "end") -> HttpResponse:
    with refusals_as_pages(), store.reading(token) as run:
        played, requests = run.api.replay(), len(run.api.journal)
    folder = reverse("own-run", args=[token])
    address = PlayerURL.read(played.scenario.slug, played.name, (), request.GET)
    may_spend = bool(run.spec.real_model and access.offered(request))
    path = options.API_PREFIX + (access.spending_token(token) if may_spend else token)
    variables = environment(request.build_absolute_uri(path))
    more = {
        "token": token,
        "requests": requests,
        "is_exercise": bool(run.spec.exercise),
        "may_spend": may_spend,
        "hours": options.RUN_HOURS,
        "written_run": played.scenario.runs[played.name].title or played.name,
        "case": played.setup.world.cases.get(played.setup.harness.case or ""),
        "bash": "\n".join(f"export {name}='{value}'" for name, value in variables.items()),
        "powershell": "\n".join(f"$env:{name} = '{value}'" for name, value in variables.items()),
    }
    address = address.but(base=folder, lab="")
    return player.respond(request, played, LabQuery(), address, step, "workshop/run.html", more)


@require_safe
@never_cache
def download(request: HttpRequest, token: str, name: str) -> HttpResponse:
    return player.as_download(_replay(token), name)


@require_safe
@never_cache
def event_text(request: HttpRequest, token: str, number: int) -> HttpResponse:
    return player.whole_event(_replay(token), number)


def _replay(token: str) -> Replay:
    with refusals_as_pages(), store.reading(token) as run:
        return run.api.replay()
