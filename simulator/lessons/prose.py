"""What a lesson's prose takes from its runs: figures, and links to steps, races and trials."""

import re
from collections.abc import Callable
from decimal import Decimal
from urllib.parse import unquote

from markdown_it import MarkdownIt

from simulator.lessons.trials import Sample
from simulator.metering import figures
from simulator.playback.replay import Replay
from simulator.scenario.problems import unknown

_FIGURE = r"([\w/-][\w./@-]*)\.(\w+)"
_PLACEHOLDER = re.compile(rf"\{{{_FIGURE}(?: / {_FIGURE}| \* ([1-9][0-9,]{{0,14}}))?\}}")
_CODE = re.compile(r"(```.*?```|`[^`\n]+`)", re.DOTALL)
_MARKDOWN = MarkdownIt("js-default")
_FIELDS = {"wall_clock": "wall_ms", "cost": "cost_usd"} | {
    name: name
    for name in (
        "tokens", "input_tokens", "cached_tokens", "output_tokens",
        "model_calls", "tool_calls", "effects",
    )
}  # fmt: skip
_TRIAL_FIELDS: dict[str, Callable[[Sample], int | Decimal | None]] = {
    "trials": lambda sample: sample.summary.trials,
    "correct": lambda sample: sample.summary.outcomes["correct"],
    "harmful": lambda sample: sample.harmful,
    "success_rate": lambda sample: Decimal(sample.summary.success_rate),
    "p50": lambda sample: sample.summary.p50_ms,
    "p95": lambda sample: sample.summary.p95_ms,
    "mean_cost": lambda sample: sample.summary.mean_cost,
    "cost_per_correct": lambda sample: sample.summary.cost_per_correct,
}


def run_link(href: str) -> tuple[str, str] | None:
    """The kind and the target of a `play:`, `show:`, `race:` or `trials:` link."""
    kind, colon, target = unquote(href).partition(":")
    return (kind, target) if colon and kind in ("play", "show", "race", "trials") else None


def run_links(text: str, *, inline: bool) -> list[tuple[str, str]]:
    """Found by the parser that will draw them, so that none escapes the check."""
    tokens = _MARKDOWN.parseInline(text) if inline else _MARKDOWN.parse(text)
    links = (c for token in tokens for c in token.children or () if c.type == "link_open")
    return [found for link in links if (found := run_link(str(link.attrGet("href"))))]


def outside_code(text: str, change: Callable[[str], str]) -> str:
    parts = _CODE.split(text)
    return "".join(part if index % 2 else change(part) for index, part in enumerate(parts))


def fill(
    text: str, find: Callable[[str], Replay], sample: Callable[[str], Sample] | None = None
) -> str:
    """Fill `{RUN.figure}`, `{RUN.figure / RUN.figure}` and `{RUN.figure * N}`; or ValueError.

    Without `sample`, the figures of trials are checked and left as they were written.
    """

    def value(run: str, figure: str) -> int | Decimal | None:
        if figure in _FIELDS:
            total: int | Decimal = getattr(find(run).trace.totals, _FIELDS[figure])
            return total
        if figure not in (*_TRIAL_FIELDS, "interval"):
            raise ValueError(unknown("figure", figure, [*_FIELDS, *_TRIAL_FIELDS, "interval"]))
        find(run)
        if sample is None or figure == "interval":
            return None
        return _TRIAL_FIELDS[figure](sample(run))

    def filled(found: re.Match[str]) -> str:
        run, figure, other_run, other_figure, times = found.groups()
        amount = value(run, figure)
        divisor = value(other_run, other_figure) if other_run else 1
        if "interval" in (figure, other_figure) and (other_run or times):
            raise ValueError(f"{found[0]}: an interval cannot be divided or multiplied")
        if figure == "success_rate" and times:
            raise ValueError(f"{found[0]}: a rate cannot be multiplied")
        if divisor == 0 and other_figure in _FIELDS:
            raise ValueError(f"{found[0]} divides by zero")
        if sample is None and None in (amount, divisor):
            return found[0]
        if sample and figure == "interval":
            return " to ".join(map(figures.percent, sample(run).summary.interval))
        if amount is None or not divisor:
            return "undefined"
        amount *= int((times or "1").replace(",", ""))
        return figures.ratio(Decimal(amount) / divisor) if other_run else _spelt(figure, amount)

    return outside_code(text, lambda part: _PLACEHOLDER.sub(filled, part))


def _spelt(figure: str, amount: int | Decimal) -> str:
    if figure == "success_rate":
        return figures.percent(float(amount))
    if isinstance(amount, Decimal):
        return figures.dollars(amount)
    return figures.duration(amount) if figure in ("wall_clock", "p50", "p95") else f"{amount:,}"
