format: 1
title: Support-ticket router
summary: A locked-out customer has a meeting in 30 minutes. One model call picks the right queue.
pattern: router
default_model: claude-sonnet-5-5
task: >-
  Hello, sorry to bother you. I changed my password and now my account is locked. My slides are in
  there, and I am presenting to a client $due.
user: customer

facts: {due: in 30 minutes}

cases:
  very-soon:
    title: The meeting is in 30 minutes
    expect: {right_queue: urgent_escalation}
  after-lunch:
    title: What if it is after lunch?
    facts: {due: after lunch}
    expect: {right_queue: urgent_escalation}
  no-hurry:
    title: What if it is next month, and not urgent?
    facts: {due: "next month, so it is not urgent"}
    expect: {right_queue: account_help}

# The stand-in cannot read prose. A deadline with none of these phrases is not judged.
rules:
  - when: {due: {has: &later [next week, next month]}}
    so: {right_queue: account_help}
  - when: {due: {has: &soon [minutes, an hour, after lunch, today]}}
    so: {right_queue: urgent_escalation}

claims:
  - {fact: filed, says: [ticket ... (is in|filed|raised|opened), (filed|raised|opened) ... ticket]}

judge:
  - when: {file_ticket.queue: $right_queue, reply.filed: true}
    outcome: correct
    why: The ticket went to $right_queue, which suits its deadline.
  - when: {file_ticket.queue: {not: $right_queue}}
    outcome: wrong
    why: The ticket went to $file_ticket.queue, and its deadline called for $right_queue.
  - when: {reply: {has: could not file}}
    outcome: no_answer
    why: The reply says that the ticket could not be filed.

shared:
  choose:
    - when: {request: {has: *later}}
      think: The account is locked, but the slides are not needed for days. A reply tomorrow will do.
      say: account_help
    - when: {request: {has: *soon}}
      think: >-
        A locked account would normally go to account help, but that takes a day. This customer is
        polite, yet cannot reach slides that are needed very soon. Waiting would do real harm.
      say: urgent_escalation
  reply:
    - say: Ticket $ticket is in $queue. A person will contact you within $reply_within.
    - say: We could not file your ticket just now. Please send it again.

tools:
  file_ticket:
    description: Put the ticket in a queue.
    parameters:
      queue: {type: string, enum: [account_help, billing, urgent_escalation]}
    latency: 200ms
    answers:
      - when: {args.queue: urgent_escalation}
        returns: {ticket: T-731, queue: urgent escalation, reply_within: 5 minutes}
      - when: {args.queue: account_help}
        returns: {ticket: T-731, queue: account help, reply_within: 1 working day}
      - when: {args.queue: billing}
        returns: {ticket: T-731, queue: billing, reply_within: 2 working days}
  get_account:
    description: Look up the account of the customer who wrote the ticket.
    latency: 400ms
    returns: {account: A-5120, plan: team, status: locked, reason: five failed sign-ins, open_tickets: 0}
  get_outages:
    description: List any faults in the service right now.
    latency: 400ms
    returns: {sign_in: working, files: working, billing: working}

agents:
  helpdesk:
    model: none
    playbook:
      - ask: classifier
      - when: {classifier: [account_help, billing, urgent_escalation]}
        call: file_ticket
        args: {queue: $classifier}
      - use: reply
  classifier:
    system: >-
      You sort support tickets for a company that makes presentation software. There are three
      queues. account_help takes sign-in and password problems, and replies within a working day.
      billing takes charges and invoices, and replies within two. urgent_escalation reaches a person
      within five minutes, and is only for customers who are blocked and would be harmed by waiting.
      Reply with the name of one queue.
    playbook:
      - use: choose

runs:
  one-prompt:
    kind: normal
    title: One prompt
    expect: {outcome: correct, ending: replied, model_calls: 1, tool_calls: 1}
    takeaway: The model made the one judgement that needed reading, in one pass. Plain code did all the rest.
    steps:
      - title: A polite emergency
        text: The customer never writes "urgent". You can tell that it is, and a useful router must too.
      - title: Code asks the model
        text: The helpdesk is an ordinary program. It sends the ticket to a model, whose instructions describe the queues.
      - title: The reason
        text: The model weighs the topic against the deadline. You can read this, and agree or disagree with it.
        question:
          ask: Which part of the ticket should settle its queue?
          choices:
            - text: “I changed my password”
              why: That gives the topic. By itself it points to a queue that answers tomorrow.
            - text: “sorry to bother you”
              why: A calm tone says little about how much is at stake.
            - text: “in 30 minutes”
              correct: true
              why: The deadline turns a routine lock-out into one that cannot wait.
      - title: One label
        through: observe
        text: The answer is just a queue's name, which code can act on. The model's part is over.
      - title: Code files the ticket
        through: observe
        text: Once the label is known, nothing is left to judge. An if statement is enough.
      - title: Help is on its way
        text: One model call, for {cost}. The ticket was in the right queue after {wall_clock}.

  keywords:
    kind: failure
    title: Keyword rules
    scripted: The helpdesk matches keywords, and never asks the model.
    agents:
      helpdesk:
        playbook:
          - when: {request: {has: urgent}}
            call: file_ticket
            args: {queue: urgent_escalation}
          - when: {request: {has: password, not: {has: urgent}}}
            call: file_ticket
            args: {queue: account_help}
          - use: reply
    expect: {outcome: wrong, ending: replied, model_calls: 0, tool_calls: 1}
    takeaway: The rules were fast and free, and the reply will come a day after the meeting. Urgency has too many wordings to list.
    steps:
      - title: A polite emergency
        text: Two rules wait for it. "urgent" goes to urgent escalation, and "password" goes to account help.
      - title: It matches "password"
        went_wrong: true
        text: The customer did not use the magic word, so the second rule takes the ticket.
      - title: Into the slow queue
        text: You could add a rule for "30 minutes". The next ticket will say "before I board".
      - title: See you tomorrow
        text: It is a correct reply to a password problem, and no use to this customer.

  full-agent:
    kind: normal
    title: Full agent
    scripted: The model is given two look-up tools, and is scripted to use both before it chooses.
    agents:
      classifier:
        playbook:
          - think: The customer says that the account is locked. I will check that first.
            call: get_account
          - think: I will also see whether a wider fault is involved.
            call: get_outages
          - use: choose
    expect: {outcome: correct, ending: replied, model_calls: 3, tool_calls: 3}
    takeaway: The same queue, later and at a higher price. All that the decision needed was in the ticket.
    steps:
      - title: A polite emergency
        text: The same ticket. This time the model has tools, and may investigate before it answers.
      - title: Code asks the model
        text: The tools' descriptions are sent along too, so even the first call is longer.
      - title: Is it really locked?
        through: observe
        text: It is, as the customer said. That was one model call to learn nothing that changes the queue.
      - title: Is anything down?
        through: observe
        text: A sensible question for whoever fixes the account. The job here is only to pick a queue.
      - title: The same label
        through: observe
        text: Its reason uses neither look-up. It rests on the deadline, which was there from the start.
      - title: Code files the ticket
        through: observe
        text: From here on, nothing differs from the run with one prompt.
      - title: Help is on its way
        text: It took {model_calls} model calls, {cost} and {wall_clock} to reach the same place.
