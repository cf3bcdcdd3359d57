format: 1
title: Swapping a lamp
summary: Three look-ups that can run together, and two actions that must not.
pattern: react
task: >-
  Please swap the grey lamp in order 4417 for a blue one. If there is no blue I will take green, or
  else white. If you have none of those, I will keep the grey.
user: customer

about: colour
facts:
  calling: one call at a time
  errors: bare
  in_stock.blue: 0
  in_stock.green: 0
  in_stock.white: 1
  sold_meanwhile: none
possible:
  calling: [one call at a time, independent calls together, all related calls together]
  errors: [bare, helpful]
  in_stock: {not: {under: 0}}
  sold_meanwhile: [none, blue, green, white]

cases:
  only-white:
    title: Only white is in stock
    expect: {best: white}
  blue-in-stock:
    title: What if blue is in stock?
    facts: {in_stock.blue: 4}
    expect: {best: blue}
  sold-out:
    title: What if all three are sold out?
    facts: {in_stock.white: 0}
    expect: {best: none}

rules:
  - {each: &colours [blue, green, white], when: {in_stock.$each: {not: {over: 0}}}, so: {gone.$each: true}}
  - {each: *colours, when: {sold_meanwhile: $each}, so: {gone.$each: true}}
  - {when: {in_stock.blue: known, gone.blue: unknown}, so: {best: blue}}
  - {when: {gone.blue: true, in_stock.green: known, gone.green: unknown}, so: {best: green}}
  - {when: {gone.blue: true, gone.green: true, in_stock.white: known, gone.white: unknown}, so: {best: white}}
  - {when: {gone.blue: true, gone.green: true, gone.white: true}, so: {best: none}}

claims:
  - each: *colours
    fact: reserved.$each
    says: [$each ... reserved, reserved ... $each, (swapped|changed) ... (for|to) ... $each]
  - {fact: sold_out, says: [(all three|all of|all colours) ... (sold out|out of stock), none ... (in stock|available)]}
  - {fact: gives_up, says: [(could not|can not|unable to) (finish|complete)]}

judge:
  - when: {cancel_order: {over: 0}, reserve_lamp: 0}
    outcome: wrong
    why: The grey lamp was cancelled and no other was reserved, so the customer has no lamp.
  - when: {reserve_lamp: {over: 1}}
    outcome: wrong
    why: It reserved $reserve_lamp lamps, and the customer wanted one.
  - when: {reserve_lamp.colour: {not: $best}}
    outcome: wrong
    why: It reserved a $reserve_lamp.colour lamp, and the best colour to be had was $best.
  - when: {reply.gives_up: true}
    outcome: no_answer
    why: The reply says only that the swap could not be finished.
  - each: *colours
    when: {reply.reserved.$each: true, best: {not: $each}}
    outcome: wrong
    why: &misfit The reply does not match what was in stock, or what was done.
  - {each: *colours, when: {reply.reserved.$each: true, cancel_order: 0}, outcome: wrong, why: *misfit}
  - {when: {reply.sold_out: true, best: {not: none}}, outcome: wrong, why: *misfit}
  - each: *colours
    when: {reserve_lamp: 1, cancel_order: {over: 0}, best: $each, reply.reserved.$each: true}
    outcome: correct
    why: The best colour to be had was $best. It is reserved, and the grey lamp is cancelled.
  - when: {best: none, reply.sold_out: true}
    outcome: correct
    why: None of the three colours could be had, so the customer keeps the grey lamp.

tools:
  check_stock:
    description: Count the lamps of one colour in the warehouse.
    parameters:
      colour: &colour {type: string, enum: [blue, green, white]}
    latency: 1500ms
    answers:
      - {each: *colours, when: {args.colour: $each}, returns: {colour: $each, in_stock: $in_stock.$each}}
      - &no_colour {error: "400 Bad Request: colour must be blue, green or white"}
  reserve_lamp:
    description: Reserve one lamp for the customer. It can fail, since other customers are buying too.
    parameters:
      colour: *colour
    latency: 500ms
    effect: true
    answers:
      - each: *colours
        when: {args.colour: $each, gone.$each: true, errors: helpful}
        error: >-
          409: someone has just bought the last one, so nothing was reserved. Try another colour.
          {"colour": "$each", "in_stock": 0}
      - {each: *colours, when: {args.colour: $each, gone.$each: true}, error: "409"}
      - {when: {args.colour: *colours}, returns: {reserved: $args.colour}}
      - *no_colour
  cancel_order:
    description: Cancel an order. It cannot be undone.
    parameters:
      order: {type: integer}
    latency: 500ms
    effect: true
    returns: {cancelled: 4417}

agents:
  assistant:
    system: >-
      You change orders for an online homeware shop. When you use tools, make $calling. Say briefly
      why before you do, and reply in one or two plain sentences.
    playbook:
      - when: {calling: {has: together}}
        think: No stock check needs another's result, so I will ask for all three.
        parallel:
          - {each: *colours, call: check_stock, args: {colour: $each}}
      - think: Blue is the first choice.
        call: check_stock
        args: {colour: blue}
      - when: {gone.blue: true}
        think: There is no blue. Green is next.
        call: check_stock
        args: {colour: green}
      - when: {gone.blue: true, gone.green: true}
        think: There is no green either. That leaves white.
        call: check_stock
        args: {colour: white}
      - when: {calling: all related calls together, best: *colours, cancelled: unknown}
        think: The best colour in stock is $best. I will reserve it and cancel the grey lamp in one go.
        parallel:
          - &reserve {call: reserve_lamp, args: {colour: $best}}
          - &cancel {call: cancel_order, args: {order: 4417}}
      - <<: *reserve
        when: {best: *colours}
        think: The best colour in stock is $best. I will reserve it before I cancel anything.
      - <<: *cancel
        when: {reserved: known}
        think: The new lamp is reserved, so it is safe to cancel the grey one.
      - when: {cancelled: known}
        say: Your $reserved lamp is reserved, and the grey one is cancelled.
      - when: {cancelled: known}
        say: I am sorry. I could not reserve a new lamp, and I have already cancelled your grey one.
      - when: {best: none}
        say: I am sorry, but all three colours are sold out. Your grey lamp is still on order.
      - say: I am sorry, but I could not finish the swap. Please check your order before you try again.

runs:
  one-at-a-time:
    kind: normal
    title: One at a time
    expect: {outcome: correct, model_calls: 6, tool_calls: 5, effects: 2}
    takeaway: Each of the {tool_calls} tool calls had a turn to itself, so the model was called {model_calls} times.
    steps:
      - title: The request
        text: The system prompt tells this model to make one call at a time.
      - title: It checks blue
        through: observe
        text: The warehouse is slow to answer, and nothing else happens in the meantime.
      - title: It checks green
        through: observe
        text: The model had to read its whole context again, only to ask the same question about another colour.
      - title: It checks white
        through: observe
        text: After three turns and {wall_clock}, it has found a lamp.
      - &reserves
        title: It reserves the new lamp
        through: observe
        text: This call needed the stock checks' results, so it could not have been made any sooner.
      - &cancels
        title: It cancels the old one
        through: observe
        text: It waited to see the reservation succeed, because a cancellation cannot be undone.
      - &reply
        title: The reply
        through: respond
        text: The swap took {model_calls} model calls and {wall_clock}.

  together:
    kind: normal
    title: Look-ups together
    facts: {calling: independent calls together}
    expect: {outcome: correct, model_calls: 4, tool_calls: 5, effects: 2}
    takeaway: The same {tool_calls} tool calls took {model_calls} model calls, and the three slow ones overlapped.
    steps:
      - title: The request
        text: The system prompt tells this model to make independent calls together.
      - &three
        title: One reply, three calls
        through: act
        times: 3
        text: The model asks for all three colours at once, and the harness starts all three calls.
      - &results
        title: Three results
        through: observe
        times: 3
        text: The harness waits for every result before it calls the model again. The wait is that of the slowest call.
      - *reserves
      - *cancels
      - *reply

  too-eager:
    kind: failure
    title: Actions together
    scripted: The model is scripted to take its instruction literally. A real model might see the risk, and wait.
    facts: {calling: all related calls together, sold_meanwhile: white, errors: helpful}
    expect: {outcome: wrong, model_calls: 3, tool_calls: 5, effects: 1}
    takeaway: A call must wait if it needs another call's result, or if it is safe only once another has succeeded.
    steps:
      - title: The request
        text: The system prompt tells this model to make all related calls together.
      - *three
      - *results
      - title: Reserve and cancel at once
        through: act
        times: 2
        went_wrong: true
        text: The model asks for the cancellation before it knows whether the reservation has worked.
      - title: Only one of them works
        through: observe
        times: 2
        text: Another customer has just bought the last white lamp. The cancellation goes through regardless.
      - title: No lamp at all
        through: respond
        text: The customer asked to keep the grey lamp if there was no other, and it is now too late.
