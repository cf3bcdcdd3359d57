# A lesson of your own. The manual's page "Lesson format" lists what else it can hold.
title: One task, three designs
summary: See what an agent does, and what each design costs.
runs:
  loop: {scenario: react@{{ world }}, label: ReAct loop}
  once: {scenario: retrieval@{{ world }}, label: One call with retrieval}
  vote: {scenario: voting@{{ world }}, label: Voting}
sections:
  - text: Step through the run, and watch what the agent looks up before it decides.
  - play: loop
  - text: That run used {loop.tokens} tokens. Here are two other designs on the same task.
  - table: [loop, once, vote]
  - question:
      ask: The agent calls its model again after a look-up. What is sent to the model?
      choices:
        - text: Only the latest result
          why: The model remembers nothing, so the result alone would mean nothing to it.
        - text: The whole transcript so far
          correct: true
          why: That is why each call sends more tokens than the one before.
