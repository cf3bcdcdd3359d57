"""Calls with an argument that their tool does not declare."""

import json
from collections.abc import Iterator

from simulator.scenario.problems import Path, Problem, unknown
from simulator.scenario.scenario import Scenario
from simulator.scenario.script import Turn, links

_MOST_FINDINGS = 50


def check_arguments(scenario: Scenario) -> Iterator[Problem]:
    """A bad call can be the lesson, so one that the file provides for is left alone."""
    provided_for = {name: _provided_for(scenario, name) for name in scenario.tools}
    declared = {name: _keys(tool.parameters) for name, tool in scenario.tools.items()}
    said = 0
    for where, turns in _usual_turns(scenario):
        for path, move, tool, action in links(turns, where):
            if move != "call" or not declared.get(tool) or action.returns is not None:
                continue
            if (meant := provided_for[tool]) is None:
                continue
            for name in _keys(action.args):
                if name not in declared[tool] and name not in meant and "$" not in name:
                    cause = unknown(f"parameter of {tool}:", name, declared[tool])
                    at = (*path[:-1], "args", name)
                    yield scenario.document.problem(at, cause, key=True, warning=True)
                    if (said := said + 1) == _MOST_FINDINGS:
                        return


def _usual_turns(scenario: Scenario) -> Iterator[tuple[Path, tuple[Turn, ...]]]:
    """Those of the agents as they are at first: a run may give one a bad call on purpose."""
    for name, agent in scenario.agents.items():
        yield ("agents", name, "playbook" if agent.playbook else "script"), agent.turns
    for name, rows in scenario.sources[0].file.shared.items():
        yield ("shared", name), rows


def _provided_for(scenario: Scenario, name: str) -> set[str] | None:
    """The arguments that the tool or the judge reads. None if the tool may refuse any call."""
    tool = scenario.tools[name]
    faults = (fault for run in scenario.runs.values() for fault in run.faults or ())
    if any(row.error for row in tool.answers) or any(f.tool == name and f.error for f in faults):
        return None
    used = (each for row in (*tool.answers, *scenario.tables.judge) for each in row.names_used())
    read = {each.partition(".")[2] for each in used if each.startswith(("args.", f"{name}."))}
    return read | {tool.idempotency_key or ""}


def _keys(text: str) -> list[str]:
    return list(json.loads(text, parse_int=str))
