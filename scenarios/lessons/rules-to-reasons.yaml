format: 1
title: From rules to reasons
summary: What changes when a language model chooses a program's next move, and when it is worth it.
order: 1
show: [diagram, predictions, runs]

runs:
  rules: {scenario: vacuum, run: rules, label: Four rules}
  model: {scenario: vacuum, run: model, label: A model}
  jigsaw: {scenario: vacuum-jigsaw, run: model}
  keywords: {scenario: ticket-router, run: keywords, label: Keyword rules}
  ticket: {scenario: ticket-router, run: one-prompt, label: One prompt}
  agent: {scenario: ticket-router, run: full-agent, label: Full agent}

sections:
  - text: |
      An **agent** is a program that senses its surroundings, chooses an action, and repeats until
      its job is done. This robot vacuum is an agent. It chooses by four rules:

      ```python
      if battery_low: go_home()
      elif dirt:      clean()
      elif obstacle:  drive("right")
      else:           drive("none")
      ```

      Press **Next** to take one step at a time. Read the sensors, and try to predict each move.
      Then switch to {run vacuum/low-battery}.
  - play: {run: rules, view: scene}
  - text: |
      The vacuum tries its rules from the top, and follows the first one that matches. So if you
      know the rules and the readings, you can predict every move.
  - text: |
      ## The same vacuum, with a model

      Now we replace the rules with a **language model**: a program that is given text and writes
      the text that should come next. We send it a paragraph of instructions, the owner's request
      and the readings so far. It writes back a short **thought** and the name of an action, such as
      `clean`. An action that a model can ask for is called a **tool**.

      This player adds the **Transcript**, which is the record of the run. Step through, and read
      each thought. Does the model ever make a move that the rules did not?

      In this course the model's words are scripted, so a run is the same every time and costs you
      nothing. The four rules are acted out from a script too. A simulator plays each script, and
      works out how long the run would take and what it would cost.
  - play: {run: model, view: scene, introduce: transcript}
  - text: |
      The model makes the same moves as the rules, but it takes longer and it costs money. Models
      charge by the **token**, which is a word or a piece of one. You pay for every token that a
      model reads or writes.
  - table: [rules, model]
  - text: |
      ## The day of the jigsaw

      So far the model is a slow and costly way to follow four rules. But today the owner adds a
      remark: there is a nearly finished jigsaw on the floor.
  - question:
      on_paper: >-
        A robot vacuum follows the first of four rules that matches. If the battery is low, it goes
        home. If there is dirt, it cleans. If there is an obstacle, it turns right. Otherwise it
        drives on. Today its owner mentions that there is a jigsaw on the floor.
      ask: To the dirt sensor, jigsaw pieces read "coarse", just as crumbs do. What will the four rules do on reaching them?
      choices:
        - text: Stop with an error, as no rule fits.
          why: The dirt rule does fit, because the pieces give the same reading as crumbs.
        - text: Go round them, as the owner mentioned them.
          why: The rules look only at the sensors. None of them reads the request.
        - text: Suck them up, and report success.
          correct: true
          why: The dirt rule matches, so the vacuum cleans. A rule cannot tell that its author never imagined this case.
  - text: |
      Step through, and watch the rules reach the jigsaw. Then switch to {run jigsaw}, where the
      model drives, and go to {step jigsaw:wait-a-moment}. The model has the same readings on the
      same square. This player adds meters, which count the time, tokens and cost so far.
  - play: {run: vacuum-jigsaw/rules, view: scene, introduce: meters}
  - text: |
      You could add a rule to skip coarse dirt, and never pick up a crumb again. You could add one for
      the word "jigsaw", and tomorrow it will be an earring. Rules cover the cases that you listed. A
      model can make a sensible guess at the ones that you did not.

      ## A ticket that never says "urgent"

      Most agents have no wheels. They sense text, and act by calling other software. This one sorts
      support tickets into queues, and a locked-out customer has a meeting in 30 minutes.

      In the diagram, each arrow is a message, and time runs downwards. Step through, and count how
      often the model, `classifier`, is asked. Then switch to {run keywords}, where plain code gets
      the same ticket.
  - play: {run: ticket, view: sequence}
  - text: |
      ## Check an agent's work

      Here is a billing agent whose instructions are to refund a charge only if the same month was
      billed twice. It gets this case wrong. Read every line, and find the step.
  - find_fault:
      run: double-charge/misread
      question:
        on_paper: A billing agent has been told to refund a charge only if the same month was billed twice.
        ask: What went wrong there?
        choices:
          - text: The tool left out a fact that the model needed.
            why: The list says what each charge was for. The fact was there to be read.
          - text: The thought passed over a fact in the result.
            correct: true
            why: One charge was for April and one for May. The thought was true of the dates and amounts, and its conclusion was false.
          - text: The action was not what the thought proposed.
            why: The thought says to refund the later charge, and the model did ask for that refund.
  - text: |
      ## A visible thought against a black box

      A plausible thought can lead to a wrong action. So why have thoughts at all? Here is the same
      mistake from a **black box**, which shows only what goes in and what comes out. Go to
      {step double-charge/black-box:a-refund-but-why} and imagine that you must fix it. Then switch
      to {run double-charge/misread} and go to {step double-charge/misread:a-convincing-mistake}.
      {run double-charge/careful} shows what should have happened.
  - play: {run: double-charge/black-box, view: sequence}
  - text: |
      A thought gives you a claim that you can check against the evidence. It does not show what
      happened inside the model, because it is only more text that the model wrote. In
      [a 2023 study](https://arxiv.org/abs/2305.04388), researchers planted a hint in the text that
      they sent to models. The hint changed the models' answers, but the reasons that the models
      gave did not mention it.

      ## When less is better

      Would the ticket router do better if it had tools and time to investigate? In this run it has
      both. As it looks things up, ask yourself whether any result could change the queue.
  - play: {run: agent, view: sequence}
  - table: [keywords, ticket, agent]
  - text: |
      The text that is sent to a model in one call is a **prompt**. The full agent costs
      {agent.cost / ticket.cost} times as much as the router that sends one prompt, and it picks the
      same queue. Over a million tickets, that is {agent.cost * 1,000,000} against
      {ticket.cost * 1,000,000}. You can [race the two](race:ticket,agent).
  - question:
      ask: Which of these jobs has most need of a model that uses tools, step by step?
      choices:
        - text: Find out why last night's backup failed.
          correct: true
          why: Each thing that you find decides where to look next, so the steps cannot be listed beforehand.
        - text: Lock an account after five bad tries.
          why: That is a rule. It must be instant and always the same, and there is nothing to interpret.
        - text: Label a review as happy or unhappy.
          why: It needs reading, but all the evidence is in the review. One prompt will do.
  - challenge:
      id: a-million-tickets
      title: A million tickets
      text: >-
        The one-prompt router will now sort every ticket that the company gets. Change its settings
        to make it cheaper and no slower, without sending anyone to the wrong queue. Its thought
        must stay, because the support team reads it. Your settings are tried on each of the days
        below, and you cannot break anything.
      assumes: >-
        For this exercise, the two cheapest models miss a deadline that is only hinted at. With real
        models, you would find out by testing them on old tickets.
      run: ticket
      baseline: ticket
      goals: {outcome: correct, cost_under: 0.8x, time_under: 1.05x}
      days:
        plain:
          title: Tickets whose deadline is plain
          cases: [very-soon, no-hurry]
        hinted:
          title: A ticket that says only “after lunch”
          cases: after-lunch
          faults:
            - {model: gpt-6-luna, returns: account_help}
            - {model: claude-haiku-5-5, returns: account_help}
      controls: [model, max_turns, token_budget]
      fixed: [drop_thoughts]
      hint: >-
        A limit can only stop a run, and this run makes just one model call. So try another model,
        because models differ in price and in speed. If a model fails a day, open that day and see
        which queue it chose.
      solution: {model: gpt-6.1-terra}
      why: >-
        A limit cannot make a single call cheaper, but another model can. The cheapest models sorted
        the plain tickets correctly, and under our assumption they failed the hard one. Even two
        models at one price can differ, as each cuts the same text into its own tokens. Choose the
        cheapest model that passes your hardest cases.
  - text: |
      ## What to keep

      - Use a **rule** when you can list the cases. It is fast, free and the same every time.
      - Use **one prompt** when the input needs understanding, and all the facts are already in it.
      - Use a **model with tools** when the next step depends on what the last one found.
      - A thought is a claim. Check it against what the model was shown.

      The vacuum's model was called again and again. The next lesson opens up the code that did the calling.
