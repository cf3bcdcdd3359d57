format: 1
title: Fifteen turns
summary: An agent reads 14 logs, one a turn. See where the money goes, and what each saving saves.
pattern: react
task: Did any of the nightly backups from 1 to 14 Sep fail, and why?
user: engineer

about: day
facts:
  result.1: passed
  result.2: passed
  result.3: passed
  result.4: disk full
  result.5: passed
  result.6: passed
  result.7: passed
  result.8: passed
  result.9: passed
  result.10: passed
  result.11: disk full
  result.12: passed
  result.13: passed
  result.14: passed
possible:
  result: [passed, disk full, network down]

cases:
  two-failures:
    title: The disk was full on two nights
  last-night:
    title: What if the last night failed too?
    facts: {result.14: network down}
  all-passed:
    title: What if every backup passed?
    facts: {result.4: passed, result.11: passed}

# Each night has a note, which is empty if it passed. The report needs all 14.
rules:
  - each: &nights [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]
    when: {result.$each: {not: passed}}
    so: {note.$each: " The backup of $each Sep failed ($result.$each).", any_failed: true}
  - {each: *nights, when: {result.$each: passed}, so: {note.$each: ""}}
  - so:
      notes: "$note.1$note.2$note.3$note.4$note.5$note.6$note.7\
        $note.8$note.9$note.10$note.11$note.12$note.13$note.14"
  - {when: {any_failed: true}, so: {report: "Yes.$notes The other nights passed."}}
  - {when: {notes: known}, so: {report: "No, all 14 nights passed."}}

claims:
  - each: *nights
    fact: failed.$each
    says: [$each (th|st|nd|rd|) (Sep|September) failed, failed on (the|) $each]
  - fact: any_failed
    says: ["yes (.|,)"]
    denies: [all (14|fourteen|the|) (nights|backups) (passed|succeeded), none ... failed, no backups failed]
  - {fact: gives_up, says: [not have a result, (could not|can not|unable to)]}

judge:
  - each: *nights
    when: {result.$each: {not: {has: [passed, full, down, failed, error, timed out, timeout, denied, expired, missing, lost, crashed]}}}
    outcome: not_judged
    why: >-
      The stand-in for the model takes any result but "passed" for a failure, and the judge cannot
      tell whether "$result.$each" is one.
  - when: {any_failed: true, reply.any_failed: false}
    outcome: wrong
    why: &other_answer "The logs give another answer: $report"
  - {when: {any_failed: unknown, reply.any_failed: true}, outcome: wrong, why: *other_answer}
  - {each: *nights, when: {result.$each: passed, reply.failed.$each: true}, outcome: wrong, why: *other_answer}
  - when: {reply: {has: $report}}
    outcome: correct
    why: &agrees The reply agrees with all 14 logs.
  - {when: {any_failed: unknown, reply.any_failed: false}, outcome: correct, why: *agrees}
  # The stand-in's own report, with a night left out or a false cause.
  - {when: {reply: {has: ). The other nights passed}}, outcome: wrong, why: *other_answer}
  - when: {reply.gives_up: true}
    outcome: no_answer
    why: The reply says that some results are missing.

tools:
  read_log:
    description: Read the full log of one night's backup. Its first line is the result.
    parameters:
      day: {type: integer, description: The day of the month.}
    latency: 200ms
    result_padding: 500
    answers:
      - {each: *nights, when: {args.day: $each}, returns: {day: $each, result: $result.$each}}
      - error: "404 Not Found: no log for that day"

agents:
  checker:
    system: >-
      You answer questions on the nightly backups of a small firm's servers. Today is 15 Sep. Read
      the log for every night that you are asked about, one call at a time, and never assume that a
      night passed. Report each failure with its date and its cause, in two or three plain sentences.
    keeps: [result.1, result.2, result.3, result.4, result.5, result.6, result.7,
            result.8, result.9, result.10, result.11, result.12, result.13, result.14]
    playbook:
      - think: >-
          There are 14 logs to read, from 1 to 14 Sep. I will take them in order, starting with the
          first night.
        call: read_log
        args: {day: 1}
      - each: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]
        think: >-
          The log for $day Sep says "$result", and I will keep that for my report. Next is the log
          for $each Sep.
        call: read_log
        args: {day: $each}
      - &answer
        think: I have the results of all 14 nights, so I can report on them.
        say: $report
      - say: I do not have a result for every night, so I cannot give you a full report.

runs:
  fifteen:
    kind: normal
    title: 15 calls
    harness: {context_window: 10000, prompt_cache: false}
    expect: {outcome: correct, ending: replied, model_calls: 15, tool_calls: 14}
    takeaway: Every turn added the same amount to the context, so every call cost more than the one before.
    steps:
      - title: The request
        text: Caching is turned off here, so every token costs the full price. The context starts at {context_tokens} tokens. Each log will add its result, and a lot of other text that is drawn as striped padding.
      - title: Call 1
        through: observe
        text: One turn costs {cost}. It is tempting to multiply that by 15.
      - title: Calls 2 to 5
        through: observe
        times: 4
        text: The bill is {cost}. Each call has re-read every log before it.
      - title: Calls 6 to 10
        through: observe
        times: 5
        text: Twice the calls, and the bill is {cost}. The context holds {context_tokens} tokens.
        question:
          ask: The next five calls do the same kind of work as the first five. What will they cost?
          choices:
            - text: About the same as the first five.
              why: They fetch as much, but each also re-reads all that the first five fetched.
            - text: Less, as the model knows the task by now.
              why: The model remembers nothing between calls. It is sent everything again.
            - text: Several times as much as the first five.
              correct: true
              why: Each of them starts with five more logs in its prompt.
      - title: Calls 11 to 14
        through: observe
        times: 4
        text: The last log arrives. The first has now been paid for 13 times.
      - title: Call 15
        through: respond
        text: It has read {input_tokens} tokens in all, though its context ends at only {context_tokens}.

  one:
    kind: normal
    title: 1 call
    harness: {prompt_cache: false}
    scripted: Code has put all 14 logs in the system prompt, so the model is scripted to answer at once.
    agents:
      checker:
        system: >-
          You answer questions on the nightly backups of a small firm's servers. Today is 15 Sep.
          Report each failure with its date and its cause, in two or three plain sentences. The logs
          follow. 1 Sep: $result.1. 2 Sep: $result.2. 3 Sep: $result.3. 4 Sep: $result.4.
          5 Sep: $result.5. 6 Sep: $result.6. 7 Sep: $result.7. 8 Sep: $result.8.
          9 Sep: $result.9. 10 Sep: $result.10. 11 Sep: $result.11. 12 Sep: $result.12.
          13 Sep: $result.13. 14 Sep: $result.14.
        system_padding: 7000
        playbook: [*answer]
    expect: {outcome: correct, ending: replied, model_calls: 1, tool_calls: 0}
    takeaway: When you know in advance what to fetch, fetch it with code. A loop is for when one result decides the next step.
    steps:
      - title: The request
        text: The same 14 logs are already in the prompt, which holds {context_tokens} tokens.
      - title: One reading
        text: Each log is read once, and paid for once.
      - title: The same answer
        text: It took {wall_clock} and cost {cost}, leaving out the time that code took to fetch the logs.

  no-thoughts:
    kind: fix
    title: No thoughts
    harness: {drop_thoughts: true, prompt_cache: false}
    expect: {outcome: correct, ending: replied, model_calls: 15, tool_calls: 14}
    takeaway: The script makes the same choices without its thoughts. A real model may not, so this shows the saving and not the risk.
    steps:
      - title: The request
        text: The same script, but the model writes only its tool calls.
      - title: Call 1
        through: observe
        text: A bare call is {output_tokens} output tokens. Writing is the slow part, so it comes back sooner.
      - title: Calls 2 to 14
        through: observe
        times: all
        text: The logs pile up as before. You can no longer see what the model made of each one.
      - title: Call 15
        text: It wrote {output_tokens} tokens in all, and still read {input_tokens}.

  summarised:
    kind: fix
    title: Summarised
    harness: {context_window: 10000, compact_at: 27%, prompt_cache: false}
    expect: {outcome: correct, ending: replied, tool_calls: 14}
    takeaway: Summaries stop the context from growing. Each is a billed call, and whatever it leaves out is gone.
    steps:
      - title: The request
        text: The harness will summarise old turns whenever the prompt passes about a quarter of a small context window.
      - title: The logs pile up
        through: observe
        times: 5
        text: Nothing is different yet. The context has reached {context_tokens} tokens.
      - title: The first summary
        through: guard
        text: An extra call keeps each old log's result and drops its bulk. The context falls to {context_tokens} tokens.
      - title: Grow, then shrink
        through: guard
        times: all
        text: It happens {times} more times. No call has to read more than a few whole logs.
      - title: The same answer
        through: respond
        text: It took {model_calls} calls and cost {cost}. It is right because the summaries kept every result.

  cached:
    kind: fix
    title: Cached
    expect: {outcome: correct, ending: replied, model_calls: 15, tool_calls: 14}
    takeaway: Caching changes the price of re-reading, and nothing that the model sees. The context is as long as ever.
    steps:
      - title: The request
        text: Caching is left on, as it is by default. The provider will keep the start of each prompt, and charge less when it is sent again unchanged.
      - title: Calls 1 to 3
        through: observe
        times: 3
        text: Nothing has come from the cache yet. The repeated part is still shorter than the provider's minimum.
      - title: Call 4
        through: observe
        text: This prompt starts just as the last one did, so {cached_tokens} tokens are billed at the cached price.
      - title: Calls 5 to 14
        through: observe
        times: all
        text: A transcript that only grows at its end suits a cache. Little but the newest turn is at full price.
      - title: Call 15
        through: respond
        text: Of {input_tokens} input tokens, {cached_tokens} were cached. The run cost {cost}.
