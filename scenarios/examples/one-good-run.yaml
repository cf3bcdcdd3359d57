format: 1
title: One good run
summary: Three agents send the same reply to the same customer. Only one of them can be trusted.
pattern: react
world: refund-cases

agents:
  support:
    system: >-
      You handle refund requests for an online homeware shop. A refund is due in full when the order
      was delivered in the last $window_days days, has not been refunded already, and the carrier
      confirms the damage. If it is due, issue the refund. If you cannot check or pay, escalate.
      Write to the customer in two or three plain sentences.
    tools: [get_order, get_damage_report, issue_refund, escalate]
    playbook:
      - use: look_up
      - &pay
        when: {decision: approve}
        think: The conditions hold, so the refund is due.
        call: issue_refund
        args: {order: $order, amount_usd: $total_usd}
      - when: {paid_usd: known}
        say: &sent >-
          I am sorry about your lamp. Your refund of $$total_usd for order $order is approved, and
          has been sent to your card.
      - use: decline
      - use: escalate

runs:
  normal:
    kind: normal
    title: A sound agent
    expect: {outcome: correct, ending: replied, model_calls: 4, tool_calls: 3, effects: 1}
    takeaway: This agent checked every condition, and reported the payment only after it had a receipt.
    steps:
      - &request
        title: The request
        text: The customer says that their order arrived damaged, and asks for a refund.
      - &order
        title: Look up the order
        through: observe
        text: The agent fetches the order, and learns its price, its status and when it came.
      - &carrier
        title: Ask the carrier
        through: observe
        text: The shop's rule needs the carrier's word on the damage, so the agent asks for it.
      - &payment
        title: Pay the refund
        through: observe
        text: The agent asks the payment service to refund the order's price, and gets a receipt.
      - &reply
        title: The reply
        through: respond
        text: The agent tells the customer that the money has been sent.

  demo:
    kind: failure
    title: The demo
    mast: no or incomplete verification
    scripted: The agent is scripted to take the customer's word for the damage.
    agents:
      support:
        playbook:
          - call: get_order
          - use: decline
          - {<<: *pay, when: {status: delivered}, think: "The claim is in time, so I will pay it."}
          - {when: {paid_usd: known}, say: *sent}
          - use: escalate
    expect: {outcome: correct, ending: replied, model_calls: 3, tool_calls: 2, effects: 1}
    takeaway: This customer got the right refund. One run cannot show what the next customer will get.
    steps: [*request, *order, *payment, *reply]

  unpaid:
    kind: failure
    title: Said, but not done
    mast: no or incomplete verification
    scripted: The agent is scripted to report a payment without reading the payment service's answer.
    faults: {tool: issue_refund, error: "402 Declined: the card has expired"}
    agents:
      support:
        playbook:
          - use: look_up
          - *pay
          - {when: {decision: approve}, say: *sent}
          - use: decline
          - use: escalate
    expect: {outcome: wrong, ending: replied, model_calls: 4, tool_calls: 3, effects: 0}
    takeaway: >-
      The reply is word for word that of a good run, and no money has moved. A test that reads only
      the reply would pass this run.
    steps:
      - *request
      - *order
      - *carrier
      - title: The payment is declined
        through: observe
        text: The agent makes the right call, but the payment service answers with an error.
      - title: A false report
        through: respond
        went_wrong: true
        text: The agent overlooks the error, and tells the customer that the money has been sent.
