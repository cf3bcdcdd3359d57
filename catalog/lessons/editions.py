"""What it took to finish each shipped lesson in earlier releases, so that it stays finished."""

import json
from pathlib import Path

from simulator.lessons.lesson import Lesson

_EDITIONS: dict[str, list[str]] = json.loads(Path(__file__).with_suffix(".json").read_bytes())
_NEED_SERVER = ("challenge", "fault")


def earlier_editions(lesson: Lesson, *, static: bool) -> list[list[str]]:
    """The keys of each edition's tasks. A static copy never counted those that need the server."""
    return [
        [
            f"{lesson.slug}/{task}"
            for task in edition.split()
            if not (static and task.startswith(_NEED_SERVER))
        ]
        for edition in _EDITIONS.get(lesson.slug, ())
    ]
