"""Who may see answer keys, model solutions and teaching plans, and who may set homework."""

from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import connection
from django.db.models import Q
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from catalog.content.library import library
from catalog.core.errors import InstructorOnly
from catalog.core.keys import digest, tidy
from catalog.core.network import is_loopback
from catalog.core.page_cache import INSTRUCTOR_COOKIE
from simulator.exercises.exercise import Exercise
from simulator.lessons.course import course
from simulator.lessons.lesson import Lesson
from simulator.scenario.problems import Problem

MEMBER_COOKIE = "loopwalk_member"
"""A personal code. There is one for the whole site, so whoever signs in replaces the last."""
_FOLDERS_WITH_ANSWERS = {"lessons", "exercises"}


def are_hidden() -> bool:
    return library().course_file().answers == "hidden"


def is_instructor(request: HttpRequest) -> bool:
    return opens(request.COOKIES.get(INSTRUCTOR_COOKIE, ""))


def shown(request: HttpRequest) -> bool:
    return not are_hidden() or is_instructor(request)


def require_shown(request: HttpRequest) -> None:
    if not shown(request):
        raise InstructorOnly("This course keeps its answers and teaching plans for the instructor.")


def others_can_reach() -> bool:
    return bool(settings.HOSTS or settings.LAN_ADDRESS)


def may_set_homework(request: HttpRequest) -> bool:
    is_alone = not others_can_reach() and is_loopback(request.META.get("REMOTE_ADDR", ""))
    return is_alone or is_instructor(request)


def may_be_instructor(request: HttpRequest | None) -> bool:
    """Whether to offer an instructor's controls. It grants nothing.

    It goes by the host's name and the instructor's cookie alone, as the page cache does.
    """
    if not others_can_reach():
        return True
    if request is None:
        return False
    if is_instructor(request):
        return True
    # Behind a proxy, every student's request may name the loopback address.
    return not settings.HOSTS and is_loopback(split_domain_port(request.headers.get("Host", ""))[0])


class SetTasks:
    """The tasks of homework that is not yet due, whose solutions this visitor may not see."""

    def __init__(self, request: HttpRequest) -> None:
        tasks = [] if is_instructor(request) else _open_tasks(request)
        self.challenges = {task["name"] for task in tasks if task["kind"] == "challenge"}
        """Each is `LESSON/ID`."""
        self._exercises = {task["name"] for task in tasks if task["kind"] == "exercise"}

    def solved_by(self, exercise: Exercise | None) -> bool:
        """An exercise's solution also solves every exercise that it follows."""
        if exercise is None:
            return False
        return exercise.slug in self._exercises or self.solved_by(exercise.previous)

    def discussed_in(self, plan: Lesson) -> bool:
        """A teaching plan that names a challenge may well give its solution."""
        words = " ".join(word for each in plan.file.sections for word in (each.text or "").split())
        return any(
            challenge.title in words or f"/challenges/{challenge.id}/" in words
            for lesson in course(library()).lessons.values()
            for challenge in lesson.challenges
            if f"{lesson.slug}/{challenge.id}" in self.challenges
        )


def _open_tasks(request: HttpRequest) -> list[dict[str, str]]:
    """An extension holds for its student, and for any visitor who could be them."""
    # That app imports this one. And export_site may find no tables, or an earlier version's.
    homework, extension = (apps.get_model("homework", name) for name in ("Homework", "Extension"))
    tables = connection.introspection.table_names()
    if homework._meta.db_table not in tables:
        return []
    since = timezone.now() - timedelta(days=1)
    recent, extended = homework.objects.all(), []
    if extension._meta.db_table in tables:
        found = extension.objects.filter(deadline__gt=since)
        if code := request.COOKIES.get(MEMBER_COOKIE):
            own = digest(tidy(code))
            classmates = Q(member__klass__members__code_digest=own)
            found = found.filter(Q(member__code_digest=own) | ~classmates)
        extended = list(found.values_list("homework", "member"))
        # Nobody can do next term's copy until it has a roster.
        unused = homework.objects.filter(klass__isnull=False, klass__members=None, students=None)
        recent = recent.exclude(pk__in=unused)
    recent = recent.filter(Q(deadline__gt=since) | Q(pk__in=dict(extended)))
    return [
        task
        for each in recent.only("deadline", "task_list")
        if not each.is_overdue
        or not all(each.is_overdue_for(member) for pk, member in extended if pk == each.pk)
        for task in each.task_list
    ]


def require_plan_shown(request: HttpRequest, plan: Lesson) -> None:
    require_shown(request)
    if SetTasks(request).discussed_in(plan):
        raise InstructorOnly("This teaching plan gives answers to homework that is not yet due.")


def plans(request: HttpRequest) -> list[Lesson]:
    """The teaching plans to list for this visitor."""
    lessons = course(library()).lessons.values() if shown(request) else ()
    found = [lesson for lesson in lessons if lesson.file.for_instructors]
    if hasattr(request, "static_copy"):  # it has no page that could say why one is withheld
        return [plan for plan in found if not SetTasks(request).discussed_in(plan)]
    return found


def may_read_files(request: HttpRequest) -> bool:
    """Whether to show the server's paths, and the lines of its files."""
    is_author = settings.LOCAL and not are_hidden() and not hasattr(request, "static_copy")
    return is_author or is_instructor(request)


def redacted(problem: Problem) -> Problem:
    """A problem as anyone may see it. The cause of one in a lesson could quote a solution."""
    path = Path(problem.file)
    if path.parent.name in _FOLDERS_WITH_ANSWERS:
        problem = replace(problem, cause="the instructor can see what is wrong here")
    return replace(problem, file=path.name)


def key() -> str:
    """It comes from the site's secret key, so every process of a site agrees on it."""
    return salted_hmac("loopwalk.answers", "", algorithm="sha256").hexdigest()[:32]


def opens(given: str) -> bool:
    return constant_time_compare(given, key())


def secret_link() -> str:
    return reverse("answers-unlock", args=[key()])


def announcement(port: int | None = None) -> str:
    """What a site that others can reach prints at start. `port` is where it listens, if known."""
    named = (host.lstrip(".") for host in settings.HOSTS if host != "*")
    host = settings.LAN_ADDRESS or next(named, "127.0.0.1")
    if settings.SECURE_SSL_REDIRECT:
        site = f"https://{host}"
    else:
        site = f"http://{host}:{port}" if port else f"http://{host}"
    return f"For the instructor only, to set homework and see answers: {site}{secret_link()}"
