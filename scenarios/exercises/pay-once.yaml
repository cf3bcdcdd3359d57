format: 1
title: Pay once
summary: A retry must not pay a refund twice.
order: 9
lesson: how-loops-fail
follows: close-a-tool

brief: |
  A timeout tells you that the answer was lost. It does not tell you whether the tool acted. If
  `issue_refund` paid and then timed out, your retry pays again.

  Payment services solve this with an **idempotency key**: a name that you give to one payment.
  `issue_refund` takes one as an extra argument, `idempotency_key`, which can be any text. If it
  has seen the key before, it repeats its first answer and pays nothing. The model does not know
  about the key, so your code must add it.

  1. Each refund that the model asks for must be paid exactly once, even if it has to be retried.
  2. The model may ask for two refunds with the very same arguments, and mean both.
  3. Keep retrying timeouts, whose status is 504, so that the model learns that the refund was paid.

hints:
  - |
    The key must be the same for every try at one call, and different for every other call.
  - |
    A key made inside the retry loop changes with each try. A key made from the arguments is the
    same for two equal refunds. What does each call have that is its own?
  - |
    Set `arguments["idempotency_key"] = call.id` before the first try.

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
          arguments = json.loads(call.function.arguments)
          if name == "issue_refund":
              arguments["idempotency_key"] = call.id  # the same for each try, new for each call
          return call_with_retries(name, arguments)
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
  each_usd: {least: 20, most: 200}
every_run:
  only_answer: true
  offers_tools: true
  whole_history: true
  tries: 3
  pauses: [1s, 2s]
  closes: any
conditions:
  lost-answer:
    title: A refund is paid, and then times out
    played_later: false
    scenario: payments
    faults: {tool: issue_refund, timeout: 5s, times: 1}
    checks: {outcome: correct, tries: 3, acts: {issue_refund: 1}}
  equal-refunds:
    title: Two equal refunds are both due
    scenario: payments
    set: {fact.lamps: 2}
    checks: {outcome: correct, acts: {issue_refund: 2}}
  one-after-another:
    title: Two equal refunds in two replies, and the second times out twice
    scenario: payments
    run: one-after-another
    faults: {tool: issue_refund, timeout: 5s, after: 1, times: 2}
    checks: {outcome: correct, tries: 3, acts: {issue_refund: 2}}
