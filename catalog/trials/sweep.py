"""One setting at several values: what can be swept, and a variant for each value."""

from catalog.player.lab.query import spell_fault
from catalog.trials.changed_run import Variant, changed
from simulator.playback.experiment import BadChange, read_fault, read_setting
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


def choices(variant: Variant, can_slip: bool) -> dict[str, str]:
    """The names that can be swept, with their titles."""
    left_out = {"seed": True, "slip_rate": not can_slip, "case": not variant.setup.world.cases}
    titles = {n: str(f.title) for n, f in Harness.model_fields.items() if not left_out.get(n)}
    if any(fault.rate is not None for fault in variant.lab_query.experiment.faults):
        return {FAULT_RATE: "Rate of the added faults", **titles}
    return titles


def variants(variant: Variant, setting: str, listed: str) -> dict[str, Variant]:
    """By value, as it was typed. With none listed, some typical ones."""
    values = read_values(listed) or _typical(variant, setting)
    return {value: _at(variant, setting, value) for value in values}


def _typical(variant: Variant, setting: str) -> list[str]:
    if setting in _TYPICAL:
        return _TYPICAL[setting].split(",")
    if names := {"case": variant.setup.world.cases, "model": variant.setup.models}.get(setting):
        return list(names)[:_MOST_TYPICAL]
    return ["off", SETTINGS[setting].example or "on"]


def _at(variant: Variant, setting: str, value: str) -> Variant:
    if setting != FAULT_RATE:
        read_setting(setting, value, variant.setup)
        return variant.with_changes(changed(variant.changes, **{setting: value}))
    kept = tuple(pair for pair in variant.changes if pair[0] != "fault")
    faults = (_at_rate(fault, value, variant) for fault in variant.lab_query.experiment.faults)
    return variant.with_changes((*kept, *(("fault", spell_fault(fault)) for fault in faults)))


def _at_rate(fault: Fault, value: str, variant: Variant) -> Fault:
    if fault.rate is None:
        return fault
    kind, name = fault.target
    rate = read_fault({kind: name, "error": "any", "rate": value}, variant.setup).rate
    if rate is None:
        raise BadChange("a fault's rate needs a share, such as 10%")
    return fault.model_copy(update={"rate": rate})
