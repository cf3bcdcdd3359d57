"""A stand-in that follows a script: it picks the next turn from what the agent has seen."""

from collections.abc import Callable
from dataclasses import dataclass

from simulator.engine.stand_ins.base import OUT_OF_TURNS, GiveUp
from simulator.scenario.script import Turn

AFTER_ERROR = GiveUp("on_error", "I have to give up: a step failed, and I know no way round it.")


@dataclass
class _Place:
    turns: tuple[Turn | GiveUp, ...]
    loop: Turn | None = None
    index: int = 0
    passes: int = 0


class ScriptedModel:
    slipped = False

    def __init__(
        self, turns: tuple[Turn, ...], has_seen: Callable[[str], bool], on_pass: Callable[[], None]
    ) -> None:
        self._places = [_Place(turns)]
        self._has_seen = has_seen
        self._on_pass = on_pass

    def next_turn(self) -> Turn | GiveUp:
        while self._places:
            place = self._places[-1]
            if place.index == len(place.turns):
                self._end_pass(place)
                continue
            turn = place.turns[place.index]
            place.index += 1
            if isinstance(turn, GiveUp):
                return turn
            if missing := [text for text in turn.needs if not self._has_seen(text)]:
                text = "I have to give up: I do not have the facts that I need."
                self._insert(turn.otherwise, GiveUp("needs", text, "”, “".join(missing)))
            elif turn.if_seen:
                self._places.append(
                    _Place(turn.then if self._has_seen(turn.if_seen) else turn.else_)
                )
            elif turn.repeat:
                self._places.append(_Place(turn.turns, loop=turn))
            else:
                return turn
        return OUT_OF_TURNS

    def react(self, turn: Turn, failed: list[int], guarded: bool) -> None:
        """Take in how a turn went. `failed` lists the branches whose observation was an error."""
        if guarded and turn.on_guard is not None:
            self._places.append(_Place(turn.on_guard))
        elif failed and turn.on_error == "retry":
            changes: dict[str, object] = {"think": None, "needs": ()}
            if turn.parallel:
                changes["parallel"] = tuple(turn.parallel[index] for index in failed)
            self._places.append(_Place((turn.model_copy(update=changes),)))
        elif failed and turn.on_error != "retry":
            self._insert(turn.on_error, AFTER_ERROR)

    def _insert(self, turns: tuple[Turn, ...] | None, default: GiveUp) -> None:
        self._places.append(_Place((default,) if turns is None else turns))

    def _end_pass(self, place: _Place) -> None:
        if loop := place.loop:
            place.passes += 1
            self._on_pass()
            found = loop.until_seen and self._has_seen(loop.until_seen)
            if not found and place.passes != loop.repeat:
                place.index = 0
                return
        self._places.pop()
