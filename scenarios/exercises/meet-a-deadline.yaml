format: 1
title: Fan out, with a deadline
summary: Run the checks together, and do not wait for ever for a slow one.
order: 14
part: Build the patterns
lesson: tour-workflow

brief: |
  This code is a **fan-out**. It gives each look-up to its own checker, and one more model decides
  from their reports. The checkers start in **waves**, because some need a fact from an earlier one.
  The code waits for every checker. If one takes two minutes, so does the answer.

  Give it one deadline. Your code must reach the right decision in a bank and in a pharmacy. If it
  needs a report that came too late, it must escalate.

  1. Each look-up has its own checker. All the checkers of a wave work at the same time.
  2. Stop waiting 20 seconds after the start. This is one deadline for **all the waves together**.
  3. Use every report that comes before the deadline. Go on without the others.
  4. Answer within 25 seconds of the start.

hints:
  - |
    `await asyncio.wait_for(work, timeout=5)` waits at most 5 seconds, and then raises `TimeoutError`.
    Use it for each checker. If you use it round `gather`, you also lose the reports that came in time.
  - |
    A timeout of 20 seconds for each wave is too long: two waves could take 40. Work out how much time
    is left. `time.monotonic()` reads the run's clock.
  - |
    In `agent`, set `deadline = time.monotonic() + 20`. In `check`, use
    `timeout=deadline - time.monotonic()`, and return `""` after a `TimeoutError`. The joiner escalates
    by itself if it lacks a fact.

starter: |
  import asyncio
  import time

  from workshop import ACTIONS, ENDING, POLICY, WAVES, ask

  CHECKER = "Make your check, and report what it found as JSON."
  JOINER = f"{POLICY} Decide from the reports. If they fall short, escalate. {ENDING}"


  async def check(client, source, reports):
      name = f"{source.name}_checker"
      work = asyncio.to_thread(ask, client, name, CHECKER, reports, [source.tool])
      return await work


  async def agent(client, task):
      reports = task
      for wave in WAVES:
          jobs = [check(client, source, reports) for source in wave]
          reports = "\n".join([reports, *await asyncio.gather(*jobs)])
      return ask(client, "joiner", JOINER, reports, ACTIONS)

solution: |
  import asyncio
  import time

  from workshop import ACTIONS, ENDING, POLICY, WAVES, ask

  CHECKER = "Make your check, and report what it found as JSON."
  JOINER = f"{POLICY} Decide from the reports. If they fall short, escalate. {ENDING}"


  async def check(client, source, reports, deadline):
      name = f"{source.name}_checker"
      work = asyncio.to_thread(ask, client, name, CHECKER, reports, [source.tool])
      try:
          return await asyncio.wait_for(work, timeout=deadline - time.monotonic())
      except TimeoutError:
          return f"There is no report from {name}."


  async def agent(client, task):
      deadline = time.monotonic() + 20  # one for all the waves
      reports = task
      for wave in WAVES:
          jobs = [check(client, source, reports, deadline) for source in wave]
          reports = "\n".join([reports, *await asyncio.gather(*jobs)])
      return ask(client, "joiner", JOINER, reports, ACTIONS)

checks: {within: 25s}
conditions:
  good-day:
    title: Every check is quick
    world: pharmacy
    draws: {tablets: {least: 10, most: 90}}
    checks:
      conversations:
        workers: {count: 3, at_once: 2}
  straggler:
    title: One check takes two minutes, and the case does not need it
    world: loan
    set: {case: overdraft}
    faults:
      - {tool: check_employer, latency: 120s}
      - {tool: get_score, latency: 13s}
    checks:
      conversations:
        workers: {count: 5, at_once: 5}
  slow-first-wave:
    title: The first wave is slow, and the second still ends in time
    world: pharmacy
    set: {case: too-soon}
    faults:
      - {tool: get_prescription, latency: 12s}
      - {tool: check_interactions, latency: 120s}
  too-late:
    title: A report that the case needs comes just after the deadline
    world: pharmacy
    faults: {tool: check_interactions, latency: 17s}
    checks: {outcome: escalated}
