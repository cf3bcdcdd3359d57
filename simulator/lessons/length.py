"""How long a lesson may take. The rates are assumptions: no student was timed."""

from simulator.lessons.files import Section
from simulator.lessons.lesson import Lesson
from simulator.lessons.references import step_number

WORDS_A_MINUTE = 200
_SECONDS = {"table": 30, "trials": 30, "question": 45, "find_fault": 180, "challenge": 360}
_STEP_SECONDS = 10


def minutes(lesson: Lesson) -> int:
    """To the nearest five, since it deserves no more."""
    seconds = sum(_seconds(lesson, each) for each in lesson.file.sections if not each.is_optional)
    return max(5, 5 * round(seconds / 300))


def _seconds(lesson: Lesson, section: Section) -> float:
    if section.text:
        return 60 * len(section.text.split()) / WORDS_A_MINUTE
    if section.play:
        played = lesson.run_named(section.play.run).played
        return _STEP_SECONDS * (1 + len(played.steps) - step_number(played, section.play.step))
    return sum(seconds for kind, seconds in _SECONDS.items() if getattr(section, kind))
