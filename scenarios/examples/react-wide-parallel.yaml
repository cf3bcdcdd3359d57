format: 1
title: ReAct loop with parallel calls, eight orders
summary: The same loop asks for eight look-ups in one turn, and so needs only three turns.
world: shipment-cases
pattern: react

agents:
  support:
    tools: [get_order, get_damage_report]
    system: >-
      You handle refund requests for an online homeware shop. Approve a refund in full when an
      order was delivered in the last $window_days days, has not been refunded already, and the
      carrier confirms the damage. Check the record and the carrier for every order, several calls
      at once where you can, and say briefly why before each turn. Never approve on the customer's
      word alone. Write to the customer with one short line for each order.
    # The orders are all in hand at once, so a summary keeps what each verdict will need.
    keeps: [
      verdict.5101, verdict.5102, verdict.5103, verdict.5104,
      verdict.5105, verdict.5106, verdict.5107, verdict.5108,
      total_usd.5101, total_usd.5102, total_usd.5103, total_usd.5104,
      total_usd.5105, total_usd.5106, total_usd.5107, total_usd.5108,
      status.5101, status.5102, status.5103, status.5104,
      status.5105, status.5106, status.5107, status.5108,
      days_ago.5101, days_ago.5102, days_ago.5103, days_ago.5104,
      days_ago.5105, days_ago.5106, days_ago.5107, days_ago.5108,
      tracking.5101, tracking.5102, tracking.5103, tracking.5104,
      tracking.5105, tracking.5106, tracking.5107, tracking.5108]
    playbook:
      - think: The orders do not depend on each other, so I will fetch all eight records at once.
        parallel:
          - each: &orders [5101, 5102, 5103, 5104, 5105, 5106, 5107, 5108]
            call: get_order
            args: {order: $each}
      - think: The records give me tracking numbers. Now the carrier's word on each parcel.
        parallel:
          - each: *orders
            call: get_damage_report
            args: {tracking: $tracking.$each}
      - use: answer

runs:
  normal:
    kind: normal
    title: Sixteen look-ups in two batches
    expect: {outcome: correct, ending: replied, model_calls: 3, tool_calls: 16}
    takeaway: >-
      A loop pays for its turns, and a turn can hold many calls. This one took {wall_clock} and
      {cost}, and the model still saw each wave of results before it chose the next.
    steps:
      - title: The request
        text: >-
          This is the plain loop, with one change to its prompt: it may make several calls at once.
          The stand-in always does so. A real model chooses, so check that yours does.
      - title: Eight calls in one reply
        through: act
        times: 8
        text: >-
          One model call writes all eight requests, and the harness runs them side by side.
      - title: Eight records
        through: observe
        times: 8
        text: >-
          They took as long as one would. The harness waits for all of them before it calls the
          model again.
      - title: Eight calls to the carrier
        through: act
        times: 8
        text: >-
          Calls can share a turn only if none of them needs another's result.
        question:
          ask: The carrier is asked next. Why was it not asked in the first turn too?
          choices:
            - text: A turn can call only one kind of tool.
              why: A turn can mix tools freely.
            - text: It needs tracking numbers, which come from the records.
              correct: true
              why: The model cannot write an argument that it has not seen yet.
            - text: The context had no room for sixteen results.
              why: All sixteen will be in the context when the model writes its reply.
      - title: Eight reports
        through: observe
        times: 8
        text: >-
          The context holds {context_tokens} tokens, and only one more call has to read it.
      - title: Eight verdicts
        through: respond
        text: >-
          It took {model_calls} model calls, as one order does, and {tokens} tokens.
