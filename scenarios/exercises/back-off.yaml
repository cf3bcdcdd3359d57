format: 1
title: Back off, in three tries
summary: Wait out an error that may pass, without troubling the model.
order: 7
lesson: when-to-stop
follows: stop-at-ten

brief: |
  Some errors pass by themselves. Your code can wait and try again, which is cheaper than asking
  the model what to do. A `ToolError` has a `status`, as in HTTP, and a `retry_after`.

  1. An error **may pass** if its status is 408, 429, or 500 and over. Try that call again, up to
     three tries in all.
  2. Wait at least 1 second before the second try, and at least 2 seconds before the third.
  3. If `error.retry_after` is not `None`, the tool has asked you to wait that many seconds. Wait
     at least that long.
  4. Never try again after any other error, since it would only fail again.
  5. When you give up, send the model the last error, as before.

  Wait with `time.sleep`. Here it moves the run's clock, and takes no real time.

hints:
  - |
    Write a function that wraps `call_tool` and takes the same arguments. The model should see
    only the result of the last try.
  - |
    Loop over the pauses, `[1, 2]`. Return on success, `raise` an error that cannot pass, and
    otherwise sleep. The third try comes after the loop, and needs no `try`.
  - |
    `time.sleep(max(pause, error.retry_after or 0))` obeys both rules about waiting.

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


  def run(call):
      try:
          return call_with_retries(call.function.name, json.loads(call.function.arguments))
      except (ToolError, json.JSONDecodeError) as error:
          return f"Error: {error}"


  def agent(client, task):
      messages = [
          {"role": "system", "content": SYSTEM},
          {"role": "user", "content": task},
      ]
      for _ in range(MAX_MODEL_CALLS):
          response = client.chat.completions.create(
              model=MODEL, messages=messages, tools=TOOLS, reasoning_effort="none"
          )
          message = response.choices[0].message
          if not message.tool_calls:
              return message.content
          messages.append(message)
          for call in message.tool_calls:
              messages.append({"role": "tool", "tool_call_id": call.id, "content": run(call)})
      return f"I stopped after {MAX_MODEL_CALLS} model calls, without an answer."

draws:
  order: {least: 1000, most: 9999}
  days_left: {least: 2, most: 28}
checks: {tries: 3, pauses: [1s, 2s]}
every_run: {only_answer: true, whole_history: true, tries: 3}
conditions:
  outage:
    title: An outage of 2.5 seconds
    played_later: false
    scenario: order-status
    faults: {tool: get_order, error: 503 Service Unavailable, end: 2500ms}
    checks: {outcome: correct}
  permanent:
    title: An error that will never pass
    played_later: false
    scenario: order-status
    faults: {tool: get_order, error: "404 Not Found: no such order"}
  rate-limit:
    title: The tool asks for a wait of 30 seconds
    scenario: order-status
    faults: {tool: get_order, error: 429 Too Many Requests, retry_after: 30s, times: 1}
    checks: {outcome: correct}
  stays-down:
    title: The tool stays down
    played_later: false
    scenario: order-status
    faults: {tool: get_order, error: 500 Internal Server Error}
  many-statuses:
    title: Five tools fail, each in its own way
    scenario: order-checks
    run: invoices-down
    draws:
      order: {least: 1000, most: 9999}
      any_5xx: {least: 505, most: 599}
    faults:
      - {tool: check_stock, error: 408 Request Timeout, times: 1}
      - {tool: check_stock, error: 502 Bad Gateway, retry_after: 1s, times: 1}
      - {tool: check_payment, error: 504 Gateway Timeout, times: 1}
      - {tool: check_payment, error: 503 Service Unavailable, retry_after: 120s, times: 1}
      - {tool: check_payment, error: 408 Request Timeout}
      - {tool: check_address, error: 501 Not Implemented, times: 1}
      - {tool: check_address, error: 404 Not Found}
      - {tool: check_carrier, error: 500 Internal Server Error, times: 1}
      - {tool: check_carrier, error: 429 Too Many Requests, times: 1}
      - {tool: check_carrier, error: 403 Forbidden}
      - {tool: check_invoice, error: 429 Too Many Requests, after: 2}
