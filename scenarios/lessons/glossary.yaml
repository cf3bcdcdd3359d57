# Terms match as whole words in any letter case, so the lessons use them in no other sense.
format: 1
terms:
  95% interval:
    means: The range of true success rates that could easily have given the result of your trials. More trials make it narrower.
  A2A:
    means: Agent2Agent, a protocol by which one agent sends work to another. Neither has to reveal its prompt, tools or memory.
    also: [Agent2Agent]
  agent:
    means: A program that looks, chooses an action, and repeats until its job is done. In this course a language model usually does the choosing.
  AGENTS.md:
    means: A Markdown file of standing instructions for coding agents, kept with a project's code. The harness puts it into the prompt at the start of each session.
  backoff:
    means: Waiting before a retry, and longer before each further one, so that a busy or broken service can recover.
  carrier:
    means: The company that delivers a parcel.
    world: refund-cases
  channel adapter:
    means: The part of a harness that translates between one chat service's messages and the harness's own format.
  compaction:
    means: Replacing older messages with a summary, to make room in the context window. The model no longer knows whatever the summary leaves out.
    also: [compacting]
  context:
    means: Everything that a model is sent in one call, including the system prompt, the tool schemas and the transcript. It is all that the model knows of your task.
  context window:
    means: The most tokens that a model can handle in one call. A longer prompt has to be shortened, or the call fails.
  cost per correct answer:
    means: The cost of all the trials, divided by the number that were correct.
  deduplicate:
    means: To replace a result that is already in the context with a short note that points to it. The tool still runs, but the copy is not paid for.
    also: [deduplicating, deduplication]
  escalate:
    means: To give a case to a person, because the agent cannot finish it.
    also: [escalated, escalating, escalation]
  failover:
    means: Sending the same transcript to a backup model when the first one fails.
  fan-out:
    means: A pattern in which code starts several independent jobs at once, then gathers their results.
  final state:
    means: What the payments, files or bookings hold when a run ends. It shows what the agent really did.
  gateway:
    means: The part of a harness that checks who sent a message, and passes it to the right session.
  harness:
    means: The ordinary code around a model. It builds the context, calls the model, runs the tools and enforces the limits.
  hidden reasoning:
    means: Tokens that a model writes in private before it replies. You do not see them, but you wait and pay for them.
  idempotency key:
    means: An ID that is sent with an action, such as a payment. If the same ID arrives twice, the action happens only once.
    also: [idempotency, idempotent]
  input token:
    means: A token that the model reads. The whole context is billed as input on every call.
  JSON Schema:
    means: A standard way to state the fields that a piece of JSON must have, and the values that each may take. Code can check a reply against it.
  JSONL:
    means: JSON Lines, a text format with one JSON value on each line. It suits logs, since a new record is just added at the end.
  language model:
    means: A program trained on a great deal of text, which is given text and writes what should come next. It keeps nothing between calls.
    also: [LLM, large language model]
  least privilege:
    means: Giving a tool or an agent only the access that its job needs, so that a mistake or an attack can do less harm.
  lethal trifecta:
    means: Simon Willison's name for an agent that can read private data, reads text from strangers, and can send data out. Together, these let an attacker steal the data.
  MCP:
    means: The Model Context Protocol, a standard way to connect a harness to tools that other people run. An MCP server offers a set of tools.
  memory file:
    means: A file of notes that outlasts a conversation. It affects the model only when it is read into a later prompt.
  memory poisoning:
    means: Planting text that an agent will save to its memory, so that the text steers later conversations.
  model call:
    means: One request to a model, and its reply. Each is billed for the tokens read and the tokens written.
  nudge:
    means: A warning that the harness adds to the context when an agent repeats itself. The model may ignore it.
    also: [nudging]
  observation:
    means: Another name for a tool's result or error, once it is in the context.
  orchestrator:
    means: A lead agent that splits a task, gives the parts to worker agents, and combines what they report.
  output token:
    means: A token that the model writes. It costs more than an input token, and takes far longer.
  parallel tool calls:
    means: Several tool calls in one reply from a model. The harness can run them at the same time, and returns all of the results together.
    also: [parallel calls]
  pass^k:
    means: The chance that all k trials of a case are correct, averaged over the cases.
  pattern:
    means: A way to arrange model calls, tools and code.
  prompt:
    means: The text that is sent to a model in one call.
  prompt caching:
    means: A provider's lower price for the start of a prompt that it has recently read. The cached tokens still take up room in the context window.
    also: [caching, prompt cache, cache]
  prompt injection:
    means: Planting instructions in text that a model will read, such as a web page or an email, so that the model follows them.
  provider:
    means: A company that runs models and sells calls to them, such as OpenAI, Anthropic or Google.
  quarantine:
    means: Having a model with no tools read untrusted text, while code limits what that model can pass on.
    also: [quarantined]
  RAG:
    means: Retrieval-augmented generation. Code fetches passages that bear on a question and puts them in the prompt, so that the model can answer from them.
    also: [retrieval, retrieval-augmented generation]
  rate limit:
    means: A limit on how many requests or tokens a service accepts in a period. Beyond it, calls are refused for a while.
    also: [rate limited]
  ReAct:
    means: Reasoning and acting. The pattern in which a model writes a thought, calls a tool, reads the result and goes round again.
  retrieval:
    means: A pattern in which code fetches the facts first, and then one model reads them and decides.
  retry:
    means: The harness repeats a call that failed, without asking the model. A retry of a tool costs time, but no tokens.
    also: [retries, retrying]
  ReWOO:
    means: Reasoning without observation. One model call plans every look-up, code runs them, and a second call answers from the results.
  rubric:
    means: A short list of things that a judge must check.
  runtime:
    means: The part of a harness that runs the loop, and calls the model and the tools.
  sandbox:
    means: A closed environment for running tools or code, which limits the files and network addresses that they can reach.
    also: [sandboxing]
  seed:
    means: A number that decides all the luck in a run. The same seed always gives the same run.
  session:
    means: One continuing conversation, with a stored transcript of its own.
  side effect:
    means: A change that a tool makes outside the conversation, such as a payment, a booking or a deleted file.
  skill:
    means: Instructions, and sometimes tools, for one kind of task. An agent loads a skill only when it needs it.
  slip:
    means: A mistake in which a model has the right facts, and still decides wrongly.
  stand-in:
    means: The code that answers in place of a real model in Loopwalk. It follows a few fixed rules.
  structured output:
    means: A model's reply in a fixed shape, usually JSON that fits a schema, so that code can read it.
  sub-agent:
    means: An agent that does part of a job for another, in a context of its own. Its caller sees only what it hands back.
    also: [subagent]
  success rate:
    means: The share of trials that end correctly.
  system prompt:
    means: The instructions that give a model its job and its rules. They are sent at the start of every call.
  token:
    means: A word or a piece of one, the unit in which models read, write and are billed. In English it averages about four characters.
  tool:
    means: An action that a model can ask for, such as looking up an order. It is an ordinary function, which the harness runs.
  tool call:
    means: A model's request to run a named function with given arguments. The model only writes the request, and the harness runs it.
  tool graph:
    means: A plan that lists tool calls and which of them must wait for which. Code runs all that are ready at the same time.
  tool poisoning:
    means: Prompt injection through a tool's description, which the harness sends to the model with every call.
  tool schema:
    means: What a model is told about a tool, namely its name, purpose and arguments. It is sent with every call, whether or not the tool is used.
    also: [schema]
  transcript:
    means: The record of a run, with its messages, thoughts, tool calls and results in order. The harness keeps it, and sends it to the model in each turn.
  trial:
    means: One of several runs that test the same agent. Trials can differ in their case and in their luck.
  turn:
    means: One trip round the loop. It has one model call, and any tool calls that the model asks for.
  turn limit:
    means: The most model calls that a run may make. The harness stops the run when it gets there.
  wrap-up:
    means: One last model call, made when a limit is reached, to tell the user what has been found so far.
