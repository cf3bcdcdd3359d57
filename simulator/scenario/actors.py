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
    """US dollars per million fresh input tokens."""
    output_price: v.Dollars
    """US dollars per million output tokens."""
    cached_price: v.Dollars | None = None
    """US dollars per million input tokens read from the cache."""
    cache_write_price: v.Dollars | None = None
    """US dollars per million input tokens written to the cache."""
    cache_minimum: v.Count = 1024
    """The shortest prefix that is cached, in tokens."""
    cache_step: v.Positive = 1
    """A cached prefix is a multiple of this many tokens."""
    cache_ttl: v.Duration = 300_000
    """How long an unused prefix stays in the cache."""
    context_window: v.Positive = 128_000
    """The most tokens that a prompt can hold."""
    first_token: v.Duration = 500
    """The fixed wait of every call."""
    read_per_second: v.Positive = 10_000
    """Uncached input tokens read in a second."""
    write_per_second: v.Positive = 50
    """Output tokens written in a second."""
    family: Annotated[str, v.choice("token family", FAMILIES)] = DEFAULT_FAMILY
    """Whose recipe counts a prompt's tokens."""
    provider: v.Text = ""
    """Who sells the model, for refreshing its prices."""
    priced_on: v.Text = ""
    """The date of these prices."""
    cache_by_default: v.Flag = False
    """It caches prompts unless 'prompt_cache' is false."""
    long_prompt_above: v.Positive | None = None
    """A call whose prompt has more tokens is billed at higher prices."""
    long_input_factor: v.Factor = Decimal(1)
    """How many times as much such a call's input costs, cached or not."""
    long_output_factor: v.Factor = Decimal(1)
    """How many times as much such a call's output costs."""
    always_reasons: v.Flag = False
    """Its hidden reasoning cannot be turned off."""
    reasoning_off: v.Text = ""
    """The word with which its API turns hidden reasoning off, such as none."""
    counts_checked: v.Flag = True
    """False if its token counts were never checked against its real bills."""
    shutdown_on: v.Day | None = None
    """The day on which its provider stops serving it, such as 2027-01-14."""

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
    if value is None:
        return value
    if not isinstance(value, dict):
        raise ValueError("needs a type for each parameter, such as {order: integer}")
    if value.get("type") == "object" and isinstance(value.get("properties"), dict):
        raise ValueError("takes what is under 'properties' alone, such as order: {type: integer}")
    if not all(isinstance(spec, dict | str) for spec in value.values()):
        raise ValueError("needs a type for each parameter, such as order: {type: integer}")
    return {
        name: spec if isinstance(spec, dict) else {"type": spec} for name, spec in value.items()
    }


class Tool(Record):
    description: v.Text = ""
    """What the model is told that the tool does."""
    parameters: Annotated[v.JsonObject, BeforeValidator(_parameters)] = "{}"
    """A JSON Schema or a type for each parameter, such as order: integer."""
    latency: v.Duration = 300
    """How long an attempt takes. Default: 300ms."""
    returns: v.Payload | None = None
    """The result. Text stays text; anything else becomes JSON. Default: ok."""
    effect: v.Flag = False
    """It changes the world, even when it times out. Acting twice is wrong."""
    reads: v.Name | None = None
    """Returns the contents of this store."""
    writes: v.Name | None = None
    """Appends the arguments to this store."""
    loads: v.Names = ()
    """On success, adds these tools to the caller."""
    result_padding: v.Count = 0
    """Stands for this many more tokens in each result."""
    schema_padding: v.Count = 0
    """Stands for this many more tokens in the tool's schema."""
    answers: Annotated[tuple[AnswerRow, ...], v.rows(MAX_ROWS)] = ()
    """Rows over the facts and args.NAME. The first that applies gives the result."""
    p95: v.Duration | None = None
    """With a seed, one attempt in 20 takes longer than this, and half beat the latency."""
    idempotency_key: v.Name | None = None
    """An argument. An effect whose value for it is not new does not act."""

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
    """A model's name, 'none' for program code, or 'human' for a person."""
    description: v.Text | None = None
    """What other models are told of this agent."""
    system: v.Text | None = None
    """The system prompt."""
    system_padding: v.Count | None = None
    """Stands for this many more tokens of system prompt."""
    tools: v.Names | None = None
    """The tools in its prompt. Default: those that its script calls."""
    keeps: v.Texts | None = None
    """What survives compaction: texts for a script, names of facts for a playbook."""
    latency: v.Duration | None = None
    """Time taken before each of its turns."""
    fresh: v.Flag | None = None
    """Empties its context whenever it is reached."""
    script: Annotated[tuple[Turn, ...], BeforeValidator(v.one_or_many)] | None = None
    """Its turns, each an optional 'think' and one move."""
    playbook: Playbook | None = None
    """In place of a script: rows, of which each turn takes the first that fits."""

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
