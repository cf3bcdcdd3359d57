import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from catalog.content.command import ScenarioCommand
from catalog.content.library import library
from catalog.management.real_runs import tell
from simulator.playback import export
from simulator.playback.replay import Replay, replay
from simulator.playback.trials import measurement
from simulator.recordings import RecordingError, load_file, summary
from simulator.recordings.writer import write_scenario
from simulator.scenario.problems import printable, unknown

_MOST_WARNINGS = 20


class Command(ScenarioCommand):
    help = "Read a real agent's log, and print where its tokens and time went."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="its format is detected")
        parser.add_argument("--run", metavar="NAME", help="one trial of a real model's recording")
        parser.add_argument("--json", action="store_true", help="print the trace as JSON")
        parser.add_argument(
            "--output", metavar="SCENARIO.yaml", type=Path, help="write the run as a scenario"
        )
        parser.add_argument("--force", action="store_true", help="let --output replace a file")

    def handle(self, *args: Any, **options: Any) -> None:
        path: Path = options["file"]
        try:
            played = _chosen(load_file(path), options["run"])
            if options["output"]:
                self._write(played, path, options["output"], replace=options["force"])
        except OSError as error:
            raise CommandError(f"{error.filename or path}: {error.strerror}") from None
        except RecordingError as error:
            raise CommandError(printable(f"{path}: {error}")) from None
        assert played.origin
        measured = played.measurement
        if options["json"]:
            more = {"measurement": measurement.as_data(measured)} if measured else {}
            self.stdout.write(json.dumps(export.as_data(played) | more, indent=2))
            for note in played.origin.notes:
                tell(self, f"{path}: {note}")
        else:
            if measured:
                self.stdout.write(
                    printable(f"{measurement.as_text(measured)}\n\nRun {played.name}")
                )
            self.stdout.write(summary.as_text(played, played.origin))

    def _write(self, played: Replay, source: Path, path: Path, *, replace: bool) -> None:
        if path.exists() and path.samefile(source):
            raise CommandError(f"{path} is the recording itself. Give --output another name.")
        if path.exists() and not replace:
            raise CommandError(f"{path} exists already. Choose another name, or add --force.")
        written = write_scenario(played, library().folders[::-1])
        for secret in written.secrets[:_MOST_WARNINGS]:
            tell(self, f"{path}: warning: {secret}")
        if more := written.secrets[_MOST_WARNINGS:]:
            tell(self, f"{path}: warning: and {len(more):,} more like these")
        with path.open("w" if replace else "x", encoding="utf-8", newline="\n") as file:
            file.write(written.text)
        for note in written.notes:
            tell(self, f"{path}: {note}")
        advice = " Look at those lines before you share it." if written.secrets else ""
        tell(self, f"Wrote {path}.{advice}")


def _chosen(first: Replay, run: str | None) -> Replay:
    if run and run not in first.scenario.runs:
        raise CommandError(unknown("run", run, first.scenario.runs))
    return replay(first.scenario, run or first.name)
