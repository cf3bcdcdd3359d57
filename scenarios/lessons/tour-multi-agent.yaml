format: 1
title: Six ways to share the work
summary: Each agent has a context of its own, so a team's design decides who knows what.
tour: Multi-agent
order: 103
show: [diagram, transcript, prompt, predictions, meters, runs]

runs:
  alone: {scenario: react, set: &alike {drop_thoughts: true}, label: One agent in a loop}
  workers: {scenario: orchestrator-workers, set: *alike, label: Orchestrator and workers}
  teams: {scenario: hierarchical-teams, set: *alike, label: Hierarchical teams}
  ledger: {scenario: ledger-manager, set: *alike, label: Ledger manager}
  passed-on: {scenario: handoff, set: *alike, label: Handoff}
  debated: {scenario: debate, set: *alike, label: Debate}
  board: {scenario: blackboard, set: *alike, label: Blackboard}

sections:
  - text: |
      An agent knows only what is in its own context. In **Orchestrator and workers**, a lead agent
      splits a refund claim between two workers. Step through, and at
      {step orchestrator-workers:two-briefs-go-out} read all that each worker is told.
  - play: orchestrator-workers
  - text: |
      ## One agent is in charge

      The message that a lead sends to a worker is called a **brief**. The worker cannot see the
      lead's context, so the brief must hold every fact that the worker needs.

      **Hierarchical teams** add a level, so that a director briefs leads and the leads brief
      clerks. Each level shortens what it passes up. Follow the order's record from
      {step hierarchical-teams:the-clerks-read-the-records} to
      {step hierarchical-teams:a-summary-of-summaries}, and see how little of it reaches the
      director.
  - play: hierarchical-teams
  - question:
      ask: A clerk reads that a refund must not exceed $40. Its lead reports only that the order qualifies, and the director approves the full $89. Which change fixes the cause?
      choices:
        - text: Tell the director to respect every limit.
          why: The director would have respected this one. The limit was never in its context.
        - text: Have every level copy any limit into its report.
          correct: true
          why: The limit was lost in a summary, so it needs a way up that no summary can shorten.
        - text: Give the director a model with a larger context window.
          why: The director's context was nearly empty. More room does not help if nobody sends the fact.
  - text: |
      A **Ledger manager** gives out one job at a time. It writes down its facts and its plan, and
      after each job it notes whether the work is moving. Read its plan at
      {step ledger-manager:the-task-ledger}. Then switch to {run ledger-manager/count-stalls}, in
      which that plan leads nowhere and the manager writes another.
  - play: ledger-manager
  - text: |
      ## Agents that work as equals

      In a **Handoff**, an agent passes the whole conversation to a colleague, and does not wait for
      a reply. Nobody writes a brief. At {step handoff:shipping-asks-the-carrier}, find where the
      shipping agent gets the order number.
  - play: handoff
  - text: |
      In a **Debate**, agents answer separately, read each other's arguments, and answer again.
      Watch the sceptic change its mind at {step debate:the-sceptic-gives-way}. Then switch to
      {run debate/false-consensus}, in which the agent that was right gives way.
  - play: debate
  - text: |
      On a **Blackboard**, agents send each other nothing. Each reads a shared board, and replies with
      a note that code adds to the board.
  - play: blackboard
  - text: |
      In this run of the blackboard, every call succeeds and a valid claim is refused. Find the first
      step at which an agent is given an out-of-date picture of the case.
  - find_fault:
      run: blackboard/stale-read
      step: [post-it-and-wake-the-decider, the-decider-reads-too-soon]
      question:
        ask: What caused the refusal?
        choices:
          - text: The decider overlooked the carrier's note.
            why: The note was not in the decider's context. It reached the board only after the decider had read it.
          - text: The order agent should not have written "not confirmed".
            why: That was true when it was written. A later note was meant to replace it.
          - text: The decider was woken too early.
            correct: true
            why: It read the board before the carrier's note was on it. The code must wait for the write before it wakes a reader.
  - text: |
      ## What a team costs

      Here are all six teams beside one agent in a loop. They use the same model, and their thoughts
      are left out so that the comparison is fair.
  - table: [alone, workers, teams, ledger, passed-on, debated, board]
  - text: |
      On a task this small, every team is slower than the one agent and uses more tokens. The briefs,
      reports and transfers all take model calls. A team is worth that when the work is too large for
      one context, or when its parts need different tools or rules.
  - challenge:
      id: when-to-replan
      title: When to replan
      text: >-
        This ledger manager keeps asking a stuck portal for the carrier's report. A nudge makes it
        write a new plan and search the mailbox instead. But sometimes the portal is only slow, and
        the mailbox is down. Choose when the manager is nudged, and leave it room to finish.
      assumes: The manager keeps to its plan until it is nudged, and never goes back to the portal afterwards.
      run: ledger-manager/no-progress
      baseline: ledger-manager/normal
      goals: {outcome: correct, tokens_under: 4.5x}
      days:
        stuck:
          title: The portal never has the report
        slow:
          title: The portal has the report on the fifth try, and the mailbox is down
          facts: {portal_stuck: false}
          faults:
            - tool: get_damage_report
              returns: {tracking: PX-88412-07, report: being prepared, advice: try again shortly}
              times: 4
            - {tool: search_mail, error: 403 Forbidden}
        nowhere:
          title: The portal is stuck, and the mailbox is down
          faults: {tool: search_mail, error: 403 Forbidden}
          goals: {outcome: escalated}
      controls: [repeat_nudge, max_turns]
      fixed: [model, drop_thoughts]
      hint: >-
        On the slow day, count the identical answers that come before the report. The nudge must come
        later than that. Each round takes three model calls, and the turn limit counts the workers'
        calls as well as the manager's.
      solution: {repeat_nudge: 6, max_turns: 40}
      why: >-
        An early nudge abandons a portal that was about to answer, and a late one wastes tokens. No
        number suits every agent: measure your longest good wait, and nudge a little after it. The
        turn limit must then cover the stalled rounds and the whole of the second plan.
  - text: |
      ## What to keep

      | Pattern | How facts travel | How it fails |
      |---|---|---|
      | Orchestrator and workers | In briefs and reports | Vague briefs lead to repeated work. |
      | Hierarchical teams | In summaries, level by level | A summary leaves out a constraint. |
      | Ledger manager | Through the manager, one job at a time | The manager keeps to a plan that has stalled. |
      | Handoff | In the whole transcript | Two agents pass a case back and forth. |
      | Debate | In speeches that everyone reads | The agents agree on a wrong answer. |
      | Blackboard | On a shared board | An agent reads the board too soon. |

      One agent can also take on more work by managing its own context, as
      [the tour of context patterns](/lessons/tour-context/) shows.
