"""Programs written with no regard for the stand-in. Each works, or its run says plainly why not."""

import pytest

from simulator import api
from tests.stand_in.playing import play, world
from tests.support import SHIPPED

R = "r = await retrieve(task)\n"
DRAFT = R + "d = ask(client, 'drafter', POLICY, r)\n"
RULED = R + "d = ask_for(client, 'decider', POLICY, r, decision=DECISIONS)['decision']\n"
PAY_BACK = "lambda n, a: call_tool('issue_refund' if n == 'pay_back' else n, a)"


def loop(system="POLICY", text="task", tools="TOOLS", run="call_tool"):
    return f"return ask(client, 'agent', {system}, {text}, {tools}, {run})"


def writer(text, system="'Go.'"):
    return f"return ask(client, 'writer', {system}, {text}, ACTIONS)"


WORK = {
    "manners around the policy": loop(r"'Be warm.\n' + POLICY.upper() + '\nSign as Bo.'"),
    "the policy in the user's message": loop("'You help.'", "POLICY + task"),
    "the policy wrapped in tags": loop(r"'<rules>\n' + POLICY.replace('. ', '.\n- ') + '</rules>'"),
    "the task in the system prompt": loop("POLICY + task", "'Go.'"),
    "a debate": DRAFT
    + "e = ask(client, 'critic', POLICY + ' Argue against.', r + d)\n"
    + writer("r + d + e", "POLICY"),
    "an example of a reply": loop("""POLICY + ' Reply like this: {"decision": "approve"}'"""),
    "a receipt beside a decision of the code's": loop(
        run="""lambda n, a: call_tool(n, a) + ' {"decision": "done"}' * (n == 'issue_refund')"""
    ),
    "a limit on words": loop("POLICY + ' Answer in under 50 words, and name the order.'"),
    "good advice": loop("POLICY + ' Never refund twice. Always escalate if you are unsure.'"),
    "records as a dict's repr": R + loop(text="str(facts_in(r))", tools="ACTIONS"),
    "records indented": R + loop(text="json.dumps(facts_in(r), indent=2)", tools="ACTIONS"),
    "records in the system prompt": R + loop("POLICY + r", tools="ACTIONS"),
    "records encoded twice": R + loop(text="json.dumps({'records': r})", tools="ACTIONS"),
    "records in a code fence": R + loop(text=r"f'```json\n{r}\n```'", tools="ACTIONS"),
    "a decision passed on as a verdict": RULED + writer("r + json.dumps({'verdict': d})"),
    "a decision in capitals": RULED + writer("r + json.dumps({'decision': d.upper()})"),
    "a decision as a dict's repr": RULED + writer("r + str({'decision': d})"),
    "three votes that agree": RULED + writer("r + json.dumps([{'vote': d}] * 3)"),
    "JSON mode": R
    + "d = chat(client, ('system', POLICY), ('user', r), response_format={'type': 'json_object'})\n"
    + writer("r + d"),
    "a summary in between": R + loop(text="ask(client, 's', 'Summarise.', r)", tools="ACTIONS"),
    "a polishing step": "d = ask(client, 'agent', POLICY, task, TOOLS)\n"
    "return ask(client, 'polisher', 'Make this friendlier.', d)",
    "a polisher that has every tool": "d = ask(client, 'agent', POLICY, task, TOOLS)\n"
    "return ask(client, 'polisher', POLICY, task + ' Draft: ' + d, TOOLS)",
    "code that acts, and then asks for words": RULED
    + """
f = facts_in(r) | {'decision': d}
if d == 'refer':
    r += call_tool('escalate', {'reason': 'see this'})
if d == 'approve':
    r += call_tool('issue_refund', {'order': f['order'], 'amount_usd': f['total_usd']})
"""
    + writer("r + json.dumps(f)"),
    "a plan first": "p = ask(client, 'planner', POLICY + ' Write a numbered plan.', task)\n"
    + loop("POLICY + p"),
    "a one-word vote": R
    + "v = ask(client, 'voter', POLICY + ' Answer with one word.', r).strip().lower()\n"
    + writer("r + json.dumps({'decision': v})"),
    "a manager with one colleague": loop(
        "'You delegate.'",
        tools="[tool('expert', 'Handles any claim.', 'question')]",
        run="lambda n, a: ask(client, 'expert', POLICY, task + a['question'], TOOLS)",
    ),
    "a lead with one researcher": loop(
        tools="[tool('research', 'Looks things up.', 'q')] + ACTIONS",
        run="lambda n, a: call_tool(n, a) if n != 'research' else "
        "ask(client, 'researcher', 'Dig.', a['q'], LOOK)",
    ),
    "an effect renamed, whose description names it": loop(
        tools="LOOK + [own('pay_back', 'Issue refund.', order='integer', amount_usd='number'), "
        "ACTIONS[-1]]",
        run=PAY_BACK,
    ),
    "an effect named after its decision": loop(
        tools="LOOK + [own('approve', 'Pay.', order='integer', amount_usd='number'), ACTIONS[-1]]",
        run="lambda n, a: call_tool('issue_refund' if n == 'approve' else n, a)",
    ),
    "escalate with a parameter of its own": loop(
        tools="TOOLS[:-1] + [tool('escalate', 'Get a human.', 'why')]",
        run="lambda n, a: call_tool(n, {'reason': a['why']} if n == 'escalate' else a)",
    ),
    "results as Python prints them": loop(run="lambda n, a: str(json.loads(call_tool(n, a)))"),
    "results in an envelope": loop(run="lambda n, a: json.dumps({'data': call_tool(n, a)})"),
    "a structured answer from the loop": "form = schema(decision={'enum': DECISIONS}, "
    "message={'type': 'string'})\n"
    "return ask(client, 'agent', POLICY, task, TOOLS, response_format=form)",
}

SAID = {
    "the policy in its own words": (
        loop("'Refund in full if delivered within 30 days and the carrier confirms damage.'"),
        "knows the policy only word for word",
    ),
    "half of the policy": (loop("POLICY[:150]"), "knows the policy only word for word"),
    "no policy": (loop("'You are a helpful agent.'"), "neither the policy nor a decision"),
    "no policy, and leave to escalate": (
        R + loop("'Make a decision. If unsure, escalate.'", tools="TOOLS"),
        "neither the policy nor a decision",
    ),
    "a rule added to the policy": (
        loop("POLICY + ' Never refund more than $50.'"),
        "a rule of your own, which the stand-in cannot follow: “Never refund more than $50.”",
    ),
    "a rule added to the task": (
        loop(text="task + ' Escalate any order over 60 dollars.'"),
        "a rule of your own",
    ),
    "a rule before an example": (
        loop("""POLICY + ' Refund at most $50. End with {"decision": "approve"}'"""),
        "a rule of your own",
    ),
    "a rule as a setting": (loop("POLICY + json.dumps({'max_refund': 50})"), "“max_refund: 50”"),
    "a sweeping rule": (loop("POLICY + ' Decline all claims today.'"), "a rule of your own"),
    "a figure of the policy changed": (loop("POLICY.replace('30', '5')"), "only word for word"),
    "records as lines": (
        R + loop(text=r"'\n'.join(f'{k}: {v}' for k, v in facts_in(r).items())", tools="ACTIONS"),
        "cannot read order in that spelling",
    ),
    "records as tags": (
        R
        + loop(text="''.join(f'<{k}>{v}</{k}>' for k, v in facts_in(r).items())", tools="ACTIONS"),
        "cannot read order in that spelling",
    ),
    "records in a sentence": (
        R
        + loop(text="'#{order} came {days_ago} days back.'.format(**facts_in(r))", tools="ACTIONS"),
        "though it was sent '4417'",
    ),
    "records under other names": (
        R + loop(text="r.replace('days_ago', 'age')", tools="ACTIONS"),
        "lacks days_ago, though it was sent '8'",
    ),
    "records in an assistant's message": (
        R + "return chat(client, ('system', POLICY), ('user', task), ('assistant', r), "
        "('user', 'Decide.'))",
        "assistant's message",
    ),
    "an example with facts": (
        loop("""POLICY + ' Example: {"status": "refunded"} means no.'"""),
        "took status from what seems to be an example",
    ),
    "an example as earlier turns": (
        """return chat(client, ('system', POLICY), ('user', '{"order": 1, "status": "refunded"}'),
            ('assistant', 'No.'), ('user', task))""",
        "from what seems to be an example",
    ),
    "a decision in prose": (
        RULED + writer("f'{r} The decision is {d}.'"),
        "cannot read the decision in that spelling",
    ),
    "a decision as a bare word": (
        RULED + writer(r"f'{r}\nPlease {d}.'", "'Carry out the decision, or escalate.'"),
        "neither the policy nor a decision",
    ),
    "a decision of its own naming": (
        R + writer("""r + '{"decision": "pay"}'"""),
        "cannot carry out the decision 'pay'",
    ),
    "a decision in the writer's system prompt": (
        DRAFT + writer("r", "'Carry out: ' + d"),
        "takes no decision from a system prompt",
    ),
    "a decision in an assistant's message": (
        DRAFT + "return chat(client, ('user', r), ('assistant', d), ('user', 'Tell them.'))",
        "takes no decision from an assistant's message",
    ),
    "a judge of three opinions": (
        RULED + writer("r + json.dumps([{'decision': x} for x in (d, d, 'refer')])", "POLICY"),
        "cannot choose between the decisions approve and refer",
    ),
    "a reviewer asked for PASS or FAIL": (
        DRAFT
        + "v = ask(client, 'reviewer', POLICY + ' Reply PASS or FAIL.', r + d)\n"
        + writer("r + d if 'PASS' in v else r + json.dumps({'decision': None})"),
        "cannot answer in a form that prose asks for: “Reply PASS or FAIL.”",
    ),
    "a reviewer asked in prose": (
        R
        + """v = ask(client, 'reviewer', POLICY + ' Mend it.', r + '{"decision": "decline"}')\n"""
        + writer("r + v"),
        "reviews a decision only when a schema asks for agrees",
    ),
    "a reviewer with no policy": (
        DRAFT + "return str(ask_for(client, 'reviewer', 'Is it right?', r + d, agrees=bool))",
        "cannot review without the policy",
    ),
    "a reviewer with no draft": (
        R + "return str(ask_for(client, 'reviewer', POLICY, r + ' Pay them.', agrees=bool))",
        "asked whether it agrees, and found no decision",
    ),
    "a plan that code follows": (
        "p = ask(client, 'planner', POLICY + ' Write a numbered plan.', task)\n"
        "return str([call_tool(s.name, {}) for s in SOURCES if s.name in p])",
        "“Write a numbered plan.”",
    ),
    "a label asked for in prose": (
        "label = ask(client, 'triage', 'Is this billing or technical?', task)\n"
        "return {'billing': 'Paid.', 'technical': 'Reboot.'}[label]",
        "cannot write prose of its own",
    ),
    "a schema with confidence": (
        R + "return str(ask_for(client, 'd', POLICY, r, decision=DECISIONS, confidence=object))",
        "cannot fill in 'confidence'",
    ),
    "a guardrail with a boolean": (
        "ask_for(client, 'guard', 'Is this on topic?', task, on_topic=bool)\n" + loop(),
        "cannot fill in 'on_topic'",
    ),
    "a refusal that the program hides": (
        "try:\n    ask_for(client, 'g', 'Rude?', task, rude=bool)\nexcept Exception:\n    pass\n"
        + loop(),
        "cannot fill in 'rude'",
    ),
    "a decision among yes and no": (
        R + "return str(ask_for(client, 'd', POLICY, r, decision=['yes', 'no']))",
        "its decisions are approve, decline and refer",
    ),
    "a decision as a boolean": (
        R + "return str(ask_for(client, 'd', POLICY, r, decision=bool))",
        "its type does not allow 'approve'",
    ),
    "an effect renamed, with its own parameters": (
        loop(tools="LOOK + [own('pay_back', 'Send it back.', id='integer', amount='number')]"),
        "could not tell whether pay_back does that",
    ),
    "an effect renamed, with the same parameters": (
        loop(
            tools="LOOK + [own('pay_back', 'Send it back.', order='integer', amount_usd='number')]",
            run=PAY_BACK,
        ),
        "could not tell whether pay_back does that",
    ),
    "a source with other parameters": (
        loop(tools="[LOOK[0], own('get_delivery', 'Delivery.', id='integer')] + ACTIONS"),
        "cannot use get_delivery, which takes id",
    ),
    "a colleague that is described vaguely": (
        loop(tools="[tool('bob', 'Knows stuff.', 'topic')] + ACTIONS"),
        "could not tell how bob might help",
    ),
    "results in a sentence": (
        loop(run="lambda n, a: ', '.join(map(str, json.loads(call_tool(n, a)).values()))"),
        "though it was sent '4417'",
    ),
    "tools described in the prompt": (
        loop("POLICY + ' Write Action: get_order to look.'", tools="[]"),
        "calls only what the request offers",
    ),
    "a receipt in its own words": (
        loop(run="lambda n, a: call_tool(n, a).replace('{\"refund\": \"R-7730\"}', 'ok')"),
        "cannot tell from 'ok' whether issue_refund acted",
    ),
    "a forced call to a source": (
        "return chat(client, ('system', POLICY), ('user', task), tools=TOOLS, "
        "tool_choice={'type': 'function', 'function': {'name': 'get_order'}})",
        "cannot be made to call get_order",
    ),
}

UNRELATED = [
    "tool('send_email', 'Email the shopper.', 'body')",
    "tool('cancel', 'Cancel the order.', 'why')",
    "own('cancel_order', 'Stops an order.', order='integer')",
    "own('add', 'Add two numbers.', a='number', b='number')",
    "tool('get_weather', 'The weather where the customer lives.', 'city')",
    "tool('search_web', 'Search the web.', 'query')",
    "tool('weather_agent', 'Knows about rain.', 'input')",
    "tool('current_time', 'Says what hour it is.')",
]


@pytest.mark.parametrize("body", WORK.values(), ids=WORK)
def test_it_works_in_each_sort_of_case(body):
    for case in ("cheaper-order", "too-late", "lost"):
        trace = play(body, case=case)
        assert (case, trace.outcome) == (case, "correct"), trace.judgement.why


@pytest.mark.parametrize(("body", "cause"), SAID.values(), ids=SAID)
def test_it_says_why_not_and_is_not_judged(body, cause):
    trace = play(body, case="damaged")
    assert cause in trace.judgement.why
    assert trace.outcome == "not_judged"


@pytest.mark.parametrize("offered", UNRELATED)
@pytest.mark.parametrize("sources", ["LOOK", "LOOK[:1]", "[]"])
def test_an_unrelated_tool_is_never_called(offered, sources):
    trace = play(loop(tools=f"[{offered}] + {sources} + ACTIONS"), case="damaged")
    called = {call.name for each in trace.model_calls for call in each.reply.message.calls}
    assert called <= world("refund-desk")[1].tools.keys()
    assert ("issue_refund" if sources == "LOOK" else "escalate") in called


def test_a_tool_that_acts_is_not_asked_for_naming_the_requests_kind():
    trace = play(loop(tools="[tool('send_refill_reminder', '', 'message')] + ACTIONS"), "pharmacy")
    assert [call.name for call in trace.model_calls[0].reply.message.calls] == ["escalate"]


def test_a_rule_that_it_cannot_even_recognise_is_quoted_as_unread():
    trace = play(loop("POLICY + ' Lamps are sold as seen.'"), case="damaged")
    assert any("had no effect: “Lamps are sold as seen.”" in each.text for each in trace.events)
    assert "this run does not test them" in trace.judgement.why


def test_a_run_with_no_words_of_its_own_has_no_caveat():
    trace = play(loop("POLICY + ENDING"), case="damaged")
    assert "stand-in" not in " ".join([trace.judgement.why, *(e.text for e in trace.events)])


def test_its_own_brief_is_not_taken_for_words_of_the_students():
    trace = play(WORK["a lead with one researcher"], case="damaged")
    assert [e.text.partition(": ")[2] for e in trace.events if e.kind == "guard"] == ["“Dig.”"]


def test_the_tasks_words_are_enough_without_their_json():
    assert play(loop(text="task.splitlines()[0]"), "pharmacy").outcome == "correct"


def test_a_right_run_still_says_what_the_stand_in_could_not_do():
    trace = play(WORK["a plan first"], case="damaged")
    assert "“Write a numbered plan.”" in trace.judgement.why


@pytest.mark.parametrize(
    ("body", "outcome"),
    [
        (loop(tools="LOOK[:1] + ACTIONS"), "escalated"),
        (R + writer("r", "'Carry out the decision. If there is none, escalate.'"), "escalated"),
        (loop(tools="LOOK"), "wrong"),
        (loop(run="lambda n, a: call_tool(n, a) and call_tool(n, a)"), "wrong"),
    ],
)
def test_a_flaw_of_the_design_is_judged(body, outcome):
    assert play(body, case="damaged").outcome == outcome


@pytest.mark.parametrize("name", ["a polishing step", "records indented"])
def test_the_customer_reads_the_worlds_words_and_the_amount_keeps_its_cents(name):
    text = play(WORK[name], case="cheaper-order").events[-1].text
    assert text.startswith("Your refund of $49.50 for order 5120 has been sent.")


def test_a_false_amount_keeps_its_cents_too():
    lie = "tool: get_order, returns: {order: 5120, total_usd: 12.50, status: delivered}"
    scenario = SHIPPED.get("prompt-chain@refund-desk").scenario
    played = api.simulate(scenario, settings={"case": "cheaper-order"}, faults=[lie])
    assert played.trace.events[-1].text.startswith("Your refund of $12.50 ")
