"""What the figures of an imported log leave out, and whether the file's own totals agree."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from simulator.engine.trace import UNFINISHED, Basis, Trace
from simulator.metering.figures import counted, dollars
from simulator.recordings.record import Log, Reply, Told
from simulator.scenario.problems import quoted

_COST_TOLERANCE = Decimal("0.02")
_NAMED = 3


def audit(recording: Log, trace: Trace) -> Trace:
    """Adds to the recording's notes. Totals that may be short lose the mark "recorded"."""
    _check_totals(recording, trace)
    recording.notes += [*_skipped(recording), *_failures(recording), *_usage(recording, trace)]
    if recording.short:
        trace = replace(trace, may_lack_calls=True)
    if not recording.short or "recorded" not in (trace.provenance.tokens, trace.provenance.cost):
        return trace
    recording.notes.append("The totals may be short, so they are marked as estimated.")
    provenance = trace.provenance
    weaker = replace(provenance, tokens=_doubted(provenance.tokens), cost=_doubted(provenance.cost))
    if provenance.cache == "recorded":
        weaker = replace(weaker, cache="estimated")
    return replace(trace, provenance=weaker)


def _doubted(basis: Basis) -> Basis:
    return "estimated" if basis == "recorded" else basis


def _check_totals(recording: Log, trace: Trace) -> None:
    stated, totals = recording.stated, trace.totals
    figures = (
        ("model call", recording.stated_calls, totals.model_calls),
        ("input token", stated.input, totals.input_tokens),
        ("output token", stated.output, totals.output_tokens),
    )
    differing = [
        (counted(theirs, what), f"{ours:,}", theirs > ours)
        for what, theirs, ours in figures
        if theirs and theirs != ours
    ]
    cost = totals.cost_usd
    if stated.cost and cost.is_nan():
        recording.notes.append(f"The file states that the run cost {dollars(stated.cost)}.")
    elif stated.cost and abs(stated.cost - cost) > stated.cost * _COST_TOLERANCE:
        # A list price that is too low says nothing against the tokens.
        short = stated.cost > cost and trace.provenance.cost == "recorded"
        differing.append((dollars(stated.cost), dollars(cost), short))
    if differing:
        theirs, ours, larger = zip(*differing, strict=True)
        recording.short |= any(larger)
        recording.notes.append(
            f"The file states a total of {_listed(theirs)}, but its calls come to "
            f"{_listed(ours)}. The figures here come from the calls."
        )


def _listed(names: tuple[str, ...]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _skipped(recording: Log) -> Iterator[str]:
    for what, kinds in recording.skipped.items():
        names = ", ".join(quoted(kind) for kind, _ in kinds.most_common(_NAMED))
        yield f"Left out {counted(kinds.total(), what[0])} with {what[1]}, such as {names}."


def _failures(recording: Log) -> Iterator[str]:
    causes = [i.text for i in recording.items if isinstance(i, Told) and i.kind == "failure"]
    if causes:
        were = "were" if causes[1:] else "was"
        yield (
            f"{counted(len(causes), 'request')} to the model failed or {were} stopped. A failed "
            f"request with no usage is not counted. The last cause: {quoted(causes[-1] or 'none')}"
        )


def _usage(recording: Log, trace: Trace) -> Iterator[str]:
    replies = [item for item in recording.items if isinstance(item, Reply)]
    billed = [reply.usage for reply in replies if reply.by_model]
    if any(usage.unfinished for usage in billed):
        logged = sum(usage.output or 0 for usage in billed)
        if trace.provenance.tokens != "recorded" and logged < trace.totals.output_tokens:
            yield (
                f"The file's output counts add up to {logged:,}, but some were written before "
                "their reply had ended. Where one is far too small for its text, it is replaced."
            )
    searches = sum(u.searches + u.file_searches for u in billed if not u.cost)
    if searches and trace.provenance.cost == "estimated":
        yield f"The cost includes the listed fee for {counted(searches, 'search request')}."
    if any(usage.tier == "fast" for usage in billed) and trace.provenance.cost == "estimated":
        yield "Some calls ran in fast mode, and have its higher prices."
    if advisers := sorted({r.model for r in replies if r.aside == "advice"}):
        yield f"The totals include what {', '.join(advisers[:_NAMED])} was paid to advise."


def gaps(trace: Trace, recording: Log) -> Iterator[str]:
    """What the figures cannot say."""
    calls = trace.model_calls
    replies = [item for item in recording.items if isinstance(item, Reply)]
    tiers = {r.model or recording.model: r.usage.tier for r in replies if r.usage.tier}
    if trace.provenance.time == "unknown":
        yield "The file has no times. The timeline shows the order, not real durations."
    rough = sum(reply.usage.rough for reply in replies)
    if (estimated := sum(call.provenance.tokens == "estimated" for call in calls) - rough) > 0:
        yield f"Tokens are estimated from the text for {counted(estimated, 'model call')}."
    if rough:
        yield f"Tokens are worked out from a total for {counted(rough, 'model call')}."
    if trace.provenance.tokens == "unknown":
        yield "Some model calls have neither usage nor text, so their tokens are unknown."
    unpriced = sorted({call.model for call in calls if call.provenance.cost == "unknown"})
    if unpriced and trace.provenance.tokens != "unknown":
        names = (f"{n} on the {tiers[n]} tier" if n in tiers else n for n in unpriced)
        listed = ", ".join([name or "a model that the file does not name" for name in names][:5])
        yield f"The cost is unknown: there is no price for {listed}."
    if trace.ending == UNFINISHED:
        yield "The recording ends before a final reply."
