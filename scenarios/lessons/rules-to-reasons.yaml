format: 1
title: From rules to reasons
summary: What changes when a language model chooses a program's next move, and when it is worth it.
order: 1
show: [diagram, predictions, runs]

runs:
  rules: {scenario: vacuum, run: rules, label: Four rules}
  model: {scenario: vacuum, run: model, label: A model}
  puzzle: {scenario: vacuum-jigsaw, run: model}
  keywords: {scenario: ticket-router, run: keywords, label: Keyword rules}
  ticket: {scenario: ticket-router, run: one-prompt, label: One prompt}
  agent: {scenario: ticket-router, run: full-agent, label: Full agent}

sections:
  - text: |
      An **agent** is a program that looks, chooses an action, and repeats until its job is done.
      This robot vacuum cleaner is an agent. It follows the first rule that matches:

      ```python
      if battery_low: go_home()
      elif dirt:      clean()
      elif obstacle:  drive("right")
      else:           drive("straight")
      ```

      Press **Next** in the player to see one **step** of its work, and predict the next one. The whole
      job is one **run**.
  - play: {run: rules, view: scene, switch: []}
  - text: |
      ## The same vacuum, with a model

      Now we replace the rules with a **language model**, or model for short. A model is a program
      that reads text and writes the text that should come next.

      We send it some instructions, the owner's request and what the sensors have found. The text
      that we send is a **prompt**. The model writes back a short **thought** and the name of an
      action, such as `clean`. An action that a model can ask for is a **tool**. One prompt and its
      reply make one **model call**.

      The **transcript** is the record of a run. Step through, and read each thought in it. Does the
      model ever make a move that the rules did not?
  - play: {run: model, view: scene, introduce: transcript, switch: rules}
  - text: |
      The model makes the same moves, but it takes longer and it costs money. You pay for every
      **token** that a model reads or writes. A token is a word or a piece of one.
  - table: [rules, model]
  - text: |
      ## A puzzle on the floor

      So far, the model is a slow and expensive way to follow four rules. But today the owner says
      one more thing: there is a picture puzzle on the floor, and it is nearly finished.
  - question:
      on_paper: >-
        A robot vacuum follows the first of four rules that matches. If the battery is low, it goes
        home. If there is dirt, it cleans. If there is an obstacle, it drives to the right. Otherwise
        it drives straight. Today its owner says that there is a picture puzzle on the floor.
      first_asked: To the dirt sensor, jigsaw pieces read "coarse", just as crumbs do. What will the four rules do on reaching them?
      ask: To the dirt sensor, puzzle pieces look just like bits of food. What will the four rules do when they reach the pieces?
      choices:
        - text: Stop with an error, as no rule fits.
          why: The dirt rule does fit, because the sensor reports dirt.
        - text: Go round them, as the owner mentioned them.
          why: The rules look only at the sensors. None of them reads the request.
        - text: Clean them up, and report success.
          correct: true
          why: The dirt rule matches, so the vacuum cleans. A rule cannot tell that its author never thought of a puzzle.
  - text: |
      Step through, and watch the rules reach the puzzle. Then switch to {run puzzle}, and go to
      {step puzzle:wait-a-moment}. The sensors say the same thing there, but the model has read the
      request. The meters count the time, tokens and cost so far. One run costs very little, so they
      give the cost of 1,000 runs.
  - play: {run: vacuum-jigsaw/rules, view: scene, introduce: meters}
  - text: |
      You could add a rule for the word "puzzle", but tomorrow it will be a lost ring. Rules cover
      the situations that you listed. A model can make a good guess at the others.

      ## A ticket that never says "urgent"

      Most agents have no wheels. They read text, and act by calling other software. This one is a
      **router**. It reads a customer's request for help, called a ticket, and puts it in a queue. The
      customer cannot log in, and has a meeting in 30 minutes.

      In the diagram, each arrow is a message, and time runs downwards. Step through, and count the
      messages to the model, which is named `classifier`. Then switch to {run keywords}, where rules
      get the same ticket.
  - play: {run: ticket, view: sequence, switch: keywords}
  - text: |
      One prompt was enough. Would the model do better with tools? In the next run it has two. As it
      looks things up, ask yourself whether any result could change the queue.
  - play: {run: agent, view: sequence, switch: [keywords, ticket]}
  - table: [keywords, ticket, agent]
  - text: |
      The agent with tools picks the same queue, at {agent.cost / ticket.cost} times the cost. For a
      million tickets, that is {agent.cost * 1,000,000} instead of {ticket.cost * 1,000,000}.
  - question:
      first_asked: Which of these jobs has most need of a model that uses tools, step by step?
      ask: Which of these jobs most needs a model with tools?
      choices:
        - text: Find out why last night's backup failed.
          correct: true
          why: Each thing that you find decides where to look next, so you cannot list the actions in advance.
        - text: Lock an account after five bad tries.
          why: That is a rule. It must be instant and always the same, and there is nothing to interpret.
        - text: Label a review as happy or unhappy.
          why: It needs reading, but all the evidence is in the review. One prompt will do.
  - text: |
      In a challenge, you change an agent's settings, and the simulator tries them on several
      **days**. A day is one situation, good or bad. It can have several **cases**, such as different
      tickets. Each run that tests your settings is a **trial**. You cannot break anything.
  - challenge:
      id: a-million-tickets
      title: A million tickets
      text: >-
        The router will now sort every ticket that the company gets, and it costs too much. Choose a
        model that is cheaper and no slower, and still sends each ticket to the right queue.
      assumes: >-
        The two cheapest models miss a deadline that a ticket does not state clearly. With real
        models, you would find this out by testing them on old tickets.
      run: ticket
      baseline: ticket
      goals: {outcome: correct, cost_under: 0.8x, time_under: 1.05x}
      days:
        plain:
          title: Tickets with a clear deadline
          cases: [very-soon, no-hurry]
        hinted:
          title: A ticket that says only “after lunch”
          cases: after-lunch
          faults:
            - {model: gpt-6-luna, returns: account_help}
            - {model: claude-haiku-5-5, returns: account_help}
      controls: [model]
      fixed: [drop_thoughts]
      hint: >-
        The menu shows each model's prices. The cheapest is not always good enough. If a model fails
        a day, open that day and see which queue it chose.
      solution: {model: gpt-6.1-terra}
      why: >-
        The cheapest models sort the easy tickets, but here they fail the hard one. Choose the
        cheapest model that passes your hardest cases.
  - text: |
      ## Check an agent's work

      A thought can sound right and still be wrong. This agent should pay a customer back only if the
      same month was charged twice. Read every line, and find the step where it goes wrong.
  - find_fault:
      run: double-charge/misread
      question:
        on_paper: A billing agent has been told to refund a charge only if the same month was billed twice.
        ask: What went wrong there?
        choices:
          - text: The tool left out a fact that the model needed.
            why: The list says what each charge was for. The fact was there to be read.
          - text: The thought ignored a fact in the result.
            correct: true
            why: One charge was for April and one for May. The thought was true of the dates and amounts, and its conclusion was false.
          - text: The action was not what the thought proposed.
            why: The thought says to refund the later charge, and the model did ask for that refund.
  - text: |
      A thought does not show what happened inside the model. It is only more text that the model
      wrote. But it gives you a claim that you can check.

      ## What to keep

      - Use **rules** when you can list the cases. They are fast, free and the same every time.
      - Use **one prompt** when the input needs understanding, and all the facts are already in it.
      - Use a **model with tools** when the next action depends on what the last one found.
      - A thought is a claim. Check it against what the model was shown.

      The vacuum's model was called again and again. The next lesson shows the code that called it.
