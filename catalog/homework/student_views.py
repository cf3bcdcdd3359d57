"""A student's pages: starting, resuming, their list of tasks, and each task."""

from textwrap import wrap
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from catalog.classroom.invite import invite
from catalog.core.errors import Refusal
from catalog.core.fair_shares import sender_network
from catalog.core.keys import (
    posted_key,
    see_other,
    tidy,
)
from catalog.homework import auth, store, tasks
from catalog.homework.forms import StartForm
from catalog.homework.gradebook import Gradebook
from catalog.homework.handing_in import marking_addresses, to_play
from catalog.homework.models import Homework, Student, Task
from catalog.homework.serving import served, shows_or_takes, task_of
from catalog.lessons.views import play_challenge, read_settings
from catalog.workshop.exercise_pages import exercise_page, script_data
from simulator.exercises.exercise import Exercise
from simulator.lessons.own_days import own_days


@require_safe
@served
def overview(request: HttpRequest, homework: Homework) -> HttpResponse:
    if (student := auth.student_in(request, homework)) is None:
        return _door(request, homework, StartForm())
    context = _own_work(request, student)
    others = (each for each in auth.own_entries(request, homework) if each != student)
    context["other_books"] = [
        Gradebook(homework, each) for each in others if each.hand_ins.exists()
    ]
    context["to_play"] = to_play(context["book"].unplayed, as_student=True)
    context["signed_in"] = auth.homework_started_here(request, homework)
    stored = request.GET.get("stored", "")
    if stored.isdecimal() and len(stored) < 19:
        context["stored"] = student.hand_ins.filter(pk=stored).first()
    return render(request, "homework/overview.html", context)


@require_POST
@served
def start(request: HttpRequest, homework: Homework) -> HttpResponse:
    form = StartForm(request.POST)
    if homework.klass:  # the page was opened before the homework was attached
        return _door(request, homework, form, status=403)
    if not form.is_valid():
        return _door(request, homework, form, status=400)
    name = form.cleaned_data["name"]
    present = auth.student_in(request, homework)
    if present and present.name == name:  # Start was pressed in two tabs
        return see_other("homework-student", homework.code)
    if not form.cleaned_data["separate"] and store.is_taken(homework, name):
        return _door(request, homework, form, status=409, is_taken=True)
    student, receipt = store.start(homework, name, sender_network(request))
    return auth.admit_student(request, student, receipt, form.cleaned_data["remember"])


@shows_or_takes
@served
def resume(request: HttpRequest, homework: Homework) -> HttpResponse:
    """A receipt's link. The receipt follows a #, so that it is in no log and no Referer."""
    if request.method != "POST":
        return render(request, "homework/resume.html", {"homework": homework})
    receipt = tidy(posted_key(request))
    if student := store.holder(homework, receipt):
        return auth.admit_student(request, student, receipt, "remember" in request.POST)
    context = {"homework": homework, "error": "That is not a receipt for this homework."}
    return render(request, "homework/resume.html", context, status=403)


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    """It needs no database, so a student can sign out even while that is away."""
    return auth.forget_student(request, code)


@require_safe
@served
def receipt_file(request: HttpRequest, homework: Homework) -> HttpResponse:
    if auth.member_at(request, homework) or not (student := auth.student_in(request, homework)):
        return see_other("homework-student", homework.code)
    context, kind = _own_work(request, student), "text/plain; charset=utf-8"
    response = render(request, "homework/receipt.txt", context, kind)
    response["Content-Disposition"] = content_disposition_header(True, "homework-receipt.txt") or ""
    return response


@require_safe
@served
def work(
    request: HttpRequest, homework: Homework, number: int, step: str = "", entry: int | None = None
) -> HttpResponse:
    """An address with settings names their student's `entry`, so Back gives them to nobody else."""
    if (student := auth.student_in(request, homework)) is None:
        return see_other("homework-student", homework.code)
    if request.GET and entry != student.pk:
        return see_other("homework-task", homework.code, number)
    task = task_of(homework, number)
    if (content := tasks.content_of(task)) is None:
        cause = f"“{task.title}” is not on this server at present. Tell your instructor."
        raise Refusal(cause, 404)
    store.note_opening(student)
    hand_in_url = reverse("homework-hand-in", args=[homework.code, number])
    context = {
        "homework": homework,
        "student": student,
        "task": task,
        "hand_in_url": f"{hand_in_url}?student={student.pk}",
    }
    if isinstance(content, Exercise):
        return _exercise(request, student, task, content, context)
    latest = student.hand_ins.filter(task_number=number).order_by("pk").last()
    if isinstance(content, tasks.WrittenQuestion):
        answer = {"answer": latest.answer if latest else ""}
        if auth.member_at(request, homework):
            answer["draft_name"] = f"{homework.code}-{number}"
        return render(request, "homework/question.html", context | answer)
    lesson, challenge = content.lesson, content.challenge
    if latest and not (step or request.GET):
        settings = read_settings(lesson, challenge, QueryDict(latest.answer)).changes
        query = urlencode(settings)
        return see_other("homework-lab", homework.code, number, student.pk, "end", query=query)
    return play_challenge(
        request,
        lesson,
        challenge,
        step,
        own_days(lesson, challenge, student.seed),
        reverse("homework-lab", args=[homework.code, number, student.pk]),
        "homework/challenge.html",
        solved_template="homework/solved.html",
        **context,
    )


def receipt_details(request: HttpRequest, homework: Homework, receipt: str) -> dict[str, str]:
    grouped = "-".join(wrap(receipt, 4))
    path = reverse("homework-resume", args=[homework.code])
    return {"text": grouped, "link": f"{invite(request, homework.code).origin}{path}#{grouped}"}


def _door(
    request: HttpRequest, homework: Homework, form: StartForm, status: int = 200, **more: bool
) -> HttpResponse:
    context = {"homework": homework, "form": form, **more}
    if homework.klass:
        context["takes_receipts"] = homework.students.exclude(receipt_digest=None).exists()
    return render(request, "homework/start.html", context, status=status)


def _own_work(request: HttpRequest, student: Student) -> dict[str, Any]:
    homework, receipt = student.homework, tidy(request.COOKIES.get(auth.RECEIPT_COOKIE, ""))
    member = auth.member_at(request, homework)
    return {
        "homework": homework,
        "student": student,
        "book": Gradebook(homework, student),
        "member": member,
        "receipt": None if member else receipt_details(request, homework, receipt),
        "drafts": auth.drafts_prefix(student),
    }


def _exercise(
    request: HttpRequest, student: Student, task: Task, exercise: Exercise, context: dict[str, Any]
) -> HttpResponse:
    hand_ins = student.hand_ins.filter(task_number=task.number).order_by("pk")
    latest, data = hand_ins.last(), script_data(exercise)
    member = auth.member_at(request, student.homework)
    own = auth.member_drafts_prefix(member) if member else auth.drafts_prefix(student)
    (row,) = Gradebook(student.homework, student).rows
    unmarked = [each.pk for each in row.cells[task.number - 1].unmarked]
    data["workshop"] = data["name"]
    data["name"] = own + data["name"]
    # Their solution from this homework comes before one from the workshop in this browser.
    data["earlier"] = [
        each | {"name": prefix + each["name"]} for each in data["earlier"] for prefix in (own, "")
    ]
    handing_in = {
        "address": context["hand_in_url"],
        "latest": latest and latest.answer,
        "unmarked": [
            {"code": each.answer, **marking_addresses(each, as_student=True)}
            for each in hand_ins.filter(pk__in=unmarked)
        ],
    }
    words = {"check_label": "Hand in", "check_verb": "hands in"}
    return exercise_page(
        request, exercise, "homework/exercise.html", data, handing_in=handing_in, **words, **context
    )
