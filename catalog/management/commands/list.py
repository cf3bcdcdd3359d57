import json
from argparse import ArgumentParser
from typing import Any

from catalog.content.command import ScenarioCommand
from catalog.content.library import library
from simulator.scenario.problems import printable


class Command(ScenarioCommand):
    help = "List the scenarios and their runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        for entry in library().entries():
            for problem in entry.load_problems:
                self.stderr.write(str(problem))
        rows: list[dict[str, Any]] = [
            {
                "slug": scenario.slug,
                "title": scenario.title,
                "family": library().family(scenario),
                "pattern": scenario.pattern,
                "task": scenario.task,
                "runs": [{"name": name, "kind": run.kind} for name, run in scenario.runs.items()],
            }
            for scenario in library().scenarios()
        ]
        if options["json"]:
            self.stdout.write(json.dumps(rows, indent=2))
            return
        width = max((len(row["slug"]) for row in rows), default=0)
        for family in dict.fromkeys(row["family"] for row in rows):
            self.stdout.write(printable(family))
            for row in (row for row in rows if row["family"] == family):
                runs = ", ".join(run["name"] for run in row["runs"])
                title = " ".join(row["title"].split())
                self.stdout.write(printable(f"  {row['slug']:<{width}}  {title} ({runs})"))
