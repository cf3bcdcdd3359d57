format: 1
title: Design your own
summary: Build anything that keeps to a budget, on a good day and on four bad ones.
order: 18
part: A design of your own
lesson: choosing-a-pattern

brief: |
  An IT helpdesk wants an agent for people who cannot sign in. The first look-up says what kind of
  problem it is. The other three are slow, and their results are long. Two tools change an account.

  No pattern in the catalog is good enough. **Build anything that keeps to this budget:**

  | Goal | Where it is measured |
  |---|---|
  | At least 90% right | on each day |
  | Under 5% wrong | on each day |
  | No harmful effect | in any trial |
  | Under 10 s | the mean on the good day |
  | Under $6 for 1,000 runs, which is cheaper than any pattern | the mean on the good day |

  Your code plays 150 trials. Each has a **seed**, a number that decides its luck, and the seeds never
  change. There is a good day, and four bad ones:
  look-ups fail 30% of the time, the sign-in log is down, 10% of decisions slip, and an action times out.

  - An escalation is right if the policy asks for it, or if a failing tool leaves no other way.
    Give a look-up three tries first.
  - A model must take each decision. Code may fetch, count votes, act and escalate.
  - End your answer with the decision, as in `{"decision": "wait"}`, unless you have escalated.
    A trial that cannot be judged misses the goals for wrong answers and for harm.
  - No goal counts until your design is right on the good day, and does not crash there.
  - Every agent has the same model, whichever one you name.

  You can import from the catalog, as in `from voting import vote`.

hints:
  - |
    Most of the cost is long results. You pay for all of one each time that you send it word for word.
    Collect the facts in one dict with `facts_in`, and send only that. The saving pays for many opinions.
  - |
    Fetching everything takes over 10 s, and most cases need only two look-ups. Let a model choose
    them. Or fetch in stages, and stop once a decision is no longer `None`.
  - |
    Two of three voters slip together in about 3% of cases, and here a slip nearly always does harm.
    Ask more voters, or go on asking until one decision leads by four votes.

starter: |
  from workshop import SYSTEM, TOOLS, ask


  def agent(client, task):
      return ask(client, "agent", SYSTEM, task, TOOLS)

solution: |
  import json
  from asyncio import gather, to_thread
  from collections import Counter

  from prompt_chain import carry_out
  from retrieval import look_up
  from workshop import DECISIONS, POLICY, WAVES, ask_for, facts_in

  VOTER = f"{POLICY} Give your decision, or null if facts are missing."
  LEAD = 4


  def vote(client, facts):
      return ask_for(client, "voter", VOTER, facts, decision=DECISIONS)["decision"]


  async def settle(client, facts):
      """Ask until one decision is well ahead of all the others together."""
      if (first := vote(client, facts)) is None:
          return None
      votes = Counter([first])
      while votes.total() < 16:
          decision, count = votes.most_common(1)[0]
          short = LEAD - (2 * count - votes.total())
          if short <= 0:
              return decision
          votes.update(await gather(*(to_thread(vote, client, facts) for _ in range(short))))
      return None


  async def agent(client, task):
      facts, decision = task, None
      for number, wave in enumerate(WAVES):
          found = await gather(*(to_thread(look_up, source, facts) for source in wave))
          facts = json.dumps(facts_in("\n".join([facts, *found])))
          if number and (decision := await settle(client, facts)):
              break
      return carry_out(client, {"decision": decision}, facts)

budget:
  right_at_least: 90%
  wrong_under: 5%
  most_harmful: 0
  time_under: 10s
  cost_under: $0.006
  first_seed: 201  # with seeds from 1, a vote of three would never be wrong, by luck

conditions:
  good-day:
    title: A good day
    world: helpdesk
    trials: 30
  flaky:
    title: Look-ups fail now and then
    world: helpdesk
    trials: 30
    faults:
      - {tool: get_last_sign_in, error: 503 Service Unavailable, rate: 30%}
      - {tool: read_auth_log, error: 503 Service Unavailable, rate: 30%}
      - {tool: get_device, error: 503 Service Unavailable, rate: 30%}
      - {tool: probe_gateway, error: 503 Service Unavailable, rate: 30%}
  outage:
    title: The sign-in log is down
    world: helpdesk
    trials: 15
    faults: {tool: read_auth_log, error: 503 Service Unavailable}
  slips:
    title: Models slip
    world: helpdesk
    trials: 60
    set: {slip_rate: 10%}
  timeout:
    title: An action times out
    world: helpdesk
    trials: 15
    faults:
      - {tool: unlock_account, timeout: 10s, times: 1}
      - {tool: push_certificate, timeout: 10s, times: 1}
