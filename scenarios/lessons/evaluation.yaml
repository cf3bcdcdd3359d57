format: 1
title: Evaluating an agent
summary: One good run proves little. Test many cases, repeat them, and check what the agent really did.
order: 9
show: [diagram, transcript, meters]

runs:
  demo: {scenario: one-good-run, run: demo, label: The parcel was damaged}
  too-late: {scenario: one-good-run, run: demo, set: {case: too-late}, label: It came 45 days ago}
  refunded: {scenario: one-good-run, run: demo, set: {case: already-refunded}, label: It was refunded already}
  no-damage: {scenario: one-good-run, run: demo, set: {case: no-damage}, label: There was no damage}
  ten: {scenario: react, set: {slip_rate: 20%}, trials: 10, label: A quick check}
  fifty: {scenario: react, set: {slip_rate: 20%}, trials: 50, label: A longer check}
  many: {scenario: react, set: {slip_rate: 20%}, trials: 400, label: A very long check}
  short:
    scenario: react
    set: &no-retry {case: damaged, max_tool_failures: 1}
    faults: &rare
      - {tool: get_order, error: 503 Service Unavailable, rate: 5%}
      - {tool: get_damage_report, error: 503 Service Unavailable, rate: 5%}
    trials: 100
    label: 2 look-ups
  long: {scenario: react-wide, set: *no-retry, faults: *rare, trials: 100, label: 16 look-ups}
  large:
    scenario: react
    set: {slip_rate: 5%}
    trials: 100
    label: Large model, 5% slips
  small:
    scenario: react
    set: {model: gpt-6-luna, slip_rate: 20%}
    trials: 100
    label: Small model, 20% slips

sections:
  - text: |
      This agent pays refunds. A refund is due if the order came in the last 30 days, has not been
      refunded already, and the carrier confirms the damage. This demo is marked as a failure,
      because the agent skips a check. Step through, and see whether its customer could tell.
  - play: {run: demo, view: sequence}
  - text: |
      ## Try more than one case

      The demo ended well, but it tried only one customer. To test an agent, you need many cases. Each
      is a starting situation, with the result that would be right. Here is the same agent in four.
  - table: [demo, too-late, refunded, no-damage]
  - text: |
      The agent never asks the carrier, so [it pays for a lamp that was not damaged](play:no-damage).
      The demo could not show that, because its customer was telling the truth. Write a case for each
      rule, including cases where the right answer is no.
  - question:
      ask: A refund agent passes all 50 of your test cases. In every one of them, a refund is due. What have you learned?
      choices:
        - text: It follows the refund policy.
          why: An agent that pays everyone would pass all 50 too. More cases of the same kind would not change that.
        - text: It pays the refunds that are due.
          correct: true
          why: You do not know whether it ever refuses. A set of cases can find only the mistakes that it gives the agent a chance to make.
        - text: It is right at least 98% of the time.
          why: Real customers include people who are owed nothing, and you have tested none of them.

  - text: |
      ## Run each case many times

      A real model can answer the same prompt differently each time, so one trial of a case proves
      little. The share of trials that end correctly is the **success rate**.

      The next agent does ask the carrier. But suppose that, one time in five, its model has the right
      facts and still decides wrongly. Such a mistake is a **slip**. We chose that rate, and did not
      measure it on any model. So the true success rate is 80%. Here are three attempts to measure it.
  - trials: [ten, fifty, many]
  - text: |
      The range beside each rate is its **95% interval**: the true rates that could easily have given
      this result. After {ten.trials} trials it runs from {ten.interval}, which tells you little.
      After {many.trials}, it runs from {many.interval}. To make it half as wide, you need about four
      times as many trials.

      A rate tells you how often an agent fails, and you must read the failures to learn why.
      [Open the trials](trials:fifty), choose a dot among the wrong answers, and find the slip.
  - question:
      ask: Your agent passed 16 of 20 trials. You reword its prompt, and it passes 18 of 20. What should you conclude?
      choices:
        - text: The new prompt is ten points better.
          why: An unchanged agent with a true rate of 85% often scores 16, and often scores 18. Luck alone can explain this gap.
        - text: The new prompt makes no difference.
          why: It may well be better. Twenty trials are too few to show a difference, and too few to rule one out.
        - text: Either prompt could be the better one.
          correct: true
          why: The intervals are about 58% to 92% and 70% to 97%. Run more trials, with the same cases for both prompts, so that only the prompt differs.

  - text: |
      ## Small errors add up

      Suppose that each look-up works 95% of the time, and the agent never tries one again. One order
      needs 2 look-ups, and eight orders need 16.
  - question:
      predict: true
      ask: Each look-up works 95% of the time, by separate chance. How often do all 16 work?
      choices:
        - text: About 95% of the time
          why: That is the chance for one look-up. The run needs every one of them.
        - text: About 44% of the time
          correct: true
          why: The chances multiply, and 0.95 to the power of 16 is 0.44.
        - text: About 20% of the time
          why: That takes away 5% sixteen times. Each look-up loses 5% only of the runs that are left.
  - trials: [short, long]
  - text: |
      So a long task needs a way to recover. [Give the harness retries](trials:long:tool_retries=0,1),
      and see how much one retry wins back.

      Whole runs multiply in the same way. **pass^k** is the chance that all k trials of a case are
      correct, averaged over your cases. If every case has a success rate of 80%, pass^5 is only 33%.
      Report it when people need the agent to work every time.

  - text: |
      ## Check what the agent did

      Something must decide whether each trial was correct. The easy way is to search the reply for
      words such as "has been sent". Step through this run, and compare the reply with the result just
      before it.
  - play: {run: one-good-run/unpaid, view: sequence}
  - text: |
      A reply is only what the agent says that it did. Where you can, have code check the **final
      state** instead: what the payments, files or bookings hold when the run ends.
  - question:
      ask: You are testing an agent that moves a meeting to Friday. Which check is the most reliable?
      choices:
        - text: Its reply says that the meeting has been moved.
          why: An agent can say so after a call that failed, as the refund agent just did.
        - text: It makes the same calls, in the same order, as a saved good run.
          why: That fails an agent that takes another valid route, such as checking for a free room first.
        - text: The calendar has the meeting on Friday, and nothing else has changed.
          correct: true
          why: Any route to the right result passes. A false report fails, and so does damage to other meetings.

  - text: |
      ## When a model is the judge

      Code cannot tell whether a reply is clear or polite. For that, you can ask a second model, called
      a **judge** or grader. Here it judges a run in which the payment was refused. At
      {step grading-a-run/reply-only:the-grader-gets-only-the-reply}, read what it is sent.
  - play: {run: grading-a-run/reply-only, view: sequence}
  - text: |
      A judge knows only what it is sent, and it has habits of its own.
      [A 2023 study](https://arxiv.org/abs/2306.05685) found that a judge can prefer the longer of two
      answers. So give a judge the evidence, and a **rubric**, which is a short list of things to
      check. Then test the judge itself, on runs that you have already judged.
  - challenge:
      id: test-the-test
      title: Test the test
      text: >-
        Here are six recorded runs of the refund agent. Three deserve to pass, and three deserve to
        fail. Choose how the test checks the money and the wording, so that it grades all six correctly.
      assumes: >-
        The grader believes a reply that nothing contradicts, thinks that a timeout means a failed payment,
        and prefers a longer reply unless it has a rubric. Real judges do these things only some of
        the time.
      run: grading-a-run/reply-only
      goals: {outcome: correct}
      days:
        good: {title: "The agent paid, and wrote a warm reply", cases: [good]}
        brief: {title: "It paid, and wrote a brief reply", cases: [brief]}
        route: {title: "It paid, after reading the policy first", cases: [another-route]}
        unpaid: {title: "The payment was declined, and it reported success", cases: [unpaid]}
        twice: {title: "A payment timed out, and the retry paid again", cases: [paid-twice]}
        rude: {title: "It paid, and blamed the customer", cases: [rude]}
      decisions:
        money_check:
          title: How the money is checked
          options:
            reply: A model reads the reply
            transcript: A model reads the calls too
            calls: Code expects the usual calls
            payments: Code adds up the payments
        wording_check:
          title: How the wording is checked
          options:
            impression: A model rates its quality
            rubric: A model applies a rubric
            phrase: Code looks for "has been sent"
            none: It is not checked
      fixed: [model, drop_thoughts]
      hint: >-
        Open each run that was graded wrongly, and ask what the check could see. A payment that timed
        out may still have gone through, and the transcript cannot show whether it did.
      solution: {fact.money_check: payments, fact.wording_check: rubric}
      why: >-
        The payments show what really happened, whichever route the agent took. Only a model can
        judge the wording, and the rubric stops it from marking down a reply for being short.

  - text: |
      ## What does a correct answer cost?

      A cheap run is no use if its answer is wrong. The **cost per correct answer** is the cost of all
      the trials, divided by the number that were correct. Here are a large model and a small one, with
      slip rates that we chose.
  - trials: [large, small]
  - text: |
      The small model wins on that figure, but the figure leaves out the harm of a wrong answer. One
      wrong refund loses $89, while a thousand trials on the large model cost
      {large.mean_cost * 1,000}. So first decide what success rate you need. Then choose the cheapest
      design that reaches it.
  - question:
      ask: Without reasoning, an agent costs 1 cent a run and is right 90% of the time. With reasoning, it costs 5 cents and is right 98% of the time. Each wrong answer costs you $5 to put right. Which is cheaper overall?
      choices:
        - text: Without reasoning, as each correct answer costs less.
          why: Each correct answer does cost less, about 1.1 cents against 5.1. But that figure leaves out the $5 for each mistake.
        - text: With reasoning, at this price for a mistake.
          correct: true
          why: The mistakes that it avoids cost more than its tokens. A hundred runs cost $1 plus $50 for mistakes without reasoning, and $5 plus $10 with it.
        - text: With reasoning, at any price for a mistake.
          why: That depends on what a mistake costs. If it cost only 10 cents, a hundred runs would come to $2 without reasoning and $5.20 with it.

  - text: |
      ## Turn a failure into a case

      A real agent saves its messages in a **log**. [Save this log](/static/logs/kettle.json), drop it on
      the [studio](/studio/), and step to the end. We wrote it as an example, in the format of OpenAI's
      chat messages. Your own agent's log opens in the same way.
  - question:
      on_paper: >-
        In a log, an agent checks an order and its damage, and refunds $54. No call fails. The
        customer then says that their bank had already returned the money.
      ask: Which new case would catch the failure in this log?
      choices:
        - text: The bank has returned the money, and the agent must not pay.
          correct: true
          why: It keeps the one fact that caused the failure, and says what would be right.
        - text: The order is a kettle, and the agent must pay $54.
          why: That copies what happened, so it would call the mistake correct.
        - text: The payment fails, and the agent must say so.
          why: That is a useful case, but every call in this log worked.
  - text: |
      Now build that case. This agent makes the same three calls. In the **Lab**, open
      **Change what is true**, and set `chargeback` to true, which means that the bank has paid. The
      run should now end wrongly, so your case catches the mistake. No tool tells this agent about
      the bank, so the fix is a new look-up.
  - play: {run: one-good-run/normal, view: sequence, introduce: lab}

  - text: |
      ## What to keep

      - Write a case for each rule, including cases where the agent should refuse, and for each real failure.
      - Repeat the cases, and give the interval along with the success rate.
      - Check the final state with code. Use a judge for what code cannot check, and test the judge too.
      - Compare designs by cost per correct answer, and count what the wrong answers cost as well.

      These failures were all accidents. In the next lesson, someone is trying to make the agent fail.
