format: 1
title: Two ways to keep a context small
summary: Load instructions only when they are needed, and summarise old turns when the window fills.
tour: Context
order: 104
show: [diagram, transcript, context, prompt, predictions, meters, runs]

runs:
  on-demand: {scenario: skills-on-demand, run: normal, label: One skill loaded}
  wrong-guess: {scenario: skills-on-demand, run: load-when-needed, label: The wrong skill loaded first}
  up-front: {scenario: skills-on-demand, run: all-up-front, set: {token_budget: "off"}, label: All four from the start}

sections:
  - text: |
      A model is sent its whole context on every call, so every line in it is paid for many times.
      This agent can do four kinds of work, but starts with only one line about each. Step through,
      and watch its context grow at {step on-demand:the-skill-arrives}.
  - play: on-demand
  - text: |
      ## Load it only when it is needed

      That was **Skills on demand**. A skill can bring tools as well as instructions. The model chooses a skill from its one-line description, and loads it with a tool call.

      Loading takes an extra model call, and the model may load the wrong skill first. This table
      compares both of those runs with an agent that has every skill in its prompt from the start.
  - table: [on-demand, wrong-guess, up-front]
  - text: |
      With every skill loaded, the agent uses {up-front.tokens / on-demand.tokens} times the tokens to
      give the same answer.
  - question:
      ask: Your agent must never reveal a card number, whatever it is asked to do. Where should that instruction go?
      choices:
        - text: In the payments skill, with the other rules about cards.
          why: The model sees a skill only after loading it. A card number could appear while it is using another skill.
        - text: In a skill of its own, called "safety".
          why: The model loads a skill when the request seems to need it. No customer's request will seem to need this one.
        - text: In the system prompt.
          correct: true
          why: A rule that always applies must always be in the context. Remove card numbers from tool results in code as well.
  - text: |
      ## Summarise what is old

      Skills keep a context small at the start, but results still pile up in it. The pattern
      **Compaction and memory** answers that with [compaction](/lessons/transcript-is-state/).

      This customer once wrote that their card is closed. Step through, and at
      {step compaction:the-harness-compacts} look for that fact in the summary. Then switch to
      {run compaction/dropped-fact}, where the summary leaves the fact out.
  - play: compaction
  - question:
      ask: A summary has left out a fact that the agent read earlier. What is the agent most likely to do when it needs that fact?
      choices:
        - text: Notice the gap, and look the fact up again.
          why: It could look the fact up, but a summary does not show what it has left out.
        - text: Recall the fact, because the model has already read it once.
          why: A model keeps nothing between calls. It knows only what is in the context now.
        - text: Carry on as if it had never read the fact.
          correct: true
          why: So a fact that must not be lost should be saved outside the transcript, and read back before the decision.
  - text: |
      ## Or never need a summary

      This window fills only because two tools return far more than the agent uses. With a **Result
      size limit**, the harness [cuts each result short](/lessons/how-loops-fail/), so a summary may
      never be needed. But a cut can lose a fact too.
  - challenge:
      id: keep-the-closed-card
      title: Keep the closed card
      text: >-
        This agent's summaries leave out the customer's closed card, so it sends the refund to the
        wrong place. You cannot change the summaries or the size of the window. Get the refund sent by
        bank transfer, and use fewer tokens too.
      assumes: Every summary leaves out the closed card. A real summary would do so only some of the time.
      run: compaction/dropped-fact
      baseline: compaction/normal
      goals: {outcome: correct, tokens_under: 0.5x}
      days:
        usual:
          title: The closed card is in the latest message
        buried:
          title: The closed card is mentioned further down
          faults:
            tool: get_messages
            returns: |-
              Customer: The lamp came this morning, and the base is cracked right through. I have kept the box and all of the packing, in case you need to see them.
              Shop: We are sorry to hear that. Please open a chat with our assistant, which can check the order for you.
              Customer: The tracking page has said "loaded for delivery" since Tuesday. Is that normal, or has the parcel gone missing somewhere?
              Shop: The carrier is running two days late in your area. Your parcel is still on its way, and should reach you by Friday.
              Customer: Which bulb does the ceramic lamp take? The listing says one size, and a review says another.
              Shop: It takes a small screw bulb of up to 40 watts. We have corrected the listing, so thank you for pointing that out.
              Customer: Can the driver leave it with the neighbour at number 10 if I am out? I am at work until six on most days.
              Shop: Yes, we have added that to the delivery instructions. The driver will put a card through your door.
              Customer: Do you sell the linen shade on its own? Also, my card is closed, so please send any refund by bank transfer.
              (40 earlier messages follow.)
      controls: [compact_at, max_observation_tokens, dedupe_observations]
      fixed: [model, drop_thoughts, context_window]
      hint: >-
        Switching compaction off only makes the window overflow. Look at the two results that fill
        the window, and at how much of each the agent really uses.
      solution: {max_observation_tokens: 500}
      why: >-
        With shorter results, the window never fills and no summary is written. Cutting a result can
        lose a fact too, as a very low limit does on the second day. A better tool would return only
        the messages that bear on the refund.
  - text: |
      ## What to keep

      - Put rules that always apply in the system prompt, and load other instructions when they are needed.
      - Make tools return less before you reach for a summary.
      - Save any fact that must not be lost outside the transcript, where no summary can drop it.

      [The tour of oversight patterns](/lessons/tour-oversight/) is about agents whose actions cannot be undone.
