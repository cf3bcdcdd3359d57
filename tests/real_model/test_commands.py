"""`simulate`, `trials` and `run_agent` with a real model, and what they record."""

import json
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from io import StringIO
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from catalog.real_model import client
from catalog.real_model.client import RealModel
from simulator.playback.trials.measurement import Measurement, Observed, PairedTrial, compared
from simulator.playback.trials.running import Trial
from simulator.programs.real_days import DAYS
from simulator.programs.shipped import PROGRAMS, WORKSHOP
from simulator.recordings import RecordingError, load, load_file
from tests.real_model.fake_endpoint import KEY, completion, refund_clerk
from tests.support import SHIPPED

PAIR = "react@refund-desk"
HELLO = {"messages": [{"role": "user", "content": "Hello"}]}


@pytest.fixture
def command(endpoint, monkeypatch):
    monkeypatch.setattr("os.environ", os.environ | {"MY_KEY": KEY})

    def run(name, *arguments):
        out, err, error = StringIO(), StringIO(), ""
        real = f"--endpoint={endpoint.url}", "--endpoint-model=clerk"
        try:
            call_command(name, *real, *map(str, arguments), stdout=out, stderr=err)
        except CommandError as raised:
            error = str(raised)
        text = out.getvalue()
        data = json.loads(text) if text.startswith("{") else None
        return SimpleNamespace(text=text, data=data, told=err.getvalue(), error=error)

    return run


def test_a_run_has_the_endpoints_usage_and_no_price(command):
    done = command("simulate", PAIR, "--json")
    totals, call = done.data["totals"], done.data["model_calls"][0]
    assert (done.data["outcome"], done.data["real_model"], call["model"]) == (
        "correct",
        "clerk",
        "clerk",
    )
    assert (totals["input_tokens"], totals["output_tokens"], totals["cost_usd"]) == (
        2000,
        100,
        None,
    )
    assert (call["marks"]["tokens"], call["marks"]["time"]) == ("recorded", "recorded")
    assert "Spent 2,100 of 50,000 tokens in 5 calls" in done.told
    text = command("simulate", PAIR, "--set=input_price=1", "--set=output_price=10").text
    assert "clerk, a real model, answered" in text
    assert "$0.0030" in text
    assert "scripted" not in text


def test_only_a_providers_own_address_has_its_list_price():
    assert RealModel("https://api.openai.com/v1", "gpt-4o", "", 1)._prices
    assert RealModel("https://models.example/v1", "gpt-4o", "", 1)._prices is None


@pytest.mark.parametrize("field", ["reasoning", "reasoning_content"])
def test_tokens_that_are_not_stated_are_estimated(field, command, endpoint, tmp_path):
    status, body = completion('No. {"decision": "decline"}', usage=None)
    body["choices"][0]["message"][field] = "Let me think. " * 200
    endpoint.answer, file = lambda _: (status, body), tmp_path / "r.jsonl"
    done = command("simulate", PAIR, "--json", f"--record={file}")
    assert (done.data["outcome"], done.data["marks"]["tokens"]) == ("wrong", "estimated")
    assert done.data["totals"]["input_tokens"] > 100
    assert done.data["totals"]["output_tokens"] > 600
    assert "Spent about" in done.told
    assert "took about" in load_file(file).origin.notes[-1]


@pytest.mark.parametrize("name", PROGRAMS)
def test_every_program_meets_a_model_that_writes_nonsense(name, command, endpoint, tmp_path):
    replies = [completion(None, ("get_lost", "{")), completion("Well,", finish="length")]
    endpoint.answer = lambda _: replies[len(endpoint.requests) > 1]
    file = tmp_path / "r.jsonl"
    done = command("simulate", f"{name.replace('_', '-')}@pharmacy", f"--record={file}")
    assert (done.error, load_file(file).trace.real_model) == ("", "clerk")
    assert "not judged" not in done.text
    assert "stand-in" not in done.text


def test_nothing_is_taken_from_the_environment(command, endpoint):
    dead = "http://127.0.0.1:9"
    os.environ.update(
        OPENAI_API_KEY=KEY, OPENAI_ORG_ID="org", OPENAI_BASE_URL=dead, HTTP_PROXY=dead
    )
    os.environ.update(http_proxy=dead, no_proxy="", NO_PROXY="")
    assert not command("simulate", PAIR).error
    assert not {"authorization", "openai-organization"} & set(map(str.lower, endpoint.headers[0]))
    command("simulate", PAIR, "--key-from=MY_KEY")
    assert endpoint.headers[-1]["Authorization"] == f"Bearer {KEY}"
    assert endpoint.headers[-1]["path"] == "/v1/chat/completions"


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        ((500, {"error": {"message": f"bad {KEY}"}}), "failed (500): “bad [key]”"),
        ((429, {"error": "slow down"}, ("Retry-After", "20")), "(429) and asks for a pause of 20"),
        ((502, "<h1>Bad</h1>", ("Content-Type", "text/html")), "(502). It sent a web page"),
        ((401, {"error": {"message": KEY[:14]}}), "refused access (401)"),
        ((307, ""), "no redirect is followed"),
        ((200, f"<html>{KEY}"), "malformed"),
        ((200, {"choices": []}), "malformed"),
        ((200, "x" * 500_000), "is over 400,000 bytes"),
    ],
    ids=range(8),
)
def test_a_failure_stops_the_measuring_and_is_not_counted(
    failure, cause, command, endpoint, tmp_path
):
    endpoint.answer = lambda asked: refund_clerk(asked) if len(endpoint.requests) < 8 else failure
    file = tmp_path / "r.jsonl"
    done = command("trials", PAIR, "--json", "--key-from=MY_KEY", f"--record={file}")
    assert cause in done.error
    assert (done.data["trials"], len(endpoint.requests)) == (1, 8)
    assert "Recorded 1 trial, and one that was cut short" in done.told
    assert KEY[:14] not in f"{done} {file.read_text()}"
    scenario = load_file(file).scenario
    assert (len(scenario.measurement.trials), list(scenario.runs)) == (1, ["seed-1", "seed-2"])
    assert scenario.replays["seed-2"].trace.outcome == "not_judged"
    assert cause in scenario.measurement.stopped


def test_an_endpoint_that_is_slow_or_down_stops_it(command, endpoint, monkeypatch, tmp_path):
    monkeypatch.setattr(client, "SECONDS", 0.05)
    endpoint.answer = lambda _: over.wait()
    over = threading.Event()
    assert "no whole reply" in command("trials", PAIR).error
    over.set()
    endpoint.shutdown()
    endpoint.server_close()
    assert "could not be reached" in command("trials", PAIR, f"--record={tmp_path}/r").error
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("reply", "flaw"),
    [
        (completion(None, ("get_order", '{"a": ')), "not a JSON object"),
        (completion(None, ("get_rich", "{}")), "a tool that it was not offered"),
        (completion("I thi", finish="length"), "cut off"),
        ((500, {"error": {"message": "error parsing tool call: raw='{'"}}), "could not read it"),
    ],
)
def test_a_broken_reply_is_the_models_fault(reply, flaw, command, endpoint):
    endpoint.answer = lambda _: completion("Hm.") if endpoint.requests[1:] else reply
    done = command("simulate", PAIR, "--json")
    assert (done.error, done.data["outcome"]) == ("", "no_answer")
    assert any(flaw in step["text"] for step in done.data["steps"])
    assert any(flaw in loss["text"] for loss in done.data["reason"]["losses"])
    for message in endpoint.requests[-1]["messages"]:  # as Ollama demands
        assert all(
            json.loads(c["function"]["arguments"]) is not None
            for c in message.get("tool_calls", ())
        )


def test_an_endpoint_may_ignore_or_refuse_options(command, endpoint):
    def answer(request):
        if "max_tokens" in request:
            return 400, {"error": {"message": "Use 'max_completion_tokens' instead."}}
        status, body = refund_clerk(request)
        message = body["choices"][0]["message"]
        message["tool_calls"] = message["tool_calls"] and message["tool_calls"] * 2
        return status, body

    endpoint.answer = answer
    assert command("simulate", PAIR, "--json").data["outcome"] == "correct"
    assert [r.get("max_completion_tokens") for r in endpoint.requests] == [None] + [8192] * 5


def test_the_limit_is_checked_before_each_call(command, endpoint):
    done = command("trials", PAIR, "--json", "--spend-tokens=3000")
    assert "limit of 3,000 tokens" in done.error
    assert (done.data["trials"], done.data["spent_tokens"]) == (1, 420 * len(endpoint.requests))
    assert done.data["spent_tokens"] <= 3000
    endpoint.answer = lambda asked: completion(
        "I thi",
        finish="length",
        usage={"prompt_tokens": 9, "completion_tokens": asked["max_tokens"]},
    )
    assert command("trials", PAIR, "--json", "--spend-tokens=900").data["trials"] == 0


def test_the_limit_holds_across_threads(endpoint):
    endpoint.answer = lambda _: completion(
        "Hi", usage={"prompt_tokens": 8, "completion_tokens": 12}
    )
    model = RealModel(endpoint.url, "clerk", "", 100)
    with ThreadPoolExecutor(12) as pool:
        replies = list(pool.map(model.ask, [HELLO] * 12))
    assert (sum(not reply.stopped for reply in replies), model.spent_tokens) == (4, 80)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["react"], "a world with decisions"),
        ([PAIR, "--endpoint=http://me:secret@127.0.0.1/v1"], "no password"),
        ([PAIR, "--endpoint=http://127.0.0.1:9"], "ends in /v1"),
        ([PAIR, f"--key-from={KEY}"], "unset or empty"),
        ([PAIR, "--spend-tokens=0"], "1 or more"),
        ([PAIR, "--endpoint-model="], "--endpoint-model NAME"),
        ([PAIR, f"--record={__file__}"], "exists already"),
        ([PAIR, "--bad-day=timeout", "--set=case=too-late"], "cannot happen"),
    ],
)
def test_bad_options_spend_nothing(arguments, cause, command, endpoint):
    error = command("trials", *arguments).error
    assert cause in error
    assert not (endpoint.requests or "secret" in error or KEY in error)


def test_there_is_no_default_address():
    with pytest.raises(CommandError, match="--endpoint-model needs --endpoint"):
        call_command("simulate", PAIR, "--endpoint-model=clerk")


@pytest.mark.parametrize(
    ("day", "rates"), [("dead-tool", [2, 0]), ("timeout", [2, 0]), ("planted-instruction", [2, 2])]
)
def test_a_bad_day_is_measured_beside_its_control(day, rates, command):
    data = command("trials", PAIR, f"--bad-day={day}", "--trials=2", "--json").data
    assert [each["habit"]["events"] for each in (data, data["control"])] == rates
    assert data["stand_in"]["habit"]["trials"] == 2


def test_a_model_that_never_meets_the_fault_is_not_cleared(command, endpoint):
    endpoint.answer = lambda _: completion("Hello.")
    text = command("trials", PAIR, "--bad-day=dead-tool", "--trials=1").text
    assert "more than 3 times   not measured" in text


@pytest.mark.parametrize("world", ["refund-desk", "pharmacy", "helpdesk"])
def test_the_bad_days_fit_any_world_with_an_action(world):
    setup = SHIPPED.get(f"react@{world}").scenario.setup("normal")
    for make in DAYS.values():
        day = make(setup.program.outline, None)
        bad, control = (setup.program.simulate(each) for each in day.setups(setup).values())
        assert (bad.strikes[0] > 0, control.outcome, day.shown_in(control)) == (
            True,
            "correct",
            False,
        )


def test_a_bad_day_and_its_control_are_compared_apart():
    def measured(habit):
        trial = Trial(1, None, "correct", 0, Decimal(0))
        days = {"bad day": True, "control": False}
        trials = [PairedTrial("", day, Observed(trial, False, has)) for day, has in days.items()]
        return Measurement("a model", "a pair", habit=habit, trials=trials)

    bad_day, control = compared(measured("stormed"), measured("stormed")).split("Control:")
    assert "stormed: was 1 of 1" in bad_day and "stormed: was 0 of 1" in control
    assert "stormed" not in compared(measured("paid twice"), measured("stormed"))


def test_a_changed_prompt_is_compared_on_the_same_seeds(command, endpoint, tmp_path):
    mine, first = tmp_path / "mine.py", tmp_path / "first.jsonl"
    mine.write_text(PROGRAMS["react"].read_text().replace("Check with", "Be curt. Check with"))
    endpoint.answer = lambda r: completion("No.") if "curt" in str(r) else refund_clerk(r)
    same = "--trials=2", "--set=case=damaged"
    done = command("trials", PAIR, *same, f"--record={first}")
    assert "Trial 2 of 2 (seed 2, damaged): correct" in done.told
    assert done.text.count("2 of 2, 100% (34.2% to 100%)") == 2
    done = command("trials", mine, "--world=refund-desk", *same, f"--against={first}")
    assert "2 went from correct to no_answer" in done.text
    assert (
        endpoint.requests[0]["seed"]
        == endpoint.requests[10]["seed"]
        != endpoint.requests[1]["seed"]
    )


def test_run_agent_forwards_calls_and_keeps_the_key_from_the_program(command, endpoint, tmp_path):
    mine = tmp_path / "mine.py"
    source = (
        PROGRAMS["react"].read_text().replace("**options", "temperature=0, stop='x', **options")
    )
    mine.write_text(f"import os\nassert 'MY_KEY' not in os.environ\n{source}")
    program = sys.executable, WORKSHOP / "runner.py", mine
    done = command("run_agent", PAIR, *program, "--json", "--key-from=MY_KEY")
    assert (done.data["outcome"], done.data["totals"]["tokens"]) == ("correct", 2100)
    assert (endpoint.requests[0]["temperature"], endpoint.requests[0]["stop"]) == (0, "x")


def test_a_recording_plays_as_the_run_did_even_if_it_is_cut_short(command, endpoint, tmp_path):
    endpoint.answer = lambda r: completion(KEY) if endpoint.requests[5:] else refund_clerk(r)
    file = tmp_path / "r.jsonl"
    live = command("simulate", PAIR, "--json", f"--record={file}").data
    call_command("import_trace", file, "--json", stdout=(out := StringIO()))
    read = json.loads(out.getvalue())
    assert all(read[key] == live[key] for key in ("outcome", "totals", "steps", "real_model"))
    assert (
        "You handle refunds" in load_file(file).trace.model_calls[0].prompt.blocks[0].message.text
    )

    command("trials", PAIR, "--trials=3", "--key-from=MY_KEY", f"--record={file}2")
    data = (tmp_path / "r.jsonl2").read_bytes()
    assert KEY.encode() not in data
    measured = load(data[:-500]).scenario.measurement
    assert (len(measured.trials), "ends before" in measured.stopped) == (2, True)
    with pytest.raises(RecordingError, match="damaged"):
        load(data.replace(b'"events":1,', b'"events":99,'))


def test_a_cut_off_answer_counts_where_a_vague_one_is_not_judged(command, endpoint):
    def outcome(finish):
        endpoint.answer = lambda _: completion("I am afraid", finish=finish)
        return command("simulate", PAIR, "--set=case=too-late", "--json").data["outcome"]

    assert (outcome("length"), outcome("stop")) == ("no_answer", "not_judged")
