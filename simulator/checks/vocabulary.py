"""The names and values that a scenario's facts can have, as far as its files show."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from simulator.checks.mentions import GIVING, Mention, Role, pairs_in
from simulator.scenario.record import Record
from simulator.scenario.world.rows import UNREAD, written_out
from simulator.scenario.world.sources import Source

_PREFIXES: dict[str, tuple[str, ...]] = {
    "answers": ("args",),
    "judge": ("now", "reply", "typed"),
}


class Vocabulary:
    def __init__(self, sources: tuple[Source, ...], found: list[Mention], rows: list[Any]) -> None:
        """`rows` are the playbooks as they are written out."""
        self.tools = {name for source in sources for name in source.file.tools}
        self.agents = {str(path[-1]) for source in sources for path, _ in source.agents()}
        self._has_subjects = any(source.file.about for source in sources)
        self.given: dict[str, set[str]] = {role: set() for role in GIVING}
        self.values: defaultdict[str, set[str]] = defaultdict(set)
        self.tested: defaultdict[str, set[str]] = defaultdict(set)
        claims = [claim for source in sources for claim in written_out(source.file.claims)]
        self.stated = {name for claim in claims for name in (claim.fact, UNREAD)}
        for text in set(_texts((*(source.file for source in sources), *rows))):
            for name, value in pairs_in(text):
                self.stated.add(name)
                self.values[name].add(value)
        for mention in found:
            if mention.role in GIVING:
                self.given[mention.role].add(mention.name)
                self.values[mention.name].update(mention.values)
        self.at_start = self.given["facts"] | self.given["change"]
        self._true = self.at_start | self.given["sets"] | self.given["so"]
        self._any = self._true | self.stated
        self._sources = self.tools | self.agents | {"request"}
        self._plain = {
            "prompt": self.at_start,
            "after": self._sources,
            "answers": self._true,
            "judge": self._true | self.tools | {"reply"},
            "seen": self._any | self._sources,
        }
        for mention in found:
            if mention.role in self._plain:
                self.tested[self.fact(mention) or mention.name].update(mention.values)

    def fact(self, mention: Mention) -> str | None:
        """The fact that a name stands for, without its source or subject. None if none can."""
        name, role = mention.name, mention.role
        if name in self._plain[role]:
            return name
        prefix, _, rest = name.partition(".")
        if not self._is_prefix(role, prefix):
            return self._without_subject(name) if role == "seen" else None
        if (
            rest in self._any
            or (rest, role) == ("error", "seen")
            or (prefix == "typed" and rest in self.tools)
        ):
            return rest
        return self._without_subject(rest)

    def choices(self, role: Role, name: str) -> list[str]:
        """The names that might have been meant."""
        prefix, dot, rest = name.partition(".")
        if not dot or role in ("prompt", "after"):
            return sorted(self._plain[role])
        if self._is_prefix(role, prefix):
            return sorted(f"{prefix}.{each}" for each in (*self._any, "error"))
        prefixes = (*self._plain[role], *_PREFIXES.get(role, ("most",)))
        return sorted(f"{each}.{rest}" for each in prefixes if each != prefix)

    def _is_prefix(self, role: Role, prefix: str) -> bool:
        if role == "seen":
            return prefix == "most" or prefix in self._sources
        return prefix in _PREFIXES.get(role, ()) or (role == "judge" and prefix in self.tools)

    def _without_subject(self, name: str) -> str | None:
        fact = name.partition(".")[0]
        return fact if self._has_subjects and fact in self._any else None


def _texts(value: Any) -> Iterator[str]:
    """Every text in a file: any that holds `"name": value` may reach an agent."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Record):
        yield from _texts(value.given())
    elif isinstance(value, tuple | Mapping):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(part)
