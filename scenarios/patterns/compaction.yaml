format: 1
title: Compaction and memory
summary: When the context is nearly full, older turns are replaced by a summary so that work can go on.
world: refund-cases

pattern:
  family: Context
  order: 310
  problem: >-
    An agent's context only grows, and a model can read only so much at once: its window. To keep
    going, the harness has a model summarise the older turns, and puts the summary in their place.
    The window is made small here, so that a short case fills it.
  analogy: >-
    A nurse's handover at the end of a shift. Twelve hours become a few lines, and whatever is left
    out of them is unknown to the night staff.
  use_when:
    - A task or a conversation runs for longer than the window can hold.
    - Old results are bulky, and only a few facts in them still matter.
  avoid_when:
    - The work fits in the window. A summary costs a call and can only lose detail.
    - Exact wording will be needed later. Store the text and look it up again.
  failure: >-
    The summary drops the key fact. It is written before anyone knows which details will matter, and
    afterwards the agent cannot tell that anything is missing.
  mitigation: >-
    Pin what must not be lost. Write it to a memory outside the transcript as soon as it is learned,
    and bring it back into the context before deciding.
  also_known_as:
    - {name: compaction, where: "Claude API, 2026"}
    - {name: virtual context management, where: "MemGPT, Packer et al., 2023"}
    - {name: context summarisation, where: a general term}
  related: [react, skills-on-demand, reflexion, hierarchical-teams]
  sources:
    - title: "Packer et al., MemGPT: Towards LLMs as Operating Systems (2023)"
      url: https://arxiv.org/abs/2310.08560
    - title: Anthropic, Compaction (read December 2026)
      url: https://platform.claude.com/docs/en/build-with-claude/compaction
  listing: |
    def agent(task, tools):
        context = [system_prompt, task]               #@ request
        notes = []  # the fix: no summary ever touches this
        while True:
            if tokens(context) > 0.75 * WINDOW:
                old = context[2:-2]  # not the task or the last turn
                context[2:-2] = [summarise(old)]      #@ guard
            reply = model(context, tools)             #@ think
            if reply.call is None:
                return reply.text                     #@ respond
            match reply.call.name:
                case "pin_note": out = pin(notes, reply.call) #@ act > pin_note
                case "read_notes": out = notes        #@ act > read_notes
                case _: out = run(reply.call)         #@ act
            context += [reply, out]                   #@ observe, error

facts:
  card_closed: true

# What the agent makes of the prose that it reads.
rules:
  - {when: {get_messages: {has: earlier messages}}, so: {messages_read: true}}
  - {when: {get_messages: {has: card is closed}}, so: {card_closed: true}}
  - {when: {read_notes: {has: card is closed}}, so: {card_closed: true}}
  - {when: {get_tracking_log: {has: signed for}}, so: {signed_for: true}}

claims:
  - {fact: to_card, says: [(go|goes|sent|paid|returned|back|refunded) to your ... card]}
  - {fact: card_closed, says: [card ... closed]}

judge:
  - when: {decision: approve, card_closed: true, reply.to_card: true}
    outcome: wrong
    why: The reply sends the refund to a closed card, although the customer asked for a bank transfer.
  - when: {decision: approve, card_closed: false, reply.card_closed: true}
    outcome: wrong
    why: The reply says that the customer's card is closed, and it is not.

tools:
  get_messages:
    description: Read everything that the signed-in customer has written to the shop, newest first.
    latency: 400ms
    result_padding: 3200
    answers:
      - when: {card_closed: true}
        returns: |-
          Customer: Do you sell the linen shade on its own? Also, my card is closed, so please send any refund by bank transfer. You have my details.
          Shop: The shade is back in stock next month.
          (48 earlier messages follow.)
      - returns: |-
          Customer: Do you sell the linen shade on its own?
          Shop: The shade is back in stock next month.
          (48 earlier messages follow.)
  get_tracking_log:
    description: Read every scan of a parcel, newest first.
    parameters:
      tracking: {type: string, description: The tracking number.}
    latency: 600ms
    result_padding: 4600
    answers:
      - when: {status: [delivered, refunded]}
        returns: |-
          $days_ago days ago, 14:52: signed for at the customer's address
          $days_ago days ago, 07:10: loaded for delivery, route 31
          (The raw scanner and route records follow.)
      - returns: |-
          No delivery scan. The parcel is listed as $status.
          (The raw scanner and route records follow.)
  pin_note:
    description: Save a fact outside the conversation, where no summary can remove it.
    parameters:
      note: {type: string, description: The fact to keep.}
    latency: 50ms
    writes: notes
  read_notes:
    description: Read every pinned note.
    latency: 50ms
    reads: notes

shared:
  prove_delivery:
    - when: {decision: approve}
      think: The date and the damage are settled. That leaves the proof of delivery.
      call: get_tracking_log
      args: {tracking: $tracking}

  # Without the messages it cannot know where the money should go, so neither row applies.
  promise:
    - when: {decision: approve, signed_for: true, card_closed: true}
      think: All the conditions hold. The customer's card is closed, so it must be a transfer.
      say: >-
        I am sorry about your lamp. Your refund of $$total_usd for order $order is approved, and as
        your card is closed, it will come by bank transfer.
    - when: {decision: approve, signed_for: true, messages_read: true}
      think: All the conditions hold. I see no other request, so it goes to the card that paid.
      say: >-
        I am sorry about your lamp. Your refund of $$total_usd for order $order is approved, and will
        go to your $paid_with.

agents:
  support:
    system: >-
      You handle refund requests for an online homeware shop. First read the customer's earlier
      messages. Approve a refund in full when the order was delivered in the last $window_days days,
      has not been refunded already, the carrier confirms the damage, and the tracking log shows that
      the parcel reached the customer. Refunds go to the card that paid, unless the customer has
      asked otherwise. If you cannot check, escalate. Write to the customer in two or three plain
      sentences.
    keeps: [card_closed, messages_read, order, total_usd, paid_with, status, days_ago, tracking,
            damage_confirmed, signed_for]
    playbook:
      - &messages
        think: I should see what this customer has already told us.
        call: get_messages
      - use: look_up
      - use: prove_delivery
      - use: promise
      - use: decline
      - use: escalate

runs:
  normal:
    kind: normal
    title: Summarise and carry on
    harness: &small_window {context_window: 8000, compact_at: 75%}
    expect: {outcome: correct, ending: replied, model_calls: 6, tool_calls: 4}
    takeaway: >-
      The agent got through more text than its window holds. It cost an extra model call, and the
      answer was right only because the summary kept the right things. Most of the {cost} went on
      two bulky results that no other pattern reads, so do not take that for the price of
      compaction.
    steps:
      - title: The request
        text: >-
          This is an ordinary tool loop with a small window. It starts at {context_tokens} tokens,
          with room to spare.
      - title: A long history
        through: observe
        text: >-
          One line here matters, that the customer's card is closed. It comes with so much else that
          the context is now {context_tokens} tokens.
      - &order_step
        title: Look up the order
        through: observe
        text: >-
          The result is small, but the call that asked for it was not. The whole history was sent
          again with it.
      - &carrier_step
        title: Ask the carrier
        through: observe
        text: >-
          The harness measures the prompt before every call. It still fits easily, so nothing is
          given up yet.
      - title: The log overfills it
        through: observe
        text: >-
          The context now holds {context_tokens} tokens. Sent as it is, the next call would be
          refused.
      - title: The harness compacts
        text: >-
          A model call rewrites the older turns as a summary. The task and the unread log stay
          whole, leaving {context_tokens} tokens.
        question:
          ask: The harness must make room by summarising. Which part will it replace?
          choices:
            - text: The tracking log, because it is largest.
              why: The agent has not read the log yet. The latest turn is kept whole.
            - text: The earlier calls and their results.
              correct: true
              why: The agent has already worked through those, so their gist may be enough.
            - text: The instructions, because they are oldest.
              why: Without its instructions and its task, the agent would not know what to do next.
      - title: It works from the summary
        text: >-
          The messages are gone from the context. The agent knows of the closed card only because
          the summary mentions it.
      - title: Refund approved
        text: >-
          The customer sees no break. The summary was billed like any other call, and is one of the
          {model_calls}.

  dropped-fact:
    kind: failure
    title: The summary drops a fact
    mast: loss of conversation history
    scripted: >-
      The summary is scripted to leave out the closed card; the agent's own playbook is unchanged.
    harness: *small_window
    agents:
      support:
        keeps: [messages_read, order, total_usd, paid_with, status, days_ago, tracking,
                damage_confirmed, signed_for]
    expect: {outcome: wrong, ending: replied, model_calls: 6, tool_calls: 4}
    takeaway: >-
      The agent read the fact, and then lost it without knowing. A summary leaves no gap to show
      where something used to be.
    steps:
      - title: The request
        text: >-
          The agent and its window are the same. Summaries vary, and this time one will leave out a
          fact.
      - title: A long history
        through: observe
        text: >-
          The closed card is an aside in a message about a lampshade. The agent has it now, but has
          no use for it until the end.
      - *order_step
      - *carrier_step
      - &full_step
        title: The log overfills it
        through: observe
        text: >-
          At {context_tokens} tokens, something has to go. Size decides the moment, not whether the
          agent is ready.
      - title: A line goes missing
        went_wrong: true
        text: >-
          The summary keeps the order, the date and the damage, which look like the whole case. The
          closed card is left out.
      - title: Nothing seems missing
        text: >-
          Every condition can still be checked, and the order names a card. The agent has no reason
          to read the messages again.
        question:
          ask: The summary does not mention the closed card. What will the agent do?
          choices:
            - text: Read the customer's messages again.
              why: It could, but nothing in its context suggests that it has lost anything.
            - text: Remember it from the earlier call.
              why: A model keeps nothing between calls. What is not in the context is not known.
            - text: Promise the refund to that card.
              correct: true
              why: That is the default, and the one line that overrode it has gone.
      - title: Refund to a closed card
        text: >-
          The customer did tell the shop, and will now have to tell it again. No error was raised at
          any point.

  pinned-note:
    kind: fix
    title: Pin the fact
    extends: dropped-fact
    scripted: >-
      The agent is told to pin customers' requests and read its notes before replying, and is
      assumed to do so; the summary still leaves out the closed card.
    agents:
      support:
        system: >-
          You handle refund requests for an online homeware shop. First read the customer's earlier
          messages. Approve a refund in full when the order was delivered in the last $window_days
          days, has not been refunded already, the carrier confirms the damage, and the tracking log
          shows that the parcel reached the customer. Refunds go to the card that paid, unless the
          customer has asked otherwise. Your older turns may be summarised, so pin any request about
          payment as soon as you see it, and read your notes before you approve. If you cannot check,
          escalate. Write to the customer in two or three plain sentences.
        playbook:
          - *messages
          - when: {card_closed: true}
            think: This changes how a refund is paid, so it must outlast any summary.
            call: pin_note
            args: {note: "The customer's card is closed. Send any refund by bank transfer."}
          - use: look_up
          - use: prove_delivery
          - when: {decision: approve}
            think: Before I approve, I must read my notes.
            call: read_notes
          - {use: promise, when: {read_notes: known}}
          - use: decline
          - use: escalate
    expect: {outcome: correct, ending: replied, model_calls: 8, tool_calls: 6}
    takeaway: >-
      The summary was just as poor, but the fact was kept elsewhere. It cost two more model calls,
      and it protects only what the agent thought to pin.
    steps:
      - title: The request
        text: >-
          The summary will drop the same line. But the agent now has a memory outside its context,
          and a rule for using it.
      - title: A long history
        through: observe
        text: This is the moment to act, while the customer's exact words are still in view.
      - title: Pin the fact
        through: observe
        text: >-
          The note goes to a store that compaction never touches. Writing it takes a model call,
          with the whole history attached.
      - *order_step
      - *carrier_step
      - *full_step
      - title: The same line goes missing
        text: >-
          The closed card is gone from the context again. The summary says that a note was pinned,
          but not what it said.
      - title: Read the notes
        through: observe
        text: >-
          The agent no longer knows what its note says. It looks because its instructions say so,
          and those are never summarised.
      - title: The fact is back
        text: >-
          The note is short, so there is room for it. Pinning everything would only fill the window
          again.
      - title: Refund approved
        text: >-
          The money will go to the right place. The run took {tokens} tokens, partly spent on
          writing and reading one sentence.
