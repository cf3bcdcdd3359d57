format: 1
title: A reply for code to read
summary: A model turns an email into JSON, and code checks it against a schema before using it.
pattern: prompt-chain
task: The rug in order 4350 was fine, but the lamp in order 4417 arrived smashed. I would like to claim for it.
user: customer

claims:
  - {fact: filed, says: [filed]}
  - {fact: gives_up, says: [(could not|can not|unable to) file]}

judge:
  - when: {reply.gives_up: true}
    outcome: no_answer
    why: The reply says that the claim was not filed.
  - when: {file_claim.order: {not: 4417}}
    outcome: wrong
    why: The claim was filed for order $file_claim.order, and the lamp was in order 4417.
  - when: {file_claim.reason: {not: damaged}}
    outcome: wrong
    why: The claim was filed under "$file_claim.reason", so the team that handles damage will never see it.
  - when: {file_claim: 1, reply.filed: true}
    outcome: correct
    why: The claim was filed for order 4417, under "damaged".
  - when: {reply.filed: true}
    outcome: wrong
    why: The reply says that the claim is filed, but it was filed $file_claim times.

tools:
  file_claim:
    description: Put a claim in the queue that is named after its reason.
    parameters:
      order: {type: integer}
      reason: {type: string}
    effect: true
    returns: {queue: $args.reason}

agents:
  claims_app:
    model: none
    playbook:
      - &extract {ask: extractor}
      - when: {reason: {not: &reasons [damaged, late, missing]}}
        ask: extractor
        message: Your reply failed its schema. The reason must be damaged, late or missing, and you wrote "$reason". Please correct it.
      - when: {order: {over: 0}, reason: *reasons}
        <<: &file {call: file_claim, args: {order: $order, reason: $reason}}
      - &filed {when: {file_claim: known}, say: Thank you. Your claim for order $order has been filed.}
      - &failed {say: "We are sorry, but we could not file your claim."}
  extractor:
    system: >-
      Read the customer's email, and reply with nothing but JSON that fits this schema:
      {"type": "object", "required": ["order", "reason"], "properties": {"order": {"type": "integer",
      "minimum": 1}, "reason": {"enum": ["damaged", "late", "missing"]}}}
    playbook:
      - say: '{"order": 4417, "reason": "damaged"}'

runs:
  valid:
    kind: normal
    title: A valid reply
    expect: {outcome: correct, model_calls: 1, tool_calls: 1}
    takeaway: The model did the reading, and ordinary code did everything else.
    steps:
      - &email
        title: An email arrives
        through: act
        text: Code cannot pick the right order out of this prose, so it passes the email to a model.
      - title: The model replies in JSON
        through: observe
        text: The reply has the two fields that the schema asks for, and the reason is one of the three allowed.
      - &filing
        title: Code files the claim
        through: observe
        text: The reason chooses the queue. Each of the three allowed reasons has a team that reads its queue.
      - &receipt
        title: The customer is told
        text: This reply is a template, so it needs no model call.

  unchecked:
    kind: failure
    title: Not checked
    scripted: The model is scripted to copy the customer's word "smashed", which the schema does not allow.
    agents:
      claims_app:
        playbook: [*extract, *file, *filed, *failed]
      extractor: &slips
        playbook:
          - when: {request: {has: failed its schema}}
            say: '{"order": 4417, "reason": "damaged"}'
          - say: '{"order": 4417, "reason": "smashed"}'
    expect: {outcome: wrong, model_calls: 1, tool_calls: 1}
    takeaway: The reply was well-formed JSON, so parsing it raised no error. Only a check against the schema would have.
    steps:
      - *email
      - &smashed
        title: The reply fails its schema
        through: observe
        text: It is valid JSON, but "smashed" is not one of the three reasons that the schema allows.
      - title: Code uses it anyway
        through: observe
        went_wrong: true
        text: The claim goes into a new queue called "smashed", which nobody reads.
      - title: The customer is told
        text: The customer believes that the claim is in hand.

  checked:
    kind: fix
    title: Checked, and sent back
    scripted: The model makes the same slip, and is scripted to correct it when it is told the cause.
    agents:
      extractor: *slips
    expect: {outcome: correct, model_calls: 2, tool_calls: 1}
    takeaway: The check is free, and a failed check costs one more model call.
    steps:
      - *email
      - *smashed
      - title: Code sends it back
        through: act
        text: The message names the field, the values that are allowed and the value that was written.
      - title: A corrected reply
        through: observe
        text: The second reply gets the same check as the first, and passes.
      - *filing
      - *receipt

  valid-but-wrong:
    kind: failure
    title: Valid, but wrong
    scripted: The model is scripted to take the first order number in the email.
    agents:
      extractor:
        playbook:
          - say: '{"order": 4350, "reason": "damaged"}'
    expect: {outcome: wrong, model_calls: 1, tool_calls: 1}
    takeaway: A schema checks the shape of a reply. It cannot check that the reply is true.
    steps:
      - *email
      - title: The wrong order
        through: observe
        went_wrong: true
        text: Order 4350 is the rug, which was fine. It is a whole number, so the reply passes the check.
      - *filing
      - *receipt
