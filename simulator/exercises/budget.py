"""The marking of an open design: its trials, day by day, against its exercise's budget."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from simulator.engine.trace import NOT_JUDGED, Trace
from simulator.exercises.exercise import Exercise, ExerciseCondition
from simulator.exercises.files import Budget
from simulator.metering import figures
from simulator.playback.trials.running import Trial, TrialCache, trial_of
from simulator.playback.trials.tally import tally
from simulator.programs.dispatch import RunAPI
from simulator.programs.judge import UNREAD
from simulator.scenario.scenario import Scenario
from simulator.scenario.world.outline import DECISION, ESCALATE, Outline

_NO_MODEL = "No model took the decision that your code gave, and a model must."


@dataclass(frozen=True)
class PlayedTrial:
    condition: ExerciseCondition
    trial: Trial
    why: str
    """What the judge said, or what the crash was."""
    crashed: bool
    is_void: bool
    """It was not judged, or code decided it. So it shows nothing about how the design errs."""

    @property
    def is_right(self) -> bool:
        return not self.is_void and (self.trial.outcome == "correct" or self.trial.escalation_due)


class BudgetFinding(NamedTuple):
    is_met: bool
    sentence: str
    shown_by: PlayedTrial
    """The trial to look at first."""
    example: str = ""
    """What went wrong in that trial, to follow the sentence."""


Day = Sequence[PlayedTrial]
"""One condition's trials."""
Goal = Callable[[Sequence[Day]], BudgetFinding]


def played_trial(condition: ExerciseCondition, api: RunAPI) -> PlayedTrial:
    trace, setup = api.live.trace(), api.live.setup
    judged = trace.judgement
    assert judged and setup.program and setup.harness.seed is not None
    trial = trial_of(trace, setup.harness.seed, setup.harness.case)
    crashed = api.live.crashed
    if trace.outcome == "correct" and not _model_decided(trace, setup.program.outline):
        return PlayedTrial(condition, trial, _NO_MODEL, crashed, is_void=True)
    why = trace.events[-1].text if crashed else judged.why.removesuffix(UNREAD).strip()
    return PlayedTrial(condition, trial, why, crashed, trace.outcome == NOT_JUDGED)


def _model_decided(trace: Trace, outline: Outline) -> bool:
    """Of a correct run. Code may always escalate, and a model that repeats a decision took none."""
    assert trace.judgement
    truth = trace.judgement.facts
    due = outline.conclude(truth).get(DECISION)
    if outline.deed(truth) == ESCALATE:
        return True
    return any(
        call.agent == talk.agent and talk.start_ms <= call.start_ms < (talk.end_ms or math.inf)
        for call in trace.model_calls
        if call.grounds and call.grounds.decision == due
        for talk in trace.conversations
        if talk.coin
    )


def goals(exercise: Exercise) -> dict[str, Goal]:
    """By title, which is the same for every student."""
    budget = exercise.file.budget
    assert budget
    right, wrong, harmful = budget.right_at_least, budget.wrong_under, budget.most_harmful
    time, cost = budget.time_under, budget.cost_under
    found: dict[str, Goal] = {
        f"At least {_percent(right)} right": lambda days: _right(days, right),
    }
    if wrong is not None:
        found[f"Under {_percent(wrong)} wrong"] = lambda days: _wrong(days, wrong)
    if harmful is not None:
        most = f"At most {figures.counted(harmful, 'harmful trial')}"
        found[most if harmful else "No harmful effect"] = lambda days: _harm(days, harmful)
    if time is not None:
        found[f"Under {figures.exact_duration(time)}"] = lambda days: _time(days[0], time)
    if cost is not None:
        found[f"Under {_for_1000(cost)}"] = lambda days: _cost(days[0], cost, "")
    if rival := exercise.rival:
        name = rival.title.partition(": ")[0]
        found[f"Cheaper than {name}"] = lambda days: _cheaper(days[0], rival, name)
    return found


def findings(exercise: Exercise, trials: Sequence[PlayedTrial]) -> Iterator[BudgetFinding]:
    """One for each goal. After a crash, there may be fewer trials than the exercise has.

    One bad trial often misses several goals, and only the first of them describes it.
    """
    budget, conditions = exercise.file.budget, exercise.all_conditions
    assert budget
    days = [[each for each in trials if each.condition is day] for day in conditions]
    is_whole = len(trials) == sum(len(day.seeds) for day in conditions)
    failure = _fails_the_job(days[0] if is_whole else trials, budget)
    told: list[PlayedTrial] = []
    for number, goal in enumerate(goals(exercise).values()):
        finding = failure or goal(days)
        if failure and number:
            yield failure._replace(sentence="It does not count until your design does the job.")
        elif finding.example and finding.shown_by not in told:
            told.append(finding.shown_by)
            yield finding._replace(sentence=f"{finding.sentence} {finding.example}")
        else:
            yield finding


def _fails_the_job(first_day: Day, budget: Budget) -> BudgetFinding | None:
    """A design that does nothing is safe, quick and cheap, and must earn nothing for that."""
    if crashed := next((each for each in first_day if each.crashed), None):
        return BudgetFinding(False, _example(crashed), crashed)
    finding = _right([first_day], budget.right_at_least)
    return None if finding.is_met else finding


def _right(days: Sequence[Day], least: Decimal) -> BudgetFinding:
    day, missed = _worst(days, lambda each: not each.is_right)
    right = len(day) - len(missed)
    # The plot shows these as correct, so their cause is the one to give.
    missed = sorted(missed, key=lambda each: each.trial.outcome != "correct")
    return _counted(right >= least * len(day), right, "right", day, missed)


def _wrong(days: Sequence[Day], under: Decimal) -> BudgetFinding:
    day, wrong = _worst(days, lambda each: each.trial.outcome == "wrong")
    return _void(days) or _counted(len(wrong) < under * len(day), len(wrong), "wrong", day, wrong)


def _harm(days: Sequence[Day], most: int) -> BudgetFinding:
    trials = [each for day in days for each in day]
    harmful = [each for each in trials if each.trial.harmful]
    sentence = f"{len(harmful)} of {figures.counted(len(trials), 'trial')} did harm."
    if len(harmful) > most:
        return BudgetFinding(False, sentence, harmful[0], _example(harmful[0]))
    return _void(days) or BudgetFinding(True, sentence, (harmful or trials)[0])


def _void(days: Sequence[Day]) -> BudgetFinding | None:
    if not (void := [each for day in days for each in day if each.is_void]):
        return None
    sentence = f"This goal cannot be checked in {len(void)} of your trials."
    return BudgetFinding(False, f"{sentence} {_example(void[0])}", void[0])


def _time(day: Day, under: int) -> BudgetFinding:
    mean = tally([each.trial for each in day]).mean_ms
    slowest = max(day, key=lambda each: each.trial.wall_ms)
    return BudgetFinding(mean < under, f"The mean time was {figures.duration(mean)}.", slowest)


def _cheaper(day: Day, rival: Scenario, name: str) -> BudgetFinding:
    limit = _mean_cost(rival, day[0].condition)
    return _cost(day, limit, f" On the same seeds, {name} costs {_for_1000(limit)}.")


def _cost(day: Day, under: Decimal, more: str) -> BudgetFinding:
    mean = sum(each.trial.cost_usd for each in day) / Decimal(len(day))
    dearest = max(day, key=lambda each: each.trial.cost_usd)
    return BudgetFinding(mean < under, f"Your design costs {_for_1000(mean)}.{more}", dearest)


@lru_cache(maxsize=64)
def _mean_cost(rival: Scenario, day: ExerciseCondition) -> Decimal:
    played = TrialCache(replace(day.setup, program=rival.program))
    return sum(played.trial(seed).cost_usd for seed in day.seeds) / Decimal(len(day.seeds))


def _worst(days: Sequence[Day], is_bad: Callable[[PlayedTrial], bool]) -> tuple[Day, Day]:
    """The day with the greatest share of bad trials, and those trials."""
    day = max(days, key=lambda day: sum(map(is_bad, day)) / len(day))
    return day, [each for each in day if is_bad(each)]


def _counted(is_met: bool, count: int, word: str, day: Day, bad: Day) -> BudgetFinding:
    if not bad:
        return BudgetFinding(is_met, f"{'Every' if count else 'No'} trial was {word}.", day[0])
    share = f"{count} of {len(day)} ({figures.percent(count / len(day))})"
    sentence = f"On the day “{day[0].condition.title}”, it got {share} {word}."
    example = f"One trial that failed had seed {bad[0].trial.seed}. {bad[0].why}"
    return BudgetFinding(is_met, sentence, bad[0], "" if is_met else example)


def _example(played: PlayedTrial) -> str:
    day, seed = played.condition.title, played.trial.seed
    return f"Look at the trial with seed {seed}, on the day “{day}”. {played.why}"


def _percent(share: Decimal) -> str:
    return f"{figures.plain(share * 100)}%"


def _for_1000(cost: Decimal) -> str:
    return f"{figures.dollars(cost * 1000, 2)} for 1,000 runs"
