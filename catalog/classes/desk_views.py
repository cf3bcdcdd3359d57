"""Making a class, its instructor's desk, and what they do with the class as a whole."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from catalog.classes import attaching, rules, spreadsheets, store
from catalog.classes.enrolment import enrol, members_of
from catalog.classes.forms import NewClassForm, NextTermForm
from catalog.classes.marking.term import term_marks
from catalog.classes.serving import served
from catalog.classroom.invite import invite
from catalog.core.errors import Refusal, refused
from catalog.core.fair_shares import sender_network
from catalog.core.keys import see_other
from catalog.course import answers
from catalog.homework import auth, keeping
from catalog.homework.auth import CLASS_INSTRUCTOR
from catalog.homework.models import Class
from catalog.homework.serving import as_download, require_consent, shows_or_takes


@shows_or_takes
@served
def new_class(request: HttpRequest) -> HttpResponse:
    is_post = request.method == "POST"
    context = {
        "classes": auth.classes_taught_here(request),
        "assisted": auth.classes_assisted_here(request),
        "rules": rules,
    }
    if not answers.may_set_homework(request):
        return render(request, "classes/new.html", context, status=403 if is_post else 200)
    form = NewClassForm(request.POST, request.FILES) if is_post else NewClassForm()
    refusal = None
    if form.is_ready():
        try:
            with transaction.atomic():
                klass, key = store.make_class(form.cleaned_data["title"], sender_network(request))
                enrol(klass, key, form.cleaned_data["roster"])
            return CLASS_INSTRUCTOR.admit(request, klass, key)
        except Refusal as error:
            form.add_error(None, str(refusal := error))
    status = 400 if form.errors else 200
    response = render(request, "classes/new.html", context | {"form": form}, status=status)
    return refused(response, refusal) if refusal else response


@shows_or_takes
@served
def unlock(request: HttpRequest, klass: Class) -> HttpResponse:
    return CLASS_INSTRUCTOR.unlock(request, klass)


@require_safe
@served
@CLASS_INSTRUCTOR.required
def desk(request: HttpRequest, klass: Class) -> HttpResponse:
    return _desk(request, klass, NextTermForm())


@require_POST
@served
@CLASS_INSTRUCTOR.required
def next_term(request: HttpRequest, klass: Class) -> HttpResponse:
    if not answers.may_set_homework(request):
        raise Refusal("To make a class on this site, first open the instructor's link.", 403)
    form = NextTermForm(request.POST)
    if form.is_valid():
        try:
            made = store.copy_class(klass, network=sender_network(request), **form.cleaned_data)
            return CLASS_INSTRUCTOR.admit(request, *made)
        except Refusal as refusal:
            form.add_error("first_due", str(refusal))
            return refused(_desk(request, klass, form), refusal)
    return _desk(request, klass, form)


@require_safe
@served
@CLASS_INSTRUCTOR.required
def gradebook(request: HttpRequest, klass: Class) -> HttpResponse:
    text = spreadsheets.gradebook_csv(klass, term_marks(klass))
    return as_download(text, klass.title, "gradebook.csv")


@require_POST
@served
@CLASS_INSTRUCTOR.required
def keep(request: HttpRequest, klass: Class) -> HttpResponse:
    klass.keep_until(keeping.chosen_end(request, klass.end))
    return see_other("class-desk", klass.code)


@require_safe
@served
@CLASS_INSTRUCTOR.required
def reminder(request: HttpRequest, klass: Class) -> HttpResponse:
    return keeping.reminder(request, klass, reverse("class-desk", args=[klass.code]))


@require_POST
@served
@CLASS_INSTRUCTOR.required
def delete(request: HttpRequest, klass: Class) -> HttpResponse:
    require_consent(request)
    klass.delete()
    response = see_other("classes")
    CLASS_INSTRUCTOR.forget(response, klass.code)
    return response


def _desk(request: HttpRequest, klass: Class, form: NextTermForm) -> HttpResponse:
    members, key = members_of(klass, left=None), CLASS_INSTRUCTOR.key(klass, request.COOKIES)
    context = {
        "klass": klass,
        "members": members,
        "leavers": klass.members.exclude(left=None).count(),
        "not_importable": [each for each in members if not spreadsheets.is_importable(klass, each)],
        "all_homework": store.homework_of(klass),
        "unmatched": attaching.unmatched(klass),
        "form": form,
        "invite": invite(request, klass.code),
        "key": key,
        "classes": auth.classes_taught_here(request),
    }
    response = render(request, "classes/desk.html", context, status=400 if form.errors else 200)
    # The class may have been kept longer than the cookie was given for.
    response.cookies = CLASS_INSTRUCTOR.admit(request, klass, key).cookies
    return response
