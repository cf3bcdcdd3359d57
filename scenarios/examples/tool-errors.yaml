format: 1
title: Booking a collection
summary: One refusal, reported in three ways. Only one of them lets the model put things right.
pattern: react
task: Please collect my return on $wanted, or as soon after that as you can.
user: customer

facts: {wanted: Saturday, first_free: Monday, errors: helpful}
possible:
  wanted: &days [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
  first_free: *days
  errors: [helpful, bare, hidden]

cases:
  van-full:
    title: The van is full on Saturday
  van-free:
    title: What if there is room on Saturday?
    facts: {first_free: Saturday}

claims:
  - each: *days
    fact: booked.$each
    says: [(booked|arranged|scheduled|collect|collected|come) ... (for|on) $each]
  - {fact: gives_up, says: [(could not|can not|unable to) book]}

judge:
  - when: {first_free: {not: *days}}
    outcome: not_judged
    why: The judge knows a day only as it is written in full, such as Monday.
  - each: *days
    when: {reply.booked.$each: true, now.booked_day: unknown}
    outcome: wrong
    why: The reply promises a collection, and none was booked.
  - each: *days
    when: {reply.booked.$each: true, now.booked_day: {not: $each}}
    outcome: wrong
    why: The collection is booked for $now.booked_day, and the reply names another day.
  - each: *days
    when: {reply.booked.$each: true}
    outcome: correct
    why: The collection is booked for $now.booked_day, the first free day, and the reply says so.
  - when: {reply.gives_up: true}
    outcome: no_answer
    why: The reply says that nothing could be booked, though $first_free was free.

tools:
  book_collection:
    description: Book a van to collect the customer's return.
    parameters:
      day: {type: string, description: A day of the week.}
    latency: 600ms
    answers:
      - {when: {args.day: $first_free}, sets: {booked_day: $args.day}, returns: {booked: $args.day}}
      - when: {errors: helpful}
        error: >-
          409: the van is full on $args.day, so nothing was booked. Call again with a free day.
          {"next_free_day": "$first_free"}
      - {when: {errors: hidden}, returns: done}
      - error: "409"

agents:
  assistant:
    system: >-
      You arrange returns for an online homeware shop. Say briefly why before each call, and reply in
      one or two plain sentences.
    playbook:
      - each: *days
        when: {request: {has: $each}}
        think: The customer would like $each.
        call: book_collection
        args: {day: $each}
      - think: The error names $next_free_day as the next free day, and the customer allowed a later one.
        call: book_collection
        args: {day: $next_free_day}
      - say: Your collection is booked for $booked, the first day that we can come.
      - each: *days
        when: {request: {has: $each}, book_collection: done}
        think: The tool says that it is done.
        say: Your collection is booked for $each.
      - think: I have no booking, and nothing tells me what to change.
        say: I am sorry, but I could not book your collection. Please try again later.

runs:
  bare:
    kind: failure
    title: Only a number
    scripted: The model is scripted to give up when an error names no remedy. A real one might guess at other days, at one turn a guess.
    facts: {errors: bare}
    expect: {outcome: no_answer, model_calls: 2, tool_calls: 1}
    takeaway: The booking service knew what was wrong and which day was free. The model was told neither.
    steps:
      - &request
        title: The request
        text: The customer names a day, and will accept a later one.
      - title: The error is a number
        through: observe
        went_wrong: true
        text: The code 409 means a conflict. It could be the day, the address, or a booking that exists already.
      - title: It gives up
        through: respond
        text: The model cannot read the service's logs or its source code. The error was all that it had.

  helpful:
    kind: normal
    title: A helpful error
    expect: {outcome: correct, model_calls: 3, tool_calls: 2}
    takeaway: The error said what was wrong, that nothing had been booked, and what to try next.
    steps:
      - *request
      - title: The error explains itself
        through: observe
        text: The call has failed, but the error gives the cause and names a free day.
      - title: It corrects its call
        through: observe
        text: This is a new call with a new argument. Repeating the first call would have failed every time.
      - title: The reply
        through: respond
        text: The customer has a booking, and the error cost one extra turn.

  hidden:
    kind: failure
    title: A hidden error
    facts: {errors: hidden}
    expect: {outcome: wrong, model_calls: 2, tool_calls: 1}
    takeaway: A tool that hides its failure makes the model tell the customer something false.
    steps:
      - *request
      - title: The tool says "done"
        through: observe
        went_wrong: true
        text: The service refused the booking. The tool's code caught the exception, and returned its usual word.
      - title: A false promise
        through: respond
        text: The model has no reason for doubt. The customer will wait in for a van that is not coming.
