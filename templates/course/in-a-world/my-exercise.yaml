# An exercise of your own. The manual's page "Exercises" lists what else it can check.
title: Settle a request
brief: |
  Write an agent that settles the user's request. Call `ask` with the client, a name for your
  agent, the system prompt, the task and the tools, and return its answer.
starter: |
  from workshop import SYSTEM, TOOLS, ask

  def agent(client, task):
      return "I do not know yet."
solution: |
  from workshop import SYSTEM, TOOLS, ask

  def agent(client, task):
      return ask(client, "agent", SYSTEM, task, TOOLS)
conditions:  # to mark another of the world's cases too, add one with set: {case: NAME}
  usual: {title: The usual request, world: {{ world }}}
