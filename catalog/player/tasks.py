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


def links(scenario: Scenario, pattern: Scenario | None) -> list[TaskLink]:
    """The narrated page first. Empty unless the pattern is also a program."""
    if pattern is None or not (scenario is pattern or scenario.program):
        return []
    worlds = [
        TaskLink(
            pair.world.title,
            pair.reason or f"“{pair.outline.task(pair.world.setup('normal').true_facts())}”",
            "" if pair.reason else reverse("play", args=[pair.slug]),
            pair.slug == scenario.slug,
        )
        for pair in library().pairs()
        if pair.pattern == pattern.slug
    ]
    if scenario.program and not any(task.current for task in worlds):  # a draft's, or a shared one
        here = reverse("play", args=[scenario.slug])
        worlds.append(TaskLink(scenario.world_title or "", "From the studio", here, current=True))
    narrated = TaskLink(
        "The narrated example",
        "Each step is explained. Start here.",
        reverse("play", args=[pattern.slug]),
        scenario is pattern,
    )
    return [narrated, *worlds] if worlds else []
