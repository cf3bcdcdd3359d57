from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from catalog.content.command import ScenarioCommand
from catalog.content.library import library
from simulator.checks.files import check_files
from simulator.checks.targets import file_for
from simulator.metering.figures import counted


class Command(ScenarioCommand):
    help = "Check scenario files, or all of them, and print FILE:LINE:COL: cause for each problem."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files", nargs="*", type=Path, metavar="SLUG|FILE", help="scenarios, files or folders"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        targets = [file_for(library(), target) for target in options["files"]]
        files, problems = check_files(library(), targets)
        for problem in problems:
            self.stdout.write(str(problem))
        warnings = sum(problem.warning for problem in problems)
        errors = len(problems) - warnings
        verdict = counted(errors, "problem") if errors else "no problems"
        also = f", {counted(warnings, 'warning')}" if warnings else ""
        self.stdout.write(f"Checked {counted(files, 'file')}: {verdict}{also}.")
        if errors:
            raise SystemExit(1)
