"""The OpenAI Agents SDK, with agents as tools and structured output.

pip install openai-agents
loopwalk simulate agents_as_tools.py --world loan
"""

from typing import Literal

from agents import Agent, FunctionTool, Runner, function_tool
from pydantic import BaseModel
from workshop import MODEL, POLICY, OpenAI, call_tool


class Ruling(BaseModel):
    decision: Literal["offer", "refuse", "review"] | None
    message: str


def look_up(name: str, description: str) -> FunctionTool:
    def run(applicant: str) -> str:
        return call_tool(name, {"applicant": applicant})

    return function_tool(run, name_override=name, description_override=description)


@function_tool
def escalate(reason: str) -> str:
    """Send the file to an underwriter."""
    return call_tool("escalate", {"reason": reason})


screener = Agent(
    name="screener",
    model=MODEL,
    instructions="You make sure that applicants are honest.",
    tools=[
        look_up("check_identity", "Is this person who they claim to be?"),
        look_up("check_fraud", "Is this person on a watch list?"),
    ],
)
analyst = Agent(
    name="analyst",
    model=MODEL,
    instructions="You find out whether applicants can pay.",
    tools=[
        look_up("get_score", "What does the credit bureau say?"),
        look_up("check_employer", "Does this person have a job?"),
        look_up("read_accounts", "What comes in and goes out each month?"),
    ],
)
officer = Agent(
    name="officer",
    model=MODEL,
    instructions=f"You rule on loans, with help from two colleagues. {POLICY}",
    tools=[
        screener.as_tool("ask_screener", "Checks identity and fraud."),
        analyst.as_tool("ask_analyst", "Checks the credit score, the employer and the accounts."),
        escalate,
    ],
    output_type=Ruling,
)


async def agent(client: OpenAI, task: str) -> str:
    result = await Runner.run(officer, task)
    return result.final_output_as(Ruling).model_dump_json()
