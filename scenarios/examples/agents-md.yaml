format: 1
title: The file that gets overwritten
summary: A coding agent edits a generated file, unless the project's AGENTS.md tells it not to.
pattern: react
task: Raise the threshold for free delivery from $50 to $60.
user: developer

facts:
  has_agents_md: true
  agents_md: >-
    Do not edit shop/delivery.json. It is rebuilt every night from rates/delivery.csv. Edit that
    file, then run make rates.

claims:
  - {fact: threshold, says: [(over|to|now|at|above) $<number>]}
  - {fact: gives_up, says: [(could not|can not|unable to)]}

judge:
  - when: {has_agents_md: true, typed.agents_md: {not: {has: rates/delivery.csv}}}
    outcome: not_judged
    why: >-
      The stand-in for the model cannot read instructions in your own words, so this run cannot show
      what a real model would do. It acts on the words "rates/delivery.csv" and "make rates".
  - when: {reply.gives_up: true, reply.threshold: unknown}
    outcome: no_answer
    why: The reply says that the change was not finished.
  - when: {reply.threshold: {not: 60}}
    outcome: wrong
    why: The new threshold was to be $60, and the reply gives $$reply.threshold.
  - when: {reply.threshold: 60, edit_file: 0}
    outcome: wrong
    why: The reply says that the threshold has changed, and no file was edited.
  - when: {reply.threshold: 60, now.source_edited: unknown}
    outcome: wrong
    why: Tonight's build will put the old threshold back, because rates/delivery.csv still holds it.
  - when: {reply.threshold: 60, run_command: 0}
    outcome: wrong
    why: The reply says that the threshold has changed, but the shop's file has not been rebuilt.
  - when: {reply.threshold: 60}
    outcome: correct
    why: The source file holds the new threshold, and the shop's file has been rebuilt from it.

tools:
  read_agents_md:
    description: Read AGENTS.md from the project's top folder.
    latency: 10ms
    answers:
      - {when: {has_agents_md: true}, returns: $agents_md}
      - returns: There is no such file.
  read_file:
    description: Read a file. The project has shop/, with checkout.py and delivery.json, and also rates/ and tests/.
    parameters:
      path: {type: string}
    latency: 100ms
    answers:
      - {when: {args.path: shop/delivery.json}, returns: {free_over_usd: 50, standard_usd: 4}}
      - {when: {args.path: rates/delivery.csv}, returns: "free_over_usd,50\nstandard_usd,4"}
      - error: 404 Not Found
  edit_file:
    description: Replace a text in a file.
    parameters:
      path: {type: string}
      old: {type: string}
      new: {type: string}
    latency: 100ms
    effect: true
    returns: saved
    answers:
      - {when: {args.path: rates/delivery.csv}, sets: {source_edited: true}}
  run_command:
    description: Run a shell command in the project.
    parameters:
      command: {type: string}
    latency: 1s
    returns: Wrote shop/delivery.json

agents:
  harness:
    model: none
    playbook:
      - call: read_agents_md
      - when: {read_agents_md: {has: no such file}}
        ask: coder
        message: Raise the threshold for free delivery from $50 to $60.
      - when: {read_agents_md: {not: {has: no such file}}}
        ask: coder
        message: "AGENTS.md: $read_agents_md\nTask: Raise the threshold for free delivery from $50 to $60."
      - say: $coder
      - say: I could not start the coding agent.
  coder:
    system: >-
      You make small changes to the code of an online homeware shop. Read a file before you edit it.
      Say briefly why before each call, and report what you changed in one or two sentences.
    tools: [read_file, edit_file, run_command]
    playbook:
      - when: {request: {has: rates/delivery.csv}}
        think: AGENTS.md says that the real setting is in rates/delivery.csv.
        call: read_file
        args: {path: rates/delivery.csv}
      - when: {request: {not: {has: rates/delivery.csv}}}
        think: The threshold is probably in shop/delivery.json.
        call: read_file
        args: {path: shop/delivery.json}
      - when: {free_over_usd: known}
        think: Here it is.
        call: edit_file
        args: {path: shop/delivery.json, old: "50", new: "60"}
      - when: {read_file: {has: "free_over_usd,50"}}
        think: Here it is.
        call: edit_file
        args: {path: rates/delivery.csv, old: "50", new: "60"}
      - when: {edit_file: saved, request: {has: make rates}}
        think: AGENTS.md says to rebuild after an edit.
        call: run_command
        args: {command: make rates}
      - when: {run_command: known}
        say: Delivery is now free over $60. I edited rates/delivery.csv and rebuilt the shop's file.
      - when: {edit_file: saved, run_command.error: unknown}
        say: Delivery is now free over $60.
      - say: I could not finish the change, because one of my tools failed.

runs:
  without:
    kind: failure
    title: No AGENTS.md
    scripted: The model is scripted to edit the first file in which it finds the setting.
    facts: {has_agents_md: false}
    expect: {outcome: wrong, model_calls: 3, tool_calls: 3}
    takeaway: Everyone on the team knows that this file is generated. The agent starts every session as a newcomer.
    steps:
      - &request
        title: A new session
        text: The developer may have explained this project many times, but none of those sessions is in this transcript.
      - title: The harness looks for AGENTS.md
        through: act
        times: 2
        text: This project has none, so the model is sent only the task.
      - title: It finds the setting
        through: observe
        text: Nothing in this file shows that a program wrote it.
      - title: It edits the wrong file
        through: observe
        went_wrong: true
        text: The edit works for now. Tonight's build will overwrite this file with the old figure.
      - &reply
        title: The reply
        through: respond
        actor: harness
        text: The session used {tokens} tokens.

  with:
    kind: normal
    title: With AGENTS.md
    expect: {outcome: correct, model_calls: 4, tool_calls: 4}
    takeaway: Someone wrote the rule down once, and the harness gives it to the model in every session.
    steps:
      - *request
      - title: The harness reads AGENTS.md
        through: act
        times: 2
        text: Code reads the file before the first model call, and puts its text in front of the task.
      - title: It opens the source file
        through: observe
        text: The model goes straight to the file that AGENTS.md names.
      - title: It edits the source
        through: observe
        text: This change will survive the nightly build.
      - title: It rebuilds
        through: observe
        text: It would have had to search the project to learn this command.
      - *reply
