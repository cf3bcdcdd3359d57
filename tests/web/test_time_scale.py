"""A person's minutes are folded on a time axis, and nothing else is."""

from itertools import pairwise

import pytest

from catalog.content.library import find_run
from catalog.player.stage.time_scale import TimeScale
from catalog.trials.axis import TimeAxis
from simulator.playback.replay import replay


def trace_of(slug):
    return replay(*find_run(slug)).trace


def share(text):
    return float(text.removesuffix("%"))


def test_the_wait_for_a_person_takes_a_fifth_of_the_trace_and_says_how_long_it_was(get):
    page = get("/play/human-approval/normal/end/")
    (fold,) = page.select(".timeline .fold")
    assert (share(fold["width"]), fold.select_one("text").text) == (20, "4 min")
    assert page.select_one(".timeline .person .bar.work")["x"] == fold["x"]
    assert min(share(bar["width"]) for bar in page.select(".timeline .bar.model")) > 5
    assert "not to scale" in page.select_one("[aria-labelledby=trace] .legend").text


def test_the_playhead_is_on_the_same_scale_as_the_bars(get):
    page = get("/play/human-approval/normal/5/")
    fold, playhead = page.select_one(".timeline .fold"), page.select_one(".timeline [data-set]")
    assert share(playhead["x"]) == pytest.approx(share(fold["x"]) + 20, abs=0.02)


def test_a_slow_tool_is_not_folded(get):
    page = get("/play/react/normal/end/?fault={tool: get_order, latency: 240s}")
    assert not page.select(".fold, .folded")


def test_a_race_folds_only_where_every_other_run_is_idle(get):
    waits, works = trace_of("human-approval"), trace_of("voting")
    scale = TimeScale.of([waits, works])
    ((start, end),) = scale.folds
    assert start >= works.totals.wall_ms and end - start <= 240_000
    places = [scale.share(ms) for ms in range(0, scale.whole_ms, 500)]
    assert all(0 <= a < b < 1 for a, b in pairwise(places))
    page = get("/compare/race/?run=human-approval/normal&run=voting/normal")
    assert len({fold["x"] for fold in page.select(".fold")}) == 1


def test_quick_trials_are_not_crushed_when_most_wait_for_a_person():
    assert TimeAxis.covering([4000, 6000, 245_000, 246_000, 247_000]).is_logarithmic
    assert not TimeAxis.covering([245_000, 246_000, 247_000]).is_logarithmic
