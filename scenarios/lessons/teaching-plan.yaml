format: 1
title: A 90-minute class
summary: Seven timed segments, with what to show, what to ask, and challenges for pairs.
for_instructors: true

runs:
  puzzle: {scenario: vacuum-jigsaw, run: rules}
  careful: {scenario: vacuum-jigsaw, run: model}
  ticket: {scenario: ticket-router, run: one-prompt}
  agent: {scenario: ticket-router, run: full-agent}
  calendar: {scenario: calendar}
  tokyo: {scenario: tokyo-flight, run: loop}
  swap: {scenario: provider-swap, run: three-providers}
  crash: {scenario: crash-resume, run: resumed}
  storm: {scenario: react, run: retry-storm}
  capped: {scenario: react, run: capped-retries}
  twice: {scenario: human-approval, run: paid-twice}
  keyed: {scenario: human-approval, run: idempotency-key}
  fifteen: {scenario: fifteen-turns, run: fifteen}
  five: {scenario: fifteen-turns, run: fifteen, set: {max_turns: 5}}
  ten: {scenario: fifteen-turns, run: fifteen, set: {max_turns: 10}}
  cached: {scenario: fifteen-turns, run: cached}
  loan-loop: {scenario: react@loan}
  loan-retrieval: {scenario: retrieval@loan}
  loan-lead: {scenario: orchestrator-workers@loan}
  desk-loop: {scenario: react@helpdesk}
  desk-retrieval: {scenario: retrieval@helpdesk}
  desk-lead: {scenario: orchestrator-workers@helpdesk}

sections:
  - text: |
      This plan is for students who can program and are new to agents. They leave able to trace an
      agent's loop, say why its bill grows, and choose the limits that make it fail well. The page
      gives the answers, so keep it off the projector. For more than one class, see
      [the three-week unit](/lessons/three-week-unit/).

      ## Before the class

      1. **Print [the handout](/lessons/handout/).** It holds the core path's questions and challenges,
         and you can print one lesson at a time. Tick **With answers** for your own copy.
      2. **Open a live room.** Press **Host a class** on any run, such as [the first one](play:puzzle). Put
         **Projector** on the big screen, as a second display. Students join by its QR code or room code, follow your steps
         and vote. Try it from a phone beforehand; [the classroom guide](/docs/classroom/) covers the network.
      3. **Ask for one laptop for each pair**, and try the five challenges yourself. Each is marked on
         several days, good and bad, and one set of settings must pass them all.

      **With a room,** open this plan under **Move the room**, on your own page. There, each link takes
      every screen to its step, race or challenge. Once the class has joined, press **Show the
      transcript** on the projector. Put each question from **Ask the class**. Press **Close voting** and
      then **Show votes only**. If the vote has split, let neighbours argue for a minute, and hold a
      **Second round**.

      **Without a room,** open the links below in tabs. A link to a question opens one step before the
      answer, with the question under **Predict** in the transcript. Take a show of hands, then press
      **Next**.

      | Starts at | Minutes | Segment | Of which in pairs |
      |---|---|---|---|
      | 0:00 | 12 | 1. Rules, or a model? | 4 |
      | 0:12 | 15 | 2. The loop | 6 |
      | 0:27 | 14 | 3. The transcript is the state | 5 |
      | 0:41 | 18 | 4. When a tool fails | 7 |
      | 0:59 | 13 | 5. What a loop costs | 5 |
      | 1:12 | 14 | 6. Choosing a pattern | 5 |
      | 1:26 | 4 | 7. Close | 2 |

      If you fall behind, set the challenges of segments 3 and 5 as homework. Keep segment 4 whole.

  - text: |
      ## 1. Rules, or a model? (12 minutes)

      **Aim.** Students can say what a model adds to a program, and when that is not worth paying for.
      Tell them now that the model's words are scripted, the limits are enforced, and the figures are simulated.

      **Show.** In *Robot vacuum and a puzzle*, play {run puzzle} from {step puzzle:round-the-sofa},
      where four rules reach the puzzle. Then show {step careful:wait-a-moment} of {run careful}:
      the same readings, and another choice.

      **Ask.** Open *Support-ticket router*, {run ticket}, at {step ticket:code-asks-the-model}.
      Which part of the ticket should settle its queue? The answer is "in 30 minutes".

      **Expect.**

      - *"I changed my password."* That is the topic, and it is just what a keyword rule picks. Show
        [where that sends the ticket](play:ticket-router/keywords:into-the-slow-queue).
      - *"Then a model with tools would be better still."* [Race one prompt against a full agent](race:ticket,agent).
        The agent picks the same queue, at {agent.cost / ticket.cost} times the cost.

      **Pairs, 4 minutes.** [A million tickets](/lessons/rules-to-reasons/challenges/a-million-tickets/).
      This one teaches how a challenge works, so talk them through the first try. Most will choose the
      cheapest model and fail the second day: show them how to open that day. Say that this failure is the exercise's assumption, not a measurement.

  - text: |
      ## 2. The loop (15 minutes)

      **Aim.** Students can name the four parts of the loop, say which of them the model does, and say
      what ends it.

      **Show.** Step through *Calendar look-up* from {step calendar:context} with the **Cycle** tab
      open, naming each part as it lights: context, think, act, observe. Stop at
      {step calendar:observe}.

      **Ask.** At {step calendar:observe}: the calendar has come back, so what does the harness do
      with it? It calls the model again. Then open *A flight to Tokyo*, {run tokyo}, at
      {step tokyo:nothing}: the search is empty, so what next? It searches the days on either side.
      Play on to {step tokyo:it-asks}, where a question to the traveller ends the loop.

      **Expect.**

      - *"The harness checks whether an event covers 3 pm."* It knows nothing of calendars. Open the
        **Code** tab and ask them to find the line that would do it.
      - *"It shows the result to the user."* A tool's result goes to the model. Only a reply with no
        tool call goes to the user.
      - *"Report that there are no flights."* One date is ruled out, and the agent has been told that
        it may try others.

      **Pairs, 6 minutes.** [Tokyo on a busy day](/lessons/the-loop/challenges/tokyo-on-a-busy-day/).
      Most will raise the turn limit, and pass the good day but not the busy one. Ask who should repeat
      a failed search: the model or the harness? Those who then allow 20 retries fail the third day.

  - text: |
      ## 3. The transcript is the state (14 minutes)

      **Aim.** Students stop saying that the model remembers, and look in the prompt for what it knows.

      **Show.** In *One transcript, any model*, {run provider-swap/one-provider}, open **What the
      model sees**. Compare {step provider-swap/one-provider:the-first-call} with
      {step provider-swap/one-provider:the-third-call}, and count the blocks marked *re-sent*.

      **Ask.** Switch to {run swap}, at {step swap:the-harness-keeps-the-result}. The next call goes
      to Anthropic, so what must it be sent? The whole transcript so far. Then open
      *Crash and resume*, {run crash}. Show the crash at {step crash:the-worker-dies}, and ask at
      {step crash:a-new-worker-reads-the-log}: what will the model ask for now? The invitation,
      since the log shows that the room is booked.

      **Expect.**

      - *"Only the ticket, since that is the new part."* Chat apps give this impression. With only
        the ticket, the model would not know what the traveller had asked.
      - *"The transcript, plus the first model's memory."* There is none to send.
      - *"The room again."* That would be right if the crash had come before the booking was logged.
        Show {step crash-resume/lost-line:booked-twice} of {run crash-resume/lost-line}, and come
        back to it in segment 4.

      **Pairs, 5 minutes.** [The provider goes down](/lessons/transcript-is-state/challenges/provider-goes-down/).
      Expect tool retries, though no tool has failed, and a backup model at the provider that is down.
      On the third day, have them read the backup's error before they retry it.

  - text: |
      ## 4. When a tool fails (18 minutes)

      **Aim.** Students can tell a limit that protects the bill from one that helps the user, and know
      that a retry can act twice.

      **Show.** Open *ReAct loop*, {run storm}, at {step storm:timeout}, where the carrier times
      out, and go on to {step storm:a-second-timeout}. Do not show {run capped} yet, since it solves
      the challenge.

      **Ask.** At {step storm:a-second-timeout}: what will each further try cost? A little more than
      the one before. Play to [the end](play:storm:end): {storm.tokens} tokens, and no answer.

      **Pairs, 7 minutes.** [The carrier is down](/lessons/when-to-stop/challenges/carrier-down/).
      Expect a bigger budget, which only buys a longer storm. Ask which setting tells the model
      something. Closing the tool at its first failure loses the day on which the carrier only
      stumbles, and retries with no wait lose the day on which it restarts.
      Then show {step capped:it-backs-off} of {run capped}, and name
      backoff: each wait is twice as long as the last. Go on to {step capped:the-tool-is-closed}. Quick
      pairs can try the optional challenge
      [The courier is slow to confirm](/lessons/real-harness/challenges/slow-courier/).

      **Ask again.** Open *Human approval*, {run twice}, at {step twice:the-payment-times-out}. The
      payment timed out, so what does the gate know about the money? Only that it may have been
      sent. Go on to {step twice:one-receipt} to count the payments, then show
      {step keyed:the-same-key-again} of {run keyed}.

      **Expect.**

      - *"A call that fails is not billed."* The tool failed. The model call that asked for it worked,
        and is billed.
      - *"Each try costs the same."* Each one re-sends every failure before it.
      - *"The money was not sent, since the call failed."* A timeout loses the reply, and says nothing
        of the action. This question is a good one for a second round.

  - text: |
      ## 5. What a loop costs (13 minutes)

      **Aim.** Students can explain why twice the turns cost about four times as much, and name two ways
      to cut the bill.

      **Show.** Open *Fifteen turns*, {run fifteen}, at {step fifteen:call-1}. Have everyone write
      down a guess at the cost of all 15 calls, from the cost of the first.

      **Ask.** At {step fifteen:calls-2-to-5}: five calls have cost {five.cost * 1,000} per 1,000 runs, so
      what will the next five cost? Several times as much: the total reaches {ten.cost * 1,000}. At
      {step fifteen:call-15}, compare the guesses with {fifteen.cost * 1,000}. Then
      [race it against the cached run](race:fifteen,cached), which reads as many tokens and costs
      {cached.cost * 1,000}.

      **Expect.**

      - *"About the same as the first five."* The work is the same, but the prompts are longer. Draw
        them as a staircase: the bill is its area.
      - *"Less, as the model knows the task by now."* Send them back to segment 3.
      - *"Caching makes the context smaller."* It changes only the price and the speed.

      **Pairs, 5 minutes.** [Fourteen logs on a budget](/lessons/what-a-loop-costs/challenges/logs-on-a-budget/).
      It offers no cache, so first explain compaction: a summary replaces the old turns. Expect pairs to
      compact too late, which saves little, or in every turn, which is slow. The last segment shows what
      a summary can lose.

  - text: |
      ## 6. Choosing a pattern (14 minutes)

      **Aim.** Students choose a pattern from the shape of the task, and only then from its figures.

      **Show.** Name three patterns. The loop chooses one look-up at a time. In retrieval, code makes
      every look-up and one model decides. An orchestrator gives the look-ups to sub-agents. Then
      describe a credit check, which needs five slow look-ups that do not depend on each other.

      **Ask.** Which pattern will be the fastest and the cheapest? Take a vote, and
      [race the three](race:loan-loop,loan-retrieval,loan-lead). Retrieval wins, and the loop costs
      {loan-loop.cost / loan-retrieval.cost} times as much.

      **Pairs, 5 minutes.** At a helpdesk, the first look-up says which of three long records matters.
      Each pair writes down which pattern wins now, and why. Then
      [race the same three](race:desk-loop,desk-retrieval,desk-lead). The loop wins, because it
      fetches only the record that matters, and retrieval costs
      {desk-retrieval.cost / desk-loop.cost} times as much.

      **Expect.**

      - *"More agents will be better."* Each sub-agent makes model calls of its own, and the lead pays
        to read their reports.
      - *"Retrieval again, as it makes the fewest model calls."* Open
        [its run](play:desk-retrieval), and count the records that it did not need.
      - *"So the loop is best."* It lost the first race. Ask what is different about the two tasks.

  - text: |
      ## 7. Close (4 minutes)

      **Aim.** Find out whether the main idea has stuck: what an agent knows is in its prompt.

      **Show.** Open *Compaction and memory*, {run compaction/dropped-fact}. At
      {step compaction/dropped-fact:a-long-history} the customer says that their card is closed. At
      {step compaction/dropped-fact:a-line-goes-missing} a summary leaves that out.

      **Ask.** At {step compaction/dropped-fact:a-line-goes-missing}: what will the agent do? It
      promises the refund to the closed card. Give pairs 2 minutes to agree on an answer, and to
      write down one fix.

      **Expect.**

      - *"Remember it from the earlier call."* If many still say so, open the next class with segment 3.
      - *"Read the messages again."* It has no sign that anything is missing.

      **Homework.** This class has touched six of the ten lessons on [the core path](/lessons/). Set
      the other four: [Tools](/lessons/tools/), [How loops fail](/lessons/how-loops-fail/),
      [Evaluating an agent](/lessons/evaluation/) and [Security](/lessons/security/). You can
      [collect the marks of their challenges](/docs/homework/).

      Students who know Python can go on to [the workshop](/workshop/). They write the loop in
      exercises 1 to 3, and then a pattern, such as [Take a vote](/workshop/take-a-vote/), from
      exercises 11 to 17. The last exercise, [Design your own](/workshop/design/),
      asks them to choose a pattern for the
      helpdesk and build it.

      If you used a room, download its **Results** and press **End class**.
