"""A teaching plan in parts, as a room's host sees it beside the player."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from django.utils.safestring import SafeString

from catalog.core.routes import route_of
from catalog.lessons.writing import Writer
from simulator.lessons.lesson import Lesson


@dataclass
class PlanPart:
    title: str
    html: SafeString


def parts_of(lesson: Lesson) -> list[PlanPart]:
    """The lesson's prose alone. A part starts at each heading, and runs on across sections."""
    writer = Writer(lesson)
    parts: list[PlanPart] = []
    for section in lesson.file.sections:
        for title, html in writer.divided(section.text or "", _link_attributes):
            if title is None and parts:
                parts[-1].html += html
            else:
                parts.append(PlanPart("About this plan" if title is None else title, html))
    return parts


def _link_attributes(href: str) -> dict[str, str]:
    """The room's script reads the route, to tell which links move the room."""
    try:
        route, _ = route_of(urlsplit(href).path)
    except ValueError:
        route = ""
    return {"target": "_blank", "data-route": route}
