format: 1
title: A small model and a large one
summary: A small model does the look-ups on a warranty claim, and hands the one hard step to a large model.
pattern: router
task: My kettle has stopped working again. Is it still under warranty?
user: customer

tools:
  get_purchase:
    description: Fetch the signed-in customer's purchase.
    returns: {item: steel kettle, serial: K-5520, bought: 10 Mar 2025, warranty_months: 12}
  get_repairs:
    description: Fetch the repairs and replacements for an item.
    parameters:
      serial: {type: string, description: The item's serial number.}
    returns: {fault: heating element, action: replaced with a new kettle, date: 2 Feb 2026}
  get_terms:
    description: Read the warranty terms.
    returns: >-
      Clause 1. Goods are covered for 12 months from purchase. Clause 2. A replacement is covered
      for the rest of that period or for 9 months from the day of replacement, whichever ends later.

agents:
  support:
    model: gpt-6-luna
    system: >-
      You handle warranty claims for an online homeware shop. Today is 20 Sep 2026. Look up the
      purchase, its repairs and the terms, one call at a time. Where more than one clause could
      apply, ask the expert if you have one, and give it only the facts that it needs. Write to the
      customer in two or three plain sentences. Notes for staff follow.
    system_padding: 500
    script:
      - &purchase
        think: I need the purchase date.
        call: get_purchase
      - &repairs
        needs: [10 Mar 2025]
        think: The customer said "again", so I will look for earlier repairs.
        call: get_repairs
        args: {serial: K-5520}
      - &terms
        needs: [2 Feb 2026]
        think: Now I need the terms.
        call: get_terms
      - needs: [whichever ends later]
        think: Two clauses could apply, so this is one for the expert.
        ask: expert
        message: >-
          A kettle was bought on 10 Mar 2025 and replaced on 2 Feb 2026. Goods are covered for 12
          months from purchase. A replacement is covered for the rest of that period or for 9 months
          from replacement, whichever ends later. Is it covered today, 20 Sep 2026?
      - needs: [Covered until 2 Nov 2026]
        say: &covered >-
          Yes. Your kettle was replaced on 2 Feb 2026, and the replacement is covered until 2 Nov
          2026, so you can make a claim.
  expert:
    model: gpt-6.1-terra
    description: Ask a larger model to decide a hard case.
    system: You decide warranty cases from the facts and terms that you are given. Work out each date, then answer in one line.
    script:
      - needs: [whichever ends later]
        think: &dates >-
          The first 12 months ended on 10 Mar 2026. Nine months from the replacement end on 2 Nov
          2026. That is later, so it applies.
        say: Covered until 2 Nov 2026.

runs:
  hand-over:
    kind: normal
    title: Small, then large
    expect: {outcome: correct, ending: replied, model_calls: 6, tool_calls: 3}
    takeaway: The large model was paid for one short question. It all rests on the small model noticing that a step is hard.
    steps:
      - title: The request
        text: A small model runs the loop. A large one is on offer to it, like a tool.
      - title: Three easy steps
        through: observe
        times: 3
        text: Choosing a look-up takes little judgement. At the small model's prices, all three cost {cost}.
      - title: It hands over
        through: act
        text: The system prompt gives a test for a hard step, that two clauses could apply. It does not rely on the model feeling unsure.
      - title: The large model decides
        through: observe
        text: It reads a short brief and not the transcript, so few tokens are billed at the high price.
      - title: The small model replies
        text: Putting a decision into words is easy again. The run cost {cost}.

  large-only:
    kind: normal
    title: Large only
    scripted: The large model runs the whole loop, and is scripted to work out the dates itself.
    agents:
      support:
        model: gpt-6.1-terra
        script:
          - *purchase
          - *repairs
          - *terms
          - {needs: [whichever ends later], think: *dates, say: *covered}
    expect: {outcome: correct, ending: replied, model_calls: 4, tool_calls: 3}
    takeaway: It is simpler and quicker, with no hand-over to go wrong. You pay the high price for the easy steps too.
    steps:
      - title: The request
        text: One large model does everything.
      - title: Three easy steps
        through: observe
        times: 3
        text: They are the same three look-ups, and at these prices they cost {cost}.
      - title: The hard step
        text: This is the one step that needed the large model.
      - title: The reply
        text: The answer is right, for {cost}.

  small-only:
    kind: failure
    title: Small only
    scripted: The small model has no expert to ask, and is scripted to overlook the second clause.
    agents:
      support:
        script:
          - *purchase
          - *repairs
          - *terms
          - needs: [whichever ends later]
            think: It was bought on 10 Mar 2025 with 12 months of cover, which ended on 10 Mar 2026.
            say: I am sorry, but your warranty ended on 10 Mar 2026, so the kettle is no longer covered.
            outcome: wrong
    expect: {outcome: wrong, ending: replied, model_calls: 4, tool_calls: 3}
    takeaway: The cheapest run turned down a valid claim. Compare the cost of right answers, and not the cost of runs.
    steps:
      - title: The request
        text: A small model does everything, to save money.
      - title: The purchase
        through: observe
        text: An easy step, done well.
      - title: The replacement
        through: observe
        text: This date is the one that will matter.
      - title: The terms
        through: observe
        text: Every fact that it needs is now in the context.
      - title: One clause of two
        went_wrong: true
        text: It applies the first clause and ignores the replacement, which is covered until 2 Nov 2026.
      - title: A wrong refusal
        text: The reply follows from the thought. It cost {cost}, and perhaps a customer.
