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
from catalog.core.errors import NotFound
from catalog.core.fair_shares import sender_network
from catalog.core.page_cache import cacheable
from catalog.workshop.playing import refusals_as_pages
from catalog.workshop.store import store
from simulator.library.entries import Pair
from simulator.programs.live import Unsuitable, for_a_student
from simulator.programs.spec import BadSpec, read_spec
from simulator.programs.transport import Request
from simulator.scenario.problems import quoted
from simulator.scenario.scenario import Scenario, Setup
from simulator.scenario.world.templates import fill_prompt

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
WORLD_EXAMPLES = {
    "agents_as_tools.py": ("The OpenAI Agents SDK: agents as tools", "orchestrator-workers@loan"),
    "agents_handoffs.py": ("The OpenAI Agents SDK: handoffs, and MCP", "handoff@pharmacy"),
    "langgraph_panel.py": ("LangGraph: a vote", "voting@refund-desk"),
}
"""Each with its title, and a pair in the world whose tools it calls."""


@require_safe
@cacheable
def choose(request: HttpRequest) -> HttpResponse:
    with refusals_as_pages():
        offered = {s.slug: s for s in library().scenarios() if _runs(s)}
    pairs = {pair.slug: pair for pair in library().course_pairs() if not pair.reason}
    default = DEFAULT_SCENARIO if DEFAULT_SCENARIO in offered else next(iter(pairs | offered), "")
    slug = request.GET.get("scenario", default)
    if not (scenario := pairs[slug].entry.scenario if slug in pairs else offered.get(slug)):
        links = {name: name for name, pair in pairs.items() if pair.pattern == slug}
        links = links or {s.title: s.slug for s in offered.values()}
        raise NotFound(
            f"Your own loop cannot run {quoted(slug)}. It can run these:",
            [(title, f"{reverse('own-agent')}?scenario={name}") for title, name in links.items()],
        )
    worlds: dict[str, list[Pair]] = {}
    for pair in pairs.values():
        worlds.setdefault(pair.world.title, []).append(pair)
    examples = {name: (title, "") for name, title in EXAMPLES.items()}
    if scenario.program:
        examples = {name: about for name, about in WORLD_EXAMPLES.items() if about[1] in pairs}
    setup = scenario.setup(scenario.default_run)
    context = {
        "scenario": scenario,
        "others": [other for other in offered.values() if other is not scenario],
        "task": fill_prompt(scenario.task, setup.true_facts())[0],
        "worlds": worlds,
        "runs": _runs(scenario),
        "chosen_run": request.GET.get("run"),
        "cases": setup.world.cases,
        "examples": [(name, *about, _listing(name)) for name, about in examples.items()],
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
            raise NotFound(f"That run cannot be opened: {error}.", links) from None
    return redirect("own-run", run.token, 0)


@require_POST
def restart(request: HttpRequest, token: str) -> HttpResponse:
    with refusals_as_pages():
        response = store.handle(token, Request("POST", "restart"))
    if response.status != 200:
        raise NotFound(response.body.decode(), [("Open a run", reverse("own-agent"))])
    return redirect("own-run", token, 0)


@require_safe
def example(request: HttpRequest, name: str) -> HttpResponse:
    if name not in EXAMPLES | WORLD_EXAMPLES:
        raise NotFound(f"There is no example called {quoted(name)}.")
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(_source(name), content_type="text/x-python; charset=utf-8", headers=headers)


def _runs(scenario: Scenario) -> dict[str, str]:
    """Their titles. A fix that only adds guards is its failure again, so it is left out."""
    if scenario.program:  # whose fix is a change to the program that yours replaces
        runs = scenario.runs.items()
        days = {"normal": "A good day", "failure": "A bad day: {}"}
        return {n: days[run.kind].format(run.title) for n, run in runs if run.kind in days}
    setups: dict[str, Setup] = {}
    for name in scenario.runs:
        with suppress(Unsuitable):
            if (setup := for_a_student(scenario.setup(name))) not in setups.values():
                setups[name] = setup
    return {name: scenario.runs[name].title or name for name in setups}


def _source(name: str) -> str:
    folder = paths.EXAMPLES / "worlds" if name in WORLD_EXAMPLES else paths.EXAMPLES
    return (folder / name).read_text("utf-8")


def _listing(name: str) -> SafeString:
    return mark_safe("\n".join(highlighted_lines(_source(name).rstrip(), "python")))
