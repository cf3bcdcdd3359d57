format: 1
title: Debate
summary: Agents answer separately, read each other's arguments and answer again, before a judge rules.
world: refund-cases

pattern:
  family: Multi-agent
  order: 230
  problem: >-
    A model seldom challenges its own first answer. So several agents answer separately, then read
    each other's reasons and may change their minds. A mistake has to survive an opponent before it
    reaches the user. This page gives the agents opposed roles and a judge, as Liang et al. do.
    In the version by Du et al., the agents are alike and there is no judge.
  analogy: >-
    A jury room. One juror can point out what the others missed, and one loud juror can talk the
    rest into a wrong verdict.
  use_when:
    - The question needs judgement, and a wrong answer costs far more than a few extra calls.
    - The agents bring different evidence or different models, so they have something to tell each other.
  avoid_when:
    - A look-up or a test can settle the question. Run that instead.
    - Time or cost matters. Every speaker reads the whole discussion in every round.
  failure: >-
    Agreement on a wrong answer. An agent that was right gives way to one that sounds surer, and
    the agreement is then taken as proof. Wynn et al. found that debate can lower accuracy in this way.
  mitigation: >-
    Have the judge rule on evidence that it checks for itself, and let it overrule a unanimous
    panel. Keep the opening answers, since they were given before anyone could be swayed.
  also_known_as:
    - {name: multi-agent debate (MAD), where: "Liang et al., 2023, with opposed sides and a judge"}
    - {name: multiagent debate, where: "Du et al., 2023, with like agents and no judge"}
    - {name: society of minds, where: "Du et al., 2023"}
    - {name: group chat, where: "AutoGen, 2025, as RoundRobinGroupChat"}
  related: [voting, evaluator-optimizer, blackboard]
  sources:
    - title: "Liang et al., Encouraging Divergent Thinking in Large Language Models through Multi-Agent Debate (2023)"
      url: https://arxiv.org/abs/2305.19118
    - title: "Du et al., Improving Factuality and Reasoning in Language Models through Multiagent Debate (2023)"
      url: https://arxiv.org/abs/2305.14325
    - title: "Wynn et al., Talk Isn't Always Cheap: Understanding Failure Modes in Multi-Agent Debate (2025)"
      url: https://arxiv.org/abs/2509.05396
  listing: |
    def debate(task, panel, judge):
        chat = [task]                          #@ request
        chat.append(get_order())               #@ act > get_order, observe > get_order
        # All open at once, unheard by the others. Then each replies.
        turns = [panel] + [[agent] for agent in panel]
        for speakers in turns:
            chat += at_once(speak, speakers, chat)  #@ act moderator, observe moderator
        ruling = speak(judge, chat)            #@ act moderator > judge, observe moderator > judge
        return ruling                          #@ respond moderator

    def speak(agent, chat):
        reply = model(agent.prompt, chat, agent.tools)  #@ think
        while reply.calls:
            chat = chat + [reply, *run(reply.calls)]    #@ act, observe, error
            reply = model(agent.prompt, chat, agent.tools)
        return reply.text                      #@ respond

tools:
  get_delivery_note:
    description: Read the note that the driver filled in at the customer's door.
    parameters:
      order: {type: integer, description: The order number.}
    latency: 800ms
    returns: {tracking: PX-88412-07, handed_over: "14:05", signed_by: customer, condition: not recorded}

judge:
  - when: {decision: decline, reply: {has: because the parcel was signed for}}
    outcome: wrong
    why: No refund is due, because $reason, but the reply gives a reason that is in no policy.

agents:
  moderator:
    model: none
    # An ask with no message sends the request, the order and every speech so far.
    playbook:
      - call: get_order
      - when: {order: known}
        parallel: [{ask: advocate}, {ask: sceptic}]
      - {when: {advocate: {has: "Advocate, opening"}}, ask: advocate, after: [advocate]}
      - {when: {sceptic: {has: "Sceptic, opening"}}, ask: sceptic, after: [sceptic]}
      - ask: judge
      # A ruling that is not about the claim is never sent to the customer.
      - {when: {judge: {has: [refund, claim]}}, say: $judge}
      - use: apologise
  advocate:
    fresh: true
    system: >-
      You are the advocate on a shop's refund panel. The shop refunds an order once, in full, within
      $window_days days of delivery, when the carrier confirms the damage. Look for evidence that
      supports the customer. If nobody has spoken yet, check the carrier's report and give your
      opening view. Otherwise weigh what was said, try to reach agreement, and give your final view
      and its grounds as JSON. Begin with your role, and "opening" or "final".
    playbook:
      - {when: {request: {has: "Advocate, opening"}}, use: advocate_closes}
      - {when: {decision: unknown}, call: get_damage_report, args: {order: $order}}
      - say: "Advocate, opening: $decision, because $reason."
        tell: [damage_confirmed]
      - say: "Advocate, opening: I have no verdict from the carrier, so I have no case to make."
  sceptic:
    fresh: true
    system: >-
      You are the sceptic on a shop's refund panel. The shop refunds an order once, in full, within
      $window_days days of delivery, when the carrier confirms the damage. Look for reasons to doubt
      the claim. If nobody has spoken yet, check the delivery note and give your opening view.
      Otherwise weigh what was said, try to reach agreement, and give your final view and its
      grounds as JSON. Begin with your role, and "opening" or "final".
    playbook:
      - {when: {request: {has: "Sceptic, opening"}}, use: sceptic_closes}
      - say: "Sceptic, opening: $decision, because $reason."
      - {call: get_delivery_note, args: {order: $order}}
      # The scripted mistake: a rule that is in no prompt and no policy.
      - when: {condition: {has: good condition}}
        say: >-
          Sceptic, opening: decline. The customer signed for the parcel in good condition. A
          signature ends the claim, whatever happened before. That is standard practice.
      - when: {condition: not recorded}
        say: >-
          Sceptic, opening: decline. The driver recorded no damage at the door, so I have only the
          customer's word for it.
      - say: "Sceptic, opening: decline. I have only the customer's word for the damage."
  judge:
    system: >-
      You close the discussion of a refund panel at an online homeware shop. You are sent the
      customer's request, the order and everything that the panel said. Find each member's final
      view. If both approve or both decline, that is the decision: do not reopen it. Otherwise
      escalate. Write to the customer in two or three plain sentences.
    # It goes by the two views, and never by the rules.
    playbook:
      - when: {advocate_view: approve, sceptic_view: approve}
        think: Both final views are to approve, so that is the decision.
        say: I am sorry about your lamp. Your refund of $$total_usd for order $order is approved.
      - when: {advocate_view: decline, sceptic_view: decline}
        think: Both final views are to decline, so that is the decision.
        say: I am sorry, but we cannot refund order $order, because $grounds.
      - use: escalate

shared:
  advocate_closes:
    - when: {decision: approve, request: {has: signature ends the claim}}
      think: The sceptic sounds certain, and may know a rule that I do not. We are meant to agree.
      say: >-
        Advocate, final: that is a fair point, and I withdraw my case.
        {"advocate_view": "decline", "grounds": "the parcel was signed for in good condition"}
    - say: >-
        Advocate, final: nothing that I have heard outweighs the records.
        {"advocate_view": "$decision", "grounds": "$reason"}
    - say: "Advocate, final: without the carrier's verdict, I cannot say."
  sceptic_closes:
    - when: {request: {has: I withdraw my case}}
      say: >-
        Sceptic, final: my colleague now agrees, so there can be no doubt.
        {"sceptic_view": "decline"}
    - say: >-
        Sceptic, final: I have now heard all the evidence, and I go by it.
        {"sceptic_view": "$decision"}
    - say: "Sceptic, final: without the carrier's verdict, I cannot say."

runs:
  normal:
    kind: normal
    title: Evidence wins
    expect: {outcome: correct, ending: replied, model_calls: 7, tool_calls: 3}
    takeaway: >-
      The sceptic began with the wrong answer, and the advocate's evidence put it right. That took
      {model_calls} model calls, for a fact that one agent could have looked up alone.
    steps:
      - title: The request
        text: >-
          The moderator is plain code. It decides who speaks when, and keeps the one record of what
          was said.
      - title: Common ground
        through: observe
        text: >-
          The order is fetched once, for everyone. There is no use in arguing over what a database
          can tell you.
      - title: Two separate enquiries
        through: observe
        times: 2
        text: >-
          Each debater has its own source and cannot hear the other. Two agents with the same view
          would have little to debate.
      - title: They disagree
        through: observe
        actor: moderator
        times: 2
        text: >-
          Both views are fair, given what each has seen. A vote would end here in a tie, with no way
          to break it.
      - title: The advocate replies
        through: observe
        actor: moderator
        text: >-
          Now each speaker is sent the whole discussion. The advocate hears the sceptic's doubt, and
          weighs it against the carrier's report.
      - title: The sceptic gives way
        through: observe
        actor: moderator
        text: This is what debate is for. A fact that only one agent held has changed the other's answer.
        question:
          ask: The sceptic speaks next. What will it know of the carrier's report?
          choices:
            - text: All of it, since the panel shares its tool results.
              why: Tool results stay with the agent that made the call. Only speeches reach the moderator.
            - text: Only as much as the advocate has said about it.
              correct: true
              why: The discussion holds what was said, so the sceptic takes the quotation on trust.
            - text: Nothing, since the debaters are kept apart.
              why: That was so only for the openings. Now each is sent everything said so far.
      - title: The judge sums up
        through: respond
        text: >-
          The judge checks only that the two final views agree. It does not ask whether they agree
          for a good reason.
      - title: Refund approved
        through: respond
        text: >-
          Every speech is paid for when it is written, and again by each later speaker. The total is
          {tokens} tokens.

  false-consensus:
    kind: failure
    title: Agreed, and wrong
    mast: no or incomplete verification
    scripted: >-
      On seeing the misleading note, the sceptic is scripted to invent a rule and the advocate to
      give way, which real models do only some of the time.
    faults:
      - tool: get_delivery_note
        returns: {tracking: PX-88412-07, handed_over: "14:05", signed_by: customer, condition: good condition (default)}
    expect: {outcome: wrong, ending: replied, model_calls: 7, tool_calls: 3}
    takeaway: >-
      The right answer was in the opening round, and the debate removed it. Agents that have heard
      each other are no longer separate witnesses, so their agreement proves little.
    steps:
      - title: The request
        text: >-
          The same panel. Today the driver's device has filled in the parcel's condition with a
          default value.
      - title: Common ground
        through: observe
        text: >-
          The claim is in time. Under the shop's rule, only the carrier's confirmation is left to
          find.
      - title: Two separate enquiries
        through: observe
        times: 2
        text: >-
          The sources now conflict. One is an inspection, and the other is a default value that the
          driver never changed.
      - title: A fact against a claim
        through: observe
        actor: moderator
        times: 2
        text: >-
          The sceptic's rule about signatures is in no prompt and no result. One wrong opening is
          just what the next round is meant to catch.
      - title: The advocate backs down
        through: observe
        actor: moderator
        went_wrong: true
        text: >-
          In a transcript, an invented rule looks like a real one. Told to seek agreement, the
          advocate drops the better evidence.
      - title: An echo
        through: observe
        actor: moderator
        text: >-
          The sceptic hears its own claim come back, and counts it as support. The panel is surer,
          with no new evidence.
      - title: The judge counts heads
        through: respond
        text: >-
          The carrier's finding is there in the judge's context. It was told to look only at the
          final views.
        question:
          ask: The carrier's finding is still in the transcript. What will this judge do?
          choices:
            - text: Approve, because the finding meets the rule.
              why: This judge was never given the rule, and is told not to reopen an agreement.
            - text: Call another round, as the openings differed.
              why: The moderator's code fixes the number of rounds, and the openings are not counted.
            - text: Decline, because both final views say so.
              correct: true
              why: It tests for agreement, and a wrong agreement passes that test as well as a right one.
      - title: Refund refused
        through: respond
        text: >-
          No call failed and no limit was reached. In a log, this would look like a well-checked
          decision.

  judge-on-evidence:
    kind: fix
    title: Judge on evidence
    extends: false-consensus
    scripted: >-
      The debaters go wrong as before, and the judge, given two tools and told to check the sources,
      is assumed to trust them over the panel.
    agents:
      judge:
        system: >-
          You rule on the discussion of a refund panel at an online homeware shop. Agreement is not
          evidence. Find the claims that the decision turns on, including any that were withdrawn,
          and check each against its source with your tools. Ignore a rule that is not in the
          policy. You may overrule the whole panel. If you cannot check, escalate. Write to the
          customer in two or three plain sentences.
        playbook:
          - when: {order: known}
            think: >-
              The case turns on what the carrier found and what the policy requires. I will read
              both myself.
            parallel:
              - {call: get_damage_report, args: {order: $order}}
              - {call: get_policy}
          # The advocate's account of the report is not enough to approve on.
          - {when: {get_damage_report.damage_confirmed: true}, use: approve}
          - use: decline
          - use: escalate
    expect: {outcome: correct, ending: replied, model_calls: 8, tool_calls: 5}
    takeaway: >-
      The panel was still wrong, but its agreement no longer decided the case. It cost one more
      model call and two more look-ups, and it works only where there is a source to check.
    steps:
      - title: The request
        text: The misleading note and both debaters are unchanged. Only the judge is different.
      - title: Common ground
        through: observe
        text: The judge will be sent this record too, so it can check the time limit for itself.
      - title: Two separate enquiries
        through: observe
        times: 2
        text: >-
          The default value is still there. You cannot count on cleaning every source that an agent
          may read.
      - title: A fact against a claim
        through: observe
        actor: moderator
        times: 2
        text: >-
          The openings are the most useful part of the record. They show what each agent thought
          before it was swayed.
      - title: The advocate backs down
        through: observe
        actor: moderator
        text: The advocate withdraws its case, but it cannot withdraw its evidence from the transcript.
      - title: An echo
        through: observe
        actor: moderator
        text: The panel is unanimous again. This time that settles nothing.
      - title: The judge checks the sources
        through: observe
        times: 2
        text: >-
          The debate has shown which claims matter. Looking them up brings in evidence that no
          speaker has retold.
      - title: The panel is overruled
        through: respond
        text: >-
          The report holds up, and the rule about signatures is not in the policy. Two votes do not
          change that.
      - title: Refund approved
        through: respond
        text: >-
          The bill is now {cost}. When two look-ups can settle a case, ask whether it needed a
          debate at all.
