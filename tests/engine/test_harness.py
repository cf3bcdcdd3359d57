"""Every setting, just below its limit, at it and just above."""

from decimal import Decimal

import pytest

from tests.support import LONG, attempts, code, end, kinds, model, play, reply, seen, sent, texts

THREE_TURNS = model("{call: fast}, {call: slow}, {say: Hi}")
# Each call to b is 8 tokens in and 1 out, so 9 tokens and $0.000039.
ASKS = code("{repeat: 3, turns: [{ask: b, message: Help, fresh: true}]}, {say: Done}")
ECHO = model("{repeat: forever, turns: [{say: Hi}]}")
STUBBORN = code("{call: fast, on_error: retry, on_guard: [{say: Closed}]}, {say: Hi}")
SAME_THRICE = code("{repeat: 3, turns: [{call: fast}]}, {say: Hi}")
DOWN = "tool: fast, error: down"


@pytest.mark.parametrize(
    ("setting", "calls"),
    [
        *(("max_turns=0", 0), ("max_turns=2", 2), ("max_turns=3", 3), ("max_turns=4", 3)),
        *(("token_budget=0", 0), ("token_budget=17", 2), ("token_budget=18", 2)),
        *(("token_budget=19", 3), ("cost_budget=0", 0), ("cost_budget=0.000077", 2)),
        *(("cost_budget=0.000078", 2), ("cost_budget=0.000079", 3)),
    ],
)
def test_a_budget_is_checked_before_each_model_call(setting, calls):
    trace = play(ASKS, setting, b=ECHO)
    stopped = ("no_answer", setting.partition("=")[0])
    assert trace.totals.model_calls == calls
    assert end(trace) == (("correct", "replied") if calls == 3 else stopped)


@pytest.mark.parametrize("latency", ["0", "1s"])
def test_a_budget_counts_calls_in_flight_in_other_branches(latency):
    worker = model("{say: Hi}", f"latency: {latency}")
    asks = code("{parallel: [{ask: b}, {ask: c}, {ask: d}]}")
    trace = play(asks, "max_turns=2", b=worker, c=worker, d=worker)
    assert (trace.ending, trace.totals.model_calls) == ("max_turns", 2)


def test_a_limit_emits_only_stop():
    assert kinds(play(THREE_TURNS, "max_turns=1")) == "request act observe stop"


@pytest.mark.parametrize(
    ("ms", "ending"), [(3602, "time_budget"), (3603, "replied"), (3604, "replied")]
)
def test_time_budget_ends_the_run_at_that_instant(ms, ending):
    trace = play(THREE_TURNS, f"time_budget={ms}ms")
    assert (trace.ending, trace.totals.wall_ms) == (ending, min(ms, 3603))


def test_time_budget_cuts_short_what_is_in_flight():
    trace = play(code("{parallel: [{call: slow}, {call: fast}]}"), "time_budget=300ms")
    assert attempts(trace) == [("slow", 0, 300, False), ("fast", 0, 100, True)]


@pytest.mark.parametrize(
    "agent", [model("{say: Hi}", "latency: 1s"), code("{call: pay}", "latency: 1s")]
)
def test_nothing_starts_on_the_last_instant(agent):
    trace = play(agent, "time_budget=1s")
    assert (trace.ending, trace.model_calls, trace.tool_calls) == ("time_budget", (), ())


@pytest.mark.parametrize(
    "limit", ["max_turns=1", "token_budget=1", "cost_budget=0.000001", "time_budget=1101ms"]
)
def test_wrap_up_makes_one_more_call_from_what_is_held(limit):
    trace = play(THREE_TURNS, f"{limit} wrap_up=on")
    assert end(trace) == ("partial", limit.partition("=")[0])
    assert [call.purpose for call in trace.model_calls] == ["turn", "wrap_up"]
    assert reply(trace).endswith("Here is what I found:\n- From fast: apple")


@pytest.mark.parametrize(
    ("result", "told"),
    [
        (
            '{"total_usd": 1.10, "paid": true, "late": false}',
            "total usd: 1.10; paid: yes; late: no",
        ),
        ('{"rows": [{"a": 0}, {"a": null}], "tags": []}', "rows: (a: 0), (a: none); tags: none"),
        ('["x", "y"]', "x, y"),
        ("{not JSON", "{not JSON"),
        ("true", "true"),
        pytest.param("word, " * 40, "word, " * 28 + "word…", id="cut between words"),
    ],
)
def test_a_wrap_up_puts_results_into_words(result, told):
    agent = model(f"{{call: fast, returns: '{result}'}}, {{say: Hi}}")
    assert reply(play(agent, "max_turns=1 wrap_up=on")).endswith(f"- From fast: {told}")


def test_wrap_up_follows_only_a_budget():
    assert end(play(THREE_TURNS, "repeat_stop=1 wrap_up=on")) == ("no_answer", "repeat_stop")


def test_wrap_up_for_code_falls_to_the_last_model_called_if_any():
    assert play(ASKS, "max_turns=1 wrap_up=on", b=ECHO).events[-1].actor == "b"
    assert play(SAME_THRICE, "time_budget=1ms wrap_up=on").outcome == "no_answer"


def test_a_wrap_up_that_fails_says_so_and_its_time_counts():
    trace = play(THREE_TURNS, "max_turns=0 wrap_up=on", "model: m, timeout: 3s")
    assert (end(trace), trace.totals.wall_ms) == (("no_answer", "max_turns"), 3000)
    assert trace.events[-1].text.startswith("The wrap-up failed. m failed")


@pytest.mark.parametrize(
    ("retries", "result", "tries"), [(1, "Error: down", 2), (2, "apple", 3), (3, "apple", 3)]
)
def test_tool_retries_show_the_model_one_result(retries, result, tries):
    trace = play(model("{call: fast}"), f"tool_retries={retries}", f"{DOWN}, times: 2")
    assert (seen(trace), trace.totals.tool_calls, trace.totals.model_calls) == ([result], tries, 2)


def test_backoff_doubles_and_does_not_follow_the_last_try():
    trace = play(code("{call: fast}"), "tool_retries=3 backoff=1s", DOWN)
    assert [call.start_ms for call in trace.tool_calls] == [0, 1100, 3200, 7300]
    assert trace.totals.wall_ms == 7400


@pytest.mark.parametrize(("limit", "answer"), [(1, "Closed"), (2, "Closed"), (3, "Hi")])
def test_max_tool_failures_closes_the_tool(limit, answer):
    trace = play(STUBBORN, f"max_tool_failures={limit}", f"{DOWN}, times: 2")
    assert (reply(trace), trace.totals.tool_calls) == (answer, limit)


def test_the_model_is_told_that_a_tool_is_closed():
    trace = play(model("{call: fast}"), "max_tool_failures=1", DOWN)
    told = "fast is closed after 1 failed result. Do not call it again."
    assert sent(trace.model_calls[1])[-2:] == ["Error: down", told]


def test_a_closed_tool_is_closed_for_everyone():
    first = code("{call: fast, on_error: [{ask: b}]}")
    trace = play(first, "max_tool_failures=1", DOWN, b=code("{call: fast}"))
    assert (seen(trace, "b"), trace.totals.tool_calls) == (["Error: fast is closed"], 1)


def test_the_harness_stops_retrying_a_tool_that_another_branch_closed():
    trace = play(
        code("{parallel: [{call: fast}, {ask: b}]}"),
        "tool_retries=1 backoff=1s max_tool_failures=1",
        DOWN,
        b=code("{call: fast}", "latency: 500ms"),
    )
    assert [call.start_ms for call in trace.tool_calls] == [0, 500, 1100]


@pytest.mark.parametrize(("on", "effects", "outcome"), [("off", 2, "wrong"), ("on", 1, "correct")])
def test_idempotency_makes_a_repeated_effect_act_once(on, effects, outcome):
    settings, fault = f"tool_retries=1 idempotency={on}", "tool: pay, timeout: 1s, times: 1"
    trace = play(code("{call: pay}, {say: Hi}"), settings, fault)
    assert (trace.totals.effects, trace.totals.tool_calls, trace.outcome) == (effects, 2, outcome)


@pytest.mark.parametrize(("limit", "nudges"), [(2, 2), (3, 1), (4, 0)])
def test_repeat_nudge_warns_each_time(limit, nudges):
    assert len(texts(play(SAME_THRICE, f"repeat_nudge={limit}"), "guard")) == nudges


@pytest.mark.parametrize(
    ("limit", "ending", "calls"), [(2, "repeat_stop", 2), (3, "repeat_stop", 3), (4, "replied", 3)]
)
def test_repeat_stop(limit, ending, calls):
    trace = play(SAME_THRICE, f"repeat_stop={limit}")
    assert (trace.ending, trace.totals.tool_calls) == (ending, calls)


@pytest.mark.parametrize(
    ("second", "ending"),
    [("args: {n: 1}", "replied"), ("returns: other", "replied"), ("think: Hm", "repeat_stop")],
)
def test_a_repeat_has_the_same_arguments_and_result_in_a_row_or_not(second, ending):
    script = f"{{call: fast}}, {{call: slow}}, {{call: fast, {second}}}"
    assert play(code(script), "repeat_stop=2").ending == ending


@pytest.mark.parametrize(
    ("second", "least", "ending"),
    [
        ("args: {path: src/}", "80%", "repeat_stop"),
        ("args: {path: src/}", "81%", "replied"),
        ("args: {path: ./src}", "66%", "repeat_stop"),
        ("args: {path: ./src}", "67%", "replied"),
        ("args: {path: SRC}", "100%", "repeat_stop"),
        ("args: {path: lib}", "1%", "replied"),
        ("args: {path: src/}, returns: other", "1%", "replied"),
    ],
)
def test_a_similar_call_with_the_same_result_is_a_repeat(second, least, ending):
    script = code(f"{{call: fast, args: {{path: src}}}}, {{call: fast, {second}}}")
    assert play(script, f"repeat_stop=2 repeat_similarity={least}").ending == ending


@pytest.mark.parametrize(
    ("limit", "ending"), [(0, "max_handoffs"), (1, "max_handoffs"), (2, "replied"), (3, "replied")]
)
def test_max_handoffs_allows_that_many(limit, ending):
    trace = play(code("{handoff: b}"), f"max_handoffs={limit}", b=code("{handoff: a}"))
    assert (trace.ending, len(texts(trace, "handoff"))) == (ending, min(limit, 2))


@pytest.mark.parametrize(
    ("limit", "starts"), [(1, [0, 500, 600]), (2, [0, 0, 100]), (3, [0, 0, 0]), (4, [0, 0, 0])]
)
def test_max_parallel_queues_the_rest(limit, starts):
    script = "{parallel: [{call: slow}, {call: fast}, {call: long}]}"
    assert [c.start_ms for c in play(code(script), f"max_parallel={limit}").tool_calls] == starts


@pytest.mark.parametrize("cut", ["until_seen: apple", "timeout: 100ms"])
def test_a_queued_branch_that_is_cancelled_never_acts(cut):
    trace = play(code(f"{{parallel: [{{call: fast}}, {{call: pay}}], {cut}}}"), "max_parallel=1")
    assert attempts(trace) == [("fast", 0, 100, True)]


def test_dedupe_replaces_a_held_result_only_if_that_is_shorter():
    script = "{repeat: 2, turns: [{call: long}, {call: fast}]}"
    trace = play(code(script), "dedupe_observations=on")
    assert seen(trace) == [LONG, "apple", "(same as before)", "apple"]


def test_a_pointer_is_passed_on_as_what_it_stands_for():
    trace = play(code("{call: long}, {call: long}, {say: null}"), "dedupe_observations=on")
    assert reply(trace) == LONG


def test_a_pointer_satisfies_until_seen():
    script = "{call: long}, {parallel: [{call: long}, {call: slow}], until_seen: ten}"
    assert play(code(script), "dedupe_observations=on").totals.wall_ms == 200


@pytest.mark.parametrize(
    ("limit", "result"), [(9, "one two three four five six seven eight…"), (10, LONG), (11, LONG)]
)
def test_max_observation_tokens_cuts_and_what_is_cut_is_not_seen(limit, result):
    trace = play(code("{call: long}, {needs: ten, say: Hi}"), f"max_observation_tokens={limit}")
    assert (seen(trace), trace.outcome == "correct") == ([result], result == LONG)


def test_a_huge_result_is_cut_like_any_other():
    script = f"{{call: fast, returns: {' '.join([LONG] * 10_000)}}}"
    assert seen(play(code(script), "max_observation_tokens=3")) == ["one two…"]


@pytest.mark.parametrize(("limit", "padding"), [(1, 0), (1000, 999), (1001, 1000), (1002, 1000)])
def test_max_observation_tokens_cuts_padding_first(limit, padding):
    event = play(code("{call: padded}"), f"max_observation_tokens={limit}").events[2]
    assert (event.text, event.padding) == ("page", padding)


@pytest.mark.parametrize(
    ("window", "ending", "calls"), [(7, "context_window", 0), (8, "replied", 1), (9, "replied", 1)]
)
def test_a_prompt_must_fit_the_window(window, ending, calls):
    trace = play(model("{say: Hi}"), f"context_window={window}")
    assert (trace.ending, trace.totals.model_calls) == (ending, calls)


@pytest.mark.parametrize(("window", "summaries"), [(54, 1), (56, 0), (58, 0)])
def test_compaction_starts_past_the_share(window, summaries):
    # The third prompt holds five messages of 5 tokens, and 3 of framing: 28.
    asks = code("{repeat: 3, turns: [{ask: b, message: Help}]}")
    trace = play(asks, f"context_window={window} compact_at=50%", b=ECHO)
    assert [call.purpose for call in trace.model_calls].count("summary") == summaries


@pytest.mark.parametrize(
    ("keeps", "summary", "outcome"),
    [("[apple, unseen]", "apple", "correct"), ("[]", "work is under way", "no_answer")],
)
def test_a_summary_holds_only_the_keeps_that_were_seen(keeps, summary, outcome):
    agent = model("{call: fast}, {call: padded}, {needs: apple, say: Hi}", f"keeps: {keeps}")
    trace = play(agent, "context_window=2000 compact_at=50%")
    held = ["Help", f"Summary of earlier turns: {summary}.", "", "page"]
    assert (sent(trace.model_calls[-1]), trace.outcome) == (held, outcome)


def test_a_prompt_that_still_does_not_fit_stops_the_run():
    trace = play(model("{call: fast}, {call: padded}"), "context_window=1000 compact_at=50%")
    assert [e.rule for e in trace.events[-2:]] == ["compact_at", "context_window"]


@pytest.mark.parametrize("padding", [0, 1, 500])
def test_system_padding_lengthens_every_prompt(padding):
    assert play(ASKS, f"system_padding={padding}", b=ECHO).totals.input_tokens == 3 * (8 + padding)


def test_drop_thoughts_silences_models_only():
    asker, worker = code("{think: Mine, ask: b}"), model("{think: Let me see, say: Hi}")
    trace = play(asker, "drop_thoughts=on", b=worker)
    assert (texts(trace, "think"), trace.totals.output_tokens) == (["Mine"], 1)


def test_model_swaps_every_model_and_leaves_code_alone():
    trace = play(ASKS, "model=spare", b=ECHO)
    assert [call.model for call in trace.model_calls] == ["spare"] * 3
    assert trace.totals.cost_usd == Decimal("0.00003")


def test_failover_sends_the_same_transcript_with_a_cold_cache_and_then_goes_back():
    settings = "failover=spare prompt_cache=on system_padding=2000"
    trace = play(THREE_TURNS, settings, "model: m, error: busy, after: 1, times: 1")
    calls = trace.model_calls
    assert [(c.model, c.charge.cached_tokens > 0) for c in calls] == [
        *(("m", False), ("spare", False), ("m", True))
    ]
    assert (sent(calls[1]), calls[1].start_ms) == (["Help", "", "apple"], 2101)


def test_failover_with_none_left_is_a_model_error():
    trace = play(THREE_TURNS, "failover=spare", "model: m, error: x", "model: spare, error: y")
    assert (kinds(trace), trace.ending) == ("request guard stop", "model_error")


@pytest.mark.parametrize(
    ("setting", "line"),
    [("input_price", "fresh"), ("cached_price", "cached"), ("output_price", "output")],
)
@pytest.mark.parametrize("price", [0, 7])
def test_a_price_replaces_the_models(setting, line, price):
    charge = play(THREE_TURNS, f"{setting}={price}").model_calls[0].charge
    assert getattr(charge, line).price == price
