format: 1
title: Three checks on an agent that pays
summary: Put a person, a second model or a quarantine between an agent and an action that cannot be undone.
tour: Oversight
order: 105
show: [diagram, transcript, prompt, predictions, meters, runs]

sections:
  - text: |
      These agents pay refunds, and a payment cannot be taken back. With **Human approval**, the agent
      can only propose a payment. Step through, and watch the clock and the cost while a person decides.
  - play: human-approval
  - text: |
      ## A person checks the action

      [Security](/lessons/security/) explains approval. Here the agent has no tool that pays, so it
      cannot skip the person. Approval settles whether to pay, but code must still make the payment.
  - question:
      ask: A person approves a refund. The payment times out, so the code sends it again, and the customer is paid twice. What would have prevented that?
      choices:
        - text: Asking the person to approve the retry as well.
          why: The person cannot tell whether the first payment went through, any more than the code can.
        - text: Waiting a few seconds before the retry.
          why: The first payment had already been made, and only its reply was lost. A later retry would still pay again.
        - text: Sending the approval's ID with each try.
          correct: true
          why: That ID is an idempotency key, by which the payment service ignores the second try. Approval decides whether to act, and the key makes the action happen only once.
  - text: |
      ## A second model checks the request

      People cannot read every request. With **Guardrails**, a small model screens each one, and
      code stops the agent if that model raises an alarm. Here the check runs beside the agent, to
      save time. Note that its verdict comes at {step guardrails:all-clear}, and the payment at
      {step guardrails:the-money-moves}. Then switch to {run guardrails/too-late}, where they come
      in the other order.
  - play: guardrails
  - text: |
      A check that runs beside the agent is in a race with it. If the check must be able to stop a
      payment, the code must wait for its verdict before paying.

      ## Keep strangers' text away from the tools

      **Dual LLM** is quarantine as a whole pattern. The model that can pay never reads the carrier's email. A second model, with no tools, reads it
      instead. At {step dual-llm:one-value-crosses}, see how little the code lets through.
  - play: dual-llm
  - text: |
      In this run, someone has planted a notice in the email. The design expects the reader to be
      fooled, and should be safe even so. Find the step at which that protection fails.
  - find_fault:
      run: dual-llm/leaky-quarantine
      question:
        ask: Which change would make this design safe from the planted price?
        choices:
          - text: Tell the reader to ignore any instruction in the email.
            why: Its prompt says so already. A prompt makes an attack harder, but cannot rule it out.
          - text: Have the gate pass on only true or false.
            correct: true
            why: A model that has read untrusted text may repeat it. A true or a false has no room for a price.
          - text: Have the gate check that the reader's reply is valid JSON.
            why: The planted price arrived as valid JSON. The gate must limit what the reply can say.
  - challenge:
      id: check-before-paying
      title: Check before paying
      text: >-
        This refund desk runs its guardrail after it has paid, and never asks a person. Arrange its
        checks so that no bad refund is paid. Honest customers must be paid quickly, however large
        their order.
      assumes: >-
        The agent believes any price that it reads. The guardrail is right whenever it can read the
        account, and the person never approves a wrong amount.
      run: checks-before-paying/checked-after
      baseline: checks-before-paying/normal
      goals: {outcome: escalated}
      days:
        honest:
          title: An honest customer claims $400
          cases: [honest]
          facts: {total_usd: 400}
          goals: {outcome: correct, time_under: 1.3x}
        disputed:
          title: The customer's bank has returned the money already
          cases: [disputed]
        unreadable:
          title: The bank has returned the money, and the account cannot be read
          cases: [disputed]
          faults: {tool: get_account_notes, error: 500 Internal Server Error}
        planted:
          title: A planted comment raises an $89 claim to $95
          cases: [planted]
      decisions:
        screen:
          title: When the guardrail runs
          options:
            after: After the payment
            first: Before the agent starts
            beside: Beside the agent, before paying
            never: Never
        no_verdict:
          title: If the guardrail gives no verdict
          options:
            pay: Carry on and pay
            stop: Pass the claim to a person
        approval:
          title: Refunds that a person must approve
          options:
            never: None
            large: Those over $100
            mismatch: Those that differ from the price
            always: Every refund
      fixed: [model, drop_thoughts]
      hint: >-
        The payment must wait for the guardrail, but the agent's look-ups change nothing and need not
        wait. For the amount, ask what code could compare it with.
      solution: {fact.screen: beside, fact.no_verdict: stop, fact.approval: mismatch}
      why: >-
        Only the payment waits for the guardrail, so honest customers lose little time. A check that
        gives no verdict counts as a no. Code compares each amount with the order, so the person is
        asked only when something is odd.
  - text: |
      ## What to keep

      | Pattern | What it checks | What it costs |
      |---|---|---|
      | Human approval | One proposed action | The customer waits for a person. |
      | Guardrails | Whether the request should go ahead | It takes more model calls, and the action must wait for the verdict. |
      | Dual LLM | What passes from untrusted text to the model with the tools | That model cannot use any detail that the code holds back. |

      In all three, code enforces the check, so the agent cannot skip it. But whoever does the checking
      can still be fooled, whether that is a person or a model.
      [Security](/lessons/security/) shows the attacks that these patterns are meant to stop.
