title: Checking an order
task: Is everything all right with my order?
user: customer
facts:
  order: 4417
  # An exercise draws these, so that every status can come up.
  low_4xx: 405
  middle_4xx: 410
  high_4xx: 451

tools:
  check_stock:
    description: Ask whether an order's goods are in stock.
    parameters: &order {order: integer}
    returns: {order: $order, stock: reserved}
  check_payment:
    description: Ask whether an order has been paid for.
    parameters: *order
    returns: {order: $order, payment: received}
  check_address:
    description: Ask whether an order's address is complete.
    parameters: *order
    returns: {order: $order, address: complete}
  check_carrier:
    description: Ask whether a carrier has been booked for an order.
    parameters: *order
    returns: {order: $order, carrier: booked}
  check_invoice:
    description: Ask whether an order's invoice has been sent.
    parameters: *order
    answers:
      - {when: {any_5xx: known}, error: "$any_5xx: the invoice service has failed"}
      - returns: {order: $order, invoice: sent}
  check_item:
    description: Ask whether one item of the customer's order has been packed.
    parameters: {item: integer}
    answers:
      - {when: {args.item: 1}, error: 400 Bad Request}
      - {when: {args.item: 2}, error: 401 Unauthorized}
      - {when: {args.item: 3}, error: 403 Forbidden}
      - {when: {args.item: 4}, error: 404 Not Found}
      - {when: {args.item: 5}, error: 409 Conflict}
      - {when: {args.item: 6}, error: 422 Unprocessable Content}
      - {when: {args.item: 7}, error: "$low_4xx: the warehouse refuses item 7"}
      - {when: {args.item: 8}, error: "$middle_4xx: the warehouse refuses item 8"}
      - {when: {args.item: 9}, error: "$high_4xx: the warehouse refuses item 9"}
      - returns: {item: $args.item, packed: true}

# One try each, so that any retry in these runs is the student's own.
agents:
  support:
    system: You answer a shop's customers. This customer's order is number $order.
    playbook:
      - think: I will make all five checks at once.
        parallel:
          - {call: check_stock, args: {order: $order}, tries: 1}
          - {call: check_payment, args: {order: $order}, tries: 1}
          - {call: check_address, args: {order: $order}, tries: 1}
          - {call: check_carrier, args: {order: $order}, tries: 1}
          - {call: check_invoice, args: {order: $order}, tries: 1}
      - when: {stock: known, payment: known, address: known, carrier: known, invoice: known}
        say: I have checked order $order, and found nothing wrong.
      - &sorry {say: "I am sorry, but I could not make all of my checks on order $order."}

runs:
  five-tools:
    title: Five tools in one reply
  invoices-down:
    title: The invoice service is down
    extends: five-tools
    facts: {any_5xx: 507}
  one-tool:
    title: One tool, with text beside the call
    agents:
      support:
        playbook:
          - {think: Let me see if it is in stock., call: check_stock, args: {order: $order}, tries: 1}
          - say: The goods for order $order are $stock, and I found nothing wrong.
          - *sorry
  each-item:
    title: A call for each item, most of which fail
    agents:
      support:
        playbook:
          - when: {packed: unknown}
            parallel:
              - {call: check_stock, args: {order: $order}, tries: 1}
              - {call: check_payment, args: {order: $order}, tries: 1}
              - {call: check_item, args: {item: $each}, each: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10], tries: 1}
          - *sorry

judge:
  - when: {reply: {has: found nothing wrong}}
    outcome: correct
    why: Nothing is wrong with the order, and the reply says so.
  - {outcome: no_answer, why: The reply does not say whether the order is all right.}
