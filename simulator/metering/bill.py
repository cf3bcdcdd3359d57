"""The cost and duration of one model call."""

from dataclasses import dataclass
from decimal import Decimal

MILLION = 1_000_000


class _Unknown(Decimal):
    """An amount that nobody knows: not a number, and neither is any sum that it enters.

    Decimal's own NaN raises when compared. This one compares as a float's does, and has no length
    in a chart, so that drawing code needs no case for it. `is_nan()` tells it from an amount.
    """

    def _itself(self, other: object) -> Decimal:
        return self

    def _never(self, other: object = None) -> bool:
        return False

    __add__ = __radd__ = __sub__ = __rsub__ = _itself
    __mul__ = __rmul__ = __truediv__ = __rtruediv__ = _itself
    __lt__ = __le__ = __gt__ = __ge__ = __bool__ = _never

    def __float__(self) -> float:
        return 0.0


UNKNOWN: Decimal = _Unknown("NaN")


@dataclass(frozen=True, slots=True)
class Line:
    tokens: int
    price: Decimal
    """Dollars per million tokens, or UNKNOWN."""
    exact_usd: Decimal | None = None
    """The cost, where the price is an average of several."""

    @property
    def cost_usd(self) -> Decimal:
        if self.exact_usd is not None:
            return self.exact_usd
        if not self.tokens and self.price.is_nan():
            return Decimal(0)
        return self.tokens * self.price / MILLION


@dataclass(frozen=True, slots=True)
class Charge:
    fresh: Line
    cached: Line
    output: Line
    duration_ms: int
    written_tokens: int = 0
    """The fresh tokens that were written to the cache, where that has a price of its own."""
    billed_usd: Decimal | None = None
    """What a recording says the call cost. It stands even if the lines add up differently."""
    reasoning_tokens: int = 0
    """The output tokens that are assumed to have gone on hidden reasoning."""

    @property
    def reasoning(self) -> Line:
        """The hidden part of `output`."""
        return Line(self.reasoning_tokens, self.output.price)

    @property
    def visible(self) -> Line:
        """The rest of `output`."""
        if not self.reasoning_tokens:
            return self.output
        return Line(self.output.tokens - self.reasoning_tokens, self.output.price)

    @property
    def input_tokens(self) -> int:
        return self.fresh.tokens + self.cached.tokens

    @property
    def cached_tokens(self) -> int:
        return self.cached.tokens

    @property
    def output_tokens(self) -> int:
        return self.output.tokens

    @property
    def cost_usd(self) -> Decimal:
        if self.billed_usd is not None:
            return self.billed_usd
        return self.fresh.cost_usd + self.cached.cost_usd + self.output.cost_usd
