"""Token counts as providers bill them. A prompt's count is the sum of its parts."""

import re

from simulator.caching import cached_by_text
from simulator.metering import anthropic_recipe, openai_recipe
from simulator.metering.chat import Message, Schema
from simulator.metering.recipe import Counter, Extras

__all__ = [
    "DEFAULT_FAMILY",
    "FAMILIES",
    "Counter",
    "counter",
    "family_of",
    "reads_tools_first",
]


def _schemas_length(schemas: tuple[Schema, ...], *, with_system: bool) -> int:
    return sum(len(each.name) + len(each.description) + len(each.parameters) for each in schemas)


def _message_length(message: Message) -> int:
    calls = (*message.calls, message.answers) if message.answers else message.calls
    return len(message.text) + sum(len(c.id) + len(c.name) + len(c.arguments) for c in calls)


class _CachedRecipe:
    """A recipe that works each part out once: a run counts its whole context at every call."""

    def __init__(self, inner: Counter) -> None:
        self._inner = inner
        self._system = cached_by_text(len)(inner.system)
        self._tools = cached_by_text(_schemas_length)(inner.tools)
        self._message = cached_by_text(_message_length)(inner.message)
        self._output = cached_by_text(_message_length)(inner.output)

    def framing(self) -> int:
        return self._inner.framing()

    def system(self, text: str) -> int:
        return self._system(text)

    def tools(self, schemas: tuple[Schema, ...], *, with_system: bool) -> int:
        return self._tools(schemas, with_system=with_system)

    def message(self, message: Message) -> int:
        return self._message(message)

    def output(self, message: Message) -> int:
        return self._output(message)

    def extras(self, extras: Extras, *, with_system: bool, with_tools: bool) -> int:
        return self._inner.extras(extras, with_system=with_system, with_tools=with_tools)


_RECIPES: dict[str, Counter] = {
    "gpt-4": _CachedRecipe(openai_recipe.GPT_4),
    "gpt-5": _CachedRecipe(openai_recipe.GPT_5),
    "o-series": _CachedRecipe(openai_recipe.O_SERIES),
    "claude-3": _CachedRecipe(anthropic_recipe.CLAUDE_3),
    "claude-4": _CachedRecipe(anthropic_recipe.CLAUDE_4),
    "claude-4.5": _CachedRecipe(anthropic_recipe.CLAUDE_4_5),
    "claude-4.7": _CachedRecipe(anthropic_recipe.CLAUDE_4_7),
    "claude-4.8": _CachedRecipe(anthropic_recipe.CLAUDE_4_8),
}

DEFAULT_FAMILY = "gpt-4"
FAMILIES: tuple[str, ...] = tuple(_RECIPES)

# The version comes before or after the size. Eight digits after it are a date, not a minor version.
_CLAUDE = re.compile(r"claude-(?:[a-z]+-)?(\d{1,2})(?!\d)(?:[-.](\d{1,2})(?!\d))?")
_CLAUDE_SINCE = (
    ((4, 8), "claude-4.8"),
    ((4, 7), "claude-4.7"),
    ((4, 5), "claude-4.5"),
    ((4, 0), "claude-4"),
)


def counter(family: str) -> Counter:
    """The counter for one of FAMILIES."""
    if family not in _RECIPES:
        raise ValueError(f"Unknown family {family!r}. Choose from {', '.join(FAMILIES)}.")
    return _RECIPES[family]


def reads_tools_first(family: str) -> bool:
    """Claude's prompt has the tool schemas before the system prompt, which matters to its cache."""
    return family.startswith("claude")


def family_of(model: str) -> str:
    """The family that a model's name suggests, with or without a date or a gateway's prefix."""
    name = model.lower()
    if found := _CLAUDE.search(name):
        version = int(found[1]), int(found[2] or 0)
        # Sonnet 3.5 and 3.7 have tool instructions of about Claude 4's length.
        older = "claude-4" if "sonnet" in name and version >= (3, 5) else "claude-3"
        return next((family for since, family in _CLAUDE_SINCE if version >= since), older)
    if "claude" in name:
        return _CLAUDE_SINCE[0][1]
    if re.search(r"\bgpt-[5-9]", name):
        return "gpt-5"
    if re.search(r"(?:^|[/:.])o[1-9]\b", name):
        return "o-series"
    return DEFAULT_FAMILY
