format: 1
title: Charged twice?
summary: A billing agent looks into two equal charges. A thought that sounds right need not be.
pattern: react
task: You took $49 from my card twice on 3 May. Please sort it out.
user: customer

about: charge
facts: {month.71: April, month.72: May}
possible:
  month: [January, February, March, April, May, June, July, August, September, October,
          November, December]

cases:
  two-months:
    title: The charges are for April and May
    expect: {duplicate: false}
  same-month:
    title: What if both charges are for May?
    facts: {month.71: May}
    expect: {duplicate: true}

rules:
  - {when: {month.72: $month.71}, so: {duplicate: true}}
  - {when: {month.72: {not: $month.71}}, so: {duplicate: false}}

claims:
  - fact: paid
    says:
      - (I|we) have (now|just|) (sent|refunded|returned|reversed)
      - (has been|was) (refunded|sent|returned|reversed)
      - (I|we) (refunded|reversed)
  - {fact: amount, says: ["(sent|refunded|returned|refund of) (you|the|) $<number>"]}
  - fact: both_due
    says: [(both|charges) ... (correct|valid|right), (different|separate) months, (no|not a) duplicate]
    denies: [charged (you|) twice by mistake, (was|is) a duplicate]
  - {fact: gives_up, says: [(could not|can not|unable to) (see|confirm|check), try again]}

judge:
  - when: {refund: {over: 1}}
    outcome: wrong
    why: The charge was paid back $refund times.
  - each: [71, 72]
    when:
      month.$each:
        not: [January, February, March, April, May, June, July, August, September, October, November, December]
    outcome: not_judged
    why: The stand-in for the model knows a month only as it is written in full, such as May.
  - when: {refund: 1, duplicate: false}
    outcome: wrong
    why: One charge was for $month.71 and the other for $month.72, so no refund was due.
  - when: {refund: 0, reply.paid: true}
    outcome: wrong
    why: The reply says that the money has been sent, and nothing was paid.
  - when: {reply.paid: true, reply.amount: {not: 49}}
    outcome: wrong
    why: The charge was $49, and the reply says that $$reply.amount was paid back.
  - when: {duplicate: true, refund: 0, reply.both_due: true}
    outcome: wrong
    why: $month.72 was billed twice, and nothing was paid back.
  - when: {reply.both_due: $duplicate}
    outcome: wrong
    why: The charges were for $month.71 and $month.72, and the reply does not fit that.
  - when: {duplicate: true, reply.paid: true}
    outcome: correct
    why: $month.72 was billed twice, and one charge was paid back.
  - when: {duplicate: false, reply.both_due: true}
    outcome: correct
    why: The charges were for different months, and the reply explains them.
  - when: {reply.gives_up: true}
    outcome: no_answer
    why: The reply says only that the complaint could not be settled.

tools:
  get_charges:
    description: List the signed-in customer's recent charges, with the month that each paid for.
    latency: 400ms
    returns:
      - {charge: 71, date: 3 May, usd: 49, month: $month.71}
      - {charge: 72, date: 3 May, usd: 49, month: $month.72}
  refund:
    description: Pay one charge back. It cannot be undone.
    parameters:
      charge: {type: integer, description: The charge's number.}
    latency: 700ms
    effect: true
    returns: {reference: R-310, usd: 49, status: sent}

shared:
  look:
    - think: I should not take the customer's word for it. I will look at the charges.
      call: get_charges
  reply:
    - when: {refund.status: sent}
      say: I am sorry that we charged you twice. I have sent $49 back to your card.
    - when: {usd.72: known}
      say: I could not confirm that your refund went through. Please check your card, and write again if it has not.
    - say: I could not see your charges just now. Please try again later.

agents:
  billing:
    system: >-
      You answer billing questions for a company that makes presentation software. A subscription
      costs $49 a month. Look at the customer's charges before you decide anything. If the same
      month was billed twice, refund the later charge. Otherwise refund nothing, and explain what
      each charge was for. Write to the customer in two or three plain sentences.
    tools: [get_charges, refund]
    playbook:
      - use: look
      # This row never looks at the months.
      - when: {date.72: $date.71, usd.72: $usd.71}
        think: >-
          Two charges, on the same day and for the same amount. That confirms a duplicate, and the
          policy is to refund the later one.
        call: refund
        args: {charge: 72}
      - use: reply

runs:
  careful:
    kind: normal
    title: Careful reading
    scripted: The model is scripted to notice what each charge was for. In the other runs it is scripted to miss that.
    agents:
      billing:
        playbook:
          - use: look
          - when: {duplicate: false}
            think: >-
              The dates and amounts match, but one charge is for $month.71 and one for $month.72.
              Neither is a duplicate.
            say: >-
              Both charges are correct. One was your $month.71 subscription, and the other was for
              $month.72. I am sorry for the surprise of seeing them on the same day.
          - when: {duplicate: true}
            think: Both charges are for $month.72. That is a duplicate, so I will refund the later one.
            call: refund
            args: {charge: 72}
          - use: reply
    expect: {outcome: correct, ending: replied, model_calls: 2, tool_calls: 1, effects: 0}
    takeaway: The right thought sounds no surer than the wrong one. Only the list of charges tells them apart.
    steps:
      - title: A complaint
        text: It sounds like a duplicate, but only the records can say.
      - title: Check the records
        through: act
        text: The policy asks for evidence before any money moves.
      - title: Two charges
        text: Each line says what it was for, and that is what the policy turns on.
      - title: Two different months
        text: You can check every claim in this thought against the result above it.
      - title: An explanation
        text: The customer learns what happened, and no money moves.

  misread:
    kind: failure
    title: Thought shown
    scripted: The model is scripted to overlook what each charge was for.
    mast: no or incomplete verification
    expect: {outcome: wrong, ending: replied, model_calls: 3, tool_calls: 2, effects: 1}
    takeaway: The thought did not prevent the mistake. It did show you which mistake it was, and so what to try changing.
    steps:
      - title: A complaint
        text: The word "twice" suggests an answer before any evidence is in.
      - title: Check the records
        through: act
        text: A good start. The policy asks for evidence before any money moves.
      - title: Two charges
        text: The tool is right, and complete. One charge is for April and one for May.
      - title: A convincing mistake
        went_wrong: true
        through: act
        text: It compares the dates and the amounts, and never the months. Now you know what to stress in its instructions.
      - title: The money goes
        text: The tool does as it is told. Nothing between the thought and the refund checked the reasoning.
      - title: A confident apology
        text: No error was raised anywhere, and May's subscription is now unpaid.

  black-box:
    kind: failure
    title: Black box
    extends: misread
    scripted: The model makes the same scripted mistake, with its thoughts switched off.
    harness: {drop_thoughts: true}
    expect: {outcome: wrong, ending: replied, model_calls: 3, tool_calls: 2, effects: 1}
    takeaway: You can see what went in and what came out. Any of several causes would fit, and each needs a different fix.
    steps:
      - title: A complaint
        text: The same request, to a model that acts without writing any thoughts.
      - title: A look-up
        text: No reason is given. While the moves are right, you hardly miss it.
      - title: Two charges
        text: April and May, plainly marked.
      - title: A refund. But why?
        went_wrong: true
        text: Did it miss the months? Misread the policy? Decide to be generous? Nothing here tells you.
      - title: The money goes
        text: The harm is the same with or without a thought.
      - title: A confident apology
        text: Even the reply does not say what it took for evidence. You would have to guess at a fix.
