format: 1
title: Take a vote
summary: Ask three models at once, and two more if they disagree.
order: 13
part: Build the patterns
lesson: tour-workflow

brief: |
  A model sometimes **slips**: it has the right facts, and still takes the wrong decision. This code
  asks three voters, but it uses only the first vote. So one slip gives a wrong answer.

  Count the votes. Your code must reach the right decision for several businesses, even when two voters slip.

  1. Ask 3 voters at the same time.
  2. No voter may see the vote of another. A model that sees a decision only repeats it.
  3. If all 3 have the same decision, carry it out. Ask no more voters.
  4. If they disagree, ask 2 more voters. Carry out the decision that has most of the 5 votes.

hints:
  - |
    Compare only `vote["decision"]`. Two voters can have the same decision, and give different reasons.
  - |
    `len({vote["decision"] for vote in votes})` is 1 when all agree. If it is more, call `ask_voters`
    again with two new names, and add the new votes to the list.
  - |
    Make a list of the decisions. Then
    `max(votes, key=lambda vote: decisions.count(vote["decision"]))` gives a vote of the majority.

starter: |
  import asyncio
  import json

  from workshop import ACTIONS, DECISIONS, ENDING, POLICY, SOURCES
  from workshop import ask, ask_for, call_tool, facts_in

  DECIDER = f"{POLICY} Give your decision and its reason."
  WRITER = f"Carry out the decision that you are given. {ENDING}"


  def fetch_records(task):
      records = task
      for source in SOURCES:
          known = facts_in(records)
          arguments = {name: known[name] for name in source.takes}
          records += "\n" + call_tool(source.name, arguments)
      return records


  def decide(client, name, records):
      return ask_for(client, name, DECIDER, records, decision=DECISIONS, reason=str)


  async def ask_voters(client, names, records):
      jobs = [asyncio.to_thread(decide, client, name, records) for name in names]
      return await asyncio.gather(*jobs)  # they all start now


  def carry_out(client, ruling, records):
      text = json.dumps(facts_in(records) | ruling)
      return ask(client, "writer", WRITER, text, ACTIONS)


  async def agent(client, task):
      records = fetch_records(task)
      votes = await ask_voters(client, ["voter_a", "voter_b", "voter_c"], records)
      return carry_out(client, votes[0], records)

solution: |
  import asyncio
  import json

  from workshop import ACTIONS, DECISIONS, ENDING, POLICY, SOURCES
  from workshop import ask, ask_for, call_tool, facts_in

  DECIDER = f"{POLICY} Give your decision and its reason."
  WRITER = f"Carry out the decision that you are given. {ENDING}"


  def fetch_records(task):
      records = task
      for source in SOURCES:
          known = facts_in(records)
          arguments = {name: known[name] for name in source.takes}
          records += "\n" + call_tool(source.name, arguments)
      return records


  def decide(client, name, records):
      return ask_for(client, name, DECIDER, records, decision=DECISIONS, reason=str)


  async def ask_voters(client, names, records):
      jobs = [asyncio.to_thread(decide, client, name, records) for name in names]
      return await asyncio.gather(*jobs)  # they all start now


  def carry_out(client, ruling, records):
      text = json.dumps(facts_in(records) | ruling)
      return ask(client, "writer", WRITER, text, ACTIONS)


  async def agent(client, task):
      records = fetch_records(task)
      votes = await ask_voters(client, ["voter_a", "voter_b", "voter_c"], records)
      if len({vote["decision"] for vote in votes}) > 1:
          votes += await ask_voters(client, ["voter_d", "voter_e"], records)
      decisions = [vote["decision"] for vote in votes]
      winner = max(votes, key=lambda vote: decisions.count(vote["decision"]))
      return carry_out(client, winner, records)

checks:
  conversations:
    deciders: {count: 5, at_once: {least: 3}, never_gets: decision}
conditions:
  good-day:
    title: All three voters agree
    world: refund-desk
    draws: {order: {least: 1000, most: 9999}, total_usd: {least: 20, most: 200}}
    checks:
      conversations:
        deciders: {count: 3, at_once: 3, never_gets: decision}
  two-of-three:
    title: The first two voters slip
    world: pharmacy
    set: {case: too-soon}
    slips: [1, 2]
  second-and-fourth:
    title: The second and the fourth voter slip
    world: refund-desk
    slips: [2, 4]
  third-and-fifth:
    title: The third and the fifth voter slip
    world: loan
    set: {case: fraud}
    slips: [3, 5]
