format: 1
title: The loop
summary: A few lines of code turn a model into an agent, by calling it again after every result.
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

      1. **Context.** The harness gathers the request, all that has happened so far, and the model's
         standing instructions. Those instructions are called the **system prompt**.
      2. **Decide.** The harness sends the context to the model. The model writes a thought, and
         then asks for a tool or gives its answer.
      3. **Act.** The harness runs the tool that the model asked for.
      4. **Observe.** The harness adds the tool's result to the context, and goes back to the start.

      One trip round the loop is an **iteration**. You will often see the loop written as
      **think, act, observe, reflect**. Reflecting needs no extra code. It is the start of the next
      thought, where the model asks what the result means and whether it is enough.

      ## Each result changes the next thought

      This agent plans a morning in Barcelona, which takes several iterations. Step through, and
      notice that each thought starts from the result before it.

      The player has a new tab, **What the model sees**, which shows the context of each model call.
      Open it at {step trip-planner/rain:weather-first} and at
      {step trip-planner/rain:rain-so-a-roof}, and find what the first iteration added. Then switch
      from {run trip-planner/rain} to {run trip-planner/sun}, where only the forecast is different.
  - play: {run: trip-planner/rain, view: cycle, introduce: prompt}
  - text: |
      ## When the first try finds nothing

      A traveller wants a flight to Tokyo, after 9 am and under $800. It will take four tool calls,
      and two of them bring bad news. Watch the arguments of each call, and see how the run ends.
  - play: {run: loop, view: cycle}
  - question:
      on_paper: >-
        An agent searches for flights with its tools. It finds none on the date that the traveller
        wants, so it replies with a question and calls no tool.
      ask: The agent ended with “Would a day later work for you?” What is the loop doing while the traveller thinks it over?
      choices:
        - text: Going round, until a reply turns up.
          why: Each iteration is a paid model call, and the model would have nothing new to read.
        - text: Nothing, because it has ended.
          correct: true
          why: A reply with no tool call ends the loop, whether it answers or asks. The traveller's answer will start it again, with the history so far.
        - text: Booking the flight, to save time.
          why: A tool runs only when the model asks for it, and the model chose to ask the traveller.
  - text: |
      ## This loop is called ReAct

      A loop in which the model writes a thought before each action is called **ReAct**, for
      reasoning and acting. The name comes from
      [a 2022 paper by Shunyu Yao and colleagues](https://arxiv.org/abs/2210.03629). They let a
      model, PaLM-540B, search Wikipedia, and measured how often it was right on two tests.

      | The model | Quiz questions (HotpotQA) | Fact checks (FEVER) |
      |---|---|---|
      | wrote thoughts, and had no tools | 29.4% | 56.3% |
      | used tools, and wrote no thoughts | 25.7% | 58.9% |
      | did both (ReAct) | 27.4% | 60.9% |

      ReAct beat tools alone on both tests. It beat thoughts alone on the fact checks, and lost to
      them on the quiz. The authors also found that the model made up fewer facts when it could look
      them up.
  - question:
      on_paper: >-
        In the ReAct paper, one model answered quiz questions in three ways. It got 25.7% right when it
        searched without writing thoughts, 29.4% when it wrote thoughts without searching, and 27.4%
        when it did both.
      ask: Which conclusion do the paper's quiz scores support?
      choices:
        - text: Giving a model tools always makes it more accurate.
          why: On the quiz, the model scored higher with no tools (29.4%) than with ReAct (27.4%).
        - text: When the model used tools, writing thoughts helped a little.
          correct: true
          why: With the same tools, thoughts took the score from 25.7% to 27.4%. Whether tools helped depended on the task.
        - text: A ReAct agent built today gets about 27% right.
          why: The scores belong to one model of 2022 and one set of questions. Measure your own model on your own task.
  - text: |
      ## Why not one giant prompt?

      You could skip the loop, paste in every fare for March, and call the model once. At
      {step giant:everything-up-front}, look at **What the model sees**, and then go on to the
      answer. The model suggests flight F-212. From the last run, you know what that flight costs
      with a bag.
  - play: {run: giant, view: sequence, side: prompt}
  - table: [loop, giant]
  - text: |
      The giant prompt is quicker, but it uses {giant.tokens / loop.tokens} times the tokens, and it
      still lacks the bag fee. You could paste in the bag fees too, but only because you now know
      that they matter. The loop fetched each fact when the model found that it needed it.

      ## The whole thing, in code

      Here is a harness. `model` stands for one request to a **provider**, which is a company that
      runs models. `tools` holds ordinary functions by name. A **turn** is one model call.

      ```python
      def run_agent(task, model, tools, max_turns=10):
          context = [{"role": "user", "content": task}]
          for _ in range(max_turns):
              reply = model(context, tools)                        # decide
              context.append(reply)
              call = reply.get("call")
              if not call:
                  return reply["content"]                          # done
              result = tools[call["name"]](**call["args"])         # act
              context.append({"role": "tool", "content": result})  # observe
          raise RuntimeError("Out of turns")
      ```

      Here is the same harness in JavaScript.

      ```javascript
      async function runAgent(task, model, tools, maxTurns = 10) {
        const context = [{ role: "user", content: task }];
        for (let turn = 0; turn < maxTurns; turn++) {
          const reply = await model(context, tools);           // decide
          context.push(reply);
          const call = reply.call;
          if (!call) return reply.content;                     // done
          const result = await tools[call.name](call.args);    // act
          context.push({ role: "tool", content: result });     // observe
        }
        throw new Error("Out of turns");
      }
      ```

      Neither version mentions calendars, weather or flights. The next player shows the calendar run
      beside a Python listing that also catches a tool's errors. The listing is an illustration: the
      simulator does not run it, and only lights the line that matches each step. Step through, and
      find each lit line in the JavaScript.
  - play: {run: calendar, view: code}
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
        ```javascript
        for (let turn = 0; turn < maxTurns; turn++) {
          const reply = await model(context, tools);
          context.push(reply);
          const call = reply.call;
          if (!call) return reply.content;
          const result = await tools[call.name](call.args);
          context.push({ role: "tool", content: result });
        }
        throw new Error("Out of turns");
        ```
      ask: Where does it stop? Which line ends a run that goes well?
      choices:
        - text: if (!call) return reply.content
          correct: true
          why: The model ends the loop by asking for no tool. The harness never checks that the answer is right.
        - text: throw new Error("Out of turns")
          why: That is the other exit, a safety limit for a model that never finishes.
        - text: await tools[call.name](call.args)
          why: Even a perfect result does not end the loop. It goes back to the model.
  - question:
      ask: The growing record of a run is its trajectory, or transcript. What joins it in an iteration that uses a tool?
      choices:
        - text: The tool's result, and nothing else.
          why: Then the model would see an answer, with no record of what it had asked or why.
        - text: The thought, the call and the result.
          correct: true
          why: There are two additions. The reply holds the thought and the call, and the observation follows it.
        - text: The thought, in place of the last one.
          why: Nothing is replaced. That is why an agent can still use its first result when it chooses its last action.
  - text: |
      ## Your turn to be the model

      Here is an agent that you have not met, with a failing test to fix. Before each action, the
      player asks you to predict it. Use only what is in the transcript, since that is all the model has.
  - play: {run: predict-the-fix, view: cycle}
  - text: |
      ## One slip, carried forward

      Each iteration builds on the last result, so one small slip can spoil everything after it.
      Here is another attempt at the Tokyo flight, and the traveller will not like its answer. Find
      the **first** step that goes wrong.
  - find_fault:
      run: tokyo-flight/early-start
      question:
        on_paper: >-
          This agent has been told that the traveller's budget and time of day are firm. If nothing
          fits on their date, it may look up to two days either side.
        ask: What was the slip?
        choices:
          - text: It should have stopped at the empty search.
            why: Looking at nearby days was right, and is what its instructions say.
          - text: The search tool ignored what it was asked.
            why: The tool was asked for flights after midnight, and that is what it found.
          - text: The call changed more than the thought said.
            correct: true
            why: The thought widens only the dates, but the call also has 00:00 for 09:00. The harness runs the call, whatever the thought says.
  - text: |
      Tools can fail too, and there are two ways to try again. The harness can add the error to the
      context, so that the model asks again, which takes one more iteration. Or the harness can
      repeat the call itself, so that the model never sees the error. This is called a **retry**,
      and the setting **Tool retries** says how many the harness may make.
  - challenge:
      id: tokyo-on-a-busy-day
      title: Tokyo on a busy day
      text: >-
        Someone saw that the Tokyo search takes four tool calls, and limited the loop to four turns.
        Get the traveller an answer without paying for iterations that achieve nothing, and without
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
      controls: [max_turns, tool_retries, max_tool_failures, wrap_up]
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

      - The loop is context, decide, act, observe. The model decides, and the harness does the rest.
      - With a thought before each action, the loop is called ReAct.
      - Each iteration adds a thought, a call and a result to the context.
      - A reply with no tool call ends the loop. It may be an answer or a question.
      - Use a loop when you cannot know beforehand which facts you will need.

      These agents learned everything through their tools. [Tools](/lessons/tools/) shows how to
      write good ones.
