"""Setting homework, and the instructor's desk."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from catalog.classroom.invite import invite
from catalog.core.errors import Refusal, refused
from catalog.core.fair_shares import sender_network
from catalog.core.keys import digest, posted_key, see_other
from catalog.course import answers
from catalog.homework import auth, keeping, rules, store
from catalog.homework.forms import DetailsForm, SettingForm
from catalog.homework.gradebook import Gradebook
from catalog.homework.handing_in import to_play
from catalog.homework.models import Class, Homework, Student
from catalog.homework.serving import as_download, require_consent, served, shows_or_takes
from catalog.homework.spreadsheet import as_csv
from catalog.homework.student_views import receipt_details

GOALS_SHOWN = 6


@shows_or_takes
@served
def set_homework(request: HttpRequest) -> HttpResponse:
    """With ?class=CODE, in that class."""
    is_post, classes = request.method == "POST", auth.classes_taught_here(request)
    klass = _chosen_class(request, classes)
    yours = {"already_set": auth.homework_set_here(request), "classes": classes, "klass": klass}
    if not (klass or answers.may_set_homework(request)):
        return render(request, "homework/set.html", yours, status=403 if is_post else 200)
    form = SettingForm(request.POST if is_post else None, in_class=bool(klass))
    refusal = None
    if form.is_valid():
        try:
            rules.SETTINGS.charge(network := sender_network(request))
            details = {name: form.cleaned_data[name] for name in DetailsForm.base_fields}
            homework, key = store.set_homework(form.chosen_tasks(), network, klass=klass, **details)
            if klass:
                return see_other("homework-desk", homework.code)
            return auth.INSTRUCTOR.admit(request, homework, key)
        except Refusal as error:
            form.add_error(None, str(refusal := error))
    context = yours | {"form": form, "rules": rules}
    response = render(request, "homework/set.html", context, status=400 if form.errors else 200)
    return refused(response, refusal) if refusal else response


@shows_or_takes
@served
def unlock(request: HttpRequest, homework: Homework) -> HttpResponse:
    if homework.klass and digest(key := posted_key(request)) == homework.klass.key_digest:
        return auth.CLASS_INSTRUCTOR.admit(request, homework.klass, key)
    return auth.INSTRUCTOR.unlock(request, homework)


@shows_or_takes
@served
@auth.INSTRUCTOR.required
def desk(request: HttpRequest, homework: Homework) -> HttpResponse:
    """A POST changes the title, the note and the deadline."""
    form = DetailsForm(request.POST) if request.method == "POST" else DetailsForm.showing(homework)
    form.kept_until = homework.klass.expires if homework.klass else homework.kept_until
    if form.is_valid():
        Homework.objects.filter(pk=homework.pk).update(**form.cleaned_data)
        homework.deadline = form.cleaned_data["deadline"]
        store.keep_its_class(homework)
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
        "classes": auth.classes_taught_here(request),
        "to_play": to_play(book.unplayed),
        "signed_in": auth.homework_set_here(request),
    }
    return render(request, "homework/desk.html", context, status=400 if form.errors else 200)


@require_safe
@served
@auth.INSTRUCTOR.required
def download(request: HttpRequest, homework: Homework) -> HttpResponse:
    return as_download(as_csv(Gradebook(homework)), homework.title, "gradebook.csv")


@require_POST
@served
@auth.INSTRUCTOR.required
def keep(request: HttpRequest, homework: Homework) -> HttpResponse:
    if homework.klass:
        raise Refusal("This homework is kept for as long as its class. Keep the class longer.", 409)
    homework.kept_until = keeping.chosen_end(request, homework.end)
    homework.save(update_fields=["kept_until"])
    key = auth.INSTRUCTOR.key(homework, request.COOKIES)
    return auth.INSTRUCTOR.admit(request, homework, key)  # so that the cookie lasts as long


@require_safe
@served
@auth.INSTRUCTOR.required
def reminder(request: HttpRequest, homework: Homework) -> HttpResponse:
    return keeping.reminder(request, homework, reverse("homework-desk", args=[homework.code]))


@shows_or_takes
@served
@auth.INSTRUCTOR.required
def entry(request: HttpRequest, homework: Homework, pk: int) -> HttpResponse:
    """All of one student's hand-ins. A POST replaces their receipt, and leads to the new one."""
    student = _student(homework, pk)
    if request.method == "POST":
        if not student.receipt_digest:
            raise Refusal("This student has a personal code, and no receipt.", 409)
        return auth.show_new_receipt(request, student, store.new_receipt(student))
    context = {"homework": homework, "student": student, "book": Gradebook(homework, student)}
    if "receipt" in request.GET and (receipt := auth.new_receipt_in(request, student)):
        context["receipt"] = receipt_details(request, homework, receipt)
    return render(request, "homework/entry.html", context)


@require_POST
@served
@auth.INSTRUCTOR.required
def delete_entry(request: HttpRequest, homework: Homework, pk: int) -> HttpResponse:
    require_consent(request)
    _student(homework, pk).delete()
    return see_other("homework-desk", homework.code)


@require_POST
@served
@auth.INSTRUCTOR.required
def delete(request: HttpRequest, homework: Homework) -> HttpResponse:
    require_consent(request)
    homework.delete()
    response = auth.forget_keys(homework.code)
    if homework.klass and homework.klass in auth.classes_taught_here(request):
        response["Location"] = reverse("class-desk", args=[homework.klass.code])
    return response


@require_POST
def forget(request: HttpRequest, code: str) -> HttpResponse:
    return auth.forget_instructor(request)


def _chosen_class(request: HttpRequest, taught: list[Class]) -> Class | None:
    code = request.GET.get("class")
    if (klass := next((each for each in taught if each.code == code), None)) or code is None:
        return klass
    raise Refusal("To set homework in that class, first open its secret link.", 403)


def _student(homework: Homework, pk: int) -> Student:
    if (student := homework.students.filter(pk=pk).first()) is None:
        raise Refusal("This homework has no such student.", 404)
    return student
