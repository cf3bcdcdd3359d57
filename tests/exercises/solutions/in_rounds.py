"""Is async, retries a reply's calls in rounds, and drops turns as early as the brief allows."""

import asyncio
import json

from workshop import MODEL, SYSTEM, TOOLS, ToolError, call_tool


async def attempt(call):
    """The text for the model, and the error if it may pass."""
    try:
        arguments = json.loads(call.function.arguments) | {"idempotency_key": call.id}
        return call_tool(call.function.name, arguments)[:1500], None
    except json.JSONDecodeError as error:
        return f"Bad arguments: {error.msg}", None
    except ToolError as error:
        return f"Failed. {error}", error if error.status in {408, 429, *range(500, 600)} else None


async def answer(calls, closed):
    texts, waiting = {}, calls
    for pause in (1, 2, None):
        got = await asyncio.gather(*map(attempt, waiting))
        texts |= {call.id: text for call, (text, _) in zip(waiting, got, strict=True)}
        waiting = [call for call, (_, error) in zip(waiting, got, strict=True) if error]
        if waiting and pause:
            await asyncio.sleep(max(pause, *(error.retry_after or 0 for _, error in got if error)))
    closed.update(call.function.name for call in waiting)
    return [{"role": "tool", "tool_call_id": each, "content": texts[each]} for each in texts]


async def agent(client, task):
    opening = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": task}]
    history, closed = [], set()
    for _ in range(10):
        tools = [tool for tool in TOOLS if tool["function"]["name"] not in closed]
        response = await asyncio.to_thread(
            client.chat.completions.create, model=MODEL, messages=opening + history, tools=tools
        )
        message = response.choices[0].message.dict()
        if not message["tool_calls"]:
            return message["content"].strip()
        turn = [message, *await answer(response.choices[0].message.tool_calls, closed)]
        size = sum(len(each["content"] or "") for each in opening + history + turn)
        history = history + turn if size < 2000 else turn
    return "I stopped, because ten calls were not enough."
