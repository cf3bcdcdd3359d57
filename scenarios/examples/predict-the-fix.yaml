format: 1
title: Fix a failing test
summary: A coding agent is the same loop with other tools. Predict each action before you see it.
pattern: react
task: A test in my shop project has started to fail. Can you fix it?
user: developer

tools:
  run_tests:
    description: Run the project's tests, and report any failures.
    latency: 2s
  read_file:
    description: Read one file.
    parameters:
      path: {type: string}
    latency: 100ms
    returns: |
      def total(price, quantity):
          return price + quantity
  edit_file:
    description: Replace one piece of text in a file.
    parameters:
      path: {type: string}
      old: {type: string}
      new: {type: string}
    latency: 100ms
    effect: true
    returns: {path: basket.py, lines_changed: 1}

agents:
  coder:
    system: >-
      You fix bugs in a small Python project. You see its files only through your tools. Find the
      cause before you change anything, and make the smallest change that removes it. Never weaken
      a test to make it pass, and never report a fix that you have not seen work. Use one tool at a
      time, and say briefly why before each call. Finish with a short account of what you changed.
    script:
      - think: I do not know which test fails, or how. Running them will tell me.
        call: run_tests
        returns: "1 failed, 11 passed. test_total: total(price=5, quantity=3) in basket.py gave 8, expected 15."
      - needs: [gave 8]
        think: Three items at 5 should come to 15, so the test is right. I need to see that function.
        call: read_file
        args: {path: basket.py}
      - needs: [price + quantity]
        think: It adds where it should multiply, which explains the 8.
        call: edit_file
        args: {path: basket.py, old: price + quantity, new: price * quantity}
      - needs: [lines_changed]
        think: The edit is in, but I have not seen it work.
        call: run_tests
        returns: 12 passed.
      - needs: [12 passed]
        think: Everything passes, and nothing else was asked of me.
        say: Fixed. total() in basket.py added the price and the quantity, and now multiplies them. All 12 tests pass.

runs:
  normal:
    kind: normal
    title: Predict each action
    expect: {outcome: correct, ending: replied, model_calls: 5, tool_calls: 4, effects: 1}
    takeaway: One question predicts every move. Given only what is in the context, what is still missing?
    steps:
      - title: The request
        text: The agent has three tools, run_tests, read_file and edit_file. It has seen none of the project.
      - title: Run the tests
        through: act
        text: When nothing is known yet, the best action is one that needs no knowledge and returns some.
        question:
          ask: What is its first action?
          choices:
            - text: Read the broken file.
              why: Which file? Nothing in the context names one yet.
            - text: Run the tests.
              correct: true
              why: That needs no arguments, and will say what fails and where.
            - text: Ask which test fails.
              why: That would end the loop, to ask something that a tool can tell it.
      - title: 8, not 15
        text: The context now holds a file's name and a symptom.
      - title: Read the code
        through: act
        text: The path in this call came straight out of the last observation.
        question:
          ask: What does it do next?
          choices:
            - text: Read basket.py.
              correct: true
              why: It knows where the fault is, but has not seen the code.
            - text: Edit basket.py.
              why: An edit must quote the text to replace, and it has not seen any.
            - text: Run the tests again.
              why: Nothing has changed, so it would learn nothing.
      - title: There it is
        text: You have probably spotted the bug. The model has exactly the evidence that you have.
      - title: Change one character
        through: act
        text: The first two actions only looked. This one changes something.
        question:
          ask: And now?
          choices:
            - text: Make the test expect 8.
              why: The test would pass, and the shop would sell three items for 8.
            - text: Read the other files.
              why: The cause is in plain view. More reading would only lengthen the context.
            - text: Change the + to a *.
              correct: true
              why: The symptom and the code agree, so there is enough to act on.
      - title: Edited
        text: Read this result closely. What does it prove?
      - title: Run the tests again
        through: act
        text: It is the very same call as the first, and worth making because the code has changed since.
        question:
          ask: The edit went in. What comes next?
          choices:
            - text: Report that it is fixed.
              why: The result says only that a line changed. It does not say that the code works.
            - text: Run the tests again.
              correct: true
              why: Until it observes a pass, the fix is a guess.
            - text: Read basket.py again.
              why: That would show the new text, and not whether it works.
      - title: All green
        text: Now the context holds evidence that the goal is met.
      - title: Done
        through: respond
        text: Four turns call a tool, and the fifth replies. That makes {model_calls} model calls.
        question:
          ask: Every test passes. What is its last move?
          choices:
            - text: Reply, and call no tool.
              correct: true
              why: That is how a model ends the loop.
            - text: Call a tool that stops the loop.
              why: Some agents have such a tool. This one has only the three.
            - text: None, as the harness sees the pass.
              why: The harness does not read results. It hands them to the model.
