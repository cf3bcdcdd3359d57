"""What each agent of a recording holds, at a cost that does not grow with every prompt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import overload

from simulator.engine.trace import Block, BlockKind, Prompt
from simulator.metering.chat import Message, Schema
from simulator.metering.recipe import Extras
from simulator.metering.tokens import counter

EXACT_CHARACTERS = 4_000_000
"""In a recording with more text than this, long texts are counted from samples."""
UNSEEN = "Not in the file: instructions, tool schemas or earlier turns that the usage includes."
_PIECE = 2000
_EMPTY = Message("user", "")


@dataclass(frozen=True, slots=True, eq=False)
class View(Sequence[Block]):
    """The start of a list that only grows, and one block after it."""

    shared: list[Block]
    length: int
    last: Block

    def __len__(self) -> int:
        return self.length + 1

    def __iter__(self) -> Iterator[Block]:
        return chain(islice(self.shared, self.length), (self.last,))

    @overload
    def __getitem__(self, index: int, /) -> Block: ...
    @overload
    def __getitem__(self, index: slice, /) -> tuple[Block, ...]: ...
    def __getitem__(self, index: int | slice, /) -> Block | tuple[Block, ...]:
        if isinstance(index, slice):
            return (*self.shared[: self.length], self.last)[index]
        place = range(len(self))[index]
        return self.last if place == self.length else self.shared[place]


class Scales:
    """Counts by a family's recipe. Long text goes in pieces, which bounds the tokenizer's time."""

    def __init__(self, family: str, characters: int) -> None:
        self.counter = counter(family)
        self._stride = 1 + characters // EXACT_CHARACTERS

    def weigh(self, message: Message) -> tuple[int, int]:
        """Its tokens in a prompt, and as a reply."""
        text, more = self._apart(message.text)
        calls = []
        for call in message.calls:
            arguments, rest = self._apart(call.arguments)
            calls.append(replace(call, id="", arguments=arguments))
            more += rest
        answers = message.answers and replace(message.answers, id="", arguments="")
        short = Message(message.role, text, tuple(calls), answers)
        written = self.counter.output(short) if message.role == "assistant" else 0
        return self.counter.message(short) + more, written + more

    def _apart(self, text: str) -> tuple[str, int]:
        """A short text as it is; for a long one, nothing and its count."""
        if len(text) <= _PIECE:
            return text, 0
        sample = [text[at : at + _PIECE] for at in range(0, len(text), _PIECE * self._stride)]
        bare = self.counter.message(_EMPTY)
        tokens = sum(self.counter.message(Message("user", piece)) - bare for piece in sample)
        return "", tokens * len(text) // sum(map(len, sample))


class LoggedContext:
    def __init__(
        self, scales: Scales, schemas: tuple[Schema, ...], ids: Iterator[int], thinking: str
    ) -> None:
        self.scales = scales
        self._schemas = schemas
        self._ids = ids
        more = scales.counter.extras(Extras(thinking=thinking), with_system=True, with_tools=True)
        self._framing = Block(-3, "framing", "harness", _EMPTY, scales.counter.framing() + more)
        self._blocks: list[Block] = []
        self.clear()

    def clear(self, *, keep_system: bool = False) -> None:
        kept = [block for block in self._blocks if keep_system and block.kind == "system"]
        self._blocks, self._tokens = kept, sum(block.tokens for block in kept)
        self._offered = self._measured = False
        self._gap = 0
        """The last recorded input, less the estimate for it."""

    def add(self, kind: BlockKind, source: str, message: Message, tokens: int = -1) -> Block:
        if kind != "system":
            self.offer()
        if tokens < 0:
            tokens = self.scales.weigh(message)[0]
            if kind == "system":
                rules = self.scales.counter
                tokens += rules.system(".") - rules.message(Message("user", "."))
        return self._append(Block(next(self._ids), kind, source, message, tokens))

    def prompt(self, recorded: int | None = None) -> Prompt:
        """What it holds now. A recorded size overrules the estimate, from here on."""
        if recorded:
            self._gap = recorded - self._tokens - self._framing.tokens
            if not self._measured and self._gap > recorded // 10:
                note = Message("user", UNSEEN)
                self._append(Block(next(self._ids), "note", "harness", note, self._gap, self._gap))
                self._gap = 0
            self._measured = True
        last = self._framing
        if self._gap > 0:
            last = replace(last, tokens=last.tokens + self._gap, padding=self._gap)
        tokens = self._tokens + self._framing.tokens + self._gap
        return Prompt(View(self._blocks, len(self._blocks), last), self._schemas, tokens)

    def offer(self) -> None:
        """Add the tools' schemas, once. They follow the system prompt."""
        offered, self._offered = self._offered, True
        if self._schemas and not offered:
            tokens = self.scales.counter.tools(self._schemas, with_system=bool(self._blocks))
            self._append(Block(-2, "tools", "harness", _EMPTY, tokens))

    def _append(self, block: Block) -> Block:
        self._blocks.append(block)
        self._tokens += block.tokens
        return block
