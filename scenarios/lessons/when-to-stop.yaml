format: 1
title: Knowing when to stop
summary: An agent can get stuck and never finish. Learn when to stop it, when to wait, and when to ask a person.
order: 5
show: [diagram, transcript, prompt, predictions, meters, runs]

runs:
  goal: {scenario: stuck-agent, run: goal, label: Goal met}
  endless: {scenario: stuck-agent, run: no-cap, label: No limit}
  cap: {scenario: stuck-agent, run: step-cap, label: Turn limit}
  wrap: {scenario: stuck-agent, run: wrap-up, label: Turn limit and wrap-up}
  repeat: {scenario: stuck-agent, run: no-progress, label: Stop on repeats}
  nudge: {scenario: stuck-agent, run: nudge, label: Nudge on repeats}
  clock: {scenario: stuck-agent, run: clock, label: Time limit and wrap-up}
  instant:
    scenario: react
    set: {tool_retries: 3, max_tool_failures: 1}
    faults: &restart {tool: get_damage_report, error: 503 Service Unavailable, end: 9s}
    label: Three retries with no wait
  patient:
    scenario: react
    set: {tool_retries: 3, max_tool_failures: 1, backoff: 1s}
    faults: *restart
    label: Three retries with backoff

sections:
  - text: |
      A manager asks for last week's total sales. The agent needs two figures, and one comes from an
      export, a file that another system must build. Step through to the end.

      Then switch to {run endless}, where the export never finishes. Guess how many turns the agent
      will take.
  - play: {run: goal, view: cycle, switch: endless}
  - text: |
      The good run took {goal.model_calls} turns. The stuck run took {endless.model_calls} turns and
      {endless.tokens} tokens before the simulator stopped it, and none of its calls failed. You
      cannot rely on a model to give up, so the harness needs limits of its own.

      ## Count the turns

      Start with a turn limit. Step to the end, and see whether the manager gets an answer.

      Then switch to {run wrap}. There the harness makes one last model call, which asks the model
      to report what it has found. That call is a **wrap-up**.
  - play: {run: cap, view: sequence, switch: wrap}
  - text: |
      ## Watch for repeats

      A turn limit must be high enough for long jobs, so it stops a stuck run late. The harness can
      notice sooner that the agent is learning nothing. Here it stops the agent when the same call has
      had the same result three times.

      Step to the end, and then switch to {run nudge}. A **nudge** is a warning that the harness
      adds to the context, instead of stopping the run. At {step nudge:it-admits-being-stuck}, find
      the warning in **What the model sees**.
  - play: {run: repeat, view: sequence, switch: [nudge, clock]}
  - question:
      on_paper: >-
        An agent keeps checking an export that never finishes, and every check replies "still
        building". Its harness has two rules. It stops after three identical calls with identical
        results, and it has a turn limit.
      ask: Suppose the export added the current time to every "still building" reply. Which rule would still end the run?
      choices:
        - text: The stop on identical results.
          why: No two results would be identical now, so this rule would never stop it.
        - text: The limit on the number of turns.
          correct: true
          why: >-
            It counts turns and ignores their results, so it still works. Always keep a turn limit,
            whatever other rules you add.
        - text: The model's own check of its goal.
          why: The goal is still out of reach, and the model still has a reason to try again.
  - text: |
      A person who is waiting cares about the time, so the harness can also set a time limit. Switch
      to {run clock}, where the time runs out in the middle of a tool call.

      The table shows the same stuck agent under each limit. None gets the total, because no limit can
      fix the export. They differ in what they spend, and in whether the manager gets part of an answer.
  - table: [endless, cap, wrap, repeat, nudge, clock]
  - text: |
      Every limit can also stop a good run. In [this run](play:stuck-agent/slow-export), the export is
      only slow, and the harness gives up before it is ready. So measure your longest good runs, and
      set each limit well above them.

      ## Wait before you retry

      An agent can also get stuck on a tool that fails. This one decides whether a customer gets a
      refund for a damaged parcel. It must first ask the delivery company, called the **carrier**, to
      confirm the damage. Today the carrier's system is down for the first 9 seconds.

      Retries with no wait all fail, because the system has had no time to come back. With
      **backoff**, the harness waits before a retry, and waits twice as long before each next one.
      Step through, and watch the time between the tries.
  - play: {run: patient, view: sequence, show: [diagram, transcript, meters]}
  - table: [instant, patient]
  - text: |
      Both runs try the carrier four times. Only the one that waits hears from it, and the other has
      to ask a person. Waiting also protects a busy service, which quick retries would make even busier.

      ## Give the agent a way out

      If the carrier is down all day, no wait is long enough. The model may ask again and again, and
      you pay for every turn. With a **Failure limit**, the harness counts a tool's errors. At the
      limit, it closes the tool and tells the model so.
      The model can then **escalate**, which means
      giving the case to a person.
  - challenge:
      id: carrier-down
      title: The carrier is down
      text: >-
        This agent may approve a refund only after the carrier confirms the damage. When the carrier
        is down all day, the agent should soon escalate. When the carrier fails only for a moment,
        the agent should decide the refund itself.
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
        restart:
          title: The carrier restarts, and is down for the first 7 s
          faults: {tool: get_damage_report, error: 503 Service Unavailable, end: 7s}
          goals: {outcome: correct, most_tool_calls: 5}
        down:
          title: The carrier times out all day
          goals: {outcome: escalated, time_under: 25s, cost_under: 3x}
      controls: [tool_retries, backoff, max_tool_failures, token_budget]
      fixed: [model, drop_thoughts]
      hint: >-
        The agent has a tool for escalating, but nothing tells it to give up on the carrier. A token
        budget only ends the run. Closing the tool sends the model a message, so it can choose
        something else. Before that, allow a third try, and wait long enough to outlast the restart.
      solution: {tool_retries: 2, backoff: 1s, max_tool_failures: 1}
      why: >-
        Waiting lets a few tries outlast a restart. Closing the tool then adds a message to the
        context, so the model makes a new choice. If the harness gives up too soon, a person gets cases
        that one more try would have decided. A bigger token budget only pays for more failed tries.
  - text: |
      ## What to keep

      - A good run ends when its goal is met. For the others, use a turn limit, a time limit and a
        check for repeats together.
      - Decide what the user gets at a limit. A wrap-up gives part of an answer for one more model call.
      - Retry a few times, with backoff. Then close the tool, and let the agent escalate.
      - Every limit will stop some good runs. Record which limit ended each run, and read those
        transcripts.

      Libraries for building agents have very different limits, and some have none. The optional lesson
      [Five libraries in a storm](/lessons/frameworks-in-a-storm/) tests five of them.
  - challenge:
      id: slow-not-stuck
      optional: true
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
        raise, so make the context smaller. You can compact it, or **deduplicate** results, which
        replaces each repeated result with a short note. On the stuck day a limit must still end the
        run, so add a wrap-up.
      solution: {repeat_stop: "off", max_turns: 14, wrap_up: true, dedupe_observations: true}
      why: >-
        A run ends at the first limit that it reaches, so every limit must leave room for the
        slowest good run. A slow export and a stuck one look the same until the tenth check. So set
        the turn limit a little past that check, and add a wrap-up or a nudge, so that the manager gets the
        shops' figure.
