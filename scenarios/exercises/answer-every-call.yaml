format: 1
title: Answer every call
summary: One reply can ask for several tools.
order: 4
lesson: tools
follows: loop

brief: |
  A model that needs three look-ups can ask for them all in one reply, which saves two requests.
  That is why `message.tool_calls` is a list.

  1. Run every call in the reply. Several may be to the same tool.
  2. Add the model's message once, and then one result for each call, under that call's `id`.
  3. Ask the model again only when every call has its result.
  4. Do not pass `parallel_tool_calls=False`, which would cost a request for each call.

hints:
  - |
    Run your code, and read why the second request is refused.
  - |
    Put a `for` loop over `message.tool_calls` inside your loop. The model's message is appended
    before it, and each result inside it.

solution: |
  import json

  from workshop import MODEL, SYSTEM, TOOLS, call_tool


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
              result = call_tool(call.function.name, json.loads(call.function.arguments))
              messages.append({"role": "tool", "tool_call_id": call.id, "content": result})

draws:
  lamp: {least: 1000, most: 3999}
  rug: {least: 4000, most: 6999}
  vase: {least: 7000, most: 9999}
  lamp_days: {least: 2, most: 9}
  rug_days: {least: 10, most: 19}
  vase_days: {least: 20, most: 29}
checks: {outcome: correct, parallel_calls: true}
every_run: {only_answer: true, offers_tools: true, whole_history: true}
conditions:
  three-calls:
    title: Three calls to one tool in one reply
    scenario: three-orders
  five-tools:
    title: Calls to five different tools in one reply
    played_later: false
    scenario: order-checks
    draws: {order: {least: 1000, most: 9999}}
