"""The OpenAI Agents SDK, with handoffs, and with the run's tools over MCP.

pip install openai-agents
loopwalk simulate agents_handoffs.py --world pharmacy
"""

import os

from agents import Agent, Runner
from agents.mcp import MCPServerStreamableHttp
from workshop import MODEL, POLICY, OpenAI


async def agent(client: OpenAI, task: str) -> str:
    async with MCPServerStreamableHttp({"url": f"{os.environ['LOOPWALK_RUN']}/mcp"}) as pharmacy:
        dispenser = Agent(
            name="dispenser",
            handoff_description="Takes requests for a refill.",
            model=MODEL,
            instructions=f"You work at the counter. {POLICY}",
            mcp_servers=[pharmacy],
        )
        adviser = Agent(
            name="adviser",
            handoff_description="Takes any question about a prescription.",
            model=MODEL,
            instructions=f"You answer the telephone. {POLICY}",
            mcp_servers=[pharmacy],
        )
        greeter = Agent(
            name="greeter",
            model=MODEL,
            instructions="Find the right colleague for each patient.",
            handoffs=[dispenser, adviser],
        )
        result = await Runner.run(greeter, task, max_turns=20)
    return str(result.final_output)
