"""Where a class is stuck, and who has not started. Those who have left are not counted."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from catalog.classes.models import Progress
from catalog.content.library import library
from catalog.homework.models import Class, HandIn, Homework, Member, Student, Task
from catalog.homework.names import sort_key
from catalog.lessons.editions import earlier_editions
from catalog.lessons.sections import task_key
from simulator.lessons.course import course
from simulator.lessons.lesson import Lesson


@dataclass(frozen=True)
class StuckGoal:
    homework: Homework
    task: Task
    goal: str
    misses: list[HandIn]
    """The best hand-in of each student who still misses it."""
    met: int


@dataclass(frozen=True)
class StuckLesson:
    lesson: Lesson
    finished: int
    stopped: int
    """Students who have done some of its tasks."""
    section: int
    """The number of the one that is most often their first undone, and for how many."""
    at_section: int


@dataclass(frozen=True)
class Start:
    homework: Homework
    handed_in: int
    opened: int
    """Students who have opened a task, but handed nothing in."""
    not_started: list[Member]


@dataclass(frozen=True)
class ClassStanding:
    size: int
    goals: list[StuckGoal]
    lessons: list[StuckLesson]
    starts: list[Start]
    """The nearest deadline first."""
    idle: list[Member]
    """They have started no homework and no lesson."""


def standing(klass: Class) -> ClassStanding:
    members = sorted(klass.members.filter(left=None), key=lambda each: sort_key(each.name))
    now = timezone.now()
    homeworks = sorted(klass.homework.order_by("pk"), key=lambda each: abs(each.deadline - now))
    done = defaultdict(set)
    progress = Progress.objects.filter(member__klass=klass, member__left=None)
    for member, key in progress.values_list("member", "key"):
        done[member].add(key)
    starts = _starts(members, homeworks)
    idle = {each.pk for each in members} - set(done)
    for start in starts:
        idle &= {each.pk for each in start.not_started}
    return ClassStanding(
        len(members),
        stuck_goals(homeworks),
        sorted(_lessons(list(done.values())), key=lambda each: -each.stopped),
        starts,
        [each for each in members if each.pk in idle],
    )


def stuck_goals(homeworks: list[Homework]) -> list[StuckGoal]:
    """The most missed first. A student who has passed a task is stuck on none of its goals."""
    marked = HandIn.objects.filter(
        student__homework__in=homeworks,
        student__member__isnull=False,
        student__member__left=None,
        marked__isnull=False,
        is_written=False,
    )
    place = "student__homework", "task_number", "student__member"
    passes = set(marked.filter(passed=True).values_list(*place))
    best: defaultdict[tuple[int, int], dict[int | None, HandIn]] = defaultdict(dict)
    misses = marked.filter(passed=False).select_related("student").order_by("received")
    needed = "task_number", "goals", "settings", "student__homework", "student__member"
    for each in sorted(misses.only(*needed), key=lambda each: each.goals_met):
        task, member = (each.student.homework_id, each.task_number), each.student.member_id
        if (*task, member) not in passes:
            best[task][member] = each
    passed = Counter(each[:2] for each in passes)
    found = [
        StuckGoal(homework, task, goal, missing, passed[homework.pk, task.number] + met)
        for homework in homeworks
        for task in homework.tasks
        for goal, missing, met in _by_goal(list(best[homework.pk, task.number].values()))
    ]
    return sorted(found, key=lambda each: -len(each.misses))


def _by_goal(hand_ins: list[HandIn]) -> Iterator[tuple[str, list[HandIn], int]]:
    """An exercise plays one case twice, so a hand-in can have a goal twice."""
    missing: defaultdict[str, list[HandIn]] = defaultdict(list)
    met: Counter[str] = Counter()
    for each in hand_ins:
        missed = dict.fromkeys(g["goal"] for g in each.goals if g["result"] == "missed")
        met.update({g["goal"] for g in each.goals if g["result"] == "passed"} - set(missed))
        for goal in missed:
            missing[goal].append(each)
    return ((goal, found, met[goal]) for goal, found in missing.items())


def _lessons(done_by_each: list[set[str]]) -> Iterator[StuckLesson]:
    for lesson in course(library()).for_students:
        sections = enumerate(lesson.file.sections, start=1)
        keys = {
            n: key
            for n, each in sections
            if (key := task_key(lesson, each)) and not each.is_optional
        }
        editions = earlier_editions(lesson, static=False)
        undone = (
            []
            if any(all(_is_done(key, done) for key in edition) for edition in editions)
            else [n for n, key in keys.items() if not _is_done(key, done)]
            for done in done_by_each
        )
        begun = [each for each in undone if len(each) < len(keys)]
        stops = Counter(each[0] for each in begun if each)
        if begun:
            section, most = stops.most_common(1)[0] if stops else (0, 0)
            yield StuckLesson(lesson, len(begun) - stops.total(), stops.total(), section, most)


def _is_done(key: str, done: set[str]) -> bool:
    """As in progress.js, the first release's key counts for all the tasks of its name."""
    return key in done or key.partition("@")[0] in done


def _starts(members: list[Member], homeworks: list[Homework]) -> list[Start]:
    entries = Student.objects.filter(
        homework__in=homeworks, member__isnull=False, member__left=None
    )
    started = entries.annotate(has_work=Exists(HandIn.objects.filter(student=OuterRef("pk"))))
    found: defaultdict[int, dict[int, bool]] = defaultdict(dict)
    rows = started.filter(Q(has_opened_a_task=True) | Q(has_work=True)).order_by("has_work")
    for homework, member, has_work in rows.values_list("homework", "member", "has_work"):
        found[homework][member] = has_work
    return [
        Start(
            each,
            sum(own.values()),
            len(own) - sum(own.values()),
            [m for m in members if m.pk not in own],
        )
        for each in homeworks
        for own in [found[each.pk]]
    ]
