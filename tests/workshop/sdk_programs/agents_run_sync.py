"""No async of its own, and a handoff between two agents with one prompt."""

from agents import Agent, Runner
from agents_as_tools import analyst, escalate, screener
from workshop import MODEL, POLICY


def agent(client, task):
    tools = [*screener.tools, *analyst.tools, escalate]
    back = Agent("back", instructions=POLICY, model=MODEL, tools=tools)
    front = Agent("front", instructions=POLICY, model=MODEL, handoffs=[back])
    return Runner.run_sync(front, task, max_turns=20).final_output
