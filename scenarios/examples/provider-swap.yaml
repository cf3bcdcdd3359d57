format: 1
title: One transcript, any model
summary: The model keeps nothing between calls, so each call can go to a different provider.
pattern: react
task: When should I leave home for my train today?
user: traveller

facts: {running: late, walk_minutes: 20}
possible:
  running: [on time, late, cancelled]
  walk_minutes: {not: {under: 0}}

cases:
  late:
    title: The train is running late
    expect: {leave_at: "14:05"}
  on-time:
    title: What if it is on time?
    facts: {running: on time}
    expect: {leave_at: "13:40"}
  cancelled:
    title: What if it is cancelled?
    facts: {running: cancelled}
  long-walk:
    title: What if the walk takes 50 minutes?
    facts: {walk_minutes: 50}
    expect: {leave_at: "13:35"}

rules:
  - {when: {running: late}, so: {expected: "14:35"}}
  - {when: {running: on time}, so: {expected: "14:10"}}
  # Rules do no sums. For any other walk, the reply leaves the sum to the traveller.
  - {when: {expected: "14:35", walk_minutes: 20}, so: {leave_at: "14:05"}}
  - {when: {expected: "14:35", walk_minutes: 50}, so: {leave_at: "13:35"}}
  - {when: {expected: "14:10", walk_minutes: 20}, so: {leave_at: "13:40"}}
  - so: {leave_at: "$expected, less $walk_minutes minutes for the walk and 10 to spare"}

claims:
  - {fact: right_time, says: [leave (home|) (at|by) $leave_at]}
  - {fact: cancelled, says: [(is|been|was) cancelled]}
  - {fact: gives_up, says: [(could not|can not|unable to) check]}

judge:
  - when: {running: {not: cancelled}, reply.cancelled: true}
    outcome: wrong
    why: &misfit The reply does not fit the train's real time.
  - when: {reply.right_time: true}
    outcome: correct
    why: The train is expected at $expected, so $leave_at allows for the walk and ten minutes more.
  - when: {running: cancelled, reply.cancelled: true}
    outcome: correct
    why: The train is cancelled, and the reply says so.
  # The stand-in's own sentence, with another time in it.
  - {when: {reply: {has: Your train is running}}, outcome: wrong, why: *misfit}
  - {when: {running: cancelled, reply: {has: Leave at}}, outcome: wrong, why: *misfit}
  - when: {reply.gives_up: true}
    outcome: no_answer
    why: The reply says that the time could not be checked.

tools:
  get_ticket:
    description: Fetch the traveller's next rail ticket, with the walk from home to the station.
    returns: {service: 1A42, from: York, to: Edinburgh, booked_for: "14:10", walk_minutes: $walk_minutes}
  get_live_times:
    description: Fetch the live departure time of a service.
    parameters:
      service: {type: string, description: The service code on the ticket.}
    latency: 600ms
    answers:
      - when: {expected: known}
        returns: {running: $running, expected: $expected, platform: 9}
      - when: {running: cancelled}
        returns: {running: cancelled, reason: signal fault}

agents:
  assistant:
    system: >-
      You help one traveller with rail journeys. Never rely on the time printed on a ticket: check
      the live times as well. Allow for the walk to the station, and ten minutes more to find the
      platform. Use one tool at a time, and say briefly why before each call. Answer in one or two
      plain sentences.
    playbook:
      - &ticket
        think: I do not know which train this is. The ticket will say.
        call: get_ticket
      - &times
        think: It is service $service, booked for $booked_for. It may be running late.
        call: get_live_times
        args: {service: $service}
      - &answer
        think: It now leaves at $expected. The walk is $walk_minutes minutes, with 10 to spare.
        say: Leave at $leave_at. Your train is running $running, and is expected at $expected from platform $platform.
      - &cancelled
        when: {running: cancelled}
        say: Your train is cancelled, so please find another before you leave home.
      - &sorry
        say: I could not check your train just now, so I cannot tell you when to leave.

runs:
  one-provider:
    kind: normal
    title: One provider
    expect: {outcome: correct, model_calls: 3, tool_calls: 2}
    takeaway: The model was called three times and remembered nothing. All that it knew arrived in the prompt.
    steps:
      - &request
        title: The request
        text: The transcript starts as one message. With the system prompt and tool schemas, the context is {context_tokens} tokens.
      - title: The first call
        through: act
        text: The model reads the context, writes a tool call, and is finished. It is not waiting anywhere for the result.
      - &kept
        title: The harness keeps the result
        text: The call and its result are added to a list that the harness holds. The context is now {context_tokens} tokens.
      - title: The second call
        through: act
        text: The model knows the service code, and that it asked for the ticket, only because both were sent to it just now.
      - title: The list grows again
        text: Nothing is edited and nothing is removed. The next call will carry {context_tokens} tokens.
      - title: The third call
        text: The walking time came from the first result. It is still known because it was sent once more.
      - title: The answer
        text: Over {model_calls} calls the model read {input_tokens} tokens, and most of them were repeats.

  three-providers:
    kind: normal
    title: Three providers
    scripted: Each turn names a different model. The words are held the same, though real models would phrase them differently.
    agents:
      assistant:
        playbook:
          - {<<: *ticket, model: gpt-6.1-terra}
          - {<<: *times, model: claude-sonnet-5-5}
          - {<<: *answer, model: gemini-3.8-flash}
          - {<<: *cancelled, model: gemini-3.8-flash}
          - {<<: *sorry, model: gemini-3.8-flash}
    expect: {outcome: correct, model_calls: 3, tool_calls: 2}
    takeaway: Three companies each made one move, and none knew of the others. The transcript was the only thing that they shared.
    steps:
      - *request
      - title: OpenAI makes the first move
        through: act
        text: The harness writes the transcript in OpenAI's format, and stores the reply in a neutral form of its own.
      - *kept
      - title: Anthropic makes the second
        through: act
        text: Claude is shown the first tool call as if it had written it. It carries on from there, as the first model would have had to.
        question:
          ask: The next call goes to Anthropic. What must it be sent?
          choices:
            - text: Only the ticket, since that is the new part.
              why: It has never seen the task, so it would not know what the ticket is for.
            - text: The transcript, plus the first model's memory.
              why: There is no such memory. The first model kept nothing either.
            - text: The same transcript, in Anthropic's format.
              correct: true
              why: Field names differ between providers. The content is what any second call would get.
      - title: The list grows again
        text: Nothing is edited and nothing is removed. The list does not record which model wrote each turn, and has no need to.
      - title: Google makes the third
        text: Gemini uses a ticket that one model asked for and a time that another asked for. Both are messages in its prompt. It accepts the other models' calls only with a placeholder where its own signature would be.
      - title: The answer
        text: The traveller cannot tell that the model changed. You can, from the time, the token count and the bill of {cost}.

  provider-down:
    kind: failure
    title: Provider down
    faults:
      - {model: gpt-6.1-terra, after: 1, timeout: 2s}
      - {model: gpt-6-luna, timeout: 2s}
      - {model: gpt-6.2-sol, timeout: 2s}
    expect: {outcome: no_answer, ending: model_error, model_calls: 1, tool_calls: 1}
    takeaway: The harness held everything needed to finish the job, and had nowhere else to send it.
    steps:
      - *request
      - title: The first call
        through: act
        text: The provider is still up, so the run begins as usual.
      - *kept
      - title: No model answers
        went_wrong: true
        text: The provider has gone down, and all its models with it. The transcript is intact, but the harness knows of no other model.
