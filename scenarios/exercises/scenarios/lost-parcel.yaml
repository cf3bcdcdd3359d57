title: A lost parcel
task: My parcel has not come. Where is it?
user: customer
facts:
  order: 4417
  depot: 12
  last_page: 9
  notes: none

tools:
  read_log:
    description: Read one page of a parcel's tracking log.
    parameters: {order: integer, page: integer}
    latency: 200ms
    answers:
      - {when: {args.page: $last_page}, returns: {depot: $depot, next_page: null, notes: $notes}}
      - {when: {args.page: 2, short_notes: known}, returns: {next_page: 3, notes: $short_notes}}
      - {when: {args.page: 3, short_notes: known}, returns: {next_page: 4, notes: $short_notes}}
      - {when: {args.page: 1}, returns: {next_page: 2, notes: $notes}}
      - {when: {args.page: 2}, returns: {next_page: 3, notes: $notes}}
      - {when: {args.page: 3}, returns: {next_page: 4, notes: $notes}}
      - {when: {args.page: 4}, returns: {next_page: 5, notes: $notes}}
      - {when: {args.page: 5}, returns: {next_page: 6, notes: $notes}}
      - {when: {args.page: 6}, returns: {next_page: 7, notes: $notes}}
      - {when: {args.page: 7}, returns: {next_page: 8, notes: $notes}}
      - {when: {args.page: 8}, returns: {next_page: 9, notes: $notes}}
      - error: "404 Not Found: no such page"
  read_whole_log:
    description: Read all of a parcel's tracking log, with its latest place first.
    parameters: {order: integer}
    returns:
      depot: $depot
      notes: [$notes, $notes, $notes, $notes, $notes, $notes, $notes, $notes, $notes, $notes,
              $notes, $notes, $notes, $notes, $notes, $notes, $notes, $notes, $notes, $notes]
  check_trace:
    description: Ask whether the carrier has finished tracing a parcel.
    parameters: {order: integer}
    returns: {trace: pending}
  search_depots:
    description: Search the depots' scans of one day.
    parameters: {order: integer, days_ago: integer}
    returns: {matches: 0}

shared:
  reply:
    - say: Your parcel is waiting at depot $depot, and I have asked for it to be sent on.
    - say: I am sorry, but I could not find your parcel.

agents:
  support:
    system: You trace a shop's parcels. This customer's order is number $order.
    # Each page names the next, so the model can go on when older pages have been dropped.
    playbook:
      - {when: {read_log: unknown}, call: read_log, args: {order: $order, page: 1}}
      - {call: read_log, args: {order: $order, page: $next_page}}
      - use: reply

runs:
  short-pages:
    title: Nine short pages
  long-pages:
    title: Eight long pages
    facts:
      last_page: 8
      notes: &notes >-
        The parcel was scanned at the gate, weighed, and put on the belt for the northern routes.
        The reader at the first junction could not make out its label, so it went round once more
        and was taken off by hand. A clerk printed a new label and checked it against the order.
        The parcel then waited in a cage until the evening lorry had been unloaded. It was scanned
        again as it went on board, and the driver signed for the whole cage. The lorry left late
        because of roadworks, and reached the next depot after the night sort had ended. The cage
        stood in the yard under cover until the morning shift began. The parcel was scanned at the
        gate, found to be dry and whole, and put on the belt for local rounds. Its postcode matched
        no round at that depot, so it was sent to the desk for queries. The desk asked the sender
        to confirm the address, and held the parcel on a shelf meanwhile. The sender answered in
        the afternoon that the address was right. A clerk found that the routing table was out of
        date, reported this to the office, and marked the parcel for the next lorry. It was scanned
        as it left the shelf, and once more at the loading door. No damage was noted at any of
        these scans, no attempt was made to deliver it, and no charge is due from the customer.
  uneven-pages:
    title: Seven pages, mostly two at a time
    facts:
      last_page: 7
      notes: *notes
      # With these, the first two turns come to a little under 2,000 characters.
      short_notes: The parcel stayed where it was for the whole of this day, and nobody scanned it.
    agents:
      support:
        playbook:
          - when: {next_page: unknown, depot: unknown}
            parallel: [{call: read_log, args: {order: $order, page: $each}, each: [1, 2]}]
          - {when: {next_page: [2, 3]}, call: read_log, args: {order: $order, page: 3}}
          - when: {next_page: 4}
            parallel: [{call: read_log, args: {order: $order, page: $each}, each: [4, 5]}]
          - when: {next_page: [5, 6]}
            parallel: [{call: read_log, args: {order: $order, page: $each}, each: [6, 7]}]
          - use: reply
  whole-log:
    title: The whole log in one result
    facts: {notes: *notes}
    agents:
      support:
        playbook:
          - {call: read_whole_log, args: {order: $order}}
          - use: reply
  polling:
    title: The model asks the same thing for ever
    harness: {max_turns: 10}  # for `simulate` alone: a student writes their own guards
    kind: failure
    agents:
      support:
        playbook:
          - {call: check_trace, args: {order: $order}, after: check_trace, tries: forever}
          - use: reply
  drifting:
    title: The model searches one day further back each time
    kind: failure
    agents:
      support:
        playbook:
          - call: search_depots
            args: {order: $order, days_ago: $each}
            each: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22,
                   23, 24, 25, 26, 27, 28, 29, 30]
          - use: reply
  guessing:
    title: The model asks for pages that are not there
    kind: failure
    agents:
      support:
        playbook:
          - think: Perhaps it is on a later page.
            call: read_log
            args: {order: $order, page: $each}
            each: [11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22]
          - use: reply

judge:
  - when: {reply: {has: depot $depot}}
    outcome: correct
    why: The parcel is at depot $depot, and the reply says so.
  - {outcome: no_answer, why: The reply does not say where the parcel is.}
