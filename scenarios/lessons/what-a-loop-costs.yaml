format: 1
title: What a loop costs
summary: A loop's cost grows faster than its number of turns. Find out why, and what each way of saving gives up.
order: 6
show: [diagram, legend, context, transcript, prompt, predictions, meters, runs, playback]

runs:
  fifteen: {scenario: fifteen-turns, run: fifteen, label: All 15 calls}
  first: {scenario: fifteen-turns, run: fifteen, set: {max_turns: 1}, label: Stopped after 1 call}
  five: {scenario: fifteen-turns, run: fifteen, set: {max_turns: 5}, label: Stopped after 5 calls}
  ten: {scenario: fifteen-turns, run: fifteen, set: {max_turns: 10}, label: Stopped after 10 calls}
  one: {scenario: fifteen-turns, run: one, label: Every log in one call}
  quiet: {scenario: fifteen-turns, run: no-thoughts, label: No thoughts}
  summarised: {scenario: fifteen-turns, run: summarised, label: Summarised}
  cached: {scenario: fifteen-turns, run: cached, label: Cached}
  reasoning: {scenario: fifteen-turns, run: fifteen, set: {reasoning_tokens: 300}, label: Hidden reasoning}
  lean: {scenario: prompt-size, run: lean, label: Lean prompt}
  bloated: {scenario: prompt-size, run: bloated, label: Bloated prompt}
  mixed: {scenario: small-and-large, run: hand-over, label: "Small, then large"}
  large: {scenario: small-and-large, run: large-only, label: Large only}
  small: {scenario: small-and-large, run: small-only, label: Small only}
  loop: {scenario: react, run: normal, label: ReAct loop}
  plan: {scenario: plan-and-execute, run: normal, label: Planner and small executor}
  plan_large: {scenario: plan-and-execute, run: normal, set: {model: gpt-6.1-terra}, label: Planner and large executor}

sections:
  - text: |
      This agent reads 14 backup logs, one in each turn, and then answers. Step through, and watch
      the cost. In **What the model sees**, notice how much of each prompt the model has read
      before.

      Then switch to {run one}, where code has fetched the same logs in advance.
  - play: {run: fifteen, side: prompt}
  - text: |
      ## Why the cost grows so fast

      You pay for **input tokens**, which the model reads, and at a higher price for
      **output tokens**, which it writes. The first iteration costs {first.cost}, so you might
      expect 15 of them to cost {first.cost * 15}. They cost {fifteen.cost}. The model remembers
      nothing, so call 2 reads one log, call 3 reads two, and call 15 reads all 14.

      So the cost grows with the square of the number of turns. In the table, going from 5 calls to
      10 multiplies the cost by {ten.cost / five.cost}. The whole loop costs
      {fifteen.cost / one.cost} times as much as reading every log once.

      These figures are a worst case. Providers can charge less for text that they have recently
      read, which is called **prompt caching**. OpenAI and Google do so by default. We have turned
      it off here, and will turn it on later in this lesson.
  - table: [first, five, ten, fifteen, one]
  - question:
      on_paper: >-
        An agent reads 14 logs of equal length, one in each turn, and then answers. Every model call
        is sent the whole transcript, and every token is billed at the full price.
      first_asked: The same loop is given 28 logs in place of 14, with room for them all. What happens to its cost?
      ask: The same loop is given 28 logs in place of 14, with room for them all and caching still off. What happens to its cost?
      choices:
        - text: It grows about four times.
          correct: true
          why: There are twice as many calls, and the average call reads twice as much.
        - text: It grows about two times.
          why: That would hold if each log were read once. Every later call reads it again.
        - text: It grows by less than two times.
          why: >-
            The system prompt is shared by all the logs, but it is small and is sent with every
            call. The logs that are read again make up most of the cost.
  - text: |
      ## What thoughts cost

      That agent wrote a short thought before each call. In this run it writes none. Read the
      transcript at {step quiet:call-1}, and then compare it with {run fifteen} at
      {step fifteen:call-1}.
  - play: {run: quiet, introduce: lab}
  - text: |
      Thoughts take the output from {quiet.output_tokens} tokens to {fifteen.output_tokens}. Writing
      is slow, so they take the run from {quiet.wall_clock} to {fifteen.wall_clock}. The cost
      changes much less, from {quiet.cost} to {fifteen.cost}, because nearly all of it is for input.

      Our script chooses just as well without thoughts, but a real model may not. In the ReAct
      paper, which you met in [The loop](/lessons/the-loop/), the model was right about two
      percentage points less often when it used tools without writing thoughts.

      Most current models can also reason privately before they write. You do not see those tokens,
      but you wait for them, and you pay for them as output. These runs assume that there are none.
      If each call spent 300 tokens that way, the run with thoughts would take
      {reasoning.wall_clock} and cost {reasoning.cost}. To try another number, press **Lab** on a
      player, which lets you change the run's settings, and look for **Hidden reasoning**.

      ## Read less, or pay less to read

      There are two ways to lower the cost of input. The first is compaction, which replaces old
      turns with a summary. Go to {step summarised:the-first-summary}, where an extra model call
      summarises the old logs. Then press the right arrow beside the call's number, and see that the
      next prompt no longer holds them.

      The second way is prompt caching, so now switch to {run cached}. The provider keeps the start
      of each prompt for some minutes. If the next prompt starts with exactly the same tokens, those
      tokens cost less. The prompt itself is as long as before.
  - play: {run: summarised, step: the-logs-pile-up, side: prompt}
  - table: [fifteen, quiet, summarised, cached]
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
        - text: It goes, as no two prompts start alike.
          correct: true
          why: >-
            The very first tokens now differ, so nothing after them matches. Put anything that
            changes at the end of the prompt.
  - text: |
      Caching differs between providers. OpenAI and Google cache by default, and Anthropic caches
      when you ask it to. OpenAI and Anthropic charge a little extra for writing a prompt to the
      cache.

      Failed tool calls cost money too. When the model repeats a failed call, it reads the whole
      context again. When the harness retries the call, no tokens are spent. Some errors, such as an
      expired password, will never clear. With **Heed errors** on, the harness does not retry those.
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
        Most of the cost is for reading old logs again, so turn on compaction. Each summary is
        itself a model call, so do not compact too often. Then let the harness retry a failed read,
        because each error that the model sees costs another turn. Keep the retries few, since the
        harness repeats each of the model's three tries.
      solution: {compact_at: 27%, tool_retries: 2}
      why: >-
        If you compact late, the model still reads too many old logs. If you compact on every turn,
        the summaries make the run slow. A few retries by the harness save model calls, but many
        would overload a log store that is down. These scripted summaries keep every result, so
        check that a real model's summaries do too.
  - text: |
      ## The system prompt is paid for on every call

      To find what a system prompt costs, multiply its length by the number of model calls in a
      conversation, and then by the number of conversations. This refund agent's system prompt is
      under 1,000 tokens. Step through, and then switch to {run bloated}, where the whole staff
      handbook has been pasted in. Look for any difference in the reply.
  - play: {run: lean, step: the-request, side: prompt}
  - text: |
      With caching off, one conversation costs {lean.cost} with the short prompt and {bloated.cost}
      with the long one. At 100,000 conversations a month, that is {lean.cost * 100,000} against
      {bloated.cost * 100,000}. The best remedy is to load text only when it is needed, as the
      [skills on demand](play:skills-on-demand/load-when-needed) pattern does.

      ## A smaller model

      A small model costs much less for each token than a large one. Here a small model handles a
      whole warranty claim, on 20 Sep 2026, and its answer is wrong. Find the step where it goes
      wrong.
  - find_fault:
      run: small
      question:
        on_paper: A small model is given a whole warranty claim, on 20 Sep 2026. Its answer is wrong.
        ask: What kind of mistake is it?
        choices:
          - text: It never fetched a fact that it needed.
            why: It fetched the purchase, the replacement and the terms, which is everything.
          - text: It had the facts, and reasoned badly.
            correct: true
            why: The second clause covers the replacement until 2 Nov 2026. The look-ups were easy, and this step was not.
          - text: It was misled by an out-of-date result.
            why: All three results are right. It used only part of what they say.
  - text: |
      Most turns only choose the next look-up, which needs little judgement. So you can let the
      small model run the loop, and have it pass the hard step to a large model. Go to
      {step mixed:it-hands-over}, and see how little the large model is sent. Then switch to
      {run large}, which costs {large.cost / mixed.cost} times as much but answers sooner.

      The small model's mistake is scripted. To learn which steps are too hard for a real model, you
      have to test it.
  - play: {run: mixed, view: sequence}
  - table: [small, mixed, large]
  - challenge:
      id: handbook-stays
      title: The handbook stays
      text: >-
        The legal team insists that the whole handbook stays in the system prompt. It has approved
        only this model, with its thoughts. Someone has also turned caching off. Make each refund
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
  - text: |
      ## What a plan costs

      In the pattern called **plan and execute**, one model, the **planner**, writes down all the
      steps first. A second model, the **executor**, carries them out and reports after each one.

      The player opens on the plan. Read it, and note the time. A person could check this plan
      before anything happens. But the customer is already waiting, and nothing has been looked up
      yet. Step on to the end.
  - play: {run: plan, step: plan-before-acting}
  - text: |
      The planned run takes {plan.wall_clock}, and a ReAct loop takes {loop.wall_clock} on the same
      request. You can [race them](race:loop,plan). The planned run makes more model calls, because
      the planner reviews each report. It stays cheap only because its executor is a small model.
      With the large model in both roles, it costs {plan_large.cost / loop.cost} times as much as
      the loop.
  - table: [loop, plan, plan_large]
  - text: |
      ## What to keep

      - Every call reads the whole transcript again. Without caching, twice the turns can cost four
        times as much.
      - In a long loop without caching, most of the cost is for input. Output takes far more time
        for each token.
      - Before you add to a system prompt, multiply the addition by the number of calls and
        conversations.
      - Caching changes only the price and the speed. Summaries, fewer thoughts and smaller models
        can also change the answer.
      - Find the largest part of the cost before you try to save.
        [Open the full run](play:fifteen:call-15) to see its cost call by call.
