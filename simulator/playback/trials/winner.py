"""Which pattern suits a task, and why. docs/compare.md states the rule."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from simulator.metering import figures
from simulator.playback.trials.tally import Rate, Tally
from simulator.playback.wording import listed

MARGIN = 0.05
"""Costs, or times, that differ by no more than this share are level."""

_MOST_NAMED = 3
_CUTS = {
    "wrong": ("gives more wrong answers", "give more wrong answers"),
    "harmful": ("does harm more often", "do harm more often"),
    "not_right": ("is right less often", "are right less often"),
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
        """On the day that it is highest. Of equal days, the one with most trials says most."""
        return max((day.rate(figure) for day in self.days), key=lambda r: (r.share, r.trials))


@dataclass(frozen=True)
class Ranking:
    field: Sequence[Standing]
    safest: list[Standing]
    """Those that the trials cannot tell apart, among which cost and time decide."""
    cheapest: list[Standing]
    winners: list[Standing]
    """More than one if they tie."""
    cuts: list[str]
    """Why the others are not among the safest."""

    @property
    def title(self) -> str:
        return listed([winner.title for winner in self.winners])

    def is_won_by(self, title: str) -> bool:
        return any(winner.title == title for winner in self.winners)

    @property
    def merit(self) -> str:
        """Why the winners won, in a sentence."""
        if len(self.field) == 1:
            return "It is the only one that was tried."
        first = min(self.winners, key=lambda each: each.cost)
        if len(self.safest) == 1:
            return f"It is clearly the safest, with {self._risks(first)} on its worst day."
        cost = f"{figures.dollars(first.days[0].cost_per_thousand, 2)} per 1,000 runs"
        lead = f"the cheapest of the {len(self.safest)} safest" if self.cuts else "the cheapest"
        if len(self.winners) > 1:
            time = figures.duration(first.time)
            return f"They tie as {lead} and on time, at about {cost} and {time}."
        if level := self._besides_winners(self.cheapest):
            return f"It ties with {listed(level)} as {lead}, at {cost}, and is quicker."
        return f"It is {lead}, at {cost}."

    @property
    def reason(self) -> str:
        """The merit, what became of the others, and what to take in a hurry."""
        if len(self.field) == 1:
            return self.merit
        return " ".join(filter(None, (self.merit, self._safety(), self._quicker())))

    def _safety(self) -> str:
        if not self.cuts:
            return "The trials show none to be safer than another."
        rest, rivals = f"Of the rest, {listed(self.cuts)}.", self._besides_winners(self.safest)
        if 0 < len(rivals) <= _MOST_NAMED:
            whom = "it" if len(self.winners) == 1 else "them"
            return f"On safety, the trials cannot separate {listed(rivals)} from {whom}. {rest}"
        return rest

    def _quicker(self) -> str:
        """One of the safest, or else the choice among those that take under half the time."""
        time = max(winner.time for winner in self.winners)
        quickest = min(self.safest, key=lambda each: each.time)
        if time > quickest.time * (1 + MARGIN):
            times = f"{figures.duration(quickest.time)} against {figures.duration(time)}"
            return f"{quickest.title} is quicker: {times}."
        if quick := [each for each in self.field if 2 * each.time < time]:
            other = choose(quick).winners[0]
            return (
                f"If {figures.duration(time)} is too slow, take {other.title}: "
                f"{figures.duration(other.time)}, with {self._risks(other)}."
            )
        return ""

    def _risks(self, standing: Standing) -> str:
        wrong, harmful = (figures.percent(standing.at_worst(f).share) for f in ("wrong", "harmful"))
        is_at_stake = any(each.at_worst("harmful").events for each in self.field)
        return f"{wrong} wrong and {harmful} harmful" if is_at_stake else f"{wrong} wrong"

    def _besides_winners(self, standings: list[Standing]) -> list[str]:
        return [each.title for each in standings if each not in self.winners]


def choose(field: Sequence[Standing]) -> Ranking:
    """The safest; of those, the cheapest; of those, the quickest. There must be at least one."""
    safest, cuts = list(field), []
    for figure, (one, many) in _CUTS.items():
        rates = [each.at_worst(figure) for each in safest]
        best = min(rates, key=lambda rate: rate.interval[1])
        left = [e for e, rate in zip(safest, rates, strict=True) if not rate.is_clearly_over(best)]
        if count := len(safest) - len(left):
            cuts.append(f"{count} {one if count == 1 else many}")
        safest = left
    cheapest = _level_with_least(safest, lambda each: each.cost)
    return Ranking(field, safest, cheapest, _level_with_least(cheapest, lambda e: e.time), cuts)


def _level_with_least(
    standings: list[Standing], figure: Callable[[Standing], float]
) -> list[Standing]:
    least = min(map(figure, standings))
    return [each for each in standings if figure(each) <= least * (1 + MARGIN)]
