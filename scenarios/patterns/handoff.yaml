format: 1
title: Handoff
summary: Agents pass the whole conversation to one another, and whoever holds it answers the user.
world: refund-cases

pattern:
  family: Multi-agent
  order: 220
  problem: >-
    One prompt cannot hold every department's rules and tools, and you only learn which department
    is needed as the conversation goes on. So each agent gets a narrow job, and a way to pass the
    conversation to a colleague. Nobody sits above them.
  analogy: >-
    A phone call that is transferred between departments. The case notes go with you, and the
    person who transferred you hangs up.
  use_when:
    - Different stages of a conversation need different instructions and tools.
    - The specialist should talk to the user directly, with no manager relaying its words.
  avoid_when:
    - The parts could run at the same time. Only one agent holds the conversation at once.
    - You only need one fact from the other agent. Ask it, as you would a tool, and keep control.
  failure: >-
    Ping-pong. A case fits nobody's instructions, so two agents pass it back and forth. Each
    transfer is reasonable by itself, and each is a paid model call.
  mitigation: >-
    Name one owner for each kind of case. The owner consults others, cannot give the case away, and
    has a way to end it, such as a person to escalate to. Keep a limit on handoffs as a backstop.
  also_known_as:
    - {name: handoffs, where: "OpenAI Agents SDK, 2026"}
    - {name: swarm, where: "langgraph-swarm, 2025"}
    - {name: agent transfer, where: "Google ADK, 2025, as transfer_to_agent"}
  related: [router, orchestrator-workers, hierarchical-teams]
  sources:
    - title: OpenAI Agents SDK, Handoffs (read December 2026)
      url: https://openai.github.io/openai-agents-python/handoffs/
    - title: Google ADK, Multi-agent systems (read December 2026)
      url: https://google.github.io/adk-docs/agents/multi-agents/
  listing: |
    def converse(task, agent=triage):
        transcript, handoffs = [task], 0       #@ request
        while handoffs <= MAX_HANDOFFS:
            # Prompt and tools change. The transcript carries on.
            reply = model(agent.prompt, transcript, agent.tools)  #@ think
            transcript.append(reply)
            if reply.call is None:
                return reply.text              #@ respond
            if reply.call.is_transfer:
                agent = reply.call.target      #@ handoff
                handoffs += 1
            else:  # a tool, or an agent that is asked like one
                result = run(reply.call)       #@ act
                transcript.append(result)      #@ observe, error
        raise TooManyHandoffs                  #@ stop

agents:
  triage:
    system: >-
      You are the front desk of an online homeware shop. Read the customer's message and transfer
      the conversation to the right colleague. Refunds deals with any request for money back.
      Shipping deals with parcels that are late or lost, and with the carrier. Do not look anything
      up, and do not promise anything. If a message fits both, go by what the customer is asking for.
    playbook:
      - when: {request: {has: refund}}
        think: The customer mentions damage, but what they ask for is money back.
        handoff: refunds
      - think: This is about a parcel, and nobody has asked for money.
        handoff: shipping
  refunds:
    description: Transfer the conversation to refunds, which decides whether money is paid back.
    system: >-
      You decide refunds for an online homeware shop. Approve a refund in full when the order was
      delivered in the last $window_days days, has not been refunded already, and the carrier
      confirms the damage. Look up the order yourself. You cannot reach the carrier, so transfer to
      shipping if it has not been asked yet. If you still cannot decide, escalate. Never approve on
      the customer's word alone. Write to the customer in two or three plain sentences.
    playbook:
      - &fetch
        think: I need the order and its delivery date first.
        call: get_order
      - &transfer
        when:
          decision: unknown
          days_ago: known
          get_damage_report: unknown
          get_damage_report.error: unknown
        think: It came $days_ago days ago, which is in time. The carrier's word is a job for shipping.
        handoff: shipping
      - use: answer
  shipping:
    description: Transfer the conversation to shipping, which deals with parcels and the carrier.
    system: >-
      You deal with parcels for an online homeware shop, and you are the only agent who can reach
      the carrier. Use the order number in the conversation to check what happened in transit. Once
      the carrier has answered, do not ask it again. You may not approve, refuse or discuss a
      refund. When you have checked, and the customer is asking for money back, transfer to refunds.
    playbook:
      - &check
        think: I have the order number, so I can ask the carrier.
        call: get_damage_report
        args: {order: $order}
      - think: I have done what I can. The customer wants money, which is for refunds to decide.
        handoff: refunds

runs:
  normal:
    kind: normal
    title: Passed along
    harness: {max_handoffs: 8}
    expect: {outcome: correct, ending: replied, model_calls: 6, tool_calls: 2}
    takeaway: >-
      Each agent needed only its own rules and tools, and nobody managed them. The price is one
      model call for every transfer, and a transcript that each new holder reads in full.
    steps:
      - title: The request
        text: >-
          The front desk knows who does what, and nothing of refund rules. That keeps its prompt to
          {context_tokens} tokens.
      - title: Over to refunds
        through: handoff
        text: >-
          To the model, a transfer is one more tool. The harness answers it by swapping in another
          agent's prompt and tools. Triage does not wait for a reply.
      - title: Refunds finds the order
        through: observe
        text: The transcript came with the transfer, so the customer does not have to explain again.
      - title: Over to shipping
        through: handoff
        text: >-
          No plan sets the route. Refunds has no tool for the carrier, so it picks the colleague who
          has.
      - title: Shipping asks the carrier
        through: observe
        text: >-
          Nobody briefed shipping. It found the order number in the result that refunds fetched,
          which is now part of its own context.
      - title: Back to refunds
        through: handoff
        text: >-
          A handoff does not return like a function. Going back is a new transfer, which shipping
          must choose to make.
      - title: Refund approved
        through: respond
        text: >-
          Whoever holds the conversation speaks to the customer. Three of the {model_calls} model
          calls did nothing but pass it on.
        question:
          ask: Refunds now has all the facts. How will its decision reach the customer?
          choices:
            - text: Through triage, which took the request.
              why: Triage left when it made its transfer. It is not waiting for anything.
            - text: Through shipping, which sent it here.
              why: That would be so if shipping had asked a question. It gave the conversation away.
            - text: Directly, with no agent in between.
              correct: true
              why: A handoff passes on the right to answer, along with the transcript.

  ping-pong:
    kind: failure
    title: Ping-pong
    mast: unaware of termination conditions
    scripted: >-
      The refunds agent's prompt now says to transfer whenever the carrier's verdict is missing. It
      is scripted to obey every time, where a real model might notice the circle.
    facts: {damage_confirmed: null}  # the parcel has not been inspected yet
    agents:
      refunds:
        system: >-
          You decide refunds for an online homeware shop. Approve a refund in full when the order
          was delivered in the last $window_days days, has not been refunded already, and the
          carrier confirms the damage. Look up the order yourself. You cannot reach the carrier, so
          transfer to shipping whenever its verdict is missing. Never approve on the customer's word
          alone. Write to the customer in two or three plain sentences.
        playbook:
          - *fetch
          - *transfer
          - when: {decision: unknown, days_ago: known}
            think: The carrier's verdict is still missing, so this belongs with shipping.
            handoff: shipping
          - use: answer
    harness: {max_handoffs: 8}
    expect: {outcome: no_answer, ending: max_handoffs, model_calls: 11, tool_calls: 2}
    takeaway: >-
      Both agents obeyed their prompts. The fault lay between the prompts: neither said who must
      answer when the carrier says neither yes nor no.
    steps:
      - title: The request
        text: >-
          Today the carrier has not inspected the parcel yet, and the refunds agent's prompt does
          not say what to do in that case.
      - title: Over to refunds
        through: handoff
        text: The routing is right. Triage now drops out, so it will not see what happens next.
      - title: Refunds finds the order
        through: observe
        text: The claim is in time and has not been paid, so there is no ground for refusing it yet.
      - title: Over to shipping
        through: handoff
        text: Its prompt says to transfer whenever the verdict is missing. Note the word "whenever".
      - title: Neither yes nor no
        through: observe
        text: >-
          This is not an error, so nothing is retried. It is a true answer that neither prompt
          allowed for.
      - title: Back to refunds
        through: handoff
        text: >-
          Shipping has done its one check and may not talk about money. Passing the case back is all
          it can do.
      - title: And back again
        through: handoff
        went_wrong: true
        text: Nothing has changed since its last transfer, so the same rule gives the same move.
        question:
          ask: Refunds holds the case again, with no confirmation. What does its prompt lead it to do?
          choices:
            - text: Transfer to shipping once more.
              correct: true
              why: That is the only instruction it has for a missing confirmation.
            - text: Refuse the customer's refund.
              why: The carrier has not said no, and nothing tells refunds to treat silence as a no.
            - text: Wait until the carrier is done.
              why: It has no way to wait. On each turn it can only call a tool, transfer or reply.
      - title: Ping-pong
        through: handoff
        times: all
        text: >-
          {times} more transfers, with no new fact. Each lengthens the transcript, and no agent has
          the job of noticing the circle.
      - title: The limit is reached
        through: stop
        text: Counting handoffs stops the bill at {cost}. It cannot make anyone answer the customer.

  one-owner:
    kind: fix
    title: One owner
    extends: ping-pong
    scripted: >-
      Refunds now asks shipping instead of transferring, and is assumed to follow its new
      instruction to escalate when there is no confirmation.
    agents:
      refunds:
        system: >-
          You own every refund request that reaches you, and you must answer the customer yourself.
          Approve a refund in full when the order was delivered in the last $window_days days, has
          not been refunded already, and the carrier confirms the damage. Look up the order, then
          ask shipping for the carrier's word. If there is no verdict, escalate. Never approve on
          the customer's word alone. Write two or three plain sentences.
        playbook:
          - *fetch
          - when: {decision: unknown, order: known}
            think: It came $days_ago days ago, which is in time. I will ask shipping, and keep the case.
            ask: shipping
            message: Does the carrier confirm damage to this order?
            tell: [order]
          - use: answer
      shipping:
        description: Ask shipping a question about a parcel, and wait for its answer.
        system: >-
          You deal with parcels for an online homeware shop, and you are the only agent who can
          reach the carrier. Colleagues send you questions with an order number. Check what
          happened in transit, and tell them in one sentence what the carrier said, even if it said
          nothing of any use. You may not approve, refuse or discuss a refund.
        playbook:
          - *check
          - say: "The carrier's report says: $finding."
            tell: [damage_confirmed]
          - say: I could not get the carrier's report.
    expect: {outcome: escalated, ending: replied, model_calls: 7, tool_calls: 3}
    takeaway: >-
      The carrier is still undecided, but somebody had to answer. The cost is a ticket for a person,
      and a shipping agent that now knows only what the owner thinks to tell it.
    steps:
      - title: The request
        text: The carrier still has no verdict. What has changed is that refunds cannot give a case away.
      - title: Over to refunds
        through: handoff
        text: This transfer stays, because it runs one way. No circle can lead back to the front desk.
      - title: Refunds finds the order
        through: observe
        text: >-
          Its prompt now names it as the owner. It also has no tool for transferring, so no careless
          wording can start the circle again.
      - title: It asks, and keeps the case
        through: act
        text: >-
          Unlike a transfer, a question always comes back to whoever asked it. Shipping gets only
          this message, so the order number has to be in it.
      - title: Neither yes nor no
        through: observe
        text: >-
          This is the answer that began the ping-pong. Shipping no longer has to decide whose
          problem it is.
      - title: The answer returns
        through: observe
        text: To refunds this is a result like any tool's. It has held the conversation all along.
      - title: The owner escalates
        through: observe
        text: An owner with no way out would only keep asking. The awkward case now has a named ending.
      - title: An honest answer
        text: >-
          One handoff was enough. After {model_calls} model calls, the customer knows who will
          decide and when.
