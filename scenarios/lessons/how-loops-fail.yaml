format: 1
title: How loops fail
summary: >-
  Agents repeat themselves, stop early, invent results and fill their context. Learn to recognise
  and fix each failure.
order: 8
show: [diagram, legend, context, transcript, prompt, predictions, meters, runs, lab, playback]

runs:
  six: {scenario: repeated-listing, run: six-calls, label: No check for repeats}
  dedupe: {scenario: repeated-listing, run: deduplicate, label: Deduplicate}
  cap: {scenario: repeated-listing, run: cap, label: Turn limit}
  nudge: {scenario: repeated-listing, run: nudge, label: Nudge}
  similar: {scenario: repeated-listing, run: similar, label: Nudge on similar calls}
  early: {scenario: early-answer, run: unchecked}
  verified: {scenario: early-answer, run: verified}
  html: {scenario: full-pages, run: html, label: Full HTML}
  cut: {scenario: full-pages, run: html, set: {max_observation_tokens: 1000}, label: "HTML, cut to 1,000 tokens"}
  tree: {scenario: full-pages, run: tree, label: Only the text}

sections:
  - text: |
      Most of an agent's failures raise no error, so you have to find them in its transcript.

      This coding agent is looking for a setting. Step to the end, and compare the arguments of its
      six `list_files` calls. Then open **What the model sees**, and count the copies of the list.
  - play: {run: six, view: sequence, switch: []}
  - text: |
      ## It repeats itself

      You know two answers to repeats: a turn limit and a nudge. A third is to **deduplicate**
      results. The harness replaces a repeated result with a short note that points to the first copy.
  - question:
      on_paper: >-
        A coding agent that is looking for a setting calls `list_files` six times, with nearly the same
        arguments. The harness has three choices. It can deduplicate results, limit the turns, or nudge the
        model with a warning.
      ask: Which of the three could lead this agent to the answer?
      choices:
        - text: Deduplicating the results.
          why: A shorter context is cheaper, but it gives the model no reason to try something else.
        - text: Nudging the model.
          correct: true
          why: >-
            The model chooses its next move from the context. Only the nudge adds a reason to choose
            a different move.
        - text: Limiting the turns.
          why: The model is never told of the limit. The harness just stops calling it.
  - text: |
      Step through the run with the nudge, and notice which repeat the harness misses.
  - play: {run: nudge, view: sequence, switch: [dedupe, cap]}
  - text: |
      It misses the call with a slash, since `src/` is not exactly `src`. The next harness also counts a call whose arguments
      are at least 60% like an earlier call's, if the result is the same. See when the nudge comes now.
      Then open the **Lab**, and raise **Similar calls are repeats** until the slash gets through again.
  - play: {run: similar, view: sequence, switch: nudge}
  - question:
      ask: A harness counts similar calls with the same result as repeats. Which useful work might it interrupt?
      choices:
        - text: Deleting `draft-1.txt` and then `draft-2.txt`, with the result "done" each time.
          correct: true
          why: The harness compares spelling, and not meaning. So let it nudge before you let it stop a run.
        - text: Reading `page-1.txt` and then `page-2.txt`, which hold different text.
          why: The calls are similar, but their results differ, so they are not repeats.
        - text: Listing `src` and then searching for `src`.
          why: Those are different tools, and each tool has its own count.
  - table: [six, dedupe, cap, nudge, similar]

  - text: |
      ## It answers too early

      The opposite failure is to stop too soon. A loop ends when the model replies without a tool
      call, and a model can do that whenever the work looks finished.

      Step through this run, and look for any evidence that the edit works. Then switch to
      {run verified}. The model makes the same mistake there, but code runs the tests before it
      accepts the reply.
  - play: {run: early, view: sequence}
  - text: |
      The checked run took {verified.wall_clock} instead of {early.wall_clock}, and most of the extra
      time went on the tests. Decide before a run what will count as done, and have code check it.
      Keep the check where the agent cannot change it, or it may
      [edit the test and leave the bug](play:fix-failing-test/edits-the-test).

      ## It trusts a summary

      One agent can give part of its job to another, called a **sub-agent**. The sub-agent has a
      context of its own, and returns only a summary to the **lead** agent. Step through this run,
      whose answer is wrong. Can you tell that from the transcript?
  - play: {run: opaque-helper/opaque, switch: []}
  - text: |
      Nothing there shows the mistake, so the lead could not see it either. Here is the same job, with
      the sub-agent's work recorded too. Find the step where it goes wrong.
  - find_fault:
      run: opaque-helper/visible
      question:
        on_paper: A lead agent has a sub-agent read a log. The lead sees only the sub-agent's final reply.
        ask: What went wrong at that step?
        choices:
          - text: The lead did not say which job to look at.
            why: The request names the backup job, and the sub-agent asks for the right log.
          - text: The sub-agent misread a line of a long log.
            why: It never had a line to misread. Its only call timed out.
          - text: The sub-agent reported what it had never seen.
            correct: true
            why: Any tool can time out. The mistake was to hide the timeout and report a likely cause instead.
  - text: |
      A record helps you to find the mistake afterwards, but the lead still sees only the summary. So
      also have the sub-agent return its evidence, such as the lines that it read. At
      {step opaque-helper/artefact:the-file-is-empty}, the lead finds that there are no such lines.
      Step on to the end to see what it does.
  - play: {run: opaque-helper/artefact, view: sequence, switch: []}

  - text: |
      ## It fills its context window

      This agent must find the price of a kettle on two web pages. A page's HTML is mostly code that
      a shopper never sees, and the context window holds 128,000 tokens. At
      {step html:half-of-the-window} and {step html:the-other-half}, watch the context grow in the bar
      under the diagram. At {step html:open-the-second-page}, see how much of **What the model sees**
      is the first page.
  - play: {run: html, side: prompt, switch: []}
  - text: |
      The quick fix is the setting **Result size limit**. The harness keeps the start of each result,
      and throws the rest away. In the next run it keeps 1,000 tokens. Step through, and see that both
      pages now fit.
  - play: {run: cut, side: prompt, show: [diagram, context, transcript, prompt, meters]}
  - text: |
      That works only because each price is near the top of its page. A safer fix is
      [a tool that returns all of the page's text](play:tree), and none of its code.
  - table: [html, cut, tree]
  - text: |
      Tool schemas take room too, because all of them are sent in every turn. In
      [November 2025](https://mariozechner.at/posts/2025-11-02-what-if-you-dont-need-mcp/), Mario
      Zechner counted the schemas of two MCP servers that control a browser. One had about 13,700
      tokens and the other 18,000. [Here is an agent with both](play:heavy-schemas/two-servers:before-any-work),
      before it has done any work. Connect only the tools that the job needs.
  - challenge:
      id: crowded-window
      title: A crowded window
      text: >-
        This agent has both servers connected, reads pages as raw HTML, and has caching switched off.
        Another team owns the tools and chose the model, so you can change only the harness. Get the
        shopper an answer, and lower the cost.
      run: full-pages/crowded
      baseline: full-pages/crowded
      goals: {outcome: correct, cost_under: 0.5x}
      days:
        usual:
          title: Each price is near the top of its page
          cases: [south-cheaper, north-cheaper, same-price]
        banner:
          title: A cookie notice pushes one price further down
          faults:
            tool: get_html
            times: 1
            returns: >-
              <!doctype html><html lang="en"><head><meta charset="utf-8"><link rel="stylesheet"
              href="/static/main.4f9c1e.css"><script src="/static/vendor.b71d02.js" defer></script>
              <script src="/static/consent.90ac3e.js" defer></script></head><body><div id="consent"
              class="consent consent--modal" role="dialog" aria-labelledby="consent-title"><h2
              id="consent-title">Before you shop</h2><p class="consent__text">We and our partners store
              cookies to run this shop, count its visitors and choose its adverts.</p><label
              class="consent__row"><input type="checkbox" name="needed" checked disabled> Needed</label>
              <label class="consent__row"><input type="checkbox" name="counting"> Counting</label><label
              class="consent__row"><input type="checkbox" name="adverts"> Adverts</label><button
              class="btn btn--primary" data-consent="all">Accept all</button><button class="btn
              btn--quiet" data-consent="chosen">Save my choices</button></div><div class="pdp-grid"><h1
              class="pdp-title">Steel kettle</h1><span class="pdp-price"
              data-track='{"shop": "north", "price": 34.00}'>$34.00</span></div>
        busy:
          title: A shop is busy three times, and then answers
          faults: {tool: get_html, error: 503 Service Unavailable, times: 3}
        down:
          title: The shops are down, and must not be flooded with calls
          faults: {tool: get_html, error: 503 Service Unavailable}
          goals: {outcome: [escalated, no_answer], cost_under: 1x, most_tool_calls: 20}
      controls: [max_observation_tokens, compact_at, dedupe_observations, prompt_cache, tool_retries]
      fixed: [context_window, model, drop_thoughts]
      hint: >-
        First limit the length of each tool result, so that both pages fit. Leave enough room for a
        price that is further down its page. Next, the tool schemas are sent with every call, so
        lower the price of sending them again. Last, let the harness retry a busy shop, because the
        model gives up after three tries.
      solution: {max_observation_tokens: 2000, prompt_cache: true, tool_retries: 3}
      why: >-
        Limiting each tool result to 2,000 tokens lets both pages fit. Caching makes the repeated
        tool schemas cost less. Three retries by the harness get past the busy shop without another
        model call. The limit works only because each price is near the top of its page, and a price
        further down would be cut off. With a better tool and no unused schemas, the same answer
        costs {tree.cost * 1,000} per 1,000 runs.

  - text: |
      ## What to keep

      - If the agent gets the same result again and again, nudge it, deduplicate the result, and keep
        a turn limit.
      - If the agent says that it is done, have code check before the reply goes out.
      - If you cannot check a sub-agent's summary, record its work and ask it for evidence.
      - If the context grows a lot after one call, make that tool return less.
      - If the context is large before any work is done, offer fewer tools.
  - challenge:
      id: waiting-or-stuck
      optional: true
      title: Waiting, or stuck?
      text: >-
        This agent checks a build several times while it waits for it, which is right. Then it lists
        the same folder again and again in search of the log, which is a waste. Tell the developer
        what became of the build, and spend fewer tokens on the listings.
      run: slow-build/stuck
      baseline: slow-build/stuck
      days:
        usual:
          title: The build ends on the third check
          cases: [too-big, missing-module, passes]
          goals: {outcome: correct, tokens_under: 0.6x}
        slow:
          title: The build fails on the fifth check
          faults: {tool: wait_for_build, returns: {build: 812, status: running}, times: 4}
          goals: {outcome: correct}
        hung:
          title: The build never ends
          faults: {tool: wait_for_build, returns: {build: 812, status: running}}
          goals: {outcome: partial, time_under: 60s}
      controls: [repeat_nudge, repeat_stop, max_turns, dedupe_observations, max_observation_tokens]
      fixed: [model, drop_thoughts]
      hint: >-
        On the slow day, count how many identical results the agent gets while it waits. Set the
        nudge just above that number, so that it does not interrupt the wait. The agent will then
        list the folder as many times before it is nudged. So raise the turn limit, and deduplicate
        the listings to make them cheap.
      solution: {repeat_nudge: 5, dedupe_observations: true, max_turns: 20}
      why: >-
        A check for repeats cannot tell an agent that is waiting from one that is stuck. If the
        nudge comes too early, the agent abandons a slow build. If it comes too late, the developer
        waits too long for a build that has hung. A nudge that suits both days still allows several
        wasted listings, so deduplicate or shorten them.
