"""Rebuilds each message as a dict, jitters, uses UUIDs, and blanks old results to make room."""

import json
import random
import uuid
from dataclasses import dataclass, field
from time import sleep

import workshop


@dataclass
class Agent:
    client: object
    messages: list
    down: list = field(default_factory=list)

    def ask(self):
        for old in self.messages[:-1]:
            if old["role"] == "tool" and len(json.dumps(self.messages)) > 6000:
                old["content"] = "(removed to save room)"
        tools = [t for t in workshop.TOOLS if t["function"]["name"] not in self.down]
        response = self.client.chat.completions.create(
            model=workshop.MODEL, messages=self.messages, tools=tools, temperature=0
        )
        return response.choices[0]

    def execute(self, name, text):
        if name not in [tool["function"]["name"] for tool in workshop.TOOLS]:
            return f"There is no tool called {name}."
        try:
            arguments = json.loads(text)
        except ValueError as error:
            return f"Those arguments were not JSON ({error}). Please write them again."
        arguments["idempotency_key"] = str(uuid.uuid4())
        for attempt in range(3):
            try:
                return workshop.call_tool(name, arguments)[:1500]
            except workshop.ToolError as error:
                failure = json.dumps({"error": str(error), "status": error.status})
                if error.status < 500 and error.status not in (408, 429):
                    return failure
                sleep((error.retry_after or 0) + 2**attempt + random.random())
        self.down.append(name)
        return failure


def agent(client, task):
    system = {"role": "developer", "content": workshop.SYSTEM + "\nBe polite."}
    me = Agent(client, [system, {"role": "user", "content": f"The customer asks: {task}"}])
    for left in reversed(range(10)):
        choice = me.ask()
        if choice.finish_reason == "stop":
            return f"Answer: {choice.message.content}\n"
        if not left:
            break
        me.messages.append(choice.message.model_dump(exclude_none=True))
        for call in reversed(choice.message.tool_calls):
            result = me.execute(call.function.name, call.function.arguments)
            me.messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
    return "STOPPED: this is taking too long."
