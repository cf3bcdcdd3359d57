"""A tool call that a model writes badly, which a student's loop then has to deal with."""

from typing import Self

from pydantic import model_validator

from simulator.scenario import values as v
from simulator.scenario.record import Record


class MalformedCall(Record):
    """It strikes the model's first call to the tool."""

    tool: v.Name
    """The tool whose first call is spoilt."""
    cut_off: v.Flag = False
    """The arguments stop part of the way through."""
    misnamed: v.Name | None = None
    """The name that the model writes in place of the tool's."""

    @model_validator(mode="after")
    def _one_harm(self) -> Self:
        if self.cut_off == bool(self.misnamed):
            raise ValueError("needs either 'cut_off: true' or 'misnamed: NAME'")
        return self

    def applied_to(self, arguments: str) -> tuple[str, str]:
        """The name and the arguments as the model then writes them."""
        if self.misnamed:
            return self.misnamed, arguments
        return self.tool, arguments[: len(arguments) * 3 // 4]
