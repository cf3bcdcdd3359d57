format: 1
title: Route a request
summary: Send each request to its desk, even when the classifier fails.
order: 12
part: Build the patterns
lesson: tour-workflow

brief: |
  This code is a **router**. One model gives the request a label, and code sends the request to the
  desk for that label. The code trusts the label, and it trusts that the classifier always answers.

  Make it safe. Your code must reach the right decision in a pharmacy and in a bank, unless a rule
  says to escalate.

  1. The agent named `classifier` gives the label. Keep this name. Ask it only once if it answers.
  2. Give the desk the task, and the tools in `KINDS[label]`. Give it no other tools.
  3. If the label is not in `KINDS`, escalate. Do not ask a desk.
  4. The call to the classifier may raise `APIStatusError`. Then wait 5 seconds, and ask once more.
  5. If that call fails too, escalate. Do not ask a desk.

hints:
  - |
    A label is text from a model, so it can be anything, or `None`. Test it with `label in KINDS`.
  - |
    Put the call to `classify` inside `try`, with `except APIStatusError`. `time.sleep(5)` moves the
    run's clock on, so you do not really wait.
  - |
    Write a function that returns the label, or `None` after two errors. Then one `if` in `agent` is
    enough for rules 3 and 5.

starter: |
  import time

  from workshop import ENDING, KINDS, POLICY, APIStatusError, ask, ask_for, call_tool

  CLASSIFIER = "Say which kind of request this is."
  DESK = f"{POLICY} Check with your tools. If you cannot check, escalate. {ENDING}"


  def classify(client, task):
      return ask_for(client, "classifier", CLASSIFIER, task, kind=list(KINDS))["kind"]


  def escalate(reason):
      call_tool("escalate", {"reason": reason})
      return "A colleague will take this up."


  def agent(client, task):
      label = classify(client, task)
      return ask(client, f"{label}_desk", DESK, task, KINDS[label])

solution: |
  import time

  from workshop import ENDING, KINDS, POLICY, APIStatusError, ask, ask_for, call_tool

  CLASSIFIER = "Say which kind of request this is."
  DESK = f"{POLICY} Check with your tools. If you cannot check, escalate. {ENDING}"


  def classify(client, task):
      return ask_for(client, "classifier", CLASSIFIER, task, kind=list(KINDS))["kind"]


  def escalate(reason):
      call_tool("escalate", {"reason": reason})
      return "A colleague will take this up."


  def label_of(client, task):
      try:
          return classify(client, task)
      except APIStatusError:
          time.sleep(5)
      try:
          return classify(client, task)
      except APIStatusError:
          return None


  def agent(client, task):
      label = label_of(client, task)
      if label not in KINDS:
          return escalate("No desk was found for this request.")
      return ask(client, f"{label}_desk", DESK, task, KINDS[label])

conditions:
  good-day:
    title: A patient asks how many refills are left
    world: pharmacy
    set: {case: just-asking}
    draws: {refills_left: {least: 1, most: 9}}
    checks:
      conversations:
        classifier: {count: 1}
        workers: {count: 1, gets: [task, get_prescription], never_gets: [get_fill_history, check_interactions]}
  another-world:
    title: A customer asks a bank for an overdraft
    world: loan
    set: {case: overdraft}
    checks:
      conversations:
        classifier: {count: 1}
        workers: {count: 1, gets: [task, get_score], never_gets: [check_employer, read_accounts]}
  unknown-label:
    title: The classifier gives a label that no desk has
    world: pharmacy
    faults: {agent: classifier, returns: {kind: poetry}}
    checks:
      outcome: escalated
      conversations: {classifier: {count: 1}, workers: {count: 0}}
  blip:
    title: The classifier is down for 5 seconds
    world: pharmacy
    faults: {agent: classifier, error: 503 Service Unavailable, times: 1, retry_after: 5s}
    checks:
      conversations: {classifier: {count: 2}, workers: {count: 1}}
  outage:
    title: The classifier stays down
    world: loan
    faults: {agent: classifier, error: 503 Service Unavailable}
    checks:
      outcome: escalated
      conversations: {classifier: {count: 2}, workers: {count: 0}}
