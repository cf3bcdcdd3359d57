format: 1
title: Lead a team of workers
summary: A lead model chooses the work, and your code runs three workers at a time.
order: 16
part: Build the patterns
lesson: tour-multi-agent

brief: |
  In this code, a **lead** model chooses which **workers** it needs, and writes a brief for each. To
  the lead, a worker is a tool. The code runs the workers one after another, which is slow. And if
  one worker fails, the whole program stops.

  Fix both problems. Your code must reach the right decision at a helpdesk and in a bank.

  1. Run only the workers that the lead asks for. The lead has no look-up tools of its own.
  2. Give each worker the lead's brief. Do not give it the policy.
  3. When the lead asks for many workers, run 3 at the same time, but never more than 3.
  4. A worker's model may raise `APIStatusError`. Then send the lead `Error: ` and the error's text as
     the result. The lead will ask again, or escalate. Do not try again in your own code.
  5. Keep the workers' names, such as `get_score_worker`.

hints:
  - |
    Catch `APIStatusError` in `delegate`, round the call to `ask`. Return `f"Error: {error}"`.
  - |
    `ThreadPoolExecutor(3)`, from `concurrent.futures`, runs at most three jobs at a time. With
    `asyncio`, an `asyncio.Semaphore(3)` does the same.
  - |
    Inside `with ThreadPoolExecutor(3) as pool:`, write
    `results = list(pool.map(lambda call: delegate(client, call), reply.tool_calls))`.

starter: |
  import json

  from workshop import ACTIONS, ENDING, MODEL, POLICY, SOURCES
  from workshop import APIStatusError, ask, call_tool, tool

  LEAD = f"{POLICY} Brief the workers that you need. If they fail, escalate. {ENDING}"
  WORKER = "Make your check, and report what it found as JSON."
  WORKERS = {f"{source.name}_worker": source for source in SOURCES}
  TEAM = [
      tool(name, f"Finds {', '.join(source.gives)}.", "brief")
      for name, source in WORKERS.items()
  ]


  def delegate(client, call):
      name, arguments = call.function.name, json.loads(call.function.arguments)
      if name not in WORKERS:  # the lead acts, or escalates
          return call_tool(name, arguments)
      return ask(client, name, WORKER, arguments["brief"], [WORKERS[name].tool])


  def agent(client, task):
      messages = [{"role": "system", "content": LEAD}, {"role": "user", "content": task}]
      for _ in range(10):
          response = client.chat.completions.create(
              model=MODEL, user="lead", messages=messages, tools=TEAM + ACTIONS
          )
          reply = response.choices[0].message
          if not reply.tool_calls:
              return reply.content
          results = [delegate(client, call) for call in reply.tool_calls]
          messages.append(reply)
          for call, result in zip(reply.tool_calls, results):
              messages.append({"role": "tool", "tool_call_id": call.id, "content": result})

solution: |
  import json
  from concurrent.futures import ThreadPoolExecutor

  from workshop import ACTIONS, ENDING, MODEL, POLICY, SOURCES
  from workshop import APIStatusError, ask, call_tool, tool

  LEAD = f"{POLICY} Brief the workers that you need. If they fail, escalate. {ENDING}"
  WORKER = "Make your check, and report what it found as JSON."
  WORKERS = {f"{source.name}_worker": source for source in SOURCES}
  TEAM = [
      tool(name, f"Finds {', '.join(source.gives)}.", "brief")
      for name, source in WORKERS.items()
  ]


  def delegate(client, call):
      name, arguments = call.function.name, json.loads(call.function.arguments)
      if name not in WORKERS:  # the lead acts, or escalates
          return call_tool(name, arguments)
      try:
          return ask(client, name, WORKER, arguments["brief"], [WORKERS[name].tool])
      except APIStatusError as error:
          return f"Error: {error}"  # the lead chooses what to do next


  def agent(client, task):
      messages = [{"role": "system", "content": LEAD}, {"role": "user", "content": task}]
      for _ in range(10):
          response = client.chat.completions.create(
              model=MODEL, user="lead", messages=messages, tools=TEAM + ACTIONS
          )
          reply = response.choices[0].message
          if not reply.tool_calls:
              return reply.content
          with ThreadPoolExecutor(3) as pool:
              results = list(pool.map(lambda call: delegate(client, call), reply.tool_calls))
          messages.append(reply)
          for call, result in zip(reply.tool_calls, results):
              messages.append({"role": "tool", "tool_call_id": call.id, "content": result})

conditions:
  good-day:
    title: The lead needs two workers, one after the other
    world: helpdesk
    draws: {failures: {least: 1, most: 9}}
    checks:
      conversations:
        deciders: {never_gets: [get_last_sign_in, read_auth_log, get_device, probe_gateway]}
        workers: {count: 2, never_gets: policy}
        read_auth_log_worker: {gets: login}
  one-failure:
    title: A worker fails once
    world: helpdesk
    set: {case: old-certificate}
    faults: {agent: get_device_worker, error: 503 Service Unavailable, times: 1}
    checks:
      conversations:
        get_device_worker: {count: 2}
  five-workers:
    title: The lead asks for five workers at once
    world: loan
    set: {case: in-debt}
    checks:
      conversations:
        workers: {count: 5, at_once: 3, gets: applicant, never_gets: policy}
  outage:
    title: A worker fails every time
    world: helpdesk
    faults: {agent: read_auth_log_worker, error: 503 Service Unavailable}
    checks:
      outcome: escalated
      conversations:
        read_auth_log_worker: {count: 3}
