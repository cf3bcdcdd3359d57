"""Generated narration, for events that no author has narrated."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from simulator.metering.figures import counted
from simulator.playback.relevance import judged_conclusions
from simulator.playback.wording import clipped, listed
from simulator.scenario.world.facts import stated_in
from simulator.scenario.world.world import World
from simulator.trace import Basis, Event

SLIP = "It draws the wrong conclusion here, as the slip rate assumes that a model sometimes does."
_LONGEST_NAME = 32
_SERVER = re.compile(r"^mcp__.+?__(?=.)")
_STOPS = {
    "max_turns": "Out of turns",
    "token_budget": "Out of tokens",
    "cost_budget": "Out of money",
    "time_budget": "Out of time",
    "repeat_stop": "Stopped for repeating itself",
    "max_handoffs": "Too many handoffs",
    "context_window": "The window is full",
    "model_error": "The model is down",
    "step_limit": "Nothing would have stopped it",
    "off_script": "The run leaves its script",
}
_GUARDS = {
    "tool_retries": ("The harness retries", "No model call is made, so it costs no tokens."),
    "model_retries": ("The harness retries the model", "A call that fails is not billed."),
    "max_tool_failures": ("The tool is closed", "The agent is told, and can change course."),
    "idempotency": ("The repeat is recognised", "The caller still gets its result."),
    "repeat_nudge": ("A nudge", "It is only a message: the agent may ignore it."),
    "failover": (
        "Another model steps in",
        "The transcript is the whole state, so nothing is lost.",
    ),
    "compact_at": ("The context is compacted", "What the summary leaves out is gone."),
}
_GIVING_UP = {
    "needs": "Its script has no branch for this. The next turn was written for “{detail}”, "
    "which is not in its context.",
    "on_error": "Its script has no answer to that error.",
    "script": "Its script has no turn left.",
}
_TRIMMED = {
    "cut": "The harness cut it short, and the agent never sees the rest.",
    "pointer": "The agent holds this result already, so the harness adds only a pointer.",
}


@dataclass(frozen=True)
class FactNames:
    """What a caption may name of a world."""

    facts: frozenset[str] = frozenset()
    conclusions: tuple[str, ...] = ()
    about: str | None = None

    @classmethod
    def of(cls, world: World) -> "FactNames":
        conclusions = tuple(judged_conclusions(world))
        return cls(frozenset((*world.facts, *conclusions)), conclusions, world.about)

    def stated(self, text: str) -> str:
        found = stated_in(text, self.about) if self.facts else {}
        return _pairs({name: value for name, value in found.items() if name in self.facts})

    def concluded(self, event: Event) -> str:
        """A sentence, or nothing if the agent holds no conclusion."""
        held = event.beliefs.concluded if event.beliefs else {}
        if not (found := {name: held[name] for name in self.conclusions if name in held}):
            return ""
        if event.beliefs and found.keys() <= event.beliefs.seen.keys():
            return f"It goes by what it has read: {_pairs(found)}."
        return f"From what it has seen, it concludes that the {_pairs(found)}."


def _pairs(facts: Mapping[str, str | None]) -> str:
    pairs = [f"{name} is {clipped(value or 'unknown', 30)}" for name, value in facts.items()]
    return listed(pairs, most=5)


def shortened(name: str, most: int = _LONGEST_NAME) -> str:
    """A name that is too long loses its MCP server, and then its middle."""
    if len(name) > most:
        name = _SERVER.sub("", name)
    return name if len(name) <= most else f"{name[: most // 2]}…{name[1 - (most + 1) // 2 :]}"


def caption(
    event: Event, user: str, tokens: Basis = "simulated", names: FactNames | None = None
) -> tuple[str, str]:
    """A title and a sentence or two. `tokens` says how well the run's tokens are known."""
    title, text = _by_kind(event, user, tokens)
    return title, f"{_facts(event, names) if names else ''} {text}".lstrip()


def _facts(event: Event, names: FactNames) -> str:
    """What the event shows of the world's facts."""
    if event.kind == "guard":
        kept = names.stated(event.detail) if event.rule == "compact_at" else ""
        return kept and f"The summary keeps that {kept}."
    if event.kind in ("observe", "act", "handoff", "respond") and (
        said := names.stated(event.text)
    ):
        subject = "It reads" if event.kind == "observe" else "It passes on"
        return "" if event.kind == "act" and event.tool else f"{subject} that {said}."
    return names.concluded(event) if event.kind in ("think", "respond") and not event.rule else ""


def _by_kind(event: Event, user: str, tokens: Basis) -> tuple[str, str]:
    actor, other = shortened(event.actor), shortened(event.tool or event.peer)
    match event.kind:
        case "request":
            return "The request", f"The task goes to {other}."
        case "think":
            return f"{actor} thinks", "The thought and the move that follows it are one turn."
        case "act" if event.tool:
            return f"{actor} calls {other}", "The harness runs the tool, and the caller waits."
        case "act":
            return f"{actor} asks {other}", f"Of all that {actor} knows, {other} gets this message."
        case "observe":
            return _observation(event, actor, other, tokens)
        case "handoff":
            sent = "the whole transcript" if event.rule == "transcript" else "this message alone"
            return f"{actor} hands off to {other}", f"{other} takes over, with {sent}."
        case "respond":
            return _reply(event, actor, other, user)
        case "guard":
            title, why = _GUARDS.get(event.rule, ("The harness acts", ""))
            return title, f"{event.text} {why}"
        case "stop":
            return _STOPS.get(event.rule, "The run is stopped"), event.text


def _observation(event: Event, actor: str, source: str, tokens: Basis) -> tuple[str, str]:
    size = event.context.tokens
    title = f"{actor} hears from {source}" if event.ok else f"No result from {source}"
    if event.rule in _TRIMMED:
        return title, _TRIMMED[event.rule]
    what = "The result" if event.ok else "The error"
    if not size or tokens == "unknown":
        return title, f"{what} goes back to {actor}."
    # Usage is recorded for a whole prompt, so the size between two calls is never exact.
    about = "" if tokens == "simulated" else "about "
    return title, f"{what} joins the context, which now holds {about}{counted(size, 'token')}."


def _reply(event: Event, actor: str, peer: str, user: str) -> tuple[str, str]:
    if event.rule in _GIVING_UP:
        return f"{actor} gives up", _GIVING_UP[event.rule].format(detail=event.detail)
    if event.rule == "fault":
        return f"{actor} fails", f"A fault strikes as it replies, and {peer} gets this."
    if event.rule == "wrap_up":
        return "The wrap-up", "One more call turns what was found into a partial answer."
    if event.rule == "follow_up":
        return "Another message", f"It joins all that {peer} holds already."
    if event.rule == "interim":
        return f"{actor} replies", "No tool is called, but the recording goes on."
    if event.peer == user:
        return "The answer", "A reply to the request ends the run."
    return f"{actor} replies", f"{peer} gets this reply, and none of the work behind it."
