"""A fact's name in a spelling that its place does not fill in, so that a student sees it raw."""

import re
from collections.abc import Collection, Iterator

from simulator.scenario.problems import Path, Problem
from simulator.scenario.scenario import Scenario
from simulator.scenario.world.playbook import PlaybookRow
from simulator.scenario.world.templates import names_in, text_template

_CODE = re.compile(r"`+[^`]*`+")
# As a word of its own: in /orders/{order} or f"{order}", the braces are meant.
_BRACED = re.compile(r"(?<![^\s(#])\{(\w+)\}")


def check_placeholders(scenario: Scenario) -> Iterator[Problem]:
    world = scenario.tables
    facts = {*world.facts, *(name for rule in world.rules for name in rule.so)}
    for path, cause in (*_in_replies(scenario, facts), *_in_narration(scenario, facts)):
        yield scenario.document.problem(path, cause, warning=True)


def _in_replies(scenario: Scenario, facts: Collection[str]) -> Iterator[tuple[Path, str]]:
    for path, rows in scenario.sources[0].tables():
        for index, row in enumerate(rows):
            reply = row.say if isinstance(row, PlaybookRow) else None
            names = _BRACED.findall(_CODE.sub("", reply or ""))
            if name := next((name for name in names if name in facts), None):
                cause = f"{{{name}}} is not filled in here; for the fact's value, write ${name}"
                yield (*path, index, "say"), cause


def _in_narration(scenario: Scenario, facts: Collection[str]) -> Iterator[tuple[Path, str]]:
    for title, run in scenario.runs.items():
        texts: dict[Path, str | None] = {("takeaway",): run.takeaway}
        for index, step in enumerate(run.steps):
            texts |= {("steps", index, "title"): step.title, ("steps", index, "text"): step.text}
        for path, text in texts.items():
            names = names_in(text_template(_CODE.sub("", text or "")))
            if name := next((name for name in names if name in facts), None):
                cause = f"${name} is not filled in a step or a takeaway; write the value itself"
                yield ("runs", title, *path), cause
