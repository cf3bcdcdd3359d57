"""A file is read on evidence, what is left out is said, and a doubtful figure is marked."""

import pytest

from simulator.recordings import RecordingError, load
from tests.recordings import logs
from tests.recordings.logs import saved

SPENT = {"usage": {"input_tokens": 7}}
USAGE = {"gen_ai.usage.input_tokens": 100, "gen_ai.usage.output_tokens": 10}
CHAT = {"gen_ai.operation.name": "chat"}


def read(log):
    played = load(saved(log))
    return played.trace, " ".join(played.origin.notes)


@pytest.mark.parametrize(
    ("log", "name"),
    [
        ({"type": "result", "num_turns": 2, "session_id": "s"}, "claude --output-format json"),
        ({"data": [{"object": "trace.span", "span_data": {}}]}, "Agents SDK"),
        ([{"role": "user", "content": "a"}, {"role": "tool-call", "content": "b"}], "smolagents"),
        ([{"source": "user", "models_usage": None, "content": "a"}], "AutoGen"),
        ({"info": {}, "messages": [{"info": {"role": "user"}, "parts": []}]}, "OpenCode"),
        ([{"role": "assistant", "parts": [{"type": "step-start"}]}], "UI messages"),
        ([{"mapping": {}, "current_node": "a"}], "ChatGPT"),
        ({"conversations": [{"from": "human", "value": "a"}]}, "ShareGPT"),
        ('data: {"object": "chat.completion.chunk"}\n\ndata: [DONE]', "streamed reply"),
        ("# aider chat started at 10:00\nThought: a\nAction: b", "Aider"),
        ([logs.span("GET /", "", 0, 1, {"http.method": "GET"})], "none has GenAI"),
        ((logs.SAMPLES / "cline_history.json").read_text(), "Cline"),
        ([{"role": "user", "content": "[read_file for 'a'] Result:\nb"}], "Roo Code"),
        ([{"ts": 1, "type": "say"}], "Cline or Roo Code task, which is not supported. Its"),
        ("Minutes\nAction: order more honey", "not a transcript"),
        ("\x1b[32;1m3 passed\x1b[0m", "not a transcript"),
        ([{"type": "phone_call"}, {"type": "reasoning"}], "not a transcript"),
        ([{"role": "assistant", "content": "a"}, {"x": 1}, {"x": 2}], "not a transcript"),
    ],
)
def test_what_cannot_be_read_is_refused_and_named_if_it_is_known(log, name):
    with pytest.raises(RecordingError, match=name):
        load(saved(log))


@pytest.mark.parametrize(
    "make", ["chat", "responses", "claude_code", "codex", "gemini_cli", "pi", "pydantic_ai"]
)
def test_every_reader_counts_a_record_that_it_does_not_know(make):
    log = getattr(logs, make)()
    assert "Left out" not in read(log)[1]
    trace, notes = read([*log, {"type": "novelty"}, {"type": "novelty"}])
    assert "Left out 2 records with an unknown type, such as 'novelty'" in notes
    assert trace.totals.model_calls == 3


@pytest.mark.parametrize(("more", "mark"), [({}, "recorded"), (SPENT, "estimated")])
def test_an_unknown_record_that_may_have_cost_something_weakens_the_mark(more, mark):
    assert read([*logs.claude_code(), {"type": "novelty", **more}])[0].provenance.tokens == mark


def test_a_large_file_is_searched_for_a_log_at_its_start_alone():
    rows = [{"id": n, "role": "admin", "about": "a, " * 40} for n in range(40_000)]
    with pytest.raises(RecordingError, match="its start holds no message"):
        read(rows)
    assert read({"messages": logs.chat(), "rows": rows})[0].totals.model_calls == 3


def test_a_broken_line_weakens_the_mark():
    text = logs.lines(logs.claude_code()).replace('"m2"', '"m2')
    assert read(text)[0].provenance.tokens == "estimated"


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ({"content": [{"type": "hologram"}]}, "1 message part with an unknown type"),
        ({"content": "a", "toolInvocations": [{}]}, "such as 'toolInvocations'"),
        ({"body": "a"}, "such as 'body'"),
    ],
)
def test_what_a_message_holds_under_an_unknown_name_is_counted(reply, said):
    assert said in read([*logs.chat()[:2], {"role": "assistant", **reply}])[1]


def test_another_list_of_messages_is_not_passed_over_in_silence():
    other = [{"role": "assistant", "content": "Checked."}]
    assert "1 shorter list" in read({"worker": logs.chat(), "critic": other})[1]
    assert "shorter list" not in read({"all": logs.chat(), "prompt": logs.chat()[:2]})[1]


@pytest.mark.parametrize(
    ("stated", "mark"), [(27, "recorded"), (20, "recorded"), (40, "estimated")]
)
def test_a_stated_total_is_checked(stated, mark):
    run = logs.atif() | {"final_metrics": {"total_prompt_tokens": stated}}
    for step in run["steps"][2:]:
        step["metrics"] = {"prompt_tokens": 9, "completion_tokens": 1}
    trace, notes = read(run)
    assert (trace.totals.input_tokens, trace.provenance.tokens) == (27, mark)
    assert (f"{stated} input tokens, but its calls come to 27" in notes) == (stated != 27)


def test_atif_replaces_the_context_where_it_says_so():
    run = logs.atif()
    step = {"source": "system", "message": "", "observation": {"results": [{"content": "So far."}]}}
    run["steps"].insert(-1, step | {"extra": {"context_management": {"boundary": "replace"}}})
    blocks = read(run)[0].model_calls[-1].prompt.blocks
    assert [(b.kind, b.message.text) for b in blocks][:-1] == [("summary", "So far.")]


def stream(**result):
    """What `claude -p` prints: no times, and every output count a placeholder."""
    lines = [line for line in logs.claude_code() if "message" in line]
    for line in lines:
        del line["timestamp"]
        line["message"]["stop_reason"] = None
    usage = {"input_tokens": 30, "cache_read_input_tokens": 3300, "output_tokens": 400}
    return [*lines, {"type": "result", "subtype": "success", "usage": usage, **result}]


def test_claude_codes_result_line_gives_the_output_and_the_ending():
    trace, notes = read(stream(duration_ms=9000))
    assert (trace.totals.output_tokens, trace.provenance.tokens) == (400, "estimated")
    assert "took 9.0 s" in notes
    assert "states a total" not in notes
    assert read(stream(subtype="error_max_turns"))[0].ending == "max_turns"


def test_claude_codes_result_line_shows_the_calls_that_have_no_line():
    models = {"a": {"inputTokens": 3330, "outputTokens": 400}, "b": {"inputTokens": 900}}
    notes = read(stream(modelUsage=models, total_cost_usd=0.5))[1]
    assert "4,230 input tokens and $0.50" in notes


def test_a_failed_request_after_a_reply_is_no_final_reply():
    error = logs.line(8, "assistant", "API Error: 529", isApiErrorMessage=True)
    trace, notes = read([*logs.claude_code(), logs.line(7, "user", "And 8?"), error])
    assert (trace.totals.model_calls, trace.ending) == (3, "unfinished")
    assert "API Error: 529" in notes


def test_a_relayed_sub_agent_is_not_counted_again_from_its_own_file():
    session = (logs.SAMPLES / "cc_subagent_progress.jsonl").read_text()
    own = {"isSidechain": True, "agentId": "a1"}
    work = [logs.line(3, "user", "Go.", **own), logs.line(5, "assistant", "12", "a", **own)]
    assert read(session + logs.lines(work))[0].totals.input_tokens == 2100 + 1110


def count(total, last):
    usage = {"total_token_usage": {"input_tokens": total}}
    usage["last_token_usage"] = {"input_tokens": last, "output_tokens": 5}
    return {"type": "event_msg", "payload": {"type": "token_count", "info": usage}}


def test_codex_calls_that_are_written_between_their_results_are_one_reply():
    asked, _, first, result, _, second, other, answer = logs.codex()
    log = [asked, first, result, second, other, count(100, 100), answer, count(300, 200)]
    trace, _ = read([line | {"timestamp": "2026-01-05T10:00:00Z"} for line in log])
    assert [call.charge.input_tokens for call in trace.model_calls] == [100, 200]
    assert trace.totals.tool_calls == 2


def test_codex_own_messages_are_not_the_request():
    context = {"role": "user", "content": "<environment_context>\n</environment_context>"}
    assert read(logs.codex([context, *logs.responses()]))[0].events[0].text == logs.TASK


def test_pi_leaves_out_a_failed_request_and_says_that_a_summary_cost_something():
    failed = {"role": "assistant", "content": [], "stopReason": "error", "errorMessage": "Busy"}
    more = [{"type": "compaction", "summary": "So far."}, {"type": "message", "message": failed}]
    trace, notes = read([*logs.pi(), *more])
    assert (trace.totals.model_calls, trace.ending) == (3, "unfinished")
    assert "'Busy'" in notes
    assert "wrote a summary" in notes


def test_pydantic_ais_output_tool_is_the_answer():
    call = {"tool_name": "final_result", "tool_call_id": "f"}
    done = {"part_kind": "tool-return", "content": "Final result processed.", **call}
    end = [{"kind": "response", "parts": [{"part_kind": "tool-call", "args": {"in": 1}, **call}]}]
    trace, _ = read([*logs.pydantic_ai()[:-1], *end, {"kind": "request", "parts": [done]}])
    assert (trace.totals.tool_calls, trace.events[-1].text) == (2, '{"in": 1}')


def test_a_failed_span_is_no_call_and_one_without_usage_is():
    said = {"gen_ai.input.messages": '[{"role": "user", "content": "Hi"}]'}
    spans = [logs.span("a", "", 0, 1, CHAT | {"error.type": "429"})]
    spans += [logs.span("b", "", 1, 2, CHAT | USAGE), logs.span("c", "", 2, 3, CHAT | said)]
    trace, notes = read(spans)
    assert [call.provenance.tokens for call in trace.model_calls] == ["recorded", "estimated"]
    assert "1 request to the model failed" in notes


def test_an_agents_total_is_divided_among_calls_that_have_no_usage():
    agent = logs.span("run", "", 0, 4, {"gen_ai.operation.name": "invoke_agent"} | USAGE)
    trace, _ = read([agent, *(logs.span(f"m{n}", "run", n, n + 1, CHAT) for n in range(3))])
    totals = trace.totals
    assert (totals.model_calls, totals.input_tokens, totals.output_tokens) == (3, 100, 10)
    assert trace.provenance.tokens == "estimated"


def test_a_log_record_adds_to_its_span_and_does_not_replace_it():
    body = {"kvlistValue": {"values": [{"key": "content", "value": {"stringValue": "Hi"}}]}}
    record = {"traceId": "t", "spanId": "inner", "timeUnixNano": "1", "attributes": []}
    record |= {"eventName": "gen_ai.user.message", "body": body}
    spans = [logs.span("outer", "", 0, 1, USAGE), logs.span("inner", "outer", 0, 1, USAGE)]
    trace, _ = read({"spans": spans, "logRecords": [record]})
    assert (trace.totals.input_tokens, trace.events[0].text) == (100, "Hi")


def test_claude_codes_own_spans():
    counts = {"input_tokens": 10, "output_tokens": 5, "cache_read_tokens": 90}
    spans = [logs.span("claude_code.llm_request", "", 0, 1, {"span.type": "llm_request"} | counts)]
    spans.append(logs.span("t", "", 1, 2, {"span.type": "tool", "tool_name": "Read"}))
    trace, _ = read(spans)
    assert (trace.totals.input_tokens, trace.tool_calls[0].tool) == (100, "Read")


@pytest.mark.parametrize(
    ("text", "ok"),
    [
        ("An error occurred while running the tool. Please try again.", False),
        ("Error invoking tool 'track' with kwargs {}", False),
        ("ValueError('no such parcel')", False),
        ("Call id: c0\nError:\nno such parcel", False),
        ("Code execution failed at line 'x'", False),
        ("Unknown tool trak, should be one of: track.", False),
        ("Error handling is covered in chapter 2.", True),
        ('{"error": null}', True),
    ],
)
def test_a_frameworks_words_for_an_error(text, ok):
    assert read(logs.chat([text]))[0].tool_calls[0].ok is ok
