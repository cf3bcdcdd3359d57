format: 1
title: The transcript is the state
summary: A model remembers nothing between calls. An agent knows only what its harness stores and sends again.
order: 4
show: [diagram, transcript, prompt, predictions, meters, runs]

runs:
  one: {scenario: provider-swap, run: one-provider, label: One provider}
  three: {scenario: provider-swap, run: three-providers, label: Three providers}
  calm: {scenario: crash-resume, run: no-crash}
  resumed: {scenario: crash-resume, run: resumed}
  whole: {scenario: new-turn, run: everything}
  chat: {scenario: new-turn, run: chat-only}
  parsed: {scenario: text-actions, run: text}
  drift: {scenario: text-actions, run: drift}
  chained: {scenario: provider-state, run: chained}

sections:
  - text: |
      An agent seems to remember what it did a moment ago, but its model keeps nothing between
      calls.

      This run opens on the first model call. Press **Next** to reach the other calls, at
      {step one:the-second-call} and {step one:the-third-call}. In **What the model sees**, look at
      which blocks are marked *new* and which are marked *re-sent*.
  - play: {run: one, step: the-first-call, view: sequence, side: prompt}
  - text: |
      ## A list that grows

      The agent's memory is the transcript: a list of messages that the harness holds. The harness
      sends the whole list with every call. So to find out what an agent knew at some moment, read
      the prompt that it was sent.
  - question:
      on_paper: >-
        An agent works out when a traveller should leave for a train. Its first model call asks for
        the ticket, which says that the walk to the station takes 20 minutes. Its second asks for
        the live train times. Its third writes the answer.
      ask: Just before the third call, you edit the stored ticket so that the walk takes 50 minutes. What does the model make of it?
      choices:
        - text: It notices the changed figure.
          why: To notice, it would need the old figure. That was only ever in the message that you edited.
        - text: It works from 50, and sees nothing odd.
          correct: true
          why: The model knows the past only from its prompt. If you change the transcript, you change what it knows.
        - text: It works from 20, as it did before.
          why: An earlier call read 20, and nothing from that call was kept in the model.
  - text: |
      ## Another model can make the next move

      Because the model keeps nothing, each call can go to a different model. In this run, the three
      calls go to OpenAI, Anthropic and Google in turn.

      At {step three:openai-makes-the-first-move}, you see the request in OpenAI's format. Go to
      {step three:anthropic-makes-the-second} and choose **Anthropic**, and then go to
      {step three:google-makes-the-third} and choose **Gemini**, which is Google's model. Find the
      ticket in each request. The field names differ, but the messages say the same things.
  - play: {run: three, step: openai-makes-the-first-move, view: sequence, side: prompt, wire: openai}
  - text: |
      One thing cannot move between providers. Many models reason privately before they reply, and
      return that reasoning in an encrypted form that only their own provider can read. Gemini also
      rejects a tool call that comes without its `thoughtSignature` field. So on calls that other
      models made, this harness fills that field with a placeholder from
      [Google's documentation](https://ai.google.dev/gemini-api/docs/thought-signatures).

      The two runs give the same answer, but their figures differ. Each provider has its own prices
      and speed, and each counts tokens in its own way.
  - table: [one, three]
  - text: |
      Changing provider is also a way to survive an outage. When a model call fails, the harness can
      send the same transcript to a backup model. This is called **failover**.

      Sometimes a provider is only busy. Its error then says how many seconds to wait, in a field
      called `Retry-After`. With the setting **Heed errors**, the harness waits that long before it
      retries.
  - challenge:
      id: provider-goes-down
      title: The provider goes down
      text: >-
        This assistant uses an OpenAI model. OpenAI fails in the middle of the run, when the ticket
        is already in the transcript. Get the traveller an answer on each day, before they miss the
        train.
      assumes: Every backup model can do this job.
      run: provider-swap/provider-down
      goals: {outcome: correct}
      days:
        good:
          title: Every provider works
          faults: []
          cases: [late, on-time, cancelled]
        down:
          title: OpenAI hangs after the first call
          goals: {time_under: 25s}
        rush:
          title: OpenAI is down, and the others ask you to wait 3 s
          faults:
            - {model: gpt-6.1-terra, after: 1, error: 503 Service Unavailable}
            - {model: gpt-6-luna, error: 503 Service Unavailable}
            - {model: gpt-6.2-sol, error: 503 Service Unavailable}
            - &rush {model: claude-haiku-5-5, error: 429 Too Many Requests, retry_after: 3s, times: 1}
            - {<<: *rush, model: claude-sonnet-5-5}
            - {<<: *rush, model: claude-opus-5-5}
            - {<<: *rush, model: claude-haiku-4-5}
            - {<<: *rush, model: claude-opus-4-6}
            - {<<: *rush, model: gemini-3.8-flash}
          goals: {time_under: 25s}
      controls: [failover, model_retries, heed_errors, tool_retries, max_turns]
      fixed: [drop_thoughts]
      hint: >-
        No tool has failed, so tool retries will not help. Choose a backup model from a provider
        other than OpenAI. On the third day the backup is busy, so the harness must wait as long as
        it asks and then retry. Keep the retries few, because the harness also spends them on OpenAI
        before it turns to the backup.
      solution: {failover: claude-haiku-5-5, model_retries: 1, heed_errors: true}
      why: >-
        Failover sends the same transcript to another provider, so no work is lost. During an
        outage, many other customers switch to the same backup, so it may ask you to wait. If you
        retry too early, the wait starts again. Each extra retry also adds another wait for the
        provider that is down.
  - text: |
      ## Surviving a crash

      If the harness crashes, a transcript that is held only in its memory is lost. So the harness
      also adds each result to a log file, as one line of JSON. This format is called **JSONL**. The
      log for a room booking starts like this:

      ```json
      {"role": "user", "text": "Book the small room for 3 pm and invite the design team."}
      {"role": "tool", "call": "book_room(small, 15:00)", "result": {"booking": "B-31", "status": "confirmed"}}
      ```

      In this run, a process called the worker runs the loop, and a supervisor restarts it if it
      dies. Go to the crash at {step resumed:the-worker-dies}, and watch a new worker read the log.
      Then switch to {run crash-resume/lost-line}, where the crash comes just before a line is
      written. Last, switch to {run crash-resume/same-key}.
  - play: {run: resumed, view: sequence}
  - text: |
      The crash cost no extra model calls. The job takes {resumed.model_calls} with it, and
      {calm.model_calls} without it.

      In {run crash-resume/lost-line}, the room was booked but the log did not say so, and the new
      worker booked it again. The remedy is to send an ID with each booking request, and to send the
      same ID if the request is repeated. The booking system recognises the ID, and makes no second
      booking. The ID is called an **idempotency key**. The worker writes the key to the log
      *before* it books, so that a new worker can find it there.
  - text: |
      ## What gets forgotten

      Each new message from the user starts a new run of the loop. That run knows only what the app
      stored from the earlier ones. Here, a diner who was offered two restaurants says "Book the
      second one, please."

      Read {step whole:the-app-loads-the-last-turn}, and play the run to its end. Then do the same
      for {run chat} and {run new-turn/nothing}. When the app stores only the chat, the model has to
      search again, so the booking takes {chat.wall_clock} instead of {whole.wall_clock}.
  - play: {run: whole, view: sequence}
  - text: |
      A harness also forgets on purpose. A model can take only so many tokens in one call, and this
      limit is its **context window**. When the window is nearly full, the harness can replace older
      messages with a summary. This is called **compaction**.

      Read the customer's message at {step compaction/dropped-fact:a-long-history}, and note what it
      says about their card. Then go to {step compaction/dropped-fact:nothing-seems-missing}, and
      look for that fact in **What the model sees**. Last, switch to {run compaction/pinned-note},
      where the agent saves the fact in a note that is never summarised.
  - play: {run: compaction/dropped-fact, step: a-long-history, view: sequence}
  - text: |
      ## How a tool call is written down

      Early agents kept the transcript as one long text. The model wrote a line that began with
      `Action:`, and the harness searched the reply for that word. Today's providers offer
      **native tool calls** instead. You send them the tool schemas, and they return each call as
      structured data.

      Play {run parsed} first. Then play {run drift}, where some stray punctuation makes the run
      cost {drift.cost / parsed.cost} times as much. Last, switch to {run text-actions/native}, open
      **What the model sees** at {step text-actions/native:the-second-call}, and choose **OpenAI**.
      Find the ID that ties a result to its call.
  - play: {run: parsed, view: sequence}
  - text: |
      Here is the text harness on another day. The kettle is sold out, yet the shopper is told that it
      is in stock, and no error is raised.
  - find_fault:
      run: text-actions/in-stock
      question:
        on_paper: >-
          This harness searches the model's text for an `Action:` line, runs that tool, and sends
          back the result after the label `Observation:`. The blue kettle is sold out, yet the
          shopper is told that it is in stock.
        ask: What went wrong?
        choices:
          - text: The stock tool returned an old count.
            why: The stock tool was never run. Look for its call among the events.
          - text: The harness looked up the wrong product.
            why: K-20 is the blue kettle, and that look-up was sound.
          - text: The model wrote the observation itself.
            correct: true
            why: >-
              In one long text, only the label "Observation" marks a tool's result, and the model
              can write that label too. With native calls, only your code can add a result.
  - text: |
      ## When the provider keeps the transcript

      Some providers will store the transcript for you. With OpenAI's Responses API, you can send
      only the new message and the ID of the previous response. You still pay for the model to read
      the earlier messages
      ([OpenAI, Conversation state](https://developers.openai.com/api/docs/guides/conversation-state),
      read December 2026).

      At {step chained:it-sends-only-what-is-new}, see how little the app sends. At
      {step chained:the-model-reads-it-all}, open **What the model sees** to find all that the model
      reads. It includes a decision that the app was never told about. Then switch to
      {run provider-state/stranded} and {run provider-state/own-copy}, where the provider goes down
      and the app has to use another.
  - play: {run: chained, view: sequence}
  - question:
      ask: You move a long conversation's state to the provider, and send only each new message. What gets smaller?
      choices:
        - text: The request that your code sends.
          correct: true
          why: Only the request shrinks. The provider adds the stored messages before the model reads it.
        - text: The input tokens on your bill.
          why: The model still reads the whole conversation on every call, and you pay for that.
        - text: The share of the window in use.
          why: The stored messages go into the context just as if you had sent them.
  - text: |
      ## What to keep

      - A model knows only what is in the prompt of this call. When an agent seems to forget
        something, read what it was sent.
      - If you hold the transcript, another model or another process can carry on the job.
      - Log each result as it arrives. After a crash, an action that was done but not logged will be
        repeated, so give it an idempotency key.
      - A stored chat or a summary can leave out a fact, and the model cannot tell that it is
        missing.
      - Prefer native tool calls to parsing text. If the provider keeps the transcript, keep a copy
        too.
