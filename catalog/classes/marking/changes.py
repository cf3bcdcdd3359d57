"""Adds to a mark's history, unless somebody else has since the marker looked."""

from collections.abc import Sequence
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from catalog.classes.marking.term import TermCell
from catalog.classes.models import MarkChange
from catalog.core.errors import Refusal
from catalog.homework import rules
from catalog.homework.models import HandIn, Homework, Member, Task

_NOT_SAVED = "Yours has not been saved, and is still in the form. Save it again to use it."


def history_of(member: Member, homework: Homework, task: Task) -> list[MarkChange]:
    """The newest first."""
    found = MarkChange.objects.filter(member=member, homework=homework, task_number=task.number)
    return list(found.order_by("-number"))


def version(history: Sequence[MarkChange], task: Task) -> str:
    return f"{_last_number(history)}/{task.points:g}"


def record(
    member: Member,
    cell: TermCell,
    history: Sequence[MarkChange],
    assistant: str,
    typed: dict[str, Any],
) -> None:
    """`typed` is a MarkForm's. Saving what stands already adds nothing, so twice is harmless."""
    task, answer = cell.column.task, typed["answer"]
    said = {name: typed[name] for name in ("points", "is_excused", "comment")}
    said["out_of"] = task.worth
    standing = next((each for each in history if each.answer_id == answer), None)
    standing = standing or MarkChange(out_of=task.worth)
    if all(getattr(standing, name) == value for name, value in said.items()):
        return
    if typed["seen"] != version(history, task):
        raise Refusal(f"{_what_changed(history, typed['seen'])} {_NOT_SAVED}", 409)
    if len(history) >= rules.MARK_CHANGES:
        raise Refusal(f"A mark can be changed {rules.MARK_CHANGES} times.", 409)
    now = timezone.now()
    try:
        with transaction.atomic():
            MarkChange.objects.create(
                member=member,
                homework=cell.column.homework,
                task_number=task.number,
                number=_last_number(history) + 1,
                answer_id=answer,
                automatic=cell.mark.automatic,
                assistant=assistant,
                made=now,
                **said,
            )
            HandIn.objects.filter(pk=answer).update(marked=now)
    except IntegrityError:
        raise Refusal(f"Somebody else has just changed this. {_NOT_SAVED}", 409) from None


def _last_number(history: Sequence[MarkChange]) -> int:
    return history[0].number if history else 0


def _what_changed(history: Sequence[MarkChange], seen: str) -> str:
    if history and not seen.startswith(f"{history[0].number}/"):
        return f"While this page was open, the mark was changed. {history[0].in_words}"
    return "While this page was open, the task's points or the student's work were changed."
