"""A run that is served to somebody's own program, with the journal that rebuilds it."""

from dataclasses import dataclass, replace

from simulator.playback.programs.steps import program_steps
from simulator.playback.replay import Replay
from simulator.programs.endpoint import Endpoint
from simulator.programs.live import LiveRun
from simulator.programs.narration import own_steps
from simulator.programs.served import ServedRun
from simulator.programs.transport import Request, Response, unpacked
from simulator.programs.world_run import WorldRun
from simulator.scenario.scenario import Scenario, Setup


@dataclass(frozen=True, slots=True)
class JournaledPost:
    path: str
    packed_body: bytes
    status: int
    event: int
    """How many events the run had before this request."""

    @property
    def request(self) -> Request:
        return Request("POST", self.path, unpacked(self.packed_body))


class RunAPI(Endpoint):
    """The same requests give the same responses, so replaying `journal` rebuilds a run."""

    def __init__(self, scenario: Scenario, run: str, setup: Setup, own_agent: bool = False) -> None:
        super().__init__(_opened(setup, own_agent))
        self.scenario, self.run = _untitled(scenario, setup) if setup.program else scenario, run
        self.journal: list[JournaledPost] = []
        self._replay: Replay | None = None

    @property
    def answered(self) -> bool:
        """Whether the latest request told the run how its program ended."""
        return bool(self.journal) and self.journal[-1].request.route == "answer"

    @property
    def step_count(self) -> int:
        return self.live.step_count if isinstance(self.live, LiveRun) else len(self.replay().steps)

    @property
    def weight(self) -> int:
        """Roughly the bytes that holding this keeps alive."""
        return 20_000 + 500 * len(self.journal) + self._packed_bytes + self.live.weight

    def apply(self, request: Request) -> Response:
        event, self._replay = self.live.event_count, None
        response = super().apply(request)
        body = request.packed_body
        self._packed_bytes += len(body)
        self.journal.append(JournaledPost(request.path, body, response.status, event))
        return response

    def replay(self) -> Replay:
        """The run so far, for the player and the commands."""
        if self._replay is None:
            setup, trace = self.live.setup, self.live.trace()
            program = setup.program
            steps = program_steps(trace, program.outline) if program else own_steps(trace)
            self._replay = Replay(self.scenario, self.run, setup, trace, steps, "", own_loop=True)
        return self._replay

    def _restart(self) -> None:
        if not self.live.own_agent:
            super()._restart()
        self.live, self._stored = _opened(self.live.setup, own_agent=True), {}


def _untitled(pair: Scenario, setup: Setup) -> Scenario:
    """Its world and its days, with nothing that describes the shipped program."""
    is_calm = not (setup.faults or setup.slipping)
    runs = {
        name: run.model_copy(
            update={"title": "A good day" if run.kind == "normal" and is_calm else "A bad day"}
        )
        for name, run in pair.runs.items()
    }
    assert pair.program
    title = pair.program.outline.world.title or pair.world or pair.slug
    return replace(pair, title=title, summary="", pattern=None, runs=runs)


def _opened(setup: Setup, own_agent: bool) -> ServedRun:
    if setup.program:
        return WorldRun(setup, own_agent=own_agent, shipped=False)
    return LiveRun(setup, own_agent)
