"""Trials as JSON data, and as text for a terminal."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from simulator.metering import figures
from simulator.playback.trials.running import Trial
from simulator.playback.trials.summary import Summary, summarise


def as_data(trials: Sequence[Trial]) -> dict[str, Any]:
    summary = summarise(trials)
    per_correct = summary.cost_per_correct
    low, high = summary.interval
    return {
        "trials": summary.trials,
        "outcomes": summary.outcomes,
        "success": {"rate": summary.success_rate, "low": round(low, 6), "high": round(high, 6)},
        "wall_ms": {"p50": summary.p50_ms, "p95": summary.p95_ms},
        "cost_usd": {
            "mean": _amount(summary.mean_cost),
            "p50": _amount(summary.p50_cost),
            "p95": _amount(summary.p95_cost),
            "per_correct": None if per_correct is None else _amount(per_correct),
        },
        "runs": [_trial_as_data(trial) for trial in trials],
    }


def _trial_as_data(trial: Trial) -> dict[str, Any]:
    cost = trial.cost_usd
    return trial._asdict() | {"cost_usd": None if cost.is_nan() else figures.plain(cost)}


def as_text(trials: Sequence[Trial]) -> str:
    summary = summarise(trials)
    first = {trial.outcome: trial for trial in reversed(trials)}
    lines = [f"Correct: {_success(summary)}", ""]
    for outcome, count in summary.outcomes.items():
        if count:
            share = figures.percent(count / summary.trials)
            lines.append(
                f"  {outcome:<11}{count:>8,}{share:>8}   such as {_replay(first[outcome])}"
            )
    if due := sum(trial.escalation_due for trial in trials):
        lines += ["", f"Escalated because failing tools left no choice: {due:,}"]
    if harmful := sum(trial.harmful for trial in trials):
        lines += [*([] if due else [""]), f"Wrong, with a harmful side effect: {harmful:,}"]
    dollars, duration = figures.dollars, figures.duration
    return "\n".join([
        *lines,
        "",
        f"Time: p50 {duration(summary.p50_ms)}, p95 {duration(summary.p95_ms)}",
        f"Cost: mean {dollars(summary.mean_cost)}, p50 {dollars(summary.p50_cost)}, "
        f"p95 {dollars(summary.p95_cost)}",
        f"Cost per correct answer: {_per_correct(summary)}",
    ])  # fmt: skip


def sweep_as_text(setting: str, sweep: Mapping[str, Sequence[Trial]]) -> str:
    rows = [(setting, "correct", "p50", "p95", "per correct answer")]
    for value, trials in sweep.items():
        summary = summarise(trials)
        times = map(figures.duration, (summary.p50_ms, summary.p95_ms))
        rows.append((value, _success(summary), next(times), next(times), _per_correct(summary)))
    return "\n".join(aligned(rows))


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _success(summary: Summary) -> str:
    low, high = map(figures.percent, summary.interval)
    if unjudged := summary.outcomes["not_judged"]:
        return f"{summary.success} ({unjudged:,} not judged)"
    return f"{summary.success} (95% interval {low} to {high})"


def _per_correct(summary: Summary) -> str:
    cost = summary.cost_per_correct
    return "none was correct" if cost is None else figures.dollars(cost)


def _replay(trial: Trial) -> str:
    return f"--set seed={trial.seed}" + (f" --set case={trial.case}" if trial.case else "")


def _amount(dollars: Decimal) -> str | None:
    return None if dollars.is_nan() else figures.plain(Decimal(f"{dollars:.12f}"))
