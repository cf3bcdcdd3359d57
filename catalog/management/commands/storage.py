import shutil
from argparse import ArgumentParser
from collections import Counter
from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Count, QuerySet, Sum
from django.utils import timezone

from catalog.classes.models import SavedItem
from catalog.classes.rules import ALL_SAVED_BYTES
from catalog.classroom import rooms
from catalog.classroom.models import Room, Vote
from catalog.core import paths
from catalog.core.erasing import erase_deleted
from catalog.core.errors import storage_trouble
from catalog.core.fair_shares import NETWORK_LENGTH, delete_in_turns, size_of
from catalog.core.keys import (
    tidy,
)
from catalog.homework import rules
from catalog.homework import store as homework_store
from catalog.homework.models import Class, HandIn, Homework, Student
from catalog.studio import options as studio
from catalog.studio import store as studio_store
from catalog.studio.models import Draft, Share
from catalog.workshop import options as workshop
from catalog.workshop.models import Run
from simulator.metering.figures import counted
from simulator.scenario.problems import quoted

IDLE = timedelta(minutes=30)
SHOWN = 5


class Command(BaseCommand):
    help = "Show what the site stores and who holds the most, and free space."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--free", action="store_true", help="delete what has expired, and idle runs")
        add("--delete-homework", metavar="CODE", help="with its entries and hand-ins")
        add("--delete-class", metavar="CODE", help="with its roster and its homework")
        add("--delete-network", metavar="TAG", help="all that it holds, but homework and hand-ins")
        add(
            "--compact", action="store_true", help="give freed space back to the disk; writers wait"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            migrations = MigrationExecutor(connection)
            if migrations.migration_plan(migrations.loader.graph.leaf_nodes()):
                raise CommandError("this version has not served that data yet. Start it once first")
            if options["delete_homework"] is not None:
                self._delete_homework(options["delete_homework"])
            if options["delete_class"] is not None:
                self._delete_class(options["delete_class"])
            if options["delete_network"] is not None:
                self._delete_network(options["delete_network"])
            if options["free"]:
                self._free()
            if options["compact"]:
                connection.cursor().execute(
                    "VACUUM" if connection.vendor == "sqlite" else "VACUUM FULL"
                )
                erase_deleted()
            largest = [*_largest_homeworks(), *_largest_classes(), *_largest_networks()]
            self.stdout.write("\n".join([*_totals(), *largest]))
        except DatabaseError as error:
            raise CommandError(f"{storage_trouble(error)} ({error})") from None

    def _delete_homework(self, code: str) -> None:
        if (homework := homework_store.find(tidy(code))) is None:
            raise CommandError(f"no homework has the code {quoted(code)}")
        _delete(HandIn.objects.filter(student__homework=homework))
        homework.delete()
        self.stdout.write(f"Deleted {quoted(homework.title)}.")

    def _delete_class(self, code: str) -> None:
        if (klass := homework_store.find_class(tidy(code))) is None:
            raise CommandError(f"no class has the code {quoted(code)}")
        _delete(HandIn.objects.filter(student__homework__klass=klass))
        _delete(SavedItem.objects.filter(member__klass=klass))
        klass.delete()
        self.stdout.write(f"Deleted {quoted(klass.title)}.")

    def _delete_network(self, tag: str) -> None:
        if len(tag) != NETWORK_LENGTH:
            raise CommandError(f"{quoted(tag)} is not a network's tag. They are listed by: storage")
        deleted = {
            "run": _delete(Run.objects.filter(owner__startswith=f"{tag}/")),
            "draft": _delete(Draft.objects.filter(network=tag)),
            "share": _delete(Share.objects.filter(network=tag)),
            "room": _delete(Room.objects.filter(network=tag)),
            "student": _delete(Student.objects.filter(network=tag, hand_ins=None)),
        }
        erase_deleted()
        self.stdout.write(f"Deleted {', '.join(counted(n, what) for what, n in deleted.items())}.")

    def _free(self) -> None:
        for sweep in (rooms.sweep, homework_store.sweep, studio_store.sweep):
            sweep()
        idle = _delete(Run.objects.filter(used__lt=timezone.now() - IDLE))
        self.stdout.write(f"Deleted what had expired, and {counted(idle, 'idle run')}.")


def _delete(rows: QuerySet[Any]) -> int:
    keys = list(rows.values_list("pk", flat=True))
    delete_in_turns(rows, keys)
    return len(keys)


def _totals() -> list[str]:
    keeping = HandIn.objects.filter(kept_size__gt=0)
    stores: list[tuple[str, QuerySet[Any], str, int]] = [
        ("hand-ins", HandIn.objects.all(), "size", rules.STORED_BYTES),
        ("their kept runs", keeping, "kept_size", rules.ALL_KEPT_RUNS_BYTES),
        ("saved work", SavedItem.objects.all(), "size", ALL_SAVED_BYTES),
        ("runs", Run.objects.all(), "size", workshop.MAX_STORED_BYTES),
        ("drafts", Draft.objects.all(), "size", studio.DRAFTS_BYTES),
        ("shares", Share.objects.all(), "size", studio.SHARES_BYTES),
    ]
    lines = [
        f"{name:<16}{rows.count():>10,}{_mb(size_of(rows, column)):>12} of {most // 10**6:,} MB"
        for name, rows, column, most in stores
    ]
    tables = {"homeworks": Homework, "classes": Class, "rooms": Room, "votes": Vote}
    for name, model in tables.items():
        lines.append(f"{name:<16}{model._default_manager.count():>10,}")
    if connection.vendor == "sqlite":
        folder = paths.data_folder()
        size = sum(file.stat().st_size for file in folder.glob(f"{paths.DATABASE}*"))
        free = shutil.disk_usage(folder).free
        lines.append(f"\nThe database takes {_mb(size)} in {folder}, where {_mb(free)} are free.")
    return lines


def _largest_homeworks() -> list[str]:
    measured = Homework.objects.annotate(
        size=Sum("students__hand_ins__size", default=0), entries=Count("students", distinct=True)
    )
    rows = measured.order_by("-size", "-entries").values_list("code", "size", "entries", "title")
    lines = [
        f"{code:<16}{_mb(size):>10}  {counted(entries, 'student')}  {quoted(title)}"
        for code, size, entries, title in rows[:SHOWN]
    ]
    return (
        [f"\nThe largest homeworks, of {_mb(rules.HOMEWORK_BYTES)} each:", *lines] if lines else []
    )


def _largest_classes() -> list[str]:
    classes = Class.objects.annotate(size=Count("members")).order_by("-size")[:SHOWN]
    lines = [
        f"{code:<16}{counted(size, 'student')}, until {expires:%Y-%m-%d}  {quoted(title)}"
        for code, size, expires, title in classes.values_list("code", "size", "expires", "title")
    ]
    return ["\nThe largest classes:", *lines] if lines else []


def _largest_networks() -> list[str]:
    sizes: Counter[str] = Counter()
    for owner, size in (
        *Run.objects.values_list("owner").annotate(Sum("size")),
        *Draft.objects.values_list("network").annotate(Sum("size")),
        *Share.objects.values_list("network").annotate(Sum("size")),
    ):
        sizes[owner.partition("/")[0]] += size
    opened = Counter(Room.objects.values_list("network", flat=True))
    empty = Counter(Student.objects.filter(hand_ins=None).values_list("network", flat=True))
    leading = (tag for held in (sizes, opened, empty) for tag, _ in held.most_common(SHOWN))
    lines = [
        f"{tag:<16}{_mb(sizes[tag]):>10}  {counted(opened[tag], 'room')}, "
        f"{counted(empty[tag], 'student')} with no hand-in"
        for tag in dict.fromkeys(leading)
        if len(tag) == NETWORK_LENGTH
    ]
    return ["\nThe networks that hold the most:", *lines] if lines else []


def _mb(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"
