format: 1
title: What a loop costs
summary: A loop's cost grows faster than its number of turns. Find out why, and what each way of saving gives up.
order: 6
show: [diagram, legend, context, transcript, prompt, arithmetic, predictions, meters, runs, playback]

runs:
  fifteen: {scenario: fifteen-turns, run: fifteen, label: All 15 turns}
  first: {scenario: fifteen-turns, run: fifteen, set: {max_turns: 1}, label: Stopped after 1 turn}
  five: {scenario: fifteen-turns, run: fifteen, set: {max_turns: 5}, label: Stopped after 5 turns}
  ten: {scenario: fifteen-turns, run: fifteen, set: {max_turns: 10}, label: Stopped after 10 turns}
  one: {scenario: fifteen-turns, run: one, label: Every log in one call}
  quiet: {scenario: fifteen-turns, run: no-thoughts, label: No thoughts}
  summarised: {scenario: fifteen-turns, run: summarised, label: Compaction}
  cached: {scenario: fifteen-turns, run: cached, label: Caching}
  reasoning: {scenario: fifteen-turns, run: fifteen, set: {reasoning_tokens: 300}, label: Hidden reasoning}
  endless: {scenario: stuck-agent, run: no-cap}
  uncached: {scenario: stuck-agent, run: no-cap, set: {prompt_cache: false}}
  lean: {scenario: prompt-size, run: lean, label: Short prompt}
  bloated: {scenario: prompt-size, run: bloated, label: Long prompt}

sections:
  - text: |
      This agent checks 14 nights of backups. It reads one log in each turn, and then answers. The
      diagram shows who talks to whom, and the bar under it shows what the context holds.

      Step through, and watch the cost. Notice how much of each prompt the model has read before.
  - play: {run: fifteen, side: prompt, switch: []}
  - text: |
      ## Why the cost grows so fast

      You pay for **input tokens**, which the model reads, and at a higher price for
      **output tokens**, which it writes. You might expect 15 turns to cost 15 times as much as the
      first one. They cost {fifteen.cost / first.cost} times as much.
      The model remembers nothing, so turn 2 reads one log, turn 3 reads two, and turn 15 reads all 14.

      In the table, going from 5 turns to 10 multiplies the cost by {ten.cost / five.cost}. In the
      last row, code fetches all the logs and calls the model once. The loop costs
      {fifteen.cost / one.cost} times as much as that.
  - table: [first, five, ten, fifteen, one]
  - question:
      on_paper: >-
        An agent reads 14 logs of equal length, one in each turn, and then answers. Every model call
        is sent the whole transcript.
      first_asked: The same loop is given 28 logs in place of 14, with room for them all. What happens to its cost?
      ask: The same loop is given 28 logs instead of 14, and every token is charged at the full price. What happens to its cost?
      choices:
        - text: It grows about four times.
          correct: true
          why: There are twice as many turns, and the average turn reads twice as much.
        - text: It grows about two times.
          why: That would be true if each log were read once. Every later turn reads it again.
        - text: It grows by less than two times.
          why: Only the short system prompt stays the same size. Each turn reads all the earlier logs again.
  - text: |
      ## Write less

      The agent writes a short thought before each tool call. In this run it writes none. Read the
      transcript at {step quiet:call-1}, and compare it with {run fifteen} at {step fifteen:call-1}.
  - play: {run: quiet, introduce: lab, switch: fifteen}
  - text: |
      Writing is slow, so without thoughts the time falls from {fifteen.wall_clock} to {quiet.wall_clock}.
      The cost of 1,000 runs falls much less, from {fifteen.cost * 1,000} to {quiet.cost * 1,000},
      because nearly all of it is for input. A real model may also choose worse when it writes no thoughts.

      Most models can also think in private before they write. This is **hidden reasoning**. You do
      not see those tokens, but you wait for them and pay for them. With 300 in each turn, this job
      takes {reasoning.wall_clock}, and costs {reasoning.cost / fifteen.cost} times as much.
      To try another number, press **Lab**,
      which lets you change a run's settings.

      ## Read less, or pay less to read

      There are two ways to lower the cost of input. The first is compaction. Go to
      {step summarised:the-first-summary}, where an extra model call writes a summary of the old logs,
      and watch the context shrink.

      The second is **prompt caching**, so now switch to {run cached}. The provider stores the start
      of each prompt for some minutes. If the next prompt starts with exactly the same tokens, those
      tokens cost much less. The prompt itself is as long as before.
  - play: {run: summarised, step: the-logs-pile-up, side: prompt, switch: cached}
  - table: [fifteen, quiet, summarised, cached]
  - text: |
      OpenAI and Google cache by default, and Anthropic caches when you ask it to. We switched caching
      off for the other runs on this page. It was on for the stuck agent of the last lesson, whose
      one run cost {endless.cost} with it and would cost {uncached.cost} without it.
  - question:
      on_paper: >-
        With prompt caching, a provider charges less for the start of a prompt if it has recently
        read exactly the same start. An agent's prompt begins with its system prompt, and goes on
        with the logs that it has read so far.
      ask: You put the current time, to the second, at the top of the system prompt. What happens to the saving from caching?
      choices:
        - text: It stays, as only a few tokens differ.
          why: A cache matches from the first token onwards, and stops at the first difference.
        - text: It stays for the logs, which are unchanged.
          why: The logs come after the time, so they are no longer part of a matching start.
        - text: It is lost, as no two prompts start the same.
          correct: true
          why: >-
            The very first tokens now differ, so nothing after them matches. Put anything that
            changes at the end of the prompt.
  - challenge:
      id: logs-on-a-budget
      title: Fourteen logs on a budget
      text: >-
        The backup check has to get cheaper, and not much slower. It keeps its model and its thoughts,
        the provider offers no cache, and every log must be read in full.
      run: fifteen-turns/fifteen
      baseline: fifteen
      days:
        good:
          title: The log store works
          cases: [two-failures, last-night]
          goals: {outcome: correct, cost_under: 0.65x, time_under: 1.5x}
        flaky:
          title: Four reads in ten fail
          faults: {tool: read_log, error: 503 Service Unavailable, rate: 40%}
          trials: 5
          may_miss: 1
          goals: {outcome: correct, cost_under: 0.65x}
        down:
          title: The log store is down
          faults: {tool: read_log, error: 503 Service Unavailable}
          goals: {cost_under: 0.15x, most_tool_calls: 16}
      controls: [compact_at, dedupe_observations, tool_retries, max_tool_failures, max_turns]
      fixed: [model, drop_thoughts, prompt_cache, context_window, max_observation_tokens]
      hint: >-
        Most of the cost is for reading old logs again, so switch on compaction. Each summary is
        itself a model call, so do not compact too often. Then let the harness retry a failed read,
        because each error that the model sees costs another turn. Keep the retries few, since the
        harness repeats each of the model's three tries.
      solution: {compact_at: 27%, tool_retries: 2}
      why: >-
        If you compact late, the model still reads too many old logs. If you compact in every turn,
        the summaries make the run slow. A few retries by the harness save model calls, but many
        would overload a log store that is down. These summaries keep every result, so
        check that a real model's summaries do too.
  - text: |
      ## The system prompt is paid for in every turn

      Here is the refund agent again, with a system prompt of under 1,000 tokens. Step through, and
      then switch to {run bloated}, where someone has added the whole staff handbook. Look for any
      difference in the reply.
  - play: {run: lean, step: the-request, side: prompt}
  - text: |
      For 100,000 customers, the short prompt costs {lean.cost * 100,000} and the long one
      {bloated.cost * 100,000}. It is cheaper to keep such text in files that the agent loads only
      when it needs them. A file of instructions for one kind of task is a **skill**.
      [This agent loads one](play:skills-on-demand/normal).

      ## What to keep

      - Every turn reads the whole transcript again. Without caching, twice the turns can cost four
        times as much.
      - In a long loop, input takes most of the tokens. Output takes far more time for each token.
      - Before you add to a system prompt, multiply the addition by the number of turns and runs.
      - Caching changes only the price and the speed. Compaction and fewer thoughts can also change
        the answer.
  - challenge:
      id: handbook-stays
      optional: true
      title: The handbook stays
      text: >-
        The legal team insists that the whole handbook stays in the system prompt. It has approved
        only this model, with its thoughts. Someone has also switched caching off. Make each refund
        cheaper, even on days when the carrier fails.
      run: prompt-size/bloated
      baseline: bloated
      days:
        good:
          title: The carrier works
          cases: [damaged, no-damage, too-late]
          goals: {outcome: correct, cost_under: 0.7x}
        busy:
          title: The carrier is busy three times, and then answers
          faults: {tool: get_damage_report, error: 503 Service Unavailable, times: 3}
          goals: {outcome: correct, cost_under: 0.7x}
        down:
          title: The carrier is down, and must not be flooded with calls
          faults: {tool: get_damage_report, error: 503 Service Unavailable}
          goals: {outcome: escalated, most_tool_calls: 20}
        locked-out:
          title: The carrier rejects the shop's key, which no retry can mend
          faults: {tool: get_damage_report, error: "403 Forbidden: the key has expired"}
          goals: {outcome: escalated, most_tool_calls: 3}
      controls: [prompt_cache, compact_at, tool_retries, heed_errors]
      fixed: [system_padding, model, drop_thoughts]
      hint: >-
        You cannot shorten the handbook, so lower the price of sending it again. Each error that
        reaches the model costs one more reading of the handbook, so let the harness retry. It
        should not retry an expired key, because that error will never clear.
      solution: {prompt_cache: true, tool_retries: 3, heed_errors: true}
      why: >-
        Caching lowers the price of the handbook from the second call onwards. Compaction would not
        help, because it never shortens the system prompt. The harness's retries save model calls,
        and “Heed errors” stops it from retrying an error that will never clear.
