"""Lets a pattern's page lead to its family's tour, without the player knowing of the course."""

from django import template

from catalog.content.library import library
from simulator.lessons.files import LessonFile
from simulator.lessons.tours import tours_of

register = template.Library()


@register.simple_tag
def family_tours(family: str) -> list[tuple[str, LessonFile]]:
    return list(tours_of(family, library()).items())
