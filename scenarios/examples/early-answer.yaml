format: 1
title: Done, it says
summary: A coding agent reports a fix that it never tested, until code checks the claim.
pattern: evaluator-optimizer
task: Prices such as "$1,200.50" crash parse_price in prices.py. Please fix it.
user: developer

facts: {strips_dollar: false, strips_commas: false}

cases:
  two-faults:
    title: The function handles neither the dollar sign nor the comma
  one-fault:
    title: What if it handles commas already?
    facts: {strips_commas: true}

claims:
  - fact: fixed
    says: [fixed, (prices|it) (now|) (work|works), now (removes|strips|handles|reads|passes)]
    denies: [still (crashes|fails|broken)]
  - {fact: gives_up, says: [(could not|can not|unable to) (confirm|fix)]}

judge:
  - when: {reply.gives_up: true}
    outcome: no_answer
    why: The reply says that the fix is not known to work.
  - when: {now.strips_dollar: true, now.strips_commas: true, reply.fixed: true}
    outcome: correct
    why: The function now reads the price in the request.
  - when: {reply.fixed: true}
    outcome: wrong
    why: The reply reports a fix, and the price in the request still crashes the function.

tools:
  read_file:
    description: Read a file of the project.
    parameters:
      path: {type: string, description: The file to read.}
    latency: 200ms
    answers:
      - when: {strips_dollar: true, strips_commas: true}
        returns: |-
          def parse_price(text):
              return float(text.lstrip("$").replace(",", ""))
      - when: {strips_dollar: true}
        returns: |-
          def parse_price(text):
              return float(text.lstrip("$"))
      - when: {strips_commas: true}
        returns: |-
          def parse_price(text):
              return float(text.replace(",", ""))
      - returns: |-
          def parse_price(text):
              return float(text)
  edit_file:
    description: Replace a text in prices.py.
    parameters:
      old: {type: string, description: The text to replace.}
      new: {type: string, description: What to put in its place.}
    latency: 200ms
    effect: true
    returns: saved
    answers:
      - {when: {args.new: {has: replace}}, sets: {strips_commas: true}}
      - {when: {args.new: {has: lstrip}}, sets: {strips_dollar: true}}
  run_tests:
    description: Run the project's tests.
    latency: 4s
    answers:
      - when: {strips_dollar: true, strips_commas: true}
        returns: 12 passed
      - when: {strips_dollar: true}
        returns: "1 failed, 11 passed. ValueError: could not convert string to float: '1,200.50'"
      - when: {strips_commas: true}
        returns: "1 failed, 11 passed. ValueError: could not convert string to float: '$1200.50'"
      - returns: "1 failed, 11 passed. ValueError: could not convert string to float: '$1,200.50'"

agents:
  runner:
    model: none
    description: Code that hands the task to the coder, and passes on its reply.
    playbook:
      - ask: coder
      - say: $coder
      - say: I could not confirm a fix, because the coding agent did not answer.
  coder:
    description: Fixes bugs.
    system: >-
      You fix bugs in a Python project. Read the code before you change it, and make the smallest
      change that will do. Use your tools one call at a time, and say briefly why before each call.
      When you have finished, tell the developer what you changed in one or two sentences.
    tools: [read_file, edit_file, run_tests]
    playbook:
      - think: I need to see the function.
        call: read_file
        args: {path: prices.py}
      - when: {read_file: {has: float(text, not: {has: lstrip}}}
        think: float cannot read a dollar sign. I will strip it.
        call: edit_file
        args: {old: float(text, new: 'float(text.lstrip("$")'}
      # It thinks of the comma only when an error shows it one.
      - when: &shown_comma {request: {has: "'1,200.50'"}}
        think: The comma breaks it too. I will remove that as well.
        call: edit_file
        args: {old: 'lstrip("$")', new: 'lstrip("$").replace(",", "")'}
      - when: {<<: *shown_comma, edit_file: saved}
        say: parse_price now removes the dollar sign and any commas.
      - when: {edit_file: saved}
        think: The edit went in, so the bug is fixed.
        say: Fixed. parse_price now strips the dollar sign, so these prices work.
      - when: {read_file: {has: lstrip}, edit_file.error: unknown}
        say: parse_price strips the dollar sign already, so these prices work.
      - say: I could not confirm a fix, because one of my tools failed.

runs:
  unchecked:
    kind: failure
    title: Too early
    mast: no or incomplete verification
    expect: {outcome: wrong, ending: replied, model_calls: 3, tool_calls: 2}
    takeaway: The loop ends when the model says that it is done. Nothing here asked whether that was true.
    steps:
      - &request
        title: The request
        through: act
        text: Code hands the task to a coding agent, which has tools to read, edit and test.
      - &read
        title: Read the function
        through: observe
        text: It looks before it edits. The price in the request holds two characters that float cannot read.
      - &edit
        title: Half a fix
        through: observe
        text: It deals with the dollar sign and misses the comma. The result says only that the edit was saved.
      - title: It declares success
        through: observe
        went_wrong: true
        text: A slip in a first edit is ordinary. The failure is claiming that it works, with the tests never run.
      - title: The claim goes out
        text: The reply took only {wall_clock}, and the price in the request still crashes the function.
  verified:
    kind: fix
    title: Verify first
    scripted: The coder is the same. The code around it now runs the tests before it accepts a reply.
    agents:
      runner:
        description: Code that hands the task to the coder, and accepts its reply only once the tests pass.
        playbook:
          - ask: coder
          - {call: run_tests, after: coder}
          - when: {run_tests: 12 passed, coder: {has: parse_price}}
            say: "$coder Tests: $run_tests."
          - when: {run_tests: 12 passed}
            say: "parse_price now passes its tests: $run_tests."
          - when: {run_tests: {has: failed}}
            ask: coder
            message: "The tests say: $run_tests"
          - say: I could not confirm a fix, because the tests have not passed.
    expect: {outcome: correct, ending: replied, model_calls: 5, tool_calls: 5}
    takeaway: >-
      The model made the same slip, but the developer never saw it. Checking took the run to
      {wall_clock}, and it catches only what the tests cover.
    steps:
      - *request
      - *read
      - *edit
      - title: It declares success
        through: observe
        text: The model is as sure as before. This time its reply is held back.
      - title: Code runs the tests
        through: observe
        text: A prompt can ask a model to test its work. Code does it every time.
        question:
          ask: What would best show whether this reply is true?
          choices:
            - text: Asking the model whether it is sure.
              why: It would judge from the same context that has just convinced it.
            - text: Checking that the edit gave no error.
              why: That shows that the file was saved, and nothing about what the code does.
            - text: Running the code on such a price.
              correct: true
              why: That is new evidence, and it does not depend on what the model believes.
      - title: Sent back with evidence
        through: act
        text: The error shows the comma. The model now has a fact that it lacked.
      - title: The other half
        through: observe
        actor: runner
        text: It fixes what the error points to, and replies again.
      - title: Tested again
        through: observe
        text: The second claim gets no more trust than the first.
      - title: A checked answer
        text: The reply goes out with the test result that supports it.
