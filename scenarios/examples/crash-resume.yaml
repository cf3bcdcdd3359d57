format: 1
title: Crash and resume
summary: A worker dies in the middle of a job, and its replacement carries on from the JSONL log.
pattern: react
task: Book the small room for 3 pm and invite the design team.
user: organiser

tools:
  append_log:
    description: Add one line of JSON to the session's log on disk.
    latency: 10ms
    writes: log
    returns: saved
  log_key:
    description: Add a line to the same log, with the key of a call that is about to be made.
    latency: 10ms
    writes: log
    returns: saved
  read_log:
    description: Read the session's log, as a list with one item for each line.
    latency: 10ms
    reads: log
  book_room:
    description: Book a meeting room.
    latency: 600ms
    effect: true
    idempotency_key: key
    returns: &booking {booking: B-31, status: confirmed}
  send_invite:
    description: Invite a team to a booked room.
    latency: 500ms
    effect: true
    returns: &invited {invitation: I-77, people: 6}

agents:
  supervisor:
    model: none
    script:
      - call: append_log
        args: {role: user, text: Book the small room for 3 pm and invite the design team.}
      - ask: worker
        message: Start on session s-19.
        on_error: &restart
          - {ask: worker, fresh: true, message: Start on session s-19.}
      - repeat: 4
        until_seen: "Done:"
        turns:
          - {ask: worker, message: Next pass., on_error: *restart}
      - needs: ["Done:"]
        say:
  worker:
    model: none
    script:
      - repeat: 8
        turns:
          - &load
            if_seen: Next pass
            else:
              - call: read_log
          - if_seen: '"role": "user"'
            then:
              - ask: model
              - if_seen: "Done:"
                then:
                  - say:
                else:
                  - if_seen: "Action: send_invite"
                    then: &invite
                      - call: send_invite
                        args: {team: design, booking: B-31}
                      - needs: [I-77]
                        call: append_log
                        args: {role: tool, call: "send_invite(design, B-31)", result: *invited}
                        on_error: continue
                      - &report
                        if_seen: "Error:"
                        then:
                          - say:
                        else:
                          - say: Pass finished.
                    else:
                      - needs: ["Action: book_room"]
                        call: book_room
                        args: {room: small, at: "15:00"}
                      - &log_booking
                        needs: [B-31]
                        call: append_log
                        args: {role: tool, call: "book_room(small, 15:00)", result: *booking}
                        on_error: continue
                      - *report
            else: &no_request
              - needs: ['"role": "user"']
                say:
  model:
    fresh: true
    system: >-
      You arrange meetings. You are sent a request and everything that has been done about it so
      far. Reply with the one next step, as "Action:" and a call. The calls are book_room(room, at)
      and send_invite(team, booking). Never repeat a step that has a result. When nothing is left
      to do, reply with "Done:" and one sentence for the organiser.
    script:
      - repeat: 8
        turns:
          - if_seen: I-77
            then:
              - say: "Done: the small room is booked for 3 pm, and the six people in the design team are invited."
            else:
              - if_seen: B-31
                then:
                  - say: "Action: send_invite(design, B-31)"
                else:
                  - say: "Action: book_room(small, 15:00)"

runs:
  no-crash:
    kind: normal
    title: No crash
    expect: {outcome: correct, model_calls: 3, effects: 2}
    takeaway: The log was written after every result, and the results were never read back. It is there for a worse day.
    steps:
      - &logged
        title: The request is logged
        through: observe
        text: Before any work starts, the request becomes the first line of a file. The supervisor's only other job is to keep a worker running.
      - &start
        title: A worker starts
        through: observe
        text: The worker is the process that runs the loop. It always begins by loading the log into its memory.
      - &book
        title: The room is booked
        through: observe
        actor: book_room
        text: The model picks the step and the worker runs it. For a moment, the harness knows of the booking only in that worker's memory.
      - &saved
        title: The result is logged
        through: observe
        text: One line is added to the end of the file. Earlier lines are never rewritten, so a crash can damage only the last.
      - title: The second pass
        through: observe
        actor: append_log
        text: The worker still has the transcript in memory, so it sends that to the model, and then sends the invitation.
      - &done
        title: The job is done
        through: respond
        actor: supervisor
        text: One booking and one invitation, in {model_calls} model calls.

  resumed:
    kind: normal
    title: Crash, resume
    faults:
      - {agent: worker, times: 1, error: process killed}
    expect: {outcome: correct, model_calls: 3, effects: 2}
    takeaway: The process died and no work was repeated. The model cannot tell a transcript read from disk from one held in memory.
    steps:
      - *logged
      - *start
      - *book
      - *saved
      - title: The worker dies
        through: observe
        text: Its memory is gone, and the transcript with it. The room is booked, but nobody has been invited.
      - title: A new worker reads the log
        through: observe
        text: It gets the same bare order as the first worker did. The request and the booking both come back from disk.
      - title: The model carries on
        through: respond
        text: Nobody tells it of the crash. It sees a booking with no invitation, and that is enough to choose the next step.
        question:
          ask: The model is about to be sent what the log holds. What will it ask for?
          choices:
            - text: The room, since the job has started again.
              why: The process started again, but the transcript did not. It shows the booking.
            - text: The invitation, since the room is booked.
              correct: true
              why: The next step follows from the transcript, wherever that has been kept.
            - text: Nothing, since it has lost its train of thought.
              why: It never had one to lose. Every call starts from the prompt alone.
      - title: The invitation goes out
        through: observe
        actor: append_log
        text: The new worker adds to the same file, so the job could survive another crash.
      - *done

  lost-line:
    kind: failure
    title: Lost line
    faults:
      - {tool: append_log, after: 1, times: 1, error: process killed before the line was written}
    expect: {outcome: wrong, model_calls: 4, effects: 3}
    takeaway: A resumed run knows only what was written down. Any action that was done but not logged will be done again.
    steps:
      - *logged
      - *start
      - *book
      - &early
        title: It dies a moment earlier
        went_wrong: true
        through: observe
        actor: supervisor
        text: This time the crash falls between the action and its record. The world has changed, and the log has not.
      - &short
        title: The log is a line short
        through: observe
        text: The new worker finds only the request. Nothing in the file suggests that a line is missing.
      - title: Booked twice
        through: observe
        actor: book_room
        text: Given that transcript, booking the room is the right move. The booking system acts on it a second time.
      - &rest
        title: The rest goes as usual
        through: observe
        actor: send_invite
        text: This time the result is logged, so the next pass moves on to the invitation.
      - title: It looks like success
        through: respond
        actor: supervisor
        text: The reply mentions one booking, because the transcript holds one. There were {effects} side effects where two were wanted.

  same-key:
    kind: fix
    title: Safe to repeat
    extends: lost-line
    agents:
      worker:
        script:
          - repeat: 8
            turns:
              - *load
              - if_seen: '"role": "user"'
                then:
                  - ask: model
                  - if_seen: "Done:"
                    then:
                      - say:
                    else:
                      - if_seen: "Action: send_invite"
                        then: *invite
                        else:
                          - if_seen: k-81c4
                            else:
                              - call: log_key
                                args: {role: intent, call: "book_room(small, 15:00)", key: k-81c4}
                          - needs: ["Action: book_room"]
                            call: book_room
                            args: {room: small, at: "15:00", key: k-81c4}
                          - *log_booking
                          - *report
                else: *no_request
    expect: {outcome: correct, model_calls: 4, effects: 2}
    takeaway: The gap between acting and logging cannot be closed, so the action is made safe to repeat. The tool has to support that.
    steps:
      - *logged
      - *start
      - title: A key is logged first
        through: observe
        actor: log_key
        text: Before it books, the worker makes up a key, k-81c4, and writes it to the log. If it dies from now on, the key survives.
      - title: The room is booked
        through: observe
        actor: book_room
        text: The call carries the key, and the booking system stores it with the booking.
      - {<<: *early, went_wrong: false}
      - title: The log holds the key
        through: observe
        text: The new worker finds the request and the key, but no result. It cannot tell whether the room was booked.
      - title: The repeat is recognised
        through: observe
        actor: book_room
        text: The worker sends the key from the log, and makes no new one. The booking system knows that key, so it returns the first booking, and makes no other.
      - *rest
      - *done
