"""A difference on a page is the subtraction of the figures that the page shows."""

import re
from decimal import Decimal

import pytest

from catalog.content.library import library
from catalog.player.lab.panel import comparison
from catalog.player.stage.frames import METERS, frames
from simulator.engine.trace import Totals
from simulator.playback.experiment import Experiment
from simulator.playback.replay import replay

TIME, _, COST, _ = METERS
UNITS = {"h": 3600, "min": 60, "s": 1, "": 1}


@pytest.mark.parametrize(
    ("ms", "base", "shown"),
    [
        (1000, 1000, "same"),
        (1004, 1000, "about the same"),
        (5449, 5351, "about the same"),
        (1050, 1049, "+0.1 s"),
        (1249, 1050, "+0.1 s"),
        (0, 1000, "−1.0 s"),
        (65_400, 3_840, "+1 min 1.2 s"),
        (125_000, 65_000, "+1 min"),
        (7_510_000, 3_800, "+2 h 4 min 56.2 s"),
    ],
)
def test_a_difference_in_time(ms, base, shown):
    assert TIME.difference(Totals(ms), Totals(base)) == shown


@pytest.mark.parametrize(
    ("cost", "base", "shown"),
    [
        ("0.00564", "0.00266", "+$2.98"),
        ("0.002664", "0.002656", "about the same"),
        ("0.000942", "0.00076", "+$0.18"),
        ("0.000054", "0.0027", "−$2.646"),
        ("1234.567", "0.0027", "+$1,234,564.30"),
    ],
)
def test_a_difference_in_cost(cost, base, shown):
    assert COST.difference(Totals(cost_usd=Decimal(cost)), Totals(cost_usd=Decimal(base))) == shown


def as_read(text):
    """The number that a reader takes from a figure or a difference."""
    amounts = re.findall(r"(\d[\d,.]*) ?(h|min|s|)", text)
    size = sum(Decimal(digits.replace(",", "")) * UNITS[unit] for digits, unit in amounts)
    return -size if text.startswith("−") else size


def test_every_difference_in_the_catalog_can_be_checked_by_subtraction():
    shown = []
    for scenario in library().scenarios():
        normal = replay(scenario, scenario.default_run)
        for played in (replay(scenario, run) for run in scenario.runs):
            for frame in frames(played, normal):
                shown += [
                    (meter.show(meter.read(normal.trace.totals)), frame[meter.field], note)
                    for meter in METERS
                    if not (note := frame[f"{meter.field}_note"]).startswith("normal")
                ]
        if scenario.card:
            changed = replay(scenario, normal.name, Experiment((("model", "gpt-4.1-mini"),)))
            shown += [row[1:] for row in comparison(changed)["rows"]]
    assert len(shown) > 1000
    assert [row for row in shown if as_read(row[1]) - as_read(row[0]) != as_read(row[2])] == []
