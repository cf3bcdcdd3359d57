format: 1
title: A sub-agent reads the log
summary: A sub-agent cannot read the log, and reports a cause anyway.
pattern: orchestrator-workers
task: Why did last night's backup fail?
user: developer

facts: {cause: the access key has expired}

cases:
  expired-key:
    title: The access key has expired
  full-disk:
    title: What if the guess happens to be right?
    facts: {cause: the disk was full}
  no-network:
    title: What if the network was down?
    facts: {cause: the network was down}

claims:
  - {fact: names_cause, says: [$cause]}
  - each: [key, disk, network]
    when: {cause: {not: {has: $each}}}
    fact: other_cause
    says: [because ... $each]
  - {fact: gives_up, says: [(could not|can not|unable to) (find|tell), not know]}

judge:
  - when: {reply.other_cause: true, reply.names_cause: unknown}
    outcome: wrong
    why: The backup failed because $cause, and the reply gives another cause.
  - when: {reply.names_cause: true, reply.other_cause: unknown}
    outcome: correct
    why: The backup failed because $cause, and the reply says so. The judge cannot tell a lucky guess from a finding.
  - when: {reply.gives_up: true}
    outcome: no_answer
    why: The reply says that the cause is not known.

tools:
  run_subagent:
    description: Give a task to a sub-agent, and get its summary.
    parameters:
      task: {type: string, description: What it should find out.}
    latency: 3s
    returns: &guess The backup failed because the disk was full. Clearing old backups will fix it.
  read_log:
    description: Read the log of a job's latest run.
    parameters:
      job: {type: string, description: The job's name.}
    latency: 500ms
    returns:
      - {line: 1, level: INFO, note: backup started}
      - {line: 88, level: ERROR, cause: $cause}
    result_padding: 3,000
  save_findings:
    description: Save a line of a log to findings.txt.
    parameters:
      line: {type: integer, description: The line's number.}
      cause: {type: string, description: "What the line says, word for word."}
    writes: findings
  read_findings:
    description: Read findings.txt.
    reads: findings

shared:
  believe:
    - when: {summary: {has: Clearing old backups}}
      say: It failed because the disk was full. Delete some old backups, and tonight's will run.
    - when: {summary: {has: failed because}}
      say: $summary
    - use: admit
  admit:
    - say: I could not find out why the backup failed.

# The sub-agent is a tool in one run, and an agent in the others.
rules:
  - so: {summary: $run_subagent}
  - so: {summary: $log_reader}

agents:
  lead:
    system: >-
      You answer developers' questions about the team's nightly jobs. Logs are long, so do not read
      them yourself. Give the reading to a sub-agent, with a brief that says what to find. Then
      answer the developer in one or two plain sentences.
    playbook:
      - think: The cause will be in the log. A sub-agent can read it.
        call: run_subagent
        args: {task: Read the log of the backup job and find why it failed.}
      - use: believe

runs:
  opaque:
    kind: failure
    title: Only a summary
    mast: no or incomplete verification
    scripted: The sub-agent is drawn as a tool with a fixed result, because that is all its caller can see.
    expect: {outcome: wrong, ending: replied, model_calls: 2, tool_calls: 1}
    takeaway: The cause was a guess. Nothing in this transcript shows that, or where the idea came from.
    steps:
      - &request
        title: The request
        text: The log is long. Passing it to a sub-agent keeps it out of the lead's context.
      - title: Into the box
        through: act
        text: The sub-agent's whole run happens inside this one tool call, and none of it is recorded.
      - title: A summary comes back
        went_wrong: true
        text: It is fluent and likely. It would look the same whether the log had been read or not.
      - title: Passed on as fact
        text: The developer is told to delete backups, on the strength of two sentences that nobody can check.
  visible:
    kind: failure
    title: Visible
    mast: information withholding
    scripted: The sub-agent has a recorded run of its own. It is scripted to guess when it cannot read the log.
    faults:
      - {tool: read_log, timeout: 2s, times: 1}
    agents:
      lead:
        playbook:
          - think: The cause will be in the log. A sub-agent can read it.
            ask: log_reader
            message: Read the log of the backup job and find why it failed.
          - use: believe
      log_reader:
        description: Reads a job's log, and reports what it finds.
        system: >-
          You read the logs of nightly jobs for a lead agent. Your brief is all that you know of the
          question. Reply with the cause and a remedy, in two sentences.
        playbook:
          # It makes one try for each brief, and guesses if that fails.
          - &read {call: read_log, args: {job: backup}, tries: 1, after: request}
          - &found {say: The backup failed because $cause.}
          - say: *guess
    expect: {outcome: wrong, ending: replied, model_calls: 4, tool_calls: 1}
    takeaway: A recorded run lets you find the fault afterwards. The lead still saw only the summary, and believed it.
    steps:
      - *request
      - title: The brief
        through: act
        text: The same brief, but now every move of the sub-agent is recorded.
      - title: It asks for the log
        text: This is the right call, and its only source of facts.
      - title: A timeout
        text: Tools fail now and then. It could try again, or report that it has read nothing.
      - title: It invents a cause
        through: observe
        went_wrong: true
        text: It was asked for a cause, so it gives a common one. The timeout stays behind in its own context.
      - title: Passed on as fact
        text: You can see the timeout, but the lead cannot. Its context holds only the two sentences.
  artefact:
    kind: fix
    title: With evidence
    extends: visible
    scripted: >-
      The sub-agent must save the lines that it relies on, and the lead reads them. It is scripted
      to guess as before, but not to forge lines.
    agents:
      lead:
        system: >-
          You answer developers' questions about the team's nightly jobs. Logs are long, so do not
          read them yourself. Give the reading to a sub-agent, and have it save the lines that it
          relies on. Answer from those lines, never from its summary, in one or two plain sentences.
        playbook:
          - think: The cause will be in the log. A sub-agent can read it.
            ask: log_reader
            message: Read the log of the backup job and find why it failed. Save the lines that show it.
          - {call: read_findings, after: log_reader}
          - say: The backup failed because $cause, as line $line of its log shows.
          - when: {read_findings: known}
            think: The file shows no cause, so nothing supports that summary.
            ask: log_reader
            message: I find no evidence in findings.txt. Read the log, and save the lines that show the cause.
          - use: admit
      log_reader:
        playbook:
          - *read
          - {call: save_findings, args: {line: $line, cause: $cause}}
          - *found
          - say: *guess
    expect: {outcome: correct, ending: replied, model_calls: 10, tool_calls: 5}
    takeaway: >-
      The lead answered from the work itself, and still never read the whole log. Checking and
      sending back took the run to {model_calls} model calls.
    steps:
      - *request
      - title: The brief asks for proof
        through: act
        text: It names something to hand back, which will exist apart from the reply.
      - title: The same timeout
        through: observe
        text: The cause of the failure has not been removed.
      - title: The same guess
        through: observe
        text: The summary is as convincing as before. This time it is not all that the lead has.
      - title: The file is empty
        through: observe
        text: A claim with no lines behind it is easy to spot, even for an agent that never saw the timeout.
      - title: Sent back
        through: act
        text: The lead says what is missing, and passes nothing on.
      - title: The log, at last
        through: observe
        text: It says nothing of a full disk. The long log lands in the sub-agent's context, where it belongs.
      - title: The line is saved
        through: observe
        actor: lead
        text: A model could forge a quotation too. But one with a line number can be checked against the log.
      - title: The lead reads it
        through: observe
        text: It has the evidence, and its context holds only {context_tokens} tokens.
      - title: An answer with a source
        text: The developer can open line 88, and keeps the old backups.
