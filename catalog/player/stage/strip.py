"""The context strip: what the agent in the spotlight holds, as blocks sized by their tokens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from catalog.player.stage.cues import Cue, happens, percent
from catalog.player.stage.window import Window
from simulator.engine.trace import Block, Event
from simulator.playback.replay import Replay

_MOST_PIECES = 100
_LABELS = {
    "system": "system",
    "schemas": "tools",
    "request": "request",
    "act": "actions",
    "observe": "results",
    "think": "replies",
    "error": "errors",
    "guard": "from the harness",
    "hatched": "padding",
}


@dataclass(frozen=True)
class StripPiece:
    hue: str
    x: str
    width: str
    padding: bool
    cue: Cue | None = None


@dataclass
class Strip:
    """One context for as long as it only grows."""

    agent: str
    blocks: tuple[Block, ...] = ()
    pieces: list[StripPiece] = field(default_factory=list)
    cue: Cue = field(default_factory=lambda: Cue({0: "off"}))


def hue(block: Block) -> str:
    """Which of the page's colours a block takes."""
    if block.message.error:
        return "error"
    if block.kind == "reply":
        return "act" if block.message.calls else "think"
    hues = {"system": "system", "tools": "schemas", "request": "request", "observation": "observe"}
    return hues.get(block.kind, "guard")


def pieces(block: Block, start: int, whole: int, cue: Cue | None = None) -> list[StripPiece]:
    """A block's text, and then its padding if it has any."""
    text = block.tokens - block.padding
    parts = ((start, text, False), (start + text, block.padding, True))
    return [
        StripPiece(hue(block), percent(x, whole), percent(size, whole), padding, cue)
        for x, size, padding in parts
        if size
    ]


def visible(blocks: Sequence[Block], whole: int) -> Iterator[Block]:
    """Of very many blocks, neighbours that are too thin to see are drawn as the largest of them."""
    if len(blocks) <= _MOST_PIECES:
        yield from blocks
        return
    thin: list[Block] = []
    tokens = 0
    for place, block in enumerate(blocks, start=1):
        thin.append(block)
        tokens += block.tokens
        if tokens * _MOST_PIECES >= whole or place == len(blocks):
            yield replace(max(thin, key=lambda each: each.tokens), tokens=tokens)
            thin, tokens = [], 0


def spotlights(played: Replay) -> list[Event | None]:
    """For each step from 0, the latest event of an agent that has a context."""
    latest: list[Event | None] = [None]
    for step in played.steps:
        events = reversed(played.trace.events[step.start : step.end])
        latest.append(next((event for event in events if event.context.tokens), latest[-1]))
    return latest


def strips(played: Replay, window: Window) -> list[Strip]:
    whole = max(event.context.tokens for event in played.trace.events)
    drawn: list[Strip] = []
    current: dict[str, Strip] = {}
    shown: Strip | None = None
    for number, event in enumerate(spotlights(played)):
        if event is None or number not in window.steps:
            continue
        agent = event.peer if event.kind == "request" else event.actor
        blocks = event.context.blocks[:-1]
        strip = current.get(agent)
        if strip is None or blocks[: len(strip.blocks)] != strip.blocks:
            strip = current[agent] = Strip(agent)
            drawn.append(strip)
        start = sum(block.tokens for block in strip.blocks)
        for block in visible(blocks[len(strip.blocks) :], whole):
            strip.pieces += pieces(block, start, whole, happens(number))
            start += block.tokens
        strip.blocks = blocks
        if shown:
            shown.cue.set(number, "off")
        strip.cue.set(number, "on")
        shown = strip
    return drawn


def legend(drawn: list[Strip]) -> list[tuple[str, str, Cue]]:
    """Each colour in these strips and its label, from the step at which it first appears."""
    first: dict[str, int] = {}
    for piece in (piece for strip in drawn for piece in strip.pieces):
        changes = piece.cue.changes if piece.cue else {}
        step = next((step for step, state in changes.items() if state == "now"), 0)
        for kind in (piece.hue, "hatched") if piece.padding else (piece.hue,):
            first[kind] = min(step, first.get(kind, step))
    return [
        (kind, label, Cue({0: "off", first[kind]: "on"}))
        for kind, label in _LABELS.items()
        if kind in first
    ]
