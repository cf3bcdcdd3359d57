import contextlib
import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.metering.chat import Call, Message, Schema
from simulator.metering.requests import RequestError, count_request, read_request
from simulator.metering.tokens import counter, family_of
from tests.support import quick

SCHEMA = {"type": "object", "properties": {"q": {"type": "string"}}}
CALL = Call("c1", "find", '{"q":"Emma"}')
TOOLS = (Schema("find", "Search.", '{"type":"object","properties":{"q":{"type":"string"}}}'),)
MESSAGES = (
    Message("user", "Who wrote Emma?"),
    Message("assistant", "Look it up.", (CALL,)),
    Message("tool", "Austen", answers=CALL),
)
OPENAI = {
    "model": "gpt-4.1",
    "messages": [
        {"role": "developer", "content": "Be brief."},
        {"role": "user", "content": [{"type": "text", "text": "Who wrote Emma?"}]},
        {
            "role": "assistant",
            "content": "Look it up.",
            "tool_calls": [{"id": "c1", "function": {"name": "find", "arguments": CALL.arguments}}],
        },
        {"role": "tool", "tool_call_id": "c1", "content": "Austen"},
    ],
    "tools": [{"function": {"name": "find", "description": "Search.", "parameters": SCHEMA}}],
}
ANTHROPIC = {
    "model": "claude-haiku-4-5",
    "system": [{"type": "text", "text": "Be brief."}],
    "messages": [
        {"role": "user", "content": "Who wrote Emma?"},
        {
            "role": "assistant",
            "content": [
                {"type": "thinking", "thinking": "Hmm."},
                {"type": "text", "text": "Look it up."},
                {"type": "tool_use", "id": "c1", "name": "find", "input": {"q": "Emma"}},
            ],
        },
        {
            "role": "user",
            "content": [{"type": "tool_result", "tool_use_id": "c1", "content": "Austen"}],
        },
    ],
    "tools": [{"name": "find", "description": "Search.", "input_schema": SCHEMA}],
}
FORMAT = {"type": "json_schema", "json_schema": {"name": "answer", "schema": SCHEMA}}


@pytest.mark.parametrize("body", [OPENAI, ANTHROPIC])
def test_a_request_counts_as_the_simulator_would_count_it(body):
    request = read_request(body)
    assert (request.systems, request.tools, request.messages) == (("Be brief.",), TOOLS, MESSAGES)
    tokens = counter(family_of(body["model"]))
    prefix = tokens.framing() + tokens.system("Be brief.") + tokens.tools(TOOLS, with_system=True)
    assert count_request(body) == prefix + sum(map(tokens.message, MESSAGES))


def test_recorded_results_are_ignored():
    recorded = {"input_tokens": 1, "response": {"content": "Hi"}, "provider": "anthropic"}
    assert count_request(OPENAI | recorded) == count_request(OPENAI)


def test_an_unknown_model_counts_as_gpt_4():
    assert count_request(OPENAI | {"model": "homemade"}) == count_request(OPENAI)


@pytest.mark.parametrize(
    ("body", "options", "least", "most"),
    [
        (OPENAI, {"tool_choice": "auto", "response_format": {"type": "json_object"}}, 0, 0),
        (OPENAI, {"tool_choice": {"type": "function", "function": {"name": "find"}}}, 6, 6),
        (OPENAI, {"response_format": FORMAT}, 20, 30),
        (ANTHROPIC, {"thinking": {"type": "disabled"}}, 0, 0),
        (ANTHROPIC, {"thinking": {"type": "enabled"}}, 29, 29),
        (ANTHROPIC, {"tool_choice": {"type": "any"}}, 92, 92),
        (ANTHROPIC, {"output_config": {"format": {"type": "json_schema", "schema": {}}}}, 139, 141),
    ],
)
def test_options_add_to_the_count(body, options, least, most):
    assert least <= count_request(body | {"params": options}) - count_request(body) <= most
    assert count_request(body | options) == count_request(body | {"params": options})


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ([], "the request must be an object, not a list"),
        ({}, 'the request has no "messages"'),
        ({"messages": "Hi"}, "messages must be a list, not text"),
        ({"messages": [None]}, "messages[0] must be an object, not null"),
        ({"messages": [{"role": "user", "content": 7}]}, "messages[0].content must be text or"),
        ({"messages": [{"role": "robot"}]}, "messages[0].role must be"),
        ({"messages": [], "tools": [True]}, "tools[0] must be an object, not true"),
    ],
)
def test_a_bad_request_names_the_field(body, cause):
    with pytest.raises(RequestError) as error:
        count_request(body)
    assert cause in str(error.value)


def places(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


keys = st.sampled_from(["type", "text", "$ref", "enum", "anyOf", "items", "properties", "default"])
anything = st.recursive(
    st.none() | st.booleans() | st.floats() | st.sampled_from(["", "#", "array", "\ud800"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=2),
    max_leaves=5,
)


@quick(400)
@given(st.sampled_from([OPENAI, ANTHROPIC]), st.data(), anything)
def test_any_value_anywhere_is_counted_or_refused(body, data, value):
    options = {"response_format": FORMAT, "tool_choice": {"type": "any"}, "thinking": {"type": ""}}
    body = copy.deepcopy(body | {"params": options})
    found = list(places(body))
    node, key = found[data.draw(st.integers(0, len(found) - 1))]
    node[key] = value
    with contextlib.suppress(RequestError):
        assert count_request(body) > 0
