import json
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from simulator.playback import export
from simulator.recordings import FORMATS, MAX_BYTES, RecordingError, load
from simulator.recordings.decoding import json_values
from tests.recordings import logs
from tests.recordings.logs import ALL, saved

SHARED = Path(__file__).resolve().parents[3] / "shared" / "data" / "traces"
LACK_CALLS = (
    "atif_summarization.json",
    "claude_code_compaction.jsonl",
    "claude_code_inline_sidechain.jsonl",
)


def story(data):
    return [event.story for event in load(data).trace.events]


@pytest.mark.parametrize("name", ALL)
def test_every_format_tells_the_same_run(name):
    played = load(saved(ALL[name]))
    trace = played.trace
    assert played.origin.format == name.split()[0]
    assert trace.totals.model_calls == 3
    assert [call.ok for call in trace.tool_calls] == [False, True]
    assert [e.text for e in trace.events if e.kind == "observe"][1].endswith("Leeds")
    assert (trace.events[-1].text, trace.ending) == (logs.ANSWER, "replied")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["atif", "claude_code", "react_text"])
def test_marks_line_ends_and_blank_lines_change_nothing(name, encoding):
    text = saved(ALL[name]).decode()
    assert story(("\r\n" + text.replace("\n", "\r\n\r\n")).encode(encoding)) == story(text.encode())


def test_langchain_without_its_colours_or_with_a_chain_inside():
    text = ALL["react_text classic"]
    inner = "\n> Entering new LLMMathChain chain...\n\x1b[32;1m1+1\x1b[0m\n> Finished chain.\n"
    plain = re.sub(r"\x1b\[[\d;]+m", "", text.replace("\x1b[32;1m", "\nThought:"))
    assert story(text.replace("\nObservation", inner + "Observation").encode()) == story(
        saved(text)
    )
    assert story(plain.encode()) == story(saved(text))


@pytest.mark.parametrize("name", ["claude_code", "openai_chat"])
def test_a_cut_file_imports_the_rest_and_says_so(name):
    data = saved(ALL[name])
    played = load(data[: data.rindex(b"assistant") - 12])
    assert played.trace.totals.tool_calls == 2
    assert "cut off" in played.origin.notes[0]
    assert export.as_data(played)["ending"] is None


def test_unknown_records_and_broken_ones_are_counted():
    text = 'starting\n{"type": "new-kind", "message": 3}\n' + ALL["claude_code"]
    assert story(text.encode()) == story(saved(ALL["claude_code"]))
    broken, unknown = load(text.encode()).origin.notes[:2]
    assert "1 line of broken JSON, from line 1" in broken
    assert "1 record with an unknown type, such as 'new-kind'" in unknown


def test_of_several_conversations_the_first_is_read():
    played = load(saved(logs.lines([{"messages": logs.chat()}, {"messages": logs.chat([])}])))
    assert played.trace.totals.model_calls == 3
    assert "2 conversations" in played.origin.notes[0]


@pytest.mark.parametrize("data", [b"Dear diary", b'{"a": [1]}', b"[]"])
def test_an_unknown_format_names_the_known_ones(data):
    with pytest.raises(RecordingError) as caught:
        load(data)
    assert all(title in str(caught.value) for title in FORMATS.values())


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b" \n", "empty"),
        (lambda: b"x" * (MAX_BYTES + 1), "limit of 50 MB"),
        (lambda: b"[" * 200_000, "nested too deeply"),
        (lambda: b"\x1f\x8b\x08", "gzip"),
        (lambda: saved(logs.chat()).replace(b'"user",', b'"user"'), "broken at line 8"),
        (lambda: saved(logs.chat()[:2]), "no model call"),
        (lambda: b"Action: a[1]\nObservation: b\n" * 10_001, "limit of 20,000"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(RecordingError, match=cause):
        load(make())


def damaged(value, rng):
    if rng.random() < 0.03:
        return rng.choice([None, -1, 1e300, True, "", "user", "\ud800", [], {}, [[1]], {"a": None}])
    if isinstance(value, dict):
        return {key: damaged(each, rng) for key, each in value.items()}
    return [damaged(each, rng) for each in value] if isinstance(value, list) else value


def test_a_damaged_file_is_read_or_refused_but_never_crashes():
    rng, read = random.Random(1), 0
    samples = [value for value in ALL.values() if not isinstance(value, str)]
    samples += [logs.sub_agents(), json.loads(export.as_json(load(saved(logs.sub_agents()))))]
    for path in sorted(logs.SAMPLES.glob("*_*")):
        samples.append(json_values(path.read_text(), []))
    samples += [json_values(text, []) for name, text in ALL.items() if name.startswith("pi")]
    for sample in samples * 25:
        with suppress(RecordingError):
            played = load(json.dumps(damaged(sample, rng)).encode())
            export.as_json(played)
            "".join(event.text for event in played.trace.events).encode()
            read += 1
    assert read > 200


def test_real_transcripts_give_the_expected_counts():
    if not SHARED.is_dir():
        pytest.skip("the real transcripts, ../shared/data/traces, are not here")
    for name, expected in json.loads((SHARED / "expected.json").read_text()).items():
        played = load((SHARED / name).read_bytes())
        got = export.as_data(played)["totals"]
        got["format"], got["cache_read_tokens"] = played.origin.format, got["cached_tokens"]
        got["cache_write_tokens"] = sum(c.charge.written_tokens for c in played.trace.model_calls)
        got["duration_s"] = got["wall_ms"] and got["wall_ms"] / 1000
        stated = {key: value for key, value in expected.items() if key in got and value is not None}
        if name == "claude_code_compaction.jsonl":  # its sum includes placeholders, such as 1
            logged = stated.pop("output_tokens")
            assert f"add up to {logged:,}" in " ".join(played.origin.notes)
            assert got["output_tokens"] > expected["content_chars_generated"] / 4 > logged
        assert {key: got[key] for key in stated} == stated, name
        whole = "input_tokens" in stated and name not in LACK_CALLS
        assert (played.trace.provenance.tokens == "recorded") == whole, name
        assert (got["wall_ms"] is None) == (expected["duration_s"] is None), name


def test_openinference_messages_and_a_sub_agent_inside_a_tool():
    def model(key, parent, start, **said):
        flat = {f"llm.{k.replace('__', '.')}": v for k, v in said.items()}
        return logs.span(key, parent, start, start + 1, {"llm.token_count.prompt": 50} | flat)

    asked = {"input_messages__0__message__role": "user"}
    asked["input_messages__0__message__contents__0__message_content__text"] = logs.TASK
    call = "output_messages__0__message__tool_calls__0__tool_call__function"
    calling = {f"{call}__name": "depot", f"{call}__arguments": '{"parcel": 7}'}
    spans = [
        logs.span("lead", "", 0, 6, {"openinference.span.kind": "AGENT"}),
        model("m1", "lead", 0, **asked, **calling),
        logs.span("depot", "lead", 1, 4, {"openinference.span.kind": "TOOL", "output.value": "Ok"}),
        logs.span("clerk", "depot", 1, 4, {"openinference.span.kind": "AGENT"}),
        model("m2", "clerk", 2, output_messages__0__message__content="Leeds"),
        model("m3", "lead", 4, output_messages__0__message__content=logs.ANSWER),
    ]
    assert [(e.kind, e.actor, e.peer, e.text) for e in load(saved(spans)).trace.events] == [
        ("request", "user", "lead", logs.TASK),
        ("act", "lead", "clerk", '{"parcel": 7}'),
        ("respond", "clerk", "lead", "Leeds"),
        ("observe", "lead", "clerk", "Ok"),
        ("respond", "lead", "user", logs.ANSWER),
    ]


def test_mini_swe_version_2_has_tool_calls_times_and_costs():
    messages = logs.chat()[:-1]
    for second, message in enumerate(messages[2:]):
        message["extra"] = {"timestamp": 1_780_000_000 + second, "cost": 0.5, "returncode": 0}
    run = {"trajectory_format": "mini-swe-agent-1.1", "info": {"exit_status": "LimitsExceeded"}}
    data = export.as_data(load(saved(run | {"messages": [*messages, {"role": "exit"}]})))
    assert (data["outcome"], data["ending"]) == ("no_answer", "LimitsExceeded")
    assert (data["totals"]["wall_ms"], data["totals"]["cost_usd"]) == (3000, "1")
    assert [call["ok"] for call in data["tool_calls"]] == [True, True]


def test_a_cut_download_keeps_the_totals_so_far():
    whole = export.as_jsonl(load(saved(ALL["claude_code"])))
    data = export.as_data(load(whole[:-20].encode()))
    assert data["totals"] == json.loads(whole.splitlines()[-2])["totals"]
    assert data["ending"] is None


def test_json_pasted_in_a_code_fence():
    assert story(b"# my run\n```json\n" + saved(logs.chat()) + b"\n```") == story(
        saved(logs.chat())
    )


def test_a_message_with_an_unknown_role_is_not_dropped_in_silence():
    played = load(saved([*logs.chat(), {"role": "narrator", "content": "The end."}]))
    assert "1 message with an unknown role, such as 'narrator'" in played.origin.notes[0]
