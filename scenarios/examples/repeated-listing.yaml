format: 1
title: Six looks at one folder
summary: A coding agent lists the same folder again and again, under three spellings of its name.
pattern: react
task: Where is the upload size limit set, and what is it?
user: developer

tools:
  list_files:
    description: List the files under a folder of the project.
    parameters:
      path: {type: string, description: The folder to list.}
    latency: 200ms
    returns: |-
      src/app.py
      src/auth/login.py
      src/auth/sessions.py
      src/billing/invoices.py
      src/billing/refunds.py
      src/uploads/forms.py
      src/uploads/storage.py
      src/uploads/views.py
    result_padding: 600
  search_files:
    description: Find the lines that hold a text, anywhere in the project.
    parameters:
      text: {type: string, description: The text to find.}
    returns: "deploy/production.env:14: MAX_UPLOAD_MB=25"

agents:
  coder:
    system: >-
      You answer questions about a web application's source code, most of which is under src. Use
      your tools one call at a time, and say briefly why before each call. Name the file and the
      line that your answer rests on. If you cannot find something, say so and do not guess.
    tools: [list_files, search_files]
    script:
      - think: A limit will be in a settings file. I will look for one in src.
        call: list_files
        args: {path: src}
        optional: true
        on_guard: &search
          - think: Listing is getting me nowhere. I can search for the setting itself.
            call: search_files
            args: {text: MAX_UPLOAD}
          - needs: [MAX_UPLOAD_MB=25]
            say: The limit is 25 MB. It is set by MAX_UPLOAD_MB, on line 14 of deploy/production.env.
      - think: I see no settings file. Perhaps the path needs a slash.
        call: list_files
        args: {path: src/}
        optional: true
        on_guard: *search
      - &again
        think: The settings file should be in src. I will check.
        call: list_files
        args: {path: src}
        optional: true
        on_guard: *search
      - think: Perhaps the path must be relative.
        call: list_files
        args: {path: ./src}
        optional: true
        on_guard: *search
      - *again
      - *again
      - say: I could not find a settings file in src, so I cannot tell you the limit.
        outcome: partial

runs:
  six-calls:
    kind: failure
    title: Six calls
    mast: step repetition
    expect: {outcome: partial, ending: replied, model_calls: 7, tool_calls: 6}
    takeaway: >-
      Every call succeeded, so there was no error to catch. The run spent {tokens} tokens, and
      learned nothing after its first result.
    steps:
      - title: The request
        text: One search would answer this, and the agent has a tool for searching.
      - &first
        title: A fair first look
        through: observe
        text: It expects a settings file in src, and there is none. The setting lives in another folder.
      - title: The same, with a slash
        through: observe
        went_wrong: true
        text: It doubts the call when it should doubt its guess. A second copy of the listing joins the context.
      - title: The first call again
        through: observe
        text: Models tend to continue what their context shows, and this one now shows an agent listing src.
      - title: Three more
        through: observe
        times: all
        text: Six copies of one listing have taken the context to {context_tokens} tokens.
      - title: It gives up
        text: The reply is honest, but the search tool was never tried.
  deduplicate:
    kind: fix
    title: Deduplicate
    harness: {dedupe_observations: true}
    expect: {outcome: partial, ending: replied, model_calls: 7, tool_calls: 6}
    takeaway: The same six calls took only {tokens} tokens. The loop is cheaper, and just as stuck.
    steps:
      - title: The request
        text: The same script. Now the harness compares each result with those already in the context.
      - *first
      - title: A pointer, not a copy
        through: observe
        text: The tool runs, but the model gets a short pointer. Results are compared, so the slash hides nothing.
      - title: The first call again
        through: observe
        text: Nothing has told the agent to change course, so it does not.
      - title: Three more
        through: observe
        times: all
        text: The context holds one listing and five pointers, {context_tokens} tokens in all.
      - title: It gives up
        text: The developer gets the same reply as before, from a smaller bill.
  cap:
    kind: fix
    title: Turn limit
    harness: {max_turns: 4}
    expect: {outcome: no_answer, ending: max_turns, model_calls: 4, tool_calls: 4}
    takeaway: A turn limit stops the loss, whatever its cause. It does nothing to find the answer.
    steps:
      - title: The request
        text: The same script. Now the harness allows only four model calls.
      - *first
      - title: The same, with a slash
        through: observe
        text: A turn limit counts calls and never reads them, so it cannot tell this one from useful work.
      - title: Two more
        through: observe
        times: all
        text: No change of spelling gets past a count. That makes a turn limit the guard to keep behind all others.
      - title: Stopped
        text: The run ends at {tokens} tokens, and the developer hears nothing.
  nudge:
    kind: fix
    title: Nudge
    harness: {repeat_nudge: 2}
    scripted: The model is scripted to heed the warning. A real one may ignore it.
    expect: {outcome: correct, ending: replied, model_calls: 5, tool_calls: 4}
    takeaway: >-
      The nudge put something new in the context, and that changed the next move. It came only
      after two wasted calls.
    steps:
      - title: The request
        text: The same script. Now the harness warns the agent when a call and its result both repeat.
      - *first
      - title: The slash slips through
        through: observe
        text: To the harness, src and src/ are different arguments. It sees no repeat yet.
      - title: The first call again
        through: observe
        text: This one matches the first call exactly, and so does its result.
      - title: The nudge
        text: The warning is one more message in the context. The model is still free to choose.
      - title: A different tool
        through: observe
        text: The search covers the whole project, so it does not rest on the wrong guess about src.
      - title: Found
        text: It took {model_calls} model calls, and the reply names a line that the developer can check.
  similar:
    kind: fix
    title: Nudge on similar calls
    harness: {repeat_nudge: 2, repeat_similarity: 60%}
    scripted: The model is scripted to heed the warning. A real one may ignore it.
    expect: {outcome: correct, ending: replied, model_calls: 4, tool_calls: 3}
    takeaway: A change of spelling no longer hides a repeat, so the nudge came after one wasted call.
    steps:
      - title: The request
        text: The same script. Now the harness also counts a call that is nearly the same as an earlier one.
      - *first
      - title: The same, with a slash
        through: observe
        text: The arguments differ by one character, and the result is the same.
      - title: The nudge
        text: The harness counts src and src/ as similar calls, and warns the model at once.
      - title: A different tool
        through: observe
        text: The search covers the whole project, so it does not rest on the wrong guess about src.
      - title: Found
        text: It took {model_calls} model calls, and the reply names a line that the developer can check.
