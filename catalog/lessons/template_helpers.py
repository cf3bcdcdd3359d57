"""Lets a pattern's page lead to its family's tour, without the player knowing of the course."""

from catalog.content.library import library
from simulator.lessons.files import LessonFile
from simulator.lessons.tours import tours_of


def family_tours(family: str) -> list[tuple[str, LessonFile]]:
    return list(tours_of(family, library()).items())
