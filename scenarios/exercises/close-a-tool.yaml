format: 1
title: Close a tool, and escalate
summary: Stop offering a tool that is down, so that the model finds another way.
order: 8
lesson: when-to-stop
follows: back-off

brief: |
  The carrier's service is down, and this model keeps asking for it. Each time, your code makes
  three more tries. The cap ends the run at last, but the customer gets no help.

  A model can call only the tools that it is offered. Take the broken one away, and this model
  will pass the claim to a person with `escalate`.

  1. When all three tries at a call have failed with errors that may pass, **close** that tool:
     leave it out of `tools` for the rest of the run. Still send the model the error.
  2. Keep offering every other tool. No other kind of error closes a tool.
  3. The customer must get exactly one ticket, within four model calls.

  Each entry of `TOOLS` is a dict, and its name is `tool["function"]["name"]`.

hints:
  - |
    Keep a set of the names of closed tools. Make it inside `agent`, so that each run starts afresh.
  - |
    If an error that may pass gets out of your retries, all three tries have failed. That is the
    place to add the tool's name to the set.
  - |
    Before each request, build the list again:
    `[tool for tool in TOOLS if tool["function"]["name"] not in closed]`.

solution: |
  import json
  import time

  from workshop import MODEL, SYSTEM, TOOLS, ToolError, call_tool

  MAX_MODEL_CALLS = 10
  PAUSES = [1, 2]  # seconds before the second and third tries


  def may_pass(error):
      return error.status in (408, 429) or error.status >= 500


  def call_with_retries(name, arguments):
      for pause in PAUSES:
          try:
              return call_tool(name, arguments)
          except ToolError as error:
              if not may_pass(error):
                  raise
              time.sleep(max(pause, error.retry_after or 0))
      return call_tool(name, arguments)


  def run(call, closed):
      name = call.function.name
      try:
          return call_with_retries(name, json.loads(call.function.arguments))
      except json.JSONDecodeError as error:
          return f"Error: {error}"
      except ToolError as error:
          if may_pass(error):  # so all three tries have failed
              closed.add(name)
          return f"Error: {error}"


  def agent(client, task):
      messages = [
          {"role": "system", "content": SYSTEM},
          {"role": "user", "content": task},
      ]
      closed = set()
      for _ in range(MAX_MODEL_CALLS):
          tools = [tool for tool in TOOLS if tool["function"]["name"] not in closed]
          response = client.chat.completions.create(
              model=MODEL, messages=messages, tools=tools, reasoning_effort="none"
          )
          message = response.choices[0].message
          if not message.tool_calls:
              return message.content
          messages.append(message)
          for call in message.tool_calls:
              result = run(call, closed)
              messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
      return f"I stopped after {MAX_MODEL_CALLS} model calls, without an answer."

draws:
  order: {least: 1000, most: 9999}
every_run:
  only_answer: true
  offers_tools: true
  whole_history: true
  tries: 3
  pauses: [1s, 2s]
  closes: any
conditions:
  carrier-down:
    title: The carrier stays down
    scenario: damage-claim
    run: stubborn
    faults: {tool: get_damage_report, error: 503 Service Unavailable}
    checks:
      outcome: escalated
      tries: 3
      closes: get_damage_report
      offers_tools: true
      most_model_calls: 4
      acts: {escalate: 1}
