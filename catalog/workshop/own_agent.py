"""The page that opens a run for a program on the student's own machine, and its examples."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_POST, require_safe

from catalog.content.highlighting import highlighted_lines
from catalog.content.library import library
from catalog.core import paths
from catalog.core.errors import Missing
from catalog.core.fair_shares import sender_network
from catalog.core.page_cache import cacheable
from catalog.workshop.playing import refusals_as_pages
from catalog.workshop.store import store
from simulator.programs.live import Unsuitable, for_a_student
from simulator.programs.spec import BadSpec, read_spec
from simulator.programs.transport import Request
from simulator.scenario.problems import quoted
from simulator.scenario.scenario import Scenario, Setup

DEFAULT_SCENARIO = "react"
"""The one whose tools the examples call."""
EXAMPLES = {
    "openai_sdk.py": "The openai SDK",
    "anthropic_sdk.py": "The anthropic SDK",
    "openai_agents.py": "The OpenAI Agents SDK",
    "pydantic_ai_agent.py": "Pydantic AI",
    "langchain_agent.py": "LangChain",
    "shop.py": "The task and the tools, which every example imports",
    "virtual_time.py": "A launcher that sends a program's sleeps to the run's clock",
}


@require_safe
@cacheable
def choose(request: HttpRequest) -> HttpResponse:
    with refusals_as_pages():
        offered = {s.slug: s for s in library().scenarios() if _runs(s)}
    slug = request.GET.get("scenario", DEFAULT_SCENARIO)
    if not (scenario := offered.get(slug)):
        links = [(s.title, f"{reverse('own-agent')}?scenario={s.slug}") for s in offered.values()]
        raise Missing(f"Your own loop cannot run {quoted(slug)}. It can run these:", links)
    context = {
        "scenario": scenario,
        "others": [other for other in offered.values() if other is not scenario],
        "runs": _runs(scenario),
        "chosen_run": request.GET.get("run"),
        "cases": scenario.setup(scenario.default_run).world.cases,
        "examples": [(name, title, _listing(name)) for name, title in EXAMPLES.items()],
    }
    return render(request, "workshop/own-agent.html", context)


@require_POST
def open_run(request: HttpRequest) -> HttpResponse:
    chosen = {key: request.POST.get(key, "") for key in ("scenario", "run")}
    settings = [f"case={case}"] if (case := request.POST.get("case")) else []
    with refusals_as_pages():
        try:
            spec = read_spec({**chosen, "settings": settings})
            (run,) = store.open_for(sender_network(request), "own-agent", [spec])
        except BadSpec as error:
            links = [("Choose another", reverse("own-agent"))]
            raise Missing(f"That run cannot be opened: {error}.", links) from None
    return redirect("own-run", run.token, 0)


@require_POST
def restart(request: HttpRequest, token: str) -> HttpResponse:
    with refusals_as_pages():
        response = store.handle(token, Request("POST", "restart"))
    if response.status != 200:
        raise Missing(response.body.decode(), [("Open a run", reverse("own-agent"))])
    return redirect("own-run", token, 0)


@require_safe
def example(request: HttpRequest, name: str) -> HttpResponse:
    if name not in EXAMPLES:
        raise Missing(f"There is no example called {quoted(name)}.")
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(_source(name), content_type="text/x-python; charset=utf-8", headers=headers)


def _runs(scenario: Scenario) -> dict[str, str]:
    """Their titles. A fix that only adds guards is its failure again, so it is left out."""
    setups: dict[str, Setup] = {}
    for name in scenario.runs:
        with suppress(Unsuitable):
            if (setup := for_a_student(scenario.setup(name))) not in setups.values():
                setups[name] = setup
    return {name: scenario.runs[name].title or name for name in setups}


def _source(name: str) -> str:
    return (paths.EXAMPLES / name).read_text("utf-8")


def _listing(name: str) -> SafeString:
    return mark_safe("\n".join(highlighted_lines(_source(name).rstrip(), "python")))
