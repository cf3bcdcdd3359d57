"""Which pattern suits a task, and why. docs/compare.md states the rule."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from simulator.metering import figures
from simulator.playback.trials.tally import Rate, Tally

MARGIN = 0.05
"""Costs, or times, that differ by no more than this share are level."""

_ALONE = "It is the only one that was tried."
_CUTS = {
    "wrong": ("gives more wrong answers", "give more wrong answers"),
    "harmful": ("does harm more often", "do harm more often"),
    "right": ("is right less often", "are right less often"),
}


@dataclass(frozen=True)
class Standing:
    """How one design did in a task."""

    title: str
    days: Sequence[Tally]
    """The good day first."""

    @property
    def cost(self) -> float:
        return float(self.days[0].cost_per_thousand)

    @property
    def time(self) -> int:
        return self.days[0].mean_ms

    def at_worst(self, figure: str) -> Rate:
        """`wrong`, `harmful` or `right`, on the day that is worst for that figure."""
        worst = min if figure == "right" else max
        return worst((day.rate(figure) for day in self.days), key=lambda rate: rate.share)


@dataclass(frozen=True)
class Choice:
    winners: list[Standing]
    """More than one if they tie."""
    safest: list[Standing]
    """Those that the trials cannot tell apart, among which cost and time decided."""
    merit: str
    """Why the winners won, in a sentence."""
    reason: str
    """That sentence, then what became of the others."""

    @property
    def title(self) -> str:
        return _listed([winner.title for winner in self.winners])


def choose(standings: Sequence[Standing]) -> Choice:
    """The safest; of those, the cheapest; of those, the quickest. There must be at least one."""
    safest, cuts = list(standings), []
    for figure, (one, many) in _CUTS.items():
        left = _not_clearly_worse(safest, figure)
        if count := len(safest) - len(left):
            cuts.append(f"{count} {one if count == 1 else many}")
        safest = left
    cheapest = _level_with_least(safest, lambda each: each.cost)
    winners = _level_with_least(cheapest, lambda each: each.time)
    if len(standings) == 1:
        return Choice(winners, safest, _ALONE, _ALONE)
    sentences = [_merit(winners, cheapest, safest), _safety(safest, cuts)]
    quickest, slowest = min(safest, key=lambda e: e.time), max(winners, key=lambda e: e.time)
    if quickest not in winners and slowest.time > quickest.time * (1 + MARGIN):
        times = f"{figures.duration(quickest.time)} against {figures.duration(slowest.time)}"
        sentences.append(f"If time matters more, take {quickest.title}: {times}.")
    return Choice(winners, safest, sentences[0], " ".join(sentences))


def _not_clearly_worse(standings: list[Standing], figure: str) -> list[Standing]:
    rates = [each.at_worst(figure) for each in standings]
    if figure == "right":
        rates = [Rate(rate.trials - rate.events, rate.trials) for rate in rates]
    pairs = zip(standings, rates, strict=True)
    return [each for each, rate in pairs if not any(map(rate.is_clearly_over, rates))]


def _level_with_least(
    standings: list[Standing], figure: Callable[[Standing], float]
) -> list[Standing]:
    least = min(map(figure, standings))
    return [each for each in standings if figure(each) <= least * (1 + MARGIN)]


def _merit(winners: list[Standing], cheapest: list[Standing], safest: list[Standing]) -> str:
    first = min(winners, key=lambda each: each.cost)
    cost = f"{figures.dollars(first.days[0].cost_per_thousand, 2)} per 1,000 runs"
    time = figures.duration(first.time)
    if len(safest) == 1:
        wrong = figures.percent(first.at_worst("wrong").share)
        return f"It is clearly the safest, and is wrong in {wrong} of trials on its worst day."
    among = f"Of the {len(safest)} safest"
    if len(winners) > 1:
        return f"{among}, they tie on cost and time, at about {cost} and {time}."
    if len(cheapest) > 1:
        others = _listed([each.title for each in cheapest if each not in winners])
        return f"{among}, it ties with {others} as the cheapest, at {cost}, and is quicker."
    return f"{among}, it is the cheapest, at {cost}."


def _safety(safest: list[Standing], cuts: list[str]) -> str:
    if not cuts:
        return "The trials show none to be safer than another."
    if len(safest) == 1:
        return f"Of the others, {_listed(cuts)}."
    return f"The trials cannot tell those apart. Of the rest, {_listed(cuts)}."


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))
