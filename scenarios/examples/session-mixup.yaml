format: 1
title: Two users, one gateway
summary: A short request through the harness, in which one layer makes a mistake.
pattern: react
task: Remind me, when is my collection?
user: user

tools:
  jsonl_store:
    description: Read a session's log.
    latency: 10ms

agents:
  adapter:
    model: none
    script:
      - ask: gateway
        message: '{"channel": "chat", "sender": "u-204", "text": "Remind me, when is my collection?"}'
      - say:
  gateway:
    model: none
    script:
      - ask: runtime
        message: '{"session": "chat:u-204", "allowed": true, "text": "Remind me, when is my collection?"}'
      - say:
  runtime:
    model: none
    script:
      - if_seen: chat:u-204
        then:
          - call: jsonl_store
            args: {read: "chat:u-204"}
            returns: '{"role": "assistant", "text": "Booked: collection C-610, tomorrow from 14:00."}'
        else:
          - call: jsonl_store
            args: {read: "chat:u-117"}
            returns: '{"role": "assistant", "text": "Booked: collection C-455, Friday from 08:00."}'
      - ask: model
      - say:
  model:
    system: >-
      You are a personal assistant in a chat app. You are sent the user's message, followed by the
      earlier conversation. Answer from that conversation where you can, in one plain sentence, and
      give the reference of any booking that you mention.
    script:
      - if_seen: C-610
        then:
          - say: Your collection, C-610, is tomorrow from 14:00.
        else:
          - needs: [C-455]
            say: Your collection, C-455, is on Friday from 08:00.
            outcome: wrong

runs:
  own-session:
    kind: normal
    title: The right session
    expect: {outcome: correct, model_calls: 1, tool_calls: 1}
    takeaway: The session key decides whose transcript the model reads. It is chosen by code, before any model is involved.
    steps:
      - &request
        title: The request
        text: The message says "my". Only the harness can know whose that is.
      - &adapter
        title: The adapter names the sender
        text: The chat service vouches for the sender's ID, and the adapter passes it on.
      - title: The gateway picks the session
        text: The key is made from the channel and the sender, so each user has a log of their own.
      - &load
        title: The history is loaded
        through: observe
        text: The runtime reads whichever log it is told to. It never sees the sender.
      - &answer
        title: The model answers
        through: respond
        text: It reports faithfully what its context says.
      - title: The reply goes back
        through: respond
        actor: adapter
        text: The answer is right because the transcript was the right one.

  other-session:
    kind: failure
    title: The wrong day
    scripted: The gateway's code has a bug, and reuses the session key of the request before.
    agents:
      gateway:
        script:
          - ask: runtime
            message: '{"session": "chat:u-117", "allowed": true, "text": "Remind me, when is my collection?"}'
          - say:
    expect: {outcome: wrong, model_calls: 1, tool_calls: 1}
    takeaway: It looks like a model making things up, but every word came from its context. The bug is one line in the gateway.
    steps:
      - *request
      - *adapter
      - title: Somebody else's session
        went_wrong: true
        text: The sender is u-204, but the session belongs to u-117. Every layer below takes the key on trust.
      - *load
      - *answer
      - title: The reply goes back
        through: respond
        actor: adapter
        text: The user will wait in on the wrong day, and has been shown another person's booking.
