format: 1
title: Choosing a pattern
summary: Predict which pattern wins on three tasks of different shapes, see why, and then design your own.
order: 12
show: [diagram, transcript, meters]

runs:
  loan-loop: {scenario: react@loan, label: ReAct loop}
  loan-retrieval: {scenario: retrieval@loan, label: Retrieval}
  loan-lead: {scenario: orchestrator-workers@loan, label: Orchestrator}
  desk-loop: {scenario: react@helpdesk, label: ReAct loop}
  desk-retrieval: {scenario: retrieval@helpdesk, label: Retrieval}
  desk-lead: {scenario: orchestrator-workers@helpdesk, label: Orchestrator}
  alone: {scenario: retrieval@pharmacy, set: &slips {slip_rate: 20%}, label: "Retrieval, with no check"}
  vote: {scenario: voting@pharmacy, set: *slips, label: Voting}
  person: {scenario: human-approval@pharmacy, set: *slips, label: Human approval}
  outvoted:
    scenario: voting@pharmacy
    set: {slip_rate: 20%, seed: 5, case: too-soon}
    label: Voting, on an unlucky day
  one-vote: {scenario: voting@pharmacy}
  one-approval: {scenario: human-approval@pharmacy}
  # The challenge's runs.
  parallel8: {scenario: react-wide-parallel, label: "ReAct, parallel calls"}
  react-uncached: {scenario: react-wide, run: uncached, label: "ReAct on gpt-6.1-terra, caching off"}

sections:
  - text: |
      A **pattern** is a way to arrange model calls, tools and code. The ReAct loop is one pattern.
      No pattern is best at every task, so look first at what your task needs.

      Here a bank's agent checks whether a customer can have a loan. Step through. Does any look-up
      need the result of an earlier one?
  - play: {run: loan-loop, view: sequence}
  - text: |
      ## A wide task

      None does. Each of the five look-ups needs only the customer's number, and an offer needs all
      five. We call such a task *wide*. Here are two other patterns that could do it.

      - In **retrieval**, code makes every look-up, at the same time where it can. Then one model
        reads the results and decides.
      - An **orchestrator** is a lead agent that gives parts of the job to sub-agents, and decides
        from their reports.

      In this lesson, every pattern gets the same model, tools and cases.
  - question:
      on_paper: >-
        A credit check needs five slow look-ups, and none depends on another. A ReAct loop makes
        them one at a time. In retrieval, code makes them all, and one model decides. An
        orchestrator gives them to sub-agents.
      predict: true
      ask: Which pattern will be both the fastest and the cheapest at the credit check?
      choices:
        - text: The ReAct loop
          why: It waits for each look-up before it chooses the next, and each choice is a model call.
        - text: Retrieval
          correct: true
          why: The look-ups are known in advance, so no model needs to choose them.
        - text: The orchestrator
          why: Its sub-agents work at the same time, but each makes model calls of its own.
  - table: [loan-loop, loan-retrieval, loan-lead]
  - text: |
      Step through retrieval, and see where it saves time.
  - play: {run: loan-retrieval, view: sequence}
  - text: |
      Retrieval waits only for the slowest look-up, and calls the model once. The loop calls it
      {loan-loop.model_calls} times, and costs {loan-loop.cost / loan-retrieval.cost} times as much.
      Parallel calls would shorten the loop, but it would still pay a model to choose look-ups that
      code already knows. The orchestrator is faster than this loop, and costs the most.

      ## A task that branches

      Now an employee cannot sign in. The first look-up says what went wrong: a locked account, an
      old certificate or the network. Each cause has its own records, which are long and slow to
      fetch.
  - question:
      on_paper: >-
        At a helpdesk, the first look-up says which of three long records matter. In retrieval, code
        fetches every record, and one model decides. A ReAct loop chooses one look-up at a time.
      predict: true
      ask: The account is locked. Which pattern will be both the fastest and the cheapest now?
      choices:
        - text: The ReAct loop
          correct: true
          why: It sees the first result before it chooses again, so it fetches only the record that matters.
        - text: Retrieval
          why: It still makes the fewest model calls, but each one reads every record.
        - text: The orchestrator
          why: It also skips the records that do not matter, but it pays for briefs and reports.
  - table: [desk-loop, desk-retrieval, desk-lead]
  - text: |
      The winner has changed. Step through the loop, and see which records it fetches.
  - play: {run: desk-loop, view: sequence}
  - text: |
      The loop makes more model calls than retrieval, but it never opens the
      laptop's record or tests the network. [Retrieval fetches both](play:desk-retrieval), and costs
      {desk-retrieval.cost / desk-loop.cost} times as much. A model's choice is worth its price when
      it saves work. If the branches are few and fixed, an `if` in your code can make that choice too.

      ## A task where a mistake does harm

      So far, the model has made no slips. Now a pharmacy's agent decides whether to send a medicine,
      which it cannot take back. Suppose that a model slips in one decision out of five. That rate
      is an assumption, and you should measure your own. Two patterns add a check.

      - In **voting**, three models decide separately, and code follows the majority.
      - In **human approval**, code holds the action until a person agrees. We assume that the
        person takes four minutes and never slips.
  - question:
      on_paper: >-
        A pharmacy's agent may send a medicine. A model slips in one decision out of five. In voting,
        code follows the majority of three models. In human approval, a person who never slips must
        agree before anything is sent.
      predict: true
      ask: Which pattern will never send a medicine because of a slip?
      choices:
        - text: Voting
          why: One slip loses the vote, but sometimes two voters slip together. It did harm in {vote.harmful} of {vote.trials} trials.
        - text: Human approval
          correct: true
          why: Code stops every parcel until the person agrees, whatever the model has decided. It did harm in {person.harmful} of {person.trials} trials.
        - text: Both of them
          why: A vote makes a wrong decision less likely. It does not make it impossible.
  - trials: [alone, vote, person]
  - text: |
      With no check, {alone.success_rate} of trials are right. Voting raises that to
      {vote.success_rate}, for {vote.mean_cost / alone.mean_cost} times the cost. Here is one of its
      trials that did harm. Step through, and count the voters that slip.
  - play: {run: outvoted, view: sequence}
  - text: |
      Human approval never sends a medicine wrongly, and is right in {person.success_rate} of trials. The rest
      go wrong because the person sees only requests to send, so nobody checks a refusal.
      It is also slow: a refill takes {one-approval.wall_clock}, against {one-vote.wall_clock} with a vote. So ask what
      a mistake costs before you pay for a check.

      Every check also has something that it cannot see. In the next run no voter slips, and the patient
      still gets the medicine too soon. Find the first step that is wrong.
  - find_fault:
      run: voting@pharmacy/shared-error
      question:
        ask: Why did the vote not help?
        choices:
          - text: All three voters read the same false record.
            correct: true
            why: A vote helps only when the voters' mistakes are separate. More voters would all agree too.
          - text: Three voters are too few.
            why: A hundred voters would read the same record, and give the same answer.
          - text: Code followed the minority.
            why: There was no minority. All three said the same.
  - text: |
      ## What to keep

      | If | Start with |
      |---|---|
      | Code knows in advance what to fetch | [Retrieval](play:loan-retrieval) |
      | The next look-up depends on the last result | [A ReAct loop](play:desk-loop) |
      | A slip is costly, and nobody can wait | [Voting](play:one-vote), or another check by a model |
      | An action cannot be undone | [Human approval](play:one-approval) before that action |

      [The comparison](/compare/) runs more patterns on each of these tasks, on good days and bad.
      Use it to make a short list. Then test that list on your own cases, and keep the simplest
      pattern that is good enough.
  - question:
      ask: You are building an agent to trace bugs, where each file that it reads decides which to open next. Where do you start?
      choices:
        - text: With retrieval.
          why: Code cannot know in advance which files matter, so it would have to fetch them all.
        - text: With voting.
          why: A vote checks a decision. It does not find the files that the decision needs.
        - text: With a ReAct loop.
          correct: true
          why: This task branches, like the helpdesk's, and has too many branches to write in code.
  - text: |
      ## Design your own

      You can also combine patterns: code can fetch what is always needed, a loop can find the rest,
      and a check can guard the one action that matters. In [the design exercise](/workshop/design/),
      you return to the helpdesk with a budget that no pattern in the catalog meets. Predict what will
      work, and then build it.
  - challenge:
      id: tune-before-rewriting
      optional: true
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
        still run one after another, so the run is no quicker. To fix that, change one sentence of
        the system prompt to allow parallel calls. On a good day, the loop then takes
        {parallel8.wall_clock} and costs {parallel8.cost * 1,000} per 1,000 runs.
