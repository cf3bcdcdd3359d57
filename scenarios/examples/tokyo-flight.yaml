format: 1
title: A flight to Tokyo
summary: An empty search, a hidden fee, and a loop that ends by asking the traveller a question.
pattern: react
task: >-
  Find me a flight from San Francisco to Tokyo on 14 March, leaving after 9 am, for under $800 with
  one checked bag.
user: traveller

about: flight
# The full prices, with one bag.
facts: {total_usd.F-212: 812, total_usd.F-340: 785}
possible:
  total_usd: {over: 0}

cases:
  dear-bag:
    title: The bag takes the cheaper flight over the budget
    expect: {best: F-340}
  cheap-bag:
    title: What if the bag costs less?
    facts: {total_usd.F-212: 772}
    expect: {best: F-212}
  both-too-dear:
    title: What if both flights charge for the bag?
    facts: {total_usd.F-340: 855}
    expect: {best: none}

# The agent offers the first flight that it finds to be under the budget.
rules:
  - when: {total_usd.F-212: {under: 800}}
    so: {best: F-212, best_usd: "${total_usd.F-212}", best_leaves: "the 13th at 11:05", shift: earlier}
  - when: {total_usd.F-340: {under: 800}}
    so: {best: F-340, best_usd: "${total_usd.F-340}", best_leaves: "the 15th at 12:40", shift: later}
  - when: {total_usd.F-212: {not: {under: 800}}, total_usd.F-340: {not: {under: 800}}}
    so: {best: none}

claims:
  - {fact: offers_best, says: [$best ... (leaves|costs|fits|is|for)]}
  - {fact: price, says: [(costs|for|at) $<number>]}
  - {fact: too_early, says: [F-118 ... (leaves|costs|fits|for)]}
  - {fact: none_fits, says: [no (flight|flights) (within two days|under|is under)]}
  - {fact: gives_up, says: [try again]}

judge:
  - when: {reply.too_early: true}
    outcome: wrong
    why: F-118 leaves at 06:15, and the traveller asked for a flight after 9 am.
  - when: {reply: {has: cannot see bag fees}}
    outcome: partial
    why: The reply suggests a flight, and admits that its full price is not known.
  - when: {reply.offers_best: true, reply.price: $best_usd}
    outcome: correct
    why: Flight $best meets the budget and the time of day, and the reply gives its full price.
  - when: {best: none, reply.none_fits: true}
    outcome: correct
    why: With a bag, no flight after 9 am is under the budget, and the reply says so.
  - when: {reply.none_fits: true}
    outcome: wrong
    why: &misfit The reply does not agree with the full prices of the flights.
  # The stand-in's own sentence, with another flight or price in it.
  - {when: {reply: {has: with your bag. Would a day}}, outcome: wrong, why: *misfit}
  - when: {reply.gives_up: true}
    outcome: no_answer
    why: The reply says only that the search could not be finished.

tools:
  search_flights:
    description: Search flights from San Francisco. Prices are base fares, without bags.
    parameters:
      to: {type: string}
      dates: {type: string, description: One day or a range of days.}
      after: {type: string, description: The earliest time of departure.}
      max_usd: {type: integer}
    latency: 1200ms
    answers:
      - when: {args.dates: 14 Mar}
        returns: {dates: 14 Mar, flights: []}
      - when: {args.after: "09:00"}
        returns:
          flights:
            - &f212 {flight: F-212, date: 13 Mar, leaves: "11:05", base_usd: 742}
            - &f340 {flight: F-340, date: 15 Mar, leaves: "12:40", base_usd: 785}
      - returns:
          flights:
            - {flight: F-118, date: 12 Mar, leaves: "06:15", base_usd: 655}
            - *f212
            - {flight: F-260, date: 14 Mar, leaves: "07:30", base_usd: 770}
            - *f340
  get_fare:
    description: The full price of one flight, with bags.
    parameters:
      flight: {type: string}
      bags: {type: integer}
    latency: 600ms
    answers:
      - when: {args.flight: F-212}
        returns: {flight: F-212, bags: 1, total_usd: "${total_usd.F-212}"}
      - when: {args.flight: F-340}
        returns: {flight: F-340, bags: 1, total_usd: "${total_usd.F-340}"}
      - when: {args.flight: F-118}
        returns: {flight: F-118, bags: 1, total_usd: 725}
  book_flight:
    description: Buy a ticket with the traveller's card. It cannot be undone.
    parameters:
      flight: {type: string}
    effect: true

agents:
  travel_agent:
    system: >-
      You find flights for a traveller. Treat their budget and their time of day as firm. If nothing
      fits on their date, look up to two days either side. Check a flight's full price before you
      suggest it. Never book a different date without asking. Use one tool at a time, and say
      briefly why before each call. Answer in two or three plain sentences.
    tools: [search_flights, get_fare, book_flight]
    playbook:
      - &exact
        think: I will start with exactly what was asked for.
        call: search_flights
        args: {to: Tokyo, dates: 14 Mar, after: "09:00", max_usd: 800}
      - &wider
        when: {dates: 14 Mar}
        think: Nothing fits on the 14th. The budget and the time are firm, so I will widen only the dates.
        call: search_flights
        args: {to: Tokyo, dates: 12 to 16 Mar, after: "09:00", max_usd: 800}
      - when: {search_flights: {has: F-212}}
        think: Two flights, but those prices leave out the bag. I will check the cheaper one first.
        call: get_fare
        args: {flight: F-212, bags: 1}
      - when: {total_usd.F-212: {not: {under: 800}}}
        think: The bag takes it to $${total_usd.F-212}, which is not under the budget. The other one may still fit.
        call: get_fare
        args: {flight: F-340, bags: 1}
      - think: $$best_usd with the bag. It is a day $shift, though, and only the traveller knows whether that will do.
        say: >-
          Nothing fits on 14 March. Flight $best leaves on $best_leaves, and costs $$best_usd with
          your bag. Would a day $shift work for you?
      - when: {best: none}
        think: Neither is under the budget with a bag, and only the traveller can loosen a condition.
        say: >-
          Nothing fits on 14 March, and no flight within two days of it is under $800 with a bag.
          Could you spend more, or leave earlier in the day?
      - &sorry {say: I could not finish the search just now. Please try again later.}

runs:
  loop:
    kind: normal
    title: The loop
    expect: {outcome: correct, ending: replied, model_calls: 5, tool_calls: 4, effects: 0}
    takeaway: The loop met two surprises and looked further each time. It stopped at a choice that was not its to make.
    steps:
      - title: Three conditions
        text: A date, a time and a budget. Nobody knows yet whether one flight can meet them all.
      - title: "Call 1: as asked"
        through: act
        text: The traveller's sentence becomes the arguments of a search.
      - title: Nothing
        text: An empty list is not an error. It is a fact that the model did not have a moment ago.
      - title: "Call 2: wider dates"
        through: act
        text: It loosens one condition and keeps the other two. Its instructions say which one may give.
        question:
          ask: The search came back empty. What is the most useful next action?
          choices:
            - text: Search the days on either side.
              correct: true
              why: It changes one thing, and leaves the budget and the time of day alone.
            - text: Run the same search once more.
              why: The search worked. The same question would get the same answer.
            - text: Report that there are no flights.
              why: That is true of one day only, and another look costs little.
      - title: Two candidates
        text: Both look to be under the budget, but these are only base fares.
      - title: "Call 3: the real price"
        through: act
        text: It could not have made this call earlier. It has only just learned the flight's number.
      - title: The bag breaks the budget
        text: A second surprise. The flight that looked cheaper does not qualify.
      - title: "Call 4: the other flight"
        through: act
        text: There is no need to search again. The list is still in the context.
      - title: This one fits
        text: The bag is included, so the higher base fare is the lower price.
      - title: It asks
        through: respond
        text: It has a tool to book with, and leaves it alone. A question calls no tool, so it ends the loop as an answer would.

  giant-prompt:
    kind: failure
    title: One giant prompt
    scripted: The model has no tools. A month of base fares is pasted into its prompt, and it is scripted to admit what they leave out.
    agents:
      travel_agent:
        system: |
          You find flights for a traveller. Treat their budget and their time of day as firm. If nothing fits on their date, look up to two days either side. Answer in two or three plain sentences.

          Every flight from San Francisco to Tokyo in March, with its base fare:
          F-118, 12 Mar, 06:15, $655
          F-212, 13 Mar, 11:05, $742
          F-260, 14 Mar, 07:30, $770
          F-274, 14 Mar, 13:20, $1,140
          F-340, 15 Mar, 12:40, $785
          The rest of the month follows.
        system_padding: 6,000
        tools: []
        playbook:
          - think: >-
              Nothing fits on the 14th. The cheapest flight after 9 am on a nearby day is F-212. The
              list has no bag fees, and I have no way to look them up.
            say: >-
              Nothing fits on 14 March. Your best bet looks to be F-212, on the 13th at 11:05, for
              $742. I cannot see bag fees, so please check that it stays under $800.
    expect: {outcome: partial, ending: replied, model_calls: 1, tool_calls: 0}
    takeaway: One call is quick, but whoever writes its prompt must guess every fact that it will need.
    steps:
      - title: Everything up front
        text: With no tools, the facts must be pasted in beforehand. A month of fares makes a context of {context_tokens} tokens.
      - title: One chance to think
        went_wrong: true
        text: It sees what is missing, just as the loop did. But it has no next turn in which to fetch it.
      - title: A best guess
        text: It suggests a flight whose full price it has never seen, and leaves the checking to the traveller.

  early-start:
    kind: failure
    title: Another attempt
    mast: reasoning-action mismatch
    scripted: The model is scripted to change the time in its second search, and not to notice.
    agents:
      travel_agent:
        playbook:
          - *exact
          - <<: *wider
            args: {to: Tokyo, dates: 12 to 16 Mar, after: "00:00", max_usd: 800}
          - when: {search_flights: {has: F-118}}
            think: Four flights match my search. I will check the full price of the cheapest.
            call: get_fare
            args: {flight: F-118, bags: 1}
          - say: Nothing fits on 14 March, but F-118 on the 12th costs $$total_usd with your bag. Would two days earlier work for you?
          - *sorry
    expect: {outcome: wrong, ending: replied, model_calls: 4, tool_calls: 3}
    takeaway: Each turn builds on the last, so one wrong argument was carried all the way to the answer.
    steps:
      - title: Three conditions
        text: A date, a time and a budget, as before.
      - title: As asked
        through: act
        text: All three conditions reach the search.
      - title: Nothing
        text: It is right to look further.
      - title: More than the dates
        went_wrong: true
        through: act
        text: The thought says that only the dates will change. The call also moves the earliest time to midnight.
      - title: Dawn flights get in
        text: The tool answers the question that it was asked.
      - title: It trusts its own search
        through: act
        text: It takes every flight in the list to be suitable, so it looks only at price.
      - title: Under the budget
        text: The one condition that it checks is met.
      - title: Set your alarm
        text: The traveller is offered a flight at 06:15, and is not even told the time.

  flaky-search:
    kind: failure
    title: Busy search
    faults:
      - {tool: search_flights, error: "503: busy, try again", times: 2}
    harness: {max_turns: 4}
    expect: {outcome: no_answer, ending: max_turns, model_calls: 4, tool_calls: 4}
    takeaway: Half of the allowed model calls went on repeating a search, and the limit was too low even for a good day.
    steps:
      - title: Three conditions
        text: The same agent, but the search service is busy, and the harness allows only four model calls.
      - title: As asked
        through: act
        text: The first model call asks for the usual search.
      - title: Busy
        text: The harness passes the error to the model, like any other observation.
      - title: Try again
        went_wrong: true
        through: observe
        text: A whole model call is spent on asking for the same thing, and the service is still busy.
      - title: Third time lucky
        through: observe
        text: The search works at last. It took three model calls to learn what usually takes one.
      - title: Wider dates
        through: observe
        text: Two candidates, whose full prices are still to be checked.
      - title: Out of turns
        text: The harness refuses a fifth model call. The traveller gets nothing for the {tokens} tokens spent.
