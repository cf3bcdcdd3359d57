"""What a run does to its agents: harness settings and faults."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from simulator.scenario import values as v
from simulator.scenario.record import KeyMistake, Record

MAX_TOOL_RETRIES = 20


class Caption(NamedTuple):
    """What the player says of a step at which a guard acts, round the event's own text."""

    title: str
    why: str
    lead: str = ""
    """Given if that text is an order to the agent, or a line of a log, and so is quoted."""


@dataclass(frozen=True)
class Setting:
    group: str
    example: str
    """Empty for a switch."""
    stops: str = ""
    """For a guard that can end a run, the title of that last step."""
    acts: Caption | None = None

    def __call__(self, schema: v.Shape) -> None:
        """As a field's `json_schema_extra`, it gives editors the example."""
        if self.example:
            schema["examples"] = [self.example]


def _setting(
    group: str,
    title: str,
    example: str,
    description: str,
    stops: str = "",
    acts: Caption | None = None,
) -> Any:
    setting = Setting(group, example, stops, acts)
    return Field(None, title=title, description=description, json_schema_extra=setting)


@v.accepts(lambda names: {"anyOf": [names, {"type": "string"}]})
def _model_list(value: Any) -> Any:
    return value.replace(",", " ").split() if isinstance(value, str) else value


class Harness(Record):
    """Each setting is declared here alone: the lab, captions, `expect` and the schema follow.

    Every setting is off unless set, but `prompt_cache`, which is then as each model has it.
    """

    key_word: ClassVar[str] = "setting"

    max_turns: v.Count | None = _setting(
        "Budgets", "Turn limit", "10", "Stops the run once it has made this many model calls.",
        stops="Out of turns",
    )  # fmt: skip
    token_budget: v.Count | None = _setting(
        "Budgets", "Token budget", "8000",
        "Stops the run before the next model call once this many tokens are spent.",
        stops="Out of tokens",
    )  # fmt: skip
    cost_budget: v.Dollars | None = _setting(
        "Budgets", "Cost budget", "$0.02",
        "Stops the run before the next model call once this many dollars are spent.",
        stops="Out of money",
    )  # fmt: skip
    time_budget: v.Duration | None = _setting(
        "Budgets", "Time budget", "20s", "Ends the run after this long, even during a call.",
        stops="Out of time",
    )  # fmt: skip
    wrap_up: v.Flag | None = _setting(
        "Budgets", "Wrap up", "",
        "When a limit stops the run, one more model call tells the user what was found.",
    )  # fmt: skip
    tool_retries: Annotated[int, BeforeValidator(v.whole(0, MAX_TOOL_RETRIES))] | None = _setting(
        "Failing tools", "Tool retries", "2",
        "The harness repeats a failed tool this many times. It costs time, but no tokens.",
        acts=Caption(
            "The harness retries", "No model call is made, so it costs no tokens.",
            "The harness notes,"
        ),
    )  # fmt: skip
    backoff: v.Duration | None = _setting(
        "Failing tools", "Backoff", "1s",
        "Waits this long before the harness's first retry, and twice as long before each next one.",
    )  # fmt: skip
    jitter: v.Flag | None = _setting(
        "Failing tools", "Jitter", "",
        "Waits a random share of each backoff, so that several callers do not come back together.",
    )  # fmt: skip
    heed_errors: v.Flag | None = _setting(
        "Failing tools", "Heed errors", "",
        "Retries only an error that may go away, and waits as long as the error asks.",
    )  # fmt: skip
    tool_timeout: v.Duration | None = _setting(
        "Failing tools", "Tool timeout", "5s",
        "Stops waiting for a tool after this long. Its side effect, if it has one, still happens.",
    )  # fmt: skip
    max_tool_failures: v.Positive | None = _setting(
        "Failing tools", "Failure limit", "2",
        "Closes a tool after this many failed results, and tells the model so.",
        acts=Caption(
            "The tool is closed", "The agent is told, and can change course.", "The harness says,"
        ),
    )  # fmt: skip
    idempotency: v.Flag | None = _setting(
        "Failing tools", "Idempotency keys", "",
        "A repeated side effect, such as a payment, acts only once.",
        acts=Caption("The repeat is recognised", "The caller still gets its result."),
    )  # fmt: skip
    repeat_nudge: v.Positive | None = _setting(
        "Loops", "Nudge on repeats", "3",
        "Warns the model after this many identical calls with identical results.",
        acts=Caption(
            "A nudge", "It is only a message: the agent may ignore it.", "The harness says,"
        ),
    )  # fmt: skip
    repeat_stop: v.Positive | None = _setting(
        "Loops", "Stop on repeats", "4",
        "Stops the run after this many identical calls with identical results.",
        stops="Stopped for repeating itself",
    )  # fmt: skip
    repeat_similarity: v.Share | None = _setting(
        "Loops", "Similar calls are repeats", "60%",
        "The nudge and the stop also count a call whose arguments are at least this similar to "
        "an earlier call's, if the tool and the result are the same.",
    )  # fmt: skip
    max_handoffs: v.Count | None = _setting(
        "Loops", "Handoff limit", "3", "Allows this many handoffs, and stops the run at the next.",
        stops="Too many handoffs",
    )  # fmt: skip
    max_parallel: v.Positive | None = _setting(
        "Loops", "Parallel limit", "2",
        "When calls are made together, only this many run at once. The others wait.",
    )  # fmt: skip
    dedupe_observations: v.Flag | None = _setting(
        "Context", "Deduplicate results", "",
        "Replaces a repeated result with a short note that points to the first copy.",
    )  # fmt: skip
    max_observation_tokens: v.Positive | None = _setting(
        "Context", "Result size limit", "200", "Cuts every result to this many tokens."
    )
    context_window: v.Positive | None = _setting(
        "Context", "Context window", "4000",
        "Sets every model's window to this many tokens. A prompt that does not fit stops the run.",
        stops="The window is full",
    )  # fmt: skip
    compact_at: v.Share | None = _setting(
        "Context", "Compact at", "80%",
        "When the context window is this full, a model call summarises the old turns.",
        acts=Caption(
            "The context is compacted", "What the summary leaves out is gone.", "The harness notes,"
        ),
    )  # fmt: skip
    system_padding: v.Count | None = _setting(
        "Context", "Longer system prompt", "5000",
        "Adds this many tokens to every system prompt, and so to every call.",
    )  # fmt: skip
    drop_thoughts: v.Flag | None = _setting(
        "Context", "Drop thoughts", "",
        "Agents act without thinking aloud. The script's choices stay the same.",
    )  # fmt: skip
    model: v.Name | None = _setting(
        "Model", "Model", "gpt-6-luna",
        "Gives every agent this model's prices, speed and window. "
        "Its words stay the same, unless a fault strikes that model.",
    )  # fmt: skip
    model_retries: Annotated[int, BeforeValidator(v.whole(0, MAX_TOOL_RETRIES))] | None = _setting(
        "Model", "Model retries", "2",
        "Repeats a failed model call this many times, with the backoff, before any failover.",
        acts=Caption(
            "The harness retries the model", "A call that fails is not billed.",
            "The harness notes,"
        ),
    )  # fmt: skip
    failover: Annotated[v.Names, BeforeValidator(_model_list)] | None = _setting(
        "Model", "Failover", "gpt-6-luna",
        "When a model fails, sends the same transcript to these models, in order.",
        acts=Caption(
            "Another model steps in", "The transcript is the whole state, so nothing is lost."
        ),
    )  # fmt: skip
    prompt_cache: v.Flag | None = _setting(
        "Model", "Prompt caching", "",
        "Bills the repeated start of a long enough prompt at the model's cached price. "
        "OpenAI's and Google's current models do this by default.",
    )  # fmt: skip
    reasoning_tokens: v.Count | None = _setting(
        "Model", "Hidden reasoning", "300",
        "An assumption, not a measurement: tokens that the model spends thinking on every call. "
        "Nobody sees them, but they take time and are billed as output.",
    )  # fmt: skip
    input_price: v.Dollars | None = _setting(
        "Model", "Input price", "$3", "Dollars per million fresh input tokens, for every model."
    )
    cached_price: v.Dollars | None = _setting(
        "Model", "Cached price", "$0.30", "Dollars per million cached tokens, for every model."
    )
    output_price: v.Dollars | None = _setting(
        "Model", "Output price", "$15", "Dollars per million output tokens, for every model."
    )
    case: v.Name | None = _setting(
        "World", "Case", "too-late",
        "Changes what is true. The tools report it, and the judge goes by it.",
    )  # fmt: skip
    seed: v.Count | None = _setting(
        "Chance", "Seed", "17",
        "Decides the run's luck: which attempts fail by chance, and how long each tool takes.",
    )  # fmt: skip
    slip_rate: v.Rate | None = _setting(
        "Chance", "Slip rate", "10%",
        "An assumption, not a measurement: how often a model draws the wrong conclusion from "
        "the right facts.",
    )  # fmt: skip

    def caches(self, by_default: bool) -> bool:
        return by_default if self.prompt_cache is None else self.prompt_cache


SETTINGS: dict[str, Setting] = {
    name: field.json_schema_extra
    for name, field in Harness.model_fields.items()
    if isinstance(field.json_schema_extra, Setting)
}
STOPS = {name: setting.stops for name, setting in SETTINGS.items() if setting.stops}


class Fault(Record):
    """Something that goes wrong with one tool, model or agent."""

    tool: v.Name | None = None
    """The tool that it strikes."""
    model: v.Name | None = None
    """The model that it strikes."""
    agent: v.Name | None = None
    """The agent that it strikes, as that replies."""
    timeout: v.Duration | None = None
    """An error after this long."""
    error: v.Filled | None = None
    """An error with this text."""
    latency: v.Duration | None = None
    """A delay of this long."""
    returns: v.Payload | None = None
    """This result instead."""
    times: v.Positive | None = None
    """Strikes only this many attempts. Default: all."""
    after: v.Count = 0
    """Lets this many attempts pass first."""
    rate: v.Rate | None = None
    """Strikes this share of attempts, by chance, such as 10%."""
    start: v.Duration = 0
    """When an outage begins, on the run's clock. Default: 0."""
    end: v.Duration | None = None
    """When an outage is over, on the run's clock. Default: never."""
    per: v.Duration | None = None
    """Makes 'after' a quota: so many attempts in this time. Refused ones count."""
    retry_after: v.Duration | None = None
    """Adds Retry-After to the error. Coming back sooner restarts the wait."""

    TARGETS: ClassVar[tuple[str, ...]] = ("tool", "model", "agent")
    HARMS: ClassVar[tuple[str, ...]] = ("timeout", "error", "latency", "returns")

    @property
    def target(self) -> tuple[str, str]:
        """What it strikes, such as ("tool", "get_order")."""
        return next((kind, name) for kind in self.TARGETS if (name := getattr(self, kind)))

    @property
    def harm(self) -> str:
        return next(name for name in self.HARMS if getattr(self, name) is not None)

    @model_validator(mode="after")
    def _one_of_each(self) -> Self:
        for group in (self.TARGETS, self.HARMS):
            given = [name for name in group if getattr(self, name) is not None]
            if len(given) != 1:
                cause = f"a fault needs exactly one of: {', '.join(group)}"
                raise KeyMistake(given[1] if given else "", cause)
        return self

    @model_validator(mode="after")
    def _times_fit(self) -> Self:
        if self.end is not None and self.end <= self.start:
            raise KeyMistake("end", "'end' must be later than 'start'")
        if self.per is not None and not (self.per and self.after):
            cause = "a quota needs 'after', the attempts allowed, and a time above 0 for 'per'"
            raise KeyMistake("per", cause)
        if self.retry_after is not None and not self.error:
            raise KeyMistake("retry_after", "'retry_after' is added to an 'error'; give one")
        return self


DURATIONS = Harness.keys_holding(v.Duration) | Fault.keys_holding(v.Duration)
SHARES = Harness.keys_holding(v.Share, v.Rate) | Fault.keys_holding(v.Share, v.Rate)
