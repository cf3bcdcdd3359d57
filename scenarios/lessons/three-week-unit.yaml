format: 1
title: A three-week unit
summary: Six classes of an hour, with what to read before each, what to do in it, and the homework for each week.
for_instructors: true

runs:
  storm: {scenario: react, run: retry-storm}
  fifteen: {scenario: fifteen-turns, run: fifteen}
  cached: {scenario: fifteen-turns, run: cached}
  patient:
    scenario: react
    set: {tool_retries: 3, backoff: 1s}
    faults: {tool: get_damage_report, error: 503 Service Unavailable, end: 9s}
  loan-loop: {scenario: react@loan}
  loan-retrieval: {scenario: retrieval@loan}
  desk-loop: {scenario: react@helpdesk}
  desk-retrieval: {scenario: retrieval@helpdesk}
  slipping: {scenario: react, set: {slip_rate: 20%}, trials: 10}

sections:
  - text: |
      This plan is for students who can program in Python and are new to agents. It covers the ten
      lessons of the core path. By the end, each student has written an agent's loop, made it survive a
      bad day, built a pattern, and designed an agent of their own. If you have only one class, use [the 90-minute plan](/lessons/teaching-plan/).

      | Week | The question | First class | Second class |
      |---|---|---|---|
      | 1 | What is an agent? | The loop | Tools and the transcript |
      | 2 | Why does it fail, and what does it cost? | Stopping and cost | Failures, and how to measure them |
      | 3 | Can you trust it, and which design is best? | Security and patterns | A design of their own |

      Students read up to two lessons before each class, and each lesson says how long it takes. The
      times below are suggestions, which have not been tried with a class.

      ## Before the unit

      1. Put Loopwalk where students can reach it from home. See [Deployment](/docs/deployment/).
      2. Make [a course folder](/docs/course/) with `answers: hidden`, so that the solutions stay yours.
      3. [Make a class](/docs/classes/) from your roster, and [set the three homeworks](/docs/homework/)
         that are listed below.
      4. Open a room with **Host a class**, and join it from a phone on the classroom's network.

      Each class has the same shape. Spend 10 minutes on a vote about the reading, 20 on a run that
      you step through together, 20 on a task in pairs, and 10 on what the pairs found. Press
      **Host a class** on a lesson to put its players and its questions in the room.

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
      answer. Show [retries that wait](play:patient), which homework 2 asks for. Then take a vote, and
      [race fifteen turns with and without caching](race:fifteen,cached).

      **Pairs.** [The carrier is down](/lessons/when-to-stop/challenges/carrier-down/).

      **Expect.** Pairs raise the budget first. Ask what the customer gets for the extra tokens.

      ### Class 4: failures, and how to measure them

      **Read first.** [How loops fail](/lessons/how-loops-fail/) and
      [Evaluating an agent](/lessons/evaluation/).

      **Vote.** An agent passed 16 of 20 trials, and with a new prompt it passes 18. Ask whether the
      new prompt is better.

      **Show.** Open [ten trials of an agent that sometimes slips](trials:slipping). Raise the number
      of trials, and watch the interval narrow. Then open one failed trial, and find the slip together.

      **Pairs.** [Test the test](/lessons/evaluation/challenges/test-the-test/).

      **Expect.** Students think that a timeout means that nothing happened. It means only that no
      reply came. Step through [a refund that is paid twice](play:human-approval/paid-twice).

      **Homework 2.** The challenge *A crowded window*, and the exercises *Stop at ten calls*,
      *Back off*, *Close a tool* and *Pay once*.

  - text: |
      ## Week 3: can you trust it, and which design is best?

      ### Class 5: security and patterns

      **Read first.** [Security](/lessons/security/) and
      [Choosing a pattern](/lessons/choosing-a-pattern/), which ends the core path.

      **Vote.** An agent ignores 99 of 100 instructions that strangers hide in web pages. Ask whether
      it may send money with no check.

      **Show.** Race the loop against retrieval [on the credit check](race:loan-loop,loan-retrieval),
      and then [at the helpdesk](race:desk-loop,desk-retrieval). Ask why the winner changes.

      **Pairs.** Each pair starts one pattern exercise, and finishes it before the next class. The
      optional tour beside it plays that pattern.

      | Exercise | Tour |
      |---|---|
      | 11. [Put gates in a chain](/workshop/gate-a-chain/) | [Workflows](/lessons/tour-workflow/) |
      | 12. [Route a request](/workshop/route-a-request/) | [Workflows](/lessons/tour-workflow/) |
      | 13. [Take a vote](/workshop/take-a-vote/) | [Workflows](/lessons/tour-workflow/) |
      | 14. [Fan out, with a deadline](/workshop/meet-a-deadline/) | [Workflows](/lessons/tour-workflow/) |
      | 15. [Review, with a cap](/workshop/cap-the-reviews/) | [Workflows](/lessons/tour-workflow/) |
      | 16. [Lead a team of workers](/workshop/lead-a-team/) | [Teams](/lessons/tour-multi-agent/) |
      | 17. [Ask before acting](/workshop/ask-before-acting/) | [Checks](/lessons/tour-oversight/) |

      **Expect.** Students assume that more agents are better. Ask what each extra model call buys.

      ### Class 6: a design of their own

      **Read first.** The task of the workshop's last exercise, [Design your own](/workshop/design/).

      **Vote.** Ask which pattern each student would start from, for that helpdesk and its budget.

      **Show.** Each pair has two minutes to tell the class what its pattern is good for, and how it
      fails. Then open [the comparison](/compare/), and see how those patterns do at the helpdesk.

      **Pairs.** Start *Design your own*. No pattern in the catalog keeps to its budget, so pairs must
      change one or combine several. Have them write down what they expect before each try.

      **Expect.** Pairs add votes first, and go over the budget. Ask which part of the cost is the
      largest, and whether the model needs to read all of it.

      **Homework 3.** The challenge *Guard the parcel desk*, and the exercise *Design your own*. Add a
      written question: which design did you try first, and which figure made you change it?

      ## For students who want more

      - Take [the optional lessons and tours](/lessons/#optional), and the exercise *Fit the window*.
      - [Write a scenario](/docs/authoring/) from their own field, with a failure and its fix. You
        would mark this yourself.
