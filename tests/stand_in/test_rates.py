"""Rates against closed forms: exactly, over every fall of the coins, and then with real seeds."""

import itertools
import math

import pytest

from simulator.programs import stand_in
from tests.stand_in.playing import setup_of, shipped, world

SLIP = 0.2
TRIALS = 200


def measured(name, case="due", **more):
    program = shipped(world("pharmacy"), name)
    return program.measure(setup_of(world("pharmacy"), program, case=case, **more))


def rate(outcome, name, **more):
    return (
        sum(measured(name, seed=n + 1, **more).outcome == outcome for n in range(TRIALS)) / TRIALS
    )


def near(chance):
    return pytest.approx(chance, abs=3 * math.sqrt(chance * (1 - chance) / TRIALS))


def chance_of_wrong(name, monkeypatch, coins):
    """For a program whose every deciding conversation is one request, and that stops in time."""
    real, total = stand_in.reply, 0
    for fall in itertools.product([False, True], repeat=coins):
        tossed = itertools.chain(fall, itertools.repeat(False))
        monkeypatch.setattr(stand_in, "reply", lambda *a, t=tossed: real(*a[:3], t.__next__))
        if measured(name).outcome == "wrong":
            total += SLIP ** sum(fall) * (1 - SLIP) ** (coins - sum(fall))
    return total


def test_three_voters_are_wrong_when_two_slip(monkeypatch):
    assert chance_of_wrong("voting", monkeypatch, 3) == pytest.approx(0.104)


def test_a_review_passes_a_slip_only_when_both_slip(monkeypatch):
    both, one = SLIP**2, 2 * SLIP * (1 - SLIP)
    in_two_rounds = both + one * both
    assert chance_of_wrong("evaluator_optimizer", monkeypatch, 4) == pytest.approx(in_two_rounds)


@pytest.mark.parametrize(
    ("name", "chance"),
    [
        ("react", SLIP),  # its many requests share one coin
        ("voting", 3 * SLIP**2 * (1 - SLIP) + SLIP**3),
        ("evaluator_optimizer", SLIP**2 / (SLIP**2 + (1 - SLIP) ** 2)),
    ],
)
def test_seeded_slips_come_to_the_closed_form(name, chance):
    assert rate("wrong", name, slip_rate="20%") == near(chance)


def test_three_flaky_sources_each_get_three_tries():
    sources = world("pharmacy")[1].sources
    faults = [{"tool": each.name, "error": "503", "rate": "50%"} for each in sources]
    assert rate("correct", "react", faults=faults) == near((1 - 0.5**3) ** len(sources))
