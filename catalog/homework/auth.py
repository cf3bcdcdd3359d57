"""Who is let in: an instructor by a key, and a student by a receipt or a personal code."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from catalog.core.errors import Refusal
from catalog.core.keys import Cookies, Keyed, SignIn, digest, see_other, set_cookie
from catalog.core.page_cache import INSTRUCTOR_COOKIE
from catalog.course.answers import MEMBER_COOKIE
from catalog.homework import store
from catalog.homework.models import Assistant, Class, Homework, Member, Student

RECEIPT_COOKIE = "loopwalk_receipt"
_KEY_COOKIE = "loopwalk_homework_"
"""Before a homework's code."""
_CLASS_KEY_COOKIE = "loopwalk_class_"
"""Before a class's code."""
_ASSISTANT_COOKIE = "loopwalk_assistant_"
"""Before a class's code."""
_ENTRY_COOKIE = "loopwalk_entry_"
"""Before a homework's code. A receipt goes only to its own homework, so this tells the rest of the
site, and its scripts, where the browser is signed in. It is no secret, and opens nothing."""
_MEMBER_ENTRY_COOKIE = _ENTRY_COOKIE + "class"
_NEW_RECEIPT_COOKIE = "loopwalk_new_receipt"
_NEW_RECEIPT_SHOWN = timedelta(minutes=10)

CLASS_INSTRUCTOR = SignIn(
    cookie=_CLASS_KEY_COOKIE + "{code}",
    cookie_path=lambda code: "/",
    desk="class-desk",
    template="classes/unlock.html",
    noun="klass",
    wrong_key="That is not this class's secret link.",
)
ASSISTANT = SignIn(
    cookie=_ASSISTANT_COOKIE + "{code}",
    cookie_path=lambda code: "/",
    desk="class-marks",
    template="classes/marking/unlock.html",
    noun="klass",
    wrong_key="That link does not open this class. It may have been withdrawn.",
)


class _HomeworkSignIn(SignIn):
    """A class's key opens all of its homework."""

    def holds(self, keyed: Keyed, cookies: Cookies) -> bool:
        klass = keyed.klass if isinstance(keyed, Homework) else None
        if klass and CLASS_INSTRUCTOR.holds(klass, cookies):
            return True
        return super().holds(keyed, cookies)


INSTRUCTOR = _HomeworkSignIn(
    cookie=_KEY_COOKIE + "{code}",
    cookie_path=lambda code: reverse("homework"),
    desk="homework-desk",
    template="homework/unlock.html",
    noun="homework",
    wrong_key="That is not this homework's secret link.",
)


def is_instructor(request: HttpRequest, homework: Homework) -> bool:
    return INSTRUCTOR.holds(homework, request.COOKIES)


def holds_own_key(request: HttpRequest, homework: Homework) -> bool:
    """Homework that was set in a class has none."""
    return digest(INSTRUCTOR.key(homework, request.COOKIES)) == homework.key_digest


def assistant_with(klass: Class, key: str) -> Assistant | None:
    return klass.assistants.filter(key_digest=digest(key)).first() if key else None


def assistant_in(request: HttpRequest, klass: Class | None) -> Assistant | None:
    """The database is asked every time, so a withdrawn link stops working at once."""
    return assistant_with(klass, ASSISTANT.key(klass, request.COOKIES)) if klass else None


def may_mark(request: HttpRequest, homework: Homework) -> bool:
    return is_instructor(request, homework) or bool(assistant_in(request, homework.klass))


def homework_set_here(request: HttpRequest) -> list[Homework]:
    named = map(store.find, _codes(request, _KEY_COOKIE))
    found = [each for each in named if each and is_instructor(request, each)]
    return sorted(found, key=lambda each: each.deadline, reverse=True)


def classes_taught_here(request: HttpRequest) -> list[Class]:
    named = map(store.find_class, _codes(request, _CLASS_KEY_COOKIE))
    found = [each for each in named if each and CLASS_INSTRUCTOR.holds(each, request.COOKIES)]
    return sorted(found, key=lambda each: each.pk, reverse=True)


def classes_assisted_here(request: HttpRequest) -> list[Class]:
    named = map(store.find_class, _codes(request, _ASSISTANT_COOKIE))
    return [each for each in named if each and assistant_in(request, each)]


def forget_keys(*codes: str) -> HttpResponse:
    response = see_other("homework")
    for code in filter(_is_code, codes):
        INSTRUCTOR.forget(response, code)
    return response


def forget_instructor(request: HttpRequest) -> HttpResponse:
    """Signs out of every class's and homework's marks, and of the site's answers."""
    response = forget_keys(*_codes(request, _KEY_COOKIE))
    for code in filter(_is_code, _codes(request, _CLASS_KEY_COOKIE)):
        CLASS_INSTRUCTOR.forget(response, code)
    for code in filter(_is_code, _codes(request, _ASSISTANT_COOKIE)):
        ASSISTANT.forget(response, code)
    response.delete_cookie(INSTRUCTOR_COOKIE, samesite="Lax")
    return response


def show_new_receipt(request: HttpRequest, student: Student, receipt: str) -> HttpResponse:
    """The server keeps only its digest, so a cookie carries it to a page that can be reloaded."""
    response = see_other("homework-entry", student.homework.code, student.pk, query="receipt")
    path = response["Location"].partition("?")[0]
    set_cookie(request, response, _NEW_RECEIPT_COOKIE, receipt, path, _NEW_RECEIPT_SHOWN)
    return response


def new_receipt_in(request: HttpRequest, student: Student) -> str:
    receipt = request.COOKIES.get(_NEW_RECEIPT_COOKIE, "")
    return receipt if store.holder(student.homework, receipt) == student else ""


def member_in(request: HttpRequest) -> Member | None:
    return store.find_member(request.COOKIES.get(MEMBER_COOKIE, ""))


def member_at(request: HttpRequest, homework: Homework) -> Member | None:
    """Only if they are of that homework's class."""
    member = member_in(request) if homework.klass_id else None
    return member if member and member.klass_id == homework.klass_id else None


def student_in(request: HttpRequest, homework: Homework) -> Student | None:
    """A member comes before a receipt, which the last person at this computer may have left."""
    if member := member_at(request, homework):
        return store.entry_of(member, homework)
    return store.holder(homework, request.COOKIES.get(RECEIPT_COOKIE, ""))


def own_entries(request: HttpRequest, homework: Homework) -> list[Student]:
    """A receipt opens only its own entry, even if that is matched to a member who has others."""
    if member := member_at(request, homework):
        return list(homework.students.filter(member=member).order_by("pk"))
    holder = store.holder(homework, request.COOKIES.get(RECEIPT_COOKIE, ""))
    return [holder] if holder else []


def acting_student(request: HttpRequest, homework: Homework) -> Student:
    """A page names its student in what it posts, since another tab may have changed the cookie."""
    for student in own_entries(request, homework):
        if request.GET.get("student") == str(student.pk):
            return student
    way_in = "Open your personal link" if homework.klass_id else "Resume with your receipt"
    raise Refusal(
        "This browser is no longer signed in as the student that the page was opened for. "
        f"{way_in} in another tab, and then try again from this one.",
        403,
    )


def homework_started_here(request: HttpRequest, *first: Homework) -> list[Homework]:
    """That for which this browser has a receipt."""
    found = filter(None, map(store.find, _codes(request, _ENTRY_COOKIE)))
    return [each for each in dict.fromkeys((*first, *found)) if not member_at(request, each)]


def drafts_prefix(student: Student) -> str:
    """A browser keeps each student's code apart, since a lab's computer has many."""
    if student.member and not student.receipt_digest:
        return member_drafts_prefix(student.member)
    return f"homework-{student.homework.code}-{student.pk}."


def member_drafts_prefix(member: Member) -> str:
    """One for all of the class's homework, so that an exercise can start from last week's."""
    return f"homework-{member.klass.code}-{member.pk}."


def admit_member(
    request: HttpRequest, response: HttpResponse, member: Member, code: str, remember: bool
) -> HttpResponse:
    age = member.klass.expires - timezone.now() if remember else None
    set_cookie(request, response, MEMBER_COOKIE, code, "/", age)
    prefix, secure = member_drafts_prefix(member), request.is_secure()
    response.set_cookie(_MEMBER_ENTRY_COOKIE, prefix, age, secure=secure, samesite="Lax")
    return response


def admit_student(
    request: HttpRequest, student: Student, receipt: str, remember: bool
) -> HttpResponse:
    homework = student.homework
    response = see_other("homework-student", homework.code)
    age = homework.expires - timezone.now() if remember else None
    set_cookie(request, response, RECEIPT_COOKIE, receipt, response["Location"], age)
    name, secure = _ENTRY_COOKIE + homework.code, request.is_secure()
    response.set_cookie(name, drafts_prefix(student), age, secure=secure, samesite="Lax")
    if (member := member_at(request, homework)) and member != student.member:
        _forget_member(response)  # or the receipt's holder would work as them
    return response


def forget_student(request: HttpRequest, code: str) -> HttpResponse:
    """Signs out of the class and of every homework, and leads back to that one, if any."""
    response = see_other("homework-student", code) if code else see_other("class-join")
    _forget_member(response)
    for each in filter(_is_code, {code, *_codes(request, _ENTRY_COOKIE)}):
        response.delete_cookie(_ENTRY_COOKIE + each, samesite="Lax")
        path = reverse("homework-student", args=[each])
        response.delete_cookie(RECEIPT_COOKIE, path, samesite="Lax")
        # A response keeps one cookie under each key, and these differ only in their paths.
        response.cookies[path] = response.cookies.pop(RECEIPT_COOKIE)
    return response


def _forget_member(response: HttpResponse) -> None:
    for name in (MEMBER_COOKIE, _MEMBER_ENTRY_COOKIE):
        response.delete_cookie(name, samesite="Lax")


def _codes(request: HttpRequest, prefix: str) -> list[str]:
    return [name.removeprefix(prefix) for name in request.COOKIES if name.startswith(prefix)]


def _is_code(text: str) -> bool:
    return text.isascii() and text.isalnum()
