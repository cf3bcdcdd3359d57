"""A recording's figures, notes and findings, as text for a terminal."""

import textwrap
from collections.abc import Iterator

from simulator.engine.trace import Basis, Totals
from simulator.metering import figures
from simulator.playback.replay import LogSource, Replay
from simulator.scenario.problems import printable


def marked(figure: str, basis: Basis) -> str:
    return "unknown" if basis == "unknown" else f"{figure} ({basis})"


def as_text(played: Replay, origin: LogSource) -> str:
    return printable("\n".join(_lines(played, origin)))


def _dollars(totals: Totals) -> str:
    return "cost unknown" if totals.cost_usd.is_nan() else figures.dollars(totals.cost_usd)


def _lines(played: Replay, origin: LogSource) -> Iterator[str]:
    trace = played.trace
    totals, provenance = trace.totals, trace.provenance
    rows = {
        "Model calls": f"{totals.model_calls:,}",
        "Tool calls": f"{totals.tool_calls:,}",
        "Time": marked(figures.duration(totals.wall_ms), provenance.time),
        "Input tokens": marked(f"{totals.input_tokens:,}", provenance.tokens),
        "  from cache": marked(f"{totals.cached_tokens:,}", provenance.cache),
        "Output tokens": marked(f"{totals.output_tokens:,}", provenance.tokens),
        "Cost": marked(_dollars(totals), provenance.cost),
    }
    yield f"{played.scenario.title}: {origin.title}\n"
    yield from (f"{label:<15}{value}" for label, value in rows.items())
    agents = dict.fromkeys(call.agent for call in trace.model_calls)
    if len(agents) > 1 and provenance.tokens != "unknown":
        yield "\nBy agent"
        for agent in agents:
            spent = Totals().plus(0, [c for c in trace.model_calls if c.agent == agent], [])
            calls = figures.counted(spent.model_calls, "model call")
            yield f"  {agent}: {calls}, {figures.counted(spent.tokens, 'token')}, {_dollars(spent)}"
    found = [f"Step {played.step_of(f.event)}: {f.text} See {f.lesson}" for f in origin.findings]
    for heading, entries in (("Findings", found), ("Notes", list(origin.notes))):
        if entries:
            yield f"\n{heading}"
        for entry in entries:
            yield textwrap.fill(
                entry, 100, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False
            )
