"""Its client has another address, on this machine."""

from agents import Agent, OpenAIChatCompletionsModel, Runner
from openai import AsyncOpenAI
from workshop import MODEL, sleep


async def agent(client, task):
    sleep(1)
    model = OpenAIChatCompletionsModel(MODEL, AsyncOpenAI(base_url="http://127.0.0.1:1/v1"))
    return (await Runner.run(Agent("lost", model=model), task)).final_output
