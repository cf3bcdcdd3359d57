format: 1
title: State kept at the provider
summary: The app sends only what is new and an ID. The transcript still exists, but somebody else holds it.
pattern: react
task: Can I take 3 to 7 June off? I have already swapped my on-call shift.
user: employee

tools:
  get_leave:
    description: Fetch the employee's leave balance.
    returns: {days_left: 9}

agents:
  app:
    model: none
    script:
      - &open
        ask: provider
        message: Can I take 3 to 7 June off? I have already swapped my on-call shift.
      - &leave_call
        needs: [get_leave]
        call: get_leave
      - &continue
        needs: ['"days_left": 9']
        ask: provider
        message: &delta '{"previous_response_id": "resp_01", "result": {"days_left": 9}}'
        on_error:
          - {ask: backup, message: *delta}
      - say:
  provider:
    system: &system >-
      You answer questions about leave. An employee may take days off if their balance covers them
      and they are not on call. To read the balance, reply with the call get_leave() and wait for
      its result. Never guess the dates or the balance. When you have what you need, answer in one
      or two plain sentences.
    script:
      - think: That is five days. I will take the swapped shift on trust, so only the balance is left to check.
        say: '{"id": "resp_01", "call": "get_leave()"}'
      - &yes
        needs: [3 to 7 June, '"days_left": 9']
        say: Yes. Those five days would leave you with four, and you say that your shift is covered.
  backup:
    model: claude-sonnet-5-5
    system: *system
    script:
      - <<: *yes
        otherwise:
          - say: I can see that you have nine days left, but not what you asked. Could you ask again?
            outcome: partial

runs:
  chained:
    kind: normal
    title: Chained by ID
    expect: {outcome: correct, model_calls: 2, tool_calls: 1}
    takeaway: The app sent less, and the model read just as much. The transcript has moved to where the app does not see all of it.
    steps:
      - &request
        title: The request
        through: act
        text: The app sends the question once and keeps no transcript. The provider will store the conversation.
      - &thought
        title: Reasoning that stays there
        text: The model decides to take the swapped shift on trust. You can see that here, but it is not in what the app gets back.
      - &id
        title: A call and an ID come back
        through: observe
        text: The ID names the stored conversation. It is the only state that this app holds on to.
      - &tool
        title: The app runs the tool
        through: observe
        text: Calling the company's own systems is still the app's job, wherever the transcript lives.
      - &small
        title: It sends only what is new
        text: One result and one ID. From the app's side, this looks like a very small call.
      - title: The model reads it all
        through: respond
        actor: app
        text: The provider puts the stored messages back in front of the model. The two calls are billed for {input_tokens} input tokens.

  stranded:
    kind: failure
    title: Stranded
    mast: loss of conversation history
    faults:
      - {agent: provider, after: 1, timeout: 3s}
    expect: {outcome: partial, model_calls: 3, tool_calls: 1}
    takeaway: The app had a backup model, but no transcript to give it. The state went down with the provider.
    steps:
      - *request
      - *thought
      - *id
      - *tool
      - *small
      - &down
        title: The provider goes quiet
        through: observe
        text: Its answer never arrives, and the stored conversation is out of reach too.
      - title: An ID that means nothing
        went_wrong: true
        text: The app gives the backup all that it kept. The ID points into another company's database.
      - title: The question is lost
        through: respond
        actor: app
        text: The backup has a balance and no question. The employee has to start again.

  own-copy:
    kind: fix
    title: Keep a copy
    extends: stranded
    scripted: The app's code now keeps what it sends and receives. The models' scripts are unchanged.
    agents:
      app:
        script:
          - *open
          - *leave_call
          - <<: *continue
            on_error:
              - ask: backup
          - say:
    expect: {outcome: correct, model_calls: 3, tool_calls: 1}
    takeaway: With its own copy the app can change provider. It has to store that copy, which still lacks the first model's reasoning.
    steps:
      - title: The request
        through: act
        text: The provider still stores the conversation. Now the app also keeps every message that it sends or receives.
      - *thought
      - title: A call and an ID come back
        through: observe
        text: The app will use the ID while it can. It no longer depends on it.
      - *tool
      - *small
      - *down
      - title: The copy goes to the backup
        text: The question, the call and the result are all plain messages, which any provider can read.
      - title: The answer
        through: respond
        actor: app
        text: The backup finishes the job. The employee notices only the wait, {wall_clock} in all.
