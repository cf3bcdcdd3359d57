"""pip install openai. The SDK makes one call at a time, so the loop and its cap are yours."""

import json

from openai import OpenAI
from shop import MODEL, SCHEMAS, SYSTEM, TASK, ToolError, call_tool

MAX_TURNS = 8

client = OpenAI()
tools = [{"type": "function", "function": schema} for schema in SCHEMAS]
messages = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": TASK}]

for _ in range(MAX_TURNS):
    # In this API, a GPT-6 model takes tools only with its reasoning off.
    completion = client.chat.completions.create(
        model=MODEL, messages=messages, tools=tools, reasoning_effort="none"
    )
    reply = completion.choices[0].message
    messages.append(reply)
    if not reply.tool_calls:
        print(reply.content)
        break
    for call in reply.tool_calls:
        try:
            result = call_tool(call.function.name, **json.loads(call.function.arguments))
        except ToolError as error:
            result = f"Error: {error}"
        messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
else:
    print(f"No answer after {MAX_TURNS} turns.")
