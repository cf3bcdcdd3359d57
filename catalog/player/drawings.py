"""The drawings of a run: those of the whole of it, and those of one window of its steps."""

from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import Any

from catalog.player.stage import (
    bill,
    briefing,
    code,
    crowd,
    cycle,
    frames,
    own_program,
    predictions,
    program_code,
    scene,
    sequence,
    strip,
    timeline,
    topology,
    transcript,
    tree,
)
from catalog.player.stage.cues import Cue, happens, percent
from catalog.player.stage.time_scale import TimeScale
from catalog.player.stage.window import Window, whole
from simulator.caching import cached
from simulator.playback.explanation import fix_differences
from simulator.playback.faults import idle_faults
from simulator.playback.replay import Replay, replay
from simulator.playback.verdict import reason_for
from simulator.playback.wording import listed

_MOST_NODES = (5, 9)
_MOST_LANES = (12, 16)
"""Agents and tools, in a recording."""
_FITS = 8
"""The characters of a figure, with four meters in a row."""


def _uncrowded(played: Replay) -> Replay:
    if not played.origin:
        return played
    return replace(played, trace=crowd.folded(played.trace, *_MOST_NODES))


def graph_of(played: Replay) -> topology.Topology:
    return topology.topology(_uncrowded(played))


def opening_view(played: Replay) -> str:
    """The title of the drawing that a page opens on, if that is not the topology."""
    if room := played.scenario.scene:
        return room.title
    return "Tree" if tree.tree(played) else ""


def timeline_of(played: Replay, scale: TimeScale) -> timeline.Timeline:
    trace = crowd.folded(played.trace, *_MOST_LANES) if played.origin else played.trace
    return timeline.timeline(trace, scale)


def _weight(drawn: object, played: Replay, *_: object, **__: object) -> int:
    return played.weight + 3000 * len(played.trace.events)


@cached(32, _weight)
def of_window(played: Replay, listing: str, window: Window) -> dict[str, Any]:
    """What is the same at every step of the window."""
    drawn = _of_run(played, listing)
    entries, strips = transcript.transcript(played, window), strip.strips(played, window)
    return {
        **drawn,
        "window": window,
        "frames": drawn["frames"][window.first : window.last + 1],
        "landmarks": _landmarks(drawn["frames"]) if window != whole(played) else "",
        "strips": strips,
        "strip_legend": strip.legend(strips),
        "transcript": entries,
        "watch_for": briefing.watch_for(played, entries) if window.first == 0 else [],
        "sequence": sequence.sequence(drawn["uncrowded"], window),
        "bill_calls": bill.calls(played, window),
    }


def _landmarks(each_step: list[frames.Frame]) -> str:
    """Steps and their places on the time axis, so that a click there can go outside the window."""
    places = {round(float(frame["x"][:-1]) * 3): n for n, frame in enumerate(each_step)}
    return " ".join(f"{n}:{each_step[n]['x'][:-1]}" for n in places.values())


@cached(32, _weight)
def _of_run(played: Replay, listing: str) -> dict[str, Any]:
    scenario, count = played.scenario, len(played.steps)
    normal = replay(scenario, scenario.default_run)
    comparable = played.run.kind != "normal" and normal.run.kind == "normal"
    base = played.authored or (normal if comparable else None)
    uncrowded = _uncrowded(played)
    graph, each_step = topology.topology(uncrowded), frames.frames(played, base)
    room = scene.scene(played, scenario.scene) if scenario.scene else None
    if room:
        each_step = [frame | more for frame, more in zip(each_step, room.frames, strict=True)]
    return {
        "base": base,
        "uncrowded": uncrowded,
        "frames": each_step,
        "scene": room,
        "tree": [] if room else tree.tree(played),
        "long_figures": any(len(f[m.field]) > _FITS for f in each_step for m in frames.METERS),
        "marks": [
            base and percent(meter.read(base.trace.totals), frames.scale(meter, played, base))
            for meter in frames.METERS
        ],
        "topology": graph,
        "pictures": [graph.wide(), graph.tall()],
        "cycle": cycle.cycle(played),
        "code": [] if played.setup.program else code.code(played, listing),
        "modules": program_code.modules(played),
        "for_the_editor": own_program.for_the_editor(played),
        "code_changes": program_code.changes(played),
        "timeline": timeline_of(played, TimeScale.of([played.trace])),
        "bill": bill.bill(played),
        "questions": [
            (number, step.question, Cue({0: "off", number - 1: "on", number: "off"}))
            for number, step in enumerate(played.steps, start=1)
            if step.question
        ],
        "asking": predictions.asking(played),
        "ready": Cue({0: "on", 1: "off"}),
        "ended": happens(count),
        "reason": reason_for(played),
        "idle_faults": idle_faults(played.setup, played.trace),
        "fix": [
            (subject, list(differences))
            for subject, differences in groupby(fix_differences(played), attrgetter("subject"))
        ],
        "scripted": _scripted(played, normal),
    }


def _scripted(played: Replay, normal: Replay) -> str:
    """What to admit when this run differs because its script does."""
    agents = (played.authored or played).setup.agents
    rewritten = [
        name
        for name, agent in normal.setup.agents.items()
        if name in agents and agent.turns != agents[name].turns and agent.model != "none"
    ]
    if played.run.scripted or not rewritten:
        return played.run.scripted or ""
    if all(agents[name].playbook for name in rewritten):
        return (
            f"The author wrote other rules for {listed(rewritten)} in this run than in the normal "
            "one. A real model might choose differently."
        )
    return "The replies in this run are written to differ from the normal run's."
