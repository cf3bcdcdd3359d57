"""Which spans are model calls, when each layer of a framework may report the same usage again."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable

from simulator.metering.figures import counted
from simulator.recordings.formats.spans import TelemetrySpan
from simulator.recordings.record import Log
from simulator.recordings.usage import summed

_OTHER_USAGE = re.compile(r"(?:input|prompt)_?tokens$|token_?usage$", re.IGNORECASE)


def model_calls(spans: list[TelemetrySpan], recording: Log) -> list[TelemetrySpan]:
    _note_embeddings(spans, recording)
    repeats = _totals_beside_calls(spans, recording)
    asked = [s for s in spans if s.kind not in ("tool", "embedding") and s not in repeats]
    bare = _innermost(asked, lambda span: span.kind == "model")
    # An agent's usage above model spans is their total, even if they have none of their own.
    totals = {above for span in bare for above in span.ancestors() if above.kind == "agent"}
    billed = _innermost(asked, lambda span: span.has_usage and span not in totals)
    chosen = set(billed)
    related = chosen | {above for span in billed for above in span.ancestors()}
    apart = [span for span in asked if span not in related and chosen.isdisjoint(span.ancestors())]
    for span in apart:
        if not span.kind and any(_OTHER_USAGE.search(key) for key in span.attributes):
            recording.skip({"name": span.name, "usage": True}, "span")
    unbilled = set(apart)
    calls = [*billed, *(span for span in bare if span in unbilled)]
    return [*_outer_calls(calls, recording), *calls]


def _note_embeddings(spans: list[TelemetrySpan], recording: Log) -> None:
    if embeddings := _innermost(spans, lambda span: span.kind == "embedding"):
        tokens = sum(span.usage.input or 0 for span in embeddings)
        size = f", with {counted(tokens, 'token')}" if tokens else ""
        calls = counted(len(embeddings), "embedding or reranking call")
        recording.notes.append(f"Not counted: {calls}{size}.")


def _innermost(
    spans: list[TelemetrySpan], wanted: Callable[[TelemetrySpan], bool]
) -> list[TelemetrySpan]:
    chosen = [span for span in spans if wanted(span)]
    outer = {ancestor for span in chosen for ancestor in span.ancestors()}
    return [span for span in chosen if span not in outer]


def _adds_up(totals: list[TelemetrySpan], calls: list[TelemetrySpan]) -> bool:
    """Layers may disagree on whether input includes the cache, or output the reasoning."""
    stated, spent = (summed([span.usage for span in spans]) for spans in (totals, calls))
    return stated.input == spent.input != 0 or stated.output == spent.output != 0


def _could_hold(total: TelemetrySpan, calls: list[TelemetrySpan]) -> bool:
    stated, spent = total.usage, summed([call.usage for call in calls])
    return (stated.input or 0) >= (spent.input or 0) and (stated.output or 0) >= (spent.output or 0)


def _totals_beside_calls(spans: list[TelemetrySpan], recording: Log) -> set[TelemetrySpan]:
    """An instrument that loses its context puts an agent's calls beside its span, not under it.

    They are moved under it. Where agents overlap, whose calls they are is unknown, so the agents'
    spans are returned to be left out.
    """
    innermost = _innermost(spans, lambda span: span.kind == "model" or span.has_usage)
    calls = {span for span in innermost if span.kind == "model"}
    totals = [span for span in innermost if span.kind in ("agent", "")]
    work = sorted((s for s in spans if s.kind in ("model", "tool", "agent")), key=_start)
    unmatched: dict[TelemetrySpan, list[TelemetrySpan]] = {}
    for total in sorted(totals, key=lambda span: _end(span) - _start(span)):
        first = bisect_left(work, _start(total), key=_start)
        during = work[first : bisect_right(work, _end(total), key=_start)]
        above = {total, *total.ancestors()}
        if not (beside := [s for s in during if _end(s) <= _end(total) and s not in above]):
            continue
        made = [span for span in beside if span in calls]
        incomplete = total.kind == "agent" and not all(call.has_usage for call in made)
        if _adds_up([total], made) or (incomplete and _could_hold(total, made)):
            for span in beside:
                if span.parent is None or span.parent in above:
                    span.parent = total
        elif made:
            unmatched[total] = made
    if _adds_up([*unmatched], [*{call for made in unmatched.values() for call in made}]):
        return set(unmatched)
    if any(_could_hold(total, made) for total, made in unmatched.items()):
        recording.notes.append(
            "A span with usage of its own ran at the same time as model calls that are not under "
            "it. Both are counted, so the totals are too high if it includes them."
        )
    return set()


def _start(span: TelemetrySpan) -> float:
    return span.start or 0


def _end(span: TelemetrySpan) -> float:
    return span.end or 0


def _outer_calls(calls: list[TelemetrySpan], recording: Log) -> list[TelemetrySpan]:
    """The spans around those calls whose usage is their own, and no repeat."""
    under: dict[TelemetrySpan, list[TelemetrySpan]] = defaultdict(list)
    for call in calls:
        for above in call.ancestors():
            if above.kind in ("model", "") and above.has_usage:
                under[above].append(call)
    own: list[TelemetrySpan] = []
    for outer in sorted(under, key=lambda span: -len([*span.ancestors()])):
        inner = under[outer]
        # Some layers state the sum of their calls, and some the last call alone.
        if _adds_up([outer], inner) or _adds_up([outer], [max(inner, key=_end)]):
            continue
        may_be_total = _could_hold(outer, inner)
        # Langfuse itself bills every generation, wherever it is.
        billed_apart = recording.format == "langfuse" and all(call.has_usage for call in inner)
        if outer.kind == "model" and (billed_apart or not may_be_total):
            own.append(outer)
            for above in outer.ancestors():
                under[above].append(outer)
        elif may_be_total:
            recording.lacks(
                "A span states more usage than the calls under it. The figures come from the calls."
            )
    return own
