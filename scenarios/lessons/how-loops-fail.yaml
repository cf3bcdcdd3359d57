format: 1
title: How loops fail
summary: >-
  Agents repeat themselves, stop early, invent results and fill their context. Learn to recognise
  and mend each failure.
order: 8
show: [diagram, legend, context, transcript, prompt, predictions, meters, runs, lab, playback]

runs:
  six: {scenario: repeated-listing, run: six-calls, label: No guard}
  dedupe: {scenario: repeated-listing, run: deduplicate, label: Deduplicate}
  cap: {scenario: repeated-listing, run: cap, label: Cap}
  nudge: {scenario: repeated-listing, run: nudge, label: Nudge}
  early: {scenario: early-answer, run: unchecked}
  verified: {scenario: early-answer, run: verified}
  html: {scenario: full-pages, run: html, label: Full HTML}
  tree: {scenario: full-pages, run: tree, label: Accessibility tree}
  one: {scenario: heavy-schemas, run: one-server, label: One server}
  two: {scenario: heavy-schemas, run: two-servers, label: Two servers}
  uncached: {scenario: heavy-schemas, run: two-servers, set: {prompt_cache: false}, label: "Two servers, caching off"}
  small: {scenario: heavy-schemas, run: one-tool, label: One small tool}

sections:
  - text: |
      Most of an agent's failures raise no error, so you have to find them in its transcript.

      This coding agent is looking for a setting. Step to the end, and compare the arguments of its
      six `list_files` calls. Then open **What the model sees**, and count the copies of the
      listing.
  - play: {run: six, view: sequence}
  - text: |
      ## It repeats itself

      This failure is called **step repetition**. It was the commonest of the 14 failures in
      [MAST (2025)](https://arxiv.org/abs/2503.13657), a study of systems with several agents. A
      harness has three usual remedies.

      - It can **deduplicate** results, by replacing a repeated result with a short note that points
        to the first copy.
      - It can **cap** the number of model calls.
      - It can **nudge** the model, by adding a warning to the context.
  - question:
      on_paper: >-
        A coding agent that is looking for a setting calls `list_files` six times, with nearly the same
        arguments. The harness has three remedies. It can **deduplicate** results, **cap** the number
        of model calls, or **nudge** the model with a warning.
      ask: Which of the three could lead this agent to the answer?
      choices:
        - text: Deduplicating the results.
          why: A shorter context is cheaper, but it gives the model no reason to change course.
        - text: Nudging the model.
          correct: true
          why: >-
            The model chooses its next move from the context. Only the nudge adds a reason to choose
            a different move.
        - text: Capping the turns.
          why: The model is never told of the cap. The harness just stops calling it.
  - text: |
      Step through the run with the nudge, and notice which repeat the harness misses. Then switch
      to {run dedupe} and to {run cap}. The model has the same script in all three runs.
  - play: {run: nudge, view: sequence}
  - table: [six, dedupe, cap, nudge]
  - text: |
      The three remedies do different jobs, so use them together. Deduplicating makes a repeat
      cheaper. A nudge may persuade the model to stop repeating. The cap ends the run if the model
      ignores the nudge.
  - challenge:
      id: waiting-or-stuck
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

  - text: |
      ## It answers too early

      The opposite failure is to stop too soon. A loop ends when the model replies without calling a
      tool, and a model can do that whenever the work looks finished.

      Step through this run, and look for any evidence that the edit works. Then switch to
      {run verified}. The model makes the same mistake there, but code runs the tests before it
      accepts the reply.
  - play: {run: early, view: sequence}
  - text: |
      The checked run took {verified.wall_clock} against {early.wall_clock}, and most of the extra
      time went on the tests. Decide before a run what will count as done, such as tests that pass
      or a file that exists. Then have code check it.

      A check is useless if the agent can change it. This coding agent runs the tests itself, and it
      can edit any file. Step through a good run first. Then switch to
      {run fix-failing-test/edits-the-test}, where the agent edits the test and leaves the bug. In
      {run fix-failing-test/read-only-tests}, the model is the same, but the test files are
      read-only.
  - play: {run: fix-failing-test/normal, view: cycle}
  - text: |
      ## A sub-agent that you cannot see into

      One agent can give part of its job to another, called a **sub-agent**. The sub-agent works in
      a context of its own, and returns only a summary to the **lead** agent. Step through this run,
      whose answer is wrong. Could you have told that from the transcript?
  - play: opaque-helper/opaque
  - text: |
      Nothing in that transcript shows the mistake, so the lead agent could not see it either. The
      first remedy is to record the sub-agent's run, as you would any other. Here is the same job
      with that run recorded.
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
      A recorded run helps you to find the fault afterwards, but the lead still sees only the
      summary. So also have the sub-agent return an **artefact**: the file, the patch or the quoted
      lines that support its claim. At {step opaque-helper/artefact:the-file-is-empty}, the lead
      finds that there are no such lines. Step on to the end to see what it does.
  - play: {run: opaque-helper/artefact, view: sequence}

  - text: |
      ## Results fill the window

      A web page is mostly scripts, styles and markup. This agent has a context window of 128,000
      tokens, and it must find a price on each of two pages. At {step html:half-of-the-window} and
      {step html:the-other-half}, watch the context grow in the strip under the diagram. At
      {step html:open-the-second-page}, see how much of **What the model sees** is the first page.

      Then switch to {run tree}. There, the tool returns only the outline of the page that a browser
      builds for screen readers. These page sizes are examples, and real ones vary widely.
  - play: {run: html, side: prompt}
  - table: [html, tree]
  - text: |
      The HTML run cost {html.cost / tree.cost} times as much, and it gave no answer. Whatever a
      tool returns is sent again with every later call, so make the tool return only what the model
      needs.

      ## Tool schemas fill the window too

      The **Model Context Protocol** (MCP) is a standard way to plug tools into a harness. A program
      called an MCP server offers a ready-made set of tools, and the schemas of all of them go into
      the context. In
      [November 2025](https://mariozechner.at/posts/2025-11-02-what-if-you-dont-need-mcp/), Mario
      Zechner counted the schemas of two servers that control a browser. Playwright MCP had about
      13,700 tokens, and Chrome DevTools MCP had 18,000. Other versions will differ.

      These runs use those sizes. At {step one:before-any-work}, before any work is done, see how
      much of the context the tools take. Then switch to {run two} and to {run small}.
  - play: {run: one, step: before-any-work, side: prompt}
  - question:
      on_paper: >-
        An agent is connected to two MCP servers, whose tool schemas come to about 32,000 tokens. It
        makes two model calls.
      first_asked: You turn on prompt caching for the agent with two servers. What happens to its schemas?
      ask: The provider caches the prompts of the agent with two servers. What does that do to its schemas?
      choices:
        - text: They cost less to send again, and take the same room.
          correct: true
          why: The run costs {two.cost}, against {uncached.cost} with caching off. Either way it is {two.tokens} tokens.
        - text: They cost the same to send again, and take less room.
          why: A cache changes the price of tokens. The model still has every one in its context.
        - text: They are sent only once, and then leave the context.
          why: A model can call only the tools in its context, so they are there on every call.
  - table: [one, two, uncached, small]
  - text: |
      Connect only the tools that the job needs. If an agent really needs many, let it
      [load them on demand](play:skills-on-demand/load-when-needed).
  - challenge:
      id: crowded-window
      title: A crowded window
      text: >-
        This agent has both servers connected, reads pages as raw HTML, and has caching turned off.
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
        cost {tree.cost}.

  - text: |
      ## What to keep

      - If the agent gets the same result again and again, deduplicate the result, nudge the model,
        and keep a cap.
      - If the agent says that it is done and has no evidence, have code check before the reply goes
        out.
      - If you cannot check a sub-agent's summary, record its run and ask it for an artefact.
      - If the context jumps in size after one call, make that tool return less.
      - If the context is large before any work is done, offer fewer tools or load them on demand.
