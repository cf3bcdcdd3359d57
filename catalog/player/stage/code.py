"""The code view: a listing, with the line that each step is on."""

from dataclasses import dataclass
from itertools import pairwise

from catalog.content.highlighting import highlighted_lines
from catalog.player.stage.cues import Cue
from simulator.caching import cached
from simulator.engine.trace import Event
from simulator.playback.replay import Replay
from simulator.scenario.listing import Annotation, ListingLine, read_listing

ANY_AGENT = """\
def run(agent, message):
    agent.context.append(message)                  #@ request
    while within_limits():
        reply = agent.decide(agent.context)        #@ think
        agent.context.append(reply)
        if reply.handoff:
            return run(reply.agent, reply.message) #@ handoff
        if not reply.calls:
            return reply.text                      #@ respond
        # A call goes to a tool, or runs another agent.
        results = run_together(reply.calls)        #@ act
        agent.context.extend(results)              #@ observe
        apply_guards(agent, results)               #@ guard
    raise LimitReached                             #@ stop
"""


@dataclass(frozen=True)
class CodeLine:
    html: str
    cue: Cue


def code(played: Replay, listing: str) -> list[CodeLine]:
    lines = read_listing(listing or ANY_AGENT)
    cues = [Cue({0: "off"}) for _ in lines]
    lit = _lines_of_events(played, lines)
    by_step = [[], *(lit[step.start : step.end] for step in played.steps)]
    for number, (before, here) in enumerate(pairwise(by_step), start=1):
        for index in {*before, *here}:
            state = "now" if here[-1:] == [index] else "ran" if index in here else "off"
            cues[index].set(number, state)
    html = listing_html(listing or ANY_AGENT)
    return [CodeLine(*pair) for pair in zip(html, cues, strict=True)]


@cached(64, lambda lines, listing: 2 * (len(listing) + sum(map(len, lines))))
def listing_html(listing: str) -> tuple[str, ...]:
    source = "\n".join(line.code for line in read_listing(listing))
    return tuple(highlighted_lines(source, "python"))


def _lines_of_events(played: Replay, lines: tuple[ListingLine, ...]) -> list[int]:
    names = {actor.name for actor in played.trace.actors}
    # An example borrows its pattern's listing, whose marks may name actors that it lacks.
    loose = played.scenario.card is None
    annotations = [
        (index, annotation) for index, line in enumerate(lines) for annotation in line.annotations
    ]
    if loose:
        annotations = [
            (
                i,
                Annotation(
                    m.kind, *(name if name in names else "" for name in (m.actor, m.target))
                ),
            )
            for i, m in annotations
        ]
    last: dict[str, int] = {}
    lit = []
    for event in played.trace.events:
        fit, line = max(
            ((_fit(annotation, event), -i) for i, annotation in annotations), default=(0, 0)
        )
        lit.append(-line if fit else last.get(event.actor, 0))
        last[event.actor] = lit[-1]
        if event.kind in ("request", "act", "handoff") and event.peer:
            last[event.peer] = lit[-1]
    return lit


def _fit(annotation: Annotation, event: Event) -> int:
    """0 if the annotation is not for this event; otherwise, the more specific the higher."""
    error = annotation.kind == "error" and event.kind == "observe" and not event.ok
    if annotation.kind != event.kind and not error:
        return 0
    if annotation.actor not in ("", event.actor) or annotation.target not in (
        "",
        event.tool or event.peer,
    ):
        return 0
    return 1 + 4 * error + bool(annotation.actor) + 2 * bool(annotation.target)
