"""What still differs between the runs of a comparison, read from the runs themselves."""

from collections import Counter
from collections.abc import Iterator

from catalog.player.lab.query import spell
from simulator.engine.trace import Trace
from simulator.metering import figures
from simulator.playback import billing
from simulator.playback.replay import Replay
from simulator.scenario.harness import Harness


def differences(runs: list[Replay]) -> list[list[str]]:
    """For each run, sentences on what it has that is not the same for all."""
    callers = Counter(tool for played in runs for tool in _tools(played.trace))
    usual = [tool for tool, count in callers.items() if count > len(runs) / 2]
    one_model = len({call.model for played in runs for call in played.trace.model_calls}) <= 1
    return [
        [
            *_acts(played.trace, usual),
            *_looks_up(played.trace, usual),
            *_waits(played.trace),
            *_pads(played),
            *_writes(played.trace),
            *(() if one_model else _models(played.trace)),
            *_settings(played),
        ]
        for played in runs
    ]


def _tools(trace: Trace) -> dict[str, None]:
    return dict.fromkeys(call.tool for call in trace.tool_calls)


def _acts(trace: Trace, usual: list[str]) -> Iterator[str]:
    acts = [call for call in trace.tool_calls if call.acted and call.tool not in usual]
    if acts:
        names = ", ".join(dict.fromkeys(call.tool for call in acts))
        spent = trace.running_totals[min(acts[0].event + 1, len(trace.events))].cost_usd
        yield (
            f"Also acts, with {names}. Up to that point it takes "
            f"{figures.duration(acts[0].start_ms)}, "
            f"and costs {figures.per_thousand(spent)} per 1,000 runs."
        )


def _looks_up(trace: Trace, usual: list[str]) -> Iterator[str]:
    called, acted = _tools(trace), {call.tool for call in trace.tool_calls if call.acted}
    if more := [tool for tool in called if tool not in usual and tool not in acted]:
        yield f"Also calls {', '.join(more)}."
    if fewer := [tool for tool in usual if tool not in called]:
        yield f"Does not call {', '.join(fewer)}."


def _waits(trace: Trace) -> Iterator[str]:
    people = {actor.name for actor in trace.actors if actor.role == "person"}
    spans = (span for span in trace.spans if span.actor in people and span.kind == "work")
    if waited := sum(span.end_ms - span.start_ms for span in spans):
        yield f"Waits {figures.duration(waited)} for a person."


def _pads(played: Replay) -> Iterator[str]:
    calls, limit = played.trace.model_calls, played.setup.harness.max_observation_tokens
    blocks = {block.id: block for call in calls for block in call.prompt.blocks}.values()
    if cut := sum(block.trimmed == "cut" for block in blocks):
        yield f"Has {figures.counted(cut, 'long result')} cut to {limit:,} tokens."
    if padding := sum(block.padding for block in blocks if not block.trimmed):
        yield f"Reads {padding:,} tokens of padding."
    if played.setup.harness.compact_at and all(call.purpose != "summary" for call in calls):
        yield "Its context never grows enough to be compacted."


def _writes(trace: Trace) -> Iterator[str]:
    modelled = {call.agent for call in trace.model_calls}
    if thoughts := sum(e.kind == "think" and e.actor in modelled for e in trace.events):
        yield f"Pays for {figures.counted(thoughts, 'thought')}."
    reply = trace.events[-1]
    by_a_model = any(reply.text in call.reply.message.text for call in trace.model_calls)
    if trace.ending == "replied" and reply.actor not in modelled and not by_a_model:
        yield "Code puts the reply together."


def _models(trace: Trace) -> Iterator[str]:
    if models := dict.fromkeys(billing.label(c.model, c.profile) for c in trace.model_calls):
        yield f"On {' and '.join(models)}."


def _settings(played: Replay) -> Iterator[str]:
    """The run's own, unless the comparison has overruled them."""
    written, used = (played.authored or played).setup.harness, played.setup.harness
    own = [
        f"{str(Harness.model_fields[name].title).lower()} {spell(name, value)}"
        for name, value in written.given().items()
        if spell(name, value) and value == getattr(used, name)
    ]
    if own:
        yield f"Its own settings: {', '.join(own)}."
