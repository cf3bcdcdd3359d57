format: 1
title: A lean prompt and a bloated one
summary: The same refund under a short system prompt, and under one that holds the whole staff handbook.
pattern: react
world: refund-cases

agents:
  support:
    system: >-
      You handle refund requests for an online homeware shop. Approve a refund in full when the
      order was delivered in the last $window_days days, has not been refunded already, and the
      carrier confirms the damage. Check with your tools, one call at a time. Never approve on the
      customer's word alone. If you cannot check, escalate. Write to the customer in two or three
      plain sentences. Notes for staff follow.
    tools: [get_order, get_damage_report, escalate]
    playbook:
      - use: look_up
      - use: answer

runs:
  lean:
    kind: normal
    title: Short prompt
    harness: {system_padding: 600, prompt_cache: false}
    expect: {outcome: correct, ending: replied, model_calls: 3, tool_calls: 2}
    takeaway: Even a lean system prompt is most of what a short loop reads, because it is sent with every call.
    steps:
      - title: The request
        text: The system prompt holds the rules and a page of notes, which is drawn as padding. With the tools and the request, that is {context_tokens} tokens.
      - title: The first call
        through: act
        text: The model reads all of it to choose one look-up. The bill is {cost}.
      - &order
        title: The order
        text: What the agent learns is small beside what it was told at the start.
      - title: The second call
        through: observe
        text: The system prompt is sent again, unchanged, and billed again.
      - title: The third call
        through: respond
        text: Three calls have read it three times. The conversation cost {cost}.

  bloated:
    kind: normal
    title: Long prompt
    harness: {system_padding: 12000, prompt_cache: false}
    expect: {outcome: correct, ending: replied, model_calls: 3, tool_calls: 2}
    takeaway: The reply is the same, word for word. Text added in case it is needed is paid for on every call of every conversation.
    steps:
      - title: The request
        text: Someone pasted in the whole staff handbook, and caching is off. The context is {context_tokens} tokens before any work is done.
      - title: The first call
        through: act
        text: The model reads the handbook to choose the same look-up. The bill is already {cost}.
      - *order
      - title: The second call
        through: observe
        text: The handbook again. Reading takes time as well as money, so the customer waits longer too.
      - title: The third call
        through: respond
        text: It has read {input_tokens} tokens to write {output_tokens}. The conversation cost {cost}.
