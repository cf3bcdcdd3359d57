"""The table of records. Each request plays some more, so work stops when nobody is asking."""

from typing import Any

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from catalog.compare.compared_runs import ComparedRun, Terms, compared_runs, read_terms, worlds
from catalog.compare.records import RecordCell, columns, fill, record_of, trial_count
from catalog.core.errors import Refusal, refused
from catalog.player.stage.cues import percent
from simulator.metering import figures
from simulator.playback.trials.summary import Summary

PART_SECONDS = 1
"""How long trials are played for each `part=on` that the comparison's script asks for."""
PAGE_SECONDS = 4
"""The same for the whole page, which a browser without JavaScript loads again and again."""


@require_safe
async def records(request: HttpRequest) -> HttpResponse:
    terms, shown = await sync_to_async(_read)(request)
    due = await sync_to_async(lambda: [record_of(compared) for compared in shown])()
    try:
        await fill(due, PART_SECONDS if "part" in request.GET else PAGE_SECONDS)
    except Refusal as refusal:
        return await sync_to_async(_respond)(request, terms, shown, refusal)
    return await sync_to_async(_respond)(request, terms, shown, None)


def _read(request: HttpRequest) -> tuple[Terms, list[ComparedRun]]:
    found = worlds()
    terms = read_terms(request.GET, found).but(kind="normal")
    return terms, compared_runs(found.get(terms.world, []), terms)


def _respond(
    request: HttpRequest, terms: Terms, shown: list[ComparedRun], busy: Refusal | None
) -> HttpResponse:
    table = record_table(shown, terms)
    context = {"record": table, "terms": terms, "busy": bool(busy)}
    if "part" in request.GET:
        response = render(request, "compare/record.html", context)
    elif table and table["due"]:
        response = render(request, "compare/record-page.html", context)
        response["Refresh"] = busy.retry_after if busy else 1
    else:
        response = redirect(f"{reverse('compare')}{terms.query}#record")
    response["Cache-Control"] = "private, no-store"
    return refused(response, busy) if busy else response


def record_table(shown: list[ComparedRun], terms: Terms) -> dict[str, Any] | None:
    """What the template draws, or None if the world names no conditions or has no judge."""
    records = [(compared, record_of(compared)) for compared in shown]
    judged = [compared for compared, record in records if record.cells]
    if not judged:
        return None
    rows = [
        {"compared": compared, "due": record.is_due, "cells": [_cell(c) for c in record.cells]}
        for compared, record in records
    ]
    due = sum(bool(row["due"]) for row in rows)
    return {
        "columns": [(c, trial_count(c)) for c in columns(judged[0].played.scenario)],
        "rows": rows,
        "due": due,
        "done": len(rows) - due,
        "address": reverse("records") + terms.but(sort="").query,
    }


def _cell(cell: RecordCell) -> dict[str, Any]:
    if not (summary := cell.summary):
        return {"unknown": cell.unknown}
    cost, (low, high) = summary.cost_per_correct, summary.interval
    return {
        "address": cell.address,
        "leads_with_cost": cell.condition.shows == "cost" and cost is not None,
        "rate": _whole_percent(summary.success_rate),
        "interval": f"{low * 100:.0f}–{high:.0%}",
        "trials": summary.trials,
        "cost": "" if cost is None else figures.dollars(cost),
        "shares": _shares(summary),
        "made_no_difference": cell.made_no_difference,
    }


def _shares(summary: Summary) -> list[dict[str, str]]:
    shares, before = [], 0
    for outcome, count in summary.outcomes.items():
        if count:
            words = f"{_whole_percent(count / summary.trials)} {outcome.replace('_', ' ')}"
            x, width = percent(before, summary.trials), percent(count, summary.trials)
            shares.append({"outcome": outcome, "words": words, "x": x, "width": width})
        before += count
    return shares


def _whole_percent(share: float) -> str:
    """A few hundred trials earn no decimal, but "nearly all" must not read as "all"."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"
