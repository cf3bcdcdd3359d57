format: 1
title: A morning in Barcelona
summary: Each result changes the next thought. Change the forecast, and the whole plan changes.
pattern: react
task: I have Saturday morning free in Barcelona and I love Gaudí. Plan me one visit, and lunch nearby.
user: traveller

tools:
  get_forecast:
    description: The weather in Barcelona on one day.
    parameters:
      day: {type: string}
    returns: {day: Saturday, morning: heavy rain, high_c: 16}
  check_tickets:
    description: The morning entry times still on sale for a sight.
    parameters:
      sight: {type: string}
      day: {type: string}
    latency: 600ms
  find_lunch:
    description: Find a place for lunch near a sight.
    parameters:
      near: {type: string}
      seating: {type: string, enum: [indoors, terrace]}
    latency: 500ms

agents:
  planner:
    system: >-
      You plan short outings for visitors to Barcelona. Suit the plan to the weather and to what the
      traveller likes. Popular sights sell out, so never suggest one until you have seen that it has
      tickets. Keep the walking short. Use one tool at a time, and before each call say briefly what
      the last result means for the plan. Finish with a plan of two or three sentences.
    script:
      - think: Some of Gaudí's best work is outdoors and some indoors. The weather should choose between them.
        call: get_forecast
        args: {day: Saturday}
      - if_seen: sunny
        then:
          - think: Sunshine, so this is a morning to be outside. That means Park Güell, if it has tickets.
            call: check_tickets
            args: {sight: Park Güell, day: Saturday}
            returns: {sight: Park Güell, times: ["10:00", "11:30"]}
          - needs: ["10:00"]
            think: There is entry at 10:00, so I need no second choice. Lunch can be outside too, near the park.
            call: find_lunch
            args: {near: Park Güell, seating: terrace}
            returns: {place: paella terrace on Carrer de Larrard, walk: 6 minutes, opens: "13:00"}
          - needs: [paella terrace]
            think: A visit with tickets, and lunch close by. That is all that was asked.
            say: >-
              Saturday will be sunny, so get a 10:00 ticket for Park Güell. From 13:00 you can have
              paella on a terrace on Carrer de Larrard, six minutes' walk away.
      - needs: [heavy rain]
        think: Heavy rain rules out Park Güell. The Sagrada Família has a roof, so I will try that.
        call: check_tickets
        args: {sight: Sagrada Família, day: Saturday}
        returns: {sight: Sagrada Família, times: [], note: sold out}
      - needs: [sold out]
        think: Sold out. I still want Gaudí and I still want a roof, and Casa Batlló has both.
        call: check_tickets
        args: {sight: Casa Batlló, day: Saturday}
        returns: {sight: Casa Batlló, times: ["11:15"]}
      - needs: ["11:15"]
        think: One time is left, 11:15. So lunch must be near Casa Batlló, and indoors because of the rain.
        call: find_lunch
        args: {near: Casa Batlló, seating: indoors}
        returns: {place: tapas bar on Carrer d'Aragó, walk: 3 minutes, opens: "12:30"}
      - needs: [tapas bar]
        think: A visit with tickets, and lunch close by. That is all that was asked.
        say: >-
          Saturday will be wet and the Sagrada Família is sold out, so get the 11:15 ticket for
          Gaudí's Casa Batlló. Then dash three minutes to the tapas bar on Carrer d'Aragó, which
          opens at 12:30.

runs:
  rain:
    kind: normal
    title: Rain
    expect: {outcome: correct, ending: replied, model_calls: 5, tool_calls: 4}
    takeaway: Nobody could have written these four calls down at the start. Each was chosen from the results before it.
    steps:
      - title: A goal, and no steps
        text: The traveller says what they want, and not how to find it.
      - title: Weather first
        through: act
        text: It starts with the fact that will rule out the most.
      - title: Heavy rain
        text: This is the observation. Watch for it at the start of the next thought.
      - title: Rain, so a roof
        through: act
        text: The first sentence reflects on the result. The second chooses the next action.
      - title: Sold out
        text: The tool worked, and the news is bad. A fixed list of steps would carry on to lunch regardless.
      - title: Sold out, so elsewhere
        through: act
        text: The same tool, with a new argument. This turn exists only because of the last result.
      - title: One time left
        text: Now it knows where the traveller will be, which it needs before it can look for lunch.
      - title: Lunch, near and dry
        through: act
        text: One argument comes from the last result, and the other from the very first. Both are still in the context.
      - title: Tapas
        text: Nothing in the request is left open.
      - title: The plan
        through: respond
        text: The model judges that it has enough, after {tool_calls} tool calls. No code told it how many to make.

  sun:
    kind: normal
    title: Sun
    faults:
      - tool: get_forecast
        returns: {day: Saturday, morning: sunny, high_c: 24}
    expect: {outcome: correct, ending: replied, model_calls: 4, tool_calls: 3}
    takeaway: One different observation gave a different sight, a different lunch and a shorter run.
    steps:
      - title: A goal, and no steps
        text: The same request, instructions and tools. Only the forecast will differ.
      - title: Weather first
        through: act
        text: It has observed nothing yet, so it begins in the same way.
      - title: Sunny
        text: Here the two runs part.
      - title: Sun, so the park
        through: act
        text: The sight that rain ruled out is now the first choice.
      - title: Tickets to spare
        text: Good news needs no second try, so this run saves a turn.
      - title: Lunch, near and outside
        through: act
        text: It is the same tool as on the wet day, and both arguments have changed.
      - title: Paella
        text: Nothing in the request is left open.
      - title: Another plan
        through: respond
        text: It took {tool_calls} tool calls this time. You cannot know a loop's length before it runs.
