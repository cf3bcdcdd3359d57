format: 1
title: Put gates in a chain
summary: Code checks each link's input before the next model trusts it.
order: 11
part: Build the patterns
lesson: tour-workflow

brief: |
  This code is a **chain**. It fetches the records. One model copies their facts to a sheet, a second
  model decides from the sheet, and a third acts. If the sheet is wrong, the answer is wrong too.

  A **gate** is code that checks the work between two links. Add two gates. A model must take
  the right decision for several businesses, such as a pharmacy and a shop, unless a rule says to escalate.

  1. If a look-up raises `ToolError`, try it again, up to 3 tries in all.
  2. **The first gate.** If all 3 tries fail, escalate. Do not call any model.
  3. The agent named `extractor` writes the sheet. Keep this name.
  4. **The second gate.** Each fact in `FACTS` must be the same on the sheet as in the records.
     If one is different or missing, ask `extractor` for a second sheet.
  5. If the second sheet is also wrong, escalate. No model may decide from a wrong sheet.

hints:
  - |
    `facts_in(records)` gives the true facts as a dict. The sheet is a dict too, and a missing fact is
    `None` in it. You do not need a model to compare them.
  - |
    Put `call_tool` in a loop of three tries, with `try` and `except ToolError`. When the loop ends with
    no result, `agent` must return `escalate("...")`.
  - |
    Write `for _ in range(2):` round the call to `extract`. If
    `all(sheet[name] == true[name] for name in FACTS)`, decide and return. Escalate after the loop.

starter: |
  import json

  from workshop import ACTIONS, DECISIONS, ENDING, FACTS, POLICY, SOURCES
  from workshop import ToolError, ask, ask_for, call_tool, facts_in

  EXTRACTOR = "Copy the facts in the records to a fact sheet."
  DECIDER = f"{POLICY} Give your decision and its reason."
  WRITER = f"Carry out the decision that you are given. {ENDING}"


  def fetch_records(task):
      records = task
      for source in SOURCES:
          known = facts_in(records)
          arguments = {name: known[name] for name in source.takes}
          records += "\n" + call_tool(source.name, arguments)
      return records


  def extract(client, records):
      fields = dict.fromkeys(FACTS, object)
      return ask_for(client, "extractor", EXTRACTOR, records, **fields)


  def decide_and_act(client, sheet):
      text = json.dumps(sheet)
      ruling = ask_for(client, "decider", DECIDER, text, decision=DECISIONS, reason=str)
      return ask(client, "writer", WRITER, json.dumps(sheet | ruling), ACTIONS)


  def escalate(reason):
      call_tool("escalate", {"reason": reason})
      return "A colleague will take this up."


  def agent(client, task):
      records = fetch_records(task)
      sheet = extract(client, records)
      return decide_and_act(client, sheet)

solution: |
  import json

  from workshop import ACTIONS, DECISIONS, ENDING, FACTS, POLICY, SOURCES
  from workshop import ToolError, ask, ask_for, call_tool, facts_in

  EXTRACTOR = "Copy the facts in the records to a fact sheet."
  DECIDER = f"{POLICY} Give your decision and its reason."
  WRITER = f"Carry out the decision that you are given. {ENDING}"


  def look_up(name, arguments):
      for _ in range(2):
          try:
              return call_tool(name, arguments)
          except ToolError:
              continue
      return call_tool(name, arguments)  # the third try


  def fetch_records(task):
      records = task
      for source in SOURCES:
          known = facts_in(records)
          arguments = {name: known[name] for name in source.takes}
          records += "\n" + look_up(source.name, arguments)
      return records


  def extract(client, records):
      fields = dict.fromkeys(FACTS, object)
      return ask_for(client, "extractor", EXTRACTOR, records, **fields)


  def decide_and_act(client, sheet):
      text = json.dumps(sheet)
      ruling = ask_for(client, "decider", DECIDER, text, decision=DECISIONS, reason=str)
      return ask(client, "writer", WRITER, json.dumps(sheet | ruling), ACTIONS)


  def escalate(reason):
      call_tool("escalate", {"reason": reason})
      return "A colleague will take this up."


  def agent(client, task):
      try:
          records = fetch_records(task)
      except ToolError as error:  # the first gate
          return escalate(f"A look-up failed: {error}")
      true = facts_in(records)
      for _ in range(2):
          sheet = extract(client, records)
          if all(sheet[name] == true[name] for name in FACTS):  # the second gate
              return decide_and_act(client, sheet)
      return escalate("Two fact sheets were wrong.")

conditions:
  good-day:
    title: Nothing goes wrong
    world: pharmacy
    draws: {tablets: {least: 10, most: 90}}
    checks:
      conversations: {extractor: {count: 1}, deciders: {}}
  false-sheet:
    title: The first sheet has a false fact
    world: refund-desk
    set: {case: too-late}
    faults:
      agent: extractor
      times: 1
      returns: {order: 4417, total_usd: 89, status: delivered, days_ago: 4, tracking: PX-88412, damage_confirmed: true}
    checks:
      conversations: {extractor: {count: 2}, deciders: {}}
  missing-fact:
    title: Every sheet leaves out a fact
    world: pharmacy
    set: {case: too-soon}
    faults:
      agent: extractor
      returns: {need: refill, rx: RX-2210, patient: P-77, drug: warfarin, tablets: 28, refills_left: 2, days_since_fill: 6}
    checks:
      outcome: escalated
      conversations: {extractor: {count: 2}, deciders: {count: 0}}
  blip:
    title: A look-up fails twice, and then works
    world: pharmacy
    set: {case: none-left}
    faults: {tool: get_prescription, error: 503 Service Unavailable, times: 2}
    checks:
      calls: {get_prescription: 3}
  outage:
    title: A look-up fails every time
    world: refund-desk
    faults: {tool: get_delivery, error: 503 Service Unavailable}
    checks: {outcome: escalated, calls: {get_delivery: 3}, most_model_calls: 0}
