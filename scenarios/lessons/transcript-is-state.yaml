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

sections:
  - text: |
      This agent tells a traveller when to leave for a train. It seems to remember what it did a
      moment ago, but its model keeps nothing between calls.

      Press **Next** to reach {step one:the-second-call} and {step one:the-third-call}. In **What the
      model sees**, look at which parts are marked *new* and which are marked *re-sent*.
  - play: {run: one, step: the-first-call, view: sequence, side: prompt, switch: three}
  - text: |
      ## A list that grows

      A program's **state** is all that it remembers. An agent's state is its transcript, a list of
      messages that the harness holds and sends again with every model call. So to find out what an
      agent knew at some moment, read the prompt that it was sent.

      Because the model keeps nothing, each turn can even go to a different model. Switch to
      {run three}, where OpenAI, Anthropic and Google take one turn each. At
      {step three:anthropic-makes-the-second}, find the train ticket that the first model asked for.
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
      ## When the provider goes down

      A model call can fail, just as a tool can. The harness can then send the same transcript to a
      backup model at another provider, and no work is lost. This is called **failover**.

      Sometimes a provider is only busy, and its error says how many seconds to wait. The setting
      **Heed errors** makes the harness pay attention to what an error says. It then waits as long as
      it is asked to, and does not retry an error that cannot go away, such as a wrong password.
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
        it asks and then retry. Keep the retries few, because the harness also spends them on OpenAI before it tries the backup.
      solution: {failover: claude-haiku-5-5, model_retries: 1, heed_errors: true}
      why: >-
        Failover sends the same transcript to another provider, so no work is lost. When a provider is down, many of its customers switch to the same backup, so it may ask you to wait. If you
        retry too early, the wait starts again. Each extra retry also adds another wait for the
        provider that is down.
  - text: |
      ## When the harness crashes

      If the harness crashes, a transcript that is only in its memory is lost. So the harness also
      writes each result to a file, called a log, as soon as it arrives.

      This agent books a meeting room and invites a team. A process called the worker runs the loop,
      and a supervisor starts a new worker if it dies. Go to the crash at
      {step resumed:the-worker-dies}, and watch the new worker read the log.

      Then switch to {run crash-resume/lost-line}, where the crash comes a moment earlier. Count the
      bookings.
  - play: {run: resumed, view: sequence, switch: [crash-resume/lost-line, crash-resume/same-key]}
  - text: |
      The first crash did no harm. The job took {resumed.model_calls} model calls with it, and takes
      {calm.model_calls} without it.

      In the second, the room was booked but the log did not say so, and the new worker booked it
      again. The fix is to send an ID with each booking, and the same ID if the booking is repeated.
      The booking system knows the ID, and makes no second booking. Such an ID is an
      **idempotency key**.

      Switch to {run crash-resume/same-key}. The worker writes the key to the log *before* it books,
      so that a new worker can find it there.

      ## When the transcript is too long

      There is a limit on the tokens that a model can read in one call, called its **context window**. When
      the window is nearly full, the harness can replace older messages with a summary. This is
      called **compaction**.

      This customer wants a refund, which means their money back. Read what they say about their bank
      card at {step compaction/dropped-fact:a-long-history}. Then go to
      {step compaction/dropped-fact:nothing-seems-missing}, and look for that fact in **What the
      model sees**.
  - play: {run: compaction/dropped-fact, step: a-long-history, view: sequence, switch: compaction/pinned-note}
  - text: |
      The summary left the fact out, and the model cannot tell that anything is missing. Switch to
      {run compaction/pinned-note}, where the agent saves the fact in a note outside the transcript,
      and reads the note before it decides.

      ## What to keep

      - A model knows only what is in the prompt of this call. When an agent seems to forget
        something, read what it was sent.
      - If you hold the transcript, another model or another process can finish the job.
      - Write each result to a log as it arrives. Give each side effect an idempotency key, because a
        crash can make the agent repeat it.
      - A summary can lose a fact. Save important facts where no summary can reach them.

      A new conversation starts with an empty transcript. The optional lesson
      [Memory](/lessons/memory/) shows how to carry facts into it.
