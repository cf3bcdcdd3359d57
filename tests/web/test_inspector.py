"""What the model sees, and the bill."""

from decimal import Decimal

import pytest

from catalog.player.inspector import exchange, inspect
from catalog.player.stage.bill import bill
from catalog.player.stage.bill import calls as billed_calls
from catalog.player.stage.window import whole
from simulator.playback.experiment import read_experiment
from simulator.playback.replay import replay
from simulator.providers import FORMATS
from tests.providers.sdk import check
from tests.support import SHIPPED, build, model


def last_call(script, settings="", number=0, **others):
    scenario = build(model(script), **others)
    experiment = read_experiment(settings.split(), [], scenario.setup("normal"))
    played = replay(scenario, "normal", experiment)
    number = number or len(played.trace.model_calls)
    return next(each for each in inspect(played, number, "") if each.number == number)


def tags(seen, kind):
    return [part.tags for part in seen.parts if part.block.kind == kind]


def test_only_what_came_since_the_last_call_is_new():
    seen = last_call("{call: fast}, {call: slow}, {say: Hi}")
    assert tags(seen, "request") == [["re-sent"]]
    assert tags(seen, "observation") == tags(seen, "reply") == [["re-sent"], ["new"]]
    assert sum(part.block.tokens for part in seen.parts) == seen.call.charge.input_tokens


def test_cached_cut_and_summarised_blocks_are_marked():
    cached = last_call("{call: fast}, {say: Hi}", "system_padding=2000 prompt_cache=on")
    assert tags(cached, "system") == [["re-sent", "cached"]]
    assert tags(cached, "observation") == [["new"]]
    cut = last_call("{call: long}, {say: Hi}", "max_observation_tokens=3")
    assert tags(cut, "observation") == [["new", "cut"]]
    script = "{call: padded}, {call: padded}, {call: fast}, {say: Hi}"
    summed = last_call(script, "context_window=4000 compact_at=50%")
    assert [marks[-1] for marks in tags(summed, "summary")] == ["summarised"]


def test_it_lists_what_a_worker_was_not_given():
    script = "{call: fast}, {ask: b, message: Go on}, {say: Hi}"
    assert last_call(script, number=3, b=model("{say: Done}")).withheld == [
        ("The request, in the words of user", "Help"),
        ("A result from fast that went to a", "apple"),
        ("Tools that it cannot call", "fast"),
    ]


def number(cell):
    return Decimal(cell.text.strip("$ ms").replace(",", ""))


def test_the_sums_on_the_page_add_up(get):
    page = get("/play/react/normal/9/?side=prompt&system_padding=2000&prompt_cache=on")
    cost, time = page.select(".call:not([hidden]) table.sum")
    *lines, total = (number(cell) for cell in cost.select("td:last-child"))
    assert (len(lines), sum(lines)) == (3, total)
    *lines, total = (number(cell) for cell in time.select("td:last-child"))
    assert -0.1 <= total - sum(lines) < 1.1


def test_the_projection_multiplies_the_runs_cost(get):
    cost = replay(SHIPPED.get("react").scenario, "normal").trace.totals.cost_usd
    shown = get("/play/react/?per_day=1,000,000").select(".projection dd")
    two_digits = [float(f"{float(cost) * 1_000_000 * days:.2g}") for days in (1, 30, 365)]
    assert [number(cell) for cell in shown] == two_digits
    assert get("/play/react/?per_day=-1").select_one("#per-day")["aria-invalid"] == "true"


@pytest.mark.parametrize("slug", SHIPPED.slugs())
def test_every_runs_bill_adds_up_and_its_calls_are_valid_on_the_wire(slug):
    scenario = SHIPPED.get(slug).scenario
    for played in (replay(scenario, run) for run in scenario.runs):
        drawn, totals, calls = bill(played), played.trace.totals, played.trace.model_calls
        by_call = [row for _, row, _ in billed_calls(played, whole(played))]
        for rows in (by_call, drawn.agents, [drawn.total]):
            assert sum(part.cost for row in rows for part in row.parts) == totals.cost_usd
            assert sum(part.tokens for row in rows for part in row.parts) == totals.tokens
        for call in calls if len(calls) <= 30 else (*calls[:10], calls[len(calls) // 2], calls[-1]):
            for name, wire in FORMATS.items():
                check(name, *wire.render(exchange(call)))
