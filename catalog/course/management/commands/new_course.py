from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.template.loader import render_to_string

from catalog.content.command import ScenarioCommand
from catalog.core import paths
from simulator.exercises.ladder import ladder
from simulator.lessons.course import course
from simulator.library import Library


class Command(ScenarioCommand):
    help = "Start a course folder, with a course.yaml and a lesson of your own."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, metavar="DIR", help="it is made if need be")

    def handle(self, *args: Any, **options: Any) -> None:
        folder, shipped = options["folder"].absolute(), Library([paths.SCENARIOS])
        context = {
            "lessons": [
                lesson
                for lesson in course(shipped).lessons.values()
                if not lesson.file.for_instructors
            ],
            "patterns": [scenario for scenario in shipped.scenarios() if scenario.card],
            "worlds": [world.slug for world in shipped.worlds()],
            "exercises": ladder(shipped).exercises.values(),
        }
        files = {
            folder / "course.yaml": render_to_string("course/course.yaml", context),
            folder / "lessons" / "my-lesson.yaml": render_to_string("course/my-lesson.yaml"),
        }
        try:
            if taken := next((path for path in files if path.exists()), None):
                raise CommandError(f"{taken} is there already; name another folder")
            for path, text in files.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8", newline="\n")
                self.stdout.write(f"Wrote {path}")
        except OSError as error:
            raise CommandError(f"cannot write in {folder}: {error.strerror}") from None
        self.stdout.write(f"Set LOOPWALK_SCENARIOS to {folder}, and serve the site.")
