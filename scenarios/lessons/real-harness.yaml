format: 1
title: Inside a real harness
summary: Follow one message through every layer around the model, then break the layers one at a time.
optional: true
order: 11
show: [diagram, tabs, legend, context, transcript, prompt, predictions, meters, runs, lab, playback]

runs:
  full: {scenario: full-harness, run: two-passes, label: Three turns}
  zero: {scenario: full-harness, run: zero-passes, label: One turn}
  climbs: {scenario: full-harness, run: timeout-climbs, label: "No handler, usual model"}
  large: {scenario: full-harness, run: timeout-climbs, set: {model: claude-opus-5-5}, label: "No handler, large model"}
  small: {scenario: full-harness, run: timeout-caught, set: {model: gpt-6-luna}, label: "A handler, small model"}
  persist: {scenario: persist-order, run: persist-first, label: "Persist, then reply"}
  reply: {scenario: persist-order, run: reply-first, label: "Reply, then persist"}
sections:
  - text: |
      The loop fits in a few lines. A chat app that serves many people needs several more layers of
      code around it.

      Step through one request. Each caption explains the layer that the request has reached. Notice
      how far it gets before any model is called. This player has all of its tabs, so you can also
      choose the diagram.
  - play: {run: full, view: topology, switch: []}
  - text: |
      ## The layers

      - The **channel adapter** converts one chat service's messages to the harness's own format,
        and back.
      - The **gateway** checks who sent the message. It also picks the **session**, which is one
        user's stored conversation.
      - The **runtime** runs the loop.
      - The **assembler** builds the context. It adds the session's history and any skills that apply.
      - The **model resolver** picks a model, and picks another if the first one fails.
      - The **tool lane** is a queue that runs the session's tool calls one at a time.
      - The **JSONL** store keeps the transcript in a file, with one line of JSON for each message.

      Real products name and divide the layers in different ways. For one with similar stages, see
      [OpenClaw's agent loop](https://docs.openclaw.ai/concepts/agent-loop) (read December 2026).

      ## The same request, in order

      The first diagram shows who can talk to whom, and this one shows when they do. At
      {step full:the-tool-lane-over-mcp}, two calls enter the tool lane together, and the second
      tool starts only when the first has answered. Step on to the end, and count how often the
      runtime calls the model.

      Switch to {run zero}, where the answer is already in the history, so the model asks
      for no tool. The same harness then takes {zero.wall_clock} instead of {full.wall_clock}. It
      cannot know in advance how many turns a request will need.
  - play: {run: full, step: the-tool-lane-over-mcp, view: sequence, switch: zero}
  - text: |
      ## Where MCP and A2A sit

      MCP connects a harness to tools. A second protocol, **Agent2Agent** (A2A), connects it to other agents, which need
      not reveal their memory or their tools ([A2A documentation](https://a2a-protocol.org/latest/),
      read December 2026).

      {Step full:the-tool-lane-over-mcp} uses MCP: the harness calls a named tool with arguments,
      and gets data back. {Step full:another-agent-over-a2a} uses A2A: the harness sends a question
      to a courier company's agent. At that step, **What the model sees** shows the courier's
      prompt. It includes a morning slot that our agent is never told about. The meters count the
      courier's model call, although in practice the courier would pay for it.
  - play: {run: full, step: another-agent-over-a2a, view: topology, side: prompt, switch: []}
  - question:
      on_paper: >-
        An agent has a calendar tool. The part of its harness that runs tool calls is called the
        tool lane. MCP is a standard way for a harness to reach tools that run in another program,
        called a server.
      ask: The calendar moves from a function in your own code to an MCP server. What must change in the loop?
      choices:
        - text: The model must now connect to the server.
          why: A model connects to nothing. It writes a call, and the harness carries it out.
        - text: The loop can stay just as it is.
          correct: true
          why: The model still asks for a tool and reads a result. MCP settles how the harness reaches that tool.
        - text: The transcript must now be kept on the server.
          why: The server gets one call's arguments. The transcript stays with the harness.
  - text: |
      ## A timeout climbs the stack

      Each layer waits for the layer that it called. So an error in a tool is passed up through the
      layers until one of them handles it, like an exception in a program.

      In this run, the calendar never answers. Go on from {step climbs:the-calendar-hangs} to the
      end, and ask at each layer whether it knows enough to deal with the error. Then switch to
      {run full-harness/timeout-caught}, where the runtime shows the error to the model as a tool
      result.
  - play: {run: climbs, step: the-calendar-hangs, view: sequence, switch: full-harness/timeout-caught}
  - text: |
      The tool lane can often deal with an error itself, by
      [retrying with backoff](/lessons/when-to-stop/). With **Tool timeout**, it also stops waiting
      for a call that has not answered.
  - challenge:
      id: bad-afternoon
      title: A bad afternoon
      text: >-
        On every day below, the first-choice model refuses calls because it has been sent too
        many. On most days the calendar fails too. Get the user a collection time whenever that is
        possible, without sending the calendar too many requests.
      assumes: Every backup model can do this job.
      run: full-harness/bad-afternoon
      days:
        well:
          title: The calendar works
          faults: &limited {model: gpt-6.1-terra, error: 429 rate limit exceeded}
          goals: {outcome: correct}
        restart:
          title: The calendar is down for the first 12 s
          faults:
            - *limited
            - {tool: mcp_calendar, error: 503 Service Unavailable, end: 12s}
          goals: {outcome: correct, time_under: 35s, most_tool_calls: 10}
        quota:
          title: The calendar asks you to wait 20 s
          faults:
            - *limited
            - {tool: mcp_calendar, error: 429 Too Many Requests, retry_after: 20s, times: 1}
          goals: {outcome: correct, time_under: 35s}
        gone:
          title: The calendar is down all afternoon
          faults:
            - *limited
            - {tool: mcp_calendar, error: 503 Service Unavailable}
          goals: {outcome: partial, time_under: 45s}
      controls: [failover, tool_retries, backoff, heed_errors, max_tool_failures]
      fixed: [drop_thoughts]
      hint: >-
        Choose a backup model first. Then set the retries and the backoff. The pause doubles with
        each retry, so add the pauses up. Their total must be longer than the 12 s outage, and well
        under 45 s. On one day the error says how long to wait, so have the harness heed it.
      solution: {failover: claude-haiku-5-5, tool_retries: 3, backoff: 2s, heed_errors: true}
      why: >-
        The model resolver changed model and the tool lane retried the calendar, so each fault was
        handled by the layer nearest to it. Growing pauses outlast an outage in a few attempts,
        while instant retries only add to the calendar's load. When the lane gives up, it tells the
        model, which can then tell the user.
  - text: |
      ## Persist, then reply

      When the model has written its reply, the runtime must save that reply to the log (**persist**
      it) and send it to the user. It cannot do both at the same instant, so one day it will crash
      between the two. After a crash, the gateway delivers the user's message again.

      Here the user has agreed to a collection. Play the run, which saves first, and see what the
      log holds at {step persist:the-log-has-the-reply}. Then switch to {run reply}, and compare
      what it holds at {step reply:the-log-is-empty}.
  - play: {run: persist, view: sequence, switch: reply}
  - table: [persist, reply]
  - question:
      on_paper: >-
        A runtime books a courier, saves its reply to a log, and then sends the reply. If it crashes
        before it reports that it has finished, the gateway delivers the user's message again. The
        restarted runtime then looks in the log, and sends any reply that it finds there.
      ask: You save first. Now the crash comes after the reply is sent, but before the gateway hears that it was. What happens?
      choices:
        - text: The courier is booked a second time.
          why: The log already holds the reply, so the loop is not run again.
        - text: The reply is lost and never sent.
          why: It was sent before the crash, and it is still in the log.
        - text: The same reply is sent a second time.
          correct: true
          why: >-
            After the restart, the runtime finds the saved reply and sends it again, so the user
            sees it twice. Had it replied before saving, a crash could have made it book a second
            courier. A duplicate message does less harm.
  - challenge:
      id: slow-courier
      title: The courier is slow to confirm
      text: >-
        The runtime saves before it replies, and nothing crashes. But the courier's system sometimes
        takes a booking and then fails to confirm it. The user should get exactly one collection and
        one message, so a run may have only two side effects.
      run: persist-order/slow-courier
      goals: {outcome: correct, most_effects: 2}
      days:
        good:
          title: The courier confirms at once
          faults: []
        flaky:
          title: Half of the confirmations are lost
          faults: {tool: book_courier, timeout: 3s, rate: 50%}
          trials: 6
          may_miss: 1
          goals: {time_under: 30s}
        hang:
          title: The first request hangs for a minute
          faults: {tool: book_courier, latency: 60s, times: 1}
          goals: {time_under: 6s}
        restart:
          title: The courier's system restarts, and is down for the first 8 s
          faults: {tool: book_courier, error: 503 Service Unavailable, end: 8s}
          goals: {most_tool_calls: 8}
        refused:
          title: The slot is taken, which no retry can mend
          faults: {tool: book_courier, error: "409 Conflict: that slot is taken"}
          goals: {outcome: no_answer, most_tool_calls: 4}
      controls: [tool_retries, idempotency, tool_timeout, heed_errors, backoff]
      fixed: [model, drop_thoughts]
      hint: >-
        Retry the booking until it is confirmed. Set a timeout too, because a confirmation usually
        takes only 0.8 s. Each retry may make another booking, so make the request safe to repeat.
        Wait between retries, so that a few of them outlast a restart. Do not retry when the slot is
        taken, because that error will never clear.
      solution: {tool_retries: 3, idempotency: true, tool_timeout: 2s, heed_errors: true, backoff: 1s}
      why: >-
        A timeout and retries get the confirmation. A request that timed out may still have booked
        the courier, so the retries also need an idempotency key. Saving before replying cannot help
        here, because the booking fails before there is a reply to save.
  - text: |
      ## Which layer is to blame?

      A user complains that the assistant gave the wrong date for a collection. Read the events, and
      find the first one that is wrong.
  - find_fault:
      run: session-mixup/other-session
      question:
        on_paper: >-
          The adapter names the sender of a message. The gateway picks that sender's session, which
          is their stored conversation. The runtime loads the session from the store and calls the
          model. This user says that they were given the wrong date.
        ask: What should be fixed?
        choices:
          - text: The gateway, which chose another user's session.
            correct: true
            why: The sender was u-204 and the session was u-117's. Everything after that worked as designed.
          - text: The model, which invented a date and a reference.
            why: Both are in the history that it was sent. It had no way to know whose history that was.
          - text: The store, which returned the wrong session's log.
            why: It returned exactly the log that it was asked for.
  - text: |
      ## The engineering is in the harness

      A better model would not have caught that mistake. Nor would it have saved the run in which
      the calendar timed out. Here is that run again, with a large model in place of the usual one.
      Step to the end, and look for a moment at which the model could have helped.
  - play: {run: large, step: the-model-asks-for-two-tools, view: sequence, switch: []}
  - text: |
      There is none, because the model is never called again. It costs {large.cost / climbs.cost}
      times as much to show the user the same error. A small model, behind a runtime that handles the
      error, at least gets the chance to explain. This compares harnesses, and says nothing of how
      well each model writes.
  - table: [climbs, large, small]
  - text: |
      ## What to keep

      - The model only chooses the next step. Ordinary code, which you can test, decides who may
        ask, what the model reads, what runs and what is stored.
      - Every request goes through the same layers, however many turns it needs.
      - Handle a failure in the nearest layer that can deal with it. If no layer can, tell the
        model.
      - Save a reply before you send it, and make actions safe to repeat.
      - MCP reaches tools, and A2A reaches other agents. Neither changes the loop.
