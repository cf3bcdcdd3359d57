"""Plays trials with a real model, and records each as soon as it ends."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import TYPE_CHECKING, TextIO

from simulator.engine.trace import Trace
from simulator.playback.faults import describe
from simulator.playback.programs.steps import program_steps
from simulator.playback.replay import Replay
from simulator.playback.trials.measurement import Measurement, Observed, PairedTrial, observed
from simulator.playback.trials.running import seeded, seeds
from simulator.programs.real_days import RealDay
from simulator.programs.real_model import STOPPED
from simulator.programs.shipped import ShippedProgram
from simulator.recordings.formats import real_trials
from simulator.scenario.scenario import Scenario, Setup

if TYPE_CHECKING:
    from catalog.real_model.client import RealModel

NEEDS_A_WORLD = (
    "a real model needs a program in a world with decisions, such as react@refund-desk. "
    "The other scenarios are judged by their written replies"
)


@dataclass
class Measuring:
    model: "RealModel"
    scenario: Scenario
    run: str
    setup: Setup
    file: TextIO | None = None
    day: RealDay | None = None

    def __post_init__(self) -> None:
        about = [self.day.about] if self.day else []
        about += (f"Fault: {describe(fault)}." for fault in self.setup.faults)
        title, habit = f"{self.scenario.title}, run {self.run}", ""
        if self.day:
            title, habit = f"{title} with a bad day added", self.day.habit
        self.measured = Measurement(self.model.model, title, " ".join(about), habit)
        self.recorded = 0

    def answered(self, setup: Setup) -> Setup:
        return replace(setup, responder=self.model)

    def trials(self, count: int) -> Iterator[PairedTrial]:
        """A bad day and its control take turns, so that stopping early leaves them alike."""
        days = self.day.setups(self.setup) if self.day else {"": self.setup}
        for seed, day in product(seeds(self.setup, count), days):
            each = seeded(days[day], seed)
            assert each.program
            stand_in = self._observed(each.program.simulate(each), each)
            paired = self.keep(self.play(each), day, stand_in)
            if self.measured.stopped:
                return
            yield paired

    def play(self, setup: Setup) -> Replay:
        assert setup.program
        trace = setup.program.simulate(self.answered(setup))
        steps = program_steps(trace, setup.program.outline)
        played = Replay(self.scenario, self.run, setup, trace, steps, "")
        if not isinstance(setup.program, ShippedProgram):
            return replace(played, own_loop=True)
        # The title of a failure or a fix says what the stand-in does.
        return replace(played, is_as_written=played.run.kind == "normal")

    def keep(self, played: Replay, day: str = "", stand_in: Observed | None = None) -> PairedTrial:
        """A run that was cut short is recorded if the model had a say in it, but is not counted."""
        trace, real = played.trace, self._observed(played.trace, played.setup)
        paired = PairedTrial(real_trials.run_name(day, real.trial.seed), day, real, stand_in)
        if trace.ending == STOPPED:
            self.measured.stopped = trace.events[-1].text
        if is_counted := not self.measured.stopped:
            self.measured.trials.append(paired)
        if self.file and (is_counted or trace.model_calls):
            opening = "" if self.recorded else real_trials.opening_line(self.measured)
            self.file.write(opening + real_trials.trial_line(played, paired, is_counted))
            self.file.flush()
            self.recorded += 1
        return paired

    def finish(self) -> None:
        if self.file and self.recorded:
            self.file.write(real_trials.closing_line(self.measured))

    def _observed(self, trace: Trace, setup: Setup) -> Observed:
        has_habit = self.day.shown_in(trace) if self.day else None
        return observed(trace, setup.harness.seed or 0, setup.case, has_habit)
