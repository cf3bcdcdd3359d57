"""What a run is opened with. With its journal of requests, this is all that has to be kept."""

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from simulator.playback.experiment import BadChange, read_experiment
from simulator.programs.dispatch import RunAPI
from simulator.programs.live import Unsuitable
from simulator.scenario.problems import unknown
from simulator.scenario.scenario import Scenario
from simulator.scenario.values import Count


class BadSpec(ValueError):
    """Its message names the cause."""


class RunSpec(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_max_length=500)

    scenario: str = ""
    run: str = ""
    settings: tuple[str, ...] = Field((), max_length=40)
    """As for --set: `case=too-late`."""
    faults: tuple[str, ...] = ()
    """As for --fault."""
    exercise: str = ""
    condition: str = ""
    seed: Count | None = None
    real_model: str = Field("", repr=False)
    """The name of the one that answers in the stand-in's place. Only the server sets it."""


def read_spec(data: object) -> RunSpec:
    if isinstance(data, dict) and "real_model" in data:
        raise BadSpec("real_model: only a run's own page can ask for a real model")
    try:
        return RunSpec.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise BadSpec(f"{'.'.join(map(str, first['loc'])) or 'a run'}: {first['msg']}") from None


def start(spec: RunSpec, scenario: Scenario) -> RunAPI:
    """The spec's run of that scenario, before any request."""
    run = spec.run or scenario.default_run
    if run not in scenario.runs:
        raise BadSpec(unknown("run", run, scenario.runs))
    setup = scenario.setup(run)
    settings = [*spec.settings, *([] if spec.seed is None else [f"seed={spec.seed}"])]
    try:
        experiment = read_experiment(settings, list(spec.faults), setup, own_program=True)
        return RunAPI(scenario, run, experiment.applied_to(setup), not spec.exercise)
    except (BadChange, Unsuitable) as error:
        raise BadSpec(str(error)) from None
