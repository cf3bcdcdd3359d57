format: 1
title: Text actions and native calls
summary: A harness that finds tool calls by parsing the model's prose, beside one that gets them as data.
pattern: react
task: Do you have the blue kettle in stock?
user: shopper

tools:
  find_product:
    description: Find a product's code by its name.
    parameters:
      name: {type: string}
    returns: {code: K-20, name: "Stovetop kettle, blue"}
  get_stock:
    description: Count the units of a product in the warehouse.
    parameters:
      code: {type: string}
    returns: {units: 0, next_delivery: 4 Oct}

agents:
  harness:
    model: none
    script:
      - ask: model
        message: Do you have the blue kettle in stock?
      - if_seen: "Action: find_product"
        else:
          - ask: model
            message: "Your reply could not be parsed. Write an Action line and an Action Input line."
      - needs: ["Action: find_product"]
        call: find_product
        args: {name: blue kettle}
      - needs: [K-20]
        ask: model
        message: 'Observation: {"code": "K-20", "name": "Stovetop kettle, blue"}'
      - if_seen: "Final Answer:"
        then:
          - say:
      - needs: ["Action: get_stock"]
        call: get_stock
        args: {code: K-20}
      - needs: ['"units": 0']
        ask: model
        message: 'Observation: {"units": 0, "next_delivery": "4 Oct"}'
      - say:
  model:
    system: |-
      You answer stock questions for a kitchen shop. You have two tools.
      find_product, with input {"name": text}, finds a product's code.
      get_stock, with input {"code": text}, counts its units in the warehouse.
      To use one, write exactly these three lines, then stop and wait for the Observation:
      Thought: why you need it
      Action: the tool's name
      Action Input: its input, as JSON
      When you know the answer, write "Final Answer:" and one sentence.
    script:
      - repeat: 5
        turns:
          - if_seen: '"units": 0'
            then:
              - say: "Final Answer: The blue kettle is sold out, and more are due on 4 Oct."
            else:
              - if_seen: K-20
                then:
                  - say: |-
                      Thought: I have the code. Now I need the count.
                      Action: get_stock
                      Action Input: {"code": "K-20"}
                else:
                  - say: |-
                      Thought: I need the product's code first.
                      Action: find_product
                      Action Input: {"name": "blue kettle"}

runs:
  text:
    kind: normal
    title: Parsed text
    expect: {outcome: correct, model_calls: 3, tool_calls: 2}
    takeaway: Parsing works with any model that can write text, for as long as the model keeps to the format.
    steps:
      - &request
        title: The request
        through: act
        text: The provider is told of no tools. They are described in the system prompt, with a format for the model to follow.
      - &written
        title: An action, in words
        through: observe
        text: To the provider this is an ordinary reply. It becomes a tool call only if the harness can find its markers.
      - &parsed
        title: The harness parses it
        through: observe
        text: Code looks for the Action line, reads the JSON below it, and runs the tool.
      - &pasted
        title: The result is pasted in
        text: The observation is added to the transcript as more text. Only its label sets it apart.
      - &second
        title: The second action
        through: observe
        actor: get_stock
        text: The model must again get the format right, and stop writing at the right place.
      - &final
        title: The final answer
        through: respond
        actor: harness
        text: Another marker tells the harness to leave the loop. It took {model_calls} model calls.

  drift:
    kind: failure
    title: Format slips
    scripted: >-
      The model is scripted to get the format wrong once, and to get it right when told.
    faults:
      - model: gpt-6.1-terra
        times: 1
        returns: |-
          I need the product's code first.
          **Action**: find_product("blue kettle")
    expect: {outcome: correct, model_calls: 4, tool_calls: 2}
    takeaway: The model chose the right tool and punctuated it wrongly. That cost a whole extra model call.
    steps:
      - *request
      - title: Nearly the format
        went_wrong: true
        through: observe
        text: A person would understand this at once. The parser finds two asterisks where it expects a colon.
      - title: The harness asks again
        text: No tool has run. The slip and the complaint both stay in the transcript, to be sent with every later call.
      - *written
      - *parsed
      - *pasted
      - *second
      - *final

  native:
    kind: normal
    title: Native calls
    scripted: The model makes the same two calls, as structured tool calls and not as text.
    agents:
      harness:
        script:
          - handoff: model
            message: Do you have the blue kettle in stock?
      model:
        system: You answer stock questions for a kitchen shop. Use your tools, and reply in one sentence.
        script:
          - think: I need the product's code first.
            call: find_product
            args: {name: blue kettle}
          - needs: [K-20]
            think: I have the code. Now I need the count.
            call: get_stock
            args: {code: K-20}
          - needs: ['"units": 0']
            say: The blue kettle is sold out, and more are due on 4 Oct.
    expect: {outcome: correct, model_calls: 3, tool_calls: 2}
    takeaway: Calls and results have fields of their own, so there is no prose to parse. The model can still pick a wrong tool or argument.
    steps:
      - title: The request
        through: handoff
        text: The tools go to the provider as schemas. The system prompt no longer has to teach a format.
      - title: A call, as data
        through: act
        text: The tool's name and arguments come back in fields of their own, apart from whatever the model says.
      - title: A result, as data
        text: It is sent back as a tool result that points to its call. The harness can always tell it from the model's own words.
      - title: The second call
        through: observe
        text: The reply ends at the call, and says that it is waiting for a tool. The harness needs no marker to know.
      - title: The final answer
        text: A reply with no tool call in it ends the loop.

  in-stock:
    kind: failure
    title: Twelve in stock
    scripted: >-
      The model is scripted to write on past its action, which real models do only some of the time.
    faults:
      - model: gpt-6.1-terra
        after: 1
        times: 1
        returns: |-
          Thought: I have the code. Now I need the count.
          Action: get_stock
          Action Input: {"code": "K-20"}
          Observation: {"units": 12}
          Final Answer: Yes, we have 12 blue kettles in stock.
    expect: {outcome: wrong, model_calls: 2, tool_calls: 1}
    takeaway: In plain text, the model can write the harness's lines too. Cut its reply at the first Observation, or use native calls.
    steps:
      - *request
      - *written
      - *parsed
      - *pasted
      - title: It writes its own observation
        went_wrong: true
        through: observe
        text: The model does not stop after its action. It continues the pattern, with a count that no tool returned.
      - title: The shopper is misled
        text: The parser sees a final answer and leaves the loop. The stock was never checked, and the kettle is sold out.
