"""What keeps a context small: dedupe_observations, max_observation_tokens and compact_at."""

from dataclasses import replace

from simulator.caching import cached_by_text
from simulator.engine.clock import Work
from simulator.engine.guards import budgets
from simulator.engine.model_calls import call_model
from simulator.engine.state import AgentState, Job, Result, RunState
from simulator.engine.summaries import summarise
from simulator.engine.trace import Block
from simulator.metering.chat import Call, Message
from simulator.metering.figures import counted
from simulator.metering.vocabulary import count, head

POINTER = "(same as before)"
_LONGEST_TOKEN = 128  # characters


def observation(run: RunState, agent: AgentState, source: str, call: Call, result: Result) -> Block:
    """The result as it will stand in the context."""
    text, padding, trimmed = result.text, result.padding, ""
    limit = run.harness.max_observation_tokens
    if limit:
        # What lies further on cannot be kept, so it need not be counted.
        text, padding = _cut(text[: (limit + 1) * _LONGEST_TOKEN], padding, limit)
        trimmed = "" if (text, padding) == (result.text, result.padding) else "cut"
    message = Message("tool", text, answers=call, error=not result.ok)
    block = agent.context.block(
        "observation", source, message, padding=padding, trimmed=trimmed, outcome=result.outcome
    )
    if run.harness.dedupe_observations and count(text) + padding > count(POINTER):
        held = ((b.source, b.message.text, b.padding) for b in agent.context.observations)
        if (source, text, padding) in held:
            short = replace(message, text=POINTER)
            pointer = agent.context.block(
                "observation", source, short, trimmed="pointer", outcome=result.outcome
            )
            run.pointers[pointer.id] = block
            return pointer
    return block


@cached_by_text(lambda text, *_: 2 * len(text))
def _cut(text: str, padding: int, limit: int) -> tuple[str, int]:
    size = count(text)
    return (head(text, limit - 1) + "…", 0) if size > limit else (text, min(padding, limit - size))


def in_full(run: RunState, block: Block) -> Block:
    """The observation, or the one that it points to."""
    return run.pointers.get(block.id, block)


def compact(run: RunState, job: Job) -> Work[None]:
    """Summarise what lies between the first request and the latest turn, if the prompt is big."""
    agent, share = job.holder, run.harness.compact_at
    context = agent.context
    if not share or not agent.model:
        return
    before = context.prompt().tokens
    if before <= share * run.profile(agent.model).context_window:
        return
    blocks = context.blocks
    # Cutting just before one of the model's own messages never parts a call from its result.
    latest = max((i for i, block in enumerate(blocks) if block.kind == "reply"), default=0)
    old = blocks[1:latest]
    if all(block.kind == "summary" for block in old):
        return
    order = context.block("note", "harness", Message("user", "Summarise the turns above."))
    draft = summarise(run, agent, old)
    written = yield from call_model(run, job, draft, "summary", [*blocks[:latest], order])
    message = replace(written.message, role="user")
    summary = context.block("summary", agent.name, message, sums_up=written.sums_up)
    context.replace([blocks[0], summary, *blocks[latest:]])
    change = f"from {before:,} to {context.prompt().tokens:,} tokens"
    note = f"{counted(len(old), 'old message')} replaced by a summary, taking the prompt {change}."
    run.emit("guard", agent, note, rule="compact_at", detail=summary.message.text)
    budgets.check(run, agent)
