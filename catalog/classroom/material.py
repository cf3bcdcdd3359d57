"""What an instructor is offered to teach from."""

from django.urls import reverse

from catalog.classroom import location
from catalog.classroom.models import Room
from catalog.content.library import library, offered_pairs
from catalog.player.url import PlayerURL
from simulator.lessons.course import course

Group = tuple[str, list[tuple[str, str]]]
"""A heading, and the title and address of each thing under it."""


def groups() -> list[Group]:
    """The lessons in their order, the patterns by family, and then each task's programs."""
    lessons = course(library()).for_students
    found = {
        "Lessons": [(each.file.title, reverse("lesson", args=[each.slug])) for each in lessons]
    }
    for family, title, address in sorted(location.openings(), key=lambda opening: opening[:2]):
        found.setdefault(family, []).append((title, str(address)))
    titles = {scenario.slug: scenario.title for scenario in library().catalog()}
    for pair in offered_pairs():
        member = titles.get(pair.pattern, pair.pattern), str(PlayerURL(pair.slug, "normal"))
        found.setdefault(f"Task: {pair.world.title}", []).append(member)
    return [(heading, members) for heading, members in found.items() if members]


def subject(room: Room) -> str:
    """What a room is showing, in a few words."""
    if room.detour:
        return str(room.detour.get("title", "A race"))
    entry = library().get(location.slug_of(room.address))
    return entry.scenario.title if entry and entry.scenario else "A run from outside the catalog"
