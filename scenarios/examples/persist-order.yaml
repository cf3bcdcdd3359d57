format: 1
title: Persist, then reply
summary: A crash between saving an exchange and sending its reply, with the two done in each order.
pattern: react
task: Yes, book the 14:00 collection.
user: user

tools:
  read_log:
    description: Read the session's log, as a list with one item for each line.
    latency: 10ms
    reads: log
  append_log:
    description: Add one line of JSON to the session's log on disk.
    latency: 10ms
    writes: log
    returns: saved
  send_reply:
    description: Post a message in the user's chat.
    latency: 200ms
    effect: true
    returns: posted
  book_courier:
    description: Book a collection for the user's open return. Each booking is charged.
    parameters:
      slot: {type: string, description: The time at which the slot starts.}
    latency: 800ms
    effect: true
    returns: {collection: C-610, status: booked}

agents:
  gateway:
    model: none
    script:
      - ask: runtime
        message: "Message m-52: Yes, book the 14:00 collection."
        on_error:
          - {ask: runtime, message: "Message m-52: Yes, book the 14:00 collection."}
      - needs: [m-52 handled]
        say: Your message is marked as answered.
  runtime:
    model: none
    fresh: true
    script:
      - repeat: 2
        turns:
          - call: read_log
          - &recover
            needs: ["["]
            if_seen: C-610
            then:
              - call: send_reply
                args: {text: &reply "Booked: collection C-610, tomorrow from 14:00."}
              - needs: [posted]
                say: m-52 handled
            else:
              - &work
                ask: assistant
                message: Yes, book the 14:00 collection.
                on_error: continue
              - if_seen: C-610
                then:
                  - &save
                    call: append_log
                    args: {message: m-52, reply: *reply}
                    on_error: continue
                  - if_seen: saved
                    then:
                      - {call: send_reply, args: {text: *reply}, on_error: continue}
              - &finish
                needs: [saved, posted]
                otherwise:
                  - say:
                say: m-52 handled
  assistant:
    fresh: true
    system: >-
      You are a personal assistant in a chat app. The user has an open return, and has been offered
      a courier collection tomorrow from 14:00 to 16:00. Book it only when the user agrees, since
      each booking is charged. Then confirm it in one line, with the collection's reference. If the
      booking fails, reply with the error.
    script:
      - repeat: 2
        turns:
          - call: book_courier
            args: {slot: "14:00"}
            on_error: continue
          - needs: [C-610]
            otherwise:
              - say:
            say: *reply

runs:
  persist-first:
    kind: normal
    title: Persist first
    faults:
      - {tool: send_reply, times: 1, error: process killed before the reply was sent}
    expect: {outcome: correct, model_calls: 2, effects: 2}
    takeaway: The crash left a saved reply that nobody had seen. That can be repaired from the log, without running the model again.
    steps:
      - &arrives
        title: The message arrives
        through: act
        text: The gateway keeps each message until the runtime says that it is handled. If the runtime dies, it delivers it again.
      - &check
        title: Has it been answered?
        through: observe
        text: A message may arrive twice, so the runtime looks in the log first. There is nothing there.
      - &booked
        title: The courier is booked
        through: observe
        actor: runtime
        text: The loop has done its work and written a reply. Two jobs are left, to save it and to send it, and one must go first.
      - title: Save it
        through: observe
        text: The log now knows more than the user does.
      - title: The crash
        through: observe
        actor: gateway
        text: The process dies between the two jobs. The user has heard nothing yet.
      - title: The log has the reply
        through: observe
        text: The message is delivered again, to a runtime with an empty memory. The log shows that the work is done.
      - title: Send what was saved
        through: observe
        text: No model is called and nothing is booked. The user gets the reply a little late.
      - title: One booking, one reply
        through: respond
        actor: gateway
        text: The user, the log and the courier all agree on what happened.

  reply-first:
    kind: failure
    title: Reply first
    scripted: The runtime's code sends the reply before it saves it. The model's script is unchanged.
    faults:
      - {tool: append_log, times: 1, error: process killed before the line was written}
    agents:
      runtime:
        script:
          - repeat: 2
            turns:
              - call: read_log
              - <<: *recover
                else:
                  - *work
                  - if_seen: C-610
                    then:
                      - {call: send_reply, args: {text: *reply}, on_error: continue}
                      - if_seen: posted
                        then: [*save]
                  - *finish
    expect: {outcome: wrong, model_calls: 4, effects: 4}
    takeaway: The crash left a promise that the system had no record of. Recovery could not see it, and did the whole job again.
    steps:
      - *arrives
      - *check
      - *booked
      - title: Send it
        went_wrong: true
        through: observe
        text: The user hears a moment sooner, and now knows more than the log does.
      - title: The crash
        through: observe
        actor: gateway
        text: The process dies between the two jobs, just as before. To the user, all seems well.
      - title: The log is empty
        through: observe
        text: The message is delivered again. As far as the new runtime can tell, it has never been seen.
      - title: Booked again
        through: observe
        actor: runtime
        text: The model is given the same request and does the same sensible thing. The courier charges for a second collection.
      - title: Two bookings, two replies
        through: respond
        actor: gateway
        text: There were {effects} side effects, and the log records one exchange. Nothing in it explains the second charge.

  slow-courier:
    kind: failure
    title: Slow courier
    faults:
      - {tool: book_courier, times: 2, timeout: 3s}
    expect: {outcome: no_answer, model_calls: 4, effects: 2}
    takeaway: A timeout loses the answer, not the action. Two collections are booked, and the user has been told of neither.
    steps:
      - *arrives
      - *check
      - title: The booking times out
        through: observe
        text: The courier took the booking, but its confirmation came too late. From here, that looks the same as a failure.
      - title: The run fails
        through: observe
        actor: gateway
        text: There is no reply to save, so the order of saving and sending is no help.
      - title: The whole run is repeated
        went_wrong: true
        through: observe
        actor: book_courier
        text: Delivering the message again is a retry too. It pays for the model again, and it makes a second booking.
      - title: The gateway gives up
        through: respond
        actor: gateway
        text: After {wall_clock} the user has an error, and the courier has {effects} bookings.
