"""The comparison of the narrated runs in one world, and the race."""

from typing import Any

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from catalog.compare import compared_runs as compared_runs
from catalog.compare.advantages import advantages
from catalog.compare.compared_runs import LIKE, WRITTEN, ComparedRun, Terms
from catalog.compare.differences import differences
from catalog.compare.filling import Filling, as_they_stand, play_more
from catalog.compare.plot import NARROW, WIDE, plot, usual_most
from catalog.compare.race import racers
from catalog.content.library import library
from catalog.content.races import MOST_RACERS, choice, model_options, race_url, read_race
from catalog.core.page_cache import mark_cacheable
from catalog.player.stage.cues import percent
from catalog.trials.records import columns
from catalog.trials.tasks import ComparedDesign
from simulator.playback.replay import replay
from simulator.scenario.harness import Harness
from simulator.scenario.scenario import Scenario

COLUMNS = {
    "wall_ms": "Time",
    "tokens": "Tokens",
    "cost_usd": "Cost of 1,000 runs",
    "model_calls": "Model calls",
    "tool_calls": "Tool calls",
}
_SORTS = ["", *(f"{sign}{key}" for key in ("pattern", *COLUMNS) for sign in ("", "-"))]
_NO_JUDGE = "Not known. It is written for a world that has no judge to mark its trials."


def narrated(request: HttpRequest) -> HttpResponse:
    worlds = compared_runs.worlds()
    asked = compared_runs.read_terms(request.GET, worlds).but(
        sort=choice(request.GET, "sort", _SORTS)
    )
    scenarios = worlds.get(asked.world, [])
    kinds = compared_runs.kinds_in(scenarios) or [asked.kind]
    terms = asked if asked.kind in kinds else asked.but(kind=kinds[0])
    shown = compared_runs.compared_runs(scenarios, terms)
    rows = _sorted(_rows(shown), terms.sort)
    tried = [row["compared"] for row in rows] if terms.kind == "normal" else []
    played = as_they_stand(request, lambda: _records(tried, terms))
    context = {
        "terms": terms,
        "problems": library().shared_problems(),
        "absent_kind": asked.kind if asked != terms else "",
        "views": _views(worlds, terms),
        "models": model_options(),
        "model": terms.model,
        "lacking": compared_runs.lacking(shown),
        "headings": _headings(terms),
        "rows": rows,
        **played,
        **_about(scenarios, terms),
        **_plots(shown),
        **_race_form([row["compared"].key for row in rows[:2]]),
        "like_for_like": terms.is_like_for_like,
    }
    response = render(request, "compare/compare.html", context)
    return response if played["filling"].is_due else mark_cacheable(response)


@require_safe
async def records(request: HttpRequest) -> HttpResponse:
    def read() -> tuple[list[ComparedRun], Terms]:
        worlds = compared_runs.worlds()
        terms = compared_runs.read_terms(request.GET, worlds).but(kind="normal")
        return compared_runs.compared_runs(worlds.get(terms.world, []), terms), terms

    shown, terms = await sync_to_async(read)()
    return await play_more(request, lambda: _records(shown, terms), "compare/record.html")


def _records(shown: list[ComparedRun], terms: Terms) -> dict[str, Any]:
    """There are no `days` if the world names no conditions, or has no judge."""
    found = [compared.record for compared in shown]
    notes = advantages([compared.played for compared in shown])
    judged = [
        each.played.scenario for each, record in zip(shown, found, strict=True) if record.cells
    ]
    more_url = reverse("records") + terms.but(sort="").query
    return {
        "days": columns(judged[0]) if judged else [],
        "designs": [
            ComparedDesign(each.key, each.title, str(each.address), record, _NO_JUDGE, own)
            for each, record, own in zip(shown, found, notes, strict=True)
        ],
        "filling": Filling.of(found, more_url, f"{reverse('compare')}{terms.query}#record"),
    }


def _views(worlds: dict[str, list[Scenario]], terms: Terms) -> list[dict[str, Any]]:
    """Each world with each kind of run that it has."""
    return [
        {
            "title": scenarios[0].world_title,
            "kind": kind,
            "href": terms.but(world=name, kind=kind, sort="").query,
            "current": (name, kind) == (terms.world, terms.kind),
        }
        for name, scenarios in worlds.items()
        for kind in compared_runs.kinds_in(scenarios)
    ]


def _about(scenarios: list[Scenario], terms: Terms) -> dict[str, Any]:
    if not scenarios:
        return {}
    first = scenarios[0]
    settings = compared_runs.common_settings(first, terms.model, terms.is_like_for_like)
    return {
        "task": replay(first, first.default_run).task,
        "settings": [(Harness.model_fields[name].title, value) for name, value in settings],
    }


def _plots(shown: list[ComparedRun]) -> dict[str, Any]:
    families = list(dict.fromkeys(compared.family for compared in shown))
    points = [(each.played, each.title, families.index(each.family)) for each in shown]
    return {"families": families, "plot": plot(points, WIDE), "narrow_plot": plot(points, NARROW)}


def _headings(terms: Terms) -> list[dict[str, Any]]:
    return [
        {
            "label": label,
            "href": terms.but(sort=f"-{key}" if terms.sort == key else key).query,
            "order": {key: "ascending", f"-{key}": "descending"}.get(terms.sort),
        }
        for key, label in {"pattern": "Pattern", **COLUMNS}.items()
    ]


def _rows(shown: list[ComparedRun]) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = [
        {"compared": compared, "totals": compared.played.trace.totals, "differences": sentences}
        for compared, sentences in zip(shown, differences([e.played for e in shown]), strict=True)
    ]
    for field in ("wall_ms", "tokens", "cost_usd"):
        values = [getattr(row["totals"], field) for row in rows]
        full = usual_most(values)
        for row, value in zip(rows, values, strict=True):
            row[f"{field}_bar"] = percent(min(value, full), full)
    return rows


def _sorted(rows: list[dict[str, Any]], sort: str) -> list[dict[str, Any]]:
    if not (field := sort.lstrip("-")):
        return rows
    return sorted(
        rows,
        key=lambda row: getattr(row["totals"], field, row["compared"].title.casefold()),
        reverse=sort.startswith("-"),
    )


def _race_form(keys: list[str], extra: list[Scenario] | None = None) -> dict[str, Any]:
    scenarios = dict.fromkeys([*library().catalog().values(), *(extra or ())])
    options = [
        (
            s.title,
            [
                (f"{s.slug}/{name}", f"{s.title}: {run.title or name}")
                for name, run in s.runs.items()
            ],
        )
        for s in scenarios
    ]
    return {"options": options, "picked": [*keys, *[""] * MOST_RACERS][:MOST_RACERS]}


@require_safe
@vary_on_headers("HX-Request")
def race(request: HttpRequest) -> HttpResponse:
    """The race page, or its racers alone if a room's script is asking."""
    asked = read_race(request.GET)
    scenarios = [scenario for scenario, _ in asked.runs]
    context = {"model": asked.model, "models": model_options(), **_race_form(asked.keys, scenarios)}
    like = context["like_for_like"] = choice(request.GET, "basis", [WRITTEN, LIKE]) == LIKE
    if asked.error:
        context["error"] = asked.error if asked.runs else ""
        return render(request, "compare/race.html", context, status=400 if asked.runs else 200)
    settings = compared_runs.common_settings(scenarios[0], asked.model, like)
    runs = [compared_runs.play(scenario, run, settings) for scenario, run in asked.runs]
    whole = max(played.trace.totals.wall_ms for played, _ in runs)
    at = request.GET.get("at", "")
    at_ms = min(int(at), whole) if at.isdecimal() and len(at) < 20 else whole
    lanes = racers([played for played, _ in runs], at_ms)
    for lane, (_, address) in zip(lanes, runs, strict=True):
        lane["address"] = address
    context |= {"racers": lanes, "whole": whole, "at": at_ms, "keys": asked.keys}
    context["address"] = race_url(asked.keys, asked.model) + (f"&basis={LIKE}" if like else "")
    template = "compare/racers.html" if "HX-Request" in request.headers else "compare/race.html"
    response = render(request, template, context)
    in_files = all(library().get(scenario.slug) for scenario in scenarios)
    return mark_cacheable(response) if in_files else response
