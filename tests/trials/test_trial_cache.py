"""Trials that share a playing are those that each seed would have given."""

from dataclasses import replace
from unittest.mock import Mock

import pytest

from simulator.playback.trials import running
from tests.support import SHIPPED


@pytest.mark.parametrize(
    ("slug", "day", "is_shared"),
    [
        ("voting@pharmacy", "slips", True),
        ("fan-out@pharmacy", "flaky", True),
        ("react", "slips", False),  # its tools' times are spread
    ],
)
def test_they_equal_those_played_one_by_one(monkeypatch, slug, day, is_shared):
    scenario = SHIPPED.get(slug).scenario
    setup, condition = scenario.setup("normal"), scenario.conditions[day]
    setup = replace(setup, faults=condition.faults, harness=condition.harness)
    expected = list(running.run_trials(setup, 50))
    monkeypatch.setattr(running, "measure", measure := Mock(wraps=running.measure))
    assert list(map(running.TrialCache(setup).trial, range(1, 51))) == expected
    assert (measure.call_count < 50) == is_shared
