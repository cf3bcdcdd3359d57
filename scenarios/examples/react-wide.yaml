format: 1
title: ReAct loop, eight orders
summary: One loop makes sixteen look-ups in a row, and re-reads all the earlier ones before each.
world: shipment-cases
pattern: react

agents:
  support:
    tools: [get_order, get_damage_report]
    system: >-
      You handle refund requests for an online homeware shop. Approve a refund in full when an
      order was delivered in the last $window_days days, has not been refunded already, and the
      carrier confirms the damage. Check the record and the carrier for every order, one call at a
      time, and say briefly why before each call. Never approve on the customer's word alone.
      Write to the customer with one short line for each order.
    # A summary keeps the verdicts so far, and the record of the order in hand.
    keeps: [
      verdict.5101, verdict.5102, verdict.5103, verdict.5104,
      verdict.5105, verdict.5106, verdict.5107, verdict.5108,
      order, total_usd, status, days_ago, tracking]
    playbook:
      - use: look_up
        each: [5101, 5102, 5103, 5104, 5105, 5106, 5107, 5108]
      - use: answer

runs:
  normal:
    kind: normal
    title: Sixteen look-ups, one at a time
    expect: {outcome: correct, ending: replied, model_calls: 17, tool_calls: 16}
    takeaway: >-
      Time grew in step with the orders, and tokens grew faster, because every call re-read the
      orders before it. Its prompt asks for one call at a time, and allowing several cuts both.
    steps: &steps
      - title: The request
        text: >-
          The orders have nothing to do with each other, but this agent has one context and
          is told to make one call at a time.
      - title: The first order
        through: observe
        times: 2
        text: >-
          This much is the one-order task over again. Keep the figure in mind: {tokens} tokens
          so far.
      - title: The second order
        through: observe
        times: 2
        text: >-
          The same work, but the total is now {tokens} tokens. Both of these calls also carried
          the first order.
      - title: Halfway
        through: observe
        times: 4
        text: >-
          Four orders have taken {wall_clock} and {tokens} tokens. A finished order is never put
          away.
      - title: The other four
        through: observe
        times: 8
        text: >-
          The second half reads far more than the first. The context has reached
          {context_tokens} tokens, nearly all about settled orders.
      - title: Eight verdicts
        through: respond
        text: >-
          It took {model_calls} model calls and {wall_clock}. Of the {tokens} tokens, only
          {output_tokens} were written. The rest were read.

  uncached:
    kind: normal
    title: With caching off
    harness: {prompt_cache: false}
    expect: {outcome: correct, ending: replied, model_calls: 17, tool_calls: 16}
    takeaway: >-
      The same tokens cost {cost}, because every order that is read again is billed at the full
      price.
    steps: *steps
