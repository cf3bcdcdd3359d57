format: 1
title: Fan-out and gather, eight orders
summary: Code starts the same check for each of eight orders at once, and joins the eight lines.
world: shipment-cases
pattern: fan-out

# The dispatcher takes each line from its check. A reply that does not name the order is left out.
rules:
  - each: &orders [5101, 5102, 5103, 5104, 5105, 5106, 5107, 5108]
    when: {check_$each: {has: "$each:"}}
    so: {line.$each: $check_$each}

shared:
  check:
    - think: I have its tracking number. Now the carrier's word on $each.
      call: get_damage_report
      args: {tracking: $tracking.$each}
    - say: $line.$each

agents:
  dispatcher:
    model: none
    description: Code that finds the order numbers in the request, starts a check for each, and joins their lines.
    playbook:
      - parallel:
          - {each: *orders, call: get_order, args: {order: $each}}
      - parallel:
          - &start
            each: [5101]
            ask: check_5101
            when: {tracking.$each: known}
            message: Check order $each.
            tell: [total_usd.$each, status.$each, days_ago.$each, tracking.$each]
          - {<<: *start, each: [5102], ask: check_5102}
          - {<<: *start, each: [5103], ask: check_5103}
          - {<<: *start, each: [5104], ask: check_5104}
          - {<<: *start, each: [5105], ask: check_5105}
          - {<<: *start, each: [5106], ask: check_5106}
          - {<<: *start, each: [5107], ask: check_5107}
          - {<<: *start, each: [5108], ask: check_5108}
      - use: answer
  check_5101: &check
    description: Decides one order.
    system: >-
      You check one order that a customer of an online homeware shop says arrived damaged. You are
      given its record. Always ask the carrier about it, and say briefly why first. Approve a
      refund in full when an order was delivered in the last $window_days days, has not been
      refunded already, and the carrier confirms the damage. Code puts your reply in a list for
      the customer, so write one short line: the order number, a colon and the verdict.
    playbook: [{use: check, each: [5101]}]
  check_5102: {<<: *check, playbook: [{use: check, each: [5102]}]}
  check_5103: {<<: *check, playbook: [{use: check, each: [5103]}]}
  check_5104: {<<: *check, playbook: [{use: check, each: [5104]}]}
  check_5105: {<<: *check, playbook: [{use: check, each: [5105]}]}
  check_5106: {<<: *check, playbook: [{use: check, each: [5106]}]}
  check_5107: {<<: *check, playbook: [{use: check, each: [5107]}]}
  check_5108: {<<: *check, playbook: [{use: check, each: [5108]}]}

runs:
  normal:
    kind: normal
    title: Eight checks at once
    expect: {outcome: correct, ending: replied, model_calls: 16, tool_calls: 16}
    takeaway: >-
      Eight orders took {wall_clock}, about as long as one of its branches, but all eight branches are billed.
      It works because a programmer knew the shape of this task in advance.
    steps:
      - title: The request
        text: >-
          Code can pick order numbers out of a message, so no model is needed to split this
          task.
      - title: Fetch all eight
        through: observe
        times: 8
        text: >-
          Every check will need its order's record. Fetching them takes no judgement, and so far
          no tokens.
      - title: Fan out
        through: act
        times: 8
        text: >-
          The branches are one check, copied for each order.
      - title: Eight calls to the carrier
        through: act
        times: 8
        text: >-
          Each branch sees only its own order, so its context stays small. Each also pays for
          its own copy of the instructions.
      - title: Gather the verdicts
        through: observe
        actor: dispatcher
        times: 8
        text: >-
          The eight lines are written side by side, where a single model would have to write
          them one after another.
      - title: Eight verdicts
        text: >-
          Code joins the lines. No model saw more than one order, so none could notice anything
          about the shipment as a whole.
