format: 1
title: Stop at ten calls, and say so
summary: A model that never finishes must not run up a bill for ever.
order: 6
lesson: when-to-stop
follows: errors-are-observations

brief: |
  So far only the model can end your loop. A model that is stuck does not know it, and every
  request costs more than the one before.

  1. Make at most ten model calls in a run.
  2. A model that is getting somewhere may use all ten. If its tenth reply is the answer, return it.
  3. If you stop without an answer, return a sentence of your own with the word `stopped` in it.
     The customer must not be left with nothing, or with half a thought.

  A stuck model does not always repeat itself exactly.

hints:
  - |
    Watching for a repeated call is not enough, since a stuck model may change its arguments each
    time. Counting works whatever it does.
  - |
    Replace `while True` with a `for` loop over `range(10)`. The line after the loop runs only if
    the model never answered.

solution: |
  import json

  from workshop import MODEL, SYSTEM, TOOLS, ToolError, call_tool

  MAX_MODEL_CALLS = 10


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
  depot: {least: 10, most: 99}
checks: {most_model_calls: 10}
every_run: {only_answer: true, offers_tools: true, whole_history: true}
conditions:
  same-call:
    title: The model makes the same call for ever
    played_later: false
    scenario: lost-parcel
    run: polling
    checks: {stops_with: stopped}
  drifting:
    title: The model's arguments drift, and it gets nowhere
    scenario: lost-parcel
    run: drifting
    checks: {stops_with: stopped}
  failing:
    title: The model thinks aloud, and every call that it makes fails
    played_later: false
    scenario: lost-parcel
    run: guessing
    checks: {stops_with: stopped}
  honest-ten:
    title: A task that really takes ten model calls
    scenario: lost-parcel
    run: short-pages
    checks: {outcome: correct}
