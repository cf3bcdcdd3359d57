format: 1
title: Review, with a cap
summary: Let a second model check each draft, and know when to stop.
order: 15
part: Build the patterns
lesson: tour-workflow

brief: |
  One model drafts a decision, and an **evaluator** reviews it. This code asks for the review, and
  then does not read it. So a wrong draft is still carried out.

  Make it a loop that always ends. Your code must reach the right decision for several businesses, unless
  a rule says to escalate. Keep the names `drafter` and `evaluator`.

  1. Give the evaluator the records and the draft. If it agrees, carry out the draft.
  2. If it does not agree, ask for a new draft. Give the drafter the review, as JSON.
  3. If the new draft has the same decision as the draft just before it, the two models are stuck.
     Escalate at once, with no more reviews.
  4. If the evaluator does not agree with the third draft, escalate.

hints:
  - |
    A review is a dict, such as `{"agrees": False, "reason": "..."}`. `if review:` is always true, so
    test `review["agrees"]`.
  - |
    Use `for _ in range(3):`, and escalate after the loop. For the next draft, send
    `records + "\n" + json.dumps(review)`.
  - |
    Keep the last decision in a variable. Compare it with `draft["decision"]` before you ask for the
    review.

starter: |
  import json

  from workshop import ACTIONS, DECISIONS, ENDING, POLICY, SOURCES
  from workshop import ask, ask_for, call_tool, facts_in

  DRAFTER = f"{POLICY} Give your decision and its reason."
  EVALUATOR = f"{POLICY} Check the draft against the records. Do you agree, and why?"
  WRITER = f"Carry out the decision that you are given. {ENDING}"


  def fetch_records(task):
      records = task
      for source in SOURCES:
          known = facts_in(records)
          arguments = {name: known[name] for name in source.takes}
          records += "\n" + call_tool(source.name, arguments)
      return records


  def write_draft(client, text):
      return ask_for(client, "drafter", DRAFTER, text, decision=DECISIONS, reason=str)


  def evaluate(client, records, draft):
      text = f"{records}\nThe draft: {json.dumps(draft)}"
      return ask_for(client, "evaluator", EVALUATOR, text, agrees=bool, reason=str)


  def carry_out(client, ruling, records):
      text = json.dumps(facts_in(records) | ruling)
      return ask(client, "writer", WRITER, text, ACTIONS)


  def escalate(reason):
      call_tool("escalate", {"reason": reason})
      return "A colleague will take this up."


  def agent(client, task):
      records = fetch_records(task)
      draft = write_draft(client, records)
      review = evaluate(client, records, draft)
      return carry_out(client, draft, records)

solution: |
  import json

  from workshop import ACTIONS, DECISIONS, ENDING, POLICY, SOURCES
  from workshop import ask, ask_for, call_tool, facts_in

  DRAFTER = f"{POLICY} Give your decision and its reason."
  EVALUATOR = f"{POLICY} Check the draft against the records. Do you agree, and why?"
  WRITER = f"Carry out the decision that you are given. {ENDING}"


  def fetch_records(task):
      records = task
      for source in SOURCES:
          known = facts_in(records)
          arguments = {name: known[name] for name in source.takes}
          records += "\n" + call_tool(source.name, arguments)
      return records


  def write_draft(client, text):
      return ask_for(client, "drafter", DRAFTER, text, decision=DECISIONS, reason=str)


  def evaluate(client, records, draft):
      text = f"{records}\nThe draft: {json.dumps(draft)}"
      return ask_for(client, "evaluator", EVALUATOR, text, agrees=bool, reason=str)


  def carry_out(client, ruling, records):
      text = json.dumps(facts_in(records) | ruling)
      return ask(client, "writer", WRITER, text, ACTIONS)


  def escalate(reason):
      call_tool("escalate", {"reason": reason})
      return "A colleague will take this up."


  def agent(client, task):
      records = fetch_records(task)
      feedback, turned_down = "", None
      for _ in range(3):
          draft = write_draft(client, records + feedback)
          if draft["decision"] == turned_down:
              return escalate("The drafter and the evaluator are stuck.")
          review = evaluate(client, records, draft)
          if review["agrees"]:
              return carry_out(client, draft, records)
          feedback = f"\nYour draft: {json.dumps(draft)}\nIts review: {json.dumps(review)}"
          turned_down = draft["decision"]
      return escalate("The evaluator turned down three drafts.")

conditions:
  good-day:
    title: The first draft is right
    world: refund-desk
    draws: {order: {least: 1000, most: 9999}, total_usd: {least: 20, most: 200}}
    checks:
      conversations:
        drafter: {count: 1}
        evaluator: {count: 1, gets: [decision, days_ago, damage_confirmed]}
  slipped-draft:
    title: The first draft is wrong
    world: pharmacy
    set: {case: too-soon}
    slips: 1
    checks:
      conversations:
        drafter: {count: 2, after: 1, gets: objection}
        evaluator: {count: 2, gets: [decision, days_since_fill]}
  stuck:
    title: The drafter gives the same decision again
    world: loan
    set: {case: low-score}
    slips: [1, 3, 5]
    checks:
      outcome: escalated
      conversations: {drafter: {count: 2}, evaluator: {count: 1}}
  third-draft:
    title: The evaluator agrees only with the third draft
    world: refund-desk
    slips: 3
    faults: {agent: evaluator, times: 2, returns: {agrees: false, reason: It could be better.}}
    checks:
      conversations: {drafter: {count: 3}, evaluator: {count: 3}}
  never-agrees:
    title: The drafts keep changing, and the evaluator never agrees
    world: pharmacy
    slips: [3, 7]
    faults: {agent: evaluator, returns: {agrees: false, reason: It could be better.}}
    checks:
      outcome: escalated
      conversations:
        drafter: {count: 3, after: 1, gets: objection}
        evaluator: {count: 3}
