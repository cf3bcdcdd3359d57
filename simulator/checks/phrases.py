"""Texts that an agent waits to see, and that differ from what it gets only in case or quotes.

Matching is exact, so `needs: [leeds]` is never met by "Leeds". These are warnings: the file plays.
"""

import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice

from simulator.checks.cases import MAX_EVENTS, trace_in
from simulator.engine.trace import Event
from simulator.scenario.actors import Agent
from simulator.scenario.problems import Path, Problem, quoted
from simulator.scenario.scenario import Scenario
from simulator.scenario.script import walk
from simulator.scenario.world.rows import Row
from simulator.scenario.world.sources import Source

_MOST_PHRASES = 1000
_STRAIGHT = str.maketrans("“”„«»‘’‚\u00a0", '"""""\'\'\' ')
_CURLY = "“”„«»‘’‚"
_UNSEEN = (
    "needs", "if_seen", "until_seen", "keeps", "has", "system", "description",
    "title", "summary", "pattern", "steps", "takeaway", "scripted", "why",
)  # fmt: skip
"""The tests themselves, an agent's prompt, and words for the student."""

Phrase = tuple[Path, str, str]
"""Where it is, the key that tests it, and its text."""


def check_phrases(scenario: Scenario) -> list[Problem]:
    """Only in the scenario's own file: a world's phrase may be met in another scenario."""
    source = scenario.sources[0]
    said = cache(partial(_events, scenario))
    given = cache(lambda reader, cases: _given(scenario, reader, said(cases)))
    problems = []
    for path, key, text in islice(_phrases(source), _MOST_PHRASES):
        reader = _agent_at(path)
        # Other cases are played only to confirm a suspicion, since that takes time.
        if _meant(text, given(reader, False)) and (meant := _meant(text, given(reader, True))):
            cause = f"'{key}' can never match {quoted(text)}: {_difference(text, meant)}"
            problems.append(source.document.problem(path, cause, warning=True))
    return problems


def _agent_at(path: Path) -> str:
    match path:
        case ("agents", str(name), *_) | ("runs", _, "agents", str(name), *_):
            return name
    return ""


def _phrases(source: Source) -> Iterator[Phrase]:
    agents = list(source.agents())
    with_playbooks = {path[-1] for path, agent in agents if agent.playbook}
    for path, agent in agents:
        yield from _in_script(path, agent)
        if agent.script or path[-1] not in with_playbooks:  # a playbook keeps names of facts
            for index, text in enumerate(agent.keeps or ()):
                yield (*path, "keeps", index), "keeps", text
    for path, rows in source.tables():
        for index, row in enumerate(rows):
            yield from (found for found in _in_row((*path, index), row) if "$" not in found[2])


def _in_script(path: Path, agent: Agent) -> Iterator[Phrase]:
    for at, turn in walk(agent.script or (), (*path, "script")):
        for index, text in enumerate(turn.needs):
            yield (*at, "needs", index), "needs", text
        for key in ("if_seen", "until_seen"):
            if text := getattr(turn, key):
                yield (*at, key), key, text


def _in_row(path: Path, row: Row) -> Iterator[Phrase]:
    if text := getattr(row, "until_seen", None):
        yield (*path, "until_seen"), "until_seen", text
    for test in row.when:
        # A list may allow for several spellings on purpose, and `not` for one that never comes.
        if test.kind == "has" and len(test.values) == 1 and not test.negated:
            yield (*path, "when", test.name, "has"), "has", test.values[0]
    for index, branch in enumerate(getattr(row, "parallel", ())):
        yield from _in_row((*path, "parallel", index), branch)


def _texts(node: object, reader: str, *, own: bool = False) -> Iterator[str]:
    """All that a file could put before that agent, whether or not a run does."""
    if isinstance(node, dict):
        for key, value in node.items():
            name = key.lower()
            if name == "agents" and isinstance(value, dict):
                for agent, spec in value.items():
                    yield from _texts(spec, reader, own=agent == reader)
            elif name not in _UNSEEN and not (own and name in ("say", "think")):
                yield key
                yield from _texts(value, reader, own=own)
    elif isinstance(node, list):
        yield from (text for item in node for text in _texts(item, reader, own=own))
    elif isinstance(node, str):
        yield node


def _events(scenario: Scenario, in_every_case: bool) -> list[Event]:
    cases = (None, *(scenario.tables.cases if in_every_case else ()))
    traces = (trace_in(scenario, run, case) for case in cases for run in scenario.runs)
    return list(islice((event for trace in traces for event in trace.events), MAX_EVENTS))


def _given(scenario: Scenario, reader: str, events: list[Event]) -> str:
    """Events add what is put together in a run: JSON, filled texts and the harness's words."""
    said = (e.text for e in events if e.actor != reader or e.kind not in ("think", "respond"))
    written = (text for each in scenario.sources for text in _texts(each.document.data, reader))
    return "\n".join(dict.fromkeys([*said, *written]))


def _folded(text: str) -> str:
    """Of the same length, so that a match can be found again in the original."""
    return text.translate(_STRAIGHT).replace("İ", "i").lower()


def _meant(text: str, given: str) -> str:
    """How a text that is never given is spelt where it nearly is."""
    if text in given:
        return ""
    bare = text.strip(_CURLY)  # typed for YAML's own quotes
    if bare in given:
        return bare
    folded = _folded(given)
    for typed in map(_folded, (text, bare)):
        if typed in folded and (found := re.search(rf"(?<!\w){re.escape(typed)}", folded)):
            return given[found.start() : found.end()]
    return ""


def _difference(text: str, meant: str) -> str:
    if len(text) != len(meant):
        return f"curly quotes are part of the text; write {quoted(meant)} without them"
    if text.lower() == meant.lower():
        return f"letter case counts; write {quoted(meant)}"
    return f"quotes and spaces must be of the same kind; write {quoted(meant)}"
