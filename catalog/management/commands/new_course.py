from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.template.loader import render_to_string

from catalog.content.command import ScenarioCommand
from catalog.core import paths
from catalog.studio import starter
from catalog.studio.management import new_files
from simulator.exercises.ladder import ladder
from simulator.lessons.course import course
from simulator.library import Library
from simulator.scenario.loader import world_files


class Command(ScenarioCommand):
    help = "Start a course folder, with a course.yaml and a lesson of your own."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, metavar="DIR", help="it is made if need be")
        parser.add_argument(
            "--world",
            metavar="NAME",
            help="set the course in this world: a shipped one, or else a new one of this name",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        folder, shipped = options["folder"].absolute(), Library([paths.SCENARIOS])
        texts = _in_world(options["world"], shipped) if options["world"] else _whole(shipped)
        files = {folder / name: text for name, text in texts.items()}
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


def _whole(shipped: Library) -> dict[str, str]:
    lessons = course(shipped).lessons.values()
    context = {
        "lessons": [lesson for lesson in lessons if not lesson.file.for_instructors],
        "patterns": [scenario for scenario in shipped.scenarios() if scenario.card],
        "worlds": [world.slug for world in shipped.worlds()],
        "exercises": ladder(shipped).exercises.values(),
    }
    return {
        "course.yaml": render_to_string("course/course.yaml", context),
        "lessons/my-lesson.yaml": render_to_string("course/my-lesson.yaml"),
    }


def _in_world(name: str, shipped: Library) -> dict[str, str]:
    name = new_files.slug_of(name)
    taken = {each.lower() for each in world_files(shipped.folders)}
    world = next((each for each in shipped.worlds() if each.slug == name), None)
    if not world and name.lower() in taken:
        raise CommandError(f"the name '{name}' is taken by a shipped world; choose another name")
    texts: dict[str, str] = {
        path: render_to_string(f"course/in-a-world/{Path(path).name}", {"world": name})
        for path in ("course.yaml", "lessons/my-lesson.yaml", "exercises/my-exercise.yaml")
    }
    if not world:
        texts[f"worlds/{name}.yaml"] = starter.world(new_files.title_of(name))
    return texts
