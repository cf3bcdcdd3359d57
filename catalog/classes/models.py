"""What markers have done, and how far students have come. A class itself is in homework's."""

from decimal import Decimal

from django.db import models

from catalog.homework import rules
from catalog.homework.models import HandIn, Homework, Member
from simulator.metering.figures import plain


class MarkChange(models.Model):
    """A marker's word on one student's task. None is edited, so together they are its history."""

    member_id: int
    homework_id: int
    answer_id: int | None

    member = models.ForeignKey(Member, models.CASCADE, related_name="mark_changes")
    homework = models.ForeignKey(Homework, models.CASCADE, related_name="+")
    task_number = models.PositiveSmallIntegerField()
    number = models.PositiveIntegerField()
    """Its place in the history. Of two markers who saw the same history, only one can take it."""
    answer = models.ForeignKey(HandIn, models.CASCADE, null=True, related_name="+")
    """The written answer that it marks. With none, it sets or takes back an override."""
    points = models.DecimalField(max_digits=7, decimal_places=2, null=True)
    out_of = models.DecimalField(max_digits=7, decimal_places=2)
    is_excused = models.BooleanField(default=False)
    comment = models.TextField(blank=True)
    automatic = models.DecimalField(max_digits=7, decimal_places=2, null=True)
    """The points that the rule gave just before."""
    assistant = models.CharField(max_length=rules.NAME_LENGTH, blank=True)
    """Their name, which outlasts their link. It is empty for the instructor."""
    made = models.DateTimeField()

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=("member", "homework", "task_number", "number"), name="one_mark_at_a_time"
            ),
        )

    @property
    def in_words(self) -> str:
        if self.points is not None:
            verb = "marked an answer" if self.answer_id else "set the mark to"
            did = f"{verb} {plain(self.points)} of {plain(self.out_of)}"
        else:
            did = "excused the student" if self.is_excused else "let the automatic mark stand"
        if not self.answer_id and self.automatic is not None:
            did += f" (the automatic mark was {plain(self.automatic)})"
        said = f": “{self.comment}”" if self.comment else "."
        return f"{self.assistant or 'The instructor'} {did}{said}"

    @property
    def share(self) -> Decimal | None:
        return None if self.points is None else self.points / self.out_of


class Progress(models.Model):
    """One task that a member has done, under the key that progress.js gives it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="progress")
    key = models.CharField(max_length=300)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("member", "key"), name="done_once"),)


class SavedItem(models.Model):
    """A piece of a member's work, under its key in their browsers' storage."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    key = models.CharField(max_length=300)
    revision = models.BigIntegerField()
    size = models.PositiveIntegerField()
    device = models.CharField(max_length=32)
    """A random name for the browser that wrote it, which can then tell its own from another's."""
    text = models.TextField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("member", "key"), name="saved_once"),)
