"""An agent's script: the turns that stand in for a model's replies."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import BeforeValidator, Discriminator, Field, Tag, model_validator

from simulator.scenario import values as v
from simulator.scenario.codes import Cause
from simulator.scenario.problems import Path
from simulator.scenario.record import KeyMistake, Record

Verdict = Literal["correct", "wrong", "partial", "escalated"]
LABELS: tuple[str, ...] = get_args(Verdict)

_REACTIONS = ("on_error", "on_guard")
_ANY_TURN = ("think", "model", "needs", "otherwise")


class Action(Record):
    """A call or an ask: a turn's move, or one branch of a `parallel`."""

    call: v.Name | None = None
    """Runs this tool. Its result is an observation."""
    args: v.JsonObject = "{}"
    """The call's arguments, such as {order: 4417}, or {order: $order} in a playbook."""
    returns: v.Payload | None = None
    """This call's result, in place of the tool's own."""
    optional: v.Flag = False
    """The answer does not rest on this call, so nothing has to check its result."""
    ask: v.Name | None = None
    """Runs this agent until it says something, which is the observation."""
    message: v.Text | None = None
    """All that the other agent gets. Default: the task and what has been observed."""
    fresh: v.Flag = False
    """Empties the other agent's context first."""

    companions: ClassVar[dict[str, tuple[str, ...]]] = {
        "call": ("args", "returns", "optional"),
        "ask": ("message", "fresh"),
    }
    may_be_empty: ClassVar[str] = "say"
    found_in: ClassVar[str] = ""

    @property
    def move(self) -> str:
        return next(name for name in self.companions if name in self.model_fields_set)

    @classmethod
    def _unknown_key(cls, key: str, value: Any, known: list[str]) -> Cause:
        if key.lower() == "when":
            return Cause("'when' is for a playbook's rows; write 'playbook:' in place of 'script:'")
        return super()._unknown_key(key, value, known)

    @model_validator(mode="after")
    def _one_move(self) -> Self:
        given = self.given()
        moves = [name for name in given if name in self.companions]
        if not moves:
            alone = "; a thought shares its '- ' with its move" if "think" in given else ""
            raise ValueError(f"needs one of: {', '.join(self.companions)}{alone}")
        move, *others = moves
        if others:
            raise KeyMistake(
                others[0], f"'{move}' and '{others[0]}' are two moves; give each a '- '"
            )
        if move != self.may_be_empty and given[move] in (None, ()):
            raise KeyMistake(move, f"'{move}' is empty")
        for name in given:
            if name != move and name not in self.companions[move]:
                key = name.rstrip("_")
                raise KeyMistake(key, f"'{key}' does not go with '{move}'{self.found_in}")
        return self


@v.accepts(lambda either: {"anyOf": [v.words("retry", "continue"), either["oneOf"][1]]})
def _error_reaction(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    if value.lower() not in ("retry", "continue"):
        raise ValueError("needs 'retry', 'continue' or a list of turns")
    return "retry" if value.lower() == "retry" else ()


Turns = Annotated[tuple["Turn", ...], BeforeValidator(v.one_or_many)]
OnError = Annotated[
    Annotated[Literal["retry"], Tag("<retry>")] | Annotated[Turns, Tag("<turns>")],
    Discriminator(lambda value: "<retry>" if value == "retry" else "<turns>"),
    BeforeValidator(_error_reaction),
]


class Turn(Action):
    """One entry of a script: a move, or an `if_seen` or `repeat` that holds more turns."""

    think: v.Text | None = None
    """What it thinks aloud before its move. In a playbook, its $names must be known."""
    model: v.Name | None = None
    """Sends this turn to another model, with the same transcript."""
    parallel: tuple[Action, ...] = ()
    """Calls and asks that all start at once."""
    timeout: v.Duration | None = None
    """Cancels the branches of a 'parallel' that are unfinished after this long."""
    until_seen: v.Filled | None = None
    """Ends a 'repeat', or cancels the rest of a 'parallel', on seeing this text."""
    handoff: v.Name | None = None
    """This agent takes over, and answers the original asker."""
    say: v.Text | None = None
    """Replies to the asker or the user. With no text, passes on the last observation."""
    outcome: (
        Annotated[Verdict | Literal["not_judged"], v.choice("outcome", (*LABELS, "not_judged"))]
        | None
    ) = None
    """How good the reply is. Default: correct."""
    on_error: OnError | None = None
    """If the observation is an error: retry, continue or turns. Default: give up."""
    on_guard: Turns | None = None
    """Turns to take when the harness closes the tool, or nudges."""
    needs: v.Texts = ()
    """Texts that the agent must have seen to take this turn."""
    otherwise: Turns | None = None
    """Turns to take if 'needs' is not met. Default: give up."""
    if_seen: v.Filled | None = None
    """Takes 'then' if the agent has seen this text, and 'else' if not."""
    then: Turns = ()
    """Turns to take if the text has been seen."""
    else_: Turns = Field((), alias="else")
    """Turns to take if the text has not been seen."""
    repeat: Annotated[int | str, BeforeValidator(v.whole(1, word="forever"))] | None = None
    """Takes 'turns' this many times, or 'forever'."""
    turns: Turns = ()
    """The turns to repeat."""

    companions: ClassVar[dict[str, tuple[str, ...]]] = {
        "call": (*Action.companions["call"], *_ANY_TURN, *_REACTIONS),
        "ask": (*Action.companions["ask"], *_ANY_TURN, *_REACTIONS),
        "parallel": ("until_seen", "timeout", *_ANY_TURN, *_REACTIONS),
        "handoff": ("message", "fresh", "on_error", *_ANY_TURN),
        "say": ("outcome", *_ANY_TURN),
        "if_seen": ("then", "else_", "needs", "otherwise"),
        "repeat": ("turns", "until_seen", "needs", "otherwise"),
    }

    @property
    def actions(self) -> tuple[Action, ...]:
        """The calls and asks that this turn makes."""
        return (self,) if self.call or self.ask else self.parallel

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.repeat and not self.turns:
            raise KeyMistake("repeat", "'repeat' needs 'turns' to repeat")
        if self.if_seen and not (self.then or self.else_):
            raise KeyMistake("if_seen", "'if_seen' needs 'then' or 'else'")
        if self.otherwise is not None and not self.needs:
            raise KeyMistake("otherwise", "'otherwise' goes with 'needs'")
        return self


Turn.model_rebuild()


def walk(turns: tuple[Turn, ...], path: Path = ()) -> Iterator[tuple[Path, Turn]]:
    """Every turn, reactions included, in written order."""
    for index, turn in enumerate(turns):
        yield (*path, index), turn
        for name in ("otherwise", "then", "else_", "turns", *_REACTIONS):
            if (inner := getattr(turn, name)) and isinstance(inner, tuple):
                yield from walk(inner, (*path, index, name.rstrip("_")))


def links(turns: tuple[Turn, ...], path: Path = ()) -> Iterator[tuple[Path, str, str, Action]]:
    """Every tool and agent that a script names: where, by which move, which name."""
    for at, turn in walk(turns, path):
        branches = [((*at, "parallel", i), action) for i, action in enumerate(turn.parallel)]
        for where, action in branches or [(at, turn)]:
            if (move := action.move) in ("call", "ask", "handoff"):
                yield (*where, move), move, getattr(action, move), action
