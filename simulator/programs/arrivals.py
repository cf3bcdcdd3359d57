"""When each fact reaches a program, which cannot use it before then.

A program's threads take turns, each to its end. So a list that they share holds a slow one's result
too soon, as it never would with real threads, and the run says nothing of how the code would do.
"""

from simulator.metering.figures import exact_duration
from simulator.programs.stand_in import Caveat
from simulator.providers.incoming import ModelRequest
from simulator.scenario.problems import quoted
from simulator.scenario.world.facts import number, plain_number, stated_in
from simulator.scenario.world.outline import Outline


class Arrivals:
    def __init__(self, outline: Outline) -> None:
        self._names = [name for name in outline.facts if name not in outline.given]
        """Only these must be looked up. Anything else may be in a program's own text by chance."""
        self._first: dict[tuple[str, str], tuple[int, str]] = {}
        """For a name and its value, the earliest time and who gave it."""

    def note(self, text: str, at_ms: int, giver: str) -> None:
        for fact in self._facts(text):
            self._first[fact] = min(self._first.get(fact, (at_ms, giver)), (at_ms, giver))

    def too_soon(self, request: ModelRequest, now_ms: int) -> Caveat | None:
        for message in request.messages:
            for name, value in self._facts(message.text):
                # One that comes from nowhere is the program's own, which it has from now on.
                at_ms, giver = self._first.setdefault((name, value), (now_ms, ""))
                if giver and at_ms > now_ms:
                    early = exact_duration(at_ms - now_ms)
                    return Caveat(
                        f"Your code sent the fact {quoted(name)} to a model {early} before {giver} "
                        "gave it. Take a thread's result from a future or a queue.Queue. Here a "
                        "thread runs to its end as soon as it is started, and a shared list or "
                        "dict has its result too soon.",
                        "gave_up",
                    )
        return None

    def _facts(self, text: str) -> list[tuple[str, str]]:
        stated = stated_in(text)
        return [(name, _as_kept(value)) for name in self._names if (value := stated.get(name))]


def _as_kept(value: str) -> str:
    """One spelling for a value, before and after a program has made a float of it."""
    plain = plain_number(value)
    return plain_number(repr(float(plain))) if "." in plain and number(plain) else plain
