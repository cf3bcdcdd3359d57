import io
import json

import pytest
from django.core.management import CommandError, call_command

FLAKY = ("--fault", "{tool: get_damage_report, error: 503, rate: 40%}")


def printed(*arguments):
    out = io.StringIO()
    call_command(*arguments, stdout=out)
    return out.getvalue()


def test_each_run_in_the_json_replays_with_simulate():
    data = json.loads(printed("trials", "react", *FLAKY, "--trials", "8", "--json"))
    assert (data["trials"], sum(data["outcomes"].values())) == (8, 8)
    assert set(data["cost_usd"]) == {"mean", "p50", "p95", "per_correct"}
    assert data["wall_ms"]["p95"] == max(run["wall_ms"] for run in data["runs"])
    for run in data["runs"]:
        chosen = ("--set", f"seed={run['seed']}", "--set", f"case={run['case']}")
        again = json.loads(printed("simulate", "react", *FLAKY, *chosen, "--json"))
        assert again["outcome"] == run["outcome"]
        assert [again["totals"][key] for key in ("wall_ms", "cost_usd")] == [
            *(run["wall_ms"], run["cost_usd"])
        ]


def test_with_none_correct_there_is_no_cost_per_correct_answer():
    arguments = ("trials", "react", "--set", "max_turns=1", "--trials", "3")
    assert json.loads(printed(*arguments, "--json"))["cost_usd"]["per_correct"] is None
    assert "Cost per correct answer: none was correct" in printed(*arguments)


def test_a_sweep_tries_each_value_on_the_same_seeds():
    arguments = ("trials", "react", "--trials", "20", "--sweep", "slip_rate=0,100%")
    values = json.loads(printed(*arguments, "--json"))["sweep"]["values"]
    assert [(each["value"], each["outcomes"]["correct"]) for each in values] == [
        ("0", 20),
        ("100%", 0),
    ]
    assert [run["case"] for run in values[0]["runs"]] == [run["case"] for run in values[1]["runs"]]
    assert "100% (95% interval 83.9% to 100%)" in printed(*arguments)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--trials", "0"), "from 1 to 100,000"),
        (("--sweep", "backoff"), "KEY=V1,V2"),
        (("--sweep", "backof=1s"), "did you mean 'backoff'"),
        (("--sweep", "seed=1,2"), "a seed of its own"),
        (("--sweep", "token_budget=4,000"), "write 4000"),
        (("--set", "case=to-late"), "did you mean 'too-late'"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        printed("trials", "react", *arguments)


@pytest.mark.parametrize(("rate", "words"), [("50%", "at least "), ("100%", "unknown (20 not")])
def test_a_trial_that_is_not_judged_is_not_called_a_failure(rate, words):
    unclear = f"{{agent: support, returns: Good morning., rate: {rate}}}"
    assert f"Correct: {words}" in printed("trials", "react", "--fault", unclear, "--trials", "20")
