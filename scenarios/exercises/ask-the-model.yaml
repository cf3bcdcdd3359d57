format: 1
title: Ask the model
summary: Send a model one question, and return its answer.
order: 1
part: Write the loop
lesson: the-loop

brief: |
  An agent starts with one request to a model. You send a list of **messages**, and the model
  sends one back. Each message has a `role`, which says who is speaking, and a `content`.

  Finish `agent(client, task)`, where `task` is a customer's question.

  1. Send two messages: one with the role `system` that holds `SYSTEM`, the shop's instructions,
     and then one with the role `user` that holds `task`.
  2. Return the text of the model's answer.

  ```python
  response = client.chat.completions.create(model=MODEL, messages=messages)
  message = response.choices[0].message   # its text is message.content
  ```

  `client` has the shape of OpenAI's Python client. The model behind it is a stand-in, which
  knows only these exercises' tasks. The facts change each time that your code is marked.

starter: |
  from workshop import MODEL, SYSTEM


  def agent(client, task):
      # Send SYSTEM and the task to the model, and return its answer.
      return "I do not know yet."

hints:
  - |
    A message is a dict, such as `{"role": "user", "content": task}`. You need a list of two.
  - |
    The response is an object with the answer deep inside it. Try `print(response)`, and then
    return `response.choices[0].message.content`.

solution: |
  from workshop import MODEL, SYSTEM


  def agent(client, task):
      messages = [
          {"role": "system", "content": SYSTEM},
          {"role": "user", "content": task},
      ]
      response = client.chat.completions.create(model=MODEL, messages=messages)
      return response.choices[0].message.content

draws:
  window_days: {least: 10, most: 365}
conditions:
  question:
    title: A question that needs no tool
    scenario: claim-window
    checks: {outcome: correct, system_first: true, only_answer: true}
