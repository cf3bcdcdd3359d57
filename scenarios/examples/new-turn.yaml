format: 1
title: What a new run knows
summary: The same follow-up message, sent with the whole transcript, with the chat only, and with nothing.
pattern: react
task: Book the second one, please.
user: diner

tools:
  load_session:
    description: Load what was stored of this conversation's earlier exchanges.
    latency: 20ms
    returns: |-
      Earlier exchanges:
      user: Find a table for four on Friday at 7 pm.
      call: find_tables({"people": 4, "at": "Fri 19:00"})
      result: [{"place": "Olive Yard", "slot": "S-311"}, {"place": "Canal Kitchen", "slot": "S-587"}]
      assistant: Two places have room. The first is Olive Yard, and the second is Canal Kitchen.
  find_tables:
    description: List the free tables at a time, each with its slot code.
    parameters:
      people: {type: integer}
      at: {type: string}
    latency: 1200ms
    returns: [{place: Olive Yard, slot: S-311}, {place: Canal Kitchen, slot: S-587}]
  book_table:
    description: Book a table by its slot code.
    parameters:
      slot: {type: string}
    latency: 600ms
    effect: true
    returns: {reference: T-9042, status: confirmed}

agents:
  chat_app:
    model: none
    script:
      - call: load_session
      - ask: assistant
      - say:
  assistant:
    system: >-
      You book restaurant tables. You are sent the diner's newest message, followed by whatever was
      stored of the earlier exchanges. A booking needs a slot code from a search. Never invent a code,
      and never guess what the diner means: ask. Say briefly why before each call, and reply in one
      or two plain sentences.
    script:
      - needs: [the second is Canal Kitchen]
        otherwise:
          - think: The second of what? I have no list, and no day or time.
            say: Which place do you mean? Please tell me the day, the time and the number of people too.
            outcome: partial
        if_seen: S-587
        else:
          - think: The second is Canal Kitchen, but I have no slot code. I must search again.
            call: find_tables
            args: {people: 4, at: "Fri 19:00"}
      - needs: [S-587]
        think: Canal Kitchen's slot is S-587.
        call: book_table
        args: {slot: S-587}
      - needs: [T-9042]
        say: You have a table for four at Canal Kitchen on Friday at 7 pm. The reference is T-9042.

runs:
  everything:
    kind: normal
    title: Whole transcript
    expect: {outcome: correct, model_calls: 2, tool_calls: 2}
    takeaway: It seemed to remember because the app stored the last exchange and sent it again, tool results and all.
    steps:
      - &request
        title: A follow-up arrives
        text: The last run ended when it replied. This is a new run, and by themselves these words mean nothing.
      - title: The app loads the last exchange
        through: observe
        text: It stored every message, including a search result that the diner never saw.
      - &sent
        title: The prompt is put together
        text: The new message and the stored ones go to the model together. It will know nothing else of the conversation.
      - &book
        title: It books the table
        through: observe
        actor: book_table
        text: The chat says which place is second, and a search result gives its slot code. The booking needs both.
      - &reply
        title: The reply
        through: respond
        actor: chat_app
        text: The table is booked, after {model_calls} model calls and {wall_clock}.

  chat-only:
    kind: normal
    title: Chat only
    faults:
      - tool: load_session
        returns: |-
          Earlier exchanges:
          user: Find a table for four on Friday at 7 pm.
          assistant: Two places have room. The first is Olive Yard, and the second is Canal Kitchen.
    expect: {outcome: correct, model_calls: 3, tool_calls: 3}
    takeaway: Storing only the chat keeps the history short. Whatever the model saw but did not say has to be fetched again.
    steps:
      - *request
      - title: Only the chat was stored
        through: observe
        text: This app keeps what appeared on the screen. The search and its slot codes were thrown away when the run ended.
      - *sent
      - title: It searches again
        through: observe
        text: The model has seen this result before, but that counts for nothing. It is lucky that the table is still free.
      - *book
      - *reply

  nothing:
    kind: failure
    title: Nothing stored
    mast: loss of conversation history
    faults:
      - {tool: load_session, returns: "Earlier exchanges: none"}
    expect: {outcome: partial, model_calls: 1, tool_calls: 1}
    takeaway: The same model offered that list a minute ago. Without the transcript, it is meeting the diner for the first time.
    steps:
      - *request
      - title: Nothing was stored
        went_wrong: true
        through: observe
        text: The diner can still see the list on the screen. The app kept no copy to send.
      - *sent
      - title: The second of what?
        text: No instruction could help here. The list is not in the prompt, and the model has nowhere else to look.
      - title: The diner must start again
        through: respond
        actor: chat_app
        text: Asking is the best that it can do. A guess could have booked the wrong table.
