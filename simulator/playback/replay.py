"""A run, simulated and narrated: what the player and the commands show."""

from dataclasses import dataclass, field
from functools import cached_property

from simulator.caching import cached
from simulator.engine import simulate
from simulator.engine.trace import Trace
from simulator.playback.experiment import Experiment
from simulator.playback.narration import NarratedStep, fill, narrate
from simulator.playback.programs.steps import program_steps
from simulator.playback.trials.measurement import Measurement
from simulator.scenario.files import RunDefinition
from simulator.scenario.scenario import Scenario, Setup
from simulator.scenario.teaching import Step
from simulator.scenario.world.templates import fill_prompt

_SPOKEN_OF = {
    "model", "input_price", "cached_price", "output_price", "prompt_cache", "system_padding",
    "max_parallel", "seed", "drop_thoughts", "context_window", "compact_at", "reasoning_tokens",
}  # fmt: skip
"""Settings that change a run's figures, and what can be said of them, more than its events."""
_CLOCK = "{wall_clock}"
_UNWRITTEN = {"title": None, "text": None, "question": None, "went_wrong": False}


@dataclass(frozen=True)
class LogFinding:
    """Something in a recording that a lesson explains."""

    kind: str
    title: str
    text: str
    event: int
    """The index of the event to look at."""
    lesson: str
    """The lesson's address."""


@dataclass(frozen=True)
class LogSource:
    """What there is to say about the file that a run was read from."""

    format: str
    title: str
    """The format's name, for people."""
    notes: tuple[str, ...]
    """What was left out, or could only be estimated."""
    findings: tuple[LogFinding, ...]


@dataclass(frozen=True, eq=False)
class Replay:
    scenario: Scenario
    name: str
    setup: Setup
    trace: Trace
    steps: tuple[NarratedStep, ...]
    takeaway: str
    """Empty once an experiment has changed what happens."""
    authored: "Replay | None" = None
    """The run as it was written, if this is an experiment on it."""
    origin: LogSource | None = None
    """Set if the run was read from a file, not simulated."""
    own_loop: bool = False
    """Whether a student's program was the loop, with the run's world and faults around it."""
    whose: str = "Your own"
    """What that program is to the reader."""
    is_as_written: bool = True
    """False once an experiment may have made its title, or a note on it, untrue."""

    @property
    def run(self) -> RunDefinition:
        run = self.scenario.runs[self.name]
        # With another loop, it is no longer the failure or the fix that its author wrote.
        return run.model_copy(update={"kind": "normal", "mast": None}) if self.own_loop else run

    @property
    def measurement(self) -> Measurement | None:
        """If it is one of the recorded trials of a real model."""
        return self.scenario.measurement if isinstance(self.scenario, LogScenario) else None

    @property
    def title(self) -> str:
        if self.own_loop:
            return f"{self.whose} {'program' if self.setup.program else 'loop'}"
        return self.run.title or self.name.replace("-", " ").replace("_", " ").capitalize()

    @property
    def heading(self) -> str:
        """The title only names a run. This is what can be said of it beside its events."""
        return self.title if self.is_as_written else f"Based on “{self.title}”"

    @cached_property
    def weight(self) -> int:
        """Roughly the bytes that holding this keeps alive."""
        events = self.trace.events
        own = sum(1000 + 2 * len(event.text) for event in events)
        own += sum(80 * len(event.beliefs.concluded) for event in events if event.beliefs)
        if not self.origin:  # a recording's prompts share one list of blocks
            own += 8 * sum(len(event.context.blocks) for event in events)
        return own + (self.authored.weight if self.authored else self.scenario.document.weight)

    @property
    def task(self) -> str:
        """With the run's facts filled in."""
        if self.origin and self.trace.real_model:  # each trial has its own case
            return self.trace.events[0].text
        return fill_prompt(self.scenario.task, self.setup.true_facts())[0]

    def step_of(self, event: int) -> int:
        """The number of the step that covers the event with this index."""
        return next(n for n, step in enumerate(self.steps, start=1) if step.end > event)

    def first_difference(self, other: "Replay") -> int | None:
        """The number of the first step here in which something else happens than there."""
        shared = self.trace.agrees_with(other.trace)
        if shared == len(self.trace.events) == len(other.trace.events):
            return None
        later = (n for n, step in enumerate(self.steps, start=1) if step.end > shared)
        return next(later, len(self.steps))


@dataclass(frozen=True, eq=False)
class LogScenario(Scenario):
    """Stands in for a recording's scenario. It has no script, so no experiment can change it."""

    replays: dict[str, Replay] = field(default_factory=dict, repr=False)
    measurement: Measurement | None = field(default=None, repr=False)


def replay(scenario: Scenario, run: str, experiment: Experiment | None = None) -> Replay:
    if isinstance(scenario, LogScenario):
        return scenario.replays[run]
    authored = _authored(scenario, run)
    return _changed(authored, experiment) if experiment else authored


@cached(512, lambda played, *_: played.weight)
def _authored(scenario: Scenario, name: str) -> Replay:
    setup, run = scenario.setup(name), scenario.runs[name]
    trace = simulate(setup)
    count = len(trace.events)
    takeaway = fill(run.takeaway or "", trace, count)
    steps = _steps(setup, trace, run.steps, count)
    return Replay(scenario, name, setup, trace, steps, takeaway)


@cached(64, lambda played, *_: played.weight)
def _changed(authored: Replay, experiment: Experiment) -> Replay:
    setup, run = experiment.applied_to(authored.setup), authored.run
    trace = simulate(setup)
    shared = trace.agrees_with(authored.trace)
    same = shared == len(trace.events) == len(authored.trace.events)
    is_recast = _is_recast(authored, experiment, setup, trace)
    holds = same and not is_recast
    takeaway = run.takeaway if holds else None
    # A step holds only if the author's own version of it lies wholly in what the runs share.
    kept = sum(step.end <= shared for step in authored.steps[: len(run.steps)])
    written = run.steps[:kept]
    if is_recast:
        # The steps keep their events, so that a step's number means what it did.
        written = tuple(step.model_copy(update=_UNWRITTEN) for step in written)
    elif _is_retimed(authored, experiment, trace):
        written = tuple(
            step.model_copy(update=_UNWRITTEN) if _CLOCK in (step.text or "") else step
            for step in written
        )
        takeaway = None if _CLOCK in (takeaway or "") else takeaway
    steps = _steps(setup, trace, written, shared)
    text = fill(takeaway or "", trace, shared)
    return Replay(
        authored.scenario, authored.name, setup, trace, steps, text, authored, is_as_written=holds
    )


def _steps(
    setup: Setup, trace: Trace, written: tuple[Step, ...], holds_for: int
) -> tuple[NarratedStep, ...]:
    if setup.program:
        return program_steps(trace, setup.program.outline)
    return narrate(trace, written, holds_for, setup.world)


def _is_recast(authored: Replay, experiment: Experiment, setup: Setup, trace: Trace) -> bool:
    """Whether even the captions before the first difference may have stopped being true.

    A caption can speak of what is still to come: "a cheaper model", "all at once", "the carrier
    is down today". So none outlives another ending or another fact. Those of a failure, a fix or
    a run with agents of its own rest on all of its set-up.
    """
    before, changed = authored.trace, {name for name, _ in experiment.settings}
    if _ending(trace) != _ending(before) or setup.true_facts() != authored.setup.true_facts():
        return True
    if changed & _SPOKEN_OF and (_models(trace), trace.totals) != (_models(before), before.totals):
        return True
    run = authored.run
    # A guard that never acts still makes "it has no limit" or "the limit is six" untrue.
    was, now = authored.setup.harness.given(), setup.harness.given()
    guards = {name for name in changed - _SPOKEN_OF - {"case"} if was.get(name) != now.get(name)}
    if run.kind == "normal" and not run.agents and not experiment.healed:
        return bool(guards & was.keys())
    differs = trace.agrees_with(before) < max(len(trace.events), len(before.events))
    own_targets = {fault.target for fault in authored.setup.faults}
    overruled = any(fault.target in own_targets for fault in experiment.faults)
    return bool(guards) or (differs and bool(changed or experiment.healed or overruled))


def _is_retimed(authored: Replay, experiment: Experiment, trace: Trace) -> bool:
    """Whether a fault moved the same events in time, and so changed what the time was spent on."""
    shared = zip(
        trace.events[: trace.agrees_with(authored.trace)], authored.trace.events, strict=False
    )
    is_disturbed = bool(experiment.faults) or experiment.healed
    return is_disturbed and any(now.at_ms != was.at_ms for now, was in shared)


def _ending(trace: Trace) -> tuple[object, ...]:
    return trace.outcome, trace.totals.effects, trace.events[-1].story


def _models(trace: Trace) -> list[str]:
    return [call.model for call in trace.model_calls]
