"""Every rule in every brief, and ways to break it in the model solution, each of which is caught."""

import re

import pytest

from simulator.engine.calls import status_of
from simulator.exercises.program_run import ProgramRun
from tests.exercises.support import LADDER, SLUGS, first_miss, play, solution

ANSWER = "return response.choices[0].message.content"
APPEND = "messages.append(message)"
RUN = "call_tool(call.function.name, json.loads(call.function.arguments))"
EACH_CALL = "for call in message.tool_calls:\n"
FINISHED = "if not message.tool_calls"
CAUGHT = "    except (ToolError, json.JSONDecodeError) as error:\n"
ERROR = 'f"Error: {error}"'
CAP = "for _ in range(MAX_MODEL_CALLS):"
STOPPED = 'f"I stopped after'
ONLY_REPEATS = """asked = lambda: [str(m.tool_calls) for m in messages if not isinstance(m, dict)]
    while len({text.partition("function=")[2] for text in asked()}) == len(asked()):"""
MAY_PASS = "error.status in (408, 429) or error.status >= 500"
NO_RETRY = "if not may_pass(error)"
WAIT = "max(pause, error.retry_after or 0)"
LAST_TRY = "    return call_tool(name, arguments)\n\n\ndef run"
CLOSE, CLOSE_IF = "closed.add(name)", "if may_pass(error):"
KEY = '"] = call.id'
FIT = "= fit(opening, turns)\n"
UNFITTED = "= opening + [m for turn in turns for m in turn]\n        "
TOO_LONG = UNFITTED + "if len(str(messages)) > 6000: messages = "

# By exercise, then by the rule's words in the brief. Each row: words of the miss, and changes.
BROKEN = {
    "ask-the-model": {
        "one with the role `system` that holds `SYSTEM`": [
            ("no system message with SYSTEM", ('"content": SYSTEM', '"content": "Hello"')),
            ("no system message with SYSTEM", ('"system"', '"user"')),
        ],
        "and then one with the role `user` that holds `task`": [
            ("held the task", ('"content": task', '"content": "Hello"')),
            ("held the task", ('"user"', '"assistant"')),
            ("did not start with the system message", ("messages=messages", "messages=messages[::-1]")),
        ],
        "Return the text of the model's answer": [
            ("without asking the model", ("    messages = [", "    return 'You have 30 days.'\n    messages = [")),
            ("and not the model's answer", (ANSWER, "return 'You have 30 days from the day on which your parcel was delivered.'")),
            ("and not the model's answer", (ANSWER, ANSWER + "[:30]")),
            ("returned None", (ANSWER, "print(response)")),
            ("must return text", (ANSWER, "return response.choices[0].message")),
            ("a whole object", (ANSWER, "return str(response)")),
            ("a whole object", (ANSWER, "return response.model_dump_json()")),
            ("a whole object", (ANSWER, "return str(response.choices[0].message.dict())")),
        ],
    },
    "run-a-tool": {
        "Pass `tools=TOOLS` in every request": [
            ("Request 1 did not offer get_order", (" tools=TOOLS,", "")),
            ("Request 1 did not offer", ("tools=TOOLS", "tools=TOOLS[:1]")),
            ("Request 2 did not offer", ("tools=TOOLS", "**({} if messages[2:] else {'tools': TOOLS})")),
        ],
        "the reply is the answer, as before": [("TypeError", (FINISHED, "if False"))],
        "`message.content` may be `None`": [("AttributeError", (APPEND, "message.content.strip()"))],
        "The name is `call.function.name`": [
            ("ToolError", ("call.function.name", "'get_order'")),
            ("ToolError", ("call.function.name", "'check_stock'")),
        ],
        "The arguments are JSON text": [
            ("had not asked for", ("json.loads(call.function.arguments)", "{'order': 4417}")),
            ("as a dict", ("json.loads(call.function.arguments)", "call.function.arguments")),
        ],
        "the model's own message, as it is, and then the result": [
            ("left out the text", (APPEND, "messages.append({'role': 'assistant', 'tool_calls': message.tool_calls})")),
            ("without the model's message", (APPEND, "pass"), ("result})", f"result}})\n    {APPEND}")),
        ],
        "Return that answer": [
            ("and not the model's answer", (ANSWER, "return result")),
            ("had not yet given its answer", (APPEND, "return 'Done.'")),
        ],
        "run only what the model asks for": [
            ("had not asked for", (APPEND, f"{APPEND}\n    call_tool('get_opening_hours', {{}})")),
            ("again after it had succeeded", (RUN, f"{RUN} and {RUN}")),
        ],
        "send each result as the tool gave it": [
            ("not what that call gave", ('"content": result', '"content": \'{"days_left": 3}\'')),
            ("not what that call gave", ('"content": result', '"content": result[:20]')),
        ],
        "a result without its call": [
            ("without the model's message", (APPEND, "pass")),
            ("or with another id", ("call.id", "'call_1'")),
        ],
        "a call without its result": [("had no result after it", ('"tool", "tool_call_id": call.id', '"user"'))],
        "A refused request fails the exercise": [
            ("refused", (APPEND, f"try: client.chat.completions.create(model=MODEL, messages=[*messages, message])\n    except Exception: {APPEND}")),
        ],
    },
    "loop": {
        "for as long as it calls tools": [
            (f"after model call {most},", ("while True:", f"for _ in range({most}):")) for most in (2, 5, 9)
        ],
        "Return the text of the first reply that has no tool call": [
            ("had not yet given its answer", (FINISHED, "if message.content")),
        ],
        "That text is the model thinking aloud": [
            ("thinking aloud", ("return message.content", "return ' '.join(m.content or '' for m in [*messages[2::2], message])")),
        ],
        "Send the whole conversation every time": [
            ("Request 3 left out the call to get_order", ("messages=messages", "messages=messages[:2] + messages[2:][-2:]")),
            ("Request 6 left out the call to read_log", ("messages=messages", "messages=messages[:2] + messages[2:][-8:]")),
            ("did not hold what get_order had given", (APPEND, f"for old in messages[3::2]: old['content'] = 'Done.'\n        {APPEND}")),
            ("left out the text", (APPEND, "messages.append(message.dict() | {'content': None})")),
        ],
    },
    "answer-every-call": {
        "Run every call in the reply": [
            ("had no result after it", (EACH_CALL, "for call in message.tool_calls[:1]:\n")),
            ("had no result after it", (EACH_CALL, "for call in message.tool_calls[:3]:\n")),
            ("without running that tool", (f"result = {RUN}", f"if call is message.tool_calls[0]: result = {RUN}")),
            ("again after it had succeeded", ("call.function.name", "message.tool_calls[0].function.name")),
        ],
        "Several may be to the same tool": [
            ("had no result after it", (EACH_CALL, "for call in {c.function.name: c for c in message.tool_calls}.values():\n")),
        ],
        "Add the model's message once": [
            ("had no result after it", (APPEND, "pass"), (EACH_CALL, f"{EACH_CALL}            {APPEND}\n")),
            ("as 3 messages", (APPEND, "pass"), (EACH_CALL, f"{EACH_CALL}            messages.append(message.dict() | {{'tool_calls': [call]}})\n")),
        ],
        "one result for each call, under that call's `id`": [
            ("or with another id", ("call.id", "message.tool_calls[0].id")),
            ("not what that call gave", ("call.id", "message.tool_calls[::-1][message.tool_calls.index(call)].id")),
            ("the result of another call", (APPEND, f"{APPEND}; result = ''"), ("result = call_tool", "result += call_tool")),
        ],
        "only when every call has its result": [
            ("had no result after it", ("result})", "result})\n            client.chat.completions.create(model=MODEL, messages=messages, tools=TOOLS)")),
        ],
        "Do not pass `parallel_tool_calls=False`": [
            ("parallel_tool_calls=False", ("tools=TOOLS", "tools=TOOLS, parallel_tool_calls=False"), (EACH_CALL, "for call in message.tool_calls[:1]:\n")),
        ],
    },
    "errors-are-observations": {
        "The tool fails": [
            ("ToolError: 403", ("(ToolError, json.JSONDecodeError)", "json.JSONDecodeError")),
            ("ToolError: get_order timed out", (CAUGHT, CAUGHT + "        if getattr(error, 'status', 0) >= 500: raise\n")),
        ],
        "The model names a tool that does not exist": [
            ("ToolError: 404", (CAUGHT, CAUGHT + "        if call.function.name not in str(TOOLS): raise\n")),
        ],
        "The model's arguments are cut off": [("JSONDecodeError", ("(ToolError, json.JSONDecodeError)", "ToolError"))],
        "send the error as that call's result, and carry on with the loop": [
            ("had not yet given its answer", ("run(call)})", "run(call)})\n        if 'Error' in messages[-1]['content']: return 'Sorry.'")),
            ("had no result after it", ("run(call)})", "run(call)})\n            if 'Error' in messages[-1]['content']: break")),
        ],
        "The result must hold the exception's own message": [
            ("was not told that", (ERROR, '"Error: something went wrong"')),
            ("was not told that", (ERROR, 'f"Error: {type(error).__name__}"')),
            ("with 'Expecting ',' delimiter' in it", (CAUGHT, "    except json.JSONDecodeError: return 'Error'\n" + CAUGHT)),
            ("with '404 Not Found: unknown tool", (CAUGHT, CAUGHT + "        if call.function.name not in str(TOOLS): return 'Error'\n")),
            ("with 'fetch_order' in it", ("    try:", "    if call.function.name not in str(TOOLS): return 'Error'\n    try:")),
        ],
    },
    "stop-at-ten": {
        "Make at most ten model calls in a run": [
            ("made model call 11", ("= 10", "= 11")),
            ("made model call 11", (CAP, "while sum('Error' not in str(m) for m in messages[3::2]) < 10:")),
        ],
        "may use all ten": [
            ("returned after model call 9", ("= 10", "= 9")),
            ("returned after model call 1,", (CAP, "while sum('tool_call_id' in str(m) for m in messages) < 10:")),
        ],
        "If its tenth reply is the answer, return it": [("and not the model's answer", (FINISHED, FINISHED + " and _ < 9"), (APPEND, f"if _ == 9: break\n        {APPEND}"))],
        "with the word `stopped` in it": [("text with 'stopped'", (STOPPED, 'f"Sorry, after'))],
        "must not be left with nothing, or with half a thought": [
            ("text with 'stopped'", (STOPPED, "None and " + STOPPED)),
            ("text with 'stopped'", (STOPPED, "message.content or " + STOPPED)),
        ],
        "does not always repeat itself exactly": [("made model call 11", (CAP, ONLY_REPEATS))],
    },
    "back-off": {
        "its status is 408, 429, or 500 and over": [
            *((f"though '{status}", (MAY_PASS, f"error.status != {status} and ({MAY_PASS})")) for status in (408, 429, 500, 501, 502, 503, 504)),
            ("the invoice service has failed' is an error that may pass", (MAY_PASS, "error.status in (408, 429, *range(500, 505))")),
            ("may pass", (MAY_PASS, "error.status == 408 or error.status >= 500 or error.retry_after")),
        ],
        "up to three tries in all": [
            ("the limit is 3", ("[1, 2]", "[1, 2, 4]")),
            ("after try 2 of 3", ("[1, 2]", "[5]")),
            ("after try 1 of 3", ("[1, 2]", "iter([1, 2])")),
            ("gave up on check_", (NO_RETRY, NO_RETRY + " or name != 'get_order'")),
        ],
        "at least 1 second before the second try": [("with no pause", ("[1, 2]", "[0, 3]")), ("must be at least 1", ("[1, 2]", "[0.9, 2]"))],
        "at least 2 seconds before the third": [
            ("must be at least 2", ("[1, 2]", "[3, 1.9]")),
            ("must be at least 2", (WAIT, "error.retry_after or pause")),
        ],
        "Wait at least that long": [
            ("had asked for 30", (WAIT, "pause")),
            ("had asked for 2", (WAIT, f"min({WAIT}, 60)")),
            ("had asked for 2", (WAIT, f"{WAIT} if error.status == 429 else pause")),
            ("had asked for 2", (WAIT, f"{WAIT} if pause == 1 else pause")),
        ],
        "Never try again after any other error": [
            *((f"again after '{status}", (MAY_PASS, f"error.status == {status} or {MAY_PASS}")) for status in (400, 401, 403, 404, 409, 422)),
            ("cannot cure", (MAY_PASS, "error.status >= 429 or error.status == 408")),
            ("cannot cure", (NO_RETRY, NO_RETRY + " and pause == 1")),
        ],
        "send the model the last error": [
            ("ToolError: 404", (CAUGHT, "    except json.JSONDecodeError as error:\n")),
            ("was not told that", (LAST_TRY, "    try: return call_tool(name, arguments)\n    except ToolError: raise earlier\n\n\ndef run"), ("time.sleep", "earlier = error; time.sleep")),
        ],
    },
    "close-a-tool": {
        "When all three tries at a call have failed with errors that may pass": [
            ("still offered get_damage_report", (CLOSE, "pass")),
            ("still offered check_", (CLOSE, "closed.add('get_damage_report')")),
            ("still offered check_", (CLOSE_IF, "if error.status >= 500:")),
            ("still offered check_", (CLOSE, f"closed.clear(); {CLOSE}")),
            ("did not offer get_order", ("time.sleep", "EARLY.add(name); time.sleep"), ("closed = set()", "closed = EARLY"), ("PAUSES = ", "EARLY = set()\nPAUSES = ")),
        ],
        "for the rest of the run": [("Request 3 still offered", (APPEND, f"{APPEND}; closed.clear()"))],
        "Still send the model the error": [("was not told that", (CLOSE, f"{CLOSE}; return 'Error: closed'"))],
        "Keep offering every other tool": [("did not offer escalate", ('if tool["function"]["name"] not in closed', "if not closed"))],
        "No other kind of error closes a tool": [
            ("did not offer check_item", (CLOSE_IF, "if True:")),
            ("did not offer check_item", (CLOSE_IF, "if may_pass(error) or error.status == 403:")),
            ("did not offer check_stock", ("JSONDecodeError as error:", f"JSONDecodeError as error:\n        {CLOSE}")),
            ("did not offer check_carrier", (LAST_TRY, "    try: return call_tool(name, arguments)\n    except ToolError as error: raise ToolError(str(error), 500)\n\n\ndef run")),
        ],
        "exactly one ticket": [
            ("again after it had succeeded", ("result = run(call, closed)", "result = run(call, closed)\n            if call.function.name == 'escalate': run(call, closed)")),
        ],
        "within four model calls": [
            ("made model call 5", (FINISHED + ":", FINISHED + " and _ < 4: messages.append(message); continue\n        " + FINISHED + ":")),
        ],
    },
    "pay-once": {
        "must be paid exactly once, even if it has to be retried": [
            ("acted twice, and should have acted once", ('"idempotency_key"', '"key"')),
            ("acted twice, and should have acted once", ("return call_tool(name, arguments)", "return call_tool(name, arguments | {'idempotency_key': str(time.time())})")),
            ("acted 3 times", (LAST_TRY, "    arguments.pop('idempotency_key', None)\n" + LAST_TRY)),
        ],
        "two refunds with the very same arguments": [
            ("acted once, and should have acted twice", (KEY, '"] = call.function.arguments')),
            ("acted once, and should have acted twice", (KEY, '"] = call.place'), (EACH_CALL, "for place, call in enumerate(message.tool_calls):\n            call = call.copy(update={'place': f'call {place}'})\n")),
            ("acted once, and should have acted twice", (KEY, '"] = call.reply'), (EACH_CALL, EACH_CALL + "            call = call.copy(update={'reply': response.id})\n")),
        ],
        "Keep retrying timeouts": [
            ("after try 1 of 3", (NO_RETRY, NO_RETRY + " or name == 'issue_refund'")),
            ("with no pause", (WAIT, f"0 if name == 'issue_refund' else {WAIT}")),
        ],
    },
    "fit-the-window": {
        "One result can be larger than the whole window": [("does not fit", ("MAX_RESULT = 2000", "MAX_RESULT = 10**9"))],
        "and so can many small ones together": [("does not fit", ("= 6000", "= 10**9"))],
        "at least its first 1,500 characters": [
            ("first 1,500 characters", ("MAX_RESULT = 2000", "MAX_RESULT = 1490")),
            ("not what that call gave", ("result[:MAX_RESULT]", "result[-MAX_RESULT:]")),
        ],
        "drop nothing while the text of the conversation is under 2,000 characters": [
            ("still under 2,000", (FIT, "= fit(opening, turns[-1:])\n")),
            ("still under 2,000", (FIT, "= fit(opening, turns[-4:])\n")),
            ("still under 2,000", (FIT, "= fit(opening, turns[-1:] if sum(len(m['content']) for t in turns for m in t[1:]) > 1500 else turns)\n")),
        ],
        "Always send the system message": [("no system message", (FIT, TOO_LONG + "opening[1:] + turns[-1]\n"))],
        "the task": [("held the task", (FIT, TOO_LONG + "opening[:1] + turns[-1]\n"))],
        "and the latest turn": [("left out the model's call", (FIT, TOO_LONG + "opening + turns[0]\n"))],
        "Never part a call from its result": [
            ("without the model's message", (FIT, TOO_LONG + "opening + messages[-3:]\n")),
            ("without the model's message", (FIT, UNFITTED + "while len(str(messages)) > 6000: del messages[2:4]\n")),
        ],
    },
}  # fmt: skip


@pytest.mark.parametrize("slug", SLUGS)
def test_the_rules_here_are_those_of_the_brief(slug):
    brief = LADDER.find(slug).file.brief
    assert [rule for rule in BROKEN[slug] if rule not in " ".join(brief.split())] == []
    items = re.findall(r"^(?:\d\.|-) .*(?:\n  .*)*", brief, re.MULTILINE)
    assert items
    for item in items:
        assert any(rule in " ".join(item.split()) for rule in BROKEN[slug]), item


@pytest.mark.parametrize(
    ("slug", "words", "changes"),
    [
        pytest.param(slug, words, changes, id=f"{slug}: {rule}: {number}")
        for slug, rules in BROKEN.items()
        for rule, ways in rules.items()
        for number, (words, *changes) in enumerate(ways, 1)
    ],
)
def test_breaking_a_rule_fails_a_case(slug, words, changes):
    miss, api = first_miss(slug, solution(slug, *changes))
    assert miss and words in miss.sentence
    assert miss.event < len(api.replay().steps)


@pytest.mark.parametrize(
    ("slug", "change", "kind"),
    [
        ("run-a-tool", (APPEND, "pass"), "guard"),
        ("run-a-tool", ("json.loads(call.function.arguments)", "{'order': 1}"), "act"),
        ("loop", ("messages=messages", "messages=messages[:2] + messages[2:][-2:]"), "think"),
        ("errors-are-observations", (ERROR, "'Error'"), "respond"),
        ("back-off", ("[1, 2]", "[0, 0]"), "act"),
        ("back-off", ("[1, 2]", "[1]"), "observe"),
    ],
)
def test_a_miss_points_at_its_event(slug, change, kind):
    miss, api = first_miss(slug, solution(slug, change))
    assert api.live.trace().events[miss.event].kind == kind


def test_every_status_can_come_up():
    statuses = set()
    for condition in LADDER.find(SLUGS[-1]).all_conditions:
        api = condition.start(11)
        play(solution(SLUGS[-1]), [api])
        attempts = (each for turn in ProgramRun(api).turns for each in turn.attempts)
        seen = {status_of(each.result) for each in attempts if not each.call.ok}
        statuses |= seen
        for name, span in condition.draws.items():
            if name.endswith("xx"):
                assert int(api.live.setup.edits[name]) in seen
                statuses.update(range(span.least, span.most + 1))
    assert statuses >= set(range(400, 600))
