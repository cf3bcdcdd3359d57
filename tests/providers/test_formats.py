import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.metering.chat import Call, Message, Schema
from simulator.providers import FORMATS
from tests.providers.samples import MALMO, OSLO, PARALLEL, having
from tests.providers.sdk import check
from tests.support import quick

ASK = Message("user", "Hello?")
SAY = Message("assistant", "Hello.")
ACT = Message("assistant", "", (OSLO,))
SEE = Message("tool", "Rain.", answers=OSLO)
ODD = Call("a b/c", "3 day.forecast", "Oslo")

CASES = {
    "parallel calls, an error, then the user": PARALLEL,
    "bare": having(ASK, system="", tools=(), reply=SAY),
    "nothing at all": having(system="", tools=(), reply=Message("assistant", "")),
    "users in a row": having(ASK, ASK, ASK),
    "assistants in a row": having(ASK, SAY, SAY, ACT, SEE),
    "the model first and last": having(SAY, ASK, SAY),
    "blank texts": having(
        Message("user", ""), Message("assistant", " "), ACT, replace(SEE, text="")
    ),
    "an empty error": having(ASK, ACT, replace(SEE, text="", error=True)),
    "a nudge between call and result": having(ASK, ACT, ASK, SEE),
    "a call with no result": having(ASK, ACT),
    "a result with no call": having(ASK, SEE),
    "an id used twice": having(ASK, ACT, SEE, ACT, SEE, reply=ACT),
    "illegal names": having(
        ASK,
        Message("assistant", "", (ODD,)),
        Message("tool", '{"a": NaN}', answers=ODD),
        tools=(Schema(ODD.name, "", "{}"),),
    ),
}


def parsed(name, exchange=PARALLEL):
    return [json.loads(text) for text in FORMATS[name].render(exchange)]


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("case", CASES)
def test_the_sdk_accepts(name, case):
    check(name, *FORMATS[name].render(CASES[case]))


texts = st.sampled_from(["", " ", "é\n", "[1]", '{"a": 1e999}', '{"a": {"b": null}}', "{}"])
calls = st.builds(
    Call, st.sampled_from(["", "a", "a_2", "?"]), st.sampled_from(["f", "7 é"]), texts
)
replies = st.builds(Message, st.just("assistant"), texts, st.lists(calls, max_size=3).map(tuple))
results = st.builds(Message, st.just("tool"), texts, answers=calls, error=st.booleans())
users = st.builds(Message, st.just("user"), texts)


@quick(60)
@given(st.lists(users | replies | results, max_size=7), replies)
def test_any_context_is_accepted(messages, reply):
    for name, form in FORMATS.items():
        check(name, *form.render(having(*messages, reply=reply)))


def test_text_is_a_react_transcript():
    request, reply = FORMATS["text"].render(PARALLEL)
    assert request.startswith("Be brief.\n\nTools:\n- weather: Today's weather.")
    assert 'Action Input: {"city": "Malmö"}\nObservation: [weather] {"rain": true}\n' in request
    assert reply == 'Thought: Riga, then.\nAction: weather\nAction Input: {"city": "Riga"}'
    assert FORMATS["text"].render(CASES["bare"]) == ("User: Hello?", "Final Answer: Hello.")


def test_anthropic_merges_results_and_the_next_message_into_one_turn():
    request, reply = parsed("anthropic")
    assert request["messages"][2]["content"] == [
        {"type": "tool_result", "tool_use_id": "call_1", "content": '{"rain": true}'},
        {"type": "tool_result", "tool_use_id": "call_2", "content": "Timed out.", "is_error": True},
        {"type": "text", "text": "Try elsewhere."},
    ]
    assert reply["usage"] == {
        "input_tokens": 20,
        "cache_creation_input_tokens": 0,
        "cache_read_input_tokens": 100,
        "output_tokens": 15,
    }


def test_gemini_wraps_results_and_errors():
    first, second, _ = parsed("gemini")[0]["contents"][2]["parts"]
    assert first["functionResponse"]["response"] == {"output": {"rain": True}}
    assert second["functionResponse"]["response"] == {"error": "Timed out."}


def test_results_follow_their_calls_whatever_order_they_came_in():
    both = Message("assistant", "", (OSLO, MALMO))
    exchange = having(both, Message("tool", "Sun.", answers=MALMO), ASK, SEE, system="")
    messages = parsed("openai", exchange)[0]["messages"]
    assert [m["content"] for m in messages] == [None, "Rain.", "Sun.", "Hello?"]


def test_another_providers_model_is_a_placeholder():
    assert parsed("openai")[0]["model"] == "gpt-4.1"
    assert parsed("anthropic")[0]["model"] == "YOUR-ANTHROPIC-MODEL"
    assert parsed("gemini")[1]["modelVersion"] == "YOUR-GOOGLE-MODEL"


@pytest.mark.parametrize("name", ["openai", "anthropic", "gemini"])
def test_json_is_readable(name):
    request, _ = FORMATS[name].render(PARALLEL)
    assert request.startswith('{\n  "')
    assert "Malmö" in request


def test_the_sdks_are_not_needed_at_run_time():
    sdks = {"openai", "anthropic", "google.genai"}
    code = f"import sys, simulator.providers; print({sdks} & set(sys.modules))"
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root).strip() == b"set()"
