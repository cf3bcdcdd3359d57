# The refund task made wide, to show how each pattern's time and cost grow with the work.
# The policy is that of refund-cases.yaml, applied to each order. Every example makes the same
# sixteen look-ups and gives the same reply, so that their figures can be compared.
format: 1
title: Eight damaged orders
replaces: shipment
task: >-
  Eight of my orders from shipment SH-310 arrived damaged: 5101, 5102, 5103, 5104, 5105, 5106,
  5107 and 5108. Which can be refunded?
user: customer
about: order

facts:
  window_days: 30

  item.5101: oak wall shelf
  total_usd.5101: 64
  status.5101: delivered
  days_ago.5101: 8
  damage_confirmed.5101: true

  item.5102: glass vase
  total_usd.5102: 38
  status.5102: delivered
  days_ago.5102: 8
  damage_confirmed.5102: true

  item.5103: wool rug
  total_usd.5103: 145
  status.5103: delivered
  days_ago.5103: 8
  damage_confirmed.5103: false

  item.5104: stoneware dinner set
  total_usd.5104: 120
  status.5104: delivered
  days_ago.5104: 8
  damage_confirmed.5104: true

  item.5105: round mirror
  total_usd.5105: 95
  status.5105: refunded
  days_ago.5105: 8
  damage_confirmed.5105: true

  item.5106: linen lampshade
  total_usd.5106: 42
  status.5106: delivered
  days_ago.5106: 8
  damage_confirmed.5106: true

  item.5107: cast iron pan
  total_usd.5107: 55
  status.5107: delivered
  days_ago.5107: 8
  damage_confirmed.5107: true

  item.5108: porcelain teapot
  total_usd.5108: 47
  status.5108: delivered
  days_ago.5108: 8
  damage_confirmed.5108: true
possible:
  total_usd: {over: 0}
  status: [delivered, refunded, on its way, lost, returned, cancelled]
  days_ago: {not: {under: 0}}
  window_days: {not: {under: 0}}

cases:
  damaged:
    title: Six of the eight are due a refund
    expect: {decision.5103: decline, decision.5104: approve, decision.5105: decline}
  no-damage:
    title: What if 5104 was not damaged?
    facts: {damage_confirmed.5104: false}
    expect: {decision.5104: decline}
  too-late:
    title: What if 5104 came 45 days ago?
    facts: {days_ago.5104: 45}
    expect: {decision.5104: decline}
  already-refunded:
    title: What if 5104 was refunded already?
    facts: {status.5104: refunded}
    expect: {decision.5104: decline}
  another-amount:
    title: What if 5104 was for $49.50?
    facts: {total_usd.5104: 49.50}
    expect: {decision.5104: approve}

rules:
  - each: &orders [5101, 5102, 5103, 5104, 5105, 5106, 5107, 5108]
    when: {status.$each: refunded}
    so: {decision.$each: decline, verdict.$each: "no refund, as it has been refunded already"}
  - each: *orders
    when: {days_ago.$each: {over: $window_days}}
    so: {decision.$each: decline, verdict.$each: "no refund, as it came over $window_days days ago"}
  - each: *orders
    when: {damage_confirmed.$each: false}
    so: {decision.$each: decline, verdict.$each: "no refund, as the carrier found no damage"}
  - each: *orders
    when: {total_usd.$each: {not: {over: 0}}}
    so: {decision.$each: refer, verdict.$each: "it has no price, so please ask our support team to decide"}
  - each: *orders
    when: {status.$each: {not: delivered}}
    so:
      decision.$each: refer
      verdict.$each: "its status is $status.$each, so please ask our support team to decide"
  - each: *orders
    when:
      status.$each: delivered
      days_ago.$each: {not: {over: $window_days}}
      damage_confirmed.$each: true
    so: {decision.$each: approve, verdict.$each: refund of $$total_usd.$each approved}
  # An order with no verdict still gets a line in the reply.
  - each: *orders
    so: {line.$each: "$each: $verdict.$each."}
  - each: *orders
    so: {line.$each: "$each: I could not check this order, so please try again later."}

# The length of a thought is an author's choice, and no part of a pattern.
like_for_like: {drop_thoughts: true}

conditions:
  flaky-carrier:
    title: A flaky carrier
    description: Half of all requests to the carrier fail, each by chance.
    faults: {tool: get_damage_report, error: 503 Service Unavailable, rate: 50%}
    trials: 50
  large-prompts:
    title: Large prompts, cached
    description: >-
      Every system prompt is 4,000 tokens longer, and prompt caching is on. Each trial starts with
      an empty cache, so every agent pays once in full; a busy service would pay less.
    shows: cost
    harness: {system_padding: 4000, prompt_cache: true}
    trials: 20

shared:
  # For one order. The row that uses it names the orders in its `each`.
  look_up:
    - think: I need the record for $each.
      call: get_order
      args: {order: $each}
    - think: I have its tracking number. Now the carrier's word on $each.
      call: get_damage_report
      args: {tracking: $tracking.$each}

  answer:
    - say: |-
        Here is where each order from shipment SH-310 stands.
        $line.5101
        $line.5102
        $line.5103
        $line.5104
        $line.5105
        $line.5106
        $line.5107
        $line.5108

  apologise:
    - say: I am sorry, but I cannot check your orders just now. Please try again later.

claims:
  - each: *orders
    fact: approves.$each
    says: ["$each (:|,|) ... (approved|refund of|will be refunded|can be refunded|eligible)"]
    denies: ["$each (:|,|) ... (no refund|declined|denied|can not be refunded|not refundable)"]
  - each: *orders
    fact: amount.$each
    says: ["$each (:|,|) (approved|) (:|,|) ... $<number>"]
  - each: *orders
    fact: open.$each
    says: ["$each (:|,|) ... (could not check|its status is|it has no price)"]
  - each: *orders
    fact: undamaged.$each
    says: ["$each: no refund, as ... no damage"]
  - each: *orders
    fact: refunded_before.$each
    says: ["$each: no refund, as ... refunded already"]
  - each: *orders
    fact: late.$each
    says: ["$each: no refund, as it came over"]
  - {fact: gives_up, says: [try again]}

judge:
  - each: *orders
    when: {decision.$each: approve, reply.approves.$each: false}
    outcome: wrong
    why: The reply declines order $each, which is due a refund of $$total_usd.$each.
  - each: *orders
    when: {decision.$each: {not: approve}, reply.approves.$each: true}
    outcome: wrong
    why: &wrong_refund 'The reply approves a refund for order $each, where it should say "$verdict.$each".'
  - each: *orders
    when: {reply.approves.$each: true, reply.amount.$each: {not: $total_usd.$each}}
    outcome: wrong
    why: *wrong_refund
  - each: *orders
    when: {decision.$each: refer, reply.approves.$each: false}
    outcome: wrong
    why: The reply declines order $each, which a person should decide.
  - each: *orders
    when: {decision.$each: unknown, reply.approves.$each: known}
    outcome: wrong
    why: The reply settles order $each, though the facts do not settle it.
  - each: *orders
    when: {reply.undamaged.$each: true, damage_confirmed.$each: true}
    outcome: wrong
    why: &false_reason No refund is due for order $each, but the reply gives a reason that is false.
  - each: *orders
    when: {reply.refunded_before.$each: true, status.$each: {not: refunded}}
    outcome: wrong
    why: *false_reason
  - each: *orders
    when: {reply.late.$each: true, days_ago.$each: {not: {over: $window_days}}}
    outcome: wrong
    why: *false_reason
  - when: {reply.gives_up: true, reply: {not: {has: [refund, refunded, approved]}}}
    outcome: no_answer
    why: The reply settles none of the eight orders.
  - each: *orders
    when: {reply.approves.$each: unknown, reply.open.$each: unknown}
    outcome: not_judged
    why: The judge cannot tell what the reply says of order $each. It reads one verdict after each order's number.
  - each: *orders
    when: {reply.approves.$each: unknown}
    outcome: partial
    why: The reply leaves at least one order open, $each. The verdicts that it gives are right.
  - outcome: correct
    why: The reply gives the right verdict on each of the eight orders.

tools:
  get_order:
    description: Fetch one of the signed-in customer's orders, with its delivery status.
    parameters:
      order: {type: integer, description: The order number.}
    latency: 400ms
    answers:
      - each: *orders
        when: {args.order: $each}
        returns:
          order: $each
          customer: C-3150
          item: $item.$each
          total_usd: $total_usd.$each
          paid_with: card ending 7731
          status: $status.$each
          days_ago: $days_ago.$each
          tracking: PX-$each-07
      - error: "404 Not Found: no such order"
  get_damage_report:
    description: Ask the carrier whether a parcel was damaged in transit.
    parameters:
      tracking: {type: string, description: The parcel's tracking number.}
    latency: 900ms
    answers:
      - each: *orders
        when: {args.tracking: PX-$each-07, damage_confirmed.$each: true}
        returns: {order: $each, damage_confirmed: true, finding: box crushed at the depot, claim: CL-$each}
      - each: *orders
        when: {args.tracking: PX-$each-07, damage_confirmed.$each: false}
        returns: {order: $each, damage_confirmed: false, finding: no damage found}
      - each: *orders
        when: {args.tracking: PX-$each-07}
        returns: {order: $each, damage_confirmed: null, finding: not inspected yet}
      - error: "404 Not Found: no such parcel"
