import json
from argparse import ArgumentParser
from typing import Any

from catalog.content.command import ScenarioCommand
from catalog.content.library import library
from simulator.scenario.problems import printable
from simulator.scenario.scenario import Scenario


class Command(ScenarioCommand):
    help = "List the scenarios, each general pattern in each world, and their runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        for entry in library().entries():
            for problem in entry.load_problems:
                self.stderr.write(str(problem))
        rows = [_row(scenario, library().family(scenario)) for scenario in library().scenarios()]
        if options["json"]:
            playable = filter(None, (pair.entry.scenario for pair in library().pairs()))
            rows += [_row(scenario, "General patterns") for scenario in playable]
            self.stdout.write(json.dumps(rows, indent=2))
            return
        width = max((len(row["slug"]) for row in rows), default=0)
        for family in dict.fromkeys(row["family"] for row in rows):
            self.stdout.write(printable(family))
            for row in (row for row in rows if row["family"] == family):
                runs = ", ".join(run["name"] for run in row["runs"])
                title = " ".join(row["title"].split())
                self.stdout.write(printable(f"  {row['slug']:<{width}}  {title} ({runs})"))
        # Only playing a pair shows which runs it has, so they are left to the JSON.
        for world in library().worlds():
            self.stdout.write(printable(f"General patterns: {' '.join(world.title.split())}"))
            for pair in library().pairs():
                if pair.world is world and not pair.reason:
                    self.stdout.write(printable(f"  {pair.slug}"))


def _row(scenario: Scenario, family: str) -> dict[str, Any]:
    return {
        "slug": scenario.slug,
        "title": scenario.title,
        "family": family,
        "pattern": scenario.pattern,
        "task": scenario.task,
        "runs": [{"name": name, "kind": run.kind} for name, run in scenario.runs.items()],
    }
