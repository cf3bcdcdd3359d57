"""Everything that the trials page's templates need."""

import statistics
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from catalog.player.cases import title_of
from catalog.player.lab.panel import controls, panel
from catalog.player.lab.slips import can_slip
from catalog.player.stage import bill
from catalog.trials import chance, charts, dots, sweep
from catalog.trials.axis import TimeAxis
from catalog.trials.changed_run import changed
from catalog.trials.plan import Plan
from catalog.trials.runner import SETUP_SECONDS, TrialProgress
from simulator.playback.edits import contradicts_case
from simulator.playback.experiment import Experiment
from simulator.playback.faults import describe
from simulator.playback.replay import replay
from simulator.playback.trials.running import Trial
from simulator.playback.trials.summary import summarise
from simulator.playback.trials.tally import tally
from simulator.scenario.scenario import Setup

_AGAINST_CHANCE = (
    "tool_retries", "backoff", "max_tool_failures", "tool_timeout", "heed_errors", "jitter",
)  # fmt: skip
_OWN_CONTROLS = ("case", "slip_rate")
_OWN_ERRORS = (*_OWN_CONTROLS, "fact.", "lie")


def results(plan: Plan, progress: list[TrialProgress]) -> dict[str, Any]:
    """`progress` has an entry for each of the plan's variants, or none if it was refused."""
    changed_run = plan.changed_run
    done = sum(len(each.trials) for each in progress)
    context = {
        "plan": plan,
        "address": plan.address,
        "changed_run": changed_run,
        "done": done,
        "due": plan.count * len(plan.variants),
        "running": not all(each.finished for each in progress),
        "setup_seconds": SETUP_SECONDS,
        "left_to_chance": chance.left_to_chance(changed_run),
        "conditions": chance.conditions(changed_run),
        "harness_alone": chance.model_hides_retries(changed_run.setup)
        and plan.address.then(changed(changed_run.changes, max_tool_failures="1")),
        "sweep_choices": sweep.choices(changed_run, can_slip(changed_run.authored)),
        "summary": None,
        "sweep": None,
    }
    if not progress:
        return context
    own, *others = (each.trials for each in progress)
    before = others.pop(0) if plan.before else []
    return context | _plot(own, before) | _projection(plan, own) | _sweep(plan, others)


def form(plan: Plan) -> dict[str, Any]:
    changed_run = plan.changed_run
    authored, lab_query = changed_run.authored, changed_run.lab_query
    played = replay(authored.scenario, authored.name, lab_query.experiment)
    every = {n: c for n, c in controls(played, lab_query).items() if n not in _OWN_CONTROLS}
    telling = [*_AGAINST_CHANCE, *played.setup.harness.given()]
    first = [every.pop(name) for name in telling if name in every]
    return {
        "played": played,
        "lab": panel(played, lab_query, changed_run.player_url()),
        "can_slip": can_slip(authored),
        "case_titles": {
            name: _case_title(changed_run.setup, name) for name in changed_run.setup.world.cases
        },
        "fault_words": [describe(fault) for fault in changed_run.setup.faults],
        "first_controls": first,
        "other_controls": [(n, list(g)) for n, g in groupby(every.values(), attrgetter("group"))],
        "rest_open": any(control.error for control in every.values()),
        "strays": [e for key, e in lab_query.errors.items() if key.startswith(_OWN_ERRORS)],
    }


def _case_title(setup: Setup, name: str) -> str:
    is_edited = contradicts_case(Experiment((("case", name),)).applied_to(setup))
    return f"{name}, with your changes" if is_edited else title_of(setup, name)


def _plot(trials: Sequence[Trial], before: Sequence[Trial]) -> dict[str, Any]:
    if not trials:
        return {}
    # The earlier trials share the axis, so that a dot which moves has really changed its time.
    axis = TimeAxis.covering([trial.wall_ms for trial in (*trials, *before)])
    return {
        "summary": summarise(trials),
        "tally": tally(trials),
        "before": summarise(before[: len(trials)]) if before else None,
        "moves": dots.moves(trials, before),
        "all_alike": len(trials) > 1 and len({(t.outcome, t.wall_ms) for t in trials}) == 1,
        "axis": axis,
        "lanes": dots.lanes(trials, before, axis),
    }


def _projection(plan: Plan, trials: Sequence[Trial]) -> dict[str, Any]:
    if not trials:
        return {}
    costs = [float(trial.cost_usd) for trial in trials]
    margin = 2 * statistics.pstdev(costs) / len(costs) ** 0.5
    # A mean that is uncertain by a tenth has only one digit worth showing.
    digits = 1 if margin > statistics.fmean(costs) / 10 else 2
    return bill.projected(summarise(trials).mean_cost, plan.address.per_day) | {"digits": digits}


def _sweep(plan: Plan, series: list[Sequence[Trial]]) -> dict[str, Any]:
    """Over the seeds that every value has had, so that each has the same luck."""
    if not (shared := min(map(len, series), default=0)):
        return {}
    summaries = {v: summarise(each[:shared]) for v, each in zip(plan.swept, series, strict=True)}
    rows = [(v, summaries[v], plan.address.then(plan.swept[v].changes)) for v in summaries]
    return {"sweep": {"trials": shared, "rows": rows, "charts": charts.charts(summaries)}}
