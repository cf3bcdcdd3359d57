format: 1
title: Calendar look-up
summary: "The smallest useful loop: one tool call, then the answer."
pattern: react
task: Am I free at 3 pm tomorrow?
user: user

# The hours are on the 24-hour clock.
facts: {event: Dentist, from_hour: 14, to_hour: 16}
possible:
  from_hour: {over: -1, under: 24}
  to_hour: {over: 0, under: 25}

cases:
  busy:
    title: The dentist is from 14:00 to 16:00
    expect: {free: false}
  earlier:
    title: What if the dentist is over by 15:00?
    facts: {to_hour: 15}
    expect: {free: true}
  later:
    title: What if the dentist is at 17:00?
    facts: {from_hour: 17, to_hour: 18}
    expect: {free: true}

rules:
  - {when: {from_hour: {not: {over: 15}}, to_hour: {over: 15}}, so: {free: false}}
  - {when: {from_hour: {over: 15}}, so: {free: true}}
  - {when: {to_hour: {not: {over: 15}}}, so: {free: true}}

claims:
  - fact: free
    says: ["(are|be|is) (free|available) (at 3|at 15:00|then|tomorrow|.)", "yes (,|.)"]
    denies: ["no (,|.)", are (busy|booked) (at 3|then|.)]
  - {fact: gives_up, says: [(could not|can not|unable to) (read|see|check|tell)]}

judge:
  - when: {from_hour: {not: {under: $to_hour}}}
    outcome: not_judged
    why: An event cannot run from $from_hour:00 to $to_hour:00, so there is no right answer.
  - when: {reply.free: {not: $free}}
    outcome: wrong
    why: &misfit The calendar has "$event" from $from_hour:00 to $to_hour:00, and the reply does not fit that.
  - when: {free: true, reply.free: true}
    outcome: correct
    why: Nothing in the calendar covers 3 pm, and the reply says so.
  - when: {free: false, reply.free: false, reply: {has: "until $to_hour:00"}}
    outcome: correct
    why: An event covers 3 pm, and the reply says when it ends.
  # The stand-in's own sentence, with another hour in it.
  - {when: {reply: {has: rest of the day after that}}, outcome: wrong, why: *misfit}
  - when: {free: false, reply.free: false, reply: {not: {has: until}}}
    outcome: correct
    why: An event covers 3 pm, and the reply says so.
  - when: {reply.gives_up: true}
    outcome: no_answer
    why: The calendar could not be read, and the reply makes no guess.

tools:
  get_calendar:
    description: List the user's events on one day.
    parameters:
      day: {type: string, description: "The date, such as 4 Mar."}
    latency: 400ms
    returns:
      day: 11 Jun
      events:
        - {event: $event, from_hour: $from_hour, to_hour: $to_hour}

agents:
  assistant:
    system: >-
      You help one person to manage their time. Today is 10 Jun. You cannot see their calendar
      unless you look it up with your tool, so never guess what is in it. Say briefly why before
      each call. If they are busy at the time that they ask about, tell them when they are next
      free. Answer in one or two plain sentences.
    playbook:
      - think: Tomorrow is 11 Jun. I do not know what is planned, so I need that day's calendar.
        call: get_calendar
        args: {day: 11 Jun}
      - when: {free: false}
        think: >-
          "$event" runs from $from_hour:00 to $to_hour:00, which covers 3 pm. That settles it, and I
          need nothing more.
        say: No, you have "$event" until $to_hour:00. You are free for the rest of the day after that.
      - when: {free: true}
        think: The only event runs from $from_hour:00 to $to_hour:00, which leaves 3 pm clear.
        say: Yes, you are free at 3 pm. Your only event is "$event", at $from_hour:00.
      - say: I could not read your calendar just now, so I cannot tell you.

runs:
  normal:
    kind: normal
    title: Once round
    expect: {outcome: correct, ending: replied, model_calls: 2, tool_calls: 1}
    takeaway: One turn fetched the missing fact, and a second one wrote the answer.
    steps:
      - title: Context
        text: "The context is all that the model will be shown: its instructions, a description of its tool, and this question."
      - title: Think
        text: The harness sends the context to the model. The answer is not in there, and the model says what is missing.
      - title: Act
        text: The same reply names a tool and a date. That is only text, until the harness runs the function.
      - title: Observe
        text: The harness adds the result to the context. That completes one turn, and we are back at the top.
      - title: Think again
        text: A second model call reads the longer context. Its thought looks back at the result and asks whether that is enough.
        question:
          ask: The calendar has come back. What does the harness do with it?
          choices:
            - text: It shows it to the user as the answer.
              why: The user asked for a yes or a no. Something must still read the list, and the harness cannot.
            - text: It calls the model again, with the result.
              correct: true
              why: Every result goes back to the model, which alone decides what comes next.
            - text: It checks whether any event covers 3 pm.
              why: The harness knows nothing about calendars. It only carries text between the model and the tool.
      - title: Done
        text: This reply names no tool, so the loop ends. One look-up took {model_calls} model calls.
