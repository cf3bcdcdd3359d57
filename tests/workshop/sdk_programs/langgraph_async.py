"""A named lead, whose tool is an agent with no name. Its output is a forced tool call."""

from agents_as_tools import Ruling
from langchain.agents import create_agent
from langchain.agents.structured_output import ToolStrategy
from langchain_core.tools import StructuredTool
from langchain_openai import ChatOpenAI
from workshop import MODEL, POLICY, SOURCES, call_tool


def source(name):
    def run(applicant: str):
        return call_tool(name, {"applicant": applicant})

    return StructuredTool.from_function(run, name=name, description="Look it up.")


async def researcher(question: str):
    """Finds out anything about an applicant."""
    worker = create_agent(ChatOpenAI(model=MODEL), [source(each.name) for each in SOURCES])
    return (await worker.ainvoke({"messages": [("user", question)]}))["messages"][-1].text


async def agent(client, task):
    lead = create_agent(
        ChatOpenAI(model=MODEL),
        [researcher],
        system_prompt=POLICY,
        name="lead",
        response_format=ToolStrategy(Ruling),
    )
    state = await lead.ainvoke({"messages": [("user", task)]})
    return state["structured_response"].model_dump_json()
