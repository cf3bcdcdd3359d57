"""Who takes part in a run: models, tools and agents."""

from decimal import Decimal
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, model_validator

from simulator.metering.bill import Charge, Line
from simulator.metering.tokens import DEFAULT_FAMILY, FAMILIES
from simulator.scenario import values as v
from simulator.scenario.record import KeyMistake, Record
from simulator.scenario.script import Turn
from simulator.scenario.world.fields import MAX_ROWS
from simulator.scenario.world.playbook import Playbook
from simulator.scenario.world.rows import AnswerRow

CODE = "none"
HUMAN = "human"


class Model(Record):
    """A model's profile. Prices are US dollars per million tokens, and have no default."""

    input_price: v.Dollars
    output_price: v.Dollars
    cached_price: v.Dollars | None = None
    cache_write_price: v.Dollars | None = None
    cache_minimum: v.Count = 1024
    cache_step: v.Positive = 1
    cache_ttl: v.Duration = 300_000
    context_window: v.Positive = 128_000
    first_token: v.Duration = 500
    read_per_second: v.Positive = 10_000
    write_per_second: v.Positive = 50
    family: Annotated[str, v.choice("token family", FAMILIES)] = DEFAULT_FAMILY
    provider: v.Text = ""
    priced_on: v.Text = ""
    cache_by_default: v.Flag = False
    long_prompt_above: v.Positive | None = None
    long_input_factor: v.Factor = Decimal(1)
    long_output_factor: v.Factor = Decimal(1)
    always_reasons: v.Flag = False
    reasoning_off: v.Text = ""
    counts_checked: v.Flag = True
    shutdown_on: v.Day | None = None

    @property
    def retirement(self) -> str:
        """Empty for a current model. It is true before the day as after it."""
        day = self.shutdown_on
        return f"retired from {day.day} {day:%b %Y}" if day else ""

    def is_long(self, prompt_tokens: int) -> bool:
        """Whether a call with such a prompt is billed at the higher prices."""
        return self.long_prompt_above is not None and prompt_tokens > self.long_prompt_above

    def charge(
        self, input_tokens: int, output_tokens: int, cached: int | None = None, reasoning: int = 0
    ) -> Charge:
        """`cached` is None when the prompt is not offered to the cache at all.

        `reasoning` tokens are written, and billed, on top of `output_tokens`.
        """
        fresh, output = input_tokens - (cached or 0), output_tokens + reasoning
        fresh_price, written = self.input_price, 0
        if cached is not None and self.cache_write_price is not None:
            fresh_price, written = self.cache_write_price, fresh
        cached_price, output_price = self.cached_price or Decimal(0), self.output_price
        if self.is_long(input_tokens):
            fresh_price *= self.long_input_factor
            cached_price *= self.long_input_factor
            output_price *= self.long_output_factor
        read, write = self.read_per_second, self.write_per_second
        working_ms = -(-1000 * (fresh * write + output * read) // (read * write))
        return Charge(
            Line(fresh, fresh_price),
            Line(cached or 0, cached_price),
            Line(output, output_price),
            self.first_token + working_ms,
            written_tokens=written,
            reasoning_tokens=reasoning,
        )

    def repriced(self, **prices: Decimal | None) -> "Model":
        given = {name: price for name, price in prices.items() if price is not None}
        if "input_price" in given and self.cache_write_price and self.input_price:
            scaled = given["input_price"] * self.cache_write_price
            given["cache_write_price"] = scaled / self.input_price
        return self.model_copy(update=given) if given else self


def _parameters(value: Any) -> Any:
    """`order: integer` is short for `order: {type: integer}`."""
    if not isinstance(value, dict):
        return value
    if value.get("type") == "object" and isinstance(value.get("properties"), dict):
        raise ValueError("takes what is under 'properties' alone, such as order: {type: integer}")
    if not all(isinstance(spec, dict | str) for spec in value.values()):
        raise ValueError("needs a type for each parameter, such as order: {type: integer}")
    return {
        name: spec if isinstance(spec, dict) else {"type": spec} for name, spec in value.items()
    }


class Tool(Record):
    description: v.Text = ""
    parameters: Annotated[v.JsonObject, BeforeValidator(_parameters)] = "{}"
    latency: v.Duration = 300
    returns: v.Payload | None = None
    effect: v.Flag = False
    reads: v.Name | None = None
    writes: v.Name | None = None
    loads: v.Names = ()
    result_padding: v.Count = 0
    schema_padding: v.Count = 0
    answers: Annotated[tuple[AnswerRow, ...], v.rows(MAX_ROWS)] = ()
    p95: v.Duration | None = None
    idempotency_key: v.Name | None = None

    def updated(self, other: Record) -> Self:
        """The other's `answers` come before this one's. Its `returns` replaces them."""
        written = other.given()
        inherited = () if "returns" in written else self.answers
        answers = (*written.get("answers", ()), *inherited)
        usual = {"p95": None} if "latency" in written else {}  # a spread goes with its latency
        return self.model_copy(update=usual | written | {"answers": answers})


def _kind_of_agent(name: str) -> str:
    return name.lower() if name.lower() in (CODE, HUMAN) else name


class Agent(Record):
    """As written, a field may be missing: a run lays its own fields over the scenario's."""

    model: Annotated[v.Name, AfterValidator(_kind_of_agent)] | None = None
    description: v.Text | None = None
    system: v.Text | None = None
    system_padding: v.Count | None = None
    tools: v.Names | None = None
    keeps: v.Texts | None = None
    latency: v.Duration | None = None
    fresh: v.Flag | None = None
    script: Annotated[tuple[Turn, ...], BeforeValidator(v.one_or_many)] | None = None
    playbook: Playbook | None = None

    @property
    def turns(self) -> tuple[Turn, ...]:
        """Its playbook's rows or its script's turns: all the moves that it could make."""
        return self.playbook or self.script or ()

    def updated(self, other: Record) -> Self:
        """A script takes the place of a playbook, and a playbook of a script."""
        written = other.given()
        if written.get("script") is not None or written.get("playbook") is not None:
            written = {"script": None, "playbook": None} | written
        return self.model_copy(update=written)

    @model_validator(mode="after")
    def _script_or_playbook(self) -> Self:
        if self.script and self.playbook:
            raise KeyMistake("playbook", "an agent has a 'script' or a 'playbook'; keep one")
        return self
