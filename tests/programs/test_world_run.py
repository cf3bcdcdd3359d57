"""A run in a world, driven over its wire as any program would drive it."""

import json
import random
from types import SimpleNamespace

import pytest

from simulator.metering.chat import Message
from simulator.playback import export
from simulator.programs.arrivals import Arrivals
from simulator.programs.spec import BadSpec, RunSpec, start
from simulator.programs.transport import Request
from tests.support import SHIPPED

RECORDS = (
    '{"need": "refill", "rx": "RX-2210", "drug": "warfarin", "tablets": 28, "refills_left": 2, '
    '"days_since_fill": 27, "interaction": "none"}'
)


def pair():
    return SHIPPED.get("voting@pharmacy").scenario


class Program:
    def __init__(self, *settings, faults=(), api=None):
        self.api = api or start(RunSpec(settings=settings, faults=faults), pair())
        told = json.loads(self.api.handle(Request("GET", "task")).body)
        self.task, self.world = told["task"], told["world"]
        self.tools = {t["name"]: {"type": "function", "function": t} for t in told["tools"]}

    def post(self, route, data, at=None, line=""):
        query = "" if at is None else f"?at={at}&line={line}"
        response = self.api.handle(Request("POST", route + query, json.dumps(data).encode()))
        self.done = int(dict(response.headers)["Loopwalk-Done"])
        return response

    def ask(self, text, *more, system=None, at=None, **options):
        opening = {"role": "system", "content": system or self.world["policy"]}
        messages = [opening, {"role": "user", "content": text}, *more]
        self.response = self.post(
            "v1/chat/completions", {"model": "any", "messages": messages, **options}, at
        )
        return json.loads(self.response.body).get("choices", [{}])[0].get("message")

    @property
    def trace(self):
        return self.api.live.trace()


def result(reply, text):
    return {"role": "tool", "tool_call_id": reply["tool_calls"][0]["id"], "content": text}


def own_tool(name, description, *texts):
    fields = {"type": "object", "properties": {text: {"type": "string"} for text in texts}}
    function = {"name": name, "description": description, "parameters": fields}
    return {"type": "function", "function": function}


@pytest.mark.parametrize("amount", ["0.00001", "60.50", "60.12345678901234567891"])
def test_a_fact_is_too_soon_however_python_writes_it(amount):
    arrivals = Arrivals(pair().setup("normal").program.outline)
    arrivals.note(f'{{"tablets": {amount}}}', 2000, "get_prescription")
    request = SimpleNamespace(messages=[Message("user", json.dumps({"tablets": float(amount)}))])
    assert "before get_prescription gave it" in arrivals.too_soon(request, 1000).text
    assert arrivals.too_soon(request, 2000) is None


def test_requests_overlap_if_they_say_so_and_otherwise_add_up():
    program, rx = Program(), {"rx": "RX-2210"}
    ends = []
    for at in (0, 100, None, 0):
        program.post("tools/get_prescription", rx, at)
        ends.append(program.done)
    # The last is stamped by a clock that knows nothing of the one before it.
    assert ends == [400, 500, 900, 1300]
    assert [event.at_ms for event in program.trace.events][1:5] == [0, 100, 400, 500]


def test_a_time_that_is_no_number_is_refused():
    response = Program().post("sleep", {"seconds": 1}, at="soon")
    assert (response.status, b"whole milliseconds" in response.body) == (400, True)


def test_events_carry_the_lines_of_the_request_that_caused_them():
    program = Program()
    program.post("tools/get_prescription", {"rx": "RX-2210"}, 0, "mine%3A7,retrieval:12")
    both = (("mine", 7), ("retrieval", 12))
    assert [event.lines for event in program.trace.events] == [(), both, both]


def test_agents_are_named_by_the_request_or_by_their_prompts_and_overlap_in_seats():
    program = Program()
    program.ask(RECORDS, user="judge", at=0)
    program.ask(RECORDS, user="judge", at=0)
    program.ask(RECORDS, user="judge")
    program.ask(RECORDS)
    program.ask(RECORDS, system="Another prompt.")
    program.ask(RECORDS)
    program.ask(RECORDS, user="escalate")
    assert [each.agent for each in program.api.live.conversations] == [
        "judge", "judge_2", "judge", "agent_1", "agent_2", "agent_1", "escalate_agent",
    ]  # fmt: skip


def test_the_record_says_who_asked_whom_and_which_coin_decided():
    program = Program()
    finder = own_tool("finder", "Finds refills_left.", "brief")
    call = program.ask(program.task, user="lead", tools=[finder])
    brief = json.loads(call["tool_calls"][0]["function"]["arguments"])["brief"]
    program.ask(brief, system="Report.")
    program.ask(program.task, call, result(call, RECORDS), user="lead", tools=[finder])
    lead, worker = program.api.live.conversations
    assert (lead.agent, lead.asker, lead.sent, lead.coin) == ("lead", "program", program.task, 1)
    assert (worker.agent, worker.asker, worker.sent, worker.coin) == ("finder", "lead", brief, None)
    assert lead.start_ms < worker.start_ms < worker.end_ms < lead.end_ms
    assert '"decision": "dispense"' in lead.reply


def test_another_prompt_after_a_call_to_an_own_tool_is_a_handoff():
    program = Program()
    transfer = own_tool("transfer_to_desk", "Takes refill requests.")
    call = program.ask(program.task, system="Transfer it.", tools=[transfer])
    program.ask(program.task, call, result(call, "Done."), tools=list(program.tools.values()))
    handoffs = [(e.actor, e.peer) for e in program.trace.events if e.kind == "handoff"]
    assert handoffs == [("agent_1", "desk")]
    assert len(program.api.live.conversations) == 1


def test_what_still_goes_on_at_the_answer_is_cut_short_and_billed_in_full():
    program = Program()
    program.ask(RECORDS, user="slow", at=0)
    program.ask(RECORDS, user="later", at=5000)
    program.post("answer", {"text": "No."}, at=100)
    trace, (slow,) = program.trace, program.api.live.conversations
    (call,) = trace.model_calls
    assert (call.end_ms, call.cut_short, slow.end_ms, slow.reply) == (100, True, None, None)
    assert max(span.end_ms for span in trace.spans) == trace.totals.wall_ms == 100
    assert program.api.live.measured()[1:3] == (100, call.charge.cost_usd)


def test_an_effect_that_a_forgotten_thread_has_after_the_answer_is_still_judged():
    program = Program("case=too-soon")
    program.post("tools/send_medicine", {"rx": "RX-2210", "tablets": 28}, at=9000)
    program.post("answer", {"text": 'No. {"decision": "refuse"}'}, at=100)
    assert (program.trace.outcome, program.trace.totals.effects) == ("wrong", 1)
    assert program.api.live.measured().harmful


def test_a_person_takes_four_minutes_and_needs_a_question():
    program = Program()
    answer = program.post("person", {"text": f"{RECORDS} May I send_medicine?"})
    assert (program.done, b'"approved": true' in answer.body) == (240_000, True)
    assert program.post("person", {"text": None}).status == 400


def test_a_fault_strikes_an_agent_of_any_name_as_it_replies():
    faults = ("agent: mine, error: 503 down, times: 1", "agent: mine, returns: banana")
    program = Program(faults=faults)
    assert (program.ask(RECORDS, user="mine"), program.response.status) == (None, 503)
    assert program.ask(RECORDS, user="mine")["content"] == "banana"
    assert [each.reply for each in program.api.live.conversations] == [None, "banana"]
    assert program.trace.model_calls[-1].grounds is None


def test_a_run_that_the_stand_in_gave_up_on_says_so_and_is_not_judged():
    program = Program()
    program.ask('{"decision": "refuse"} {"decision": "dispense"}')
    program.post("answer", {"text": 'No. {"decision": "refuse"}'})
    played = program.api.replay()
    assert played.trace.outcome == "not_judged"
    assert "choose between" in played.trace.judgement.why
    assert any("cannot answer" in s.title and "choose between" in s.text for s in played.steps)


def test_a_program_that_exits_without_an_answer_has_given_its_last_reply():
    program = Program("case=too-soon")
    program.ask(RECORDS.replace("27", "6"))
    assert program.trace.outcome == "not_judged"
    program.api.live.finish()
    assert (program.trace.outcome, program.trace.ending) == ("correct", "replied")


def test_an_own_run_says_nothing_of_the_shipped_program():
    program = Program()
    program.ask(RECORDS)
    played = program.api.replay()
    assert export.as_text(played).startswith("A repeat prescription: Your own program (normal)")
    assert "vot" not in f"{played.scenario.summary} {played.scenario.runs['normal'].title}".lower()
    assert program.api.step_count == len(played.steps)


def test_a_guard_is_refused_by_name():
    with pytest.raises(BadSpec, match="'max_turns' cannot act"):
        Program("max_turns=3")


def test_the_journal_rebuilds_the_run():
    program, again = Program("slip_rate=50%"), Program("slip_rate=50%")
    for _ in range(3):
        program.ask(RECORDS, at=0)
    for entry in program.api.journal:
        again.api.handle(entry.request)
    assert again.trace == program.trace


def blunder_about(program, luck):
    """Requests of every kind, in any order and at any time, with results sent back or not."""
    offered = [*program.tools.values(), own_tool("helper", "Finds refills_left.", "brief")]
    replies = []
    for _ in range(luck.randint(0, 12)):
        at, move = luck.choice([None, 0, 0, 500, luck.randrange(6000)]), luck.randrange(9)
        options = {
            "at": at,
            "user": luck.choice(["", "a", "b"]),
            "tools": offered[luck.randrange(6) :],
        }
        options["system"] = luck.choice([None, None, "Another prompt."])
        if move < 3:
            replies.append(program.ask(luck.choice([program.task, RECORDS]), **options))
        elif move < 5 and (calls := [r for r in replies if r and r.get("tool_calls")]):
            call = luck.choice(calls)
            results = [
                {**result(call, RECORDS), "tool_call_id": c["id"]} for c in call["tool_calls"]
            ]
            replies.append(program.ask(program.task, call, *results, **options))
        elif move < 7:
            tool = luck.choice([*program.tools, "nothing"])
            program.post(f"tools/{tool}", {"rx": "RX-2210", "tablets": 28}, at)
        else:
            route = luck.choice(["person", "sleep", "answer"])
            said = (replies[-1] or {}).get("content") if replies else "Hello."
            program.post(route, {"text": said or "Hello.", "seconds": 1}, at)


def test_any_requests_give_a_run_that_can_be_told():
    for seed in range(60):
        program = Program(
            "slip_rate=30%", faults=("tool: get_prescription, error: 503, rate: 50%",)
        )
        blunder_about(program, random.Random(seed))
        if seed % 3:
            program.post("answer", {"text": "Done."}, [None, 700][seed % 3 - 1])
        played = program.api.replay()
        names = {actor.name for actor in played.trace.actors} | {""}
        assert all({e.actor, e.peer, e.tool} <= names for e in played.trace.events), seed
        assert played.steps[-1].end == len(played.trace.events), seed
        assert "patient" not in {event.peer for event in played.trace.events[:-1]}, seed
        assert "Outcome:" in export.as_text(played), seed
