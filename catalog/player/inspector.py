"""What the model sees: one call's prompt, block by block, and the sums behind its figures."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from itertools import accumulate

from catalog.player.stage.cues import Cue, percent
from catalog.player.stage.predictions import call_reached, reply_reached
from catalog.player.stage.strip import StripPiece, hue, pieces, visible
from catalog.player.stage.transcript import opening
from simulator.engine.trace import Block, ModelCall, Trace
from simulator.playback import billing
from simulator.playback.replay import Replay
from simulator.providers import FORMATS, Exchange, Format, title
from simulator.recordings.contexts import UNSEEN

BLOCKS_PER_PAGE = 300
"""Calls come with the page until their prompts add up to this, so most runs arrive whole."""
_HEAD, _TAIL = 4, 40
"""The blocks that are listed at each end of a prompt that has more than that."""
_WIRE_END = 50_000
_MOST_WITHHELD, _MOST_SEARCHES = 12, 200
_LABELS = {
    "system": "System prompt",
    "tools": "Tool schemas",
    "request": "Message from {source}",
    "reply": "Written by {source}",
    "observation": "Result from {source}",
    "note": "Note from the harness",
    "receipt": "Receipt from the harness",
    "summary": "Summary of earlier turns",
    "framing": "The provider's framing",
}


@dataclass(frozen=True)
class PromptPart:
    block: Block
    label: str
    text: str
    tags: list[str]
    bar: list[StripPiece]

    @property
    def hue(self) -> str:
        return hue(self.block)


@dataclass(frozen=True)
class Inspection:
    number: int
    call: ModelCall
    fill: str
    """How much of the window the prompt takes."""
    overview: list[StripPiece]
    cached_width: str
    parts: list[PromptPart]
    reply: str
    withheld: list[tuple[str, str]]
    wire_format: str
    wire: tuple[str, str] | None
    exchange: Exchange | None = None
    reply_cue: Cue = field(default_factory=Cue)
    next_call_cue: Cue = field(default_factory=Cue)

    @property
    def wire_title(self) -> str:
        if self.exchange:
            return title(self.wire_format, self.exchange)
        return FORMATS[self.wire_format].title

    @property
    def model_label(self) -> str:
        return billing.label(self.call.model, self.call.profile)

    @property
    def notes(self) -> list[str]:
        return billing.price_notes([self.call])

    @property
    def took_ms(self) -> int:
        return self.call.end_ms - self.call.start_ms

    @property
    def read_ms(self) -> float:
        return 1000 * self.call.charge.fresh.tokens / self.call.profile.read_per_second

    @property
    def write_ms(self) -> float:
        return 1000 * self.call.charge.visible.tokens / self.call.profile.write_per_second

    @property
    def reasoning_ms(self) -> float:
        return 1000 * self.call.charge.reasoning_tokens / self.call.profile.write_per_second

    @property
    def padding(self) -> int:
        return sum(block.padding for block in self.call.prompt.blocks)


def inspect(played: Replay, number: int, wire_format: str) -> list[Inspection]:
    """That call, counted from 1, and as many of its neighbours as are light enough to send."""
    calls = played.trace.model_calls
    chosen, weight = list[int](), 0
    for index in sorted(range(len(calls)), key=lambda i: abs(i + 1 - number)):
        weight += len(calls[index].prompt.blocks)
        if chosen and weight > BLOCKS_PER_PAGE:
            break
        chosen.append(index)
    return [_inspection(played, index, wire_format) for index in sorted(chosen)]


def inspect_all(played: Replay) -> tuple[list[Inspection], dict[str, Format]]:
    """For a static copy: the calls that fit, and in every wire format too if the run is short."""
    weights = list(accumulate(len(call.prompt.blocks) for call in played.trace.model_calls))
    count = bisect_right(weights, 3 * BLOCKS_PER_PAGE)
    formats = FORMATS if sum(weights[-1:]) <= BLOCKS_PER_PAGE / 5 else {}
    wanted = [(index, name) for name in ("", *formats) for index in range(count)]
    return [_inspection(played, *each) for each in wanted], formats


def exchange(call: ModelCall) -> Exchange:
    blocks, charge = call.prompt.blocks, call.charge
    return Exchange(
        model=call.model,
        provider=call.profile.provider,
        system=next((block.message.text for block in blocks if block.kind == "system"), ""),
        tools=call.prompt.schemas,
        messages=tuple(b.message for b in blocks if b.kind not in ("system", "tools", "framing")),
        reply=call.reply.message,
        input_tokens=charge.input_tokens,
        cached_tokens=charge.cached_tokens,
        output_tokens=charge.output_tokens,
        written_tokens=charge.written_tokens,
        reasoning_tokens=charge.reasoning_tokens,
        always_reasons=call.profile.always_reasons,
        reasoning_off=call.profile.reasoning_off,
    )


def _exchange_in(played: Replay, call: ModelCall) -> Exchange:
    """With what only the run knows: whether it caches, and who wrote the earlier tool calls."""
    by_default = call.profile.cache_by_default
    caches = played.setup.harness.caches(by_default)
    others = (c for c in played.trace.model_calls if c.profile.provider != call.profile.provider)
    return replace(
        exchange(call),
        caching=caches if caches or by_default else None,
        foreign_calls=frozenset(each.id for other in others for each in other.reply.message.calls),
    )


def _sent_before(trace: Trace, index: int) -> set[tuple[int, str]]:
    """What a context has lost never comes back, so the agent's last turn is far enough to look."""
    sent: set[tuple[int, str]] = set()
    for earlier in reversed(trace.model_calls[:index]):
        if earlier.agent == trace.model_calls[index].agent:
            sent.update((block.id, block.message.text) for block in earlier.prompt.blocks)
            if earlier.purpose == "turn":
                break
    return sent


def _shortened(text: str) -> str:
    start, more = opening(text)
    return f"{start}… [and {more:,} more characters]" if more else text


def _wire(sent: Exchange, wire_format: str) -> tuple[str, str]:
    def ends(text: str) -> str:
        cut = len(text) - 2 * _WIRE_END
        note = f"\n\n[{cut:,} characters are not shown]\n\n"
        return text[:_WIRE_END] + note + text[-_WIRE_END:] if cut > _WIRE_END else text

    request, reply = FORMATS[wire_format].render(sent)
    return ends(request), ends(reply)


def _inspection(played: Replay, index: int, wire_format: str) -> Inspection:
    trace, shown = played.trace, _shortened if played.origin or played.own_loop else str
    call = trace.model_calls[index]
    prompt, cached = call.prompt, call.charge.cached_tokens
    sent = _sent_before(trace, index)
    blocks = list(prompt.blocks)
    overview, start = [], 0
    for block in visible(blocks, prompt.tokens):
        overview += pieces(block, start, prompt.tokens)
        start += block.tokens
    folded = blocks[_HEAD:-_TAIL] if len(blocks) > BLOCKS_PER_PAGE else []
    if folded:
        blocks[_HEAD:-_TAIL] = [replace(folded[0], tokens=sum(b.tokens for b in folded))]
    largest = max(block.tokens for block in blocks)
    parts, start = [], 0
    for place, block in enumerate(blocks):
        tags = ["re-sent" if (block.id, block.message.text) in sent else "new"]
        if start < cached:
            tags.append("cached" if start + block.tokens <= cached else "partly cached")
        if block.trimmed or block.kind == "summary":
            tags.append({"cut": "cut", "pointer": "deduplicated", "": "summarised"}[block.trimmed])
        label = _LABELS[block.kind].format(source=block.source)
        text = shown(_text(block, call))
        if block.message.text == UNSEEN:
            label = "Not in the file"
        if folded and place == _HEAD:
            label, text = f"{len(folded):,} earlier messages", "An earlier call shows each of them."
        parts.append(PromptPart(block, label, text, tags, pieces(block, 0, largest)))
        start += block.tokens
    share = 100 * prompt.tokens / call.profile.context_window
    travelling = _exchange_in(played, call) if wire_format else None
    return Inspection(
        number=index + 1,
        call=call,
        fill=f"{share:.0f}%" if share >= 10 else f"{max(share, 0.0001):.2g}%",
        overview=overview,
        cached_width=percent(cached, prompt.tokens),
        parts=parts,
        reply=shown(_text(call.reply, call)),
        withheld=_withheld(trace, call, recorded=bool(played.origin)),
        wire_format=wire_format,
        wire=_wire(travelling, wire_format) if travelling else None,
        exchange=travelling,
        reply_cue=reply_reached(played, index),
        next_call_cue=call_reached(played, index + 1),
    )


def _text(block: Block, call: ModelCall) -> str:
    if block.kind == "framing":
        return "Tokens that the provider adds to every request, to open the reply."
    if block.kind == "tools":
        schemas = call.prompt.schemas
        return "\n\n".join(f"{s.name}: {s.description}\n{s.parameters}" for s in schemas)
    calls = (f"{each.name}({each.arguments})" for each in block.message.calls)
    return "\n".join(filter(None, (block.message.text, *calls)))


def _withheld(trace: Trace, call: ModelCall, *, recorded: bool) -> list[tuple[str, str]]:
    """What the run had produced by then that is nowhere in this prompt."""
    texts = [_text(block, call) for block in call.prompt.blocks]
    exact, held = set(texts), "\n".join(texts)
    missing: dict[str, str] = {}
    for event in trace.events[: call.event]:
        if event.at_ms > call.start_ms or event.text in missing or event.text in exact:
            continue
        own_thought = event.kind == "think" and event.actor == call.agent
        if event.kind not in ("request", "observe", "think") or own_thought:
            continue
        if len(missing) < _MOST_SEARCHES and event.text in held:
            continue
        if event.kind == "request":
            missing[event.text] = f"The request, in the words of {event.actor}"
        elif event.kind == "observe" and event.ok:
            who = "it had earlier" if event.actor == call.agent else f"went to {event.actor}"
            missing[event.text] = f"A result from {event.tool or event.peer} that {who}"
        elif event.kind == "think":
            missing[event.text] = f"A thought of {event.actor}"
    rows = [(label, text) for text, label in missing.items()]
    if len(rows) > _MOST_WITHHELD:
        rows[_MOST_WITHHELD:] = [(f"And {len(rows) - _MOST_WITHHELD:,} more", "")]
    offered = {schema.name for schema in call.prompt.schemas}
    tools = [a.name for a in trace.actors if a.role == "tool" and a.name not in offered]
    if tools and (offered or not recorded):  # most logs do not say which tools were offered
        rows.append(("Tools that it cannot call", ", ".join(tools)))
    return rows
