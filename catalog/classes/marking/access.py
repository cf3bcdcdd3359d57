"""Who may mark, and finding the parts of a class that an address names."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from catalog.core.errors import Refusal
from catalog.homework import auth
from catalog.homework.models import Class, Homework, Member
from catalog.homework.serving import View
from catalog.homework.store import storable


def marker_required(view: View) -> View:
    """The view is given its `assistant`'s name, which is empty for the instructor."""

    @wraps(view)
    def guarded(request: HttpRequest, klass: Class, **arguments: Any) -> HttpResponse:
        if auth.CLASS_INSTRUCTOR.holds(klass, request.COOKIES):
            return view(request, klass, "", **arguments)
        if assistant := auth.assistant_in(request, klass):
            return view(request, klass, assistant.name, **arguments)
        was_signed_in = auth.ASSISTANT.key(klass, request.COOKIES)
        return ask_for_link(request, klass, 403, auth.ASSISTANT.wrong_key if was_signed_in else "")

    return guarded


def ask_for_link(request: HttpRequest, klass: Class, status: int, error: str = "") -> HttpResponse:
    return render(request, auth.ASSISTANT.template, {"klass": klass, "error": error}, status=status)


def homework_of(klass: Class, code: str) -> Homework:
    if (homework := klass.homework.filter(code=storable(code)).first()) is None:
        raise Refusal("This class has no such homework.", 404)
    return homework


def member_of(klass: Class, pk: int) -> Member:
    if (member := klass.members.filter(pk=pk).first()) is None:
        raise Refusal("This class has no such student.", 404)
    return member
