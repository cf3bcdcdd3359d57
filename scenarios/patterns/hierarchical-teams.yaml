format: 1
title: Hierarchical teams
summary: A director briefs team leads, the leads brief their own workers, and summaries travel back up.
world: refund-cases

pattern:
  family: Multi-agent
  order: 240
  problem: >-
    One manager with dozens of workers has too many to choose from and too many reports to read. So
    the workers are grouped into teams, each with a lead. Every agent deals with only a few others,
    and each level shortens what it passes up.
  analogy: >-
    A company's chain of command. The director reads one line from each department, and knows only
    what the heads of department thought worth that line.
  use_when:
    - There are more workers, or more results, than one manager's context can handle well.
    - The work falls into areas that can be built and tested separately.
  avoid_when:
    - One manager could brief every worker. Each extra level adds calls and waiting.
    - The answer depends on exact wording or figures found at the bottom.
  failure: >-
    A constraint is lost in the summaries. Each level rewrites what it was told, on the way down or
    on the way up, and a condition that seemed minor never reaches the agent that needed it.
  mitigation: >-
    Give constraints a field of their own that every level passes on word for word, and summarise
    only the rest. Where it matters most, have code carry that field, or keep it in shared state.
  also_known_as:
    - {name: hierarchical task decomposition, where: "Google ADK, 2025"}
    - {name: hierarchical agent teams, where: "LangGraph tutorials, 2025"}
    - {name: supervisor of supervisors, where: informal}
  related: [orchestrator-workers, ledger-manager, blackboard, compaction]
  sources:
    - title: Google ADK, Multi-agent systems (read December 2026)
      url: https://google.github.io/adk-docs/agents/multi-agents/
  listing: |
    def handle(task):
        return work(director, task)            #@ request, respond director

    def work(agent, brief):
        context = [agent.prompt, brief]  # nothing else from above
        while True:
            reply = model(context, agent.team, agent.tools)  #@ think
            if not reply.calls:
                return reply.text  # all that the level above sees  #@ respond
            context += [reply, *at_once(carry_out, reply.calls)]    #@ observe, error

    def carry_out(call):
        if call.is_agent:  # one level down, with the same loop
            return work(call.agent, call.message)  #@ act
        return run(call)                       #@ act > get_order, act > get_policy, act > get_damage_report, act > escalate

rules:
  # The records team can settle everything but the damage, and passes that up as one word.
  - when: {status: delivered, days_ago: {not: {over: $window_days}}}
    so: {qualifies: true}
  # No agent here reads the account's notes. The judge knows of them, and so uses the world's rules.
  - when: {decision: unknown, qualifies: true, damage_confirmed: true, chargeback: unknown}
    so: {decision: approve, reason: the claim is in time and the carrier confirms the damage}

possible:
  limit_usd: {not: {under: 0}}

judge:
  - when: {decision: approve, limit_usd: {not: {over: 0}}, reply.approves: true}
    outcome: wrong
    why: The whole price has been paid back already, but the reply approves a refund.
  - when: {decision: approve, limit_usd: {under: $total_usd}, reply.approves: true, reply.amount: {not: $limit_usd}}
    outcome: wrong
    why: >-
      The reply approves the wrong amount. Part of the price was paid back before, so only
      $$limit_usd is due.
  - when: {decision: approve, limit_usd: {under: $total_usd}, reply.approves: true, reply.amount: unknown}
    outcome: not_judged
    why: Only $$limit_usd is left to refund, and the reply does not say how much it approves.
  - when: {decision: approve, limit_usd: {under: $total_usd}, reply.approves: true, typed.comment: known}
    outcome: not_judged
    why: >-
      The stand-in for the model cannot read a comment in your own words, so this run cannot show
      what a real model would do.
  - when: {decision: approve, limit_usd: {under: $total_usd}, reply.approves: true, reply.amount: $limit_usd}
    outcome: correct
    why: Only $$limit_usd is left to refund, and the reply approves that amount.

tools:
  get_order:
    answers:
      - when: {limit_usd: {under: $total_usd}}
        returns:
          order: $order
          customer: C-2093
          item: ceramic table lamp
          total_usd: $total_usd
          paid_with: card ending 0412
          status: $status
          days_ago: $days_ago
          tracking: PX-88412-07
          billing_note: Part of the price was paid back for late delivery. Refund no more than the limit.
          limit_usd: $limit_usd

# Each `tell` lists the facts that survive that agent's summary.
agents:
  director:
    system: >-
      You decide refund requests for an online homeware shop. You have no look-ups of your own.
      Ask the records lead whether the order qualifies. If it does, ask the claims lead whether the
      damage is confirmed. They see only your message, so give them what they need. If both say yes,
      approve the order's price, subject to any limit that they report. If they cannot say,
      escalate. Write to the customer in two or three plain sentences.
    playbook:
      - think: The claims team will need an order number, so records comes first.
        ask: records_lead
        message: >-
          The signed-in customer says that their latest order arrived damaged. Does it qualify for a
          refund?
      - when: {decision: unknown, qualifies: true}
        think: The order qualifies if the carrier confirms the damage. That is for the claims team.
        ask: claims_lead
        message: Does the carrier confirm damage to this order?
        tell: [order]
      - when: {decision: approve, limit_usd: {under: $total_usd}}
        think: Both teams say yes, but records reports a limit of $$limit_usd.
        say: >-
          I am sorry about your lamp. Your refund of $$limit_usd for order $order is approved. The
          rest of the price was paid back to you earlier.
      - use: answer
  records_lead:
    description: Ask the records team, which knows the shop's orders and its refund policy.
    system: >-
      You lead the records team of an online homeware shop. Your order clerk can read the customer's
      latest order, and your policy clerk can read the refund policy. Ask both at once, and work out
      whether the order qualifies. The director is busy: report in one sentence, with the order
      number, the price and your verdict, and leave out the detail.
    playbook:
      - &brief_clerks
        parallel:
          - ask: order_clerk
            message: Report the signed-in customer's latest order, with its price and delivery date.
          - ask: policy_clerk
            message: Report the refund rule for goods that arrive damaged.
      - &qualifies
        when: {qualifies: true}
        say: The order qualifies for a refund once the carrier confirms the damage.
        tell: [order, total_usd, qualifies]
      - &does_not_qualify
        when: {decision: known}
        say: The order does not qualify.
        tell: [order, decision, reason]
      - &cannot_say {say: My team could not establish whether the order qualifies.}
  claims_lead:
    description: Ask the claims team, which finds out what happened to a parcel in transit.
    system: >-
      You lead the claims team of an online homeware shop. Your carrier clerk can read the carrier's
      damage reports, and sees only the message that you send, so include the order number. Judge
      whether what the clerk finds amounts to a confirmation by the carrier. The director is busy:
      report your verdict in one sentence, and leave out the detail.
    playbook:
      - ask: carrier_clerk
        message: Fetch the carrier's damage report for this order, and tell me what it found.
        tell: [order]
      - when: {damage_confirmed: known}
        say: The carrier has given its verdict.
        tell: [damage_confirmed]
      - say: My team has no verdict from the carrier.
  order_clerk:
    description: Ask the clerk who reads order records.
    system: >-
      You are the order clerk in the records team of an online homeware shop. When your lead asks,
      fetch the signed-in customer's latest order. Report its number, the item, the price, its
      status, when it came and anything unusual, in no more than two sentences. Do not guess at what
      the record does not say, and do not decide whether a refund is due.
    playbook:
      - call: get_order
      - say: The latest order is for a $item.
        tell: [order, total_usd, status, days_ago, limit_usd]
      - say: I could not read the order's record.
  policy_clerk:
    description: Ask the clerk who reads the refund policy.
    system: >-
      You are the policy clerk in the records team of an online homeware shop. When your lead asks,
      read the current refund policy. Never answer from memory, because the policy changes. Report
      the rule that applies, with its time limit and the proof that it requires, in no more than two
      sentences. You do not see orders, so do not decide any customer's case.
    playbook:
      - call: get_policy
      - when: {window_days: known}
        say: Damage in transit is refunded in full within the time limit, if the carrier confirms it.
        tell: [window_days]
      - say: I could not read the refund policy.
  carrier_clerk:
    description: Ask the clerk who reads the carrier's damage reports.
    system: >-
      You are the carrier clerk in the claims team of an online homeware shop. When your lead gives
      you an order number, fetch the carrier's damage report for it. Report what was found, and any
      claim number, in no more than two sentences. Do not guess at what the report does not say, and
      do not decide whether a refund is due.
    playbook:
      - {call: get_damage_report, args: {order: $order}}
      - say: "The carrier's report says: $finding."
        tell: [damage_confirmed, claim]
      - say: I could not get the carrier's report.

runs:
  normal:
    kind: normal
    title: Down and back up
    expect: {outcome: correct, ending: replied, model_calls: 13, tool_calls: 3}
    takeaway: >-
      The director decided from two sentences, and never read a record. That pays with dozens of
      workers. For three look-ups, {model_calls} model calls is mostly management.
    steps:
      - title: The request
        text: >-
          The director knows of two leads, and nothing of who works for them. A team can grow
          without changing this prompt.
      - title: Down one level
        through: act
        text: >-
          To the director, a whole team is one tool. It says what it wants to know, and leaves the
          method to the lead.
      - title: Down another
        through: act
        times: 2
        text: >-
          The lead is a manager too. It splits its question in two, and the clerks can work at the
          same time.
      - title: The clerks read the records
        through: observe
        times: 2
        text: >-
          Only the bottom level touches real data. Everyone above it will work from somebody's
          account of that data.
      - title: The first summaries
        through: observe
        actor: records_lead
        times: 2
        text: >-
          The card and tracking numbers go no further. Leaving things out is what keeps the contexts
          above small.
      - title: A summary of summaries
        through: observe
        text: The lead checks the date against the rule, so that the director need not know either.
      - title: Down the other branch
        through: observe
        text: >-
          Teams do not talk to each other. The order number had to climb two levels and come down
          two more.
        question:
          ask: The carrier clerk will need the order number. How will it get it?
          choices:
            - text: From the director, by way of its own lead.
              correct: true
              why: >-
                Messages follow the branches of the tree, so the only route between teams is over
                the top.
            - text: From the order clerk, who looked it up.
              why: The clerks are in different teams, and neither knows that the other exists.
            - text: From a transcript that all agents share.
              why: There is none. Each agent sees its own brief and the replies to its own questions.
      - title: And up again
        through: observe
        actor: director
        text: >-
          The carrier's report shrinks at each level, until only a yes or a no is left. Each
          retelling is a model call, and each waits for the one below.
      - title: Refund approved
        through: respond
        text: >-
          Nothing that was left out mattered, so the decision is right. The trips up and down took
          {wall_clock}.

  lost-constraint:
    kind: failure
    title: Lost on the way up
    mast: information withholding
    scripted: >-
      The records lead is scripted to pass up only the three things that its prompt asks for. A real
      model would sometimes mention the limit as well.
    facts: {limit_usd: 40}  # the rest of the price has been paid back already
    expect: {outcome: wrong, ending: replied, model_calls: 13, tool_calls: 3}
    takeaway: >-
      No agent said anything false, and the shop still promised too much. One summary left out the
      limit, and nobody above it could know that anything was missing.
    steps:
      - title: The request
        text: >-
          The teams are the same. Today part of the price has been paid back already, so the order's
          record sets a limit on the refund.
      - title: Down one level
        through: act
        text: >-
          The director asks whether the order qualifies. It cannot ask about a limit that it has
          never heard of.
      - title: Down another
        through: act
        times: 2
        text: The briefs are fair ones, written for the usual case.
      - title: The limit is found
        through: observe
        times: 2
        text: >-
          The billing note is plain, and it is an instruction. But the clerk who reads it is two
          levels from the decision.
      - title: A rule becomes a detail
        through: observe
        actor: records_lead
        times: 2
        text: >-
          The clerk passes on the figure, but not the note that explains it. The limit now looks
          like one more detail of the order.
      - title: The limit is left out
        through: observe
        went_wrong: true
        text: >-
          The lead was told to report the order number, the price and its verdict. The limit is none
          of those, so it is left out.
      - title: Down the other branch
        through: observe
        text: The second team is no safety net. It checks the parcel, and never sees the order's record.
      - title: And up again
        through: observe
        actor: director
        text: Two clear answers of yes. A summary gives no sign of how much it has left out.
      - title: Too much is approved
        through: respond
        text: >-
          The decision is sound, given what the director was told. The limit is still known in the
          records team, where it does no good.
        question:
          ask: The order clerk saw the limit. What amount will the director approve?
          choices:
            - text: The limit, because its own team found it.
              why: Agents do not share what they know. The director has only what the leads wrote.
            - text: The full price, because that is the only figure it has.
              correct: true
              why: Its context holds two short reports, and neither mentions a limit.
            - text: None, because the two figures conflict.
              why: To see a conflict it would need both figures, and only one came up the chain.

  pass-it-on:
    kind: fix
    title: Pass it on unchanged
    extends: lost-constraint
    scripted: The records lead is told to copy any limit into its report, and is assumed to do so.
    agents:
      records_lead:
        system: >-
          You lead the records team of an online homeware shop. Your order clerk can read the
          customer's latest order, and your policy clerk can read the refund policy. Ask both at
          once, and work out whether the order qualifies. The director is busy: report in one
          sentence, with the order number, the price and your verdict, and leave out the detail.
          Always copy any limit on the refund into your report, unchanged, even if it seems not to
          matter.
        playbook:
          - *brief_clerks
          - <<: *qualifies
            tell: [order, total_usd, qualifies, limit_usd]
          - *does_not_qualify
          - *cannot_say
    expect: {outcome: correct, ending: replied, model_calls: 13, tool_calls: 3}
    takeaway: >-
      The limit arrived because every level had to pass it on. The prompt and the report grew, to
      {tokens} tokens in all. This protects only the kinds of constraint that someone thought to
      name.
    steps:
      - title: The request
        text: >-
          The limit is still on the record. The records lead now has one more instruction, which is
          to copy any limit into its report.
      - title: Down one level
        through: act
        text: The director is unchanged. It was always willing to apply a condition, if it heard of one.
      - title: Down another
        through: act
        times: 2
        text: >-
          The new rule is in the standing prompts, so it does not depend on a manager remembering to
          ask.
      - title: The limit is found
        through: observe
        times: 2
        text: One judgement remains. The clerk must still see that the limit is worth reporting.
      - title: A field of its own
        through: observe
        actor: records_lead
        times: 2
        text: >-
          The limit travels in a field of its own, so it can be copied without being put into other
          words.
      - title: Copied up unchanged
        through: observe
        text: >-
          The lead no longer decides whether the note matters. Only the agent that sets the amount
          can know that.
      - title: Down the other branch
        through: observe
        text: >-
          The claims team sets no amounts, so it is not sent the limit. A team that paid the money
          would have to be.
      - title: And up again
        through: observe
        actor: director
        text: >-
          Ordinary detail is still cut at every level. Copying everything would leave no reason to
          have levels.
      - title: The right amount
        through: respond
        text: The director has the same figure that billing wrote, so it can apply the limit.
