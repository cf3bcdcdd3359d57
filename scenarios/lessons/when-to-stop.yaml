format: 1
title: Knowing when to stop
summary: An agent can get stuck and never finish. Compare the rules that stop it, and what each leaves the user with.
order: 5
show: [diagram, transcript, prompt, predictions, meters, runs]

runs:
  goal: {scenario: stuck-agent, run: goal, label: Goal met}
  endless: {scenario: stuck-agent, run: no-cap, label: No cap}
  uncached: {scenario: stuck-agent, run: no-cap, set: {prompt_cache: false}, label: "No cap, caching off"}
  cap: {scenario: stuck-agent, run: step-cap, label: Step cap}
  wrap: {scenario: stuck-agent, run: wrap-up, label: Step cap and wrap-up}
  repeat: {scenario: stuck-agent, run: no-progress, label: Stop on no progress}
  nudge: {scenario: stuck-agent, run: nudge, label: Nudge on no progress}
  clock: {scenario: stuck-agent, run: clock, label: Clock and wrap-up}
  full: {scenario: stuck-agent, run: window-stop, label: Stop at a full window}
  compact: {scenario: stuck-agent, run: window-compact, label: Compaction and a cap}
  wide: {scenario: react-wide, run: normal, label: Eight orders with no cap}
  cut: {scenario: react-wide, run: normal, set: {max_turns: 10}, label: Eight orders with a cap of ten}
  asks: {scenario: good-habits, run: normal}
  planner: {scenario: good-habits, run: over-plans}

sections:
  - text: |
      A loop ends when the model replies without calling a tool. This agent needs two sales figures,
      and it replies once it has both. Step through to the end.

      Then switch to {run endless}, where one figure comes from an export that never finishes. Guess
      the cost before you reach the last step.
  - play: {run: goal, view: cycle}
  - text: |
      The run with the working export cost {goal.cost}. The stuck run used {endless.tokens} tokens,
      although none of its calls failed. At the full price, those cost {uncached.cost}. The player
      shows {endless.cost}, because this provider charges much less for text that it has read a
      moment ago. That discount is called **prompt caching**.

      This model is scripted never to give up. A real model often gives up after a few tries, but
      you cannot rely on that, so the harness needs stopping rules of its own.

      ## Count the steps

      The simplest rule is a **step cap**, which stops the run after a set number of model calls.
      Step to the end, and see whether the manager gets an answer.

      Then switch to {run wrap}. There the harness makes one last model call, which asks the model
      to report what it has found. That call is a **wrap-up**.
  - play: {run: cap, view: sequence}
  - text: |
      Libraries for building agents have very different default caps. In mid-2026, the cap was 10 in
      the OpenAI Agents SDK, 20 in smolagents and 50 in pydantic-ai, and pi had none. LangGraph's
      limit was 10,007, but that counts the steps of a graph, and not all of those are model calls.
      Check the default of the library that you use.

      ## Watch for progress

      A cap must be high enough for long jobs, so it stops a stuck run late. The harness can stop it
      sooner by checking whether the agent is learning anything. In this run, it stops the agent
      when three identical calls have had identical results.

      Step to the end, and then switch to {run nudge}. A **nudge** is a warning that the harness
      adds to the context, instead of stopping the run. At {step nudge:it-admits-being-stuck}, find
      the warning in **What the model sees**.
  - play: {run: repeat, view: sequence}
  - question:
      on_paper: >-
        An agent keeps checking an export that never finishes, and every check replies "still
        building". Its harness has two rules. It stops after three identical calls with identical
        results, and it has a cap on the number of model calls.
      ask: Suppose the export added the current time to every "still building" reply. Which rule would still end the run?
      choices:
        - text: The stop on identical results.
          why: No two results would be identical now, so this rule would never fire.
        - text: The cap on the number of model calls.
          correct: true
          why: >-
            A cap counts calls and ignores their results, so it still works. Always keep a cap,
            whatever other rules you add.
        - text: The model's own check of its goal.
          why: The goal is still out of reach, and the model still has a reason to try again.
  - text: |
      ## Watch the clock

      A person who is waiting cares about the time, so the harness can also set a time limit. This
      run has a limit of 60 s and a wrap-up. At {step clock:time-is-up}, the limit cuts a tool call
      short. Read the partial answer that follows, and note when it arrives.
  - play: {run: clock, view: sequence}
  - text: |
      ## Guard the context

      Every check makes the context longer, and the context window is finite. When the window is
      full, the harness must either stop the run or compact the context.

      This player has a new diagram, the **topology**, which shows who talks to whom. The strip
      under it shows what the context holds. Step through, and watch the checks fill the context.
      Then switch to {run compact}. At {step compact:compaction}, the old checks are sent to be
      summarised. At {step compact:back-to-checking}, see what is left of them in **What the model
      sees**.
  - play: {run: full, side: prompt, introduce: [legend, context]}
  - text: |
      The table shows the same stuck agent under each rule. No rule gets the total, because no rule
      can mend the export. The rules differ in how much they spend, and in whether the manager gets
      a partial answer.
  - table: [endless, cap, wrap, repeat, nudge, clock, full, compact]
  - text: |
      ## Give the agent a way out

      An agent can also get stuck on a tool that keeps failing. With a **Failure limit**, the
      harness **closes** a tool after so many failed calls, and tells the model that it can no longer
      use it. The model can then **escalate**, which means passing the case to a person.
  - challenge:
      id: carrier-down
      title: The carrier is down
      text: >-
        This agent settles refund claims for damaged parcels. It may approve a refund only after the
        parcel's carrier confirms the damage. When the carrier is down all day, the agent should
        soon pass the claim to a person. When the carrier fails only briefly, the agent should
        settle the claim itself.
      assumes: >-
        The model keeps asking the carrier until something tells it to stop. Real models often give
        up after a few tries.
      run: react/retry-storm
      baseline: react/normal
      days:
        good:
          title: The carrier works
          faults: []
          cases: [damaged, no-damage, too-late]
          goals: {outcome: correct}
        stumble:
          title: The carrier times out twice, and then answers
          faults: {tool: get_damage_report, timeout: 3s, times: 2}
          cases: [damaged, no-damage]
          goals: {outcome: correct}
        down:
          title: The carrier times out all day
          goals: {outcome: escalated, time_under: 22s, cost_under: 3x}
      controls: [token_budget, tool_retries, max_tool_failures, repeat_nudge, wrap_up]
      fixed: [model, drop_thoughts]
      hint: >-
        The agent has a tool for escalating, but nothing tells it to give up on the carrier. A token
        budget only ends the run. Closing the tool or nudging sends the model a message, so it can
        choose something else. Whichever you use, allow a third attempt at the carrier, and leave
        enough tokens to finish.
      solution: {tool_retries: 2, max_tool_failures: 1}
      why: >-
        Closing the tool and nudging both add a message to the context, so the model makes a new
        choice. If the harness gives up too soon, a person gets claims that a third attempt would
        have settled. A bigger token budget only pays for more failed tries. A wrap-up writes a
        reply, but passes the claim to nobody.
  - text: |
      ## A cap can cut off a good run

      This agent is not stuck. It has eight orders to check, and every call finds something new. It
      needs {wide.model_calls} model calls, but its cap is {cut.model_calls}.

      The player opens at the end. Go back with the slider, and you will see that no call was
      wasted. The run spent {cut.cost} and gave no answer, while [finishing the job](play:wide)
      costs {wide.cost}. So measure your longest good runs, and set the cap comfortably above them.
  - play: {run: cut, step: end, introduce: playback}
  - challenge:
      id: slow-not-stuck
      title: Slow, but not stuck
      text: >-
        The limits were set for a stuck export, and they cut off one that is only slow. Get the manager
        the total when there is one, and the shops' figure when there is not. The context window is
        small, and you cannot change it.
      run: stuck-agent/slow-export
      baseline: goal
      days:
        good:
          title: The export is ready
          faults: []
          goals: {outcome: correct}
        slow:
          title: The export finishes on the tenth check
          goals: {outcome: correct, time_under: 90s}
        stuck:
          title: The export never finishes
          faults: []
          facts: {export_stuck: true}
          goals: {outcome: partial, time_under: 2min, cost_under: 14x}
      controls: [repeat_stop, max_turns, wrap_up, compact_at, dedupe_observations]
      fixed: [context_window, model, drop_thoughts]
      hint: >-
        On the slow day, three limits stop the run, one after another. After each change, read the
        last step to see which limit it was. The third is the context window, which you cannot
        raise, so make the context smaller. You can compact it, or turn on “Deduplicate results” to
        replace each repeated result with a short note. On the stuck day a limit must still end the
        run, so add a wrap-up.
      solution: {repeat_stop: "off", max_turns: 14, wrap_up: true, dedupe_observations: true}
      why: >-
        A run ends at the first limit that it reaches, so every limit must leave room for the
        slowest good run. A slow export and a stuck one look the same until the tenth check. So set
        the cap a little past that check, and add a wrap-up or a nudge, so that the manager gets the
        shops' figure.
  - text: |
      ## What the limits miss

      Limits catch only a run that goes on too long. This run is short and cheap, and it still ends
      badly. Find the step where it goes wrong.
  - find_fault:
      run: good-habits/never-asks
      question:
        on_paper: This agent looks after a file server. Its tool for deleting files cannot be undone.
        ask: What went wrong there?
        choices:
          - text: It repeated a call that told it nothing, and never stopped.
            why: The agent makes each call only once, so a check for repeats would not have stopped it.
          - text: It was given a wrong list of backups, and trusted it.
            why: Both lists were right. They show three files, and only two backups.
          - text: It misread the list of backups, and did not ask.
            correct: true
            why: It overlooked that the payroll file had no backup. Any model can misread, so it should ask before it does what cannot be undone.
  - text: |
      ## Agents that know when to pause

      Now step through the same job done well. The agent explains each call in one sentence, and it
      asks a person before it does something that cannot be undone. Then try three more runs.

      - {run good-habits/silent} has no explanations. At {step good-habits/silent:two-bare-calls},
        can you tell what the agent has noticed?
      - In {run good-habits/stuck}, the deletion fails. The agent says that it is stuck, and what it
        needs.
      - In {run planner}, the agent writes a long plan before it looks at the folder. It takes the
        same actions, at {planner.cost / asks.cost} times the cost.
  - play: asks
  - text: |
      The system prompt asks for these habits, so a model can ignore them. Where a mistake would be
      costly, make the harness wait for a person's approval, as the
      [human approval](play:human-approval/normal) pattern does.

      ## What to keep

      - A good run ends when its goal is met. For the others, use a step cap, a time limit and a
        check for repeats together.
      - Decide what the user gets when a limit is reached. A wrap-up gives a partial answer for one
        more model call.
      - Compaction makes room in the context, but it never stops a run.
      - Every limit will cut off some good runs. Record which limit ended each run, and read those
        transcripts.
