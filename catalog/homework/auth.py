"""Who is let in. An instructor is known by a key and a student by a receipt, each in a cookie."""

import hmac
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from catalog.classroom.rooms import digest
from catalog.homework import store
from catalog.homework.models import Homework, Student
from catalog.homework.rules import HomeworkError
from catalog.http.rate_limits import Limit
from simulator.metering.figures import counted

RECEIPT_COOKIE = "loopwalk_receipt"
_KEY_COOKIE = "loopwalk_homework_"
"""Before a homework's code."""
_NEW_RECEIPT_COOKIE = "loopwalk_new_receipt"
_NEW_RECEIPT_SHOWN = timedelta(minutes=10)


def key_in(request: HttpRequest, homework: Homework) -> str:
    return request.COOKIES.get(_KEY_COOKIE + homework.code, "")


def opens(homework: Homework, key: str) -> bool:
    return hmac.compare_digest(digest(key), homework.key_digest)


def is_instructor(request: HttpRequest, homework: Homework) -> bool:
    return opens(homework, key_in(request, homework))


def homework_set_here(request: HttpRequest) -> list[Homework]:
    codes = [n.removeprefix(_KEY_COOKIE) for n in request.COOKIES if n.startswith(_KEY_COOKIE)]
    found = [each for each in map(store.find, codes) if each and is_instructor(request, each)]
    return sorted(found, key=lambda each: each.deadline, reverse=True)


def admit_instructor(request: HttpRequest, homework: Homework, key: str) -> HttpResponse:
    response, age = see_other("homework-desk", homework.code), homework.expires - timezone.now()
    _set_cookie(request, response, _KEY_COOKIE + homework.code, key, reverse("homework"), age)
    return response


def forget_instructor(homework: Homework) -> HttpResponse:
    response = see_other("homework")
    response.delete_cookie(_KEY_COOKIE + homework.code, reverse("homework"), samesite="Lax")
    return response


def show_new_receipt(request: HttpRequest, student: Student, receipt: str) -> HttpResponse:
    """The server keeps only its digest, so a cookie carries it to a page that can be reloaded."""
    response = see_other("homework-entry", student.homework.code, student.pk, query="receipt")
    path = response["Location"].partition("?")[0]
    _set_cookie(request, response, _NEW_RECEIPT_COOKIE, receipt, path, _NEW_RECEIPT_SHOWN)
    return response


def new_receipt_in(request: HttpRequest, student: Student) -> str:
    receipt = request.COOKIES.get(_NEW_RECEIPT_COOKIE, "")
    return receipt if store.holder(student.homework, receipt) == student else ""


def student_in(request: HttpRequest, homework: Homework) -> Student | None:
    return store.holder(homework, request.COOKIES.get(RECEIPT_COOKIE, ""))


def acting_student(request: HttpRequest, homework: Homework) -> Student:
    """A page names its student in what it posts, since another tab may have changed the cookie."""
    student = student_in(request, homework)
    if student is None or request.GET.get("student") != str(student.pk):
        raise HomeworkError(
            "This browser is no longer signed in as the student that the page was opened for. "
            "Resume with your receipt in another tab, and then try again from this one.",
            403,
        )
    return student


def admit_student(
    request: HttpRequest, homework: Homework, receipt: str, remember: bool
) -> HttpResponse:
    response = see_other("homework-student", homework.code)
    age = homework.expires - timezone.now() if remember else None
    _set_cookie(request, response, RECEIPT_COOKIE, receipt, response["Location"], age)
    return response


def forget_student(homework: Homework) -> HttpResponse:
    response = see_other("homework-student", homework.code)
    response.delete_cookie(RECEIPT_COOKIE, response["Location"], samesite="Lax")
    return response


def count(limit: Limit, key: str, what: str) -> None:
    if not limit.take(key):
        wait = counted(max(1, limit.wait(key)), "second")
        raise HomeworkError(f"Too many {what}. Try again in {wait}.", 429)


def see_other(route: str, *arguments: object, query: str = "") -> HttpResponse:
    address = reverse(route, args=arguments) + (f"?{query}" if query else "")
    return HttpResponse(status=303, headers={"Location": address})


def _set_cookie(
    request: HttpRequest,
    response: HttpResponse,
    name: str,
    value: str,
    path: str,
    age: timedelta | None,
) -> None:
    """With no age, it ends when the browser closes."""
    secure = request.is_secure()
    response.set_cookie(name, value, age, path=path, secure=secure, httponly=True, samesite="Lax")
