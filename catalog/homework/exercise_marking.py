"""Marks code that has been stored. A browser plays it, and the server marks its own record.

The runs are opened for one hand-in, on new seeds, and only those runs can mark it.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from functools import partial

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_POST

from catalog.core.errors import Refusal
from catalog.homework import allowances, auth, rules, starters, tasks
from catalog.homework.models import HandIn, Homework, KeptRun
from catalog.homework.points import gain
from catalog.homework.serving import served
from catalog.homework.store import storable
from catalog.workshop.api import in_turn
from catalog.workshop.building import build
from catalog.workshop.marking import described, described_for, mark_runs, marked_cases
from catalog.workshop.store import OpenRun, store
from simulator.exercises.exercise import Exercise, draw_seeds
from simulator.playback.replay import Replay
from simulator.programs.spec import BadSpec, RunSpec
from simulator.programs.transport import Request, json_object, unpacked
from simulator.providers.incoming import RequestRefused
from simulator.providers.payload import Json


async def in_workshops_turn(job: Callable[[], HttpResponse]) -> HttpResponse:
    """A page tries again after a 503, with new runs."""
    try:
        return await in_turn(job)
    except RequestRefused as refusal:
        status = 503 if refusal.code == "no_run" else refusal.status
        raise Refusal(str(refusal), status) from None
    except BadSpec as error:
        raise Refusal(f"The exercise has just changed: {error}.", 503) from None


@require_POST
@partial(served, run=in_workshops_turn)
def open_runs(request: HttpRequest, homework: Homework, pk: int) -> HttpResponse:
    hand_in, exercise = _to_play(request, homework, pk)
    if not _is_instructors(request):
        rules.STUDENT_WORK.charge(str(hand_in.student_id))
    runs = store.open(exercise.specs(draw_seeds()), f"{homework.code}/{hand_in.student_id}")
    HandIn.objects.filter(pk=pk).update(run_tokens=[run.token for run in runs])
    return JsonResponse({"code": hand_in.answer, "runs": described_for_credit(exercise, runs)})


def described_for_credit(exercise: Exercise, runs: list[OpenRun]) -> list[Json]:
    """Credit needs every goal's result, so a crash drops no run.

    An open design that crashes on its first day misses every goal, and need not go on.
    """
    if exercise.file.budget:
        return described_for(exercise, runs)
    return [described(run) | {"pastCrashes": True} for run in runs]


@require_POST
@partial(served, run=in_workshops_turn)
def marks(request: HttpRequest, homework: Homework, pk: int) -> HttpResponse:
    """Takes {"runs": [tokens]}, to tell this opening from one that another tab has made since."""
    hand_in, exercise = _to_play(request, homework, pk)
    tokens = hand_in.run_tokens
    if not tokens or json_object(request.body).get("runs") != tokens:
        cause = "These are not the runs that were last opened for this hand-in."
        raise Refusal(f"{cause} Another tab, or your instructor, is marking it.", 409)
    with store.reading_all(tokens) as runs:
        marking = mark_runs(exercise, runs, past_crashes=True)
        cases = marked_cases(marking, runs)
        kept = list(_worth_keeping(hand_in, cases, {run.token: run for run in runs}))
    miss = next((case for case in cases if case["mark"].result == "missed"), None)
    if not (marking.passed or miss):
        raise Refusal("Some of the runs were not played, so this has no mark yet.", 409)
    _save(hand_in, exercise, cases, kept, _is_instructors(request))
    context = {
        "hand_in": hand_in,
        "passed": marking.passed,
        "miss": miss,
        "cases": cases,
        "tokens": tokens if exercise.file.budget else None,
        "passes": hand_in.goals_met,
    }
    shown = {"token": miss["token"], "replay": miss["replay"]} if miss else {}
    html = render_to_string("homework/exercise-marks.html", context)
    return JsonResponse({"passed": marking.passed, "html": html, **shown})


def rebuilt(kept: KeptRun) -> Replay:
    """Raises BadSpec if its exercise no longer has that case."""
    api = build(RunSpec.model_validate_json(kept.spec))
    for request in kept_requests(kept):
        api.apply(request)
    return api.replay()


def kept_requests(kept: KeptRun) -> Iterator[Request]:
    for path, body in json.loads(kept.journal):
        yield Request("POST", path, unpacked(b64decode(body)))


def _is_instructors(request: HttpRequest) -> bool:
    """One browser may hold both secrets, so it is the page that says which is acting."""
    return "student" not in request.GET


def _to_play(request: HttpRequest, homework: Homework, pk: int) -> tuple[HandIn, Exercise]:
    if not _is_instructors(request):
        visible = auth.acting_student(request, homework).hand_ins.all()
    elif auth.is_instructor(request, homework):
        visible = HandIn.objects.filter(student__homework=homework)
    elif auth.assistant_in(request, homework.klass):  # playing it again would replace a mark
        visible = HandIn.objects.filter(student__homework=homework, marked=None)
    else:
        raise Refusal("Only this homework's instructor can do that.", 403)
    if (hand_in := visible.filter(pk=pk, is_code=True).first()) is None:
        raise Refusal("There is no such hand-in of code.", 404)
    if hand_in.marked and not _is_instructors(request):
        result = "passed" if hand_in.passed else "did not pass"
        raise Refusal(f"This hand-in has been marked already, and it {result}.", 409)
    if not isinstance(exercise := tasks.content_of(hand_in.task), Exercise):
        raise Refusal("This exercise is not on the server at present.", 404)
    return hand_in, exercise


def _worth_keeping(
    hand_in: HandIn, cases: list[Json], runs: dict[str, OpenRun]
) -> Iterator[KeptRun]:
    """Misses first and then this exercise's own cases, for as long as there is room."""
    room = rules.KEPT_RUN_BYTES
    numbered = [(n, case["mark"], runs[case["token"]]) for n, case in enumerate(cases, 1)]
    missed = [each for each in numbered if each[1].result == "missed"]
    passed = [each for each in numbered if each[1].result == "passed"]
    own = [each for each in passed if each[1].exercise == hand_in.task.name]
    for number, marked, run in (*missed, *own):
        journal = json.dumps([(e.path, b64encode(e.packed_body).decode()) for e in run.api.journal])
        if len(journal) <= room:
            room -= len(journal)
            step = str(marked.step or "end")
            spec = run.spec.model_dump_json(exclude_defaults=True)
            yield KeptRun(hand_in=hand_in, number=number, spec=spec, journal=journal, step=step)


def _save(
    hand_in: HandIn, exercise: Exercise, cases: list[Json], kept: list[KeptRun], instructor: bool
) -> None:
    marks = [case["mark"] for case in cases]
    passed = all(each.result == "passed" for each in marks)
    if hand_in.marked and hand_in.passed != passed:
        before = "passed" if hand_in.passed else "not passed"
        hand_in.remark = f"It had {before} before the instructor played it again."
    hand_in.goals = [
        {"goal": each.title, "result": each.result, "detail": storable(each.sentence)}
        for each in marks
    ]
    at_start = starters.met_by_starter(hand_in.student.homework, exercise)
    mark = {
        **({"goals_gained": None} if at_start is None else gain(hand_in.goals, at_start)),
        "marked": timezone.now(),
        "passed": passed,
        "goals": hand_in.goals,
        "remark": hand_in.remark,
        "fingerprint": tasks.fingerprint(exercise),
        "played_by_instructor": instructor,
        "run_tokens": [],
        "kept_size": sum(len(run.journal) for run in kept),
    }
    with transaction.atomic():
        unchanged = HandIn.objects.filter(pk=hand_in.pk, run_tokens=hand_in.run_tokens)
        if not unchanged.update(**mark):
            raise Refusal("This hand-in has just been deleted or played elsewhere.", 409)
        hand_in.kept_runs.all().delete()
        KeptRun.objects.bulk_create(kept)
    allowances.trim_kept_runs()
