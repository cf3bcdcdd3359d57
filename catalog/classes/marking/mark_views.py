"""One student's mark for one task: marking an answer, an override and an extension."""

from datetime import timedelta
from decimal import Decimal
from typing import Any

from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from catalog.classes.marking import changes
from catalog.classes.marking.access import homework_of, marker_required, member_of
from catalog.classes.marking.forms import ExtensionForm, MarkForm
from catalog.classes.marking.term import TermCell, term_marks
from catalog.classes.models import MarkChange
from catalog.classes.serving import served
from catalog.core.errors import Refusal
from catalog.core.keys import see_other
from catalog.homework import rules
from catalog.homework.models import Class, HandIn, Homework, Member, Task
from catalog.homework.points import rounded
from catalog.homework.serving import shows_or_takes, task_of
from simulator.metering.figures import plain

COMMENTS_OFFERED = 50


@require_safe
@served
@marker_required
def next_to_mark(
    request: HttpRequest, klass: Class, assistant: str, homework_code: str, number: int
) -> HttpResponse:
    homework = homework_of(klass, homework_code)
    return _to_next(
        _queue(klass, homework, task_of(homework, number)), klass.code, homework_code, number
    )


@shows_or_takes
@served
@marker_required
def one_mark(
    request: HttpRequest, klass: Class, assistant: str, homework_code: str, number: int, pk: int
) -> HttpResponse:
    homework = homework_of(klass, homework_code)
    page = _MarkPage(klass, homework, task_of(homework, number), member_of(klass, pk), assistant)
    if request.method != "POST":
        return page.draw(request)
    if "deadline" in request.POST:
        return page.extend(request)
    return page.save(request)


class _MarkPage:
    def __init__(
        self, klass: Class, homework: Homework, task: Task, member: Member, assistant: str
    ) -> None:
        self.klass, self.homework, self.task = klass, homework, task
        self.member, self.assistant = member, assistant
        self.place = klass.code, homework.code, task.number, member.pk
        work = HandIn.objects.filter(student__homework=homework, task_number=task.number)
        own = work.filter(student__member=member).select_related("student__homework")
        self.hand_ins = list(own.order_by("-received", "-pk"))

    def save(self, request: HttpRequest) -> HttpResponse:
        form = MarkForm(self.task.worth, request.POST)
        if not form.is_valid():
            return self.draw(request, 400, posted=form)
        answer = form.cleaned_data["answer"]
        if answer is not None and answer not in self._answers():
            raise Refusal("This student has no such answer. It may have been deleted.", 404)
        if answer is None or form.cleaned_data["points"] is not None:  # or else it is skipped
            try:
                history = changes.history_of(self.member, self.homework, self.task)
                changes.record(
                    self.member, self._cell(), history, self.assistant, form.cleaned_data
                )
            except Refusal as refusal:
                return self.draw(request, refusal.status, posted=form, refusal=refusal)
        if answer is None:
            return see_other("class-mark", *self.place, query="saved")
        is_skipped = form.cleaned_data["points"] is None
        queue = _queue(self.klass, self.homework, self.task)
        here = [member for member, _ in queue].index(self.member) + is_skipped
        onward = queue[here:] + queue[: here - is_skipped]
        return _to_next(onward, *self.place[:3])

    def extend(self, request: HttpRequest) -> HttpResponse:
        if self.assistant:
            raise Refusal("Only the instructor can give an extension.", 403)
        form = ExtensionForm(self.homework, request.POST)
        if not form.is_valid():
            return self.draw(request, 400, extension=form)
        with transaction.atomic():
            if deadline := form.cleaned_data["deadline"]:
                own = {"deadline": deadline}
                self.homework.extensions.update_or_create(member=self.member, defaults=own)
                self.klass.keep_until(deadline + timedelta(days=rules.DAYS_KEPT))
            else:
                self.homework.extensions.filter(member=self.member).delete()
        return see_other("class-mark", *self.place, query="saved")

    def draw(
        self, request: HttpRequest, status: int = 200, posted: MarkForm | None = None, **more: Any
    ) -> HttpResponse:
        history, cell = changes.history_of(self.member, self.homework, self.task), self._cell()
        answer = self._answer_shown(request, cell)
        forms = {
            "override": self._form(history, None),
            "marking": self._form(history, answer.pk) if answer else None,
        }
        if posted:
            if status == 409:  # they have now been shown what stands
                data = request.POST.copy()
                data["seen"] = changes.version(history, self.task)
                posted = MarkForm(self.task.worth, data)
            kind = "marking" if request.POST.get("answer") and answer else "override"
            posted.auto_id, forms[kind] = f"{kind}_%s", posted
        own = self.homework.extended.get(self.member.pk)
        typed = f"{own.astimezone(self.homework.zone):%Y-%m-%dT%H:%M}" if own else ""
        context = {
            **{name: getattr(self, name) for name in ("klass", "homework", "task", "member")},
            **forms,
            "assistant": self.assistant,
            "hand_ins": self.hand_ins,
            "cell": cell,
            "history": history,
            "answer": answer,
            "queue": _queue(self.klass, self.homework, self.task) if answer else [],
            "comments": self._comments(),
            "extension": ExtensionForm(self.homework, initial={"deadline": typed}),
            "refusal": None,
        }
        with timezone.override(self.homework.zone):
            return render(request, "classes/marking/mark.html", context | more, status=status)

    def _cell(self) -> TermCell:
        (row,) = term_marks(self.klass, self.member, self.homework).rows
        return row.marks[self.task.number - 1]

    def _answers(self) -> dict[int, HandIn]:
        return {each.pk: each for each in self.hand_ins if each.is_written}

    def _answer_shown(self, request: HttpRequest, cell: TermCell) -> HandIn | None:
        by_name = {str(pk): each for pk, each in self._answers().items()}
        asked = request.POST.get("answer") or request.GET.get("answer")
        wanted = map(str, (asked, *cell.mark.waiting, cell.mark.counted, *by_name))
        return next((by_name[name] for name in wanted if name in by_name), None)

    def _form(self, history: list[MarkChange], answer: int | None) -> MarkForm:
        initial: dict[str, object] = {"seen": changes.version(history, self.task), "answer": answer}
        if last := next((each for each in history if each.answer_id == answer), None):
            share: Decimal | None = last.share
            initial["points"] = "" if share is None else plain(rounded(share * self.task.worth))
            initial |= {"comment": last.comment, "is_excused": last.is_excused}
        kind = "marking" if answer else "override"
        return MarkForm(self.task.worth, initial=initial, auto_id=f"{kind}_%s")

    def _comments(self) -> list[str]:
        """Those given for this task, the commonest first."""
        given = MarkChange.objects.filter(homework=self.homework, task_number=self.task.number)
        counted = given.exclude(comment="").exclude(answer=None).values_list("comment")
        ranked = counted.annotate(times=Count("pk")).order_by("-times")
        return [comment for comment, _ in ranked[:COMMENTS_OFFERED]]


def _queue(klass: Class, homework: Homework, task: Task) -> list[tuple[Member, TermCell]]:
    rows = term_marks(klass, homework=homework).rows
    return [(row.member, row.marks[task.number - 1]) for row in rows]


def _to_next(
    queue: list[tuple[Member, TermCell]], class_code: str, homework_code: str, number: int
) -> HttpResponse:
    for member, cell in queue:
        if cell.mark.waiting and not member.left:
            return see_other("class-mark", class_code, homework_code, number, member.pk)
    return see_other("class-marks", class_code)
