"""What an agent knows: all of it is read from the messages that it holds."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from simulator.engine.calls import canonical
from simulator.engine.trace import Block
from simulator.metering.chat import Call
from simulator.scenario.world.facts import Facts, fields_in, overlaid, stated_in
from simulator.scenario.world.world import World

REQUEST = "request"


@dataclass
class Tries:
    """How one call has gone."""

    call: Call
    position: int = 0
    """Of its latest result, among the messages."""
    error: str = ""
    """The latest result, if it was an error."""
    failures: int = 0
    """In a row."""


class Knowledge:
    def __init__(self, owner: str, instructed: Facts, world: World, is_code: bool) -> None:
        """`instructed` holds the facts that the agent's system prompt and tools name."""
        self._owner, self._about = owner, world.about
        self._request_is_a_fact = world.has_decisions and REQUEST in world.facts
        self._found_in = fields_in if is_code else stated_in
        self.blocks: list[Block] = []
        self.stated: dict[str, str] = dict(instructed)
        self.tries: dict[tuple[str, str], Tries] = {}
        self.answered: dict[str, int] = {}
        """The position of each source's latest result, and of the latest request."""
        self.warned_off: set[str] = set()
        """The calls, by name, that the harness has told the agent to leave."""
        self.withheld: frozenset[str] = frozenset()
        """The tools that are missing from its prompt."""
        self._latest: dict[str, dict[str, str]] = {}
        self._votes: dict[str, Facts] = {}

    def read(self, block: Block, in_full: Callable[[Block], Block]) -> None:
        """Take in the next message. `in_full` gives the result that a pointer stands for."""
        self.blocks.append(block)
        message = block.message
        if block.kind == "receipt" or (block.kind, block.source) == ("reply", self._owner):
            return  # its own words are no evidence
        if block.kind == "observation":
            original = in_full(block)
            held = original is block or any(each.id == original.id for each in self.blocks)
            self._observe(block, original.message.text if held else message.text)
            return
        for text in (message.text, *(call.arguments for call in message.calls)):
            self._state(text)
        if block.kind == "request":
            self._latest[REQUEST] = {} if self._request_is_a_fact else {REQUEST: message.text}
            self.answered[REQUEST] = len(self.blocks)
        if block.warns_of:
            self.warned_off.add(block.warns_of)
        for call, error in block.sums_up:
            self._count(call, error)

    def seen(self, voted_on: Iterable[str] = ()) -> dict[str, str]:
        """Every name that a playbook can use, with `most.NAME` for each that is voted on."""
        seen = dict(self.stated)
        for names in self._latest.values():
            seen.update(names)
        for name in voted_on:
            votes = Counter(facts[name] for facts in self._votes.values() if name in facts)
            match votes.most_common(2):
                case [(value, _)]:
                    seen[f"most.{name}"] = value
                case [(value, most), (_, next_most)] if most > next_most:
                    seen[f"most.{name}"] = value
        return seen

    def _observe(self, block: Block, text: str) -> None:
        source, failed = block.source, block.message.error
        found = self._votes[source] = self._state(text)
        scoped = {f"{source}.{name}": value for name, value in found.items()}
        scoped.pop(f"{source}.error", None)  # a result with a key of that name has not failed
        self._latest[source] = scoped | {f"{source}.error" if failed else source: text}
        self.answered[source] = len(self.blocks)
        if call := block.message.answers:
            self._count(call, text if failed else "")

    def _state(self, text: str) -> Facts:
        if not (found := self._found_in(text, self._about)):
            return {}
        self.stated = overlaid(self.stated, found)
        return overlaid({}, found)

    def _count(self, call: Call, error: str) -> None:
        tries = self.tries.setdefault((call.name, canonical(call.arguments)), Tries(call))
        tries.position, tries.error = len(self.blocks), error
        tries.failures = tries.failures + 1 if error else 0
