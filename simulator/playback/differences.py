"""What a fix changes, against the failure that it mends, in plain words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from difflib import SequenceMatcher
from typing import Literal

from simulator.metering import figures
from simulator.playback.faults import describe
from simulator.playback.sentences import sentence
from simulator.playback.wording import clipped, listed
from simulator.scenario.actors import CODE, HUMAN, Agent
from simulator.scenario.harness import DURATIONS, SHARES, Harness
from simulator.scenario.scenario import Scenario, Setup
from simulator.scenario.script import Turn
from simulator.scenario.values import Duration

Change = Literal["same", "added", "removed"]

MOST_ROWS = 6
"""Changes read out for one agent. The rest are counted."""
_CONTEXT = 6
"""Unchanged words kept on each side of a change."""
_MOST_WORDS = 600
_LONGEST_PIECE = 420
_DURATIONS = DURATIONS | Agent.keys_holding(Duration)
_AGENT_KEYS = {
    "model": "Model",
    "keeps": "A summary keeps",
    "fresh": "Starts each job afresh",
    "latency": "Time for each turn",
    "system_padding": "Extra tokens in its prompt",
}


@dataclass(frozen=True)
class Piece:
    mark: Change
    text: str


@dataclass(frozen=True)
class Difference:
    subject: str
    """Harness, Faults, Facts or an agent's name."""
    label: str
    pieces: tuple[Piece, ...]

    def __str__(self) -> str:
        forms = {"same": "{}", "added": "[+{}]", "removed": "[-{}]"}
        return f"{self.label}: {' '.join(forms[p.mark].format(p.text) for p in self.pieces)}"


def failure_of(scenario: Scenario, run: str) -> str | None:
    """The failure that a fix extends, or else the nearest one above it in the file."""
    names = list(scenario.runs)
    place = names.index(run)
    candidates = (*scenario.lineage(run), *reversed(names[:place]), *names[place:])
    failures = (name for name in candidates if scenario.runs[name].kind == "failure")
    return next(failures, None) if scenario.runs[run].kind == "fix" else None


def differences(before: Setup, after: Setup) -> list[Difference]:
    return [*_settings(before, after), *_world(before, after), *_agents(before, after)]


def _settings(before: Setup, after: Setup) -> Iterator[Difference]:
    for key, field in Harness.model_fields.items():
        old, new = (_value(key, getattr(each.harness, key)) for each in (before, after))
        yield from _swap("Harness", str(field.title), old, new)


def _world(before: Setup, after: Setup) -> Iterator[Difference]:
    for fault in before.faults:
        if fault not in after.faults:
            yield Difference("Faults", "No longer", (Piece("removed", describe(fault)),))
    for fault in after.faults:
        if fault not in before.faults:
            yield Difference("Faults", "New", (Piece("added", describe(fault)),))
    old, new = before.true_facts(), after.true_facts()
    for name in old | new:
        yield from _swap("Facts", name, old.get(name, "unknown"), new.get(name, "unknown"))


def _agents(before: Setup, after: Setup) -> Iterator[Difference]:
    old, new = before.reached(), after.reached()
    for name in new:
        agent = after.agents[name]
        if name in old:
            yield from _agent(name, before.agents[name], agent)
            continue
        kind = {CODE: "program code", HUMAN: "a person"}.get(str(agent.model), str(agent.model))
        yield Difference(name, "New agent", (Piece("added", kind),))
        yield from _agent(name, Agent(model=agent.model), agent)
    for name in old:
        if name not in new:
            yield Difference(name, "No longer takes part", (Piece("removed", name),))


def _agent(name: str, old: Agent, new: Agent) -> Iterator[Difference]:
    for label, key in (("Prompt", "system"), ("Description", "description")):
        if (was := getattr(old, key) or "") != (now := getattr(new, key) or ""):
            yield Difference(name, label, _words(was, now))
    for key, label in _AGENT_KEYS.items():
        unset = "the default" if key == "keeps" else "off"
        was, now = (_value(key, getattr(each, key), unset) for each in (old, new))
        yield from _swap(name, label, was, now)
    had, has = old.tools or (), new.tools or ()
    if gained := [tool for tool in has if tool not in had]:
        yield Difference(name, "Gains tools", (Piece("added", listed(gained)),))
    if lost := [tool for tool in had if tool not in has]:
        yield Difference(name, "Loses tools", (Piece("removed", listed(lost)),))
    noun = "rule" if new.playbook else "turn"
    rows = list(dict.fromkeys(_rows(name, noun, old.turns, new.turns)))
    yield from rows[:MOST_ROWS]
    if more := len(rows[MOST_ROWS:]):
        yield Difference(name, "And", (Piece("same", figures.counted(more, "more change")),))


def _rows(name: str, noun: str, old: Sequence[Turn], new: Sequence[Turn]) -> Iterator[Difference]:
    was, now = [sentence(turn) for turn in old], [sentence(turn) for turn in new]
    found = False
    for tag, start, end, new_start, new_end in _edits(was, now):
        if tag == "equal":
            continue
        found = True
        gone = {i: _target(old[i]) for i in range(start, end) if was[i] not in now}
        for index in range(new_start, new_end):
            twin = next((i for i, target in gone.items() if target == _target(new[index])), None)
            if now[index] in was:
                label = "Repeated" if now.count(now[index]) > was.count(now[index]) else "Moved"
                yield Difference(name, f"{label} {noun}", (_piece("same", now[index]),))
            elif twin is None:
                yield Difference(name, f"New {noun}", (_piece("added", now[index]),))
            else:
                del gone[twin]
                yield Difference(name, f"Changed {noun}", _words(was[twin], now[index], 20))
        fewer = [i for i in range(start, end) if 0 < now.count(was[i]) < was.count(was[i])]
        for index in sorted([*gone, *fewer]):
            yield Difference(name, f"Dropped {noun}", (_piece("removed", was[index]),))
    if not found and tuple(old) != tuple(new):
        yield Difference(name, "Changed", (Piece("same", "wording or details; see the file"),))


def _target(turn: Turn) -> tuple[str, str | None]:
    return turn.move, turn.call or turn.ask or turn.handoff


def _edits(old: Sequence[str], new: Sequence[str]) -> Sequence[tuple[str, int, int, int, int]]:
    return SequenceMatcher(None, old, new).get_opcodes()


def _words(old: str, new: str, context: int = _CONTEXT) -> tuple[Piece, ...]:
    """Word by word, unless so little is shared that the whole of each is easier to read."""
    was, now = old.split(), new.split()
    too_long = max(len(was), len(now)) > _MOST_WORDS
    if too_long or SequenceMatcher(None, was, now).ratio() < 0.4:
        return tuple(p for p in (_piece("removed", old), _piece("added", new)) if p.text)
    pieces = []
    for tag, start, end, new_start, new_end in _edits(was, now):
        words = was[start:end]
        if tag != "equal":
            added = " ".join(now[new_start:new_end])
            pieces += [_piece("removed", " ".join(words)), _piece("added", added)]
            continue
        head, tail = words[:context] if start else [], words[-context:] if end < len(was) else []
        kept = [*head, "…", *tail] if len(words) > len(head) + len(tail) + 2 else words
        pieces.append(_piece("same", " ".join(kept)))
    return tuple(piece for piece in pieces if piece.text)


def _piece(mark: Change, text: str) -> Piece:
    return Piece(mark, clipped(text, _LONGEST_PIECE))


def _swap(subject: str, label: str, old: str, new: str) -> Iterator[Difference]:
    if old != new:
        yield Difference(subject, label, (_piece("removed", old), _piece("added", new)))


def _value(key: str, value: object, unset: str = "off") -> str:
    if value is None or isinstance(value, bool):
        return "on" if value else unset
    if isinstance(value, tuple):
        return listed(value, most=20) or "nothing"
    if isinstance(value, Decimal):
        return f"{figures.plain(value * 100)}%" if key in SHARES else f"${figures.plain(value)}"
    if isinstance(value, int):
        return figures.exact_duration(value) if key in _DURATIONS else f"{value:,}"
    return str(value)
