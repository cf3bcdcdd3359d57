"""A lesson's trials: the same seeds every time, played when a page first needs their figures."""

from dataclasses import dataclass, replace
from functools import cached_property

from simulator.caching import cached
from simulator.playback.experiment import BadChange, Experiment, read_fault, read_setting
from simulator.playback.trials.running import Trial, TrialCache, seeds
from simulator.playback.trials.summary import Summary, summarise
from simulator.playback.trials.sweep import read_sweep
from simulator.scenario.scenario import Scenario, Setup

FAULT_RATE = "rate"
"""Sweeps the rate of each fault that the lesson adds to a run, if it has one."""


@dataclass(frozen=True)
class Sample:
    """So many trials of a run with some changes."""

    scenario: Scenario
    run: str
    experiment: Experiment
    count: int

    @property
    def authored(self) -> Setup:
        return self.scenario.setup(self.run)

    @cached_property
    def trials(self) -> list[Trial]:
        return _played(self)

    @cached_property
    def summary(self) -> Summary:
        return summarise(self.trials)

    @property
    def harmful(self) -> int:
        """How many trials had a side effect that should not have happened."""
        return sum(trial.harmful for trial in self.trials)

    @property
    def varies(self) -> bool:
        """If no two trials differ, an interval would pass one run off as many."""
        return len({trial._replace(seed=0) for trial in self.trials}) > 1

    def swept(self, setting: str, values: tuple[str, ...]) -> dict[str, "Sample"]:
        """One for each value, with the same seeds. Raises ValueError for a bad setting or value."""
        if setting == FAULT_RATE:
            return {value: replace(self, experiment=self._at_rate(value)) for value in values}
        read_sweep(f"{setting}={','.join(values)}", self.authored)
        return {value: replace(self, experiment=self._with(setting, value)) for value in values}

    def _with(self, setting: str, value: str) -> Experiment:
        settings = dict([*self.experiment.settings, read_setting(setting, value, self.authored)])
        return replace(self.experiment, settings=tuple(settings.items()))

    def _at_rate(self, value: str) -> Experiment:
        faults = self.experiment.faults
        if not (rated := [fault for fault in faults if fault.rate is not None]):
            raise BadChange("to sweep 'rate', give the run 'faults' that have a rate")
        kind, name = rated[0].target
        rate = read_fault({kind: name, "error": "any", "rate": value}, self.authored).rate
        changed = (f.model_copy(update={"rate": rate}) if f in rated else f for f in faults)
        return replace(self.experiment, faults=tuple(changed))


@cached(256, lambda trials, sample: 300 * len(trials) + sample.scenario.document.weight)
def _played(sample: Sample) -> list[Trial]:
    """Cached apart from the lesson, which is loaded again whenever any scenario is saved."""
    setup = sample.experiment.applied_to(sample.authored)
    return list(map(TrialCache(setup).trial, seeds(setup, sample.count)))
