"""What `simulate` and the downloads say of a run's verdict, its idle faults and its fix."""

from collections.abc import Iterator
from dataclasses import asdict
from difflib import unified_diff
from typing import Any

from simulator.playback.differences import Difference, differences, failure_of
from simulator.playback.edits import edited_facts
from simulator.playback.faults import idle_faults
from simulator.playback.replay import Replay
from simulator.playback.verdict import FactRow, Reason, reason_for
from simulator.playback.wording import clipped, listed


def fix_differences(played: Replay) -> list[Difference]:
    """What the run, as it was written, changes in its failure. Nothing unless it is a fix."""
    failure = None if played.origin else failure_of(played.scenario, played.name)
    if failure is None:
        return []
    return differences(played.scenario.setup(failure), (played.authored or played).setup)


def code_changes(played: Replay) -> Iterator[str]:
    """For a program's fix, the lines in which it differs from its failure."""
    failure = failure_of(played.scenario, played.name) if played.setup.program else None
    if failure is None or played.own_loop:
        return
    before, after = (played.scenario.programs[run] for run in (failure, played.name))
    texts = (program.sources[program.name].splitlines() for program in (before, after))
    yield f"Fix:   {after.name}.py changes."
    for line in list(unified_diff(next(texts), next(texts), n=1, lineterm=""))[3:]:
        yield f"       {'...' if line.startswith('@@') else line}".rstrip()


def as_data(played: Replay) -> dict[str, Any]:
    """Each key is there only when it has something to say."""
    data: dict[str, Any] = {}
    if facts := played.setup.true_facts():
        data |= {"case": played.setup.case, "facts": facts}
    if reason := reason_for(played):
        rows = [asdict(row) for row in reason.facts]
        losses = [asdict(loss) | {"facts": list(loss.facts)} for loss in reason.losses]
        data["reason"] = asdict(reason) | {"facts": rows, "losses": losses}
    if played.setup.program and (judgement := played.trace.judgement):
        data |= {"harmful": judgement.harmful, "escalation_due": judgement.escalation_due}
    if idle := idle_faults(played.setup, played.trace):
        data["idle_faults"] = [asdict(each) for each in idle]
    return data


def paragraphs(played: Replay) -> Iterator[tuple[str, str]]:
    """Labels and their texts, for a terminal."""
    if played.setup.case:
        edited = listed(list(edited_facts(played.setup)))
        yield "Case", played.setup.case + (f", with {edited} changed" if edited else "")
    if reason := reason_for(played):
        yield from ((label, text) for label, text in _reason(reason) if text)
    for idle in idle_faults(played.setup, played.trace):
        yield "Fault", f"{idle.fault}. {idle.why}"
    for difference in fix_differences(played):
        yield "Fix", f"{difference.subject}. {difference}"


def _reason(reason: Reason) -> Iterator[tuple[str, str]]:
    yield "Why", reason.why
    yield "True", ", ".join(_pair(row, row.true) for row in reason.facts)
    if reason.decider and reason.facts:
        held = ", ".join(_pair(row, row.held) for row in reason.facts)
        yield "Seen", f"by {reason.decider} at step {reason.step}: {held}"
    yield "Done", reason.did
    for loss in reason.losses:
        yield "Lost", f"at step {loss.step}: {loss.text}" if loss.step else loss.text


def _pair(row: FactRow, value: str | None) -> str:
    return f"{row.name} unknown" if value is None else f"{row.name} = {clipped(value)}"
