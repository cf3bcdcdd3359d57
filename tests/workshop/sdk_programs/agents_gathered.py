"""Three voters at once, one of them streamed and one on Chat Completions, with tracing off."""

import asyncio

from agents import Agent, OpenAIChatCompletionsModel, Runner, set_tracing_disabled
from openai import AsyncOpenAI
from retrieval import retrieve
from workshop import MODEL, POLICY

set_tracing_disabled(True)


async def streamed(voter, text):
    result = Runner.run_streamed(voter, text)
    async for _ in result.stream_events():
        pass
    return result


async def agent(client, task):
    records = await retrieve(task)
    chat = OpenAIChatCompletionsModel(MODEL, AsyncOpenAI())
    votes = await asyncio.gather(
        Runner.run(Agent("First voter", instructions=POLICY, model=MODEL), records),
        Runner.run(Agent("second", instructions=POLICY, model=chat), records),
        streamed(Agent("third", instructions=POLICY, model=MODEL), records),
    )
    return votes[0].final_output
