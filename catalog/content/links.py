"""Links in prose, which is written without knowing what a course will choose."""

import re

from django.urls import reverse

from catalog.content.library import library
from simulator.lessons.course import course


def within_course(href: str) -> str:
    """The link, or "" if it leads into a lesson that the course leaves out."""
    folder = reverse("lessons")
    if not href.startswith(folder) or library().course_file().lessons is None:
        return href
    slug = re.split("[/?#]", href.removeprefix(folder))[0]
    return "" if slug in course(library()).left_out else href
