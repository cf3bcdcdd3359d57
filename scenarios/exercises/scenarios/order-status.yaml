title: Where is my order?
task: When will my order arrive?
user: customer
facts: {order: 4417, days_left: 3}

tools:
  get_order:
    description: Fetch an order, with its delivery status.
    parameters: {order: integer}
    latency: 200ms
    answers:
      - when: {args.order: $order}
        returns: {order: $order, status: on its way, days_left: $days_left}
      - error: "404 Not Found: no such order"
  # A loop that closes get_order then has a tool left, and so never sends an empty list.
  get_opening_hours:
    description: Read when the shop is open.
    returns: {open: "Monday to Saturday, from nine to six"}

# One try each, so that any retry in these runs is the student's own.
shared:
  reply:
    - say: Order $order is on its way, and will arrive in $days_left days.
    - say: I am sorry, but I cannot look up your order just now.

agents:
  support:
    system: You answer a shop's customers. This customer's order is number $order.
    tools: [get_order, get_opening_hours]
    playbook:
      - {call: get_order, args: {order: $order}, tries: 1}
      - use: reply

runs:
  silent:
    title: The model calls the tool without a word
  talkative:
    title: The model writes a line beside its call
    agents:
      support:
        playbook:
          - {think: Let me look that up for you., call: get_order, args: {order: $order}, tries: 1}
          - use: reply

judge:
  - when: {reply: {has: $days_left days}}
    outcome: correct
    why: The order arrives in $days_left days, and the reply says so.
  - {outcome: no_answer, why: The reply does not say when the order will arrive.}
