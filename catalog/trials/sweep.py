"""One setting at several values: what can be swept, and a changed run for each value."""

from catalog.player.lab.query import spell_fault
from catalog.trials.changed_run import ChangedRun, changed
from simulator.playback.experiment import BadChange, read_fault, read_setting
from simulator.playback.relevance import acts_on
from simulator.playback.trials.sweep import read_values
from simulator.scenario.harness import SETTINGS, Fault, Harness

FAULT_RATE = "rate"
"""Sweeps the rate of every added fault that has one."""
_TYPICAL = {
    FAULT_RATE: "0%,10%,30%,50%,70%",
    "slip_rate": "0%,5%,10%,20%,40%",
    "tool_retries": "0,1,2,3,5",
    "model_retries": "0,1,2,3,5",
    "backoff": "off,500ms,1s,2s,4s",
    "tool_timeout": "500ms,1s,2s,4s,off",
    "time_budget": "5s,10s,20s,40s,off",
    "max_tool_failures": "1,2,3,off",
    "max_turns": "2,3,4,6,10",
    "reasoning_tokens": "0,100,300,1000,3000",
    "max_parallel": "1,2,4,off",
}
_MOST_TYPICAL = 5


def choices(changed_run: ChangedRun, can_slip: bool) -> dict[str, str]:
    """The names that can be swept, with their titles."""
    left_out = {"seed": True, "slip_rate": not can_slip, "case": not changed_run.setup.world.cases}
    titles = {
        name: str(field.title)
        for name, field in Harness.model_fields.items()
        if acts_on(name, changed_run.setup) and not left_out.get(name)
    }
    if any(fault.rate is not None for fault in changed_run.lab_query.experiment.faults):
        return {FAULT_RATE: "Rate of the added faults", **titles}
    return titles


def variants(changed_run: ChangedRun, setting: str, listed: str) -> dict[str, ChangedRun]:
    """By value, as it was typed. With none listed, some typical ones."""
    values = read_values(listed) or _typical(changed_run, setting)
    return {value: _at(changed_run, setting, value) for value in values}


def _typical(changed_run: ChangedRun, setting: str) -> list[str]:
    if setting in _TYPICAL:
        return _TYPICAL[setting].split(",")
    models = [name for name, model in changed_run.setup.models.items() if not model.shutdown_on]
    if names := {"case": list(changed_run.setup.world.cases), "model": models}.get(setting):
        return names[:_MOST_TYPICAL]
    return ["off", SETTINGS[setting].example or "on"]


def _at(changed_run: ChangedRun, setting: str, value: str) -> ChangedRun:
    if setting != FAULT_RATE:
        read_setting(setting, value, changed_run.setup)
        return changed_run.with_changes(changed(changed_run.changes, **{setting: value}))
    kept = tuple(pair for pair in changed_run.changes if pair[0] != "fault")
    faults = (
        _at_rate(fault, value, changed_run) for fault in changed_run.lab_query.experiment.faults
    )
    return changed_run.with_changes((*kept, *(("fault", spell_fault(fault)) for fault in faults)))


def _at_rate(fault: Fault, value: str, changed_run: ChangedRun) -> Fault:
    if fault.rate is None:
        return fault
    kind, name = fault.target
    rate = read_fault({kind: name, "error": "any", "rate": value}, changed_run.setup).rate
    if rate is None:
        raise BadChange("a fault's rate needs a share, such as 10%")
    return fault.model_copy(update={"rate": rate})
