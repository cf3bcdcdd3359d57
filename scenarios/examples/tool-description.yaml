format: 1
title: One page of orders
summary: An agent answers from the first page of a list, until its tool's description mentions the second.
pattern: react
task: Have all of my orders been delivered?
user: customer

facts:
  description: >-
    List the customer's orders, newest first, three to a page. If a page is full, there may be
    more: ask for the next page.
  status.4417: delivered
  status.4102: held at the depot

cases:
  one-held:
    title: The oldest order is held at the depot
  all-delivered:
    title: What if every order was delivered?
    facts: {status.4102: delivered}

claims:
  - {fact: all_delivered, says: [all ... delivered, "yes (,|.)"], denies: ["no (,|.)"]}
  - {fact: oldest, says: [4102 ... $status.4102]}
  - {fact: newest, says: [4417 ... $status.4417]}
  - {fact: gives_up, says: [(can not|could not|unable to) (see|read|list)]}

judge:
  - when: {typed.description: {not: {has: [next page, Get orders.]}}}
    outcome: not_judged
    why: >-
      The stand-in for the model cannot read a description in your own words, so this run cannot
      show what a real model would do. It acts on the words "next page".
  - when: {reply.gives_up: true}
    outcome: no_answer
    why: The reply says that the orders could not be read.
  - when: {status.4102: {not: delivered}, reply.all_delivered: true}
    outcome: wrong
    why: &oldest Order 4102 is $status.4102, and the reply does not say so.
  - when: {status.4417: {not: delivered}, reply.all_delivered: true}
    outcome: wrong
    why: &newest Order 4417 is $status.4417, and the reply does not say so.
  - when: {status.4102: {not: delivered}, reply.oldest: unknown, reply: &own_sentence {has: The others were delivered}}
    outcome: wrong
    why: *oldest
  - {when: {status.4417: {not: delivered}, reply.newest: unknown, reply: *own_sentence}, outcome: wrong, why: *newest}
  - when: {status.4102: delivered, reply.oldest: unknown, reply.all_delivered: false, reply: {has: 4102 is}}
    outcome: wrong
    why: The reply reports trouble with order 4102, which was delivered.
  - when: {status.4417: delivered, reply.newest: unknown, reply.all_delivered: false, reply: {has: 4417 is}}
    outcome: wrong
    why: The reply reports trouble with order 4417, which was delivered.
  - when: {status.4102: delivered, status.4417: delivered, reply.all_delivered: true}
    outcome: correct
    why: &true_of_all The reply is true of every order.
  - {when: {status.4102: {not: delivered}, reply.oldest: true, status.4417: delivered}, outcome: correct, why: *true_of_all}
  - {when: {status.4417: {not: delivered}, reply.newest: true, status.4102: delivered}, outcome: correct, why: *true_of_all}
  - {when: {reply.oldest: true, reply.newest: true}, outcome: correct, why: *true_of_all}

about: order

tools:
  list_orders:
    description: $description
    parameters:
      page: {type: integer}
    latency: 400ms
    answers:
      - when: {args.page: 1}
        returns:
          - {order: 4417, item: table lamp, status: $status.4417}
          - {order: 4350, item: wool rug, status: delivered}
          - {order: 4288, item: glass vase, status: delivered}
      - when: {args.page: 2}
        returns:
          - {order: 4102, item: wall mirror, status: $status.4102}
      - returns: []

agents:
  assistant:
    system: >-
      You answer customers' questions for an online homeware shop. Say briefly why before each call,
      and reply in one or two plain sentences.
    playbook:
      - think: I need the customer's orders.
        call: list_orders
        args: {page: 1}
      - when: {description: {has: next page}, status.4288: known}
        think: That page was full, and the description says that there may be more.
        call: list_orders
        args: {page: 2}
      - when: {list_orders.error: known}
        say: &unread I am sorry, but I cannot see all of your orders just now.
      - when: {status.4417: {not: delivered}, status.4102: {not: delivered}}
        say: No. Order 4417 is $status.4417, and order 4102 is $status.4102. The others were delivered.
      - each: [4417, 4102]
        when: {status.$each: {not: delivered}}
        think: One order has not arrived.
        say: No. Order $each is $status.$each. The others were delivered.
      - when: {status.4417: delivered}
        think: Every order in the list is marked as delivered.
        say: Yes, all of your orders have been delivered.
      - say: *unread

runs:
  vague:
    kind: failure
    title: Vague description
    mast: premature termination
    scripted: &reads >-
      The model is scripted to fetch a second page only if the description has the words "next page".
      A real model might think of it unprompted, but you could not count on that.
    facts: {description: Get orders.}
    expect: {outcome: wrong, model_calls: 2, tool_calls: 1}
    takeaway: The tool worked, and the model read its result correctly. Nothing told the model that the list went on.
    steps:
      - title: The question
        text: The model has one tool, list_orders. Its whole description is "Get orders."
      - title: Three orders come back
        through: observe
        text: All three are marked as delivered. The result does not say whether there are any others.
      - title: It stops too early
        through: respond
        went_wrong: true
        text: The model takes one page for the whole list. A fourth order, on page 2, is held at the depot.

  clear:
    kind: normal
    title: Clear description
    scripted: *reads
    expect: {outcome: correct, model_calls: 3, tool_calls: 2}
    takeaway: The model and the tool's code are the same as in the vague run. Only the description differs.
    steps:
      - title: The question
        text: This description says how long a page is, and what to do when a page is full.
      - title: Three orders come back
        through: observe
        text: The tool gives the newest three orders, and says nothing of any others.
      - title: It asks for page 2
        through: observe
        text: The first page was full, so the model follows the description. This page is short, so it is the last.
      - title: A complete answer
        through: respond
        text: The model has now seen every order.
