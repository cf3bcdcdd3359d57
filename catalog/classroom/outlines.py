"""A lesson as its host goes through it: what can be shown to the room, and what can be asked."""

import math
from collections.abc import Iterator
from html import unescape
from typing import Any

from django.urls import reverse
from django.utils.html import strip_tags
from django.utils.text import Truncator

from catalog.classroom.rules import CHOICE_LENGTH, CHOICES
from catalog.content.library import library
from catalog.content.markdown import as_html
from catalog.content.races import MOST_RACERS, race_url
from catalog.core.errors import Refusal
from catalog.player.find_fault import WHICH_STEP, Suspect, suspects
from catalog.player.lesson_urls import address_of, opening_address
from simulator.lessons import prose
from simulator.lessons.course import course
from simulator.lessons.files import Section
from simulator.lessons.lesson import Lesson
from simulator.scenario.problems import quoted
from simulator.scenario.teaching import Choice

Outline = dict[str, Any]
Item = dict[str, Any]
"""A section's number, kind and title, with an `address` unless it is a question."""


def find_lesson(slug: str) -> Lesson:
    whole = course(library())
    if slug in whole.broken:
        raise Refusal("That lesson has a problem. Its own page says where.", code="address")
    if slug in whole.left_out:
        raise Refusal(
            f"{whole.left_out[slug].file.title} is not part of this course.", code="address"
        )
    if slug not in whole.lessons:
        raise Refusal(f"There is no lesson called {quoted(slug)}.", code="address")
    return whole.lessons[slug]


def outline(lesson: Lesson) -> Outline:
    """A teaching plan has no items: anybody can open a room, and a plan gives the answers."""
    items = [] if lesson.file.for_instructors else _items(lesson)
    return {"slug": lesson.slug, "title": lesson.file.title, "items": items}


def address_from(lesson: Lesson, section: int) -> str:
    """What to show for a section: its own run, or the next that the lesson has, or its last."""
    shown = [item for item in outline(lesson)["items"] if "address" in item]
    if shown:
        return str(next((i for i in shown if i["section"] >= section), shown[-1])["address"])
    for each in lesson.file.sections:
        for kind, target in prose.run_links(lesson.fill(each.text or ""), inline=False):
            if kind in ("play", "show"):
                return str(address_of(lesson.linked(kind, target)[0][0]))
    raise Refusal(f"The lesson “{lesson.file.title}” has no run to show.", code="address")


def question(slug: str, section: int) -> tuple[str, list[Choice]]:
    """A lesson's question and its choices as offered, in plain text with the figures filled in."""
    lesson = find_lesson(slug)
    sections = () if lesson.file.for_instructors else lesson.file.sections
    found = sections[section - 1] if 1 <= section <= len(sections) else None
    if found and found.find_fault:
        steps = suspects(lesson, found.find_fault)
        if len(steps) > 1:
            return WHICH_STEP, _as_choices(steps)
    written = found.question if found else None
    if written is None:
        raise Refusal(f"Section {section} of this lesson is not a question.", code="no_question")
    choices = [
        each.model_copy(update={"text": _plain(lesson, each.text), "why": _plain(lesson, each.why)})
        for each in written.offered
    ]
    return _plain(lesson, written.ask), choices


def _as_choices(steps: list[Suspect]) -> list[Choice]:
    """A long run has more steps than a poll has choices, so a stretch of it is offered."""
    right = max(step.number for step in steps if step.correct)
    choices = []
    for step in steps[: math.ceil(right / CHOICES) * CHOICES][-CHOICES:]:
        events = " · ".join(entry.event.text for entry in step.entries)
        text = Truncator(" ".join(f"Step {step.number}: {events}".split())).chars(CHOICE_LENGTH)
        choices.append(Choice(text=text, why=step.why, correct=step.correct))
    return choices


def _items(lesson: Lesson) -> list[Item]:
    return [
        {"section": number, **item}
        for number, section in enumerate(lesson.file.sections, start=1)
        for item in _items_of(lesson, section, number)
    ]


def _items_of(lesson: Lesson, section: Section, number: int) -> Iterator[Item]:
    if play := section.play:
        yield _shown("Run", lesson.run_named(play.run).label, opening_address(lesson, play, number))
    elif hunt := section.find_fault:
        run = lesson.run_named(hunt.run)
        yield _shown("Find the fault", run.played.scenario.title, address_of(run))
        if len(run.played.steps) > 1:
            yield {"kind": "Question", "title": WHICH_STEP}
    elif challenge := section.challenge:
        address = reverse("challenge", args=[lesson.slug, challenge.id])
        yield _shown("Challenge", challenge.title, address)
    elif section.question:
        kind = "Prediction" if section.is_prediction else "Question"
        yield {"kind": kind, "title": _plain(lesson, section.question.ask)}
    elif section.table:
        runs = [lesson.run_named(name) for name in section.table]
        if 2 <= len(runs) <= MOST_RACERS and not any(run.experiment for run in runs):
            keys = (f"{run.played.scenario.slug}/{run.played.name}" for run in runs)
            yield _shown(
                "Race", " against ".join(run.label for run in runs), f"{race_url(keys)}&at=0"
            )


def _shown(kind: str, title: str, address: object) -> Item:
    return {"kind": kind, "title": title, "address": str(address)}


def _plain(lesson: Lesson, text: str) -> str:
    return unescape(strip_tags(as_html(lesson.fill(text), str, inline=True)))
