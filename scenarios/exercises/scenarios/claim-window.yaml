title: A question that needs no tool
task: How long do I have to claim for a damaged parcel?
user: customer
facts: {window_days: 30}

tools:
  get_order:
    description: Fetch an order, with its delivery status.
    parameters: {order: integer}
    returns: {status: delivered}

agents:
  support:
    system: You answer a shop's customers. Claims must be made within $window_days days of delivery.
    tools: [get_order]
    playbook:
      - say: You have $window_days days from the day on which your parcel was delivered.

judge:
  - when: {reply: {has: $window_days days}}
    outcome: correct
    why: The shop allows $window_days days, and the reply says so.
  - {outcome: wrong, why: "The shop allows $window_days days, and the reply does not say so."}
