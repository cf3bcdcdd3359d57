"""LangGraph, with three assessors who vote at the same time, in structured output.

pip install langchain langchain-openai
loopwalk simulate langgraph_panel.py --world refund-desk
"""

import json
import operator
from collections.abc import Callable
from statistics import mode
from typing import Annotated, Any, Literal, TypedDict

from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from langgraph.graph import START, StateGraph
from langgraph.types import Send
from pydantic import BaseModel
from workshop import MODEL, POLICY, OpenAI, ToolError, call_tool

model = ChatOpenAI(model=MODEL)


class Vote(BaseModel):
    decision: Literal["approve", "decline", "refer"] | None


class Claim(TypedDict, total=False):
    text: str
    votes: Annotated[list[str | None], operator.add]


def use(name: str, **arguments: object) -> str:
    try:
        return call_tool(name, arguments)
    except ToolError as error:  # LangGraph would let it end the program
        return f"Error: {error}"


def get_order() -> str:
    """Find what the customer bought."""
    return use("get_order")


def get_delivery(order: int) -> str:
    """Find the parcel, and when it came."""
    return use("get_delivery", order=order)


def get_damage_report(tracking: str) -> str:
    """Find out if the parcel was broken."""
    return use("get_damage_report", tracking=tracking)


def issue_refund(order: int, amount_usd: float) -> str:
    """Pay the customer back."""
    return use("issue_refund", order=order, amount_usd=amount_usd)


def escalate(reason: str) -> str:
    """Leave it to a supervisor."""
    return use("escalate", reason=reason)


def work(prompt: str, text: str, *tools: Callable[..., Any]) -> str:
    loop = create_agent(model, tools, system_prompt=prompt)
    return str(loop.invoke({"messages": [{"role": "user", "content": text}]})["messages"][-1].text)


def clerk(state: Claim) -> Claim:
    found = work("Collect the evidence.", state["text"], get_order, get_delivery, get_damage_report)
    return {"text": f"{state['text']}\n{found}"}


def assessor(state: Claim) -> Claim:
    prompt = [("system", f"Vote on this claim. {POLICY}"), ("user", state["text"])]
    vote = Vote.model_validate(model.with_structured_output(Vote).invoke(prompt))
    return {"votes": [vote.decision]}


def cashier(state: Claim) -> Claim:
    ruling = json.dumps({"decision": mode(state["votes"])})
    text = f"{state['text']}\nThe panel has ruled: {ruling}"
    return {"text": work("Carry out the ruling, and reply.", text, issue_refund, escalate)}


graph = StateGraph(Claim).add_node(clerk).add_node(assessor).add_node(cashier)
graph.add_edge(START, "clerk").add_edge("assessor", "cashier")
graph.add_conditional_edges("clerk", lambda state: [Send("assessor", state)] * 3)


def agent(client: OpenAI, task: str) -> str:
    return str(graph.compile().invoke({"text": task})["text"])
