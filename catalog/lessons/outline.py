"""What a lesson says of itself before it starts: its length and its contents."""

from dataclasses import dataclass

from catalog.content.markdown import headings
from simulator.lessons.length import minutes
from simulator.lessons.lesson import Lesson
from simulator.metering.figures import counted

_TASKS = {
    "play": "player",
    "question": "question",
    "find_fault": "find-the-fault exercise",
    "challenge": "challenge",
}


@dataclass(frozen=True)
class LessonOutline:
    minutes: int
    headings: list[tuple[str, str]]
    """The id and the words of each."""
    tasks: list[str]
    """How many it has of each kind, in words."""


def outline(lesson: Lesson) -> LessonOutline:
    sections = [section for section in lesson.file.sections if not section.is_optional]
    counts = {noun: sum(bool(getattr(s, kind)) for s in sections) for kind, noun in _TASKS.items()}
    return LessonOutline(
        minutes(lesson),
        [each for section in sections for each in headings(lesson.fill(section.text or ""))],
        [counted(count, noun) for noun, count in counts.items() if count],
    )
