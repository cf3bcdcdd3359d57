"""Each call is counted once, wherever its spans are and whatever they are called."""

import json

import pytest

from tests.recordings import logs
from tests.recordings.test_honesty import read


def span(key, parent, start, end, operation, tokens=None):
    attributes = {"gen_ai.operation.name": operation}
    if tokens:
        attributes |= {
            "gen_ai.usage.input_tokens": tokens,
            "gen_ai.usage.output_tokens": tokens // 10,
        }
    return logs.span(key, parent, start, end, attributes)


def figures(log):
    totals = read(log)[0].totals
    return totals.model_calls, totals.input_tokens


CHATS = [span("a", "root", 1, 2, "chat", 100), span("b", "root", 3, 4, "chat", 150)]


@pytest.mark.parametrize(
    ("agents", "expected"),
    [
        ([(0, 5, 250)], (2, 250)),
        ([(0, 2, 100), (3, 5, 150)], (2, 250)),
        ([(0, 5, 100), (0, 5, 150)], (2, 250)),
        ([(0, 5, 250), (3, 4, 150)], (2, 250)),
        ([(5, 9, 250)], (3, 500)),
        ([(0, 5, 40)], (3, 290)),
    ],
    ids=["one", "in turn", "at once", "nested", "afterwards", "too small"],
)
def test_an_agents_span_beside_its_calls_is_their_total(agents, expected):
    spans = [span(f"agent{n}", "root", *a[:2], "invoke_agent", a[2]) for n, a in enumerate(agents)]
    assert figures([*CHATS, *spans]) == expected


def test_a_span_that_may_or_may_not_include_its_neighbours_is_pointed_out():
    trace, notes = read([*CHATS, span("agent", "root", 0, 5, "invoke_agent", 900)])
    assert (trace.totals.input_tokens, trace.provenance.tokens) == (1150, "estimated")
    assert "too high if it includes them" in notes


def generation(key, parent, start, end, tokens):
    usage = {"input": tokens, "output": tokens // 10}
    times = {"startTime": f"2026-01-05T10:00:0{start}Z", "endTime": f"2026-01-05T10:00:0{end}Z"}
    said = {"input": f"Ask {key}", "output": f"Answer {key}", "usageDetails": usage}
    ids = {"id": key, "traceId": "t", "parentObservationId": parent}
    return {**ids, "type": "GENERATION", **times, **said}


@pytest.mark.parametrize(
    ("outer", "expected"), [(250, (2, 250)), (150, (2, 250)), (900, (3, 1150)), (40, (3, 290))]
)
def test_an_outer_generation_counts_unless_it_repeats_the_inner_ones(outer, expected):
    log = [generation("a", "o", 1, 2, 100), generation("b", "o", 3, 4, 150)]
    log.append(generation("o", None, 0, 5, outer))
    assert figures(log) == expected


def test_an_outer_generation_keeps_its_request_its_answer_and_its_time():
    trace, _ = read([generation("o", None, 0, 5, 900), generation("a", "o", 1, 2, 100)])
    assert (trace.events[0].text, trace.events[-1].text) == ("Ask o", "Answer o")
    assert [(call.start_ms, call.end_ms) for call in trace.model_calls] == [(1000, 2000), (0, 5000)]


def test_an_outer_span_with_more_usage_than_its_calls_is_not_dropped_in_silence():
    trace, notes = read([*CHATS, span("root", "", 0, 5, "chat", 900)])
    assert (trace.totals.input_tokens, trace.provenance.tokens) == (250, "estimated")
    assert "states more usage than the calls under it" in notes


@pytest.mark.parametrize(
    "changes",
    [
        {"name": "Tool [get_stock]", "input": None},
        {"name": "Look up the stock"},
        {"name": "tool", "input": None, "metadata": {"attributes": {"gen_ai.tool.call.id": "c1"}}},
    ],
)
def test_a_tools_span_is_the_call_that_was_asked_for_under_any_name(changes):
    log = json.loads((logs.SAMPLES / "langfuse_tool_names.json").read_text())
    log["observations"][2] |= changes
    assert [call.tool for call in read(log)[0].tool_calls] == ["get_stock"]
