"""The steps of a program's run."""

from simulator.playback.narration import NarratedStep
from simulator.playback.programs.captions import Captioner
from simulator.playback.programs.grouping import groups
from simulator.scenario.world.outline import Outline
from simulator.trace import Trace


def program_steps(trace: Trace, outline: Outline) -> tuple[NarratedStep, ...]:
    captioner = Captioner(trace, outline)
    return tuple(
        NarratedStep(
            *captioner.caption(group),
            group.span.start,
            group.span.stop,
            trace.running_totals[group.span.stop],
        )
        for group in groups(trace)
    )
