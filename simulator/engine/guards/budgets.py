"""max_turns, token_budget, cost_budget and time_budget."""

from simulator.engine.halt import Halt
from simulator.engine.state import AgentState, RunState
from simulator.metering.figures import counted, exact_duration, plain
from simulator.scenario.harness import SETTINGS, STOPS

BUDGETS = tuple(name for name in STOPS if SETTINGS[name].group == "Budgets")
"""The endings after which `wrap_up` makes its call."""


def check(run: RunState, agent: AgentState) -> None:
    """Called before each model call, so the last call can overshoot."""
    limits = run.harness
    check_time(run)
    if limits.max_turns is not None and len(run.model_calls) >= limits.max_turns:
        text = f"The limit of {counted(limits.max_turns, 'model call')} is reached."
        raise Halt("max_turns", text, agent.name)
    if limits.token_budget is not None and run.tokens_spent >= limits.token_budget:
        text = f"The budget of {counted(limits.token_budget, 'token')} is spent."
        raise Halt("token_budget", text, agent.name)
    if limits.cost_budget is not None and run.dollars_spent >= limits.cost_budget:
        text = f"The budget of ${plain(limits.cost_budget)} is spent."
        raise Halt("cost_budget", text, agent.name)


def check_time(run: RunState) -> None:
    """Work that ends on the last instant counts, but nothing new starts on it."""
    if run.harness.time_budget is not None and run.clock.ms >= run.harness.time_budget:
        raise out_of_time(run.harness.time_budget)


def out_of_time(budget: int) -> Halt:
    return Halt("time_budget", f"The time budget of {exact_duration(budget)} has run out.")
