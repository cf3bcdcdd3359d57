"""How long the gradebook of 500 students and 30 tasks takes to open, over loopback.

python benchmarks/gradebook.py
"""

import json
import os
import random
import statistics
import sys
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command
from playwright.sync_api import Page
from server import ROOT, serving
from speed_browser import launched

STUDENTS, HOMEWORKS = 500, 10
REPEATS = 5
_CODE, _KEY = "BNCHMRK", "the-benchmarks-key"
_PAINTED = """() => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done({
  served_ms: performance.getEntriesByType("navigation")[0].responseEnd,
  painted_ms: performance.now(),
}))))"""


def fill(students: int) -> int:
    """Each homework has a task of each kind. Gives the number of hand-ins."""
    from django.utils import timezone

    from catalog.classes.models import MarkChange
    from catalog.core.keys import digest
    from catalog.homework import store, tasks
    from catalog.homework.models import Class, HandIn, Member, Student, Task

    luck, now = random.Random(1), timezone.now()
    klass = Class.objects.create(code=_CODE, key_digest=digest(_KEY), title="Agents", expires=now)
    members = Member.objects.bulk_create(
        Member(klass=klass, name=f"s{n}", listing={"number": f"{n:08}"}) for n in range(students)
    )
    set_tasks = [
        Task(1, "challenge", "when-to-stop/carrier-down", "The carrier is down", ""),
        Task(2, "exercise", "run-a-tool", "Run a tool", ""),
        tasks.written_question(3, "Why does your fix work?"),
    ]
    for week in range(1, HOMEWORKS + 1):
        due = now - timedelta(weeks=HOMEWORKS - week, days=3)
        details = {"title": f"Week {week}", "deadline": due, "time_zone": "UTC", "klass": klass}
        homework, _ = store.set_homework(
            set_tasks, "", partial_credit=True, late_daily_penalty=10, **details
        )
        entries = Student.objects.bulk_create(
            Student(homework=homework, member=each, name=each.name, seed=1, started=due)
            for each in members
        )
        hand_ins = HandIn.objects.bulk_create(
            HandIn(
                student=entry,
                task_number=task.number,
                is_code=task.kind == "exercise",
                is_written=task.kind == "question",
                answer="word " * 200,
                size=3000,
                received=due + timedelta(hours=luck.uniform(-100, 10)),
                marked=due,
                passed=passed,
                **({} if task.kind == "question" else _goals(0 if passed else luck.randint(1, 5))),
            )
            for entry in entries
            for task in set_tasks
            for passed in ([False] if task.kind == "question" else [False, luck.random() < 0.7])
        )
        MarkChange.objects.bulk_create(
            MarkChange(
                member=each.student.member,
                homework=homework,
                task_number=each.task_number,
                number=1,
                answer=each,
                points=luck.randint(0, 10),
                out_of=10,
                made=now,
            )
            for each in hand_ins
            if each.is_written
        )
    return HandIn.objects.count()


def _goals(missed: int) -> dict[str, object]:
    miss = {"result": "missed", "detail": "It got 12 model calls."}
    met = {"result": "passed", "detail": ""}
    goals = [
        {"goal": f"The goal of day {n} is met", **(miss if n < missed else met)} for n in range(6)
    ]
    return {"goals": goals, "goals_gained": 5 - missed, "goals_to_gain": 5}


def main() -> None:
    with TemporaryDirectory() as data:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(LOOPWALK_DATA=data, DJANGO_SETTINGS_MODULE="catalog.settings")
        sys.path.insert(0, str(ROOT))
        django.setup()
        call_command("migrate", verbosity=0)
        figures = {"hand_ins": fill(STUDENTS)}
        with (
            serving(data, "manage.py", "serve", "--port", "0") as (site, pid),
            launched() as browser,
        ):
            page, folder = browser.new_page(), f"http://{site}/classes/{_CODE}/"
            page.goto(f"{folder}unlock/#{_KEY}")
            page.wait_for_url("**/desk/")
            opened = [_open(page, f"{folder}marks/", pid) for _ in range(REPEATS)]
            figures["marks_shown"] = page.locator("tbody td a").count()
    figures |= {name: round(statistics.median(e[name] for e in opened)) for name in opened[0]}
    print(json.dumps(figures, indent=2))


def _open(page: Page, url: str, pid: int) -> dict[str, float]:
    """A busy machine changes the processor's time less than it does the clock's."""
    page.goto("about:blank")
    tools, before = page.context.new_cdp_session(page), _cpu_ms(pid)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})
    response = page.goto(url)
    if not (response and response.ok):
        raise SystemExit("The gradebook did not open.")
    times: dict[str, float] = page.evaluate(_PAINTED)
    spent = {
        each["name"]: each["value"] for each in tools.send("Performance.getMetrics")["metrics"]
    }
    tools.detach()
    return times | {
        "server_cpu_ms": _cpu_ms(pid) - before,
        "page_cpu_ms": 1000 * spent["TaskDuration"],
    }


def _cpu_ms(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return 1000 * (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


if __name__ == "__main__":
    main()
