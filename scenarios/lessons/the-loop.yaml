format: 1
title: The loop
summary: A few lines of code make a model into an agent, by calling it again after every result.
order: 2
show: [diagram, transcript, predictions, meters, runs]

runs:
  loop: {scenario: tokyo-flight, run: loop, label: The loop}
  giant: {scenario: tokyo-flight, run: giant-prompt, label: One giant prompt}

sections:
  - text: |
      A model can only read text and write text. It cannot open your calendar, or even call itself a
      second time. An ordinary program, called the **harness**, does those things for it in a loop.

      Press **Next**, and watch each part of the loop light up as the agent answers one question.
  - play: {run: calendar, view: cycle}
  - text: |
      ## The four parts of the loop

      1. **Context.** The harness gathers all that the model will read: the request, the transcript
         so far, and the instructions that never change. Those instructions are the **system prompt**.
      2. **Think.** The harness sends the context to the model, as a prompt. The model writes a
         thought, and then answers or asks for a tool. Asking for a tool is a **tool call**.
      3. **Act.** The harness runs that tool.
      4. **Observe.** The harness adds the tool's result, called an **observation**, to the context.
         Then it goes back to the start.

      One trip round the loop is a **turn**, so each turn has one model call. A loop with a thought
      before each action is called **ReAct**, for reasoning and acting. The name comes from
      [a 2022 paper](https://arxiv.org/abs/2210.03629).

      ## A flight to Tokyo

      A traveller wants a flight to Tokyo, after 9 am and under $800. It will take four tool calls,
      and two of them bring bad news. Step through, and notice that each thought starts from the
      result before it.

      The new tab, **What the model sees**, shows the context of each model call. Open it at
      {step loop:call-2-wider-dates}, and find what the first turn added.
  - play: {run: loop, view: cycle, introduce: prompt, switch: []}
  - question:
      on_paper: >-
        An agent searches for flights with its tools. It finds none on the date that the traveller
        wants, so it replies with a question and calls no tool.
      ask: The agent ended with “Would a day later work for you?” What is the loop doing while the traveller thinks it over?
      choices:
        - text: Going round, until a reply arrives.
          why: Each turn is a paid model call, and the model would have nothing new to read.
        - text: Nothing, because it has ended.
          correct: true
          why: A reply with no tool call ends the loop, whether it answers or asks. The traveller's answer will start it again, with the transcript so far.
        - text: Booking the flight, to save time.
          why: A tool runs only when the model asks for it, and the model chose to ask the traveller.
  - text: |
      ## Why not one giant prompt?

      You could skip the loop, put every ticket price for March into one prompt, and call the model
      once. At {step giant:everything-up-front}, look at **What the model sees**, and then go on to
      the answer. The model suggests flight F-212. From the last run, you know what that flight costs
      with a bag.
  - play: {run: giant, view: sequence, side: prompt, switch: loop}
  - table: [loop, giant]
  - text: |
      The giant prompt is quicker, but it uses {giant.tokens / loop.tokens} times the tokens, and it
      still lacks the price of the bag. You could add that too, but only because you now know that it
      matters. The loop fetched each fact when the model needed it.

      ## The whole thing, in code

      Here is a harness. `model` sends one request to a **provider**, which is a company that runs
      models. `tools` holds ordinary functions by name. `max_turns` is the **turn limit**, which
      stops a model that never finishes.

      ```python
      def run_agent(task, model, tools, max_turns=10):
          context = [{"role": "user", "content": task}]            # context
          for _ in range(max_turns):
              reply = model(context, tools)                        # think
              context.append(reply)
              call = reply.get("call")
              if not call:
                  return reply["content"]
              result = tools[call["name"]](**call["args"])         # act
              context.append({"role": "tool", "content": result})  # observe
          raise RuntimeError("Out of turns")
      ```

      Nothing in it mentions calendars or flights. The same loop runs both agents, and only the tools
      and the system prompt differ.
  - question:
      ask: "What repeats? In a run with four tool calls, one after another, how often is the model called?"
      choices:
        - text: Once
          why: One reply cannot choose the later calls, since they depend on results that it has not seen.
        - text: Four times
          why: Four calls ask for the four tools, but the model must be called again to read the last result.
        - text: Five times
          correct: true
          why: Once to ask for each tool, and once more to read the last result and reply.
  - question:
      on_paper: |
        ```python
        for _ in range(max_turns):
            reply = model(context, tools)
            context.append(reply)
            call = reply.get("call")
            if not call:
                return reply["content"]
            result = tools[call["name"]](**call["args"])
            context.append({"role": "tool", "content": result})
        raise RuntimeError("Out of turns")
        ```
      ask: Where does it stop? Which line ends a run that goes well?
      choices:
        - text: return reply["content"]
          correct: true
          why: The model ends the loop by asking for no tool. The harness never checks that the answer is right.
        - text: raise RuntimeError("Out of turns")
          why: That is the other exit, for a model that never finishes.
        - text: context.append(reply)
          why: That only records the reply. If the reply asks for a tool, the loop goes on.
  - text: |
      ## Be the model

      This agent has a failing test to fix. Before each action, the player asks you to predict it.
      Use only what is in the transcript, because that is all that the model has.
  - play: {run: predict-the-fix, view: cycle}
  - text: |
      ## One mistake, carried forward

      Each turn builds on the last result, so one small mistake can spoil everything after it. Here
      is another attempt at the Tokyo flight, and the traveller will not like its answer. Find the
      **first** step that goes wrong.
  - find_fault:
      run: tokyo-flight/early-start
      question:
        on_paper: >-
          This agent has been told that the traveller's price and time of day cannot change. If nothing
          fits on their date, it may look up to two days either side.
        first_asked: What was the slip?
        ask: What was the mistake?
        choices:
          - text: It should have stopped at the empty search.
            why: Looking at nearby days was right, and is what its instructions say.
          - text: The search tool ignored what it was asked.
            why: The tool was asked for flights after midnight, and that is what it found.
          - text: The call changed more than the thought said.
            correct: true
            why: The thought widens only the dates, but the call also has 00:00 for 09:00. The harness runs the call, whatever the thought says.
  - text: |
      ## When the search fails

      A tool can fail too, and there are two ways to try again. The harness can add the error to the
      context, so that the model asks again, which takes one more turn. Or the harness can repeat the
      tool call itself, so that the model never sees the error. That is a **retry**, and the setting
      **Tool retries** says how many the harness may make.
  - challenge:
      id: tokyo-on-a-busy-day
      title: Tokyo on a busy day
      text: >-
        Someone saw that the Tokyo search takes four tool calls, and limited the loop to four turns.
        Get the traveller an answer without paying for turns that achieve nothing, and without
        flooding the search service when it is down.
      run: tokyo-flight/flaky-search
      baseline: loop
      days:
        good:
          title: The search works
          faults: []
          cases: [dear-bag, cheap-bag, both-too-dear]
          goals: {outcome: correct}
        busy:
          title: The search is busy three times, and then works
          faults: {tool: search_flights, error: "503: busy, try again", times: 3}
          goals: {outcome: correct, tokens_under: 1.1x}
        down:
          title: The search is down all day
          faults: {tool: search_flights, error: "503: busy, try again"}
          goals: {most_tool_calls: 16}
      controls: [max_turns, tool_retries]
      fixed: [model, drop_thoughts]
      hint: >-
        First count the model calls that a good day needs, including the one that writes the reply.
        Then let the harness repeat a failed search, because the model must read its whole context
        again to do so. Keep the retries few. When the search is down, the model tries three times,
        and the harness repeats each of those tries.
      solution: {max_turns: 6, tool_retries: 3}
      why: >-
        Four tool calls need five model calls, because the reply takes a turn too. A retry by the
        harness uses no tokens, so the busy day takes the same {loop.tokens} tokens as a good one.
        The harness repeats every one of the model's tries, so allow only as many retries as a busy
        day needs.
  - text: |
      ## What to keep

      - The loop is context, think, act, observe. The model thinks, and the harness does the rest.
      - Each turn adds a thought, a tool call and its result to the context.
      - A reply with no tool call ends the loop. It may be an answer or a question.
      - Use a loop when you cannot know in advance which facts you will need.

      These agents learned everything through their tools. The next lesson shows how to write good ones.
