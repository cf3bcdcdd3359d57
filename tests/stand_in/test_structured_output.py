"""An agent's name and its schema, through each provider's own SDK."""

import enum
import json
from typing import Literal

import anthropic
import jsonschema
import openai
import pytest
from pydantic import BaseModel

from simulator.metering.chat import Message, Schema
from simulator.programs import loopback, stand_in
from simulator.programs.spec import RunSpec, start
from simulator.providers.incoming import ModelRequest, RequestRefused
from tests.stand_in.playing import world
from tests.support import SHIPPED

OUTLINE = world("pharmacy")[1]
FACTS = OUTLINE.cases["none-left"]
POLICY = OUTLINE.policy(FACTS)[0]
RECORDS = '{"need": "refill", "rx": "RX-2210", "refills_left": 0}'
ASKED = [{"role": "user", "content": f"{POLICY}\n{RECORDS}"}]
Need = enum.Enum("Need", {kind: kind for kind in OUTLINE.kinds})


class Ballot(BaseModel):
    verdict: Literal["dispense", "refuse", "pharmacist", "inform"] | None
    label: Need
    refills_left: int
    drug: str | None


def by_chat(ours, _):
    options = {"model": "any", "messages": ASKED, "user": "juror"}
    return ours.chat.completions.parse(response_format=Ballot, **options).choices[0].message.parsed


def by_responses(ours, _):
    options = {"model": "any", "input": ASKED, "safety_identifier": "juror"}
    return ours.responses.parse(text_format=Ballot, **options).output_parsed


def by_a_required_call(ours, _):
    options = {"model": "any", "messages": ASKED, "user": "juror", "tool_choice": "required"}
    reply = ours.chat.completions.parse(tools=[openai.pydantic_function_tool(Ballot)], **options)
    return reply.choices[0].message.tool_calls[0].function.parsed_arguments


def by_messages(_, theirs):
    options = {"model": "any", "max_tokens": 99, "metadata": {"user_id": "juror"}}
    return theirs.messages.parse(messages=ASKED, output_format=Ballot, **options).parsed_output


def by_a_named_call(_, theirs):
    reply = theirs.messages.create(
        model="any",
        max_tokens=99,
        messages=ASKED,
        metadata={"user_id": "juror"},
        tools=[{"name": "vote", "input_schema": Ballot.model_json_schema()}],
        tool_choice={"type": "tool", "name": "vote"},
    )
    return Ballot(**reply.content[0].input)


@pytest.fixture(scope="module")
def server():
    with loopback.serving() as serving:
        yield serving


@pytest.mark.parametrize(
    "ask", [by_chat, by_responses, by_a_required_call, by_messages, by_a_named_call]
)
def test_each_sdk_gets_its_object_and_names_its_agent(server, ask):
    run = start(RunSpec(settings=("case=none-left",)), SHIPPED.get("voting@pharmacy").scenario)
    address, options = server.add(run), {"api_key": "none", "max_retries": 0}
    with (
        openai.OpenAI(base_url=f"{address}/v1", **options) as ours,
        anthropic.Anthropic(base_url=address, **options) as theirs,
    ):
        ballot = ask(ours, theirs)
    assert ballot == Ballot(verdict="refuse", label="refill", refills_left=0, drug=None)
    assert [call.agent for call in run.replay().trace.model_calls] == ["juror"]


def answer(properties, records=RECORDS, **more):
    schema = {"type": "object", "properties": properties, "required": list(properties), **more}
    request = ModelRequest(
        (Message("user", records),), POLICY, output=Schema("a", "", json.dumps(schema))
    )
    found = json.loads(stand_in.reply(OUTLINE, FACTS, request, lambda: False).text)
    jsonschema.validate(found, schema)
    return found


@pytest.mark.parametrize(
    ("properties", "expected"),
    [
        ({"refills_left": {"type": "string"}}, {"refills_left": "0"}),
        ({"choice": {"enum": ["DISPENSE", "REFUSE"]}}, {"choice": "REFUSE"}),
        ({"kind": {"enum": ["balance", None]}}, {"kind": None}),
        ({"reason": {"type": "string"}}, {"reason": "no refills are left"}),
    ],
)
def test_the_answer_fits_the_schema(properties, expected):
    assert answer(properties) == expected


@pytest.mark.parametrize(
    ("properties", "cause"),
    [
        ({"decision": {"enum": ["dispense", None]}}, "'refuse' is not among its choices"),
        ({"drug": {"type": "string"}}, "null is not allowed"),
        ({"rx": {"type": "integer"}}, "its type does not allow 'RX-2210'"),
        ({"steps": {"type": "array"}}, "cannot fill in 'steps'"),
        ({"decision": {"$ref": "#/$defs/loop"}}, "alternatives"),
    ],
)
def test_a_field_that_it_cannot_fill_is_refused_by_name(properties, cause):
    with pytest.raises(RequestRefused, match=cause):
        answer(properties, **{"$defs": {"loop": {"$ref": "#/$defs/loop"}}})
