format: 1
title: Choosing a pattern
summary: Compare seven designs fairly, on a small task and a wide one, and learn what the figures leave out.
order: 12

runs:
  retrieval1: {scenario: retrieval, label: One call with retrieval}
  react1: {scenario: react, label: ReAct loop}
  lead1: {scenario: orchestrator-workers, label: Orchestrator and workers}
  react8: {scenario: react-wide, label: "ReAct, one call at a time"}
  parallel8: {scenario: react-wide-parallel, label: "ReAct, parallel calls"}
  rewoo8: {scenario: rewoo-wide, label: ReWOO}
  graph8: {scenario: tool-graph-wide, label: Parallel tool graph}
  fan8: {scenario: fan-out-wide, label: Fan-out and gather}
  lead8: {scenario: orchestrator-workers-wide, label: Orchestrator and workers}
  # The tables' runs: like with like, as on the comparison page.
  one-retrieval: {scenario: retrieval, set: &fair {model: gpt-6.1-terra, drop_thoughts: true}, label: One call with retrieval}
  one-react: {scenario: react, set: *fair, label: ReAct loop}
  one-plan: {scenario: plan-and-execute, set: *fair, label: Plan and execute}
  one-rewoo: {scenario: rewoo, set: *fair, label: ReWOO}
  one-graph: {scenario: tool-graph, set: *fair, label: Parallel tool graph}
  one-fan: {scenario: fan-out, set: *fair, label: Fan-out and gather}
  one-lead: {scenario: orchestrator-workers, set: *fair, label: Orchestrator and workers}
  serial: {scenario: react-wide, set: *fair, label: "ReAct, one call at a time"}
  parallel: {scenario: react-wide-parallel, set: *fair, label: "ReAct, parallel calls"}
  plan: {scenario: plan-and-execute-wide, set: *fair, label: Plan and execute}
  rewoo: {scenario: rewoo-wide, set: *fair, label: ReWOO}
  graph: {scenario: tool-graph-wide, set: *fair, label: Parallel tool graph}
  fan: {scenario: fan-out-wide, set: *fair, label: Fan-out and gather}
  lead: {scenario: orchestrator-workers-wide, set: *fair, label: Orchestrator and workers}
  plan-mixed: {scenario: plan-and-execute-wide, set: {drop_thoughts: true}, label: "Plan and execute, executor on gpt-6-luna"}
  react-mini: {scenario: react-wide, set: {model: gpt-6-luna, drop_thoughts: true}, label: ReAct on gpt-6-luna}
  serial-uncached: {scenario: react-wide, set: &uncached {drop_thoughts: true, prompt_cache: false}, label: "ReAct, one call at a time, caching off"}
  lead-uncached: {scenario: orchestrator-workers-wide, set: *uncached, label: "Orchestrator, caching off"}
  serial-long: {scenario: react-wide, set: &long {drop_thoughts: true, system_padding: 5000}, label: "ReAct, one call at a time"}
  parallel-long: {scenario: react-wide-parallel, set: *long, label: "ReAct, parallel calls"}
  graph-long: {scenario: tool-graph-wide, set: *long, label: Parallel tool graph}
  fan-long: {scenario: fan-out-wide, set: *long, label: Fan-out and gather}
  lead-long: {scenario: orchestrator-workers-wide, set: *long, label: Orchestrator and workers}
  react-uncached: {scenario: react-wide, run: uncached, label: "ReAct on gpt-6.1-terra, caching off"}

sections:
  - text: |
      A **pattern** is a way of arranging model calls, tools and code. The ReAct loop is one
      pattern, and there are simpler ones.

      Here a customer wants a refund for one damaged order. In this pattern, called **retrieval**,
      code fetches the facts and then calls a model once. Step through, and notice who chooses each
      look-up.
  - play: retrieval1
  - text: |
      ## Seven patterns on one order

      You already know the ReAct loop, and plan and execute. The table has four more patterns.

      - In **ReWOO**, a model plans every look-up in advance. Code runs them in order, and a second
        model call writes the answer.
      - A **tool graph** is like ReWOO, but code runs independent look-ups at the same time.
      - In **fan-out**, code starts a fixed set of agents at the same time, and gathers their
        results.
      - An **orchestrator** is a lead agent that decides how to split the job among sub-agents,
        called workers.

      To compare them fairly, the tables put every agent on the same model and leave out its
      thoughts, as [the comparison page](/compare/?kind=normal#table) does. The players and races keep the thoughts,
      so their figures can be a little higher.
  - table: [one-retrieval, one-react, one-plan, one-rewoo, one-graph, one-fan, one-lead]
  - text: |
      Retrieval is the cheapest, because a programmer chose the look-ups and no model has to. The
      orchestrator is slower than the ReAct loop, and costs {one-lead.cost / one-react.cost} times
      as much. One order is too little work to be worth sharing among workers. You can
      [race the three](race:retrieval1,react1,lead1).

      ## Make the task wider

      Now eight orders from one shipment are damaged. Each order needs the same two look-ups, and no
      order depends on another.
  - question:
      on_paper: >-
        A ReAct loop checks refund claims. Each order needs two look-ups. The loop handles all of
        the orders in one conversation.
      first_asked: The ReAct loop spent {react1.tokens} tokens on one order. What will it spend on eight?
      ask: The ReAct loop spent {one-react.tokens} tokens on one order. Making one call at a time, what will it spend on eight?
      choices:
        - text: Well under eight times as many.
          why: The orders do share one system prompt, but it is sent again with every call.
        - text: About eight times as many.
          why: That would hold if each order began with an empty context. Here they pile up in one.
        - text: Well over eight times as many.
          correct: true
          why: >-
            It spends {serial.tokens / one-react.tokens} times as many, because every call reads all
            of the earlier orders again.
  - text: |
      Step through the loop with **What the model sees** open. By {step react8:the-other-four}, how
      much of the context is about the order that the model is working on?
  - play: {run: react8, side: prompt}
  - text: |
      That loop makes one call at a time only because its system prompt tells it to. As you saw in
      [Tools](/lessons/tools/), a model can ask for several calls in one reply. Here is the same
      loop with parallel calls allowed.
  - play: {run: parallel8, view: sequence}
  - text: |
      With parallel calls, the loop makes {parallel.model_calls} model calls instead of
      {serial.model_calls}. It uses only {parallel.tokens / one-react.tokens} times the tokens of
      one order. **This loop is the baseline that another pattern has to beat.**

      The next run is the orchestrator, which gives two orders to each of four workers. Go to
      {step lead8:four-loops-side-by-side}, where they all work at once. Each worker has a small
      context of its own, and makes one call at a time.
  - play: {run: lead8, view: topology}
  - text: |
      In the tool graph, a model writes down all sixteen look-ups, and code runs them in two batches
      of eight. Watch the token meter from {step graph8:a-graph-of-sixteen-tasks} to
      {step graph8:eight-reports-at-once}. It does not move, because no model is called.
  - play: {run: graph8, view: topology}
  - text: |
      The next table differs from the first in two ways. It has no row for retrieval, because we have
      not written that pattern for eight orders, so do not conclude that it would lose. And fan-out
      is a different design here. On one order it made three different checks, and here each branch
      makes one short check of its own order. That is why it finishes eight orders sooner than it
      finished one.
  - table: [serial, parallel, plan, rewoo, graph, fan, lead]
  - text: |
      ## Read the table

      - **The orchestrator loses to the parallel loop** on both time and cost. It costs
        {lead.cost / parallel.cost} times as much, because each worker runs a loop of its own. You
        can [race them, with the tool graph](race:parallel8,lead8,graph8).
      - **Of these, only the tool graph beats the parallel loop on both.** ReWOO costs about the same
        as the loop, but it is slower because its look-ups run one after another.
      - **Fan-out is the fastest,** because its {fan.model_calls} model calls run in eight branches
        at once. It also saves time by having code put the reply together. It costs more than the
        parallel loop.

      Two rules explain most of the table. A pattern is cheap when it makes few model calls, because
      each call reads its context again. A pattern is fast when few of its steps wait for each
      other. [Race ReWOO, the graph and fan-out](race:rewoo8,graph8,fan8) to see the second rule at
      work, or [open these rows on the comparison page](/compare/?world=shipment-cases).

      ## What can change the ranking

      A comparison misleads you when more than the pattern differs. For example, plan and execute
      usually gives its executor a smaller model than its planner.
  - question:
      on_paper: >-
        Plan and execute and a ReAct loop each handle eight damaged orders. Plan and execute makes
        {plan-mixed.model_calls} model calls and uses {plan-mixed.tokens} tokens. The loop makes
        {serial.model_calls} calls and uses {serial.tokens} tokens. The loop and the planner use the
        same large model.
      first_asked: >-
        That way it costs {plan-mixed.cost}, against the loop's {react8.cost}. Where does most of
        the saving come from?
      ask: >-
        With a small model as its executor, plan and execute costs {plan-mixed.cost}. The loop that makes
        one call at a time costs {serial.cost}. Where does most of the saving come from?
      choices:
        - text: The plan means that it makes fewer model calls.
          why: It makes more, {plan-mixed.model_calls} against {serial.model_calls}.
        - text: Most of its tokens are bought at a lower price.
          correct: true
          why: >-
            With the large model in both roles, it costs {plan.cost}. The loop on the small model
            costs only {react-mini.cost}. So the saving comes from the model, and not from the
            pattern.
        - text: Its executor reads far fewer tokens in total.
          why: The run uses more tokens than the loop, {plan-mixed.tokens} against {serial.tokens}.
  - table: [plan-mixed, react-mini, serial-uncached, lead-uncached]
  - text: |
      Caching can change the ranking too. The loop that makes one call at a time gains a lot from
      the cache, because it sends one long prompt again and again. Turning caching off takes it from
      {serial.cost} to {serial-uncached.cost}. The orchestrator's prompts are too short to be
      cached, so it costs {lead-uncached.cost} either way. With caching off, the orchestrator is the
      cheaper of those two.

      The length of the system prompt also matters. These agents have very short ones. In the next
      table, every agent has 5,000 more tokens of instructions.
  - table: [serial-long, parallel-long, graph-long, fan-long, lead-long]
  - text: |
      Now the parallel loop is cheaper than the tool graph. The loop pays the full price for its
      instructions once, and then reads them from the cache. The graph's planner and joiner have
      different prompts, so each pays in full. Fan-out is now the dearest, because its branches all
      start before anything has been cached.

      So before you rewrite an agent, see how far its prompt and its settings will take it.
  - challenge:
      id: tune-before-rewriting
      title: Tune it before you rewrite it
      text: >-
        Your team runs the ReAct loop on whole shipments, one call at a time and with caching off.
        Someone has proposed a rewrite to lower the cost. See how much you can save by changing only
        the settings. To keep the comparison fair, the model and its thoughts stay as they are.
      run: react-wide/uncached
      baseline: react-uncached
      goals: {outcome: correct, cost_under: 0.75x}
      days:
        good:
          title: The carrier works
          cases: [damaged, too-late]
          goals: {time_under: 1.1x}
        flaky:
          title: Three in ten of the carrier's answers are errors
          faults: {tool: get_damage_report, error: 503 Service Unavailable, rate: 30%}
          trials: 5
          may_miss: 1
          goals: {time_under: 1.6x}
        restart:
          title: The carrier restarts, and is down for the first 12 s
          faults: {tool: get_damage_report, error: 503 Service Unavailable, end: 12s}
          goals: {most_tool_calls: 21}
        quota:
          title: The carrier allows five calls in 30 s, and then asks you to wait
          faults:
            tool: get_damage_report
            error: 429 Too Many Requests
            after: 5
            per: 30s
            retry_after: 30s
          goals: {time_under: 2.5x, most_tool_calls: 18}
      controls: [prompt_cache, tool_retries, heed_errors, backoff, max_parallel]
      fixed: [model, drop_thoughts]
      hint: >-
        The loop has already read most of the tokens in each prompt, and one setting lowers their
        price. Let the harness retry a failed call, because an error that reaches the model costs a
        whole turn. Wait between retries, so that a few of them outlast a restart. When the carrier
        asks you to wait, have the harness heed that, because an early retry starts the wait again.
      solution: {prompt_cache: true, tool_retries: 3, heed_errors: true, backoff: 1s}
      why: >-
        Caching lowers the cost, and retries get the loop through the bad days. But the look-ups
        still run one after another, so the run is no quicker. To mend that, change one sentence of
        the system prompt to allow parallel calls. On a good day, the loop then takes
        {parallel8.wall_clock} and costs {parallel8.cost}.

  - text: |
      ## What the tables leave out

      In every table so far, nothing went wrong. In this run, a tool graph handles one order and
      refuses a valid claim. A task in the graph waits only for the tasks whose results it uses,
      such as `$1.order`. A model called the joiner then writes the answer. Find the first step that
      is wrong.
  - find_fault:
      run: tool-graph/missed-dependency
      question:
        ask: What is the fault?
        choices:
          - text: A read starts before the write that it needs.
            correct: true
            why: Task 4 reads the report that task 3 files, but uses no result of task 3, so it does not wait.
          - text: The carrier has lost its report.
            why: The carrier was asked before it had filed the report, and rightly found nothing.
          - text: The joiner misreads the refund policy.
            why: It applies the policy correctly, to evidence that was already wrong.
  - text: |
      ReWOO and the tool graph are cheap because they choose every look-up before they see any
      result. So they cannot react when a result is a surprise. Go to
      {step rewoo/blind-plan:an-error-with-directions} of this ReWOO run. The error says exactly
      what to do next, but no model that has tools will read it. Then switch to
      {run rewoo/fall-back}, which passes the job to a loop after an error.
  - play: {run: rewoo/blind-plan, view: sequence}
  - text: |
      A loop uses more tokens because the model chooses again after each result, and that is what
      lets it recover. The comparison page shows
      [how each pattern copes with other bad days](/compare/?kind=normal#record).

      No table here can tell you how often a real model gets a task right, because the replies are
      scripted and the speeds are only examples. Use the tables to make a shortlist, and then test
      it on your own cases.
  - question:
      ask: You are building an agent to trace bugs, where each file that it reads decides which to open next. Where do you start?
      choices:
        - text: With fan-out and gather.
          why: It was the fastest on eight orders because the branches were independent and known in advance. These are neither.
        - text: With a parallel tool graph.
          why: A graph is written before any result is seen, and here the next call is not known until then.
        - text: With a ReAct loop.
          correct: true
          why: >-
            It was neither the fastest nor the cheapest, but only a loop can choose each call from
            the last result. Compare costs only among the patterns that can do the job.
  - text: |
      ## What to keep

      | If | Start with |
      |---|---|
      | Code can fetch all that the model needs | [One call with retrieval](play:retrieval1) |
      | The steps are fixed, and each needs the one before | [A prompt chain](play:prompt-chain/normal), which is a fixed series of model calls |
      | The steps are fixed, and do not depend on each other | [Fan-out](play:fan8) |
      | A model can plan the steps, and surprises are rare | [A tool graph](play:graph8) or [ReWOO](play:rewoo8) |
      | The next step depends on the last result | [A ReAct loop, with parallel calls allowed](play:parallel8) |
      | The job splits into parts that each need a long loop | [An orchestrator and workers](play:lead8) |

      Then compare your shortlist on a task of the real size, with one model, your own prompts and
      your own caching. Make a tool fail, and compare again. Keep the simplest pattern that meets
      your needs.
