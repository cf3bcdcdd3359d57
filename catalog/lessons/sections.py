"""What each kind of section gives its template."""

import hashlib
from dataclasses import replace
from itertools import takewhile
from typing import Any
from urllib.parse import quote

from django.http import QueryDict

from catalog.lessons.trials import trials_table
from catalog.lessons.writing import Writer, challenge_folder, race_address
from catalog.player import page
from catalog.player.find_fault import WHICH_STEP, suspects
from catalog.player.lab.query import LabQuery, spell
from catalog.player.lesson_urls import address_of, opening_address
from catalog.player.mode import Mode
from simulator.lessons.brief import goal_lines
from simulator.lessons.files import PARTS, Challenge, FindFault, Play, Section
from simulator.lessons.lesson import Lesson
from simulator.lessons.parts import shown_parts
from simulator.lessons.references import step_number
from simulator.playback.experiment import FACT

Context = dict[str, Any]


def task_key(lesson: Lesson, section: Section) -> str:
    """Its name in saved progress, if it has one. It holds when sections are added or moved.

    What follows an `@` tells apart the tasks of one name. The first release saved the name alone,
    which progress.js still counts for all of them.
    """
    if not (name := _task_name(section)):
        return ""
    key = quote(f"{lesson.slug}/{name}")  # a page lists them with spaces between
    namesakes = [each for each in lesson.file.sections if _task_name(each) == name]
    if not section.play and len(namesakes) < 2:
        return key
    detail = _task_detail(lesson, section)
    twins = [each for each in namesakes if _task_detail(lesson, each) == detail]
    place = next((n for n, each in enumerate(twins) if each is section), 0)
    return f"{key}@{detail}" + (f"-{place + 1}" if place else "")


def _task_name(section: Section) -> str:
    if section.question:
        return f"question/{_digest(section.question.first_asked or section.question.ask)}"
    if section.challenge:
        return f"challenge/{section.challenge.id}"
    if section.find_fault:
        return f"fault/{section.find_fault.run}"
    return f"play/{section.play.run}" if section.play else ""


def _task_detail(lesson: Lesson, section: Section) -> str:
    if play := section.play:
        # A step counts the same by its name as by its number.
        step = (
            "end"
            if play.step == "end"
            else step_number(lesson.run_named(play.run).played, play.step)
        )
        return _digest(f"{step} {play.view} {play.side} {play.wire}")
    question = section.find_fault.question if section.find_fault else section.question
    return _digest(" ".join(choice.text for choice in question.choices) if question else "")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def task_keys(lesson: Lesson, *, static: bool) -> list[str]:
    """What counts as progress. A static copy leaves out what only the server can mark."""
    keys = (
        task_key(lesson, section)
        for section in lesson.file.sections
        if not (section.is_optional or (static and (section.challenge or section.find_fault)))
    )
    return list(dict.fromkeys(filter(None, keys)))


def section(writer: Writer, number: int, query: QueryDict) -> Context:
    """The lesson's section of that number, counted from 1."""
    lesson, writer = writer.lesson, replace(writer, section=number)
    written = lesson.file.sections[number - 1]
    context: Context = {"number": number, "key": task_key(lesson, written)}
    if written.text:
        context["html"] = writer.paragraphs(written.text)
    elif written.play:
        shown = shown_parts(lesson.file, number)
        context["play"] = written.play
        context["without"] = [part for part in PARTS if part not in shown]
    elif written.trials:
        context["trials"] = trials_table(lesson, written.trials)
    elif written.table:
        context["table"] = _table(lesson, written.table)
    elif written.question:
        context["question"] = writer.question(written.question)
        if written.is_prediction:
            context["results"] = lesson.file.results_of(number)
    elif written.find_fault:
        answers = query if query.get("section") == str(number) else QueryDict()
        context["hunt"] = _hunt(writer, written.find_fault, answers)
    elif written.challenge:
        context["challenge"] = challenge(writer, written.challenge)
    return context


def split_opening(parts: list[Context]) -> tuple[list[Context], Context | None, list[Context]]:
    """The prose before the first player, that player and the rest, if the lesson opens that way."""
    prose = list(takewhile(lambda part: "html" in part, parts))
    rest = parts[len(prose) :]
    return (prose, rest[0], rest[1:]) if rest and "play" in rest[0] else ([], None, parts)


def player(lesson: Lesson, play: Play, number: int, *, static: bool) -> Context:
    run, address = lesson.run_named(play.run), opening_address(lesson, play, number)
    lab_query, uid = LabQuery(run.experiment), f"compact-{number}"
    offered = lesson.switchable(play)
    return page.player(
        run.played, address, lab_query, uid, static=static, mode=Mode.LESSON, only_runs=offered
    )


def challenge(writer: Writer, written: Challenge) -> Context:
    lesson = writer.lesson
    return {
        "title": written.title,
        "optional": written.optional,
        "text": writer.line(written.text),
        "hint": writer.line(written.hint),
        "why": writer.line(written.why),
        "href": challenge_folder(lesson, written),
        "assumes": writer.line(written.assumes),
        "goals": goal_lines(lesson, written),
        "solution": [_setting_in_words(written, *setting) for setting in lesson.solution(written)],
        "decisions": list(written.decisions.values()),
    }


def _setting_in_words(written: Challenge, name: str, value: object) -> tuple[str, str]:
    if name.startswith(FACT):
        decision = written.decisions[name.removeprefix(FACT)]
        return decision.title, decision.options[str(value)]
    return name, spell(name, value) or "off"


def _table(lesson: Lesson, names: tuple[str, ...]) -> Context:
    runs = [lesson.run_named(name) for name in names]
    can_race = len(runs) in (2, 3) and not any(run.experiment for run in runs)
    return {
        "rows": [(run, address_of(run)) for run in runs],
        "race": race_address(runs) if can_race else "",
    }


def _hunt(writer: Writer, written: FindFault, answers: QueryDict) -> Context:
    run, steps = writer.lesson.run_named(written.run), suspects(writer.lesson, written)
    question = writer.question(written.question)
    picked = next((each for each in steps if str(each.number) == answers.get("step")), None)
    named = next((c for c in question["offered"] if c["value"] == answers.get("name")), None)
    return {
        **question,
        "played": run.played,
        "which_step": WHICH_STEP,
        "steps": steps,
        "right": [each for each in steps if each.correct],
        "picked": picked,
        "named": named,
        "address": address_of(run, picked.number) if picked else None,
        "answered": bool(answers),
    }
