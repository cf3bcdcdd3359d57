"""What the stand-in writes when it is asked to summarise its older turns."""

from dataclasses import replace

from simulator.engine.state import AgentState, RunState
from simulator.engine.trace import Block
from simulator.metering.chat import Call, Message
from simulator.scenario.world.facts import as_object

_OPENING = "Summary of earlier turns: "


def summarise(run: RunState, agent: AgentState, old: list[Block]) -> Block:
    """The model's reply. What it leaves out is lost to the agent."""
    context, keeps = agent.context, agent.spec.keeps
    if not agent.spec.playbook:
        texts = list(context.received(old))
        kept = [fact for fact in keeps or () if any(fact in text for text in texts)]
        text = f"{_OPENING}{'; '.join(kept) if kept else 'work is under way'}."
        return context.block("reply", agent.name, Message("assistant", text))
    knowledge = agent.reading(old)
    if keeps is None:
        facts = as_object(knowledge.stated, knowledge.stated)
    else:
        facts = as_object(run.setup.world.conclude(knowledge.seen(), run.reasoner), keeps)
    calls = [(tries.call, tries.error, tries.failures) for tries in knowledge.tries.values()]
    made = ", ".join(_in_words(call, error) for call, error, _ in calls) or "nothing"
    text = f"{_OPENING}I called {made}. {facts}".rstrip()
    results = tuple((call, error) for call, error, failures in calls for _ in range(failures or 1))
    return replace(context.block("reply", agent.name, Message("assistant", text)), sums_up=results)


def _in_words(call: Call, error: str) -> str:
    return f"{call.name} (it failed)" if error else call.name
