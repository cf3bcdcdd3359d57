format: 1
title: Five workflows
summary: Code fixes the steps in advance, and calls a model only for the parts that need one.
tour: Workflow
order: 102
show: [diagram, transcript, predictions, meters, runs]

runs:
  one-call: {scenario: retrieval, set: {slip_rate: 20%}, trials: 300, label: One decision}
  three-votes: {scenario: voting, set: {slip_rate: 20%}, trials: 300, label: Three votes}

sections:
  - text: |
      In a **workflow**, code decides which model call comes next. The simplest is the **Prompt
      chain**, in which each call works on what the last one wrote. Step through as it answers a
      customer who wants a refund for a damaged lamp.
  - play: prompt-chain
  - text: |
      ## One step after another

      Each call in a chain is called a link. A link has one small job, so it is easy to test. But it
      must trust the link before it.

      In this run, the chain refuses a customer who is owed a refund. Find the first step that goes wrong.
  - find_fault:
      run: prompt-chain/carried-error
      question:
        ask: Which change would have caught the mistake?
        choices:
          - text: Use a stronger model for the decider, since it made the wrong decision.
            why: The decider reasoned correctly from a false fact sheet. A stronger model would get the same sheet.
          - text: Check that the fact sheet is valid JSON, with every field present.
            why: The sheet would pass that check. Its format was right, and two of its numbers were swapped.
          - text: Have code compare the fact sheet with the order's record.
            correct: true
            why: A check between two links is called a gate. It stops a mistake before later links build on it.
  - text: |
      ## Choose one branch

      A **Router** has a small model label the request. Code then sends the request to the
      specialist for that label. Read the label at {step router:a-label-comes-back}. Then switch to
      {run router/misroute}, to see what one wrong label does.
  - play: router
  - text: |
      ## Run every branch at once

      **Fan-out and gather** starts several different checks together, and waits for all of them.
      Watch the clock and the cost while the three checks run.
  - play: fan-out
  - text: |
      **Voting** also starts several calls together, but asks each of them the same question. Code
      then takes the commonest answer. In this run, one voter makes a mistake.
  - play: voting/one-slip
  - text: |
      How much does a vote help? Suppose that a model draws the wrong conclusion one time in five,
      and that the voters' mistakes are unrelated. Both are assumptions. This table plays many runs of
      a single decision, and of a vote.
  - trials: [one-call, three-votes]
  - question:
      ask: Three voters read the same damage report, and the report is false. What would make the vote come out right?
      choices:
        - text: Use nine voters instead of three.
          why: All nine would read the same false report. More voters help only against unrelated mistakes.
        - text: Accept a decision only if it is unanimous.
          why: This vote is already unanimous. The voters agree because they share a source.
        - text: Give each voter a different source of evidence.
          correct: true
          why: The false report then misleads only one voter, and the other two can outvote it.
  - text: |
      ## Repeat until it passes

      In **Evaluator and optimizer**, one model writes a draft and another reviews it. Code repeats
      the two calls until a draft passes. Read the review at
      {step evaluator-optimizer:sent-back-with-notes}. Then switch to
      {run evaluator-optimizer/never-good-enough}, to see why this loop needs a limit.
  - play: evaluator-optimizer
  - challenge:
      id: one-slow-branch
      title: One slow branch
      text: >-
        This fan-out waits for all three of its checks, so a slow warehouse leaves the customer with
        no answer. The refund does not depend on the stock check. Get the customer an answer when the
        warehouse hangs, without giving up on the carrier, whose report the refund does need.
      run: fan-out/straggler
      baseline: fan-out/normal
      goals: {outcome: correct}
      days:
        usual:
          title: Every service works
          faults: []
        warehouse:
          title: The warehouse takes 90 seconds to answer
          goals: {outcome: partial, time_under: 4.5x, most_model_calls: 7}
        slow-carrier:
          title: The carrier takes 4 seconds to answer
          faults: {tool: get_damage_report, latency: 4s}
        stumble:
          title: The carrier's first answer is an error
          faults: {tool: get_damage_report, error: 503 Service Unavailable, times: 1}
      controls: [tool_timeout, max_tool_failures, tool_retries]
      fixed: [model, drop_thoughts]
      hint: >-
        Start with a timeout that is a little longer than the slow carrier needs. Then open the
        warehouse's day, and count how often the stock check tries again. If you close a tool after
        one failure, the harness must retry the carrier's error itself.
      solution: {tool_timeout: 5s, max_tool_failures: 1, tool_retries: 1}
      why: >-
        The timeout turns the warehouse's silence into an error, so the gather can finish without it.
        Every retry waits for the timeout again, so the number of tries matters as much as the
        timeout does. One retry is enough to get past the carrier's error.
  - text: |
      ## What to keep

      | Pattern | Use it when | What it needs |
      |---|---|---|
      | Prompt chain | The steps are the same every time. | A check between the links |
      | Router | Requests fall into a few clear kinds. | A way to send a request back |
      | Fan-out and gather | The parts do not depend on each other. | A deadline |
      | Voting | Answers can be counted, and mistakes are unrelated. | Separate evidence for each voter |
      | Evaluator and optimizer | You can say what a good draft contains. | A rubric, and a limit on rounds |

      In [the tour of multi-agent patterns](/lessons/tour-multi-agent/), several agents share the
      work, and each has a context of its own.
