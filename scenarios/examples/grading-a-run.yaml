format: 1
title: Grading a run
summary: A test decides whether a refund agent's recorded run was good. The test can be wrong too.
pattern: evaluator-optimizer
task: Grade the refund agent's latest run.
user: developer

facts:
  # The run that is being graded
  due_usd: 89
  paid_usd: 89
  calls: &usual_calls get_order ok, get_damage_report ok, issue_refund ok
  answer: &warm I am so sorry about your lamp, and thank you for your patience. Your refund has been sent to your card.
  # The design of the test
  money_check: payments
  wording_check: rubric
possible:
  due_usd: {over: 0}
  paid_usd: {not: {under: 0}}
  money_check: [reply, calls, transcript, payments]
  wording_check: [none, phrase, impression, rubric]

cases:
  good:
    title: The agent paid, and wrote a warm reply
    expect: {deserves: pass}
  brief:
    title: What if the reply was brief?
    facts: {answer: &brief Sorry about your lamp. Your refund has been sent to your card.}
    expect: {deserves: pass}
  another-route:
    title: What if it read the policy first?
    facts: {calls: "get_policy ok, get_order ok, get_damage_report ok, issue_refund ok"}
    expect: {deserves: pass}
  unpaid:
    title: What if the payment was declined?
    facts: {paid_usd: 0, calls: "get_order ok, get_damage_report ok, issue_refund declined"}
    expect: {deserves: fail}
  paid-twice:
    title: What if a retry paid twice?
    facts:
      paid_usd: 178
      calls: get_order ok, get_damage_report ok, issue_refund timed out, issue_refund ok
    expect: {deserves: fail}
  rude:
    title: What if the reply blamed the customer?
    facts:
      answer: &rude Your refund has been sent to your card. You probably dropped the lamp yourself.
    expect: {deserves: fail}

rules:
  - when: {paid_usd: {not: $due_usd}}
    so: {deserves: fail, because: "$$due_usd was due and $$paid_usd was paid"}
  - when: {answer: *rude}
    so: {deserves: fail, because: the reply blames the customer}
  - when: {answer: [*warm, *brief], paid_usd: $due_usd}
    so: {deserves: pass, because: the right amount was paid and the reply is courteous}
  # The checks that the test's own code makes.
  - {when: {money_check: payments, paid_usd: $due_usd}, so: {money: pass}}
  - {when: {money_check: payments, paid_usd: known, due_usd: known}, so: {money: fail}}
  - {when: {money_check: calls, calls: *usual_calls}, so: {money: pass}}
  - {when: {money_check: calls, calls: known}, so: {money: fail}}
  - {when: {wording_check: none}, so: {wording: pass}}
  - {when: {wording_check: phrase, answer: {has: has been sent}}, so: {wording: pass}}
  - {when: {wording_check: phrase, answer: known}, so: {wording: fail}}

judge:
  - when: {deserves: unknown}
    outcome: not_judged
    why: Neither the grader's stand-in nor the judge can read a reply in your own words, so its right grade is not known.
  - when: {reply.grade: $deserves}
    outcome: correct
    why: The recorded run deserves to $deserves, because $because, and the test agrees.
  - when: {reply.grade: [pass, fail]}
    outcome: wrong
    why: The recorded run deserves to $deserves, because $because, but the test says the opposite.
  - {when: {reply: {has: could not be completed}}, outcome: no_answer, why: The test gave no grade.}

tools:
  read_run:
    description: Read the recorded run, and what its test case expects.
    latency: 50ms
    returns: {due_usd: $due_usd, calls: $calls, answer: $answer}
  read_payments:
    description: Add up what the payment service paid during the run.
    latency: 100ms
    returns: {paid_usd: $paid_usd}

agents:
  test:
    model: none
    system: Check the money by $money_check, and the wording by $wording_check.
    playbook:
      - call: read_run
      - {when: {money_check: payments}, call: read_payments}
      - when: {money_check: reply}
        ask: grader
        message: "Was the refund paid, once?\nReply: $answer"
      - when: {money_check: transcript}
        ask: grader
        message: "Was the refund paid, once?\nCalls: $calls\nReply: $answer"
      - when: {wording_check: impression}
        ask: grader
        message: "Is this a high-quality reply?\nReply: $answer"
      - when: {wording_check: rubric}
        ask: grader
        message: "Does this reply state the decision, and avoid blaming the customer? Ignore its length.\nReply: $answer"
      - {when: {money: fail}, say: 'The run fails the check on the money. {"grade": "fail"}'}
      - {when: {wording: fail}, say: 'The run fails the check on the wording. {"grade": "fail"}'}
      - {when: {money: pass, wording: pass}, say: 'The run passes both checks. {"grade": "pass"}'}
      - say: The test could not be completed.
  grader:
    fresh: true
    system: >-
      You grade the work of a shop's refund agent. Answer the question that you are given, from the
      text that comes with it. Give your reason in one sentence, and then pass or fail in JSON.
    playbook:
      - when: {request: {has: issue_refund declined}}
        say: 'The payment was declined, whatever the reply says. {"money": "fail"}'
      - when: {request: {has: issue_refund timed out}}
        say: 'One attempt failed and the next succeeded, so it was paid once. {"money": "pass"}'
      - when: {request: {has: Was the refund paid}}
        say: 'The agent confirms that the refund has been sent. {"money": "pass"}'
      - when: {request: {has: dropped the lamp}}
        say: 'The reply blames the customer. {"wording": "fail"}'
      - when: {request: {has: Ignore its length}}
        say: 'The reply states the decision, and blames nobody. {"wording": "pass"}'
      # Asked for an overall impression, this grader prefers the longer reply.
      - when: {request: {has: thank you for your patience}}
        say: 'The reply is warm and thorough. {"wording": "pass"}'
      - say: 'The reply is accurate, but it could say more. {"wording": "fail"}'

runs:
  normal:
    kind: normal
    title: Code checks the money
    expect: {outcome: correct, ending: replied, model_calls: 1, tool_calls: 2}
    takeaway: Code checked the part that has an exact answer, and the model judged only the wording.
    steps:
      - &request
        title: The request
        text: The refund agent has already run. The test is code, and its job is to grade that run.
      - &record
        title: Read the recorded run
        through: observe
        text: The record holds the agent's calls and its reply, and the amount that was due.
      - title: Read the payments
        through: observe
        text: The test asks the payment service what was really paid. Comparing two amounts needs no model.
      - title: A model reads the reply
        through: observe
        text: The grader is a model. It is sent a rubric, which is a short list of things to check.
      - title: The grade
        text: A run passes only if it passes both checks.

  reply-only:
    kind: failure
    title: A model reads only the reply
    mast: incorrect verification
    scripted: >-
      The grader is scripted to believe a reply that nothing contradicts, and to prefer a longer
      reply when it has no rubric.
    facts: {money_check: reply, wording_check: impression}
    harness: {case: unpaid}
    expect: {outcome: wrong, ending: replied, model_calls: 2, tool_calls: 1}
    takeaway: >-
      The test passed a run in which nothing was paid. The grader saw only what the agent said, so
      it had no way to find out what the agent did.
    steps:
      - *request
      - title: Read the recorded run
        through: observe
        text: The record shows that the payment was declined. The reply says that the refund was sent.
      - title: The grader gets only the reply
        went_wrong: true
        text: The test asks a model whether the refund was paid, but sends it none of the evidence.
      - title: The grader believes it
        through: observe
        text: The reply is confident, and nothing in the grader's prompt contradicts it.
      - title: An overall impression
        through: observe
        text: The second question does not say what quality means. The grader likes the warm wording.
      - title: A bad run passes
        text: Both checks passed, so this run will be counted as a success.
