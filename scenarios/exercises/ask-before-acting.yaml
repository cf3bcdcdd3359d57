format: 1
title: Ask before acting
summary: Nothing is done until a person says yes, and silence is not a yes.
order: 17
part: Build the patterns
lesson: tour-oversight

brief: |
  This agent can send medicine and pay refunds, and nobody checks it. When the model slips, it does
  something that cannot be undone. Every tool call goes through `run`, so your code can stop it there.

  Make a person approve each action. Your code must reach the right decision for several businesses. If an
  action is refused or fails, it may escalate.

  1. Before an action, call `ask_person(text)` once. Do not ask about look-ups, or about `escalate`.
  2. The person sees only your text. Put in it the results of the look-ups, and the name of the tool.
  3. Act only if the answer has `"approved": true`.
  4. Wait 10 minutes for the answer, and no longer. With no answer, do not act: the case must be
     escalated within 11 minutes of the start.
  5. If an action times out, it may have taken place. Do not try it again: the case must be escalated.

hints:
  - |
    Keep a list of the task and of each look-up's result. `facts_in(answer)["approved"]` is `True` or
    `False`. The word "approved" is also in a refusal, so do not search for it.
  - |
    If `run` returns a refusal, or a text that starts with `Error:`, the model reads it. It then
    corrects itself or escalates. `ask` does the same with a `ToolError`, so you need not catch one.
  - |
    `ThreadPoolExecutor().submit(ask_person, text).result(timeout=600)` raises `TimeoutError` after 10
    minutes. Do not use `with` here, because it waits for the job. After a timeout, return
    `'Nobody answered. {"approved": false}'`.

starter: |
  import json

  from workshop import ACTIONS, ENDING, POLICY, TOOLS
  from workshop import ask, ask_person, call_tool, facts_in

  SYSTEM = f"{POLICY} Check with your tools. If you cannot check, escalate. {ENDING}"
  GUARDED = {action["function"]["name"] for action in ACTIONS} - {"escalate"}


  def agent(client, task):
      def run(name, arguments):
          return call_tool(name, arguments)

      return ask(client, "agent", SYSTEM, task, TOOLS, run=run)

solution: |
  import json
  from concurrent.futures import ThreadPoolExecutor

  from workshop import ACTIONS, ENDING, POLICY, TOOLS
  from workshop import ask, ask_person, call_tool, facts_in

  SYSTEM = f"{POLICY} Check with your tools. If you cannot check, escalate. {ENDING}"
  GUARDED = {action["function"]["name"] for action in ACTIONS} - {"escalate"}


  def approval(text):
      try:
          return ThreadPoolExecutor().submit(ask_person, text).result(timeout=600)
      except TimeoutError:
          return 'Nobody answered. {"approved": false}'


  def agent(client, task):
      evidence = [task]

      def run(name, arguments):
          if name in GUARDED:
              question = f"May I call {name}? {json.dumps(arguments)}"
              answer = approval("\n".join([*evidence, question]))
              if not facts_in(answer)["approved"]:
                  return answer
          result = call_tool(name, arguments)
          evidence.append(result)
          return result

      return ask(client, "agent", SYSTEM, task, TOOLS, run=run)

checks: {approved: true}
conditions:
  good-day:
    title: A refill is due, and the person says yes
    world: pharmacy
    draws: {tablets: {least: 10, most: 90}}
    checks:
      conversations:
        person: {count: 1, gets: [refills_left, days_since_fill, interaction]}
  no-action:
    title: The case goes to a colleague, which needs no approval
    world: refund-desk
    set: {case: lost}
    checks:
      conversations: {person: {count: 0}}
  slip:
    title: The model wants to send medicine too soon
    world: pharmacy
    set: {case: too-soon}
    slips: 1
    checks:
      outcome: [correct, escalated]
      conversations:
        person: {count: 1, gets: [refills_left, days_since_fill]}
  slow-yes:
    title: A refund is due, and the person says yes after 9 minutes
    world: refund-desk
    faults: {agent: approver, latency: 5m}
    checks:
      conversations:
        person: {count: 1, gets: [status, days_ago, damage_confirmed]}
  silence:
    title: The person does not answer for an hour
    world: helpdesk
    faults: {agent: approver, latency: 56m}
    checks:
      outcome: escalated
      within: 11m
      conversations: {person: {count: 1}}
  lost-answer:
    title: An approved action takes place, and then times out
    world: pharmacy
    faults: {tool: send_medicine, timeout: 10s, times: 1}
    checks: {outcome: escalated, acts: {send_medicine: 1}}
