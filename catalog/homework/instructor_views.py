"""Setting homework, and the instructor's desk."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from catalog.classroom.invite import invite
from catalog.core.fair_shares import network_of
from catalog.core.rate_limits import Limit
from catalog.course import answers
from catalog.homework import auth, rules, store
from catalog.homework.forms import DetailsForm, SettingForm
from catalog.homework.gradebook import Gradebook
from catalog.homework.handing_in import to_play
from catalog.homework.models import Homework, Student
from catalog.homework.rules import HomeworkError
from catalog.homework.serving import AsyncView, View, served
from catalog.homework.spreadsheet import as_csv
from catalog.homework.student_views import receipt_details

GOALS_SHOWN = 6

_settings = Limit(*rules.SETTING_RATE)
_shows_or_takes = require_http_methods(["GET", "HEAD", "POST"])


def for_instructor(view: View) -> AsyncView:
    @wraps(view)
    def guarded(request: HttpRequest, homework: Homework, **arguments: Any) -> HttpResponse:
        if not auth.is_instructor(request, homework):
            return locked(request, homework, status=403)
        return view(request, homework, **arguments)

    return served(guarded)


@_shows_or_takes
@served
def set_homework(request: HttpRequest) -> HttpResponse:
    is_post = request.method == "POST"
    if not answers.may_set_homework(request):
        yours = {"already_set": auth.homework_set_here(request)}
        return render(request, "homework/set.html", yours, status=403 if is_post else 200)
    form = SettingForm(request.POST if is_post else None)
    status = 400 if form.errors else 200
    if form.is_valid():
        try:
            network = network_of(request.META.get("REMOTE_ADDR"))
            auth.count(_settings, network, "homeworks have been set from your network")
            details = {name: form.cleaned_data[name] for name in DetailsForm.base_fields}
            return auth.admit_instructor(
                request, *store.set_homework(form.chosen_tasks(), network, **details)
            )
        except HomeworkError as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    context = {"form": form, "already_set": auth.homework_set_here(request), "rules": rules}
    return render(request, "homework/set.html", context, status=status)


@_shows_or_takes
@served
def unlock(request: HttpRequest, homework: Homework) -> HttpResponse:
    """The instructor's link. Its key follows a #, so that it is in no log and no Referer."""
    if request.method != "POST":
        return locked(request, homework)
    key = request.POST.get("key", "").strip().rpartition("#")[2]
    if not auth.opens(homework, key):
        return locked(request, homework, "That is not this homework's secret link.", status=403)
    return auth.admit_instructor(request, homework, key)


@_shows_or_takes
@for_instructor
def desk(request: HttpRequest, homework: Homework) -> HttpResponse:
    """A POST changes the title, the note and the deadline."""
    form = DetailsForm(request.POST) if request.method == "POST" else DetailsForm.showing(homework)
    if form.is_valid():
        Homework.objects.filter(pk=homework.pk).update(**form.cleaned_data)
        return auth.see_other("homework-desk", homework.code)
    book = Gradebook(homework)
    goals = book.missed_goals
    missed = [each for each in goals if each.still]
    context = {
        "homework": homework,
        "book": book,
        "missed": missed[:GOALS_SHOWN],
        "more_missed": missed[GOALS_SHOWN:],
        "once_missed": [each for each in goals if not each.still],
        "form": form,
        "invite": invite(request, homework.code),
        "key": auth.key_in(request, homework),
        "to_play": to_play(book.unplayed),
        "signed_in": auth.homework_set_here(request),
    }
    return render(request, "homework/desk.html", context, status=400 if form.errors else 200)


@require_safe
@for_instructor
def download(request: HttpRequest, homework: Homework) -> HttpResponse:
    name = f"{slugify(homework.title) or 'homework'}-gradebook.csv"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(as_csv(Gradebook(homework)), "text/csv; charset=utf-8", headers=headers)


@_shows_or_takes
@for_instructor
def entry(request: HttpRequest, homework: Homework, pk: int) -> HttpResponse:
    """All of one student's hand-ins. A POST replaces their receipt, and leads to the new one."""
    student = _student(homework, pk)
    if request.method == "POST":
        return auth.show_new_receipt(request, student, store.new_receipt(student))
    context = {"homework": homework, "student": student, "book": Gradebook(homework, student)}
    if "receipt" in request.GET and (receipt := auth.new_receipt_in(request, student)):
        context["receipt"] = receipt_details(request, homework, receipt)
    return render(request, "homework/entry.html", context)


@require_POST
@for_instructor
def delete_entry(request: HttpRequest, homework: Homework, pk: int) -> HttpResponse:
    _require_consent(request)
    _student(homework, pk).delete()
    return auth.see_other("homework-desk", homework.code)


@require_POST
@for_instructor
def delete(request: HttpRequest, homework: Homework) -> HttpResponse:
    _require_consent(request)
    homework.delete()
    return auth.forget_keys(homework.code)


@require_POST
def forget(request: HttpRequest, code: str) -> HttpResponse:
    return auth.forget_instructor(request)


def locked(
    request: HttpRequest, homework: Homework, error: str = "", status: int = 200
) -> HttpResponse:
    context = {"homework": homework, "error": error}
    return render(request, "homework/unlock.html", context, status=status)


def _student(homework: Homework, pk: int) -> Student:
    if (student := homework.students.filter(pk=pk).first()) is None:
        raise HomeworkError("This homework has no such student.", 404)
    return student


def _require_consent(request: HttpRequest) -> None:
    if not request.POST.get("sure"):
        raise HomeworkError("Nothing was deleted. Tick the box to say that you are sure.")
