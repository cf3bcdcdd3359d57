format: 1
title: Tools
summary: How to describe a tool, report its errors and run its calls, so that a model can use it well.
order: 3
show: [diagram, transcript, prompt, meters, runs]

runs:
  vague: {scenario: tool-description, run: vague, label: Vague description}
  clear: {scenario: tool-description, run: clear, label: Clear description}
  serial: {scenario: lamp-swap, run: one-at-a-time, label: One at a time}
  together: {scenario: lamp-swap, run: together, label: Look-ups together}
  serial-blue: {scenario: lamp-swap, run: one-at-a-time, set: {case: blue-in-stock}}
  together-blue: {scenario: lamp-swap, run: together, set: {case: blue-in-stock}}
  approved: {scenario: plan-approval, run: approved, label: Plan approved first}
  unapproved: {scenario: plan-approval, run: unapproved, label: No approval}

sections:
  - text: |
      A model never sees a tool's code, so it depends on the words that you put around that code.
      Step through this run, in which a working tool leads to a wrong answer.
  - play: {run: vague, view: sequence}
  - text: |
      ## The description is all that the model knows

      With every call, the harness sends the model a **tool schema** for each tool. It holds the
      tool's name, a description, and the names and types of its arguments. The description of
      `list_orders` was "Get orders." It did not mention that the list comes in pages, so the model
      stopped after the first page.

      Here is the same agent with a longer description. Find the description in **What the model
      sees**, and then step to the end.
  - play: {run: clear, view: sequence, step: the-question, side: prompt}
  - text: |
      The model's words are scripted in these runs, and this script fetches a second page only if the
      description says "next page". A real model might guess that there are more pages. A description
      saves it from having to guess.

      Write a description as you would for a new colleague who cannot read the code. Say what the tool
      returns, what it leaves out, and what to do next.
  - question:
      ask: A search tool returns at most 20 matches, and your agent keeps reporting "there are 20" when there are hundreds. Which change goes to the cause?
      choices:
        - text: Add "be thorough" to the system prompt.
          why: The model believes that it has been thorough. Nothing has told it that the list was cut short.
        - text: Raise the limit on the number of iterations.
          why: The model chose to stop, and never reached the limit. It would stop at the same place.
        - text: Return the total along with the matches.
          correct: true
          why: The model now has the fact that it lacked. It sees it just when it matters. State the limit in the tool's description too.

  - text: |
      ## Errors that a model can act on

      When a tool fails, the harness adds the error to the context, as it would any result. The model
      reads that error and chooses its next move, so the error's wording decides what can happen next.

      In this run, the van is full on the day that the customer wants. Read the error at
      {step tool-errors/bare:the-error-is-a-number}. Then switch to {run tool-errors/helpful} and
      read {step tool-errors/helpful:the-error-explains-itself}. Last, switch to
      {run tool-errors/hidden} and read {step tool-errors/hidden:the-tool-says-done}.
  - play: {run: tool-errors/bare, view: sequence}
  - question:
      ask: A model calls a tool with the date "12/03", and the tool accepts only dates such as "2027-03-12". What should the tool return?
      choices:
        - text: The exception's stack trace.
          why: A stack trace describes your code. It costs many tokens, and may never say which format is wanted.
        - text: An empty list of results.
          why: The model would conclude that there is nothing on that date, and tell the user so.
        - text: An error that gives the format.
          correct: true
          why: It names the argument and the remedy, so the model can correct its call in one iteration.

  - text: |
      ## Several calls in one reply

      So far, each of the model's replies has asked for one tool. A reply can also ask for several,
      and the harness can then run them at the same time. These are called **parallel tool calls**.

      This customer wants a lamp in one of three colours. Step through, and count the model's
      replies. Then switch to {run together}, and count again.
  - play: {run: serial, view: sequence}
  - table: [serial, together]
  - text: |
      Both runs make {serial.tool_calls} tool calls. The second is quicker, because the three slow
      look-ups overlap. It is also cheaper, because the model reads its context
      {together.model_calls} times instead of {serial.model_calls}.

      Asking for everything at once can waste look-ups. [When blue is in stock](play:together-blue),
      the second agent still checks all three colours, and [the first](play:serial-blue) checks only one.

      As of December 2026, Anthropic's API
      [allows parallel calls unless you turn them off](https://platform.claude.com/docs/en/agents-and-tools/tool-use/parallel-tool-use).
      So your harness must expect a list of calls, and return a result for each.

      Not every pair of calls can safely go together. Here is the same request on another day, with a
      bolder system prompt. Find the first step that goes wrong.
  - find_fault:
      run: lamp-swap/too-eager
      question:
        ask: What was the mistake?
        choices:
          - text: It checked three colours at the same time.
            why: Each count was true when it was read. Stock can change after any check, however the checks are made.
          - text: It cancelled before it knew that it had the new lamp.
            correct: true
            why: The cancellation was safe only if the reservation succeeded, so it had to wait for the next iteration.
          - text: It did not repeat the reservation after the error.
            why: The last white lamp had been sold, so the same call would have failed again.

  - text: |
      ## When code reads the reply

      Sometimes a model's reply goes to a program instead of a person. The program needs fixed fields,
      so you ask for JSON and give the model a **JSON Schema**, which lists the fields and the values
      that each may have. This is called **structured output**.

      Here a model turns an email into an order number and a reason. The reason must be `damaged`,
      `late` or `missing`. Step through, and compare its reply with that list. Then switch to
      {run structured-reply/checked}, and last to {run structured-reply/valid-but-wrong}. The
      model's slips are scripted.
  - play: {run: structured-reply/unchecked, view: sequence}
  - text: |
      Many providers can enforce a schema while the model writes, which prevents a slip such as
      "smashed". Keep your own check even so. A reply that is cut off at its length limit, or that
      refuses the request, can still fail the schema
      ([Anthropic's documentation](https://platform.claude.com/docs/en/build-with-claude/structured-outputs/troubleshooting),
      read December 2026).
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
      ## Ask before acting

      Some tools only read, and a mistaken call to one of them is easily put right. Others have a
      **side effect**: they change something, such as a booking or a web page. Before a side effect
      that cannot be undone, you can have the model write a plan for its user to approve.

      Step through, and decide at {step approved:the-model-writes-a-plan} whether you would approve
      this plan. Then switch to {run unapproved}.
  - play: {run: approved, view: sequence}
  - table: [unapproved, approved]
  - text: |
      The approval used no extra tokens. Its price was time: {approved.wall_clock} against
      {unapproved.wall_clock}, with a manager who happened to answer promptly.
  - question:
      ask: You want to be sure that an agent deletes nothing until its user agrees. Where should that rule go?
      choices:
        - text: In the system prompt, as "always ask before you delete".
          why: A model will usually follow that, but nothing stops the deletion on the day that it does not.
        - text: In the harness, as a check that runs before each call.
          correct: true
          why: The model only asks for calls, and the harness runs them. A rule in the harness holds whatever the model writes.
        - text: In the description of the delete tool, as a warning.
          why: That helps the model to choose well, but it is still advice that the model can overlook.

  - challenge:
      id: a-quicker-swap
      title: A quicker swap
      text: >-
        The lamp swap is slow, and it gives up when a lamp sells in the middle of a chat. Make it
        quicker and cheaper, and get every customer the best lamp that can still be had. Nobody may be
        left with no lamp at all.
      assumes: >-
        The model follows its instruction about calls to the letter, and tries another colour only if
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
      controls: [max_parallel, tool_retries, max_turns]
      fixed: [model, drop_thoughts]
      hint: >-
        Open each failed day, and read what the model was told. On the busy day, the third stock check
        is refused and the model spends an iteration on repeating it. The harness could hold that
        check back, or repeat it itself.
      solution: {fact.calling: independent calls together, fact.errors: helpful, max_parallel: 2}
      why: >-
        The stock checks do not depend on each other, so they can overlap. The cancellation depends on
        the reservation, so it must wait. A helpful error lets the model choose another colour, and the
        harness deals with the warehouse's limit without calling the model again.

  - text: |
      ## What to keep

      - A tool's description should say what the tool returns, what it leaves out and what to do next.
      - An error should say what went wrong and what to try. Never report a failure as a success.
      - Make calls together when none of them depends on another.
      - Check a structured reply against its schema. A reply that passes can still be untrue.
      - Have the harness wait for approval before a side effect that cannot be undone.

      Every description, result and error in this lesson reached the model in the same way, as part of
      its context. [The transcript is the state](/lessons/transcript-is-state/) looks at who keeps that context.
