format: 1
title: Run a tool
summary: The model asks for a look-up, and your code does it.
order: 2
lesson: the-loop
follows: ask-the-model

brief: |
  A model cannot look anything up. It can only *ask* for a tool to be run, and your code runs it.
  Import `TOOLS` and `call_tool` from `workshop`, and import `json`.

  1. Pass `tools=TOOLS` in every request, so that the model knows what it can ask for.
  2. If the reply's `message.tool_calls` is `None`, the reply is the answer, as before.
  3. Otherwise it holds one call, and `message.content` may be `None`. Run the call with
     `call_tool(name, arguments)`. The name is `call.function.name`. The arguments are JSON text
     in `call.function.arguments`, and `call_tool` takes them as a dict.
  4. Ask again, with two more messages: the model's own message, as it is, and then the result.
     Return that answer.

  ```python
  {"role": "tool", "tool_call_id": call.id, "content": result}
  ```

  In every exercise, run only what the model asks for, and send each result as the tool gave it.
  A provider refuses a result without its call, and a call without its result. A refused request
  fails the exercise.

  Pass `reasoning_effort="none"` beside `tools`. The stand-in answers without it, so it is not
  marked, but OpenAI refuses tools for this model in Chat Completions while its reasoning is on.

hints:
  - |
    Add `tools=TOOLS, reasoning_effort="none"`, print the reply's message, and run it. You will
    see the call that the model wants: its `id`, its name and its arguments.
  - |
    `json.loads(call.function.arguments)` makes the dict that `call_tool` needs.
  - |
    The second request has four messages: system, user, the model's message and the tool's result.
    `messages.append(message)` adds the model's message, with its call inside it.

solution: |
  import json

  from workshop import MODEL, SYSTEM, TOOLS, call_tool


  def agent(client, task):
      messages = [
          {"role": "system", "content": SYSTEM},
          {"role": "user", "content": task},
      ]
      response = client.chat.completions.create(
          model=MODEL, messages=messages, tools=TOOLS, reasoning_effort="none"
      )
      message = response.choices[0].message
      if not message.tool_calls:
          return message.content
      messages.append(message)
      call = message.tool_calls[0]
      result = call_tool(call.function.name, json.loads(call.function.arguments))
      messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
      response = client.chat.completions.create(
          model=MODEL, messages=messages, tools=TOOLS, reasoning_effort="none"
      )
      return response.choices[0].message.content

draws:
  order: {least: 1000, most: 9999}
  days_left: {least: 2, most: 28}
every_run: {only_answer: true, offers_tools: true, whole_history: true}
conditions:
  one-call:
    title: One tool call, with no text beside it
    played_later: false
    scenario: order-status
    run: silent
    checks: {outcome: correct}
  another-tool:
    title: A call to another tool, with text beside it
    played_later: false
    scenario: order-checks
    run: one-tool
    draws: {order: {least: 1000, most: 9999}}
    checks: {outcome: correct}
