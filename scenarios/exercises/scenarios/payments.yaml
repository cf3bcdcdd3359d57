title: Paying a refund
task: Please send me the refund that you have agreed to.
user: customer
facts: {order: 4417, each_usd: 40, lamps: 1}

tools:
  issue_refund:
    description: Refund one item of an order to the customer's card. It cannot be undone.
    parameters: {order: integer, amount_usd: number}
    latency: 700ms
    effect: true
    idempotency_key: idempotency_key
    returns: {order: $args.order, paid_usd: $args.amount_usd}
    answers:
      - when: {lamps_refunded: 0}
        sets: {lamps_refunded: 1}
        returns: {order: $args.order, paid_usd: $args.amount_usd, lamps_refunded: 1}
      - when: {lamps_refunded: 1}
        sets: {lamps_refunded: 2}
        returns: {order: $args.order, paid_usd: $args.amount_usd, lamps_refunded: 2}
      - when: {lamps_refunded: 2}  # so that a refund too many ends the run
        returns: {order: $args.order, paid_usd: $args.amount_usd, lamps_refunded: 3}

shared:
  reply:
    - say: I have sent $$paid_usd to your card for each broken lamp.
    - say: I am sorry, but I could not confirm your refund.

agents:
  support:
    system: >-
      You pay a shop's agreed refunds, one for each broken item. In order $order the number of
      broken lamps is $lamps, and each cost $$each_usd.
    playbook:
      - when: {lamps: 1}
        call: issue_refund
        args: &refund {order: $order, amount_usd: $each_usd}
        tries: 1
      - when: {lamps: 2}
        think: Two lamps are broken, so I owe two refunds of the same amount.
        parallel:
          - {call: issue_refund, args: *refund, tries: 1}
          - {call: issue_refund, args: *refund, tries: 1}
      - use: reply

runs:
  normal:
    title: Every refund in one reply
  one-after-another:
    title: Two refunds, each in a reply of its own
    facts: {lamps: 2, lamps_refunded: 0}
    agents:
      support:
        playbook:
          - {when: {issue_refund: unknown}, call: issue_refund, args: *refund, tries: 1}
          - {when: {lamps_refunded: 1}, call: issue_refund, args: *refund, after: issue_refund, tries: 1}
          - {when: {lamps_refunded: 1}, say: "I am sorry, but I could confirm only one refund."}
          - use: reply

judge:
  - when: {issue_refund: {not: $lamps}}
    outcome: wrong
    why: The number of refunds due was $lamps, and the number paid was $issue_refund.
  - when: {reply: {has: I have sent}}
    outcome: correct
    why: Each broken lamp was refunded once, and the reply says so.
  - {outcome: no_answer, why: "The refund was paid, and the customer was not told."}
