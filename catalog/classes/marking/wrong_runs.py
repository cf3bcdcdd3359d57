"""A typical run that misses a goal, at an address that a room can show and that names nobody."""

import re
from collections import defaultdict
from dataclasses import dataclass, fields, replace
from pathlib import Path

from django.core import signing
from django.http import QueryDict

from catalog.classes.marking.standing import StuckGoal
from catalog.homework import tasks
from catalog.homework.challenge_goals import goals_of
from catalog.homework.exercise_marking import kept_requests
from catalog.homework.models import HandIn, KeptRun
from catalog.lessons.views import read_settings
from catalog.player.lab.query import LabQuery
from catalog.player.url import PlayerURL
from simulator.caching import cached
from simulator.exercises.anonymous import anonymous
from simulator.exercises.exercise import Exercise
from simulator.exercises.marker import Mark, mark_run
from simulator.lessons.days import mark_day
from simulator.lessons.own_days import own_days
from simulator.library.entries import Entry
from simulator.playback.replay import LogScenario, Replay
from simulator.programs.spec import RunSpec
from simulator.scenario.loader import RESERVED
from simulator.scenario.scenario import Scenario

_PREFIX = f"{RESERVED}wrong-"
_TRIES = 8
_YOUR = re.compile(
    r"\b[Yy]our(?= (own|program|code|run|design|parameters)\b)|(?<=result that )you\b"
)
_THIRD_PERSON = {"Your": "The student’s", "your": "the student’s", "you": "the student"}


@dataclass(frozen=True)
class WrongRun:
    url: PlayerURL
    detail: str
    """How it misses the goal."""
    alike: int
    """Students whose work has the same settings, or the same kind of mistake."""


def typical(stuck: StuckGoal) -> WrongRun | None:
    """None if the task has changed, or if no run that was stored can be shown."""
    content = tasks.content_of(stuck.task)
    kinds = defaultdict(list)
    for each in stuck.misses:
        # Each student has other figures, and says other things.
        mistake = re.sub(r"“.*”|\d+", "", each.goals[_number(each, stuck.goal) - 1]["detail"])
        kinds[mistake if isinstance(content, Exercise) else each.settings].append(each)
    ranked = sorted(kinds.values(), key=len, reverse=True)
    for hand_in, alike in [(each, len(kind)) for kind in ranked for each in kind[:2]][:_TRIES]:
        if isinstance(content, tasks.LessonChallenge):
            found = _of_settings(content, hand_in, stuck.goal)
        else:
            found = _of_code(hand_in, stuck.goal)
        if found:
            return WrongRun(*found, alike)
    return None


def find(slug: str) -> Entry | None:
    """For the site's library. Nothing is stored, so the address goes when the hand-in does."""
    if not slug.startswith(_PREFIX):
        return None
    try:
        pk = _signer().unsign(slug.removeprefix(_PREFIX))
    except signing.BadSignature:
        return None
    found = _anonymous(KeptRun.objects.filter(pk=pk).first())
    return Entry(Path(slug), found[0].scenario) if found else None


def _signer() -> signing.Signer:
    return signing.Signer(sep=".", salt="loopwalk.wrong-run")


def _number(hand_in: HandIn, goal: str) -> int:
    numbered = enumerate(hand_in.goals, start=1)
    return next(n for n, each in numbered if (each["goal"], each["result"]) == (goal, "missed"))


def _of_settings(
    content: tasks.LessonChallenge, hand_in: HandIn, goal: str
) -> tuple[PlayerURL, str] | None:
    lesson, challenge = content.lesson, content.challenge
    settings = read_settings(lesson, challenge, QueryDict(hand_in.settings)).experiment.settings
    for day in own_days(lesson, challenge, hand_in.student.seed):
        result = mark_day(day, settings)
        for n, each in enumerate(goals_of(result)):
            if (each["goal"], each["result"]) == (goal, "missed"):
                trial = next(t for t, marks in enumerate(result.marks) if not marks[n].met)
                changes = LabQuery(day.experiment(trial, settings)).changes
                return PlayerURL(day.start.scenario.slug, day.start.name, 0, changes), each[
                    "detail"
                ]
    return None


def _of_code(hand_in: HandIn, goal: str) -> tuple[PlayerURL, str] | None:
    if not (found := _anonymous(hand_in.kept_runs.filter(number=_number(hand_in, goal)).first())):
        return None
    played, mark = found
    return PlayerURL(played.scenario.slug, played.name), _impersonal(mark.sentence)


def _anonymous(kept: KeptRun | None) -> tuple[Replay, Mark] | None:
    exercise = kept and tasks.content_of(kept.hand_in.task)
    return _played_again(kept, exercise) if kept and isinstance(exercise, Exercise) else None


@cached(16, lambda found, *_: found[0].weight if found else 1000)
def _played_again(kept: KeptRun, exercise: Exercise) -> tuple[Replay, Mark] | None:
    """None unless it still goes wrong at the step where the student's own run did."""
    spec = RunSpec.model_validate_json(kept.spec)
    conditions = {(each.exercise, each.name): each for each in exercise.all_conditions}
    if (condition := conditions.get((spec.exercise, spec.condition))) is None or spec.seed is None:
        return None
    fresh, name = condition.start(spec.seed), kept.hand_in.student.name
    run = anonymous(exercise, fresh, kept_requests(kept), name)
    mark = mark_run(condition, run)
    if str(mark.step) != kept.step:
        return None
    played = run.replay()
    parts = {each.name: getattr(played.scenario, each.name) for each in fields(Scenario)}
    parts |= {
        "slug": _PREFIX + _signer().sign(str(kept.pk)),
        "title": f"A typical wrong run: {exercise.title}",
        "runs": {played.name: played.run},
    }
    scenario = LogScenario(**parts)
    steps = tuple(
        replace(step, title=_impersonal(step.title), text=_impersonal(step.text))
        for step in played.steps
    )
    events = tuple(
        replace(each, text=_impersonal(each.text)) if each.kind == "guard" else each
        for each in played.trace.events
    )
    judged = played.trace.judgement
    judged = judged and replace(judged, why=_impersonal(judged.why))
    trace = replace(played.trace, events=events, judgement=judged)
    shown = replace(played, scenario=scenario, trace=trace, steps=steps, whose="A student’s")
    scenario.replays[played.name] = shown
    return shown, mark


def _impersonal(text: str) -> str:
    """Captions, caveats and marks speak to the program's author, who is not the reader here."""
    return _YOUR.sub(lambda found: _THIRD_PERSON[found[0]], text)
