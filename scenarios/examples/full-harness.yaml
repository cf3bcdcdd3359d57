format: 1
title: A full harness
summary: One chat message through every layer of a production harness, and back again.
pattern: react
task: When can the courier collect my return tomorrow?
user: user

tools:
  skill_files:
    description: Read the skills whose keywords match a message.
    latency: 20ms
    returns: >-
      Skill "collections": check the calendar and the return's size, then ask the courier for a slot
      when the user is at home. Do not book unless asked.
  jsonl_store:
    description: Read a session's log, or add lines to the end of it.
    latency: 10ms
    writes: log
    returns: saved
  mcp_calendar:
    description: The user's calendar, on an MCP server.
    latency: 700ms
    returns: {at_home: "13:00 to 17:00"}
  mcp_orders:
    description: The user's orders and returns, on an MCP server.
    latency: 500ms
    returns: {return: R-88, weight_kg: 4, area: LS6}

agents:
  adapter:
    model: none
    script:
      - ask: gateway
        message: '{"channel": "chat", "sender": "u-204", "text": "When can the courier collect my return tomorrow?"}'
        on_error: continue
      - say:
  gateway:
    model: none
    latency: 10ms
    script:
      - ask: runtime
        message: '{"session": "chat:u-204", "allowed": true, "text": "When can the courier collect my return tomorrow?"}'
        on_error: continue
      - say:
  runtime:
    model: none
    script:
      - &assemble
        ask: assembler
        message: '{"session": "chat:u-204", "text": "When can the courier collect my return tomorrow?"}'
      - &decide
        ask: model_resolver
      - if_seen: '"tool": "mcp_calendar"'
        then:
          - parallel:
              - {ask: tool_lane, message: mcp_calendar(tomorrow)}
              - {ask: tool_lane, message: mcp_orders(open returns)}
            on_error: continue
          - *decide
      - &courier
        if_seen: '"agent": "a2a_courier"'
        then:
          - ask: a2a_courier
            message: Can you collect 4 kg from LS6 tomorrow, between 13:00 and 17:00?
            on_error: continue
          - *decide
      - &store
        if_seen: "from 14:00 to 16:00, while"
        then:
          - call: jsonl_store
            args: {append: "chat:u-204", lines: "this turn's messages, calls and results"}
          - say: &answer The courier can collect it tomorrow from 14:00 to 16:00, while you are at home. Shall I book that?
        else:
          - needs: [I could not check]
            call: jsonl_store
            args: {append: "chat:u-204", lines: "this turn's messages, calls and results"}
          - say: &sorry I could not check everything just now, so I cannot give you a time yet. Please ask again in a few minutes.
            outcome: partial
  assembler:
    model: none
    script:
      - call: jsonl_store
        args: {read: "chat:u-204"}
        returns: '{"role": "user", "text": "I am sending the desk fan back."}'
      - &skills
        call: skill_files
        args: {match: courier}
      - needs: [desk fan, Do not book]
        say: >-
          Earlier, the user said: I am sending the desk fan back. Skill "collections": check the
          calendar and the return's size, then ask the courier for a slot when the user is at home.
          Do not book unless asked.
  model_resolver:
    fresh: true
    system: >-
      You are a personal assistant in a chat app. You are sent the user's message, then the earlier
      conversation, any skills that apply, and this turn's calls and results. If you can already
      answer, do so in one or two sentences. Otherwise reply with a JSON list of calls. The tools
      are mcp_calendar(day) and mcp_orders(query). The agent a2a_courier takes a question in plain
      words. If something fails, say so, and do not guess.
    script:
      - repeat: 3
        turns:
          - if_seen: 14:00 to 16:00
            then:
              - say: *answer
            else:
              - if_seen: '"tool": "mcp_calendar"'
                then:
                  - if_seen: '"agent": "a2a_courier"'
                    then:
                      - {say: *sorry, outcome: partial}
                    else:
                      - needs: [13:00 to 17:00, LS6]
                        otherwise:
                          - {say: *sorry, outcome: partial}
                        say: '[{"agent": "a2a_courier", "ask": "Can you collect 4 kg from LS6 tomorrow, between 13:00 and 17:00?"}]'
                else:
                  - needs: [Do not book]
                    say: '[{"tool": "mcp_calendar", "day": "tomorrow"}, {"tool": "mcp_orders", "query": "open returns"}]'
  tool_lane:
    model: none
    fresh: true
    script:
      - repeat: 2
        turns:
          - if_seen: mcp_calendar
            then:
              - {call: mcp_calendar, args: {day: tomorrow}, on_error: continue}
            else:
              - {call: mcp_orders, args: {query: open returns}, on_error: continue}
          - say:
  a2a_courier:
    model: gemini-3.8-flash
    latency: 400ms
    system: >-
      You are a courier company's agent, and you answer other companies' agents. Tomorrow a van is
      in LS6 from 08:00 to 10:00 and from 14:00 to 16:00. It takes parcels of up to 20 kg. Offer the
      one slot that fits the request best. Do not reveal routes or other customers' collections.
    script:
      - needs: [LS6]
        say: Yes, we can collect it from 14:00 to 16:00.

runs:
  two-passes:
    kind: normal
    title: Three turns
    faults:
      - {model: gpt-6.1-terra, times: 1, error: 429 rate limit exceeded}
    harness: {failover: [claude-sonnet-5-5]}
    expect: {outcome: correct, model_calls: 4, tool_calls: 5}
    takeaway: One box on our side called a model. The others decided who may ask, what it reads, what runs and what is kept.
    steps:
      - &adapter
        title: The channel adapter
        through: act
        text: Every chat service has its own message format. The adapter turns this one into the single shape that the other layers know.
      - &gateway
        title: The gateway
        text: It checks that this sender is allowed in, and picks the session. No token is spent on a stranger.
      - &runtime
        title: The runtime
        text: The runtime owns the loop. It holds nothing between requests, so its first need is a context.
      - &context
        title: Context assembly
        through: observe
        actor: runtime
        text: The history comes from the store, and one matching skill from disk. Skills that do not match cost no tokens.
      - title: A rate limit, and failover
        through: guard
        text: The resolver picks the model. Its first choice refuses, so it sends the same prompt to the next on its list.
      - &wants
        title: The model asks for two tools
        through: observe
        text: It can only write down what it wants. The runtime reads the list and decides what happens next.
      - title: The tool lane, over MCP
        through: observe
        actor: runtime
        times: 2
        text: Both calls join one queue, and the second waits for the first. That is slower, but a session's tools never race each other.
      - title: Round again
        through: observe
        text: The first turn is over. The longer transcript goes back to the first-choice model, whose limit has cleared.
      - title: Another agent, over A2A
        through: observe
        text: The courier's agent gets a question, not a function call. It has its own model and prompt, and the runtime sees only its answer.
      - title: The model can answer
        through: observe
        text: This reply asks for nothing more, so the loop ends after three turns.
      - &persist
        title: The JSONL store
        through: observe
        text: The exchange is added to the session's log before anyone is told. The next request will be assembled from it.
      - &back
        title: Back up the stack
        through: respond
        actor: adapter
        text: The gateway routes the reply to its channel, and the adapter posts it. The user waited {wall_clock}.

  zero-passes:
    kind: normal
    title: One turn
    scripted: The stored session already holds the answer. The model's script is unchanged.
    agents:
      assembler:
        script:
          - call: jsonl_store
            args: {read: "chat:u-204"}
            returns: '{"role": "assistant", "minutes_ago": 5, "text": "You are at home tomorrow afternoon, and the courier offers 14:00 to 16:00."}'
          - *skills
          - needs: [14:00 to 16:00, Do not book]
            say: >-
              Five minutes ago, you said: You are at home tomorrow afternoon, and the courier offers
              14:00 to 16:00. Skill "collections": check the calendar and the return's size, then ask
              the courier for a slot when the user is at home. Do not book unless asked.
    expect: {outcome: correct, model_calls: 1, tool_calls: 3}
    takeaway: The loop never went round, yet the request still passed through the adapter, gateway, assembler and store.
    steps:
      - *adapter
      - *gateway
      - *runtime
      - title: The answer is in the history
        through: observe
        actor: runtime
        text: The user asked much the same thing five minutes ago. The assembler does not know that, and loads the history as always.
      - title: The model answers at once
        through: observe
        text: It asks for no tool, so the lane and the courier stay idle. The harness could not have known that in advance.
      - *persist
      - *back

  timeout-climbs:
    kind: failure
    title: Timeout climbs
    scripted: The runtime's code has no handler for a failed tool. The model's script is unchanged.
    faults:
      - {tool: mcp_calendar, timeout: 10s}
    agents:
      runtime:
        script:
          - *assemble
          - *decide
          - needs: ['"tool": "mcp_calendar"']
            ask: tool_lane
            message: mcp_calendar(tomorrow)
            on_error: &raise
              - say:
          - {ask: tool_lane, message: mcp_orders(open returns), on_error: *raise}
          - *decide
          - *courier
          - *store
    expect: {outcome: no_answer, model_calls: 1, tool_calls: 3}
    takeaway: Four layers passed the error on, and none dealt with it. The model was never told, and the exchange was never stored.
    steps:
      - *adapter
      - *gateway
      - *runtime
      - *context
      - *wants
      - title: The calendar hangs
        through: observe
        text: Every layer above is waiting on this one call. Only the lane's time limit ends the wait, at {wall_clock}.
      - title: Up to the runtime
        through: observe
        text: The lane knows nothing of the task, so reporting the failure is all that it can do.
      - title: Up to the gateway
        went_wrong: true
        through: observe
        text: The runtime could have shown the error to the model. It has no handler, so it abandons the exchange without storing it.
      - title: Up to the adapter
        through: observe
        text: The gateway deals in senders and sessions. From this height, nobody can tell what the calendar was for.
      - title: Out to the user
        text: The user asked about a courier, and gets the name of an internal server.

  timeout-caught:
    kind: fix
    title: Timeout caught
    faults:
      - {tool: mcp_calendar, timeout: 10s}
    expect: {outcome: partial, model_calls: 2, tool_calls: 5}
    takeaway: The runtime turned the error into an observation. For one more model call, the user gets an honest reply and the exchange is stored.
    steps:
      - *adapter
      - *gateway
      - *runtime
      - *context
      - *wants
      - title: The calendar hangs
        through: observe
        text: The fault is the same, and so is the wait. The second call is stuck in the queue behind it.
      - title: The runtime catches it
        through: observe
        actor: runtime
        times: 2
        text: The error climbs one layer and stops. The runtime adds it to the transcript, like any other result.
      - title: The model is told
        through: observe
        text: It knows what the calendar was for, so it can judge that there is no safe time to offer.
      - *persist
      - *back

  bad-afternoon:
    kind: failure
    title: Bad afternoon
    faults:
      - {model: gpt-6.1-terra, error: 429 rate limit exceeded}
      - {tool: mcp_calendar, times: 2, timeout: 2s}
    expect: {outcome: no_answer, ending: model_error, model_calls: 0}
    takeaway: Every layer was in place, but none had been told what to do about a failure. The first one ended the run.
    steps:
      - *adapter
      - *gateway
      - *runtime
      - *context
      - title: Nowhere to fail over to
        went_wrong: true
        through: stop
        text: The first-choice model is rate limited, and the resolver has no other on its list.
