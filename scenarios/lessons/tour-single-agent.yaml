format: 1
title: Eight ways to run one agent
summary: One agent can choose each step as it goes, plan every step first, or try more than once.
tour: Single agent
order: 101
show: [diagram, transcript, predictions, meters, runs]

runs:
  narrow: {scenario: tree-of-thoughts, run: normal}

sections:
  - text: |
      A customer wants a refund for a damaged lamp. Eight patterns will answer the same request. As
      you step through each, ask who chooses the next step, and when. In this first pattern, a
      programmer chose every step in advance.
  - play: retrieval
  - text: |
      That was **One call with retrieval**. Code fetched the facts, and the model was called once.
      Try this pattern first, because it has the fewest parts.

      Every pattern also has a run that fails, and a run that fixes the failure. You can switch to
      them in the players here, apart from one failure that you will be asked to find for yourself.

      ## Choose each step as you go

      When you cannot know which facts will be needed, let the model choose. In the **ReAct loop**,
      it reads each result before it picks the next call. Watch the tokens grow with each turn.
  - play: react
  - text: |
      ## Plan the steps first

      The loop calls the model after every result. The next four patterns write a plan first, and
      they differ in what carries the plan out.

      In **Plan and execute**, a cheaper model carries out each step. Read the plan at
      {step plan-and-execute:plan-before-acting}, and see the planner review it at
      {step plan-and-execute:the-plan-is-reviewed}.
  - play: plan-and-execute
  - text: |
      In **ReWOO**, code carries out the plan, so no model is called between the tools. At
      {step rewoo:a-plan-with-blanks}, find the blank that the planner leaves for the order number.
  - play: rewoo
  - text: |
      A **Parallel tool graph** uses such blanks to work out which calls must wait for others. Code
      runs the rest at the same time.
  - play: tool-graph
  - question:
      ask: An agent's first look-up sometimes returns an error that names another service to try. Which of these patterns can follow that advice without any change?
      choices:
        - text: ReWOO.
          why: The solver does read the error, but only after the plan has finished. It has no look-up tools.
        - text: The ReAct loop.
          correct: true
          why: Its model reads each result before it chooses a call. That is what you give up when you plan every call in advance to save model calls.
        - text: One call with retrieval.
          why: The model can read the error there, but it has no tools and no second turn.
  - text: |
      In **CodeAct**, the plan is a Python program, which can hold conditions and loops. Read the
      program at {step codeact:it-writes-a-program}.
  - play: codeact
  - text: |
      Here is the same program on a day when the carrier has not yet inspected the parcel. Find the
      first step at which the agent does something that it should not.
  - find_fault:
      run: codeact/unreviewed-effect
      step: [it-writes-a-program, the-program-pays-anyway]
      question:
        ask: Why was the refund paid?
        choices:
          - text: The model read the carrier's report and misunderstood it.
            why: The model had not seen the report yet. It wrote the whole program before any result existed.
          - text: The program took the word "pending" as a yes from the carrier.
            correct: true
            why: To Python, the word "pending" is true. The look-up and the payment were in one program, so the model saw the report too late.
          - text: The carrier's tool failed, and the program ignored the error.
            why: The tool worked, and its answer was true. The program did not expect that answer.
  - text: |
      ## Try more than once

      The last two patterns spend extra model calls to get a better answer. In **Reflexion**, a
      failed attempt leads to a written lesson, and a new attempt starts by reading it. Find the
      lesson at {step reflexion:reflect}.
  - play: reflexion
  - text: |
      **Tree of Thoughts** writes several next steps, has a model score them, and keeps the best. The
      number of paths that it keeps is called the width. With a width of one, it makes
      {narrow.model_calls} model calls, where the ReAct loop made {react.model_calls}.
  - play: narrow
  - challenge:
      id: size-the-search
      title: Size the search
      text: >-
        This Tree of Thoughts keeps nine paths, and runs out of tokens before it answers. Choose a
        width that fits the budget and can survive one mistake by the scorer. The search must also
        work when the provider limits how fast you may call the model, or is down for a while.
      assumes: On the second day, the scorer ranks the right remedy second, and makes no further mistake.
      run: tree-of-thoughts/cost-explosion
      baseline: narrow
      goals: {outcome: correct, tokens_under: 1.7x}
      days:
        usual:
          title: The scorer ranks well
          goals: {time_under: 3x}
        misranked:
          title: The scorer puts a wrong remedy first
          faults: {agent: scorer, returns: {rank_B: 1, rank_A: 2, rank_C: 3}, times: 1}
        busy:
          title: The provider accepts four model calls in two seconds
          faults: {model: gpt-6.1-terra, error: 429 Too Many Requests, after: 4, per: 2s}
        restart:
          title: The provider is down for eight seconds
          faults: {model: gpt-6.1-terra, error: 503 Service Unavailable, start: 2s, end: 10s}
      decisions:
        width:
          title: Paths kept at each level
          options: {"1": One, "2": Two, "3": Three, "9": Nine}
      controls: [max_parallel, model_retries, backoff]
      fixed: [model, failover, drop_thoughts]
      hint: >-
        A path that has been dropped cannot come back, and each path that is kept costs six more model
        calls. Repeat a refused call, and wait first. Retries with no wait are all used up before the
        provider is back.
      solution: {fact.width: 2, model_retries: 4, backoff: 1s}
      why: >-
        A width of two keeps the right remedy when it is ranked second, and a wider search uses too
        many tokens. A search also sends its calls in bursts, so it meets a rate limit sooner than a
        loop does.
  - text: |
      ## What to keep

      | Pattern | Use it when |
      |---|---|
      | One call with retrieval | Code can find the facts from the question alone. |
      | ReAct loop | Each step depends on the last result. |
      | Plan and execute | The task is long, and someone should be able to read the plan. |
      | ReWOO | You can tell which calls are needed before you see any result. |
      | Parallel tool graph | Many of those calls are slow, and do not depend on each other. |
      | CodeAct | The task repeats calls or filters large results, and you have a sandbox. |
      | Reflexion | A test can reject an attempt, and a failed attempt does no harm. |
      | Tree of Thoughts | An early choice can lead to a dead end, and partial answers can be scored. |

      [Compare the patterns](/compare/?kind=normal#plot) to see what each costs, or take
      [the tour of workflows](/lessons/tour-workflow/), in which code chooses the steps.
