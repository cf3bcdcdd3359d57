"""The control that moves between a pattern's narrated page and its program in each world."""

from dataclasses import dataclass

from django.urls import reverse

from catalog.content.library import library
from simulator.scenario.scenario import Scenario


@dataclass(frozen=True)
class TaskLink:
    title: str
    note: str
    """What the person asks for, or else why the pattern cannot run here."""
    url: str
    """Empty if it cannot."""
    current: bool
    is_narrated: bool = False


def links(scenario: Scenario, pattern: Scenario | None) -> list[TaskLink]:
    """The narrated page first, if the course has it. Empty unless the pattern is also a program."""
    if pattern is None or not (scenario is pattern or scenario.program):
        return []
    worlds = [
        TaskLink(
            pair.world.title,
            pair.reason or f"“{pair.outline.task(pair.world.setup('normal').true_facts())}”",
            "" if pair.reason else reverse("play", args=[pair.slug]),
            pair.slug == scenario.slug,
        )
        for pair in library().course_pairs()
        if pair.pattern == pattern.slug
    ]
    if scenario.program and not any(task.current for task in worlds):
        here = reverse("play", args=[scenario.slug])
        note = "Not in this course" if library().get(scenario.slug) else "From the studio"
        worlds.append(TaskLink(scenario.world_title or "", note, here, current=True))
    if not (scenario is pattern or library().fits_course(pattern)):
        return worlds if len(worlds) > 1 else []
    narrated = TaskLink(
        "The narrated example",
        "Each step is explained. Start here.",
        reverse("play", args=[pattern.slug]),
        scenario is pattern,
        is_narrated=True,
    )
    return [narrated, *worlds] if worlds else []
