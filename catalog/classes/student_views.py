"""A member signs in with their personal code, sees their class, saves work and signs out."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from catalog.classes import rules, saved_work
from catalog.classes.agenda import agenda
from catalog.classes.serving import served
from catalog.core.errors import Refusal
from catalog.core.keys import PERSONAL_CODE_LENGTH, posted_key, see_other, tidy
from catalog.core.pools import Pool
from catalog.homework import auth, serving, store
from catalog.homework.models import Class
from catalog.homework.serving import shows_or_takes

_saving_pool = Pool(1, "saved-work")
"""So that no page or hand-in waits behind a class that is typing."""


@shows_or_takes
@served
def join(request: HttpRequest) -> HttpResponse:
    """A personal link, and where a code is typed. It leads on to the `homework` that asked."""
    if request.method != "POST":
        return render(request, "classes/join.html", {"member": auth.member_in(request)})
    code, wanted = tidy(posted_key(request)), store.find(request.POST.get("homework", ""))
    if (member := store.find_member(code)) is None:
        context = {"member": None, "error": _why_not(code), "homework": wanted}
        return render(request, "classes/join.html", context, status=403)
    if wanted and wanted.klass == member.klass:
        response = see_other("homework-student", wanted.code)
    else:
        response = see_other("class-student", member.klass.code)
    store.note_sign_in(member)
    return auth.admit_member(request, response, member, code, "remember" in request.POST)


@require_safe
@served
def home(request: HttpRequest, klass: Class) -> HttpResponse:
    if (member := auth.member_in(request)) is None or member.klass != klass:
        return render(request, "classes/join.html", {"member": member, "klass": klass})
    attached = member.entries.exclude(receipt_digest=None).select_related("homework", "member")
    context = {
        "klass": klass,
        "member": member,
        "agenda": agenda(member),
        "entries": [auth.drafts_prefix(each) for each in attached],
        "drafts": auth.member_drafts_prefix(member),
        "signed_in": auth.homework_started_here(request),
    }
    return render(request, "classes/student.html", context)


def _save_work(request: HttpRequest) -> HttpResponse:
    upload, member = saved_work.read_upload(request.body), auth.member_in(request)
    if member is None or auth.member_drafts_prefix(member) != upload.member:
        raise Refusal("You are no longer signed in. Sign in again with your personal code.", 403)
    rules.SAVINGS.charge(upload.member)
    return JsonResponse(saved_work.exchange(member, upload))


save_work = require_POST(serving.served(_save_work, _saving_pool.run))


@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    """It needs no database, so a student can sign out even while that is away."""
    return auth.forget_student(request, "")


def _why_not(code: str) -> str:
    if len(code) != PERSONAL_CODE_LENGTH:
        length = f"{PERSONAL_CODE_LENGTH} letters and digits"
        return f"A personal code has {length}, and this has {len(code)}."
    return "That is nobody's code. It may be mistyped, or your instructor may have replaced it."
