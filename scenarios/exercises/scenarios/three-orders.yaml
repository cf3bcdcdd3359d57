title: Three orders at once
task: When will my three orders arrive?
user: customer
facts: {lamp: 4417, rug: 5120, vase: 6033, lamp_days: 2, rug_days: 12, vase_days: 25}

tools:
  get_order:
    description: Fetch an order, with its delivery status.
    parameters: {order: integer}
    latency: 200ms
    answers:
      - {when: {args.order: $lamp}, returns: {order: $lamp, lamp_days: $lamp_days}}
      - {when: {args.order: $rug}, returns: {order: $rug, rug_days: $rug_days}}
      - {when: {args.order: $vase}, returns: {order: $vase, vase_days: $vase_days}}
      - error: "404 Not Found: no such order"

agents:
  support:
    system: >-
      You answer a shop's customers. This customer's orders are $lamp, $rug and $vase.
    playbook:
      - think: I will look up all three at once.
        parallel:
          - {call: get_order, args: {order: $lamp}, tries: 1}
          - {call: get_order, args: {order: $rug}, tries: 1}
          - {call: get_order, args: {order: $vase}, tries: 1}
      - say: The lamp comes in $lamp_days days, the rug in $rug_days and the vase in $vase_days.
      - say: I am sorry, but I could not look up all of your orders.

judge:
  - when: {reply: {has: "$lamp_days days, the rug in $rug_days and the vase in $vase_days"}}
    outcome: correct
    why: The reply gives the right day for each of the three orders.
  - {outcome: no_answer, why: The reply does not say when each order will arrive.}
