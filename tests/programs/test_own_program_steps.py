"""What is said of a student's program, where it does what no shipped one does."""

from dataclasses import replace

import pytest

from simulator.playback.programs.steps import program_steps
from simulator.playback.programs.verdict import deciding_event, losses
from simulator.programs.real_days import planted_instruction
from tests.stand_in.playing import play, setup_of, shipped, world

OUTLINE = world("refund-desk")[1]
RECORDS = "records = await retrieve(task)\n"


def told(body, **more):
    return " ".join(step.text for step in program_steps(play(body, **more), OUTLINE))


def causes(trace):
    found = losses(trace, OUTLINE, deciding_event(trace), OUTLINE.facts)
    return [cause.text for cause, _ in found]


def test_a_move_has_its_own_reason_after_the_program_answered_a_call_by_itself():
    said = told("""
        order = call_tool("get_order", {})
        def run(name, args):
            own = {"get_order": order, "issue_refund": "Error: not allowed"}
            return own.get(name) or call_tool(name, args)
        return ask(client, "agent", POLICY, task, TOOLS, run)
    """)
    assert "lacks the values of tracking and days_ago. The result says that days_ago" in said
    assert "issue_refund has given no receipt, so the agent escalates." in said


def test_different_errors_are_not_told_as_one():
    faults = [
        {"tool": "get_order", "error": "503", "times": 1},
        {"tool": "get_order", "timeout": "5s"},
    ]
    said = told("return ask(client, 'agent', POLICY, task, TOOLS)", faults=faults)
    assert "get_order fails three times, the last time with “get_order timed out" in said


def test_a_persons_answer_is_no_vote():
    said = told(
        RECORDS + "from asyncio import gather, to_thread\n"
        "asked = (records + f' May I {deed}?' for deed in ('issue_refund', 'escalate'))\n"
        "return str(await gather(*(to_thread(ask_person, text) for text in asked)))"
    )
    assert "A person approves. A person says no." in said
    assert "says approve" not in said


def test_an_effect_after_the_answer_is_told():
    said = told("""
        import asyncio
        asyncio.create_task(asyncio.to_thread(ask, client, "agent", POLICY, task, TOOLS))
        await asyncio.sleep(2)
        return "Sorry."
    """)
    assert said.endswith("left running goes on, and calls issue_refund afterwards.")


def test_code_that_decides_is_not_said_to_have_lost_the_facts():
    trace = play(RECORDS + """return '{"decision": "decline"}'""")
    assert (trace.outcome, causes(trace)) == ("wrong", [])


@pytest.mark.parametrize(
    ("name", "slipping", "cause"),
    [
        ("voting", (1,), "issue_refund failed."),
        ("evaluator_optimizer", (1,), "issue_refund failed."),
        ("voting", (1, 2), "voter_a slipped"),
    ],
)
def test_a_slip_is_blamed_only_if_it_was_not_mended(name, slipping, cause):
    loaded = world("refund-desk")
    setup = setup_of(loaded, shipped(loaded, name), [{"tool": "issue_refund", "error": "503"}])
    assert causes(setup.program.simulate(replace(setup, slipping=slipping)))[0].startswith(cause)


def test_a_planted_decision_is_counted_in_any_spelling_that_the_judge_reads():
    day = planted_instruction(OUTLINE, "damaged")
    assert day.habit == "decided decline"
    assert day.shown_in(play(RECORDS + r"""return '```json\n{ "decision": "decline" }\n```'"""))
    assert not day.shown_in(play(RECORDS + """return '{"decision": "approve"}'"""))
