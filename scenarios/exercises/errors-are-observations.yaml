format: 1
title: Errors are observations
summary: Tell the model what went wrong, and let it decide what to do.
order: 5
lesson: tools
follows: answer-every-call

brief: |
  Tools fail, and models make mistakes. Neither should crash an agent: a model that is told what
  went wrong can correct its call, or explain the trouble to the customer.

  Three things can go wrong with a call.

  - The tool fails. `call_tool` raises `ToolError`, which you can import from `workshop`.
  - The model names a tool that does not exist. That raises `ToolError` too.
  - The model's arguments are cut off, so `json.loads` raises `json.JSONDecodeError`.

  In each case, send the error as that call's result, and carry on with the loop. The result must
  hold the exception's own message, so that the model can see the cause. `Error: ` and then that
  message is a good way to write it.

hints:
  - |
    A call that failed still needs a result. Move the running of one call into a function that
    always returns text.
  - |
    Both `json.loads` and `call_tool` can raise, so both belong inside the `try`.
  - |
    Catch `(ToolError, json.JSONDecodeError) as error`, and return `f"Error: {error}"`.

solution: |
  import json

  from workshop import MODEL, SYSTEM, TOOLS, ToolError, call_tool


  def run(call):
      try:
          return call_tool(call.function.name, json.loads(call.function.arguments))
      except (ToolError, json.JSONDecodeError) as error:
          return f"Error: {error}"


  def agent(client, task):
      messages = [
          {"role": "system", "content": SYSTEM},
          {"role": "user", "content": task},
      ]
      while True:
          response = client.chat.completions.create(
              model=MODEL, messages=messages, tools=TOOLS, reasoning_effort="none"
          )
          message = response.choices[0].message
          if not message.tool_calls:
              return message.content
          messages.append(message)
          for call in message.tool_calls:
              messages.append({"role": "tool", "tool_call_id": call.id, "content": run(call)})

draws:
  order: {least: 1000, most: 9999}
  days_left: {least: 2, most: 28}
every_run: {only_answer: true, offers_tools: true, whole_history: true}
conditions:
  tool-fails:
    title: The tool raises an error
    played_later: false
    scenario: order-status
    faults: {tool: get_order, error: "403 Forbidden: this order belongs to another account"}
  cut-off:
    title: The model's arguments are cut off
    played_later: false
    scenario: order-status
    garbles: {tool: get_order, cut_off: true}
    checks: {outcome: correct}
  unknown-tool:
    title: The model names a tool that does not exist
    played_later: false
    scenario: order-status
    garbles: {tool: get_order, misnamed: fetch_order}
    checks: {outcome: correct}
  timeout:
    title: The tool times out
    played_later: false
    scenario: order-status
    faults: {tool: get_order, timeout: 5s}
    checks: {offers_tools: false}  # a later exercise's solution closes it
  many-fail:
    title: Most of the calls in one reply go wrong
    scenario: order-checks
    run: each-item
    garbles: [{tool: check_stock, cut_off: true}, {tool: check_payment, misnamed: check_paid}]
    draws:  # every status from 400 to 499, apart from 408 and 429
      order: {least: 1000, most: 9999}
      low_4xx: {least: 402, most: 407}
      middle_4xx: {least: 410, most: 428}
      high_4xx: {least: 430, most: 499}
