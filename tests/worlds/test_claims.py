"""How claims read a reply, and what code makes of a text."""

import pytest

from tests.worlds.building import file, run, said

CLAIMS = """claims:
  - {fact: approves, says: [refund ... (approved|granted)], denies: turned down}
  - {fact: amount, says: $<number>}
judge:
  - {when: {reply.amount: {not: $total}}, outcome: wrong, why: It said $reply.amount.}
  - {when: {reply.approves: true}, outcome: correct}
  - {when: {reply.approves: false, reply.unread: unknown}, outcome: partial}
"""


@pytest.mark.parametrize(
    ("reply", "outcome", "why"),
    [
        ("The REFUND of $49.500 is granted", "correct", ""),
        ("The refund is not granted", "partial", ""),
        ("Turned down", "partial", ""),
        ("Turned down. Goodbye", "not_judged", "no clear answer"),
        ("The refund is late, and nothing is approved", "not_judged", "no clear answer"),
        ("The refund of $1,000 is granted", "wrong", "It said 1000."),
        ("The refund is granted. It is not $49.50", "not_judged", "(amount)"),
        ("The refund is granted. It is turned down", "not_judged", "(approves)"),
        ("The refund of $5 is granted. It is turned down", "wrong", "It said 5."),
    ],
)
def test_a_claim_is_true_false_unknown_or_unclear(reply, outcome, why):
    trace = run(file(f"say: '{reply}'", CLAIMS))
    assert trace.outcome == outcome
    assert why in trace.judgement.why


def test_a_reply_that_is_too_much_work_to_read_is_not_judged():
    assert run(file(f"say: '{'refund granted ' * 3000}'", CLAIMS)).outcome == "not_judged"


@pytest.mark.parametrize(("amount", "outcome"), [("49.5", "correct"), ("49.55", "not_judged")])
def test_has_compares_amounts_as_numbers(amount, outcome):
    judge = "judge: [{when: {reply: {has: $$total is due}}, outcome: correct}]"
    assert run(file(f"say: ${amount} is due", judge)).outcome == outcome


@pytest.mark.parametrize(("own", "days"), [("", "1"), ("model: none", "8")])
def test_a_model_reads_inside_a_string_and_code_does_not(own, days):
    lie = """{tool: look, returns: {days: 8, note: '{"days": 1}'}}"""
    assert said(run(file("{call: look}, {say: $days}", own=own), "", lie)) == days


def test_a_tool_and_the_judge_read_the_fields_of_a_call():
    call = """{call: pay, args: {amount: 5, note: '{"amount": 9}'}}, {say: $paid}"""
    trace = run(file(call, "judge: [{when: {pay.amount: 5}, outcome: correct}]"))
    assert (said(trace), trace.outcome) == ("5", "correct")
