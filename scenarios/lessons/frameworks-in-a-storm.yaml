format: 1
title: Five libraries in a storm
summary: See what five real agent libraries do, with their default settings, when a tool keeps failing.
optional: true
order: 13
show: [diagram, legend, context, transcript, prompt, meters, runs]

runs:
  storm: {scenario: react, run: retry-storm}
  fixed: {scenario: react, run: capped-retries}
sections:
  - text: |
      In this run, the carrier's tool times out on every call, and the model keeps trying it again.
      That is called a **retry storm**.

      Step through, and see what ends it. In the rest of this lesson, five real libraries for
      building agents meet the same storm.
  - play: storm
  - question:
      on_paper: >-
        One of an agent's tools times out on every call, and the model keeps asking for it again.
        This is called a retry storm. A framework is a library that runs the agent's loop for you.
      ask: You hand the same tools to a framework, and change no settings. What ends the storm?
      choices:
        - text: The framework, when it notices the repeats.
          why: None of the five libraries that we tried stopped for that reason.
        - text: A crash, a limit, or nothing at all.
          correct: true
          why: >-
            It depends on the library. Of the five that we tried, two crashed at the first error, and
            one reached a turn limit of its own. One has no loop, so our example's limit ended it. The last
            went on until the server refused.
        - text: The provider, after a few failed tool calls.
          why: Your tool fails on your side. To the provider, each request is one more valid call to bill.
  - text: |
      ## What each library did

      We ran [a short example](/own-agent/#examples) for each library against this run, in
      December 2026. The tools are plain functions that raise an exception when they fail. Defaults
      change, so check the version that you use.

      | Library | Version | When the tool raises an exception | Model calls | What ends the run |
      |---|---|---|---|---|
      | `openai` | 3.76.1 | The example's own loop sends the error's text to the model. | 8 | the example's own limit |
      | `anthropic` | 2.25.0 | Its tool runner sends the error's text, marked `is_error`. | 250 | Loopwalk's limit |
      | `openai-agents` | 0.28.0 | It tells the model that an error occurred, but not which error. | 10 | `MaxTurnsExceeded` |
      | `pydantic-ai-slim` | 2.82.0 | The program crashes. | 2 | the tool's `ToolError` |
      | `langchain` | 1.7.1 | The program crashes. | 2 | the tool's `ToolError` |

      When the carrier works, all five settle the refund in three model calls. In the storm, none of
      them gives the customer an answer.

      A crash is the cheapest of these endings. But the model never learns of the error, so it
      cannot pass the claim to a person. If you send the error to the model, it can do that, but it
      can also keep retrying. So when you start sending errors to the model, add a limit at the same
      time.
  - question:
      ask: Your framework crashes when a tool raises, so you catch the exception and return its text. What else do you now need?
      choices:
        - text: Nothing more than you now have.
          why: The model may answer each error by trying again. The crash was the only thing that had stopped that.
        - text: A limit on the tries, and a way out.
          correct: true
          why: The limit keeps the cost down. A way to pass the claim to a person gets the customer an answer.
        - text: A longer timeout on the tool.
          why: The carrier is down, so each try would only take longer to fail.
  - text: |
      ## Retries that you did not write

      Libraries also retry failed model calls. When a provider answers with a 503 error, the
      `openai` and `anthropic` libraries each try twice more before your code sees the error. If
      your own code then makes three tries, the provider gets nine requests.

      ## Try it

      The second run in this table limits the tries, closes the failing tool, and lets the model
      pass the claim to a person. The customer gets an honest answer after {fixed.model_calls} model
      calls.
  - table: [storm, fixed]
  - text: |
      [Open the storm for your own program](/own-agent/?run=retry-storm), run one of the examples,
      and change it until it does as well.
