format: 1
title: ReAct loop
summary: One agent thinks, calls a tool, reads the result, and goes round again until it can answer.
world: refund-cases

pattern:
  family: Single agent
  order: 20
  problem: >-
    You cannot list the steps in advance, because each one depends on what the last one found. So
    the model chooses one step at a time, and a loop around it carries each step out.
  analogy: >-
    A detective following leads. Each clue decides whom to question next, and the notebook of
    everything found so far is read again before every move.
  use_when:
    - The next step depends on the last result.
    - The task takes a handful of tool calls, and you want to read why each was made.
  avoid_when:
    - The steps are always the same. A fixed workflow is cheaper and easier to test.
    - There are many independent look-ups, and parallel calls are not allowed. The loop then waits for each, and re-sends all of them every turn.
  failure: >-
    A retry storm. A tool is down, trying again looks reasonable every time, and each try pays for
    the whole history once more.
  mitigation: >-
    Let the harness retry a few times with a growing pause, then close the tool and tell the model,
    and give the model an honest way out, such as a person to escalate to.
  also_known_as:
    - {name: ReAct, where: "Yao et al., 2022"}
    - {name: the agent loop, where: "OpenAI Agents SDK, 2026"}
    - {name: create_agent, where: "LangChain 1, 2026; LangGraph's create_react_agent is deprecated"}
    - {name: agents, where: "Anthropic, 2024"}
  related: [plan-and-execute, rewoo, reflexion, codeact]
  sources:
    - title: "Yao et al., ReAct: Synergizing Reasoning and Acting in Language Models (2022)"
      url: https://arxiv.org/abs/2210.03629
    - title: Anthropic, Building effective agents (2024)
      url: https://www.anthropic.com/engineering/building-effective-agents
    - title: LangChain, LangGraph v1 migration guide (read December 2026)
      url: https://docs.langchain.com/oss/python/migrate/langgraph-v1
  listing: |
    def react(task, tools):
        context = [system_prompt, task]               #@ request
        while within_budget():
            # The model keeps nothing: it gets all of it, every time.
            reply = model(context, tools)             #@ think
            context.append(reply)
            if reply.call is None:
                return reply.text                     #@ respond
            try:
                result = run_with_retries(reply.call) #@ act, guard
            except ToolError as error:
                result = f"Error: {error}"            #@ error
            context.append(result)                    #@ observe
        raise OutOfBudget                             #@ stop

agents:
  support:
    system: >-
      You handle refund requests for an online homeware shop. Approve a refund in full when the
      order was delivered in the last $window_days days, has not been refunded already, and the
      carrier confirms the damage. Check with your tools, one call at a time, and say briefly why
      before each call. Never approve on the customer's word alone. If you cannot check, escalate.
      Write to the customer in two or three plain sentences.
    tools: [get_order, get_damage_report, escalate]
    playbook:
      - use: look_up
      - use: answer

runs:
  normal:
    kind: normal
    title: The loop at work
    expect: {outcome: correct, ending: replied, model_calls: 3, tool_calls: 2}
    takeaway: >-
      Each move was chosen from the last result, so the loop adapts. The price is that nothing
      overlaps, and every call re-reads all that came before.
    steps:
      - title: The request
        text: >-
          One agent takes the whole task. Its instructions and the descriptions of its tools already
          bring its context to {context_tokens} tokens.
      - title: It thinks first
        text: >-
          The model cannot see the shop's database. Writing down what it lacks is what leads it to a
          tool, and it shows you why.
      - title: Look up the order
        text: >-
          A model can only write that it wants a tool. The harness, the ordinary code around it,
          does the running.
      - title: The order comes back
        text: >-
          The result is added to the context as an observation. That is the only way the model ever
          learns anything here.
      - title: A second thought
        text: >-
          This is a new call to a model that remembers nothing. It knows of the order only because
          the whole context was sent again, and paid for again.
      - title: Ask the carrier
        text: >-
          This call needs the order number, which nobody knew a turn ago. No plan was made: each
          step grows out of the last result.
      - title: Damage confirmed
        text: >-
          The context only ever grows. It now holds {context_tokens} tokens, and the next call will
          read every one of them.
      - title: The last thought
        text: Nothing is missing now. It is the model, not the code, that judges the work to be done.
      - title: Refund approved
        text: >-
          A reply that calls no tool is what ends the loop. It took {model_calls} model calls and
          {wall_clock}.
        question:
          ask: What tells the harness to leave the loop?
          choices:
            - text: Every tool has been used once.
              why: The agent never needs escalate here, and it may call any tool as often as it likes.
            - text: The model replies without calling a tool.
              correct: true
              why: That is the loop's only natural exit, which is why it also needs limits.
            - text: The harness checks that the answer is right.
              why: The harness knows nothing of refunds. It looks only at whether a tool was called.

  retry-storm:
    kind: failure
    title: Retry storm
    mast: step repetition
    scripted: >-
      The endless retry is scripted, to show what nothing in the harness would prevent. Current
      models usually stop after a few tries.
    agents:
      support:
        playbook:
          - use: look_up
          # This row is reached when the usual three tries are spent.
          - when: {get_damage_report.error: known}
            call: get_damage_report
            args: {order: $order}
            tries: forever
          - use: answer
    faults:
      - {tool: get_damage_report, timeout: 3s}
    harness: {token_budget: 2700}
    expect: {outcome: no_answer, ending: token_budget}
    takeaway: >-
      Nothing limited the retries, so one dead tool used up the whole budget. A bigger budget would
      only buy a longer storm.
    steps:
      - title: The request
        text: The same agent gets the same request, but the carrier is down today.
      - title: Look up the order
        through: act
        text: The agent cannot know of the outage yet, so it begins exactly as it does on a good day.
      - title: The order comes back
        text: The shop's own database is fine. Half of the evidence is in hand.
      - title: Ask the carrier
        through: act
        text: It is still the right call to make. The policy allows no refund without this answer.
      - title: Timeout
        text: >-
          An error is an observation like any other. The harness passes it on, and leaves the model
          to decide what it means.
      - title: Straight back in
        went_wrong: true
        text: >-
          Trying again is a fair guess, but nothing makes it wait and nothing counts the tries. This
          retry is a whole model call, at full price.
      - title: A second timeout
        text: >-
          The context now holds the same call and the same error twice. It offers nothing that would
          lead to a different choice.
      - title: The storm
        through: observe
        times: all
        text: >-
          The same call, {times} more times. Each costs more than the last, because each re-sends
          every failure before it.
        question:
          ask: If it keeps retrying, what will each further try cost?
          choices:
            - text: Nothing, because a call that fails is not billed.
              why: The tool failed, but the model call that asked for it worked, and is billed.
            - text: The same as the try before.
              why: The call is the same, but the context sent with it is longer each time.
            - text: A little more than the try before.
              correct: true
              why: Every failed call and its error stay in the context, and are sent again.
      - title: The budget runs out
        text: >-
          The budget is checked only between calls, so it stops the run at {tokens} tokens. It
          protects the bill, but the customer hears nothing.

  capped-retries:
    kind: fix
    title: Cap, back off, escalate
    extends: retry-storm
    harness: {tool_retries: 2, backoff: 1s, max_tool_failures: 1}
    expect: {outcome: escalated, ending: replied, model_calls: 4, tool_calls: 5}
    takeaway: >-
      The carrier is still down, but the customer has an honest answer. It cost {wall_clock} of
      waiting, and a person now has a ticket to handle.
    steps:
      - title: The request
        text: The carrier is still down, and the model would still retry for ever. Only the harness is different.
      - title: Look up the order
        through: act
        text: Guards cost nothing while things go well, so the start is the same.
      - title: The order comes back
        text: What is learned now will be worth passing on, even if the case cannot be finished.
      - title: Ask the carrier
        through: act
        text: This is the call that set off the storm. Now the harness stands between it and the tool.
      - title: The harness retries
        text: >-
          Many outages last only a moment, so a retry is worth making. It needs no judgement, so
          code does it, and no tokens are spent.
      - title: It backs off
        text: The pause doubles. A struggling service gets room to recover, at the cost of the customer's time.
      - title: One error, not three
        text: The model sees a single failure for all three attempts, so its context stays short.
      - title: The tool is closed
        text: >-
          The model is told something new: that trying again is pointless. A changed context is what
          lets it make a different choice.
      - title: Escalate
        through: act
        text: A limit helps only if there is somewhere else to go. This tool is the agent's way out.
      - title: A ticket is opened
        text: The claim now waits in a queue, where a person will look at it once the carrier is back.
      - title: An honest answer
        text: It says what happens next, and promises no refund that it could not check.
