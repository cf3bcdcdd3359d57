"""What is true as a run goes on, and how its tools answer from that."""

from dataclasses import dataclass, field

from simulator.engine.halt import OFF_SCRIPT, Halt
from simulator.scenario.actors import Tool
from simulator.scenario.scenario import Setup
from simulator.scenario.world.facts import Facts, fields_in, overlaid
from simulator.scenario.world.reasoner import Reasoner
from simulator.scenario.world.rows import AnswerRow

_AS_WRITTEN = (AnswerRow(),)


@dataclass(frozen=True)
class ToolAnswer:
    """What a tool makes of a request, before any fault."""

    text: str | None = None
    error: str | None = None
    sets: dict[str, str | None] = field(default_factory=dict)


class Truth:
    def __init__(self, setup: Setup, reasoner: Reasoner) -> None:
        self.at_start: Facts = setup.true_facts()
        self.now: Facts = self.at_start
        self._world, self._reasoner = setup.world, reasoner
        self._concluded: Facts | None = None

    def answer(self, name: str, tool: Tool, args: str) -> ToolAnswer:
        """From the first of its `answers` that applies, or else from its `returns`."""
        # Where there are no facts, only an argument can be named, and any other $ is plain text.
        sign = "$" if self._world.facts else "$args."
        if not tool.answers and sign not in (tool.returns or ""):
            return ToolAnswer(tool.returns)
        if self._concluded is None:
            self._concluded = self._reasoner.conclude(self._world.rules, self.now)
        facts = overlaid(self._concluded, {f"args.{k}": v for k, v in fields_in(args).items()})
        for row in (*tool.answers, *(() if tool.returns is None else _AS_WRITTEN)):
            if self._reasoner.holds(row.when, facts) and (found := self._filled(row, tool, facts)):
                return found
        raise Halt(OFF_SCRIPT, f"The world does not say what {name} answers to {args}.")

    def change(self, sets: dict[str, str | None]) -> None:
        if sets:
            self.now, self._concluded = overlaid(self.now, sets), None

    def _filled(self, row: AnswerRow, tool: Tool, facts: Facts) -> ToolAnswer | None:
        fill = self._reasoner.fill
        if row.error:
            return ToolAnswer(error=error) if (error := fill(row.error, facts)) else None
        sets = {name: text and fill(text, facts) for name, text in row.sets.items()}
        if any(sets[name] is None and text for name, text in row.sets.items()):
            return None
        if (written := tool.returns if row.returns is None else row.returns) is None:
            return ToolAnswer(sets=sets)
        text = self._reasoner.fill_payload(written, facts, missing="null")
        return None if text is None else ToolAnswer(text, sets=sets)
