"""Marks a solution by what its runs recorded. It never sees the code."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from simulator.exercises import budget, checks, rules, world_checks
from simulator.exercises.exercise import SEEDS, Exercise, ExerciseCondition
from simulator.exercises.files import Checks
from simulator.exercises.program_run import ProgramRun
from simulator.programs.dispatch import RunAPI
from simulator.programs.spec import BadSpec, RunSpec


@dataclass(frozen=True)
class Mark:
    """How one run went. For an open design, how one goal went, with the run that shows it."""

    exercise: str
    condition: str
    title: str
    seed: int | None
    result: Literal["passed", "missed", "not_run"]
    sentence: str = ""
    event: int | None = None
    """Of a miss: the index of the first bad event."""
    step: int | None = None
    """The player's step that shows that event."""


@dataclass(frozen=True)
class Marking:
    exercise: str
    marks: tuple[Mark, ...]
    """One for each run, in the order given, or for each goal of a budget."""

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
    conditions = conditions_of(exercise, [spec for spec, _ in runs])
    apis = [api for _, api in runs]
    if exercise.file.budget:
        ended = (pair for pair in zip(conditions, apis, strict=True) if has_ended(pair[1]))
        return mark_design(exercise, [budget.played_trial(*pair) for pair in ended], dict(runs))
    return Marking(exercise.slug, tuple(map(mark_run, conditions, apis)))


def has_ended(api: RunAPI) -> bool:
    return api.answered or api.live.crashed


def mark_design(
    exercise: Exercise, trials: Sequence[budget.PlayedTrial], runs: Mapping[RunSpec, RunAPI]
) -> Marking:
    """`trials` are those of the `runs` that have ended. Only a crash excuses the others."""
    titles, slug = budget.goals(exercise), exercise.slug
    if len(trials) < len(runs) and not any(each.crashed for each in trials):
        first = next(iter(runs))
        unplayed = (Mark(slug, first.condition, title, first.seed, "not_run") for title in titles)
        return Marking(slug, tuple(unplayed))
    marks = []
    for title, finding in zip(titles, budget.findings(exercise, trials), strict=True):
        day, seed = finding.shown_by.condition, finding.shown_by.trial.seed
        shown = mark_run(day, runs[day.spec(seed)])
        result: Literal["passed", "missed"] = "passed" if finding.is_met else "missed"
        marks.append(replace(shown, title=title, result=result, sentence=finding.sentence))
    return Marking(slug, tuple(marks))


def conditions_of(exercise: Exercise, specs: list[RunSpec]) -> list[ExerciseCondition]:
    """One for each spec. Raises BadSpec unless these are the runs of one marking."""
    seeds = list(dict.fromkeys(spec.seed or 0 for spec in specs))
    if (len(seeds) < SEEDS and not exercise.file.budget) or specs != exercise.specs(seeds):
        raise BadSpec(f"these are not the runs that mark {exercise.slug}")
    conditions = {(each.exercise, each.name): each for each in exercise.all_conditions}
    return [conditions[spec.exercise, spec.condition] for spec in specs]


def mark_run(condition: ExerciseCondition, api: RunAPI) -> Mark:
    about = (condition.exercise, condition.name, condition.title, api.live.setup.harness.seed)
    if not (api.journal or api.live.crashed):
        return Mark(*about, "not_run")
    find = world_checks.misses if condition.setup.program else _loop_misses
    if not (misses := find(api, condition.checks)):
        return Mark(*about, "passed")
    event, sentence = min(misses, key=lambda miss: miss.event)
    if not condition.setup.program:
        return Mark(*about, "missed", sentence, event, event + 1)
    # In a world, one step may show several events.
    step = sum(each.start <= event for each in api.replay().steps)
    return Mark(*about, "missed", sentence, event, step)


def _loop_misses(api: RunAPI, asked: Checks) -> list[rules.Miss]:
    program = ProgramRun(api)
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
    misses.sort(key=lambda miss: miss.event)
    return [miss._replace(event=min(miss.event, program.last_event)) for miss in misses]
