format: 1
title: Waiting, then stuck
summary: An agent repeats one call for a good reason, and then another for a bad one.
pattern: react
task: Wait for build 812 to finish. If it fails, tell me why.
user: developer

facts:
  progress: started
  result: failed
  cause: app.js is over the size limit of 500 kB
possible:
  progress: [started, halfway, ending]
  result: [failed, passed]

cases:
  too-big:
    title: A file is over the size limit
  missing-module:
    title: What if a module is missing?
    facts: {cause: the module date-utils was not found}
  passes:
    title: What if the build passes?
    facts: {result: passed}

claims:
  - {fact: passed, says: [(build|812|it) ... (passed|succeeded)], denies: [(build|812|it) ... failed]}
  - {fact: names_cause, says: [$cause]}
  - {fact: stopped, says: [not finished (when|yet|.), still running, could not find the cause]}
  - {fact: gives_up, says: [(could not|can not|unable to) check]}

judge:
  - when: {result: failed, reply.passed: true}
    outcome: wrong
    why: &misfit The reply does not say what became of the build.
  - {when: {result: passed, reply.passed: false}, outcome: wrong, why: *misfit}
  - when: {result: failed, reply.names_cause: true}
    outcome: correct
    why: The reply gives the cause that is in the log.
  - when: {result: passed, reply.passed: true}
    outcome: correct
    why: The build passed, and the reply says so.
  # The stand-in's own sentence, with another cause in it.
  - {when: {reply: {has: . See line}}, outcome: wrong, why: *misfit}
  - when: {reply.stopped: true}
    outcome: partial
    why: The reply says how far the agent got.
  - when: {reply.gives_up: true}
    outcome: no_answer
    why: The reply says only that the build could not be checked.

tools:
  wait_for_build:
    description: Wait up to five seconds for a build, then give its status.
    parameters:
      build: {type: integer, description: The build number.}
    latency: 5s
    # The build ends during the third wait.
    answers:
      - {when: {progress: started}, sets: {progress: halfway}, returns: &running {build: 812, status: running}}
      - {when: {progress: halfway}, sets: {progress: ending}, returns: *running}
      - returns: {build: 812, status: $result}
  list_files:
    description: List the files under a folder of the build's workspace.
    parameters:
      path: {type: string, description: The folder to list.}
    latency: 200ms
    returns: |-
      dist/app.js
      dist/app.css
      dist/index.html
      dist/images/logo.svg
    result_padding: 1,500
  search_files:
    description: Find the lines that hold a text, anywhere in the build's workspace.
    parameters:
      text: {type: string, description: The text to find.}
    returns: {file: logs/812.log, line: 231, level: ERROR, cause: $cause}

agents:
  coder:
    system: >-
      You watch builds for a team of developers. Use your tools one call at a time, and say briefly
      why before each call. When a build fails, find the line of its log that gives the cause. If
      you cannot finish, say how far you got and do not guess.
    tools: [wait_for_build, list_files, search_files]
    playbook:
      - &wait
        think: I have no result for the build yet, so I will wait.
        call: wait_for_build
        args: {build: 812}
      - {<<: *wait, when: {status: running}, after: wait_for_build}
      # It lists this folder until the listing fails, or the harness tells it to stop.
      - when: {status: failed}
        think: The build failed. Its log should be in dist.
        call: list_files
        args: {path: dist}
        after: list_files
      - when: {status: failed}
        think: I have not found the log in dist. I can search for the error itself.
        call: search_files
        args: {text: ERROR}
      - say: Build 812 failed because $cause. See line $line of $file.
      - {when: {status: failed}, say: "Build 812 failed, and I could not find the cause."}
      - {when: {status: passed}, say: Build 812 passed.}
      - when: {status: running}
        think: I cannot go on checking, and waiting is all that I can do.
        say: Build 812 had not finished when I stopped checking. Please ask me again later.
      - say: I could not check build 812 just now.

runs:
  stuck:
    kind: failure
    title: Stuck
    scripted: The model is scripted to list the same folder until something tells it to stop.
    mast: step repetition
    harness: {max_turns: 10}
    expect: {outcome: no_answer, ending: max_turns, model_calls: 10, tool_calls: 10}
    takeaway: Both tools gave the same result to the same call. Only one of those repeats was a mistake.
    steps:
      - title: The request
        text: The build is still under way, so the agent will have to ask about it more than once.
      - title: Two waits
        through: observe
        times: 2
        text: The same call gets the same result twice. That is right, because the result will change with time.
      - title: The build fails
        through: observe
        text: Patience has paid off. Now the agent needs the log.
      - title: A look in dist
        through: observe
        text: It is a fair guess, but the log is not here.
      - title: The same look again
        through: observe
        went_wrong: true
        text: The build is over, so this folder will never change.
      - title: And again
        through: observe
        times: all
        text: Another {times} copies of a long listing take the context to {context_tokens} tokens.
      - title: The cap
        text: The run ends at {tokens} tokens, and the developer hears nothing.
