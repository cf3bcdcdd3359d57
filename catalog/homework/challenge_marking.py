"""Has challenges marked after they have been stored, one at a time, in another process.

The database is the queue: whatever has no mark is due, so a restart loses nothing. So is a miss
whose partial credit is needed and not known.
"""

import logging
import pickle
import threading
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from urllib.parse import urlencode

from cachetools import TTLCache
from django.db import DatabaseError, InterfaceError, connection
from django.db.models import Q, QuerySet
from django.http import QueryDict
from django.utils import timezone

from catalog.content.library import library
from catalog.core.workers import WorkerPool
from catalog.homework import arrivals, starters, tasks
from catalog.homework.challenge_goals import mark_challenge
from catalog.homework.models import UNCREDITED, HandIn
from catalog.homework.store import storable
from catalog.lessons.views import read_settings
from catalog.trials.batch import prepare
from simulator.lessons.lesson import Lesson

_GIVE_WAY_SECONDS = 1
_RETRY_SECONDS = 600
_CPU_SECONDS = 10

logger = logging.getLogger(__name__)
_thread = ThreadPoolExecutor(1, "homework-marking")
_not_queued = threading.Lock()
_failed: TTLCache[int, bool] = TTLCache(10_000, _RETRY_SECONDS)
_workers = WorkerPool(prepare=prepare, low_priority=True)
"""It starts with the first hand-in, so a site with no homework pays nothing for it."""


def wake() -> None:
    """Have all that is due marked. It returns at once."""
    if _not_queued.acquire(blocking=False):
        _thread.submit(_mark_all)


def _mark_all() -> None:
    _not_queued.release()
    is_needed = Q(marked=None) | Q(student__homework__partial_credit=True)
    due = HandIn.objects.filter(UNCREDITED, is_needed, is_code=False)
    due = due.select_related("student__homework")
    try:
        starters.give_credit()
        for pk in _in_turns(due):
            if not threading.main_thread().is_alive():  # the server is stopping
                return
            if pk not in _failed:
                arrivals.quiet.wait(_GIVE_WAY_SECONDS)
                if hand_in := due.filter(pk=pk).first():
                    _try_to_mark(hand_in)
    except (DatabaseError, InterfaceError) as error:
        logger.warning("Homework cannot be marked without the database: %s", error)
    finally:
        connection.close()


def _in_turns(due: QuerySet[HandIn]) -> Iterator[int]:
    """Homeworks take turns, and so do their students, so that nobody's pile holds up the rest."""
    taken: set[int] = set()
    homeworks: Counter[int] = Counter()
    students: Counter[int] = Counter()
    rows = due.values_list("student__homework", "student", "pk")
    while waiting := [row for row in rows.all() if row[2] not in taken]:
        homework, student, pk = min(waiting, key=lambda r: (homeworks[r[0]], students[r[1]], r[2]))
        homeworks[homework] += 1
        students[student] += 1
        taken.add(pk)
        yield pk


def _try_to_mark(hand_in: HandIn) -> None:
    """One that cannot be marked stays due, and holds up no other."""
    try:
        with library().pinned():
            content = tasks.content_of(hand_in.task)
            mark = _mark(hand_in, content) if isinstance(content, tasks.LessonChallenge) else None
    except Exception:
        logger.exception("Hand-in %s could not be marked.", hand_in.pk)
        _failed[hand_in.pk] = True
        return
    if mark and hand_in.marked:  # the mark that it has stands
        gain = {name: mark[name] for name in ("goals_gained", "goals_to_gain")}
        HandIn.objects.filter(pk=hand_in.pk).update(**gain)
    elif mark:
        HandIn.objects.filter(pk=hand_in.pk, marked=None).update(marked=timezone.now(), **mark)


def _mark(hand_in: HandIn, content: tasks.LessonChallenge) -> dict[str, object]:
    asked = read_settings(content.lesson, content.challenge, QueryDict(hand_in.answer))
    challenge = _pickled(content.lesson, content.challenge.id)
    ignored = "; ".join(list(asked.errors.values())[:5])
    seed, settings = hand_in.student.seed, asked.experiment.settings
    return {
        **_workers.run(mark_challenge, challenge, seed, settings, seconds=_CPU_SECONDS),
        "settings": urlencode(asked.changes),
        "remark": storable(f"Marked without what could not be applied: {ignored}.") * bool(ignored),
        "fingerprint": tasks.fingerprint(content),
    }


@lru_cache(maxsize=16)
def _pickled(lesson: Lesson, name: str) -> bytes:
    challenge = next(each for each in lesson.challenges if each.id == name)
    return pickle.dumps((lesson.days(challenge), lesson.solution(challenge)))
