format: 1
title: Fit the window
summary: Keep every request small enough for the model to read.
order: 10
lesson: how-loops-fail
follows: pay-once

brief: |
  A model can read only so much at once. That limit is its **context window**, and a request
  that does not fit is refused. This model's window is tiny: 2,500 tokens. You are safe if the
  text of your messages comes to no more than 6,000 characters.

  1. Every request must fit. One result can be larger than the whole window, and so can many
     small ones together.
  2. You may cut a long result short, but the model must get at least its first 1,500 characters.
  3. You may drop or shorten older turns, but drop nothing while the text of the conversation is
     under 2,000 characters. A turn is one of the model's messages with all of its results.
  4. Always send the system message, the task and the latest turn. Never part a call from its result.

hints:
  - |
    There are two jobs. Cut each result as it arrives, and drop old turns before each request.
  - |
    `messages[-6:]` loses the task, and can start with a result whose call is gone. Keep the first
    two messages apart, and keep the rest as a list of turns, each of which is a list of messages.
  - |
    `len(str(messages))` is a rough size, and a little too large, which is safe. While it is over
    6,000 and there is more than one turn, drop the oldest turn.

solution: |
  import json
  import time

  from workshop import MODEL, SYSTEM, TOOLS, ToolError, call_tool

  MAX_MODEL_CALLS = 10
  PAUSES = [1, 2]  # seconds before the second and third tries
  MAX_RESULT = 2000  # characters
  MAX_CHARACTERS = 6000  # in one request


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


  def fit(opening, turns):
      """The opening messages, and as many of the latest turns as there is room for."""
      while len(turns) > 1 and len(str(opening + turns)) > MAX_CHARACTERS:
          turns = turns[1:]
      return opening + [message for turn in turns for message in turn]


  def agent(client, task):
      opening = [
          {"role": "system", "content": SYSTEM},
          {"role": "user", "content": task},
      ]
      turns = []  # each is a list: one of the model's messages, and then its results
      closed = set()
      for _ in range(MAX_MODEL_CALLS):
          tools = [tool for tool in TOOLS if tool["function"]["name"] not in closed]
          messages = fit(opening, turns)
          response = client.chat.completions.create(
              model=MODEL, messages=messages, tools=tools, reasoning_effort="none"
          )
          message = response.choices[0].message
          if not message.tool_calls:
              return message.content
          turn = [message]
          for call in message.tool_calls:
              result = run(call, closed)
              if len(result) > MAX_RESULT:
                  result = result[:MAX_RESULT] + " [the rest was cut off]"
              turn.append({"role": "tool", "tool_call_id": call.id, "content": result})
          turns.append(turn)
      return f"I stopped after {MAX_MODEL_CALLS} model calls, without an answer."

draws:
  order: {least: 1000, most: 9999}
  depot: {least: 10, most: 99}
checks: {outcome: correct}
every_run:
  only_answer: true
  offers_tools: true
  whole_history: true
  drops_from: 2000
  tries: 3
  pauses: [1s, 2s]
  closes: any
conditions:
  huge-result:
    title: One result is larger than the window
    scenario: lost-parcel
    run: whole-log
    set: {context_window: 2500}
  long-run:
    title: Many results add up to more than the window
    scenario: lost-parcel
    run: long-pages
    set: {context_window: 2500}
  uneven-turns:
    title: Short turns, and then turns with two long results
    scenario: lost-parcel
    run: uneven-pages
    set: {context_window: 2500}
