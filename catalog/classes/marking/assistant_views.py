"""Giving an assistant a link, signing in with it, and withdrawing it."""

from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from catalog.classes.marking.access import ask_for_link
from catalog.classes.marking.forms import AssistantForm
from catalog.classes.serving import served
from catalog.classroom.invite import invite
from catalog.core.errors import Refusal
from catalog.core.keys import digest, new_key, posted_key, see_other
from catalog.homework import auth, rules
from catalog.homework.models import Class
from catalog.homework.names import sort_key
from catalog.homework.serving import shows_or_takes


@shows_or_takes
@served
@auth.CLASS_INSTRUCTOR.required
def assistants(request: HttpRequest, klass: Class) -> HttpResponse:
    """A POST adds one. Its answer is the only place where their link is shown."""
    form = AssistantForm(request.POST if request.method == "POST" else None)
    added = None
    if form.is_valid():
        try:
            key = _add(klass, name := form.cleaned_data["name"])
        except Refusal as refusal:
            form.add_error("name", str(refusal))
        else:
            path = reverse("class-assistant-unlock", args=[klass.code])
            added = {"name": name, "link": f"{invite(request, klass.code).origin}{path}#{key}"}
            form = AssistantForm()
    listed = sorted(klass.assistants.all(), key=lambda each: sort_key(each.name))
    context = {"klass": klass, "form": form, "assistants": listed, "added": added}
    status = 400 if form.errors else 200
    return render(request, "classes/marking/assistants.html", context, status=status)


@require_POST
@served
@auth.CLASS_INSTRUCTOR.required
def withdraw(request: HttpRequest, klass: Class, pk: int) -> HttpResponse:
    klass.assistants.filter(pk=pk).delete()
    return see_other("class-assistants", klass.code)


@shows_or_takes
@served
def unlock(request: HttpRequest, klass: Class) -> HttpResponse:
    """It takes the instructor's link too, since it stands before pages that both may open."""
    if request.method != "POST":
        return ask_for_link(request, klass, 200)
    key = posted_key(request)
    if assistant := auth.assistant_with(klass, key):
        return auth.ASSISTANT.admit(request, assistant, key)
    if digest(key) == klass.key_digest:
        return auth.CLASS_INSTRUCTOR.admit(request, klass, key)
    return ask_for_link(request, klass, 403, auth.ASSISTANT.wrong_key)


@require_POST
def sign_out(request: HttpRequest, class_code: str) -> HttpResponse:
    response = auth.forget_instructor(request)
    response["Location"] = reverse("class-assistant-unlock", args=[class_code])
    return response


def _add(klass: Class, name: str) -> str:
    if klass.assistants.count() >= rules.ASSISTANTS:
        raise Refusal(f"A class can have {rules.ASSISTANTS} assistants. Withdraw a link first.")
    key = new_key()
    try:
        with transaction.atomic():
            klass.assistants.create(name=name, key_digest=digest(key))
    except IntegrityError:
        raise Refusal(f"{name} has a link already. To replace it, withdraw it first.") from None
    return key
