"""The state of a run whose requests say when they start, and whose agents join when named."""

from dataclasses import replace

from simulator.engine.clock import Branch, Clock, Work
from simulator.engine.state import AgentState, RunState
from simulator.engine.trace import Span, SpanKind
from simulator.scenario.actors import Agent
from simulator.scenario.scenario import Setup

_UNSCRIPTED = Agent(tools=(), script=())


class _SetClock(Clock):
    """Requests that overlap are answered one by one, so it is set back as well as forward."""

    time = 0

    @property
    def ms(self) -> int:
        return self.time


class WorldState(RunState):
    clock: _SetClock

    def __init__(self, setup: Setup, *, snapshots: bool) -> None:
        self._cast = dict(setup.agents)
        super().__init__(replace(setup, agents=self._cast), snapshots=snapshots)
        self.clock = _SetClock()
        assert setup.program
        self.words = self.task
        """The user's own. A program gets them with their facts, as JSON."""
        self.task = setup.program.outline.brief(self.truth.at_start)

    def agent(self, name: str, model: str) -> AgentState:
        """The agent of that name, which from now on runs on this model."""
        if name not in self.agents or self._cast[name].model != model:
            self._cast[name] = _UNSCRIPTED.model_copy(update={"model": model})
            self.agents[name] = AgentState(self, name)
        return self.agents[name]

    def spend(
        self, ms: int, actor: str, kind: SpanKind, branch: Branch, *, on_tool: bool = False
    ) -> Work[None]:
        """Nothing else goes on within a request, so there is nothing to yield to."""
        start = self.clock.time
        self.clock.time += ms
        self.spans.append(Span(actor, kind, start, start + ms, on_tool))
        yield from ()
