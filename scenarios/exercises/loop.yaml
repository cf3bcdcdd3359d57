format: 1
title: Loop
summary: Go round until the model stops asking for tools.
order: 3
lesson: the-loop
follows: run-a-tool

brief: |
  One result often leads to another question. You cannot know in advance how many tools a task
  needs, so let the model decide. That loop is what makes a program an agent.

  1. Ask the model, run the tool that it calls, and ask again, for as long as it calls tools.
  2. Return the text of the first reply that has no tool call. A reply can hold both text and a
     call. That text is the model thinking aloud, and is not yet the answer.
  3. Send the whole conversation every time. The model remembers nothing between requests.

hints:
  - |
    Your code makes the same request in two places. Make it in one place, inside `while True`.
  - |
    Only `message.tool_calls` tells you whether the model has finished. `message.content` does not.
  - |
    Make `messages` once, before the loop. Inside the loop, only append to it.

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
          call = message.tool_calls[0]
          result = call_tool(call.function.name, json.loads(call.function.arguments))
          messages.append({"role": "tool", "tool_call_id": call.id, "content": result})

draws:
  order: {least: 1000, most: 9999}
checks: {outcome: correct, offers_tools: true, whole_history: true}
every_run: {only_answer: true}
conditions:
  five-turns:
    title: A refund that takes five turns
    scenario: damage-claim
    run: five-turns
  text-and-call:
    title: Two turns, with text beside the call
    played_later: false
    scenario: order-status
    run: talkative
  ten-turns:
    title: A search that takes ten turns
    played_later: false
    scenario: lost-parcel
    run: short-pages
