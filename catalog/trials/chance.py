"""What a run leaves to chance, and conditions that would leave it more."""

from dataclasses import dataclass

from catalog.player.lab.slips import can_slip
from catalog.player.url import Changes
from catalog.trials.changed_run import ChangedRun, changed
from simulator.playback.experiment import MAX_FAULTS
from simulator.scenario.harness import Fault
from simulator.scenario.scenario import Setup
from simulator.scenario.script import links

_OUTAGE_SECONDS = 8


@dataclass(frozen=True)
class TrialDay:
    title: str
    description: str
    changes: Changes


def left_to_chance(changed_run: ChangedRun) -> list[str]:
    """All that can differ between two seeds, in words."""
    setup, harness = changed_run.setup, changed_run.setup.harness
    sources = {
        "which case comes up": len(setup.world.cases) > 1 and not harness.case,
        "how long tools take": any(setup.tools[name].p95 for name in _called_tools(setup)),
        "which attempts a fault strikes": _has_chance_fault(setup),
        "whether a model slips": _is_chance(harness.slip_rate) and can_slip(changed_run.authored),
        "how long each backoff lasts": harness.jitter and harness.backoff,
    }
    return [words for words, applies in sources.items() if applies]


def conditions(changed_run: ChangedRun) -> list[TrialDay]:
    """Those that it does not have yet."""
    offered = []
    if not _has_chance_fault(changed_run.setup) and len(changed_run.setup.faults) < MAX_FAULTS:
        offered += _fault_conditions(changed_run)
    if can_slip(changed_run.authored) and not changed_run.setup.harness.slip_rate:
        description = "Assume that it draws the wrong conclusion 10% of the time."
        slipping = changed(changed_run.changes, slip_rate="10%")
        offered.append(TrialDay("A model that slips", description, slipping))
    return offered


def model_hides_retries(setup: Setup) -> bool:
    """Whether a playbook's own tries cover for the harness, which surprises everyone once."""
    flaky = any(f.tool and f.rate and f.harm in ("error", "timeout") for f in setup.faults)
    playbooks = any(setup.agents[name].playbook for name in setup.reached())
    return flaky and playbooks and setup.harness.max_tool_failures is None


def _fault_conditions(changed_run: ChangedRun) -> list[TrialDay]:
    """They strike the slowest tool that only looks something up, or else a model.

    One that is always down could be no worse.
    """
    trace, tools = changed_run.authored.trace, changed_run.setup.tools
    down = {fault.target for fault in changed_run.setup.faults if _always_fails(fault)}
    calls = [c for c in trace.tool_calls if c.tool in tools and ("tool", c.tool) not in down]
    if calls:
        call = min(calls, key=lambda c: (bool(tools[c.tool].effect), -tools[c.tool].latency))
        kind, name, first_ms = "tool", call.tool, call.start_ms
    elif trace.model_calls and ("model", trace.model_calls[0].model) not in down:
        kind, name, first_ms = "model", trace.model_calls[0].model, 0
    else:
        return []

    def adding(keys: str) -> Changes:
        fault = f"{{{kind}: {name}, error: 503 Service Unavailable, {keys}}}"
        return changed_run.with_changes((("fault", fault), *changed_run.changes)).changes

    end = first_ms // 1000 + _OUTAGE_SECONDS
    return [
        TrialDay(f"A flaky {kind}", f"{name} fails 30% of its calls.", adding("rate: 30%")),
        TrialDay(
            "An outage",
            f"For the first {end} s, {name} fails 90% of its calls.",
            adding(f"rate: 90%, end: {end}s"),
        ),
    ]


def _always_fails(fault: Fault) -> bool:
    limits = (fault.times, fault.after, fault.start, fault.end, fault.per)
    return fault.harm in ("error", "timeout") and fault.rate in (None, 1) and not any(limits)


def _called_tools(setup: Setup) -> set[str]:
    if setup.program:
        return set(setup.tools)
    turns = (setup.agents[name].turns for name in setup.reached())
    return {name for each in turns for _, _, name, _ in links(each)} & setup.tools.keys()


def _has_chance_fault(setup: Setup) -> bool:
    return any(_is_chance(fault.rate) for fault in setup.faults)


def _is_chance(rate: object) -> bool:
    return rate not in (None, 0, 1)
