"""The instructor's pages on a class's members: the roster, each member, and their codes."""

from dataclasses import asdict
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from catalog.classes import codes, spreadsheets
from catalog.classes.enrolment import enrol, members_of
from catalog.classes.forms import RosterForm
from catalog.classes.serving import served
from catalog.core.errors import Refusal
from catalog.core.keys import see_other
from catalog.homework.auth import CLASS_INSTRUCTOR
from catalog.homework.models import Class, HandIn, Member
from catalog.homework.serving import as_download, require_consent, shows_or_takes


@shows_or_takes
@served
@CLASS_INSTRUCTOR.required
def roster(request: HttpRequest, klass: Class) -> HttpResponse:
    """A POST uploads it again."""
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    if form.is_ready():
        key, given = CLASS_INSTRUCTOR.key(klass, request.COOKIES), form.cleaned_data
        try:
            changes = enrol(klass, key, given["roster"], only_add=given["only_add"])
            return see_other("class-roster", klass.code, query=urlencode(asdict(changes)))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {
        "klass": klass,
        "members": members_of(klass),
        "form": form,
        "changes": {name: n for name, n in request.GET.items() if str(n).isdecimal()},
    }
    return render(request, "classes/roster.html", context, status=400 if form.errors else 200)


@shows_or_takes
@served
@CLASS_INSTRUCTOR.required
def member(request: HttpRequest, klass: Class, pk: int) -> HttpResponse:
    """A POST replaces their code."""
    found = _member(klass, pk)
    if request.method == "POST":
        codes.renew(found, CLASS_INSTRUCTOR.key(klass, request.COOKIES))
        found.save(update_fields=["code_salt", "code_digest", "has_signed_in"])
        return see_other("class-member", klass.code, pk, query="replaced")
    context = {
        "klass": klass,
        "member": found,
        "code": codes.personal_codes(request, klass, [found])[0],
        "entries": found.entries.select_related("homework").order_by("homework__deadline", "pk"),
        "hand_ins": HandIn.objects.filter(student__member=found).count(),
    }
    return render(request, "classes/member.html", context)


@require_POST
@served
@CLASS_INSTRUCTOR.required
def delete_member(request: HttpRequest, klass: Class, pk: int) -> HttpResponse:
    require_consent(request)
    _member(klass, pk).delete()
    return see_other("class-roster", klass.code)


@require_safe
@served
@CLASS_INSTRUCTOR.required
def mail_merge(request: HttpRequest, klass: Class) -> HttpResponse:
    return as_download(spreadsheets.codes_csv(_asked_for(request, klass)), klass.title, "codes.csv")


@require_safe
@served
@CLASS_INSTRUCTOR.required
def slips(request: HttpRequest, klass: Class, pk: int | None = None) -> HttpResponse:
    shown = _asked_for(request, klass, pk)
    return render(request, "classes/slips.html", {"klass": klass, "codes": shown})


def _asked_for(
    request: HttpRequest, klass: Class, pk: int | None = None
) -> list[codes.PersonalCode]:
    """One member's, or everyone's, or with ?unused those that nobody has signed in with."""
    unused = {"has_signed_in": False} if "unused" in request.GET else {}
    members = members_of(klass, left=None, **unused) if pk is None else [_member(klass, pk)]
    return codes.personal_codes(request, klass, members)


def _member(klass: Class, pk: int) -> Member:
    if (found := klass.members.filter(pk=pk).first()) is None:
        raise Refusal("This class has no such student.", 404)
    return found
