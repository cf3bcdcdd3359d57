"""Opens an exercise's runs for its page, and marks them from the server's own record."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_POST

from catalog.content.highlighting import highlighted_lines
from catalog.content.library import library
from catalog.core.fair_shares import sender_network
from catalog.course import answers
from catalog.workshop import interruptions, options
from catalog.workshop.api import in_turn
from catalog.workshop.exercise_pages import neighbours
from catalog.workshop.store import OpenRun, store
from simulator.exercises.budget import PlayedTrial, played_trial
from simulator.exercises.exercise import Exercise, ExerciseCondition, draw_seeds
from simulator.exercises.ladder import ladder
from simulator.exercises.marker import (
    Mark,
    Marking,
    conditions_of,
    has_ended,
    mark_design,
    mark_run,
)
from simulator.programs.spec import BadSpec
from simulator.programs.transport import Request, Response, json_object, json_response
from simulator.providers.incoming import RequestRefused, invalid
from simulator.providers.payload import Json

_WORST_FIRST = ("missed", "not_run", "passed")


@require_POST
async def open_runs(request: HttpRequest, slug: str) -> HttpResponse:
    """The example run, or with {"check": true} the hidden ones."""
    return await _answer(request, slug, partial(_open, sender_network(request)))


@require_POST
async def marks(request: HttpRequest, slug: str) -> HttpResponse:
    """Takes {"runs": [tokens]}, in the order in which they were opened.

    With {"so_far": true} some may still be playing, and only the list of cases comes back.
    """
    return await _answer(request, slug, partial(_mark, request))


async def _answer(
    request: HttpRequest, slug: str, work: Callable[[Exercise, Json], Json]
) -> HttpResponse:
    return await answer(lambda: work(ladder(library()).find(slug), json_object(request.body)))


async def answer(work: Callable[[], Json]) -> HttpResponse:
    """Does it on the workshop's thread. A refusal comes as text, for the page to show."""

    def job() -> Response:
        try:
            with library().pinned():
                return json_response(work())
        except BadSpec as error:
            raise invalid(f"That cannot be done: {error}.") from None

    try:
        if not options.workshop_is_on():
            raise RequestRefused(404, "turned_off", options.TURNED_OFF)
        return HttpResponse((await in_turn(job)).body, content_type="application/json")
    except RequestRefused as refusal:
        text = str(refusal).encode(errors="replace")
        return HttpResponse(text, "text/plain; charset=utf-8", refusal.status)


def _open(network: str, exercise: Exercise, asked: Json) -> Json:
    specs = exercise.specs(draw_seeds()) if asked.get("check") else [exercise.example]
    return {"runs": described_for(exercise, store.open_for(network, "exercises", specs))}


def described_for(exercise: Exercise, runs: list[OpenRun]) -> list[Json]:
    """After an open design's first day, a crash is only one more trial with no answer."""
    later = list(exercise.conditions)[1:] if exercise.file.budget else []
    return [described(run) | {"pastCrashes": run.spec.condition in later} for run in runs]


def described(run: OpenRun) -> Json:
    return {
        "token": run.token,
        "path": options.API_PREFIX + run.token,
        "replay": _replay(run.token),
        # Asking for each would be a tenth of a marking's requests.
        "task": run.api.handle(Request("GET", "task")).body.decode(),
    }


def tokens_in(asked: Json, exercise: Exercise) -> list[str]:
    tokens, count = asked.get("runs"), len(exercise.specs(draw_seeds()))
    if not isinstance(tokens, list) or [type(token) for token in tokens] != [str] * count:
        raise invalid(f'Send {{"runs": [...]}}, with the tokens of this exercise\'s {count} runs.')
    return tokens


def _mark(request: HttpRequest, exercise: Exercise, asked: Json) -> Json:
    tokens = tokens_in(asked, exercise)
    with store.reading_all(tokens) as runs:
        if exercise.file.budget and asked.get("so_far"):
            trials = played_trials(exercise, runs).values()
            so_far = {"days": exercise.all_conditions, "trials": trials}
            return {"html": render_to_string("workshop/trials-so-far.html", so_far)}
        marking = mark_runs(exercise, runs, so_far=bool(asked.get("so_far")))
    if asked.get("so_far"):
        return {"html": render_to_string("workshop/marks-so-far.html", {"marks": _worst(marking)})}
    cases = marked_cases(marking, runs)
    miss = next((case for case in cases if case["mark"].result == "missed"), None)
    earned = marking.passed and answers.shown(request)
    is_shown = earned and not answers.SetTasks(request).solved_by(exercise)
    solution = exercise.file.solution if is_shown else ""
    context = {
        "passed": marking.passed,
        "miss": miss,
        "cases": cases,
        "tokens": tokens if exercise.file.budget else None,
        "passes": sum(case["mark"].result == "passed" for case in cases),
        "after": neighbours(exercise)[2],
        "solution": _highlighted(solution),
    }
    shown = {"token": miss["token"], "replay": miss["replay"]} if miss else {}
    html = render_to_string("workshop/marks.html", context)
    return {"passed": marking.passed, "html": html, **shown}


@lru_cache(maxsize=50)
def _highlighted(solution: str) -> SafeString:
    return mark_safe("\n".join(highlighted_lines(solution.rstrip(), "python")))


def mark_runs(
    exercise: Exercise, runs: list[OpenRun], so_far: bool = False, past_crashes: bool = False
) -> Marking:
    """Unless `past_crashes`, a browser drops the runs after a crash, however far they have got."""
    if exercise.file.budget:
        return _mark_design(exercise, runs)
    conditions = conditions_of(exercise, [run.spec for run in runs])
    last = next((run for run in runs if run.api.live.crashed and not past_crashes), runs[-1])
    counted = runs[: runs.index(last) + 1]
    if so_far:
        counted = [run for run in counted if run.api.answered]
    else:
        interruptions.require_none(counted)
    marks = (
        _cached_mark(each, run)
        if run in counted
        else Mark(each.exercise, each.name, each.title, run.spec.seed, "not_run")
        for each, run in zip(conditions, runs, strict=True)
    )
    return Marking(exercise.slug, tuple(marks))


def _cached_mark(condition: ExerciseCondition, run: OpenRun) -> Mark:
    key = (condition, len(run.api.journal))
    if key not in run.marks:
        run.marks.clear()
        run.marks[key] = mark_run(condition, run.api)
    return run.marks[key]


def _mark_design(exercise: Exercise, runs: list[OpenRun]) -> Marking:
    first_day = runs[: len(exercise.all_conditions[0].seeds)]
    last = next((run for run in first_day if run.api.live.crashed), runs[-1])
    counted = runs[: runs.index(last) + 1]
    interruptions.require_none(counted)
    played = played_trials(exercise, runs)
    trials = [played[run.token] for run in counted if run.token in played]
    return mark_design(exercise, trials, {run.spec: run.api for run in runs})


def played_trials(exercise: Exercise, runs: list[OpenRun]) -> dict[str, PlayedTrial]:
    """Of an open design: those of its runs that have ended, by token."""
    found = {}
    for day, run in zip(conditions_of(exercise, [run.spec for run in runs]), runs, strict=True):
        if has_ended(run.api):
            if (key := (day, len(run.api.journal))) not in run.trials:
                run.trials.clear()
                run.trials[key] = played_trial(day, run.api)
            found[run.token] = run.trials[key]
    return found


def marked_cases(marking: Marking, runs: list[OpenRun]) -> list[Json]:
    tokens = {(run.spec.exercise, run.spec.condition, run.spec.seed): run.token for run in runs}
    cases = []
    for worst in _worst(marking):
        token = tokens[worst.exercise, worst.condition, worst.seed]
        cases.append({"mark": worst, "token": token, "replay": _replay(token, worst)})
    return cases


def _worst(marking: Marking) -> list[Mark]:
    """A condition can be played with several seeds, and the worst of its runs stands for it."""
    cases = groupby(marking.marks, lambda each: (each.exercise, each.condition, each.title))
    return [min(alike, key=lambda each: _WORST_FIRST.index(each.result)) for _, alike in cases]


def _replay(token: str, marked: Mark | None = None) -> str:
    """Its address in the player: at its first bad step, or else at its end."""
    step = marked.step if marked and marked.step else "end"
    return reverse("own-run", args=[token, step])
