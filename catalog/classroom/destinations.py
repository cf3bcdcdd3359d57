"""Where an address takes a room: a run, a race, a challenge or a lesson."""

import re
from dataclasses import dataclass, replace

from catalog.classroom import location, outlines, races_and_challenges, rooms
from catalog.classroom.location import Location
from catalog.classroom.models import Room
from catalog.classroom.outlines import Outline
from catalog.classroom.races_and_challenges import Detour
from catalog.core.routes import route_of


@dataclass(frozen=True)
class Destination:
    shown: Location | Detour
    lesson: Outline | None = None
    """The lesson that it was reached through. A room keeps its last one."""

    def move(self, room: Room) -> None:
        if isinstance(self.shown, Location):
            rooms.show(room, self.shown)
        else:
            rooms.take_detour(room, self.shown)
        room.lesson = self.lesson or room.lesson

    def first_run(self) -> Location:
        """A room always has a run, to come back to from a race or a challenge."""
        shown = self.shown
        return shown if isinstance(shown, Location) else location.resolve(shown["run"])

    def waiting(self) -> "Destination":
        """With a race at its starting line, so that the class can bet on it."""
        if isinstance(self.shown, Location) or self.shown["kind"] != "race":
            return self
        return replace(self, shown=self.shown | {"started": False})


def resolve(text: str) -> Destination:
    """A lesson's address may end in one of its sections, as in `#section-4`."""
    address, _, anchor = text.partition("#")
    route, arguments = route_of(location.split(address)[0])
    lesson = None
    if route == "lesson":
        lesson = outlines.find_lesson(arguments["slug"])
        section = re.fullmatch(r"section-([0-9]{1,6})", anchor)
        address = outlines.address_from(lesson, int(section[1]) if section else 1)
    shown = races_and_challenges.resolve(address) or location.resolve(address)
    return Destination(shown, outlines.outline(lesson) if lesson else None)
