"""YAML as it was typed: text stays text, and every value remembers its place.

PyYAML's own loaders guess types (`No` is False, `1:30` is 90), so this builds from parser events.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NoReturn

import yaml

from simulator.scenario.codes import Cause, Code
from simulator.scenario.problems import Path, Problem, ScenarioError, quoted
from simulator.scenario.yaml import lint, recovery, repairs, syntax

MAX_DEPTH = 40
MAX_EXPANDED = 4_000_000
_NODE_WEIGHT = 20  # a value counts as this many characters, besides its text
_BYTES_A_CHARACTER = 10
_LONGEST_NUMBER = 40
_MOST_PATCHES = 30
_REREAD = 400_000  # characters that may be read again in search of more mistakes
_COLON = re.compile(r"\s*:")
_THOUSANDS = re.compile(r"(?<=[0-9]),[0-9]{3}(?![0-9])")

Place = tuple[int, int]


class Plain(str):
    """Text without quotes, which a free-form field may read as a number or a boolean."""

    __slots__ = ()


class Map(dict[str, Any]):
    def __init__(self) -> None:
        super().__init__()
        self.places: dict[str, Place] = {}
        self.key_places: dict[str, Place] = {}

    def spelling(self, key: str | int) -> str | None:
        """The key as it is written here, in whatever letter case."""
        return str(key) if key in self else next((k for k in self if k.lower() == key), None)


class Seq(list[Any]):
    def __init__(self) -> None:
        super().__init__()
        self.places: list[Place] = []


@dataclass(frozen=True, eq=False)
class Document:
    file: str
    data: Any
    problems: tuple[Problem, ...] = ()
    """Mistakes that did not stop the reading."""
    patched: frozenset[int] = frozenset()
    """Lines with a syntax error, about which there is no more to say."""
    partial: bool = False
    """Lines were skipped, so what seems to be missing may not be."""
    weight: int = 0
    """Roughly the bytes that it and the records made from it take."""
    text: str = field(default="", repr=False)
    """As it was typed."""

    def problem(
        self, path: Path, cause: str, *, key: bool = False, warning: bool = False
    ) -> Problem:
        """A problem at the value (or its key) on that path, or as near as the file goes."""
        node, place = self.data, (1, 1)
        for part in path:
            if isinstance(node, Seq) and isinstance(part, int) and part < len(node):
                node, place = node[part], node.places[part]
            elif isinstance(node, Map):
                name = node.spelling(part)
                if isinstance(name, str):
                    on_key = key or not isinstance(node[name], str)
                    node, place = node[name], (node.key_places if on_key else node.places)[name]
        return Problem(self.file, *place, cause, warning)


def read(data: bytes | str, file: str, most: int = MAX_EXPANDED) -> Document:
    """Raises ScenarioError if it is no text, or over a limit. Other mistakes are in the result."""
    text = typed = syntax.decode(
        data.encode(errors="replace") if isinstance(data, str) else data, file
    )
    lines = syntax.LINE_BREAK.split(text)
    found: list[Problem] = []
    patched, partial = set[int](), False
    echo = (0, "")  # the same complaint on the next line means that the cause lies further up
    for _ in range(min(_MOST_PATCHES, 1 + _REREAD // (len(text) + 1))):
        try:
            result = _attempt(text, file, most)
        except ScenarioError as error:
            raise ScenarioError([*found, *error.problems]) from None
        if isinstance(result, Document):
            found += [p for p in result.problems if not (partial and p.code is Code.ANCHOR)]
            everything = frozenset(patched | result.patched)
            return replace(
                result, problems=tuple(found), patched=everything, partial=partial, text=typed
            )
        *before, mistake = result
        mistake, patch = recovery.diagnose(lines, mistake)
        found += [problem for problem in before if problem.line < mistake.line]
        if mistake.line in patched or (mistake.line, mistake.cause) == echo:
            break
        found.append(mistake)
        lines = [patch.lines.get(index, line) for index, line in enumerate(lines)]
        text, partial = "\n".join(lines), partial or not patch.keeps_shape
        patched.update(index + 1 for index in patch.lines)
        if not patch.keeps_shape and mistake.code not in syntax.VALUE_CODES:
            echo = (max(patch.lines) + 2, mistake.cause)
    return Document(file, None, tuple(found), partial=True, text=typed)


def _attempt(text: str, file: str, most: int) -> Document | list[Problem]:
    """The document, or the mistakes up to the first syntax error, which is last."""
    try:
        return _DocumentBuilder(text, file, repairs.FAST_LOADER, most).build()
    except (yaml.YAMLError, UnicodeError):
        pass  # The slower parser says more about a mistake, and the same on every machine.
    builder = _DocumentBuilder(text, file, yaml.SafeLoader, most)
    try:
        return builder.build()
    except yaml.MarkedYAMLError as error:
        problem = syntax.explain(error, builder.lines, file)
    except (ValueError, OverflowError):  # PyYAML's answer to an escape beyond Unicode
        problem = Problem(file, *builder.reached, "an escape after this point is not a character")
    # A quote left open is closed by the next one in the file, and the parser trips only there.
    if builder.long_quote and builder.long_quote[1] == problem.line:
        problem = Problem(file, *builder.long_quote[0], syntax.OPEN_QUOTE)
    return [*(p for p in builder.problems if p.line < problem.line), problem]


def _place(event: yaml.Event) -> Place:
    assert event.start_mark is not None
    return event.start_mark.line + 1, event.start_mark.column + 1


class _DocumentBuilder:
    def __init__(self, text: str, file: str, loader: Any, most: int) -> None:
        self.file, self.most = file, most
        self.lines = syntax.LINE_BREAK.split(text)
        self.events: Iterator[yaml.Event] = yaml.parse(text, Loader=loader)
        self.problems: list[Problem] = []
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        self.spoilt: set[int] = set()
        self.size = 0
        self.deepest = 0
        self.reached: Place = (1, 1)
        self.unused: dict[str, Place] = {}
        self.long_quote: tuple[Place, int] | None = None
        """Where the last quoted text of several lines starts, and the line on which it ends."""

    def build(self) -> Document:
        documents: list[Any] = []
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and (value := self.node(event, 1)) is not None:
                if documents:
                    self.refuse(event, "a second document; keep one to a file")
                documents.append(value)
        for name, place in self.unused.items():
            cause = f"{quoted('&' + name)} would be lost as an anchor; quote the text"
            self.note(place, Cause(cause, Code.ANCHOR, subject=name))
        data = documents[0] if documents else None
        weight = _BYTES_A_CHARACTER * self.size
        return Document(
            self.file, data, tuple(self.problems), frozenset(self.spoilt), weight=weight
        )

    def note(self, place: Place, cause: str) -> None:
        self.problems.append(Problem(self.file, *place, cause))

    def refuse(self, event: yaml.Event, cause: str) -> NoReturn:
        self.note(_place(event), cause)
        raise ScenarioError(self.problems)

    def grow(self, event: yaml.Event, size: int, depth: int) -> None:
        self.size += size
        self.deepest = max(self.deepest, depth)
        self.reached = _place(event)
        if depth > MAX_DEPTH:
            self.refuse(event, f"nested more than {MAX_DEPTH} levels deep")
        if self.size > self.most:
            self.refuse(event, f"with aliases expanded, the file is over {self.most:,} characters")

    def node(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                cause = (
                    f"no finished anchor is named {quoted(event.anchor)}; if this is text, quote it"
                )
                self.note(_place(event), Cause(cause, Code.ANCHOR, subject=str(event.anchor)))
                self.spoilt.add(_place(event)[0])
                return Plain("?")
            self.unused.pop(event.anchor, None)
            value, size, height = self.anchors[event.anchor]
            self.grow(event, size, depth + height)
            return value
        size, deepest, self.deepest = self.size, self.deepest, 0
        self.grow(event, _NODE_WEIGHT + len(getattr(event, "value", "")), depth)
        if event.tag:
            self.note(_place(event), "YAML tags are not used here; quote text that starts with '!'")
        if isinstance(event, yaml.ScalarEvent):
            value = self.scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self.sequence(depth, flow=bool(event.flow_style))
        else:
            value = self.mapping(depth, flow=bool(event.flow_style))
        if event.anchor and isinstance(event, yaml.ScalarEvent) and not event.style:
            self.unused[event.anchor] = _place(event)
        if event.anchor:
            self.anchors[event.anchor] = (value, self.size - size, self.deepest - depth)
        self.deepest = max(self.deepest, deepest)
        return value

    def follows(self, event: Any, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Match what comes after the event on its line."""
        mark = event.end_mark
        line = self.lines[mark.line] if mark.line < len(self.lines) else ""
        return pattern.match(line, mark.column)

    def scalar(self, event: Any) -> str | None:
        for typo in lint.in_scalar(event, self.lines):
            self.note(*typo)
        if event.style in ("'", '"') and event.start_mark.line < event.end_mark.line:
            self.long_quote = (_place(event), event.end_mark.line + 1)
        if event.style:
            try:  # JSON writes an emoji as two escapes, which the parser leaves apart.
                return str(event.value.encode("utf-16", "surrogatepass").decode("utf-16"))
            except UnicodeError:
                self.refuse(event, "an escape in this text is half of a character")
        return None if event.value in ("", "null") else Plain(event.value)

    def sequence(self, depth: int, *, flow: bool) -> Seq:
        items = Seq()
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            items.append(self.node(event, depth + 1))
            items.places.append(_place(event))
            if isinstance(event, yaml.ScalarEvent) and not event.style:
                for typo in lint.in_entry(event, self.lines, flow=flow):
                    self.note(*typo)
        return items

    def mapping(self, depth: int, *, flow: bool) -> Map:
        items, merged = Map(), []
        number: str | None = None  # the key whose value the parser cut at a thousands comma
        while not isinstance(key_event := next(self.events), yaml.MappingEndEvent):
            if not isinstance(key_event, yaml.ScalarEvent):
                self.refuse(key_event, "a key must be text; quote text that starts with a brace")
            key, at = str(self.node(key_event, depth + 1) or key_event.value), _place(key_event)
            event = next(self.events)
            value = self.node(event, depth + 1)
            stray = flow and value is None and not self.follows(key_event, _COLON)
            if stray and number is not None and len(items[number]) < _LONGEST_NUMBER:
                items[number] = Plain(f"{items[number]},{key}")
                number = number if self.follows(key_event, _THOUSANDS) else None
                continue
            number = None
            if stray:
                self.note(at, lint.stray_key(key, first=not items))
            elif key[:1] in ("\u00a0", "\u202f", "\u3000") and not key_event.style:
                self.note(at, syntax.FALSE_SPACE)
            elif key == "<<":
                merged += [(at, part) for part in (value if isinstance(value, Seq) else [value])]
            elif key in items:
                first = items.key_places[key][0]
                lines = f"line {first} and line {at[0]}"
                cause = f"duplicate key {quoted(key)}: it is on {lines}; keep one"
                self.note(at, Cause(cause, Code.DUPLICATE_KEY))
            else:
                items[key], items.places[key], items.key_places[key] = value, _place(event), at
                if flow and isinstance(value, Plain) and self.follows(event, _THOUSANDS):
                    number = key
        for at, source in merged:
            if not isinstance(source, Map):
                self.note(at, Cause("'<<' merges only mappings", Code.ANCHOR))
                continue
            for key in (key for key in source if key not in items):
                items[key] = source[key]
                items.places[key], items.key_places[key] = (
                    source.places[key],
                    source.key_places[key],
                )
        return items
