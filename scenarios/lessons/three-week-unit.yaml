format: 1
title: A three-week unit
summary: Six classes of an hour, with what to read before each, what to do in it, and the homework for each week.
for_instructors: true

runs:
  storm: {scenario: react, run: retry-storm}
  fifteen: {scenario: fifteen-turns, run: fifteen}
  cached: {scenario: fifteen-turns, run: cached}
  serial: {scenario: react-wide}
  parallel: {scenario: react-wide-parallel}
  lead: {scenario: orchestrator-workers-wide}
  slipping: {scenario: react, set: {slip_rate: 20%}, trials: 10}

sections:
  - text: |
      This plan is for students who can program in Python and are new to agents. By the end, each has
      written an agent's loop, made it survive a bad day, and chosen a design from evidence. If you
      have only one class, use [the 90-minute plan](/lessons/teaching-plan/).

      | Week | The question | First class | Second class |
      |---|---|---|---|
      | 1 | What is an agent? | The loop | Tools and the transcript |
      | 2 | Why does it fail, and what does it cost? | Stopping and cost | Memory and failures |
      | 3 | Can you trust it, and which design is best? | Evaluation and security | Choosing a pattern |

      Students read one or two lessons before each class, and each lesson says how long it takes. The
      times below are suggestions, which have not been tried with a class.

      ## Before the unit

      1. Put Loopwalk where students can reach it from home. See [Deployment](/docs/deployment/).
      2. Make [a course folder](/docs/course/) with `answers: hidden`, so that the solutions stay yours.
      3. [Set the three homeworks](/docs/homework/) that are listed below, and save their secret links.
      4. Open a room with **Teach**, and join it from a phone on the classroom's network.

      Each class has the same shape. Spend 10 minutes on a vote about the reading, 20 on a run that
      you step through together, 20 on a task in pairs, and 10 on what the pairs found. Press
      **Teach** on a lesson to put its players and its questions in the room.

  - text: |
      ## Week 1: what is an agent?

      ### Class 1: the loop

      **Read first.** [From rules to reasons](/lessons/rules-to-reasons/).

      **Vote.** Ask which of that lesson's three jobs most needs a model with tools.

      **Show.** Step through [the calendar look-up](play:calendar/normal), and have the class name each
      part of the loop. Then teach [The loop](/lessons/the-loop/), and stop at each prediction.

      **Pairs.** Do the first two exercises of [the workshop](/workshop/). Start early, because each
      browser must download Python once.

      **Expect.** Many students think that the model runs the tool. Ask them to point at the line of
      their own code that does it.

      ### Class 2: tools and the transcript

      **Read first.** [Tools](/lessons/tools/) and [The transcript is the state](/lessons/transcript-is-state/).

      **Vote.** Ask what a second provider must be sent, when it takes over in the middle of a run.

      **Show.** In [Crash and resume](play:crash-resume/resumed), open **What the model sees** before
      and after the crash.

      **Pairs.** [A quicker swap](/lessons/tools/challenges/a-quicker-swap/).

      **Expect.** Students say that the model remembers. Ask them to find the fact in its prompt.

      **Homework 1.** The challenges *Tokyo on a busy day* and *The provider goes down*, and the
      exercises *Loop*, *Answer every call* and *Errors are observations*.

  - text: |
      ## Week 2: why does it fail, and what does it cost?

      ### Class 3: stopping and cost

      **Read first.** [Knowing when to stop](/lessons/when-to-stop/) and
      [What a loop costs](/lessons/what-a-loop-costs/).

      **Vote.** Open the marks of homework 1, and ask about the goal that the class missed most.

      **Show.** Play [the retry storm](play:storm), which spends {storm.tokens} tokens and gives no
      answer. Then take bets, and [race fifteen calls with and without caching](race:fifteen,cached).

      **Pairs.** [The carrier is down](/lessons/when-to-stop/challenges/carrier-down/).

      **Expect.** Pairs raise the budget first. Ask what the customer gets for the extra tokens.

      ### Class 4: memory and failures

      **Read first.** [Memory](/lessons/memory/) and [How loops fail](/lessons/how-loops-fail/).

      **Vote.** Play [a summary that drops a fact](play:compaction/dropped-fact:a-line-goes-missing), and ask what the
      agent will do next.

      **Show.** Step through [a refund that is paid twice](play:human-approval/paid-twice). At the
      timeout, ask what the program knows about the money.

      **Pairs.** [Notes that you can trust](/lessons/memory/challenges/notes-you-can-trust/).

      **Expect.** Students take a timeout to mean that nothing happened. It means only that no reply came.

      **Homework 2.** The challenges *The handbook stays* and *A crowded window*, and the exercises
      *Stop at ten calls*, *Back off* and *Close a tool*.

  - text: |
      ## Week 3: can you trust it, and which design is best?

      ### Class 5: evaluation and security

      **Read first.** [Evaluating an agent](/lessons/evaluation/) and [Security](/lessons/security/).

      **Vote.** An agent passed 16 of 20 trials, and with a new prompt it passes 18. Ask whether the
      new prompt is better.

      **Show.** Open [ten trials of an agent that sometimes slips](trials:slipping). Raise the number
      of trials, and watch the interval narrow. Then open one failed trial, and find the slip together.

      **Pairs.** [Guard the parcel desk](/lessons/security/challenges/guard-the-parcel-desk/).

      **Expect.** Students want to tell the model to ignore injected text. Ask what limits the harm
      on the day that it obeys the text anyway.

      ### Class 6: choosing a pattern

      **Read first.** [Choosing a pattern](/lessons/choosing-a-pattern/). Also give each pair one of
      [the five tours](/lessons/#tours).

      **Vote.** Take bets on [two loops and an orchestrator](race:serial,parallel,lead), on eight orders.

      **Show.** On [the comparison page](/compare/?kind=normal#record), find a bad day that one pattern survives
      and another does not. Open both sets of trials.

      **Pairs.** Each pair picks a pattern from its tour. They tell the class one task that it suits,
      and show the way in which it fails.

      **Expect.** Students assume that more agents are better. Ask them to beat the loop with parallel
      calls, which takes {parallel.wall_clock} and costs {parallel.cost}.

      **Homework 3.** The challenges *Test the test* and *Tune it before you rewrite it*, and the
      exercises *Pay once* and *Fit the window*.

      ## For students who want more

      - Take [Inside a real harness](/lessons/real-harness/) and
        [Five libraries in a storm](/lessons/frameworks-in-a-storm/).
      - [Write a scenario](/docs/authoring/) from their own field, with a failure and its fix. You
        would mark this yourself.
