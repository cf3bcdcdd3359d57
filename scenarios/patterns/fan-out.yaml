format: 1
title: Fan-out and gather
summary: Code splits the work into fixed parts, runs a model on each at once, and joins the results.
world: refund-cases

pattern:
  family: Workflow
  order: 130
  problem: >-
    A request needs several checks that do not depend on each other, and they are the same every
    time. So code starts them all together, each with a short prompt of its own, and combines what
    they return.
  analogy: >-
    A pit stop. Each mechanic has one wheel and all work at once, but the car cannot leave until the
    slowest has finished.
  use_when:
    - You know the parts in advance, and none needs another's result.
    - The wait matters more than the number of model calls.
    - The same job has to be done for each item in a list.
  avoid_when:
    - The parts depend on the request. Let a model choose them, as an orchestrator does.
    - The parts share most of their context, which each branch would pay to read again.
  failure: >-
    A straggler. The gather waits for every branch, so one slow branch holds up all the finished
    ones, however little it matters. More branches mean more chances of one.
  mitigation: >-
    Give the gather a deadline, and decide beforehand which branches the answer can do without. Tell
    the user what is missing.
  also_known_as:
    - {name: "parallelization, by sectioning", where: "Anthropic, 2024"}
    - {name: scatter-gather, where: distributed systems}
    - {name: map-reduce, where: "general use, when every branch does the same job"}
    - {name: fan-out and fan-in, where: general use}
  related: [orchestrator-workers, voting, tool-graph, prompt-chain]
  sources:
    - title: Anthropic, Building effective agents (2024)
      url: https://www.anthropic.com/engineering/building-effective-agents
  listing: |
    async def fan_out(request, deadline=None):    #@ request
        order = await get_order()                 #@ act dispatcher > get_order, observe dispatcher > get_order
        # The same three every time. Each is a model with one tool.
        checks = [policy_check, damage_check, stock_check]
        jobs = [create_task(c(request, order)) for c in checks] #@ act dispatcher
        done, late = await wait(jobs, timeout=deadline) #@ act, observe, respond, stop
        for job in late:
            job.cancel()                          #@ error dispatcher
        decision = decide(order, collect(done))
        if decision is None:
            return escalate(order)                #@ act dispatcher > escalate, observe dispatcher > escalate
        reply = model(WRITE, decision)            #@ act > writer, think writer, respond writer, observe > writer
        return reply                              #@ respond dispatcher

facts:
  in_stock: 14
possible:
  in_stock: {not: {under: 0}}

tools:
  get_stock:
    description: Ask the warehouse how many of an item are ready to send.
    parameters:
      item: {type: string, description: The item's name.}
    latency: 600ms
    returns: {item: $args.item, in_stock: $in_stock, warehouse: north}

judge:
  - when: {in_stock: {under: 1}, reply: {has: is in stock}}
    outcome: wrong
    why: The reply says that the item is in stock, and it is sold out.
  - when: {in_stock: {not: {under: 1}}, reply: {has: is sold out}}
    outcome: wrong
    why: The reply says that the item is sold out, and the warehouse has $in_stock.
  - when:
      decision: approve
      reply: {has: $$total_usd for order $order is approved. I could not check the stock}
    outcome: partial
    why: The reply approves the refund that is due, and admits that the stock was not checked.

shared:
  # Code decides from what the checks have reported. It can do without the stock.
  gather:
    - when: {decision: [approve, decline]}
      ask: writer
      tell: [decision, reason, order, total_usd, item, in_stock]
    - {when: {writer: {has: order $order}}, say: $writer}
    - call: escalate
      args: {summary: The checks could not settle this refund claim.}
    - say: We could not settle your claim, so a colleague will check it as ticket $ticket.
    - use: apologise

agents:
  dispatcher:
    model: none
    description: Code that starts the three checks, and decides from what they report.
    playbook:
      - call: get_order
      - &checks
        when: {order: known}
        parallel: [{ask: policy_check}, {ask: damage_check}, {ask: stock_check}]
      - use: gather

  policy_check:
    description: Checks the order against the refund policy.
    system: >-
      You make one check on a refund request for an online homeware shop. Read the current policy,
      and decide whether the order you are given is delivered, not yet refunded and inside the time
      limit. Others are checking the damage, so leave that alone. Code reads your reply: start it with
      POLICY PASS, FAIL or UNKNOWN, give the reason in one sentence, and end with the limit in JSON.
    playbook:
      - call: get_policy
      - when: {decision: [decline, refer]}
        say: POLICY FAIL, because $reason.
        tell: [window_days]
      - when: {status: delivered, days_ago: {not: {over: $window_days}}}
        say: POLICY PASS. It came $days_ago days ago, and the limit is $window_days days.
        tell: [window_days]
      - say: POLICY UNKNOWN. I could not compare the order with the policy.

  damage_check:
    description: Checks the damage with the carrier.
    system: >-
      You make one check on a refund request for an online homeware shop. Ask the carrier about the
      order you are given, and decide whether its report supports the customer's claim. The
      customer's word alone is not enough. Others are checking the dates, so leave those alone. Code
      reads your reply: start it with DAMAGE PASS, FAIL or UNKNOWN, and end with the finding in JSON.
    playbook:
      - {call: get_damage_report, args: {order: $order}}
      - when: {damage_confirmed: true}
        say: DAMAGE PASS. The carrier confirms the damage.
        tell: [damage_confirmed]
      - when: {damage_confirmed: false}
        say: DAMAGE FAIL. The carrier does not confirm any damage.
        tell: [damage_confirmed]
      - say: DAMAGE UNKNOWN. The carrier gave me no verdict.

  stock_check:
    description: Checks whether the item could be ordered again.
    system: >-
      You make one check on a refund request for an online homeware shop. Customers whose goods
      arrive broken often want to buy them again, so ask the warehouse about the item in the order
      you are given. Others are deciding the refund, so leave that alone. Code reads your reply:
      start it with IN STOCK, SOLD OUT or STOCK UNKNOWN, and end with the count in JSON.
    playbook:
      - {call: get_stock, args: {item: $item}}
      - {when: {in_stock: {under: 1}}, say: SOLD OUT., tell: [in_stock]}
      - {when: {in_stock: {over: 0}}, say: IN STOCK., tell: [in_stock]}
      - say: STOCK UNKNOWN. The warehouse gave me no count.

  writer:
    description: Writes the reply to the customer.
    system: >-
      You write to the customers of an online homeware shop. Turn the decision that you are given
      into two or three plain sentences, and quote the order number. With an approval, say whether
      the item is in stock, or that the stock could not be checked.
    playbook:
      - when: {decision: approve, in_stock: {under: 1}}
        say: >-
          I am sorry about your lamp. Your refund of $$total_usd for order $order is approved. I am
          afraid that the $item is sold out.
      - when: {decision: approve, in_stock: {over: 0}}
        say: >-
          I am sorry about your lamp. Your refund of $$total_usd for order $order is approved. If you
          would like another, the $item is in stock.
      - when: {decision: approve}
        say: >-
          I am sorry about your lamp. Your refund of $$total_usd for order $order is approved. I could
          not check the stock, so I do not know whether you can order another.
      - use: decline
      - use: apologise

runs:
  normal:
    kind: normal
    title: Three checks at once
    expect: {outcome: correct, ending: replied, model_calls: 7, tool_calls: 4}
    takeaway: >-
      You wait for the slowest branch, and pay for all of them. Running them at once shortens the
      wait, and does nothing for the bill.
    steps:
      - title: The request
        text: >-
          No model is in charge here. A programmer chose the checks, so every request takes the same
          path.
      - title: Fetch what all will need
        through: observe
        text: >-
          Branches cannot talk to each other, so anything they share has to be fetched before the
          split.
      - title: Fan out
        through: act
        times: 3
        text: >-
          Each check gets the request, the order and one narrow question. None needs another's
          answer, so none waits.
      - title: Three tools at work
        through: act
        times: 3
        text: >-
          Each branch has its own prompt and a single tool. That keeps it easy to test, but each is
          a separate bill.
      - title: The first verdict
        through: observe
        actor: dispatcher
        text: >-
          A verdict starts with fixed words, so code can act on it. One is not enough, and the
          dispatcher goes on waiting.
      - title: Gather the rest
        through: observe
        actor: dispatcher
        times: 2
        text: >-
          The gather ends when the last branch does, at {wall_clock}. Speeding up either of the
          others would change nothing.
        question:
          ask: How long will the three checks take altogether?
          choices:
            - text: As long as the slowest one.
              correct: true
              why: They started together, and the gather ends when the last of them does.
            - text: As long as the average one.
              why: A quick branch cannot lend its spare time to a slow one.
            - text: As long as all three added up.
              why: That is true of their cost. Their times overlap.
      - title: Write the reply
        through: observe
        text: >-
          Code joins the verdicts into a decision, which needs no model. One more model call puts
          that decision into words.
      - title: Refund approved
        text: >-
          The customer gets one answer made from three separate checks. It took {model_calls} model
          calls and {wall_clock}.

  straggler:
    kind: failure
    title: One straggler
    faults:
      - {tool: get_stock, latency: 90s}
    harness: {time_budget: 30s}
    expect: {outcome: no_answer, ending: time_budget, model_calls: 5, tool_calls: 4}
    takeaway: >-
      The refund was settled within seconds, and the customer never heard. A gather that waits for
      everything is only as dependable as its least important branch.
    steps:
      - title: The request
        text: >-
          The code is the same. Today the warehouse system is very slow, and the chat will not wait
          for ever.
      - title: Fetch what all will need
        through: observe
        text: The order database is a different system, so there is no sign of trouble.
      - title: Fan out, with no deadline
        through: act
        times: 3
        went_wrong: true
        text: >-
          The dispatcher commits to waiting for all three. Nothing says for how long, or that one of
          them matters less.
      - title: Three tools at work
        through: act
        times: 3
        text: >-
          The warehouse accepts the call and then says nothing. There is no error, so no error
          handling will run.
      - title: The first verdict
        through: observe
        actor: dispatcher
        text: Branches are independent, so the slow one does not slow the others.
      - title: Enough to decide
        through: observe
        actor: dispatcher
        text: >-
          After {wall_clock}, both checks that the refund rests on have passed. Only a note about
          stock is missing.
      - title: Time runs out
        text: >-
          The limit on the whole run ends it at {wall_clock}. Two good verdicts, already paid for,
          are thrown away.
        question:
          ask: The refund has passed both its checks. What does the dispatcher do?
          choices:
            - text: It approves, and leaves out the stock.
              why: >-
                That would be sensible, but the code that reads verdicts runs only after the gather.
            - text: It asks the warehouse a second time.
              why: Nothing has failed, so nothing prompts a retry. The first call is still open.
            - text: It goes on waiting for the third check.
              correct: true
              why: >-
                It was written to wait for every branch, and code does not notice that it has
                enough.

  deadline:
    kind: fix
    title: A deadline and partial results
    extends: straggler
    scripted: The dispatcher's code now puts a timeout on the gather. The models are unchanged.
    agents:
      dispatcher:
        playbook:
          - call: get_order
          - {<<: *checks, timeout: 5s}
          - use: gather
    expect: {outcome: partial, ending: replied, model_calls: 6, tool_calls: 4}
    takeaway: >-
      The customer has the refund after {wall_clock}, but no news of the stock, and the cancelled
      branch is still billed. Set the deadline too short and it will cut off healthy checks too.
    steps:
      - title: The request
        text: >-
          The warehouse is just as slow. The dispatcher cannot cure that, but it can limit the harm.
      - title: Fetch what all will need
        through: observe
        text: >-
          Nothing can go ahead without the order, so this call has no partial result to fall back
          on.
      - title: Fan out, with a deadline
        through: act
        times: 3
        text: >-
          The deadline is longer than a healthy check needs, and well inside the limit on the whole
          run.
      - title: Three tools at work
        through: act
        times: 3
        text: >-
          The branches know nothing of the deadline. A stuck branch could not be trusted to enforce
          it.
      - title: The first verdict
        through: observe
        actor: dispatcher
        text: Verdicts are kept as they arrive, so cancelling one branch will not lose the others.
      - title: Enough to decide
        through: observe
        actor: dispatcher
        text: >-
          The dispatcher still waits. Slow and stuck look alike, and the last branch may be about to
          answer.
      - title: The straggler is cancelled
        text: >-
          The deadline turns silence into an error, and an error is something that code can handle.
      - title: Write the reply
        through: observe
        text: >-
          The two verdicts are enough for a decision. The writer is sent no stock count, because
          none arrived.
      - title: Approved, with a gap
        text: >-
          The reply admits what it could not check. Had the damage check been the late one, there
          would be no approval.
