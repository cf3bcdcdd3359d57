"""What --record writes: a line that describes the measuring, one for each trial, and an ending.

A trial's line is its download with the texts of its prompts. So the file plays with no endpoint,
no program and no world, and one that is cut short still holds each trial that ended.
"""

import json
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel, Field, NonNegativeInt, ValidationError

from simulator.engine.trace import Block, Judgement, Prompt, Trace
from simulator.metering.chat import Schema
from simulator.playback import export
from simulator.playback.narration import NarratedStep
from simulator.playback.replay import Replay
from simulator.playback.trials.measurement import Measurement, Observed, PairedTrial, observed
from simulator.playback.trials.running import Trial
from simulator.recordings.fields import Json
from simulator.recordings.formats import download
from simulator.recordings.record import RecordingError
from simulator.scenario.files import FORMAT, Outcome

KIND = "real_trials"
MAX_REAL_TRIALS = 1000
_N = NonNegativeInt
_Places = tuple[list[_N], list[_N]]
"""A prompt, as the places of its blocks and of its schemas."""


@dataclass(frozen=True)
class RecordedTrials:
    measurement: Measurement
    runs: dict[str, tuple[Trace, tuple[NarratedStep, ...]]]


class _Opening(BaseModel):
    format: Literal[1]
    real_model: str
    title: str
    about: str = ""
    habit: str = ""


class _Prompts(BaseModel):
    blocks: list[Block]
    schemas: list[Schema]
    of_events: list[_Places]
    of_calls: list[tuple[_Places, _N]]
    """With the place of each reply."""


class _StandIn(BaseModel):
    outcome: Outcome
    wall_ms: int = Field(ge=0, lt=10**12)
    cost_usd: Decimal = Field(ge=0, lt=10**12)
    harmful: bool
    escalation_due: bool
    has_habit: bool | None


class _Trial(BaseModel):
    seed: _N
    case: str | None
    day: Literal["", "bad day", "control"]
    is_counted: bool
    has_habit: bool | None
    stand_in: _StandIn | None


class _Step(BaseModel):
    title: str
    text: str
    events: int = Field(gt=0)


class _Loss(BaseModel):
    text: str


class _Reason(BaseModel):
    why: str
    losses: list[_Loss]


class _Line(BaseModel):
    trial: _Trial
    steps: list[_Step]
    reason: _Reason
    harmful: bool
    escalation_due: bool
    prompts: _Prompts


def run_name(day: str, seed: int) -> str:
    return f"{day.replace(' ', '-') or 'seed'}-{seed}"


def opening_line(measured: Measurement) -> str:
    told = {"title": measured.title, "about": measured.about, "habit": measured.habit}
    return _line({"format": FORMAT, "recording": KIND, "real_model": measured.model, **told})


def trial_line(played: Replay, paired: PairedTrial, is_counted: bool) -> str:
    real, other = paired.real, paired.stand_in
    trial = _Trial(
        seed=real.trial.seed,
        case=real.trial.case,
        day=paired.day,
        is_counted=is_counted,
        has_habit=real.has_habit,
        stand_in=other and _StandIn(**other.trial._asdict(), has_habit=other.has_habit),
    )
    own = {"trial": trial, "prompts": _prompts(played.trace)}
    return _line(export.as_data(played) | {k: v.model_dump(mode="json") for k, v in own.items()})


def closing_line(measured: Measurement) -> str:
    return _line({"stopped": measured.stopped})


def _line(data: Json) -> str:
    return json.dumps(data, separators=(",", ":")) + "\n"


def _prompts(trace: Trace) -> _Prompts:
    blocks: dict[Block, int] = {}
    schemas: dict[Schema, int] = {}

    def places(prompt: Prompt) -> _Places:
        return (
            [blocks.setdefault(block, len(blocks)) for block in prompt.blocks],
            [schemas.setdefault(schema, len(schemas)) for schema in prompt.schemas],
        )

    events = [places(event.context) for event in trace.events]
    calls = [(places(c.prompt), blocks.setdefault(c.reply, len(blocks))) for c in trace.model_calls]
    return _Prompts(blocks=[*blocks], schemas=[*schemas], of_events=events, of_calls=calls)


def matches(lines: list[Json]) -> bool:
    return bool(lines) and lines[0].get("recording") == KIND


def read(lines: list[Json]) -> RecordedTrials:
    trials = [line for line in lines if "trial" in line]
    if not 0 < len(trials) <= 2 * MAX_REAL_TRIALS:
        raise RecordingError(f"a recording needs from 1 to {2 * MAX_REAL_TRIALS:,} trials.")
    try:
        opening = _Opening.model_validate(lines[0])
        measured = Measurement(opening.real_model, opening.title, opening.about, opening.habit)
        recorded = RecordedTrials(measured, {})
        for data in trials:
            _add(recorded, _Line.model_validate(data), download.read([data]))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise RecordingError(f"this recording is damaged. {where}: {first['msg']}.") from None
    except (IndexError, ValueError) as error:
        if isinstance(error, RecordingError):
            raise
        raise RecordingError("this recording is damaged. A trial's parts do not fit.") from None
    match lines[-1]:
        case {"stopped": str(stopped)}:
            measured.stopped = stopped
        case _:
            measured.stopped = "The recording ends before the measuring did."
    return recorded


def _add(recorded: RecordedTrials, line: _Line, bare: Trace) -> None:
    why = " ".join([line.reason.why, *(loss.text for loss in line.reason.losses)])
    judgement = Judgement(why, None, {}, {}, {}, line.harmful, line.escalation_due)
    trace = replace(_with_prompts(bare, line.prompts), judgement=judgement)
    steps, start = [], 0
    for step in line.steps:
        end = start + step.events
        steps.append(NarratedStep(step.title, step.text, start, end, trace.running_totals[end]))
        start = end
    trial, name = line.trial, run_name(line.trial.day, line.trial.seed)
    if start != len(trace.events) or name in recorded.runs:
        raise ValueError
    recorded.runs[name] = trace, tuple(steps)
    if trial.is_counted:
        real, other = observed(trace, trial.seed, trial.case, trial.has_habit), None
        if stand_in := trial.stand_in:
            figures = stand_in.model_dump(exclude={"has_habit"})
            other = Observed(Trial(trial.seed, trial.case, **figures), False, stand_in.has_habit)
        recorded.measurement.trials.append(PairedTrial(name, trial.day, real, other))


def _with_prompts(trace: Trace, prompts: _Prompts) -> Trace:
    def prompt(places: _Places) -> Prompt:
        blocks = tuple(prompts.blocks[place] for place in places[0])
        schemas = tuple(prompts.schemas[place] for place in places[1])
        return Prompt(blocks, schemas, sum(block.tokens for block in blocks))

    events = zip(trace.events, prompts.of_events, strict=True)
    calls = zip(trace.model_calls, prompts.of_calls, strict=True)
    return replace(
        trace,
        events=tuple(replace(event, context=prompt(places)) for event, places in events),
        model_calls=tuple(
            replace(call, prompt=prompt(places), reply=prompts.blocks[reply])
            for call, (places, reply) in calls
        ),
    )
