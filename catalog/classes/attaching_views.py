"""The instructor attaches homework to a class, and says whose each typed name is.

These are under the homework's address, since only there does a browser send the homework's key.
"""

from collections import Counter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from catalog.classes import attaching
from catalog.classes.enrolment import members_of
from catalog.core.errors import Refusal
from catalog.core.keys import see_other
from catalog.homework import auth, store
from catalog.homework.models import Class, HandIn, Homework, Member, Student
from catalog.homework.names import sort_key
from catalog.homework.serving import served, shows_or_takes

NAMES_AT_ONCE = 500
"""A form can have 1,000 fields."""


@require_POST
@served
@auth.INSTRUCTOR.required
def attach(request: HttpRequest, homework: Homework) -> HttpResponse:
    klass = _taught(request, store.find_class(request.POST.get("class", "")))
    if homework.klass is None:
        attaching.attach(homework, klass)
    elif homework.klass != klass:
        raise Refusal("This homework is already in another class.", 409)
    return see_other("class-names", homework.code)


@require_POST
@served
def detach(request: HttpRequest, homework: Homework) -> HttpResponse:
    _taught(request, homework.klass)
    if not auth.holds_own_key(request, homework):
        raise Refusal("First open this homework's own secret link, or nothing would open it.", 403)
    attaching.detach(homework)
    return see_other("homework-desk", homework.code)


@shows_or_takes
@served
def names(request: HttpRequest, homework: Homework) -> HttpResponse:
    """A POST matches entries to members, or takes one match back."""
    klass = _taught(request, homework.klass)
    choices = _labelled(members_of(klass))
    typed = homework.students.exclude(receipt_digest=None).select_related("member")
    entries = sorted(typed, key=lambda each: sort_key(each.name))
    hand_ins = Counter(HandIn.objects.filter(student__in=typed).values_list("student", flat=True))
    unknown = []
    if request.method == "POST" and not (unknown := _apply(request, entries, choices)):
        return see_other("class-names", homework.code)
    loose = [each for each in entries if not each.member and hand_ins[each.pk]]
    context = {
        "klass": klass,
        "homework": homework,
        "choices": choices,
        "matched": [each for each in entries if each.member],
        "loose": loose[:NAMES_AT_ONCE],
        "loose_count": len(loose),
        "hand_ins": hand_ins,
        "unknown": unknown,
        "can_detach": auth.holds_own_key(request, homework),
    }
    return render(request, "classes/names.html", context, status=400 if unknown else 200)


def _apply(request: HttpRequest, entries: list[Student], choices: dict[str, Member]) -> list[int]:
    """Gives the entries whose answer is nobody in the class. The others are saved."""
    match, unknown = attaching.matcher(list(choices.values())), []
    for entry in entries:
        before, answer = entry.member, request.POST.get(f"entry-{entry.pk}", "").strip()
        if request.POST.get("unmatch") == str(entry.pk):
            entry.member = None
        elif answer and (member := choices.get(answer) or match(answer)):
            entry.member = member
        elif answer:
            unknown.append(entry.pk)
        elif "again" in request.POST:
            entry.member = before or match(entry.name)
        if entry.member != before:
            entry.save(update_fields=["member"])
    return unknown


def _labelled(members: list[Member]) -> dict[str, Member]:
    names = Counter(each.name for each in members)
    return {
        each.name if names[each.name] == 1 else f"{each.name} ({each.student_id or each.pk})": each
        for each in members
    }


def _taught(request: HttpRequest, klass: Class | None) -> Class:
    if klass is None or not auth.CLASS_INSTRUCTOR.holds(klass, request.COOKIES):
        raise Refusal("This needs a class. Open its secret link in this browser first.", 403)
    return klass
