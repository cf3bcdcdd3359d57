"""The providers' own SDKs against a run on loopback, with every response held to their types."""

import json

import anthropic
import openai
import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.api import load_scenario
from simulator.engine import simulate
from simulator.playback.export import as_data
from simulator.programs import endpoint, loopback
from simulator.programs.endpoint import APIS, COUNTERS
from simulator.programs.spec import RunSpec, start
from simulator.programs.transport import Request
from tests.providers.test_current_models import third_call
from tests.support import SCENARIOS, SHIPPED, quick

CHAT = "v1/chat/completions"
APPROVED = "Your refund of $89 for order 4417 is approved."


def new_run(scenario=None, **spec):
    return start(RunSpec(**spec), scenario or SHIPPED.get("react").scenario)


class Program:
    """A loop in one provider's API. `ask` gives the reply's text, calls and tokens."""

    def __init__(self, server, stream=False, **spec):
        self.api, self.stream = new_run(**spec), stream
        self.task = json.loads(self.api.handle(Request("GET", "task")).body)
        address = server.add(self.api)
        options = {"api_key": "none", "max_retries": 0, "_strict_response_validation": True}
        self.openai = openai.OpenAI(base_url=f"{address}/v1", **options)
        self.anthropic = anthropic.Anthropic(base_url=address, **options)
        self.messages = [{"role": "user", "content": self.task["task"]}]

    def run(self, **more):
        usage = []
        while True:
            text, calls, tokens = self.ask(**more)
            usage.append(tokens)
            if not calls:
                return text, usage
            for call_id, name, arguments in calls:
                result = self.api.handle(Request("POST", f"tools/{name}", arguments.encode()))
                self.tell(call_id, result.body.decode())


class Chat(Program):
    def ask(self, **more):
        request = {
            "model": "any",
            "messages": [{"role": "system", "content": self.task["system"]}, *self.messages],
            "tools": [{"type": "function", "function": tool} for tool in self.task["tools"]],
        } | more
        completions = self.openai.chat.completions
        if self.stream:
            with completions.stream(**request, stream_options={"include_usage": True}) as stream:
                reply = stream.get_final_completion()
        else:
            reply = completions.create(**request)
        self.messages.append(message := reply.choices[0].message)
        calls = [(c.id, c.function.name, c.function.arguments) for c in message.tool_calls or ()]
        return message.content, calls, (reply.usage.prompt_tokens, reply.usage.completion_tokens)

    def tell(self, call_id, text):
        self.messages.append({"role": "tool", "tool_call_id": call_id, "content": text})


class Responses(Program):
    def create(self, **more):
        request = {
            "model": "any",
            "instructions": self.task["system"],
            "input": self.messages,
            "tools": [{"type": "function", **tool} for tool in self.task["tools"]],
        } | more
        if not self.stream:
            return self.openai.responses.create(**request)
        with self.openai.responses.stream(**request) as stream:
            said = "".join(e.delta for e in stream if e.type == "response.output_text.delta")
            assert said == stream.get_final_response().output_text
            return stream.get_final_response()

    def ask(self, **more):
        self.reply = reply = self.create(**more)
        self.messages += reply.output
        calls = [(c.call_id, c.name, c.arguments) for c in reply.output if c.type != "message"]
        return reply.output_text, calls, (reply.usage.input_tokens, reply.usage.output_tokens)

    def tell(self, call_id, text):
        self.messages.append({"type": "function_call_output", "call_id": call_id, "output": text})


class StoredResponses(Responses):
    reply = None

    def ask(self, **more):
        previous = {"previous_response_id": self.reply.id} if self.reply else {}
        asked = super().ask(**previous, **more)
        self.messages = []
        return asked


class Messages(Program):
    def ask(self, **more):
        tools = [
            {"name": t["name"], "description": t["description"], "input_schema": t["parameters"]}
            for t in self.task["tools"]
        ]
        request = {"model": "any", "max_tokens": 500, "system": self.task["system"]}
        request |= {"messages": self.messages, "tools": tools} | more
        if self.stream:
            with self.anthropic.messages.stream(**request) as stream:
                reply = stream.get_final_message()
        else:
            reply = self.anthropic.messages.create(**request)
        self.messages.append({"role": "assistant", "content": reply.content})
        calls = [(b.id, b.name, json.dumps(b.input)) for b in reply.content if b.type == "tool_use"]
        usage = reply.usage
        read = (
            usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens
        )
        return (
            "".join(b.text for b in reply.content if b.type == "text"),
            calls,
            (read, usage.output_tokens),
        )

    def tell(self, call_id, text):
        result = {"type": "tool_result", "tool_use_id": call_id, "content": text}
        self.messages.append({"role": "user", "content": [result]})


EACH_API = pytest.mark.parametrize("kind", [Chat, Responses, Messages])


@pytest.fixture(scope="module")
def server():
    with loopback.serving() as served:
        yield served


def refusal(program, **more):
    with pytest.raises((openai.APIStatusError, anthropic.APIStatusError)) as caught:
        program.ask(**more)
    return caught.value


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("kind", [Chat, Responses, StoredResponses, Messages])
@pytest.mark.parametrize(
    "changes", [(), ("model=claude-haiku-4-5", "prompt_cache=on", "system_padding=5000")]
)
def test_each_api_gives_the_engines_run_and_its_bill(server, kind, stream, changes):
    program = kind(server, stream, settings=changes)
    text, usage = program.run()
    trace, engines = program.api.replay().trace, simulate(program.api.live.setup)
    assert APPROVED in text
    assert usage == [(c.charge.input_tokens, c.charge.output_tokens) for c in engines.model_calls]
    assert (trace.outcome, trace.totals) == ("correct", engines.totals)


@EACH_API
def test_a_result_without_its_call_and_a_call_without_its_result_are_refused(server, kind):
    orphan, unanswered = kind(server), kind(server)
    orphan.tell("call_9", "{}")
    unanswered.ask()
    unanswered.messages.append({"role": "user", "content": "Well?"})
    for program, words in ((orphan, "call_9"), (unanswered, "these have none")):
        error = refusal(program)
        detail = error.body.get("error", error.body)
        assert (error.status_code, detail["type"]) == (400, "invalid_request_error")
        assert words in detail["message"]
        assert program.api.replay().steps[-1].title == "A request is refused"


@EACH_API
def test_a_rate_limit_says_how_long_to_wait(server, kind):
    fault = "{model: gpt-4.1-mini, error: 429 Too Many Requests, retry_after: 30s, times: 1}"
    program = kind(server, settings=["model=gpt-4.1-mini"], faults=[fault])
    error = refusal(program)
    assert type(error).__name__ == "RateLimitError"
    assert error.response.headers["Retry-After"] == "30"
    program.api.handle(Request("POST", "sleep", b'{"seconds": 30}'))
    assert APPROVED in program.run()[0]


def test_a_prompt_that_is_too_long_is_refused_in_each_providers_way(server):
    small = {"settings": ["context_window=100"]}
    assert refusal(Chat(server, **small)).code == "context_length_exceeded"
    assert refusal(Responses(server, **small)).code == "context_length_exceeded"
    assert "prompt is too long" in refusal(Messages(server, **small)).message


@pytest.mark.parametrize(
    ("kind", "more"),
    [
        (Chat, {"parallel_tool_calls": False}),
        (Responses, {"parallel_tool_calls": False}),
        (Messages, {"tool_choice": {"type": "auto", "disable_parallel_tool_use": True}}),
    ],
)
def test_with_parallel_calls_off_each_reply_calls_one_tool(server, kind, more):
    scenario = load_scenario(SCENARIOS / "exercises/scenarios/three-orders.yaml")
    for options, calls in (({}, [3, 0]), (more, [1, 1, 1, 0])):
        program = kind(server, scenario=scenario)
        program.run(**options)
        trace = program.api.replay().trace
        assert [len(call.reply.message.calls) for call in trace.model_calls] == calls
        assert trace.outcome == "correct"


IMAGE = [{"role": "user", "content": [{"type": "image_url", "image_url": {"url": "data:,"}}]}]


@pytest.mark.parametrize(
    ("kind", "more"),
    [
        (Chat, {"tool_choice": "required"}),
        (Chat, {"n": 2}),
        (Chat, {"logprobs": True}),
        (Chat, {"tools": openai.omit, "functions": [{"name": "get_order"}]}),
        (Responses, {"tool_choice": {"type": "allowed_tools", "mode": "required", "tools": []}}),
        (Chat, {"response_format": {"type": "json_object"}}),
        (Chat, {"messages": IMAGE}),
        (Chat, {"stop": ["Observation:"]}),
        (Responses, {"tools": [{"type": "web_search"}]}),
        (Responses, {"conversation": "conv_1"}),
        (Responses, {"text": {"format": {"type": "json_object"}}}),
        (Messages, {"tool_choice": {"type": "any"}}),
        (Messages, {"thinking": {"type": "enabled", "budget_tokens": 1024}}),
        (Messages, {"max_tokens": 3}),
    ],
)
def test_what_the_stand_in_cannot_do_is_refused(server, kind, more):
    assert "will not invent a reply" in refusal(kind(server), **more).message


@pytest.mark.parametrize(
    ("tools", "cause"),
    [
        ([], "with no tool on offer: it calls 'get_order'"),
        ([{"name": "shop_get_order"}], "with only 'shop_get_order' on offer"),
        ([{"name": "escalate", "parameters": {"properties": {"why": {}}}}], "it sends 'summary'"),
        ([{"name": "get_order", "parameters": {"required": ["id"]}}], "it sends no arguments"),
    ],
)
def test_tools_that_the_stand_in_cannot_call_are_refused_by_name(server, tools, cause):
    error = refusal(Responses(server), tools=[{"type": "function", **tool} for tool in tools])
    assert (error.status_code, cause in error.message) == (400, True)


@EACH_API
def test_a_last_call_may_leave_out_the_tools(server, kind):
    program = kind(server)
    ((call_id, _, _),) = program.ask()[1]
    program.tell(call_id, "Error: it is down")
    omit = anthropic.omit if kind is Messages else openai.omit
    assert program.ask(tools=omit)[1] == []


def test_only_the_allowed_tools_are_called(server):
    escalate = {"type": "function", "name": "escalate"}
    allowed = {"mode": "auto", "tools": [{"type": "function", "function": {"name": "escalate"}}]}
    for kind, choice in (
        (Chat, {"allowed_tools": allowed}),
        (Responses, allowed | {"tools": [escalate]}),
    ):
        calls = kind(server).ask(tool_choice={"type": "allowed_tools", **choice})[1]
        assert [name for _, name, _ in calls] == ["escalate"]


def test_a_chat_may_hold_no_empty_list(server):
    program = Chat(server)
    assert refusal(program, tools=[]).code == "empty_array"
    program.messages.insert(0, {"role": "assistant", "content": "Hello", "tool_calls": []})
    assert "messages[1].tool_calls is an empty list" in refusal(program).message


@pytest.mark.parametrize("thinking", ["disabled", "between_tools", "adaptive"])
def test_anthropic_takes_a_system_message_and_thinking_with_no_budget(server, thinking):
    program = Messages(server)
    program.messages.append({"role": "system", "content": program.task["system"]})
    assert APPROVED in program.run(system=anthropic.omit, thinking={"type": thinking})[0]


@pytest.mark.parametrize(("wire", "path"), [("openai", CHAT), ("anthropic", "v1/messages")])
@pytest.mark.parametrize("model", SHIPPED.models()[0])
def test_the_request_that_the_player_shows_is_answered_with_no_caveat(model, wire, path):
    request, _, _ = third_call(wire, f"model={model}")
    api, path = new_run(), "v1/responses" if "input" in request else path
    request["model"] = request["model"].replace("YOUR-OPENAI-MODEL", "gpt-6.1-terra")
    response = api.handle(Request("POST", path, json.dumps(request).encode()))
    assert APPROVED in response.body.decode()
    assert [event.text for event in api.replay().trace.events if event.kind == "guard"] == []


def test_both_sdks_list_the_runs_model(server):
    program = Chat(server)
    for models in (program.openai.models, program.anthropic.models):
        assert [model.id for model in models.list()] == [program.task["model"]]
        assert models.retrieve("another").id == "another"


def test_a_count_of_tokens_is_what_the_call_is_then_billed(server):
    program = Chat(server)
    request = {"model": "any", "tools": [{"name": "get_order", "input_schema": {}}]}
    request["messages"], messages = program.messages, program.anthropic.messages
    counted = messages.count_tokens(**request).input_tokens
    assert counted == messages.create(**request, max_tokens=99).usage.input_tokens
    request = {"model": "any", "tools": [{"type": "function", "name": "get_order"}]}
    request["input"], responses = program.messages, program.openai.responses
    counted = responses.input_tokens.count(**request).input_tokens
    assert counted == responses.create(**request).usage.input_tokens
    assert program.api.replay().trace.totals.model_calls == 2


@pytest.mark.parametrize(("effort", "told"), [(openai.omit, 1), ("low", 1), ("none", 0)])
def test_a_chat_that_gpt_6_would_refuse_is_answered_and_the_run_says_so(server, effort, told):
    program = Chat(server)
    assert APPROVED in program.run(model="gpt-6.1-terra", reasoning_effort=effort)[0]
    assert sum("reasoning_effort" in step.text for step in program.api.replay().steps) == told


def test_another_task_gets_no_reply(server):
    error = refusal(Chat(server), messages=[{"role": "user", "content": "Write me a poem."}])
    assert "knows one task" in error.message


def test_only_a_stored_reply_can_be_continued(server):
    program = Responses(server)
    unstored = program.create(store=False)
    assert refusal(program, previous_response_id=unstored.id).code == "previous_response_not_found"
    thread = {"thread": {"type": "continue", "previous_message_id": "msg_7"}}
    assert type(refusal(Messages(server), extra_body=thread)).__name__ == "ThreadNotFoundError"


def test_a_large_body_is_refused_in_words(server):
    error = refusal(Chat(server), messages=[{"role": "user", "content": "x" * 3_000_000}])
    assert (error.status_code, "500,000 bytes" in error.message) == (413, True)


def test_the_journal_rebuilds_the_run(server):
    spec = {"seed": 4, "faults": ["{tool: get_order, error: 503, rate: 50%}"]}
    program, rebuilt = StoredResponses(server, **spec), new_run(**spec)
    program.run()
    for entry in program.api.journal:
        assert rebuilt.handle(entry.request).status == entry.status
    assert as_data(rebuilt.replay()) == as_data(program.api.replay())


def test_an_endless_loop_weighs_little_enough_for_many_to_stay_in_memory():
    api = new_run(run="retry-storm")
    messages = [{"role": "system", "content": api.live.system}]
    messages.append({"role": "user", "content": api.live.task})
    tools = [{"type": "function", "function": {"name": tool.name}} for tool in api.live.tools]
    request = {"model": "any", "messages": messages, "tools": tools}
    while (sent := api.handle(Request("POST", CHAT, json.dumps(request).encode()))).status == 200:
        reply = json.loads(sent.body)["choices"][0]["message"]
        (call,) = reply["tool_calls"]
        path, arguments = f"tools/{call['function']['name']}", call["function"]["arguments"]
        result = api.handle(Request("POST", path, arguments.encode())).body.decode()
        messages += [reply, {"role": "tool", "tool_call_id": call["id"], "content": result}]
    assert b"limit of 250 model calls" in sent.body
    assert api.weight < 8_000_000


def test_a_run_stops_taking_requests_at_its_limit():
    api, pause = new_run(), Request("POST", "sleep", b'{"seconds": 0}')
    statuses = [api.handle(pause).status for _ in range(endpoint.MAX_REQUESTS + 1)]
    assert (set(statuses[:-1]), statuses[-1]) == ({200}, 400)
    assert b"limit of 2,000 requests" in api.handle(pause).body


KEYS = (
    "model messages input tools role content type text name function arguments tool_calls id "
    "call_id output tool_call_id tool_use_id stream thread previous_response_id max_tokens system "
    "instructions tool_choice seconds error parameters input_schema"
)
WORDS = "user assistant tool function function_call function_call_output tool_use tool_result text"
KEY = st.sampled_from(KEYS.split())
VALUE = st.recursive(
    st.none() | st.integers(-1, 999) | st.floats() | st.sampled_from([*WORDS.split(), "\ud800"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEY, inner, max_size=4),
    max_leaves=8,
)


@quick(300)
@given(*[st.dictionaries(KEY, VALUE, max_size=3)] * 3)
def test_no_body_breaks_a_run(top, message, tool):
    api = new_run()
    messages = [
        {"role": "user", "content": api.live.task},
        {"role": "user", "content": "a"} | message,
    ]
    tools = [{"type": "function", "name": "a", "function": {}, "input_schema": {}} | tool]
    body = {
        "model": "m",
        "max_tokens": 500,
        "messages": messages,
        "input": messages,
        "tools": tools,
    }
    for path in (*APIS, *COUNTERS, "tools/get_order", "sleep", "answer"):
        assert api.handle(Request("POST", path, json.dumps(body | top).encode())).status < 500
    assert len(api.replay().steps) == api.live.step_count
