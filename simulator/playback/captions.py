"""Generated narration, for events that no author has narrated."""

import re
import textwrap
from dataclasses import dataclass

from simulator.engine.trace import Basis, Event
from simulator.metering.figures import counted
from simulator.playback.relevance import judged_conclusions
from simulator.playback.wording import listed
from simulator.scenario.harness import SETTINGS, STOPS, Caption
from simulator.scenario.world.facts import as_json, stated_in, statements
from simulator.scenario.world.world import World

SLIP = "It draws the wrong conclusion here, as the slip rate assumes that a model sometimes does."
_LONGEST_NAME = 32
_MOST_FACTS = 4
_SERVER = re.compile(r"^mcp__.+?__(?=.)")
_SAID_AGAIN = re.compile(r"^The (?:result|error)\b")
_STOPS = {
    **STOPS,
    "model_error": "The model is down",
    "step_limit": "Nothing would have stopped it",
    "off_script": "The run leaves its script",
}
_GUARDS = {name: setting.acts for name, setting in SETTINGS.items() if setting.acts}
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

    facts: frozenset[str]
    conclusions: frozenset[str]
    about: str | None

    @classmethod
    def of(cls, world: World) -> "FactNames":
        return cls(frozenset(world.facts), frozenset(judged_conclusions(world)), world.about)

    def statement(self, subject: str, text: str) -> str:
        """A sentence on the facts that a text gives, with conclusions first. Or nothing."""
        if not (values := self._values(text)):
            return ""
        names = sorted(values, key=lambda name: name not in self.conclusions)
        shown = names if len(names) <= _MOST_FACTS else names[: _MOST_FACTS - 1]
        parts = [_given(self._label(name), values[name]) for name in shown]
        parts += [f"{len(names) - len(shown)} more facts"] if shown != names else []
        return f"{subject} gives {listed(parts)}."

    def _values(self, text: str) -> dict[str, set[str | None]]:
        values = {
            name: {value}
            for name, value in stated_in(text, self.about).items()
            if name in self.facts or name in self.conclusions
        }
        for name, value in statements(text) if values else ():
            if name in values:
                values[name].add(value)
        return values

    def _label(self, name: str) -> str:
        fact, _, item = name.partition(".")
        return f"{fact} for {self.about} {item}" if self.about and item else name


def _given(label: str, values: set[str | None]) -> str:
    value, *others = values
    if others:
        return f"more than one value for {label}"
    if value is None:
        return f"{label} as unknown"
    return f"{label} as {value if as_json(value) == value else _quoted(value, 40)}"


def _quotation(lead: str, text: str) -> str:
    quoted = _quoted(text, 140)
    return f"{lead} {quoted}" + ("" if quoted[-2] in ".?!…" else ".")


def _quoted(text: str, most: int) -> str:
    """Cut between words, since the start of a number is another number."""
    return f"“{textwrap.shorten(text[: 4 * most], most, placeholder='…', break_on_hyphens=False)}”"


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
    if not (names and names.facts and (content := _content(event, names))):
        return title, text
    if event.kind == "guard":
        return title, f"{text} {content}"
    return title, f"{content} {_SAID_AGAIN.sub('It', text)}"


def _content(event: Event, names: FactNames) -> str:
    """What the event says. What its agent believes is no guide: it may be passing on a reply."""
    match event.kind:
        case "guard" if event.rule == "compact_at":
            return names.statement("The summary", event.detail)
        case "observe":
            return names.statement("The result" if event.ok else "The error", event.text)
        case "act" | "handoff" if not event.tool:
            return names.statement("The message", event.text)
        case "think":
            return _quotation("The thought is", event.text)
        case "respond":
            stated = names.statement("The reply", event.text)
            return stated or _quotation("The reply is", event.text)
    return ""


def _by_kind(event: Event, user: str, tokens: Basis) -> tuple[str, str]:
    actor, other = shortened(event.actor), shortened(event.tool or event.peer)
    match event.kind:
        case "request":
            return "The request", f"The task goes to {other}."
        case "think":
            return f"{actor} thinks", "A thought and the move that follows it are one turn."
        case "act" if event.tool:
            return f"{actor} calls {other}", "The call goes to the harness, and the caller waits."
        case "act":
            return f"{actor} asks {other}", f"Of all that {actor} knows, only this goes to {other}."
        case "observe":
            return _observation(event, actor, other, tokens)
        case "handoff":
            sent = "the whole transcript" if event.rule == "transcript" else "only this message"
            return f"{actor} hands off to {other}", f"The job goes to {other}, with {sent}."
        case "respond":
            return _reply(event, actor, other, user)
        case "guard":
            title, why, lead = _GUARDS.get(event.rule, Caption("The harness acts", ""))
            return title, f"{_quotation(lead, event.text) if lead else event.text} {why}"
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
    return f"{actor} replies", f"Only the reply goes to {peer}, not the work behind it."
