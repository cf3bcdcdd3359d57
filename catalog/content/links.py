"""Links in prose, which is written without knowing what a course will choose."""

import re

from django.urls import reverse

from catalog.content.library import library
from simulator.lessons.course import course


def within_course(href: str) -> str:
    """The link, or "" if it leads into a lesson or an exercise that the course leaves out."""
    file = library().course_file()
    if file.lessons is not None and _slug(href, "lessons") in course(library()).left_out:
        return ""
    if file.exercises is not None and (slug := _slug(href, "workshop")) not in file.exercises:
        return "" if slug in library().exercise_slugs() else href
    return href


def _slug(href: str, route: str) -> str:
    folder = reverse(route)
    return re.split("[/?#]", href.removeprefix(folder))[0] if href.startswith(folder) else ""
