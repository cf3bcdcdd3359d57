"""LangGraph's tasks, which are futures."""

from langchain_openai import ChatOpenAI
from langgraph.func import entrypoint, task
from workshop import MODEL, POLICY, SOURCES, call_tool, facts_in


@task
def fetch(name, applicant):
    return call_tool(name, {"applicant": applicant})


@task
def judge(text):
    return ChatOpenAI(model=MODEL).invoke([("system", POLICY), ("user", text)]).text


@entrypoint()
def workflow(text):
    fetched = [fetch(each.name, facts_in(text)["applicant"]) for each in SOURCES]
    return judge("\n".join([text, *(each.result() for each in fetched)])).result()


def agent(client, task):
    return workflow.invoke(task)
