from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Literal
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models.signals import post_delete
from django.utils import timezone

from catalog.core.erasing import erase_deleted
from catalog.core.fair_shares import NETWORK_LENGTH
from catalog.homework import rules
from catalog.homework.points import Attempt, Policy, best_of


@dataclass(frozen=True)
class Task:
    """A challenge or an exercise, as it was when the homework was set, or a written question."""

    number: int
    kind: Literal["challenge", "exercise", "question"]
    name: str
    """`LESSON/ID` for a challenge, and the slug for an exercise."""
    title: str
    fingerprint: str
    points: float = rules.POINTS
    """They count only in a class."""
    question: str = ""

    @cached_property
    def worth(self) -> Decimal:
        return Decimal(str(self.points))


@dataclass(frozen=True)
class Expiry:
    """When a homework or a class is deleted, and the days until which it could be kept."""

    moment: datetime

    @property
    def is_near(self) -> bool:
        return self.moment - timezone.now() < timedelta(days=rules.DAYS_WARNED)

    @property
    def earliest(self) -> date:
        return timezone.localdate(self.moment) + timedelta(days=1)

    @property
    def latest(self) -> date:
        return timezone.localdate() + timedelta(days=rules.MOST_DAYS_KEPT)

    @property
    def suggested(self) -> date:
        return min(self.earliest + timedelta(days=364), self.latest)


class Class(models.Model):
    """A term's students. Its pages are in catalog.classes, a layer above this app."""

    members: "models.Manager[Member]"
    homework: "models.Manager[Homework]"
    assistants: "models.Manager[Assistant]"

    class System(models.TextChoices):
        LIST = "list"
        CANVAS = "canvas"
        MOODLE = "moodle"
        BRIGHTSPACE = "brightspace"

    code = models.CharField(max_length=rules.CODE_LENGTH, unique=True)
    key_digest = models.CharField(max_length=64)
    title = models.CharField(max_length=rules.TITLE_LENGTH)
    expires = models.DateTimeField(db_index=True)
    """When it is deleted, with all of its homework."""
    network = models.CharField(max_length=NETWORK_LENGTH, default="")
    system = models.CharField(max_length=16, choices=System, default=System.LIST)
    """Where its roster came from, and so where its marks go."""
    headings = models.JSONField(default=dict)
    """The roster's own heading for each part of a member's `listing`."""

    @property
    def end(self) -> Expiry:
        return Expiry(self.expires)

    def keep_until(self, moment: datetime) -> None:
        """It never brings the end nearer."""
        Class.objects.filter(pk=self.pk, expires__lt=moment).update(expires=moment)
        self.expires = max(self.expires, moment)


class Member(models.Model):
    """A student on a class's roster."""

    entries: "models.Manager[Student]"
    klass_id: int

    klass = models.ForeignKey(Class, models.CASCADE, related_name="members")
    name = models.CharField(max_length=rules.NAME_LENGTH)
    listing = models.JSONField(default=dict)
    """What the roster says of them, exactly as it came: see catalog.classes.listings."""
    left = models.DateTimeField(null=True)
    """When a roster first came without them."""
    code_salt = models.CharField(max_length=32)
    code_digest = models.CharField(max_length=64, db_index=True)
    has_signed_in = models.BooleanField(default=False)

    @property
    def student_id(self) -> str:
        """The id that an instructor would know them by, if they have any."""
        ids = (self.listing.get(part) for part in ("number", "login", "email", "canvas_id"))
        return str(next(filter(None, ids), "")).removeprefix("#")  # Brightspace's

    @property
    def email(self) -> str:
        """Canvas exports no addresses, but a login is often one."""
        login = self.listing.get("login", "").removeprefix("#")
        return str(self.listing.get("email") or (login if "@" in login else ""))

    @property
    def section(self) -> str:
        return str(self.listing.get("section", ""))


class Assistant(models.Model):
    """Whoever holds its key may mark a class's work. Withdrawing the link deletes this."""

    klass = models.ForeignKey(Class, models.CASCADE, related_name="assistants")
    name = models.CharField(max_length=rules.NAME_LENGTH)
    key_digest = models.CharField(max_length=64, unique=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("klass", "name"), name="assistant_names"),)

    @property
    def code(self) -> str:
        return self.klass.code

    @property
    def expires(self) -> datetime:
        return self.klass.expires


class Homework(models.Model):
    students: "models.Manager[Student]"
    extensions: "models.Manager[Extension]"
    klass_id: int | None

    code = models.CharField(max_length=rules.CODE_LENGTH, unique=True)
    key_digest = models.CharField(max_length=64)
    title = models.CharField(max_length=rules.TITLE_LENGTH)
    note = models.TextField(blank=True)
    deadline = models.DateTimeField(db_index=True)
    time_zone = models.CharField(max_length=64)
    task_list = models.JSONField()
    network = models.CharField(max_length=NETWORK_LENGTH, default="")
    """Where it was set from."""
    klass = models.ForeignKey(Class, models.CASCADE, null=True, related_name="homework")
    kept_until = models.DateTimeField(null=True)
    """Set once its instructor has kept it longer."""
    partial_credit = models.BooleanField(default=False)
    late_penalty = models.PositiveSmallIntegerField(default=0)
    late_daily_penalty = models.PositiveSmallIntegerField(default=0)
    starter_goals = models.JSONField(default=dict)
    """Those met by each starter that its instructor has played: see catalog.homework.starters."""

    @cached_property
    def tasks(self) -> list[Task]:
        return [Task(**each) for each in self.task_list]

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def expires(self) -> datetime:
        own = self.deadline + timedelta(days=rules.DAYS_KEPT)
        return self.klass.expires if self.klass else max(own, self.kept_until or own)

    @property
    def end(self) -> Expiry:
        return Expiry(self.expires)

    @property
    def policy(self) -> Policy:
        return Policy(self.partial_credit, self.late_penalty, self.late_daily_penalty)

    @cached_property
    def extended(self) -> dict[int, datetime]:
        """By member's id. An extension lapses if the deadline is moved past it."""
        found = self.extensions.all()
        return {each.member_id: each.deadline for each in found if each.deadline > self.deadline}

    @property
    def still_extended(self) -> list[datetime]:
        """The extended deadlines that have not passed."""
        return [due for member, due in self.extended.items() if not self.is_overdue_for(member)]

    def deadline_for(self, member_id: int | None) -> datetime:
        return self.extended.get(member_id, self.deadline) if member_id else self.deadline

    def closes_for(self, member_id: int | None) -> datetime:
        """The first moment that is late. A deadline of 23:59 allows all of that minute."""
        deadline = self.deadline_for(member_id)
        to_the_minute = not (deadline.second or deadline.microsecond)
        return deadline + (timedelta(minutes=1) if to_the_minute else timedelta.resolution)

    def is_overdue_for(self, member_id: int | None) -> bool:
        return timezone.now() >= self.closes_for(member_id)

    @property
    def closes(self) -> datetime:
        return self.closes_for(None)

    @property
    def is_overdue(self) -> bool:
        return self.is_overdue_for(None)


class Extension(models.Model):
    """One member's own deadline."""

    member_id: int

    homework = models.ForeignKey(Homework, models.CASCADE, related_name="extensions")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    deadline = models.DateTimeField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("homework", "member"), name="one_extension_each"),
        )


class Student(models.Model):
    """An entry in one homework. It is its member's, and that of whoever holds its receipt.

    The name is only a label, and two students may type the same.
    """

    hand_ins: "models.Manager[HandIn]"
    homework_id: int
    member_id: int | None

    homework = models.ForeignKey(Homework, models.CASCADE, related_name="students")
    name = models.CharField(max_length=rules.NAME_LENGTH)
    receipt_digest = models.CharField(max_length=64, unique=True, null=True)
    """An entry that was made for a member has none."""
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="entries")
    """A member can have several, if they typed their name twice before there was a class."""
    seed = models.BigIntegerField()
    started = models.DateTimeField()
    network = models.CharField(max_length=NETWORK_LENGTH, default="")
    has_opened_a_task = models.BooleanField(default=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=("homework", "member"),
                condition=models.Q(receipt_digest=None),
                name="one_entry_made_for_a_member",
            ),
        )


UNCREDITED = models.Q(goals_gained=None, passed=False, is_written=False)
"""Hand-ins whose partial credit is not known."""


class HandIn(models.Model):
    """What was handed in, and when, never changes. Its mark is added later."""

    kept_runs: "models.Manager[KeptRun]"
    student_id: int

    student = models.ForeignKey(Student, models.CASCADE, related_name="hand_ins")
    task_number = models.PositiveSmallIntegerField()
    is_code = models.BooleanField()
    is_written = models.BooleanField(default=False)
    """A person marks it, and its points are in the class's history of marks."""
    answer = models.TextField()
    """An exercise's code, a written answer, or the fields of a challenge's lab as a query."""
    received = models.DateTimeField()
    size = models.PositiveIntegerField()
    """Roughly its bytes in the database."""
    kept_size = models.PositiveIntegerField(default=0, db_index=True)
    """And those of its kept runs."""

    run_tokens = models.JSONField(default=list)
    """The workshop's runs that were last opened for this code. No others can mark it."""
    marked = models.DateTimeField(null=True, db_index=True)
    passed = models.BooleanField(default=False)
    goals = models.JSONField(default=list)
    """Each has its `goal` in words, a `result` of passed, missed or not_run, and a `detail`."""
    goals_to_gain = models.PositiveSmallIntegerField(default=0)
    """How many of them the task's starting point misses."""
    goals_gained = models.PositiveSmallIntegerField(null=True)
    """How many of those it meets, less any others that it breaks. None until that is known."""
    settings = models.TextField(blank=True)
    """Those of a challenge's answer that were changes and were applied, as a query string."""
    remark = models.TextField(blank=True)
    fingerprint = models.CharField(max_length=16, blank=True)
    """Of the task, when this was marked."""
    played_by_instructor = models.BooleanField(default=False)

    class Meta:
        indexes = (
            models.Index(fields=("student", "size"), name="hand_in_sizes"),
            models.Index(fields=("is_code",), condition=UNCREDITED, name="uncredited_hand_ins"),
            # It has all that a term's marks need, so they read no answer and no goal.
            models.Index(
                fields=(
                    "student",
                    "task_number",
                    "received",
                    "marked",
                    "passed",
                    "goals_gained",
                    "goals_to_gain",
                ),
                name="hand_in_marks",
            ),
        )

    @property
    def task(self) -> Task:
        return self.student.homework.tasks[self.task_number - 1]

    @property
    def is_late(self) -> bool:
        return self.received >= self.student.homework.closes_for(self.student.member_id)

    @property
    def points(self) -> Decimal | None:
        """What it earns by itself, after any penalty. None if that is not known."""
        if self.is_written or not self.marked:
            return None
        homework = self.student.homework
        policy, closes = homework.policy, homework.closes_for(self.student.member_id)
        share = policy.share(self.passed, self.goals_gained, self.goals_to_gain)
        alone = [Attempt(self.pk, self.received, share)]
        return best_of(alone, self.task.worth, policy, closes).points

    @property
    def was_played_late(self) -> bool:
        """The later a student's browser plays the runs, the less they say of the code handed in."""
        if not (self.is_code and self.marked) or self.played_by_instructor or self.is_late:
            return False
        allowed = timedelta(minutes=rules.PLAYING_MINUTES)
        return self.marked > self.student.homework.deadline_for(self.student.member_id) + allowed

    @property
    def awaits_server(self) -> bool:
        return not (self.marked or self.is_code or self.is_written)

    @property
    def goals_met(self) -> int:
        return sum(goal["result"] == "passed" for goal in self.goals)


class KeptRun(models.Model):
    """One run of a hand-in's code, since the workshop forgets its own within hours."""

    hand_in = models.ForeignKey(HandIn, models.CASCADE, related_name="kept_runs")
    number = models.PositiveSmallIntegerField()
    """Its goal's place among the hand-in's, counted from 1."""
    spec = models.TextField()
    journal = models.TextField()
    """As JSON: each request's path, and its packed body in base 64."""
    step = models.CharField(max_length=10)
    """Where to open it: its first bad step, or "end"."""


post_delete.connect(erase_deleted, Member)
post_delete.connect(erase_deleted, Homework)
post_delete.connect(erase_deleted, Student)
