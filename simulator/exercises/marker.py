"""Marks a solution by what its runs recorded. It never sees the code."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, Literal

from simulator.exercises import checks, rules
from simulator.exercises.exercise import SEEDS, Exercise, ExerciseCondition
from simulator.exercises.program_run import ProgramRun
from simulator.programs.dispatch import RunAPI
from simulator.programs.spec import BadSpec, RunSpec


@dataclass(frozen=True)
class Mark:
    """How one run went."""

    exercise: str
    condition: str
    title: str
    seed: int | None
    result: Literal["passed", "missed", "not_run"]
    sentence: str = ""
    event: int | None = None
    """Of a miss: the index of the first bad event. The player shows it at step `event + 1`."""


@dataclass(frozen=True)
class Marking:
    exercise: str
    marks: tuple[Mark, ...]
    """One for each run, in the order given."""

    @property
    def passed(self) -> bool:
        return all(each.result == "passed" for each in self.marks)

    @property
    def first_miss(self) -> Mark | None:
        return next((each for each in self.marks if each.result == "missed"), None)

    def as_json(self) -> dict[str, Any]:
        miss = self.first_miss
        return {
            "exercise": self.exercise,
            "passed": self.passed,
            "first_miss": asdict(miss) if miss else None,
            "runs": [asdict(each) for each in self.marks],
        }


def mark(exercise: Exercise, played: Iterable[tuple[RunSpec, RunAPI]]) -> Marking:
    """Raises BadSpec unless these are the runs of `exercise.specs`, for enough different seeds."""
    runs = list(played)
    seeds = list(dict.fromkeys(spec.seed or 0 for spec, _ in runs))
    if len(seeds) < SEEDS or [spec for spec, _ in runs] != exercise.specs(seeds):
        raise BadSpec(f"these are not the runs that mark {exercise.slug}")
    conditions = {(each.exercise, each.name): each for each in exercise.all_conditions}
    marks = (mark_run(conditions[spec.exercise, spec.condition], api) for spec, api in runs)
    return Marking(exercise.slug, tuple(marks))


def mark_run(condition: ExerciseCondition, api: RunAPI) -> Mark:
    about = (condition.exercise, condition.name, condition.title, api.live.setup.harness.seed)
    if not (api.journal or api.live.crashed):
        return Mark(*about, "not_run")
    program, asked = ProgramRun(api), condition.checks
    # Of two misses at one event, the earlier in this list says more about the cause.
    misses = [
        *rules.refusals(program),
        *rules.system_prompt(program),
        *rules.calls_asked_for(program),
        *rules.calls_run_once(program),
        *rules.calls_answered(program),
        *rules.ending(program, asked.stops_with),
        *checks.asked_for(program, asked),
        *checks.outcome(program, asked.outcome),
    ]
    if not misses:
        return Mark(*about, "passed")
    event, sentence = min(misses, key=lambda miss: miss.event)
    return Mark(*about, "missed", sentence, min(event, program.last_event))
