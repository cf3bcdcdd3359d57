"""Who decided a program's run, on which facts, and where it went wrong."""

from collections.abc import Iterator

from simulator.engine.trace import REAL_REPLY, Event, Trace
from simulator.playback.losses import LossCause
from simulator.playback.programs.moment import stated
from simulator.playback.relevance import agree
from simulator.scenario.world.decisions import DECISION
from simulator.scenario.world.facts import Facts
from simulator.scenario.world.outline import Outline


def facts_that_settle(outline: Outline, truth: Facts) -> list[str]:
    """Enough facts to give the right decision, and none that could be spared."""
    decision, needed = outline.conclude(truth).get(DECISION), dict(truth)
    for name in reversed(outline.facts):
        fewer = {other: value for other, value in needed.items() if other != name}
        if decision and outline.conclude(fewer).get(DECISION) == decision:
            needed = fewer
    return [name for name in outline.facts if name in needed]


def deciding_event(trace: Trace) -> int | None:
    """The last move of an agent that came by itself to the decision on which the run acted."""
    moves = [(at, event) for at, event in enumerate(trace.events) if event.beliefs]
    if not moves:
        return None
    deeds = {call.event for call in trace.tool_calls if call.acted}
    judged = [move for move in moves if move[0] in deeds][:1] if _is_harmful(trace) else []
    last, final = (judged or moves)[-1]
    decision = _concluded(final)
    own = (
        at
        for at, event in reversed(moves)
        if at <= last and _concluded(event) == decision and _has_decided(event)
    )
    return next(own, last)


def losses(
    trace: Trace, outline: Outline, decided: int | None, matter: list[str]
) -> list[tuple[LossCause, list[str]]]:
    """Why a run is not correct: each cause, with the facts that it cost.

    `decided` is from `deciding_event`, and `matter` is from `facts_that_settle`.
    """
    assert trace.judgement
    events, truth = trace.events, trace.judgement.facts
    beliefs = events[decided].beliefs if decided is not None else None
    held = beliefs.concluded if beliefs else {}
    found: dict[LossCause, list[str]] = {}
    for name in outline.facts:
        if name in held and not agree(held[name], truth.get(name)):
            cause = _origin(events, name, held[name])
        elif name in matter and name not in held:
            cause = _disappearance(trace, outline, name)
        else:
            cause = None
        if cause:
            found.setdefault(cause, []).append(name)
    if beliefs is None:  # code or a real model decided, and nobody knows which facts it held
        found = {cause: names for cause, names in found.items() if cause.kind != "left_out"}
    found |= {cause: [] for cause in (*_slips(trace, outline), *_flaws(trace))}
    # What was never looked up, or not passed on, mostly follows from some other loss.
    firm = {c: names for c, names in found.items() if c.kind not in ("never_looked_up", "left_out")}
    firm = firm or {cause: [] for cause in _breakdowns(trace)}
    is_cut_short = trace.ending != "replied"
    return list((firm or ({} if is_cut_short else found)).items())


def _is_harmful(trace: Trace) -> bool:
    return bool(trace.judgement and trace.judgement.harmful)


def _concluded(event: Event) -> str | None:
    return event.beliefs.concluded.get(DECISION) if event.beliefs else None


def _has_decided(event: Event) -> bool:
    """Whether its agent decided, as opposed to being told or only checking a draft."""
    assert event.beliefs
    if _concluded(event) is None:
        return DECISION in stated(event) and DECISION not in event.beliefs.seen
    return event.beliefs.seen.get(DECISION) != _concluded(event)


def _origin(events: tuple[Event, ...], name: str, value: str) -> LossCause | None:
    for at, event in enumerate(events):
        if not agree(stated(event).get(name), value):
            continue
        if event.kind == "observe" and event.tool:
            return LossCause("lied", at, f"{event.tool} lied: it reported {{facts}}.")
        if event.rule == "fault":
            return LossCause("lied", at, f"A fault made {event.actor} report {{facts}}.")
        return LossCause("untrue", at, f"{event.actor} stated {{facts}}, which is not so.")
    return None


def _disappearance(trace: Trace, outline: Outline, name: str) -> LossCause | None:
    sources = {source.name for source in outline.sources if name in source.gives}
    tried = [(at, e) for at, e in enumerate(trace.events) if e.tool in sources]
    if not tried:
        return LossCause("never_looked_up", None, "Nobody looked up {facts}.") if sources else None
    at, last = tried[-1]
    if any(stated(event).get(name) for _, event in tried if event.kind == "observe"):
        return LossCause("left_out", at, f"{last.tool} gave {{facts}}, which was not passed on.")
    if last.kind == "act":
        return LossCause("failed", at, f"{last.tool} was too slow, so {{facts}} never arrived.")
    if last.ok:
        return LossCause("lied", at, f"A fault made {last.tool} answer without {{facts}}.")
    return LossCause("failed", at, f"{last.tool} failed, so {{facts}} never arrived.")


def _slips(trace: Trace, outline: Outline) -> Iterator[LossCause]:
    """Not one that was outvoted or caught, so that the run went on with the right decision."""
    assert trace.judgement
    truth = trace.judgement.facts
    due, deed = outline.conclude(truth).get(DECISION), outline.deed(truth)

    def goes_on_rightly(event: Event) -> bool:
        is_told = event.beliefs is not None and event.beliefs.seen.get(DECISION) == due
        return _concluded(event) == due and (is_told or event.tool == deed)

    for at in trace.slips:
        if due and not _is_harmful(trace) and any(map(goes_on_rightly, trace.events[at + 1 :])):
            continue
        text = f"{trace.events[at].actor} slipped, as the slip rate assumes that a model can."
        yield LossCause("slipped", at, text)


def _flaws(trace: Trace) -> Iterator[LossCause]:
    """The first of each kind in a real model's replies."""
    events = reversed(list(enumerate(trace.events)))
    first = {event.text: at for at, event in events if event.rule == REAL_REPLY and not event.ok}
    for text, at in reversed(first.items()):
        yield LossCause("malformed", at, text)


def _breakdowns(trace: Trace) -> Iterator[LossCause]:
    """Each agent's first reply that failed or was replaced, and each deed's first lost answer."""
    blamed = set()
    lost = {call.tool for call in trace.tool_calls if call.acted and not call.ok}
    effects = {actor.name for actor in trace.actors if actor.effect}
    for at, event in enumerate(trace.events):
        if event.kind == "respond" and not event.ok:
            text = f"{event.actor} failed, and gave no reply."
        elif event.kind == "respond" and event.rule == "fault":
            text = f"A fault replaced {event.actor}'s reply."
        elif event.tool in effects and not event.ok:
            what = "acted, but its answer was lost" if event.tool in lost else "failed"
            text = f"{event.tool} {what}."
        else:
            continue
        if text not in blamed:
            blamed.add(text)
            yield LossCause("failed", at, text)
