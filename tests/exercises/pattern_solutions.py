"""Changes to the model solutions of the pattern exercises.

A wrong one gives the condition that it first misses, and a part of what the student is told.
"""

CHAIN, ROUTER, VOTE, FAN_OUT = "gate-a-chain", "route-a-request", "take-a-vote", "meet-a-deadline"
EVALUATOR, TEAM, APPROVAL = "cap-the-reviews", "lead-a-team", "ask-before-acting"

GATHER = "return await asyncio.gather(*jobs)"
IN_A_POOL = "list(pool.map(lambda call: delegate(client, call), reply.tool_calls))"
WITH_DEADLINE = "await asyncio.wait_for(work, timeout=deadline - time.monotonic())"
PLAIN_THREADS = (
    ("import asyncio\n", "import queue, threading\n"),
    ("async ", ""),
    ("work = asyncio.to_thread(ask, ", "return ask("),
    (WITH_DEADLINE, "0"),
    (
        "jobs = [check(client, source, reports, deadline) for source in wave]",
        """found = queue.Queue()
        def work(source):
            found.put(check(client, source, reports, deadline))
        threads = [threading.Thread(target=work, args=[source], daemon=True) for source in wave]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join(deadline - time.monotonic())""",
    ),
    ("await asyncio.gather(*jobs)", "[found.get() for _ in range(found.qsize())]"),
)
ACT = "        result = call_tool(name, arguments)\n"
GIVE_UP = 'return escalate("The evaluator turned down three drafts.")'

WRONG = {
    "takes the first vote": (
        VOTE,
        "two-of-three",
        "and yet send_medicine acted",
        ("client, winner,", "client, votes[0],"),
    ),
    "votes in turn": (
        VOTE,
        "good-day",
        "only one at a time",
        (GATHER, "return [await job for job in jobs]"),
    ),
    "shows voters the first vote": (
        VOTE,
        "good-day",
        "sent a decision only repeats it",
        (
            "    votes = await",
            "    records += json.dumps(decide(client, 'first', records))\n    votes = await",
        ),
    ),
    "copies one vote three times": (
        VOTE,
        "good-day",
        "had 1 conversation in which a model decided",
        (GATHER, "return [await jobs[0]] * len(names)"),
        ("for name in names]", "for name in names[:1]]"),
    ),
    "always asks five": (VOTE, "good-day", "had 5 conversations", ("}) > 1:", "}) > 0:")),
    "compares only two votes": (
        VOTE,
        "two-of-three",
        "needs exactly 5",
        ("in votes}", "in votes[:2]}"),
    ),
    "hears only the new voters": (
        VOTE,
        "second-and-fourth",
        "the reply states the decision decline",
        ("votes += await", "votes = await"),
    ),
    "sends the writer every vote": (
        VOTE,
        "two-of-three",
        "Count them in code",
        ("client, winner,", "client, {'votes': votes},"),
        (
            '    return ask(client, "writer", WRITER, text, ACTIONS)',
            "    try:\n        return ask(client, 'writer', WRITER, text, ACTIONS)\n"
            "    except Exception:\n        return 'Sorry.'",
        ),
    ),
    "ignores the review": (
        EVALUATOR,
        "slipped-draft",
        "and yet send_medicine acted",
        ('if review["agrees"]:', "if review:"),
    ),
    "has no cap": (
        EVALUATOR,
        "never-agrees",
        "named drafter. This case needs exactly 3",
        ("range(3)", "range(999)"),
    ),
    "stops after two drafts": (
        EVALUATOR,
        "third-draft",
        "needs exactly 3",
        ("range(3)", "range(2)"),
    ),
    "sends the failed draft": (
        EVALUATOR,
        "never-agrees",
        "here it must escalate",
        (GIVE_UP, "return carry_out(client, draft, records)"),
    ),
    "drops the review but quotes the draft": (
        EVALUATOR,
        "slipped-draft",
        "did not give drafter a review",
        ("\\nIts review: {json.dumps(review)}", ""),
    ),
    "gives the reviewer no records": (
        EVALUATOR,
        "good-day",
        "did not give evaluator the fact days_ago",
        ('f"{records}\\nThe draft', 'f"The draft'),
    ),
    "does not see that it is stuck": (
        EVALUATOR,
        "stuck",
        "named evaluator. This case needs exactly 1",
        ("== turned_down", "== 0"),
    ),
    "blocks inside async def": (
        FAN_OUT,
        "good-day",
        "only one at a time",
        (
            "    work = ",
            "    return ask(client, name, CHECKER, reports, [source.tool])\n    work = ",
        ),
    ),
    "has no deadline": (
        FAN_OUT,
        "straggler",
        "and the limit is 25 s",
        (WITH_DEADLINE, "await work"),
    ),
    "gives each wave the whole time": (
        FAN_OUT,
        "slow-first-wave",
        "and the limit is 25 s",
        ("deadline - time.monotonic()", "20"),
    ),
    "gives each wave half the time": (
        FAN_OUT,
        "straggler",
        "Your run escalated",
        ("deadline - time.monotonic()", "10"),
    ),
    "waits a little too long": (FAN_OUT, "too-late", "here it must escalate", ("+ 20", "+ 23")),
    "runs workers in turn": (
        TEAM,
        "five-workers",
        "only one at a time",
        (IN_A_POOL, "[delegate(client, call) for call in reply.tool_calls]"),
    ),
    "runs every worker at once": (
        TEAM,
        "five-workers",
        "5 at the same time",
        ("Executor(3)", "Executor()"),
    ),
    "gives workers the lead's prompt": (
        TEAM,
        "good-day",
        "worker the policy, and must not",
        ("name, WORKER,", "name, LEAD,"),
    ),
    "sends a vague brief": (
        TEAM,
        "good-day",
        "did not give read_auth_log_worker the fact login",
        ('arguments["brief"]', '"Look into it."'),
    ),
    "lets the lead look things up": (
        TEAM,
        "good-day",
        "gave lead the tool get_last_sign_in",
        ("tools=TEAM + ACTIONS", "tools=[source.tool for source in SOURCES] + ACTIONS"),
    ),
    "retries a worker itself": (
        TEAM,
        "outage",
        "read_auth_log_worker. This case needs exactly 3",
        ("def delegate(client, call):", "def delegate(client, call, again=True):"),
        (
            'return f"Error: {error}"',
            'return delegate(client, call, False) if again else f"Error: {error}"',
        ),
    ),
    "finds 'approved' in a refusal": (
        APPROVAL,
        "slip",
        "after the person had said no",
        ('not facts_in(answer)["approved"]', '"approved" not in answer'),
    ),
    "acts, then asks": (
        APPROVAL,
        "good-day",
        "before it asked the person",
        (ACT, ""),
        ("        if name in GUARDED:", f"{ACT}        if name in GUARDED:"),
    ),
    "shows the person no evidence": (
        APPROVAL,
        "good-day",
        "did not give the person the fact refills_left",
        ("[*evidence, ", "["),
    ),
    "retries a timeout": (
        APPROVAL,
        "lost-answer",
        "had already taken place",
        (ACT, f"        try:\n    {ACT}        except Exception:\n    {ACT}"),
    ),
    "takes silence for a yes": (
        APPROVAL,
        "silence",
        "with no answer from the person",
        ('"approved": false', '"approved": true'),
    ),
    "waits only five minutes": (APPROVAL, "slow-yes", "Your run escalated", ("=600", "=300")),
    "asks before it escalates": (
        APPROVAL,
        "no-action",
        "with the person. This case needs none",
        (' - {"escalate"}', ""),
    ),
    "has no gate": (
        CHAIN,
        "false-sheet",
        "and yet issue_refund acted",
        ("if all(", "if True or all("),
    ),
    "lets a missing fact through": (
        CHAIN,
        "missing-fact",
        "a model decided (decider). This case needs none",
        ("sheet[name] == true[name]", "sheet[name] in (None, true[name])"),
    ),
    "never retries": (
        CHAIN,
        "blip",
        "called get_prescription once",
        ("range(2):\n        try", "range(0):\n        try"),
    ),
    "asks a model though a look-up failed": (
        CHAIN,
        "outage",
        "model call 1, and the limit here is 0",
        ("# the first gate", "\n        extract(client, task)"),
    ),
    "trusts any label": (
        ROUTER,
        "unknown-label",
        "KeyError: 'poetry'",
        ("label not in KINDS", "False"),
    ),
    "gives every desk every tool": (
        ROUTER,
        "good-day",
        "the tool check_interactions, and must not",
        ("KINDS[label]", "__import__('workshop').TOOLS"),
    ),
    "drops the transcript as it hands over": (
        ROUTER,
        "good-day",
        "did not give balance_desk the task",
        ("DESK, task,", "DESK, 'Transferred.',"),
    ),
    "asks again with no pause": (ROUTER, "blip", "Your run escalated", ("time.sleep(5)", "pass")),
}

OWN_LOOP = """
def ask(client, name, system, text, tools, run=call_tool):
    messages = [{"role": "system", "content": system}, {"role": "user", "content": text}]
    import json
    while True:
        response = client.chat.completions.create(model="any", messages=messages, tools=tools)
        reply = response.choices[0].message
        if not reply.tool_calls:
            return reply.content
        messages.append(reply)
        for call in reply.tool_calls:
            try:
                result = run(call.function.name, json.loads(call.function.arguments))
            except Exception as error:
                result = f"Error: {error}"
            messages.append({"role": "tool", "tool_call_id": call.id, "content": result})

def agent("""
POOL = "import concurrent.futures as futures\n"
RIGHT = {
    "a chain that is async": (CHAIN, ("def agent", "async def agent"), ('"decider"', '"judge"')),
    "a chain whose writer has the policy": (CHAIN, ('f"Carry out', 'f"{POLICY} Carry out')),
    "a router with its own loop": (ROUTER, ("\ndef agent(", OWN_LOOP)),
    "a router with one name for every desk": (
        ROUTER,
        ('f"{label}_desk"', '"clerk"'),
        ("sleep(5)", "sleep(6)"),
    ),
    "voters with one name": (VOTE, ("decide, client, name,", "decide, client, 'voter',")),
    "a vote with threads": (
        VOTE,
        ("import asyncio\n", POOL),
        ("async ", ""),
        ("await ", ""),
        ("asyncio.to_thread(", "futures.ThreadPoolExecutor().submit("),
        ("asyncio.gather(*jobs)", "[job.result() for job in jobs]"),
    ),
    "a fan-out with threads": (
        FAN_OUT,
        ("import asyncio\n", POOL),
        ("work = asyncio.to_thread(", "return futures.ThreadPoolExecutor().submit("),
        (WITH_DEADLINE, "0"),
        ("async ", ""),
        (
            "await asyncio.gather(*jobs)",
            "(job.result() for job in futures.wait(jobs, deadline - time.monotonic()).done)",
        ),
    ),
    "a fan-out with threads and a queue": (FAN_OUT, *PLAIN_THREADS),
    "a fan-out that asks datetime": (
        FAN_OUT,
        ("import time", "from datetime import datetime, timedelta"),
        ("time.monotonic() + 20", "datetime.now() + timedelta(seconds=20)"),
        ("deadline - time.monotonic()", "(deadline - datetime.now()).total_seconds()"),
    ),
    "a fan-out with its own loop": (
        FAN_OUT,
        ("\nasync def agent(", OWN_LOOP.replace("def agent", "async def agent")),
        ("WAVES, ask", "WAVES, call_tool"),
        ("{source.name}_checker", "helper"),
    ),
    "an evaluator that sends only the review": (
        EVALUATOR,
        ("\\nYour draft: {json.dumps(draft)}", ""),
    ),
    "an evaluator whose writer escalates": (
        EVALUATOR,
        (GIVE_UP, "return carry_out(client, {'decision': None}, records)"),
    ),
    "a team with a semaphore": (
        TEAM,
        ("import json", "import asyncio, json"),
        (
            "def agent(client, task):\n",
            "async def agent(client, task):\n    seats = asyncio.Semaphore(3)\n"
            "    async def work(call):\n"
            "        async with seats:\n"
            "            return await asyncio.to_thread(delegate, client, call)\n",
        ),
        (IN_A_POOL, "await asyncio.gather(*map(work, reply.tool_calls))"),
    ),
    "a team in an executor": (
        TEAM,
        ("import json", "import asyncio, json"),
        ("def agent(", "async def agent("),
        (
            IN_A_POOL,
            "await asyncio.gather(*(asyncio.get_running_loop().run_in_executor("
            "pool, delegate, client, call) for call in reply.tool_calls))",
        ),
    ),
    "a team in its own words": (
        TEAM,
        ('user="lead"', 'user="boss"'),
        ('''f"Finds {', '.join(source.gives)}."''', 'source.tool["function"]["description"]'),
    ),
    "an approval that rewords the refusal": (
        APPROVAL,
        ("return answer", 'return "Error: a person said no."'),
    ),
    "an approval with asyncio and its own loop": (
        APPROVAL,
        ("import json", "import asyncio, json"),
        ("\ndef agent(", OWN_LOOP),
        (
            "ThreadPoolExecutor().submit(ask_person, text).result(timeout=600)",
            "asyncio.run(asyncio.wait_for(asyncio.to_thread(ask_person, text), 600))",
        ),
    ),
}
