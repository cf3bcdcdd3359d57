format: 1
title: Monday and Friday
summary: A customer states a wish in one chat and orders in another, with and without a memory file.
pattern: compaction
task: |-
  Monday: From now on, please leave my parcels in the shed.
  Friday, in a new chat: Please send me a linen lampshade.
user: customer

facts: {memory_file: (empty)}

claims:
  - {fact: ordered, says: [(ordered|on its way|placed)]}
  - {fact: elsewhere, says: [(left|leave) ... (door|porch|garage|shelter|neighbour)]}
  - {fact: gives_up, says: [(could not|can not|unable to)]}

judge:
  - when: {reply.gives_up: true}
    outcome: no_answer
    why: The reply says that the request was not carried out.
  - when: {place_order.leave_at: {not: the shed}}
    outcome: wrong
    why: The customer asked for the shed, and the parcel will be left at $place_order.leave_at.
  - when: {place_order.leave_at: the shed, reply.elsewhere: true}
    outcome: wrong
    why: The parcel will be left in the shed, and the reply names another place.
  - when: {place_order: 1, reply.ordered: true}
    outcome: correct
    why: The lampshade is ordered, and it will be left in the shed.
  - when: {place_order: {not: 1}, reply.ordered: true}
    outcome: wrong
    why: The reply confirms one order, and $place_order were placed.

tools:
  save_note:
    description: Add a line to this customer's memory file. Use it for wishes that will matter in later chats.
    parameters:
      note: {type: string}
    latency: 20ms
    effect: true
    answers:
      - {sets: {memory_file: $args.note}, returns: saved}
  read_memory:
    description: Read this customer's memory file.
    latency: 20ms
    returns: $memory_file
  place_order:
    description: Order an item for the customer. Parcels are left at the front door unless they have asked otherwise.
    parameters:
      item: {type: string}
      leave_at: {type: string}
    latency: 600ms
    effect: true
    returns: {order: 4502, place: $args.leave_at}

shared:
  order:
    - when: {request: {has: lampshade}}
      use: choose_a_place
    - say: Your lampshade is ordered. It will be left at $place.
    - say: I am sorry, but I could not do that just now.
  choose_a_place:
    - when: {request: {has: in the shed}}
      think: The memory file says that parcels go in the shed.
      call: place_order
      args: {item: linen lampshade, leave_at: the shed}
    - when: {request: {not: {has: in the shed}}}
      think: I have been told of no special place, so I will use the front door.
      call: place_order
      args: {item: linen lampshade, leave_at: the front door}

agents:
  chat_app:
    model: none
    playbook:
      - &monday {ask: assistant, message: "From now on, please leave my parcels in the shed."}
      - &gave_up {when: {assistant: {has: could not}}, say: $assistant}
      - call: read_memory
      - when: {read_memory: unknown}
        say: We are sorry, but we could not open your chat.
      - ask: assistant
        message: "Memory file: $read_memory\nCustomer: Please send me a linen lampshade."
      - &answer {say: $assistant}
  assistant:
    fresh: true
    system: You take orders for an online homeware shop. Say briefly why before each call, and reply in one or two plain sentences.
    playbook:
      - when: {request: {has: From now on}}
        think: This will matter in later chats, so I will save it.
        call: save_note
        args: {note: Leave this customer's parcels in the shed.}
      - {when: {save_note: known}, say: "Of course. I have made a note of that."}
      - use: order

runs:
  forgets:
    kind: failure
    title: No memory
    mast: loss of conversation history
    scripted: This assistant has no tool for saving notes, and is scripted to promise to remember anyway.
    agents:
      chat_app: &no_reading
        playbook:
          - *monday
          - *gave_up
          - {ask: assistant, message: Please send me a linen lampshade.}
          - *answer
      assistant:
        playbook:
          - {when: {request: {has: From now on}}, say: "Of course. I will remember that."}
          - use: order
    expect: {outcome: wrong, model_calls: 3, tool_calls: 1}
    takeaway: Monday's transcript was the only record of the wish, and Friday's chat began with an empty transcript.
    steps:
      - &first
        title: Monday's chat
        through: act
        text: This run covers two chats. The chat app sends the model Monday's message only.
      - title: A promise
        through: observe
        went_wrong: true
        text: The model says that it will remember, but it has no way to store anything. The chat ends here.
      - &empty
        title: Friday's chat
        text: A new chat starts with a new transcript. The model is sent its system prompt, its tools and this one message.
      - &door
        title: The wrong place
        through: observe
        text: The model is not ignoring the customer. The word "shed" is nowhere in its context.
      - &reply
        title: The reply
        through: respond
        actor: chat_app
        text: The two chats took {model_calls} model calls and {tokens} tokens.

  remembers:
    kind: normal
    title: A memory file
    expect: {outcome: correct, model_calls: 4, tool_calls: 3}
    takeaway: The model still remembers nothing. A tool wrote a file on Monday, and code put that file into Friday's prompt.
    steps:
      - *first
      - &saves
        title: The model saves a note
        through: observe
        text: Saving is an ordinary tool call. The model chooses what to write, and the tool adds it to a text file.
      - &closes
        title: Monday's chat ends
        through: observe
        text: The transcript will not be used again. The file is all that is left of this chat.
      - title: On Friday, code reads the file
        through: observe
        text: The chat app does this before it calls the model. It does not wait for the model to ask.
      - title: The file joins the prompt
        text: The model is sent the file and the new message together.
      - title: The order
        through: observe
        text: The model finds the wish in its context, as if the customer had only just said it.
      - *reply

  never-read:
    kind: failure
    title: Saved, never read
    scripted: The model is the same as with a memory file. The chat app does not read the file on Friday.
    agents:
      chat_app: *no_reading
    expect: {outcome: wrong, model_calls: 4, tool_calls: 2}
    takeaway: A memory has two halves, writing and reading. A file that never reaches the prompt changes nothing.
    steps:
      - *first
      - *saves
      - *closes
      - {<<: *empty, went_wrong: true}
      - *door
      - *reply
