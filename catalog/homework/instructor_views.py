"""Setting homework, and the instructor's desk."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from catalog.classroom.invite import invite
from catalog.core.errors import Refusal, refused
from catalog.core.fair_shares import sender_network
from catalog.core.keys import see_other
from catalog.course import answers
from catalog.homework import auth, rules, store
from catalog.homework.forms import DetailsForm, SettingForm
from catalog.homework.gradebook import Gradebook
from catalog.homework.handing_in import to_play
from catalog.homework.models import Homework, Student
from catalog.homework.serving import served
from catalog.homework.spreadsheet import as_csv
from catalog.homework.student_views import receipt_details

GOALS_SHOWN = 6

_shows_or_takes = require_http_methods(["GET", "HEAD", "POST"])


@_shows_or_takes
@served
def set_homework(request: HttpRequest) -> HttpResponse:
    is_post = request.method == "POST"
    if not answers.may_set_homework(request):
        yours = {"already_set": auth.homework_set_here(request)}
        return render(request, "homework/set.html", yours, status=403 if is_post else 200)
    form = SettingForm(request.POST if is_post else None)
    refusal = None
    if form.is_valid():
        try:
            rules.SETTINGS.charge(network := sender_network(request))
            details = {name: form.cleaned_data[name] for name in DetailsForm.base_fields}
            homework, key = store.set_homework(form.chosen_tasks(), network, **details)
            return auth.INSTRUCTOR.admit(request, homework, key)
        except Refusal as error:
            form.add_error(None, str(refusal := error))
    context = {"form": form, "already_set": auth.homework_set_here(request), "rules": rules}
    response = render(request, "homework/set.html", context, status=400 if form.errors else 200)
    return refused(response, refusal) if refusal else response


@_shows_or_takes
@served
def unlock(request: HttpRequest, homework: Homework) -> HttpResponse:
    return auth.INSTRUCTOR.unlock(request, homework)


@_shows_or_takes
@served
@auth.INSTRUCTOR.required
def desk(request: HttpRequest, homework: Homework) -> HttpResponse:
    """A POST changes the title, the note and the deadline."""
    form = DetailsForm(request.POST) if request.method == "POST" else DetailsForm.showing(homework)
    if form.is_valid():
        Homework.objects.filter(pk=homework.pk).update(**form.cleaned_data)
        return see_other("homework-desk", homework.code)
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
        "key": auth.INSTRUCTOR.key(homework, request.COOKIES),
        "to_play": to_play(book.unplayed),
        "signed_in": auth.homework_set_here(request),
    }
    return render(request, "homework/desk.html", context, status=400 if form.errors else 200)


@require_safe
@served
@auth.INSTRUCTOR.required
def download(request: HttpRequest, homework: Homework) -> HttpResponse:
    name = f"{slugify(homework.title) or 'homework'}-gradebook.csv"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(as_csv(Gradebook(homework)), "text/csv; charset=utf-8", headers=headers)


@_shows_or_takes
@served
@auth.INSTRUCTOR.required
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
@served
@auth.INSTRUCTOR.required
def delete_entry(request: HttpRequest, homework: Homework, pk: int) -> HttpResponse:
    _require_consent(request)
    _student(homework, pk).delete()
    return see_other("homework-desk", homework.code)


@require_POST
@served
@auth.INSTRUCTOR.required
def delete(request: HttpRequest, homework: Homework) -> HttpResponse:
    _require_consent(request)
    homework.delete()
    return auth.forget_keys(homework.code)


@require_POST
def forget(request: HttpRequest, code: str) -> HttpResponse:
    return auth.forget_instructor(request)


def _student(homework: Homework, pk: int) -> Student:
    if (student := homework.students.filter(pk=pk).first()) is None:
        raise Refusal("This homework has no such student.", 404)
    return student


def _require_consent(request: HttpRequest) -> None:
    if not request.POST.get("sure"):
        raise Refusal("Nothing was deleted. Tick the box to say that you are sure.")
