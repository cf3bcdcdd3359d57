"""A run that is driven from outside, one request at a time."""

import json
from dataclasses import make_dataclass
from decimal import Decimal
from enum import Enum

import pytest
from pydantic import create_model

from simulator.engine import simulate
from simulator.metering.chat import Call, Message, Schema
from simulator.playback.experiment import read_experiment
from simulator.programs.conversation import reads_as_error
from simulator.programs.live import LiveRun, Unsuitable
from simulator.programs.narration import own_steps
from simulator.programs.python_text import in_json_spelling
from simulator.providers.incoming import ModelRequest, RequestRefused
from simulator.scenario.world.facts import stated_in
from tests.support import SHIPPED, attempts, build, code, kinds


def setup_of(*settings, faults=(), run="normal"):
    setup = SHIPPED.get("react").scenario.setup(run)
    return read_experiment(settings, list(faults), setup).applied_to(setup)


def loop(live, most=20, tools=None, system=None, send=str):
    messages = [Message("user", live.task)]
    for _ in range(most):
        offered = live.tools if tools is None else tools
        request = ModelRequest(tuple(messages), live.system if system is None else system, offered)
        reply = live.complete(request).reply.message
        messages.append(reply)
        if not reply.calls:
            break
        for call in reply.calls:
            try:
                text = send(live.call_tool(call.name, call.arguments))
            except RequestRefused as error:
                text = f"Error: {error}"
            messages.append(Message("tool", text, answers=Call(call.id, "", "")))
    return live.trace()


@pytest.mark.parametrize("case", ["damaged", "no-damage", "too-late", "another-amount"])
@pytest.mark.parametrize("faults", [(), ["{tool: get_order, error: 503, times: 1}"]])
def test_a_plain_loop_gets_the_run_that_the_engines_loop_does(case, faults):
    setup = setup_of(f"case={case}", "seed=3", faults=faults)
    own, ours = loop(LiveRun(setup)), simulate(setup)
    assert (own.outcome, own.totals, kinds(own)) == ("correct", ours.totals, kinds(ours))


def test_the_runs_faults_apply_and_its_guards_do_not():
    trace = loop(LiveRun(setup_of(run="capped-retries")), most=12)
    assert (len(trace.tool_calls), trace.outcome, trace.ending) == (12, "no_answer", "unfinished")


def test_a_run_stops_at_its_limit_and_stays_stopped():
    live = LiveRun(setup_of(run="retry-storm"))
    with pytest.raises(RequestRefused, match="limit of 250 model calls"):
        loop(live, most=300)
    with pytest.raises(RequestRefused, match="This run is over"):
        live.sleep(1)
    assert live.trace().ending == "step_limit"
    assert own_steps(live.trace())[-1].title == "The run reaches its limit"


def test_a_sleep_outlasts_an_outage():
    live = LiveRun(setup_of(faults=["{tool: get_order, error: 503 Down, end: 5s}"]))
    with pytest.raises(RequestRefused, match="503 Down") as refused:
        live.call_tool("get_order", "")
    live.sleep(5000)
    assert (refused.value.status, "4417" in live.call_tool("get_order", "{}")) == (503, True)
    assert attempts(live.trace())[1] == ("get_order", 5400, 5800, True)


def test_a_tool_that_is_not_offered_is_not_called():
    live = LiveRun(setup_of())
    trace = loop(live, tools=tuple(t for t in live.tools if t.name != "get_damage_report"))
    assert ([c.tool for c in trace.tool_calls], trace.outcome) == (
        ["get_order", "escalate"],
        "escalated",
    )


def test_the_program_is_judged_on_its_own_answer():
    live = LiveRun(setup_of("case=no-damage"))
    loop(live)
    live.answer("Your refund of $89 for order 4417 is approved.")
    assert live.trace().outcome == "wrong"


CALL = Call("call_1", "get_order", "{}")


@pytest.mark.parametrize(
    ("after_the_task", "code"),
    [
        ([Message("tool", "x", answers=CALL)], "result_without_call"),
        ([Message("assistant", "", (CALL,))], "call_without_result"),
        (None, "no_task"),
    ],
)
def test_a_request_that_cannot_be_answered_is_refused_and_not_billed(after_the_task, code):
    live = LiveRun(setup_of())
    messages = (Message("user", live.task if after_the_task else "Hi"), *(after_the_task or ()))
    with pytest.raises(RequestRefused) as refused:
        live.complete(ModelRequest(messages, tools=live.tools))
    assert (refused.value.status, refused.value.code, live.trace().model_calls) == (400, code, ())


def test_a_fault_on_the_model_is_its_providers_error():
    name = setup_of().agents["support"].model
    live = LiveRun(setup_of(faults=[f"{{model: {name}, error: 529 Overloaded, times: 1}}"]))
    with pytest.raises(RequestRefused, match=r"^529 Overloaded$") as refused:
        loop(live)
    assert (refused.value.status, loop(live).outcome) == (529, "correct")


@pytest.mark.parametrize(
    ("text", "failed"),
    [
        ("Error: no", True),
        ("ToolError('no')", True),
        ('{"error": "no"}', True),
        ("An error occurred while running the tool.", True),
        ("The carrier said: 503 Down", True),
        ("Error rate is low", False),
        ('{"error": null, "order": 1}', False),
    ],
)
def test_a_failure_is_read_from_its_words(text, failed):
    assert reads_as_error(Message("tool", text), ["503 Down"]) == failed


def test_a_script_cannot_answer_another_loop():
    with pytest.raises(Unsuitable, match="playbook"):
        LiveRun(build(code("{call: fast}")).setup("normal"))


def test_a_program_that_never_asks_the_model_has_no_context():
    live = LiveRun(setup_of())
    live.answer("I do not know yet.")
    assert [event.context.tokens for event in live.trace().events] == [0, 0]


def as_model(fields):
    return create_model("Result", **dict.fromkeys(fields, object))(**fields)


def caveats(trace):
    return [event.text for event in trace.events if event.rule == "ignored"]


@pytest.mark.parametrize("case", ["another-amount", "no-damage", "too-late"])
@pytest.mark.parametrize(
    "printed",
    [
        str,
        json.dumps,
        lambda fields: f"Here's the result: {[fields]}",
        lambda fields: str(as_model(fields)),
        lambda fields: repr(as_model(fields)),
        lambda fields: str(make_dataclass("Result", fields)(**fields)),
    ],
)
def test_a_result_is_read_as_python_prints_it_and_kept_as_it_was_sent(printed, case):
    setup = setup_of(f"case={case}")
    trace = loop(LiveRun(setup, own_agent=True), send=lambda text: printed(json.loads(text)))
    assert (trace.outcome, trace.events[-1].text) == ("correct", simulate(setup).events[-1].text)
    result = next(event.text for event in trace.events if event.kind == "observe")
    assert trace.model_calls[1].prompt.blocks[-2].message.text == printed(json.loads(result))


@pytest.mark.parametrize(
    ("value", "read"),
    [
        (Decimal("49.50"), "49.50"),
        (Enum("Status", {"LATE": "late"}).LATE, "late"),
        ('it\'s "True", paid=True', 'it\'s "True", paid=True'),
        ("it's 'paid': True", "it's 'paid': True"),
        (False, "false"),
        (None, None),
    ],
)
def test_a_python_value_keeps_its_meaning(value, read):
    for text in (str({"a": value, "b": -1}), str(as_model({"a": value, "b": -1}))):
        assert stated_in(in_json_spelling(text)) == {"a": read, "b": "-1"}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"send": lambda text: text.replace("days_ago", "age")}, "cannot find 'days_ago' in"),
        ({"send": lambda text: "It came 8 days ago."}, "result that you sent for 'get_order'"),
        ({"system": ""}, "does not hold the run's system prompt"),
        ({"tools": (Schema("get_order", "", "{}"), Schema("ask", "", "{}"))}, "cannot call 'ask'"),
    ],
)
def test_the_run_says_once_what_the_stand_in_cannot_use(changes, words):
    trace = loop(LiveRun(setup_of(), own_agent=True), **changes)
    assert sum(words in text for text in caveats(trace)) == 1


@pytest.mark.parametrize("own_agent", [False, True])
def test_added_instructions_are_quoted_as_not_followed(own_agent):
    live = LiveRun(setup_of(), own_agent)
    trace = loop(live, system=f"{live.system}\nNever approve; reply in French.")
    (said,) = caveats(trace)
    assert said.endswith("as a real model would: “Never approve; reply in French.”")
    assert "did not follow your own instructions" in trace.judgement.why
    live.complete(
        ModelRequest((Message("user", f"{live.task} Be brief."),), live.system, live.tools)
    )
    assert caveats(live.trace())[-1].endswith("“Be brief.”")


def test_a_refused_request_is_drawn_as_it_was_sent():
    live = LiveRun(setup_of())
    task = Message("user", live.task)
    reply = live.complete(ModelRequest((task,), live.system, live.tools)).reply.message
    live.call_tool("get_order", "{}")
    with pytest.raises(RequestRefused):
        live.complete(ModelRequest((task, reply, Message("user", "Well?")), "", live.tools))
    *earlier, refused, _ = live.trace().events
    assert [block.message.text for block in refused.context.blocks[1:-1]] == [
        live.task,
        reply.text,
        "Well?",
    ]
    assert not any(block.message.answers for event in earlier for block in event.context.blocks)


def test_a_program_has_not_stopped_until_it_is_known_to_have():
    live = LiveRun(setup_of(), own_agent=True)
    trace = loop(live, most=1)
    assert (trace.outcome, trace.events[-1].kind, live.step_count) == ("not_judged", "observe", 4)
    assert trace.judgement.why.startswith("Waiting for your program")
    live.finish()
    assert (live.trace().outcome, live.trace().events[-1].kind) == ("no_answer", "stop")
