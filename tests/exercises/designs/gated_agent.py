"""One agent chooses its own look-ups and drafts a decision, which a panel must then accept."""

import json
from asyncio import gather, to_thread

from prompt_chain import carry_out
from workshop import DECISIONS, ENDING, POLICY, SOURCES, ask, ask_for, call_tool, facts_in

AGENT = f"{POLICY} Check with your tools. {ENDING}"
REVIEWER = f"{POLICY} Do you agree with the draft?"
LOOK_UPS = [source.tool for source in SOURCES]


async def agent(client, task):
    facts = facts_in(task)

    def trimmed(name, arguments):
        facts.update(facts_in(call_tool(name, arguments)))
        return json.dumps(facts)

    def agrees(draft):
        text = json.dumps(facts | draft)
        return ask_for(client, "reviewer", REVIEWER, text, agrees=bool)["agrees"]

    reply = ask(client, "agent", AGENT, task, LOOK_UPS, run=trimmed)
    draft = {"decision": facts_in(reply).get("decision")}
    for _ in range(4):
        if draft["decision"] is None:
            break
        if sum(await gather(*(to_thread(agrees, draft) for _ in range(5)))) >= 4:
            return carry_out(client, draft, json.dumps(facts))
        draft = ask_for(client, "drafter", POLICY, json.dumps(facts), decision=DECISIONS)
    return call_tool("escalate", {"reason": "No draft passed its review."})
