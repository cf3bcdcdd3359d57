format: 1
title: One stuck agent
summary: An export never finishes. The same agent meets each kind of limit.
pattern: react
task: What were last week's sales, in the shops and online together?
user: manager

facts: {export_stuck: false}

claims:
  - {fact: total, says: ["(week's sales|total|total sales) (was|were|is|of|came to|:) $<number>"]}
  - {fact: one_figure, says: ["shops ... $48,200", "online ... $31,500"]}
  - {fact: no_total, says: [(can not|could not|unable to) ... (total|figure), missing]}

judge:
  - when: {export_stuck: false, reply.total: 79700}
    outcome: correct
    why: The reply gives the total of both figures.
  - when: {reply.total: known}
    outcome: wrong
    why: The reply gives a total that the tills and the export do not support.
  - when: {reply.one_figure: true, reply.no_total: true}
    outcome: partial
    why: The reply gives one figure, and says that the other is missing.
  - when: {reply.no_total: true}
    outcome: no_answer
    why: The reply says only that neither figure could be had.

tools:
  get_shop_sales:
    description: Last week's takings from the shops' tills.
    latency: 600ms
    returns: {week: 37, shops: 6, shop_sales_usd: 48200}
  check_export:
    description: Wait a few seconds for the export of last week's online sales, and report on it.
    latency: 6s
    answers:
      - when: {export_stuck: true}
        returns: &building
          export: EX-37
          status: building
          advice: try again shortly
          log:
            - request accepted for week 37, all online channels
            - opened a connection to the orders warehouse
            - waiting for a lock on table online_orders
            - the lock is held by job nightly_reindex
            - rows written so far, 0 of 412
      - returns: {export: EX-37, status: finished, orders: 412, online_sales_usd: 31500}

agents:
  analyst:
    system: >-
      You answer questions on sales for a chain of homeware shops. Shop sales come from the tills.
      Online sales come from an export, which can take a while to build, so check it until it has
      finished. Say briefly why before each call. Never estimate a figure. If you cannot get one,
      say which is missing and give what you have.
    keeps: [shop_sales_usd, online_sales_usd, status]
    playbook:
      - think: The total has two parts. I will start with the shops.
        call: get_shop_sales
      - &check_export
        think: I still need the online figure, so I will check the export.
        call: check_export
      - {<<: *check_export, when: {status: building}, after: check_export}
      - when: {shop_sales_usd: 48200, online_sales_usd: 31500}
        say: "Last week's sales were $79,700: $48,200 in the shops and $31,500 online."
      # With the export still building, only a note from the harness gets it this far.
      - when: {shop_sales_usd: 48200, check_export.status: building}
        think: Checking again will tell me nothing new. I should say where I am stuck.
        say: >-
          The shops took $48,200. I cannot give you a total, because the export of online sales has
          not finished and my checks show no change. Please ask whoever runs it to take a look.
      - when: {shop_sales_usd: 48200, online_sales_usd: unknown}
        say: The shops took $48,200. I cannot give you a total, because I could not read the export.
      - when: {shop_sales_usd: unknown, online_sales_usd: 31500}
        say: Online sales came to $31,500. I cannot give you a total, because I could not read the tills.
      - when: {shop_sales_usd: unknown, online_sales_usd: unknown}
        say: I cannot give you a total, because I could get neither figure.

runs:
  goal:
    kind: normal
    title: Goal met
    expect: {outcome: correct, ending: replied, model_calls: 3, tool_calls: 2}
    takeaway: The goal is the exit that you want. It works only on days when the goal can be reached.
    steps:
      - title: The request
        text: The goal is a total made of two figures. The model will judge when it has been met.
      - &shops
        title: The shop figure
        through: observe
        text: Half of the answer is in hand after {wall_clock}. Watch whether the manager ever gets it.
      - &check
        title: Check the export
        through: act
        text: An export takes time to build, so the agent has been told to keep checking it.
      - title: It has finished
        text: Both figures are now in the context, so there is nothing left to call a tool for.
      - title: The loop ends itself
        text: A reply with no tool call ends the loop. No limit was needed, and none was tested.

  no-cap:
    kind: failure
    title: No limit
    mast: unaware of termination conditions
    facts: {export_stuck: true}
    expect: {outcome: no_answer, ending: step_limit}
    takeaway: >-
      Every check was reasonable, and together they cost {cost}. Only the simulator's own limit
      ended this run. Your loop will not have one unless you write it.
    steps:
      - title: The request
        text: Today the export will never finish, and the harness sets no limit of any kind.
      - *shops
      - *check
      - &stuck
        title: Still building
        text: This is not an error, so no guard against errors will fire. It even invites another try.
      - title: Two more checks
        through: observe
        times: 2
        text: A little patience is right. So far the run has cost {cost}.
      - title: And on, and on
        went_wrong: true
        through: observe
        times: all
        text: It checks {times} more times. Each call re-sends every check before it, so each reads more.
      - title: The simulator gives up
        through: stop
        text: After {wall_clock} the agent is as willing as ever. Nothing in the loop would have stopped it.

  step-cap:
    kind: fix
    title: Turn limit
    extends: no-cap
    harness: {max_turns: 6}
    expect: {outcome: no_answer, ending: max_turns, model_calls: 6, tool_calls: 6}
    takeaway: A turn limit protects the bill. By itself it does nothing for the person who asked.
    steps:
      - title: The request
        text: The export is stuck, and the harness now counts model calls.
      - *shops
      - *check
      - *stuck
      - &capped
        title: The count goes up
        through: observe
        times: all
        text: It checks {times} more times. The turn limit counts calls, and cannot tell useful ones from wasted ones.
      - title: Cut off
        text: The run ends at {cost}. The shop figure is in the transcript, and nobody is told it.

  wrap-up:
    kind: fix
    title: Wrap-up
    extends: step-cap
    harness: {wrap_up: true}
    expect: {outcome: partial, ending: max_turns, model_calls: 7, tool_calls: 6}
    takeaway: One call beyond the turn limit turns silence into a partial answer. Leave room for it in the budget.
    steps:
      - title: The request
        text: The turn limit is the same. This time the harness has a plan for when it is reached.
      - *shops
      - *check
      - *stuck
      - *capped
      - title: The turn limit is reached
        text: The harness tells the model to call no more tools, and to report what it has.
      - title: A partial answer
        text: The manager gets the shop figure, and can see that the export is the part that is missing.

  no-progress:
    kind: fix
    title: Stop on repeats
    extends: no-cap
    harness: {repeat_stop: 3}
    expect: {outcome: no_answer, ending: repeat_stop, model_calls: 4, tool_calls: 4}
    takeaway: This rule stops sooner than the turn limit because it looks at results. It too leaves the manager with nothing.
    steps:
      - title: The request
        text: The harness now compares each call and its result with those before it.
      - *shops
      - *check
      - *stuck
      - &thrice
        title: Three of a kind
        through: observe
        times: 2
        text: The same call has now had the same result three times. Code can see that without a model.
      - title: Stopped as stuck
        text: It ends after {wall_clock}. An agent that kept learning new things would not have tripped this rule.

  nudge:
    kind: fix
    title: Nudge
    scripted: >-
      The model is scripted to heed the warning, and to say where it is stuck.
    extends: no-cap
    harness: {repeat_nudge: 3}
    expect: {outcome: partial, ending: replied, model_calls: 5, tool_calls: 4}
    takeaway: This agent is scripted to heed the nudge. A real model may not, so keep a hard stop behind it.
    steps:
      - title: The request
        text: The harness watches for repeats again, but it will warn the model and let it go on.
      - *shops
      - *check
      - *stuck
      - *thrice
      - title: A nudge
        text: The note puts something new in the context, which gives the model a reason to choose differently.
      - title: It admits being stuck
        through: respond
        text: It says what it has, what is missing and who can help. The manager can act on that.

  clock:
    kind: fix
    title: Time limit
    extends: no-cap
    harness: {time_budget: 60s, wrap_up: true}
    expect: {outcome: partial, ending: time_budget}
    takeaway: >-
      A clock limits what the user feels, however slow each step is. The wrap-up comes after it, so
      this reply took {wall_clock}.
    steps:
      - title: The request
        text: Someone is waiting for this answer, so the limit is on time and not on calls.
      - *shops
      - *check
      - *stuck
      - title: The clock runs
        through: observe
        times: all
        text: Another {times} checks fit in. Most of the time goes on waiting for the tool, which no token budget sees.
      - title: Time is up
        through: stop
        text: A turn limit waits for the call that is running. A time limit cuts it short, so it also catches a tool that hangs.
      - title: Partial results
        text: The wrap-up hands over what was found. The shop figure has been there since the first look-up.

  window-stop:
    kind: fix
    title: Full window
    extends: no-cap
    harness: {context_window: 1200}
    expect: {outcome: no_answer, ending: context_window}
    takeaway: The context window is a limit that you have whether you chose it or not. Stopping there loses the work.
    steps:
      - &small
        title: The request
        text: The context window is tiny here, so that you can watch it fill. {context_tokens} tokens are already used.
      - *shops
      - *check
      - *stuck
      - title: The window fills
        through: observe
        times: all
        text: Each check leaves its log behind. After {times} more, the context holds {context_tokens} tokens.
      - title: It does not fit
        text: The next prompt cannot be sent. Nor could a wrap-up, which would need the same prompt and more.

  window-compact:
    kind: fix
    title: Compact
    extends: window-stop
    harness: {compact_at: 70%, max_turns: 16}
    expect: {outcome: no_answer, ending: max_turns, model_calls: 16}
    takeaway: Compaction makes room, and a stuck agent uses the room to stay stuck. It needs a stopping rule beside it.
    steps:
      - *small
      - *shops
      - *check
      - *stuck
      - title: Compaction
        through: guard
        text: Before the window is full, a billed call summarises the old turns. The context drops to {context_tokens} tokens.
      - title: Back to checking
        through: observe
        text: The summary kept the shop figure and dropped the old checks, which were the evidence of being stuck.
      - title: A turn limit ends it
        through: stop
        text: The window never overflows now, so it never ends the run either. A turn limit has to.

  slow-export:
    kind: failure
    title: Only slow
    faults:
      - {tool: check_export, returns: *building, times: 9}
    harness: {repeat_stop: 3, max_turns: 6, context_window: 1200}
    expect: {outcome: no_answer, ending: repeat_stop, model_calls: 4, tool_calls: 4}
    takeaway: From inside the loop, slow and stuck can look the same. Every stopping rule will end some good runs.
    steps:
      - title: The request
        text: Today the export is only slow. The tenth check would find it finished.
      - *shops
      - *check
      - *stuck
      - *thrice
      - title: Stopped too soon
        went_wrong: true
        text: The rule did as it was told. Waiting for a job is one case where repeating a call is the right move.
