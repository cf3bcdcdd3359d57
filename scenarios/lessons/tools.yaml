format: 1
title: Tools
summary: How to describe a tool, report its errors and run its calls, so that a model can use it well.
order: 3
show: [diagram, transcript, meters]

runs:
  vague: {scenario: tool-description, run: vague, label: Vague description}
  clear: {scenario: tool-description, run: clear, label: Clear description}
  serial: {scenario: lamp-swap, run: one-at-a-time, label: One at a time}
  together: {scenario: lamp-swap, run: together, label: Look-ups together}
  serial-blue: {scenario: lamp-swap, run: one-at-a-time, set: {case: blue-in-stock}}
  together-blue: {scenario: lamp-swap, run: together, set: {case: blue-in-stock}}

sections:
  - text: |
      A model never sees a tool's code, so it depends on the words that you put around that code.
      This agent helps the customers of an online shop. Step through a run in which a working tool
      leads to a wrong answer.
  - play: {run: vague, view: sequence}
  - text: |
      ## The description is all that the model knows

      With every model call, the harness sends a **tool schema** for each tool. It holds the tool's
      name, a description, and the names and types of its arguments. The description of `list_orders`
      was "Get orders." It did not say that the list comes in pages, so the model stopped after the
      first page.

      Here is the same agent with a longer description. Find the description in **What the model
      sees**, and then step to the end.
  - play: {run: clear, view: sequence, step: the-question, side: prompt}
  - text: |
      Write a description as you would for a new colleague who cannot read the code. Say what the tool
      returns, what it leaves out, and what to do next.

      You need not write every tool yourself. **MCP, the Model Context Protocol,** is a standard way
      to connect a harness to tools that other people run. Those tools come with their own
      descriptions, so read them.
  - question:
      ask: A search tool returns at most 20 matches, and your agent keeps reporting "there are 20" when there are hundreds. Which change fixes the cause?
      choices:
        - text: Add "be careful" to the system prompt.
          why: The model believes that it has been careful. Nothing has told it that the list was cut short.
        - text: Raise the turn limit, so that it can go on.
          why: The model chose to stop, and never reached the limit. It would stop at the same place.
        - text: Return the total along with the matches.
          correct: true
          why: The model now has the fact that it lacked. It sees it just when it matters. State the limit in the tool's description too.

  - text: |
      ## Errors that a model can act on

      When a tool fails, the harness adds the error to the context, like any other result. The model
      reads it and chooses its next move, so the error's words decide what can happen next.

      A customer wants a parcel collected on a day when the van is full. Step through, and read the
      error. Then switch to each of the other two runs, and compare what the tool returns. The worst
      error is the hidden one.
  - play: {run: tool-errors/bare, view: sequence, introduce: runs}
  - question:
      ask: A model calls a tool with the date "12/03", and the tool accepts only dates such as "2027-03-12". What should the tool return?
      choices:
        - text: The exception's stack trace.
          why: A stack trace describes your code. It costs many tokens, and may never say which format is wanted.
        - text: An empty list of results.
          why: The model would conclude that there is nothing on that date, and tell the user so.
        - text: An error that gives the format.
          correct: true
          why: It names the argument and says how to fix it, so the model can correct its call in one turn.

  - text: |
      ## Several calls in one turn

      So far, each reply has asked for one tool. A reply can also ask for several, and the harness can
      run them at the same time. These are **parallel tool calls**.

      This customer wants to swap a lamp for one in another colour, and likes three colours. Step
      through, and count the turns. Then switch to {run together}, and count again.
  - play: {run: serial, view: sequence}
  - table: [serial, together]
  - text: |
      Both runs make {serial.tool_calls} tool calls. The second is quicker, because its three slow
      look-ups happen together. It is also cheaper, because the model reads its context
      {together.model_calls} times instead of {serial.model_calls}.

      Asking for everything at once can waste look-ups. [When the shop has a blue lamp](play:together-blue),
      the second agent still checks all three colours, and [the first](play:serial-blue) checks only one.

      A look-up only reads. Other tools have a **side effect**: they change something, such as an
      order or a payment. Those calls cannot always go together. Here is the same request, with a
      system prompt that asks for more calls at once. Find the first step that goes wrong.
  - find_fault:
      run: lamp-swap/too-eager
      question:
        ask: What was the mistake?
        choices:
          - text: It checked three colours at the same time.
            why: Each count was true when it was read. Stock can change after any check, however the checks are made.
          - text: It cancelled before it knew that it had the new lamp.
            correct: true
            why: The cancellation was safe only if the reservation succeeded, so it had to wait for the next turn.
          - text: It did not repeat the reservation after the error.
            why: The last white lamp had been sold, so the same call would have failed again.
  - challenge:
      id: a-quicker-swap
      title: A quicker swap
      text: >-
        The lamp swap is slow, and it gives up when a lamp sells in the middle of a chat. Make it
        quicker and cheaper, and get every customer the best lamp that can still be had. Nobody may be
        left with no lamp at all.
      assumes: >-
        The model follows its instruction about calls exactly, and tries another colour only if
        an error tells it what went wrong.
      run: serial
      baseline: serial
      goals: {outcome: correct}
      days:
        usual:
          title: Only white is in stock
          goals: {time_under: 0.8x, cost_under: 0.9x}
        sold:
          title: The last blue lamp sells during the chat, and green is in stock
          facts: {in_stock.blue: 1, in_stock.green: 3, sold_meanwhile: blue}
        last:
          title: The last lamp of all sells during the chat
          facts: {sold_meanwhile: white}
        busy:
          title: The warehouse accepts only two stock checks a second
          faults: {tool: check_stock, error: 429 Too Many Requests, after: 2, per: 1s}
          goals: {most_model_calls: 4}
        down:
          title: The warehouse is down, and must not be flooded with calls
          faults: {tool: check_stock, error: 503 Service Unavailable}
          goals: {outcome: [escalated, no_answer], most_tool_calls: 30}
      decisions:
        calling:
          title: What the system prompt asks for
          options:
            one call at a time: One call at a time
            independent calls together: Independent calls together
            all related calls together: All related calls together
        errors:
          title: What a failed reservation returns
          options:
            bare: The error code
            helpful: The code, the cause and what to try
      controls: [max_parallel, tool_retries]
      fixed: [model, drop_thoughts]
      hint: >-
        Open each failed day, and read what the model was told. On the busy day, the third stock check
        is refused and the model needs another turn to repeat it. The harness could hold that
        check back, or repeat it itself.
      solution: {fact.calling: independent calls together, fact.errors: helpful, max_parallel: 2}
      why: >-
        The stock checks do not depend on each other, so they can overlap. The cancellation depends on
        the reservation, so it must wait. A helpful error lets the model choose another colour, and the
        harness deals with the warehouse's limit without calling the model again.

  - text: |
      ## When code reads the reply

      Sometimes a model's reply goes to a program instead of a person. The program needs fixed fields,
      so you ask for JSON. You give the model a **JSON Schema**, which lists the fields and the values
      that each may have. A reply in a fixed shape is called **structured output**.

      Here a model reads a customer's email, and gives an order number and a reason. The reason must
      be `damaged`, `late` or `missing`. Step through, and compare its reply with that list. Then
      switch to {run structured-reply/checked}, where code checks the reply.
  - play: {run: structured-reply/unchecked, view: sequence, switch: structured-reply/checked}
  - text: |
      Many providers can make a model keep to the schema as it writes. Keep your own check too,
      because a reply can still be cut off before its end.
  - question:
      ask: Your schema says that "order" is a whole number, and the provider enforces it. An email mentions two orders. Which mistake can still reach your code?
      choices:
        - text: The number of the wrong order.
          correct: true
          why: Any whole number fits the schema. To catch this, check the value against your own records, or ask the customer.
        - text: The text "4350 or 4417".
          why: That is not a whole number, so an enforced schema rules it out.
        - text: None, since the schema is enforced.
          why: A schema limits the shape of a reply. It knows nothing about which order the email means.

  - text: |
      ## What to keep

      - A tool's description should say what the tool returns, what it leaves out and what to do next.
      - An error should say what went wrong and what to try. Never report a failure as a success.
      - Make calls together when none of them depends on another.
      - Check structured output against its schema. A reply that fits can still be untrue.

      Every description, result and error reached the model as part of its context. The next lesson
      asks who keeps that context.
