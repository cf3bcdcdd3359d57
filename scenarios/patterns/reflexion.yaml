format: 1
title: Reflexion
summary: After a failed attempt, a model writes down a lesson, and a fresh attempt starts by reading it.
world: refund-cases

pattern:
  family: Single agent
  order: 60
  problem: >-
    A model learns nothing from failing: start it again and it is likely to make the same mistake.
    So after each failed attempt it writes a short lesson, which is stored and put in the prompt of
    the next. One agent plays two parts here, actor and reflector, each with its own prompt.
  analogy: >-
    A cook who notes in the margin of a recipe what went wrong. The burnt cake is thrown away, and
    the note is read before every later try.
  use_when:
    - Something outside the model, such as a test, can tell a good attempt from a bad one.
    - An attempt can be thrown away and made again without harm.
  avoid_when:
    - An attempt does something that cannot be undone, such as paying out.
    - You already know the lesson. Put it in the system prompt and save the failed attempt.
  failure: >-
    The wrong lesson. Told only that it failed, the model invents a likely reason. The guess is
    stored as if it were knowledge, and steers every later attempt.
  mitigation: >-
    Reflect on evidence from outside the model, such as a test's log or an error message. If there
    is none, store nothing.
  also_known_as:
    - {name: verbal reinforcement learning, where: "Shinn et al., 2023"}
    - {name: self-reflection, where: "Shinn et al., 2023"}
    - {name: episodic memory, where: "Shinn et al., 2023, for the store of lessons"}
  related: [react, evaluator-optimizer, compaction]
  sources:
    - title: "Shinn et al., Reflexion: Language Agents with Verbal Reinforcement Learning (2023)"
      url: https://arxiv.org/abs/2303.11366
  listing: |
    def reflexion(task, max_trials=2):                #@ request
        for trial in range(1, max_trials + 1):
            lessons = read_lessons()                  #@ act > read_lessons, observe > read_lessons
            # A new context each time: only the lessons carry over.
            draft = actor(task, lessons)              #@ act > actor, observe > actor, think actor, act actor, observe actor, respond actor
            verdict = check_draft(draft)              #@ act > check_draft, observe > check_draft
            if verdict.passed:
                return draft                          #@ respond trial_loop
            if trial == max_trials:
                return escalate()                     #@ think trial_loop, act > escalate, observe > escalate
            if NEED_EVIDENCE and not verdict.problem:  # the fix
                verdict = read_check_log()            #@ act > read_check_log, observe > read_check_log
            lesson = reflector(task, draft, verdict)  #@ act > reflector, observe > reflector, think reflector, respond reflector
            save_lesson(lesson)                       #@ act > save_lesson, observe > save_lesson

judge:
  - when: {reply: {has: cannot refund a damaged order without a photo}}
    outcome: wrong
    why: The reply turns the customer away under a rule about photos, which the shop does not have.

tools:
  read_lessons:
    description: Read every stored lesson.
    latency: 50ms
    reads: lessons
  save_lesson:
    description: Store a lesson for later attempts.
    parameters:
      lesson: {type: string, description: What to do differently.}
    latency: 50ms
    writes: lessons
  check_draft:
    description: Run the finance team's automatic tests on a draft reply. They test only approvals.
    parameters:
      draft: {type: string, description: The reply to test.}
    latency: 200ms
    answers:
      - {when: {args.draft: {not: {has: is approved}}}, returns: {verdict: PASS}}
      - {when: {args.draft: {has: CL-5531}}, returns: {verdict: PASS}}
      - {when: {tests_explain: false}, returns: {verdict: FAIL}}
      - returns:
          verdict: FAIL
          problem: &problem An approval must quote the carrier's claim number, and none was found.
  read_check_log:
    description: Read the full log of the latest run of the tests.
    latency: 600ms
    returns:
      amount_matches_order: ok
      inside_refund_window: ok
      cites_carrier_claim: failed
      problem: *problem

shared:
  # A new lesson makes a new message for the actor, and that starts the second trial.
  trial:
    - {call: read_lessons, after: save_lesson}
    - {ask: actor, message: "$request\n\nLessons: $read_lessons"}
    - when: {actor: {has: [is approved, cannot refund]}}
      call: check_draft
      args: {draft: $actor}
    - {when: {verdict: PASS}, say: $actor}
  # The reflector is asked only once, so there are two trials at most.
  reflect:
    - ask: reflector
    - {call: save_lesson, args: {lesson: $reflector}}

agents:
  trial_loop:
    model: none
    playbook:
      - use: trial
      - {when: {verdict: FAIL}, use: reflect}
      - use: escalate
  actor:
    fresh: true
    # The prompt leaves out the carrier. That is what the actor has to learn.
    system: >-
      You draft replies to refund requests for an online homeware shop. Goods damaged in transit are
      refunded in full, once, within $window_days days of delivery. Use your tools to find what you
      need, and if you cannot settle the claim, say that a person must decide. After the request you
      will find lessons from your earlier attempts: follow them, because those attempts were
      rejected. Reply with the draft alone, in two or three plain sentences to the customer.
    tools: [get_order, get_damage_report]
    playbook:
      - when: {request: {has: without a photo}}
        think: My lesson says to decline when there is no photo, and there is none.
        say: I am sorry, but we cannot refund a damaged order without a photo of the damage.
      - call: get_order
      - when: {decision: unknown, request: {has: claim number}}
        think: My lesson says to get the carrier's report before I approve.
        call: get_damage_report
        args: {order: $order}
      - use: decline
      - when: {decision: approve}
        say: >-
          I am sorry about your lamp. The carrier confirms the damage under claim $claim, so your
          refund of $$total_usd for order $order is approved.
      - when: {decision: unknown, request: {not: {has: claim number}}}
        think: It came $days_ago days ago, which is in time. That seems to be enough.
        say: I am sorry about your lamp. Your refund of $$total_usd for order $order is approved.
      - {when: {decision: refer}, say: A person must decide this claim., tell: [status]}
      - say: A person must decide this claim.
  reflector:
    system: >-
      You review a failed attempt at answering a refund request for an online homeware shop. You
      are given the request, the lessons stored so far, the draft reply and whatever the automatic
      tests said about it. Work out why the draft was rejected. Then write one short lesson that
      would prevent it. The next attempt will see your lesson and nothing else of this one, so make
      it an instruction that stands alone.
    playbook:
      - when: {problem: {has: claim number}}
        think: The tests wanted a claim number. That comes from the carrier, whom the draft never mentions.
        say: Before approving, get the carrier's damage report and quote its claim number.
      - think: No reason is given. The draft gave money away, so perhaps it should have asked for proof.
        say: I was too generous. Decline damage claims that come without a photo.

runs:
  normal:
    kind: normal
    title: Fail, reflect, try again
    scripted: The actor is scripted to skip the carrier until a lesson tells it to ask.
    expect: {outcome: correct, ending: replied, model_calls: 6, tool_calls: 8}
    takeaway: >-
      The model did not change: one sentence in its prompt did. Learning that sentence cost a
      whole discarded attempt and a reflection, and it is now stored for the next case.
    steps:
      - title: The request
        text: >-
          Code runs the trials. Nothing will reach the customer until a draft has passed the tests,
          so failing is safe.
      - &no_lessons
        title: No lessons yet
        through: observe
        text: >-
          Every trial begins by reading the memory. It is empty, so the actor has only its
          instructions.
      - &attempt
        title: The first attempt
        through: respond
        text: The actor approves without asking the carrier. Its instructions never said that it had to.
      - title: Rejected, with a reason
        through: observe
        actor: check_draft
        text: >-
          The tests are code, and know a rule that the actor does not. This is how new knowledge
          gets into the loop.
      - title: Reflect
        through: respond
        text: >-
          The verdict says what was wrong with one draft. The reflector turns that into what to do
          next time.
      - title: Store the lesson
        through: observe
        actor: save_lesson
        text: This is all the learning there is. No model is trained; a sentence is saved.
      - title: A fresh start
        through: act
        times: 2
        text: >-
          The actor's context is emptied. The failed draft cannot lead it astray, and is not paid
          for again.
        question:
          ask: A second trial is about to begin. What will the actor have from the first?
          choices:
            - text: Its whole transcript, with the verdict.
              why: That is how a ReAct loop carries on. Here each trial starts with a new context.
            - text: A model adjusted by the failure.
              why: Nothing is trained. The very same model is called again.
            - text: Only the sentence that was stored.
              correct: true
              why: The lesson is pasted into its prompt. Even the order must be looked up again.
      - title: The lesson at work
        through: observe
        actor: get_damage_report
        text: >-
          It has to fetch the order again, having forgotten it. Then it makes the call that it
          skipped before.
      - title: The second draft passes
        through: observe
        actor: check_draft
        text: >-
          The same tests judge it. The loop ends on their verdict, not on the model's opinion of its
          own work.
      - title: Refund approved
        text: >-
          The customer never sees the first draft, but has waited for it. Both trials together took
          {wall_clock}.

  wrong-lesson:
    kind: failure
    title: The wrong lesson
    scripted: >-
      Given a verdict with no reason, the reflector is scripted to guess one, which real models do
      only some of the time.
    mast: incorrect verification
    facts: {tests_explain: false}
    expect: {outcome: wrong, ending: replied, model_calls: 4, tool_calls: 6}
    takeaway: >-
      A guess was stored as a lesson, and the next trial obeyed it. It is still in the memory,
      ready to turn away the next customer too.
    steps:
      - title: The request
        text: The agents are the same. Today the tests will give their verdict without a reason.
      - *no_lessons
      - *attempt
      - title: Rejected, with no reason
        through: observe
        actor: check_draft
        text: >-
          The verdict is right, but it could mean anything. The amount, the tone or the decision
          itself might be at fault.
      - title: It invents a reason
        through: respond
        went_wrong: true
        text: >-
          Asked for a lesson, a model tends to write one, evidence or not. The doubt in its thought
          is gone from the sentence that it hands back.
        question:
          ask: The reflector is asked for a lesson, and has only the word FAIL to go on. What is it likely to write?
          choices:
            - text: A plausible guess, stated as a rule.
              correct: true
              why: Its job is to produce an instruction, and it has no evidence to test one against.
            - text: The rule about the claim number.
              why: Only the tests know that rule, and this time they did not say it.
            - text: A request for the tests' full log.
              why: It has no tools, and whatever it replies is stored as the lesson.
      - title: The guess is stored
        through: observe
        actor: save_lesson
        text: The shop has no rule about photos. But in the memory, a guess looks just like a fact.
      - title: A fresh start
        through: act
        times: 2
        text: The actor cannot see where the lesson came from, so it has no grounds to doubt it.
      - title: The lesson is obeyed
        through: respond
        text: It declines without a single look-up. The second attempt is worse than the first.
      - title: The refusal passes
        through: observe
        actor: check_draft
        text: >-
          These tests guard against bad payouts, so any refusal passes. The wrong lesson now seems
          to have worked.
      - title: Wrongly turned away
        text: The customer was owed a refund, and the loop has recorded a success.

  outside-feedback:
    kind: fix
    title: Reflect on outside feedback
    extends: wrong-lesson
    scripted: >-
      The loop's code now fetches the tests' log when a verdict has no reason. The models' playbooks
      are unchanged.
    agents:
      trial_loop:
        playbook:
          - use: trial
          - {when: {verdict: FAIL, problem: unknown}, call: read_check_log}
          - {when: {verdict: FAIL, problem: known}, use: reflect}
          - use: escalate
    expect: {outcome: correct, ending: replied, model_calls: 6, tool_calls: 9}
    takeaway: >-
      With evidence to read, the same reflector drew the right lesson. It cost another look-up and
      a longer prompt, and someone had to write tests that explain themselves.
    steps:
      - title: The request
        text: >-
          The verdict will still come without a reason. But the loop will no longer ask for a lesson
          without evidence.
      - *no_lessons
      - *attempt
      - title: Rejected, with no reason
        through: observe
        actor: check_draft
        text: >-
          This is where the guessing began. Code can see that the reason is missing, so it does not
          ask for a lesson yet.
      - title: Fetch the evidence
        through: observe
        text: >-
          The log shows what passed as well as what failed. That rules out the idea that the draft
          was too generous.
      - title: Reflect on the log
        through: respond
        text: >-
          The reflector is no cleverer than before. It now has a fact to explain, where it had a gap
          to fill.
      - title: Store the lesson
        through: observe
        actor: save_lesson
        text: >-
          Every later trial will trust this sentence. That is why the care goes in before it is
          written.
      - title: A fresh start
        through: act
        times: 2
        text: >-
          The log stays behind. The actor gets only the lesson, so its prompt is no longer than on a
          good day.
      - title: The lesson at work
        through: observe
        actor: get_damage_report
        text: It obeys as readily as it obeyed the wrong lesson. This one leads it to the carrier.
      - title: The second draft passes
        through: observe
        actor: check_draft
        text: This time it passes by meeting the test, not by avoiding it.
      - title: Refund approved
        text: >-
          The right answer took {model_calls} model calls and {wall_clock}. The wrong one was
          quicker and cheaper.
