"""The rule that chooses a task's winner, and what it says of the choice."""

from decimal import Decimal

import pytest

from simulator.playback.trials.running import Trial
from simulator.playback.trials.tally import tally
from simulator.playback.trials.winner import Standing, choose


def day(wrong=0, harmful=0, escalated=0, due=0, ms=1000, cost="0.001", trials=300):
    ends = [("wrong", n < harmful, False) for n in range(wrong)]
    ends += [("escalated", False, n < due) for n in range(escalated)]
    ends += [("correct", False, False)] * (trials - len(ends))
    return tally([Trial(1, None, end, ms, Decimal(cost), *flags) for end, *flags in ends])


def design(title, ms=1000, cost="0.001", **bad_day):
    return Standing(title, [day(ms=ms, cost=cost, trials=100), day(**bad_day)])


def test_a_tally_counts_a_due_escalation_as_right_and_costs_a_thousand_runs():
    counted = day(wrong=3, harmful=1, escalated=4, due=3, trials=10, cost="0.00125")
    assert (counted.right, counted.other_escalations, counted.harmful) == (6, 1, 1)
    assert counted.cost_per_thousand == Decimal("1.25")


@pytest.mark.parametrize(
    ("designs", "winner", "reason"),
    [
        (
            [design("Cheap", wrong=60), design("Safe", cost="0.009", wrong=15)],
            "Safe",
            "It is clearly the safest, with 5.0% wrong on its worst day. "
            "Of the rest, 1 gives more wrong answers.",
        ),
        (
            [design("Cheap", wrong=24), design("Lucky", cost="0.009", wrong=15)],
            "Cheap",
            "It is the cheapest, at $1.00 per 1,000 runs. "
            "The trials show none to be safer than another.",
        ),
        (
            [
                design("Rash", wrong=30, harmful=30),
                design("Shy", escalated=300),
                design("Fine", cost="0.002", escalated=150, due=150),
                design("Quick", cost="0.003", ms=500),
            ],
            "Fine",
            "It is the cheapest of the 2 safest, at $2.00 per 1,000 runs. On safety, the trials "
            "cannot separate Quick from it. Of the rest, 1 gives more wrong answers and 1 is right "
            "less often. Quick is quicker: 0.5 s against 1.0 s.",
        ),
        (
            [design("Rash", wrong=30, harmful=15), design("Gated", ms=9000, wrong=30)],
            "Gated",
            "It is clearly the safest, with 10.0% wrong and 0% harmful on its worst day. "
            "Of the rest, 1 does harm more often. "
            "If 9.0 s is too slow, take Rash: 1.0 s, with 10.0% wrong and 5.0% harmful.",
        ),
        (
            [design("Slow", ms=2000), design("Quick", cost="0.00104")],
            "Quick",
            "It ties with Slow as the cheapest, at $1.04 per 1,000 runs, and is quicker. "
            "The trials show none to be safer than another.",
        ),
        (
            [design("One"), design("Two", ms=1040), design("Dear", cost="0.002")],
            "One and Two",
            "They tie as the cheapest and on time, at about $1.00 per 1,000 runs and 1.0 s. "
            "The trials show none to be safer than another.",
        ),
        ([design("Alone", wrong=300)], "Alone", "It is the only one that was tried."),
    ],
)
def test_the_safest_win_then_the_cheapest_then_the_quickest(designs, winner, reason):
    choice = choose(designs)
    assert (choice.title, choice.reason) == (winner, reason)
    assert choose(designs[::-1]).winners[::-1] == choice.winners
