"""Where a world's rows were written: in the scenario, or in its world file."""

from collections.abc import Iterator
from dataclasses import dataclass

from simulator.scenario.actors import Agent
from simulator.scenario.files import ScenarioFile, WorldFile
from simulator.scenario.problems import Path, Problem
from simulator.scenario.world.rows import Row
from simulator.scenario.yaml.document import Document


@dataclass(frozen=True, eq=False)
class Source:
    """One file, as it was written."""

    document: Document
    file: WorldFile

    def agents(self) -> Iterator[tuple[Path, Agent]]:
        """The scenario's agents, and each run's changes to them."""
        if isinstance(self.file, ScenarioFile):
            yield from ((("agents", name), agent) for name, agent in self.file.agents.items())
            for title, run in self.file.runs.items():
                changed = (run.agents or {}).items()
                yield from ((("runs", title, "agents", n), agent) for n, agent in changed if agent)

    def tables(self) -> Iterator[tuple[Path, tuple[Row, ...]]]:
        yield ("rules",), self.file.rules
        yield ("slips",), self.file.slips
        yield ("claims",), self.file.claims
        yield ("judge",), self.file.judge
        yield from ((("tools", n, "answers"), tool.answers) for n, tool in self.file.tools.items())
        yield from ((("shared", name), rows) for name, rows in self.file.shared.items())
        yield from (((*path, "playbook"), agent.playbook or ()) for path, agent in self.agents())


def placed(sources: tuple[Source, ...], path: Path, cause: str) -> Problem:
    """A problem in the joined tables, in the file that holds it. The scenario's source is first."""
    own, *worlds = sources
    for world in worlds:
        match path:
            case ("shared", str(name), int(index), *rest):
                if (index := index - len(own.file.shared.get(name, ()))) >= 0:
                    return world.document.problem(("shared", name, index, *rest), cause)
            case ("shared", str(name)) if name not in own.file.shared:
                return world.document.problem(path, cause)
            case ("tools", str(name), str(key), *_):
                if name not in own.file.tools or key not in own.file.tools[name].given():
                    return world.document.problem(path, cause)
            case ("rules" | "slips" | "claims" | "judge" as key,) if not getattr(own.file, key):
                return world.document.problem(path, cause)
    return own.document.problem(path, cause)
