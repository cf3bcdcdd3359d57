import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from catalog.management.own_program import crash_summary
from catalog.management.real_runs import earlier_measurement, measuring, tell
from catalog.management.run_command import RunCommand
from catalog.real_model.measuring import Measuring
from simulator.metering.figures import counted
from simulator.playback.experiment import BadChange
from simulator.playback.export import FORMAT
from simulator.playback.trials import measurement, report
from simulator.playback.trials.running import DEFAULT_TRIALS, MAX_TRIALS, run_trials
from simulator.playback.trials.sweep import read_sweep
from simulator.programs.own_file import OwnProgram
from simulator.programs.real_days import DAYS
from simulator.programs.real_model import INTERRUPTED
from simulator.recordings.formats.real_trials import MAX_REAL_TRIALS
from simulator.scenario.problems import printable
from simulator.scenario.scenario import Setup

REAL_TRIALS = 10


class Command(RunCommand):
    help = "Play one run many times, each with its own seed, and print the rates and the tails."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        usual = f"default: {DEFAULT_TRIALS}, or {REAL_TRIALS} with --endpoint"
        parser.add_argument("--trials", type=int, metavar="N", help=usual)
        parser.add_argument(
            "--sweep", metavar="KEY=V1,V2", help="try each value of one setting, with the same luck"
        )
        parser.add_argument(
            "--bad-day", choices=DAYS, help="put a real model to this test, and to its control"
        )
        parser.add_argument(
            "--against", type=Path, metavar="FILE", help="compare with a real model's recording"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        is_real = options["endpoint"] is not None
        usual, most = (REAL_TRIALS, MAX_REAL_TRIALS) if is_real else (DEFAULT_TRIALS, MAX_TRIALS)
        count = usual if options["trials"] is None else options["trials"]
        if not 1 <= count <= most:
            raise CommandError(f"--trials must be from 1 to {most:,}, not {count}")
        _, scenario, run, experiment = self.requested(options)
        setup = experiment.applied_to(scenario.setup(run))
        with measuring(self, options, scenario, run, experiment) as real:
            if real:
                self._measure(real, count, options)
                return
        try:
            setting, setups = read_sweep(options["sweep"], setup) if options["sweep"] else ("", {})
        except BadChange as error:
            raise CommandError(error) from None
        sweep = {value: list(run_trials(each, count)) for value, each in setups.items()}

        if options["json"]:
            data = {"format": FORMAT, "scenario": scenario.slug, "run": run}
            data |= report.as_data(list(run_trials(setup, count)))
            if sweep:
                values = [{"value": value, **report.as_data(each)} for value, each in sweep.items()]
                data["sweep"] = {"setting": setting, "values": values}
            self.stdout.write(json.dumps(data, indent=2))
        else:
            if sweep:
                figures = report.sweep_as_text(setting, sweep)
            else:
                figures = report.as_text(list(run_trials(setup, count)))
            played = f"{counted(count, 'trial')}{_cases(setup, setting)}"
            heading = f"{scenario.title}, run {run}: {played}"
            footing = "The replies are scripted, and the figures are simulated."
            self.stdout.write(printable(f"{heading}\n\n{figures}\n\n{footing}"))
        if isinstance(own := scenario.program, OwnProgram) and own.crashes:
            if len(own.crashes) == own.plays:
                raise CommandError(crash_summary(own))
            self.stderr.write(crash_summary(own))

    def _measure(self, real: Measuring, count: int, options: dict[str, Any]) -> None:
        if options["sweep"]:
            raise CommandError("--sweep does not go with --endpoint. Run trials for each value")
        before = options["against"] and earlier_measurement(options["against"])
        measured, model, due = real.measured, real.model, count * (2 if real.day else 1)
        try:
            for number, paired in enumerate(real.trials(count), start=1):
                trial, spent = paired.real.trial, f"{model.spent_tokens:,} of {model.most_tokens:,}"
                which = ", ".join(filter(None, (f"seed {trial.seed}", trial.case, paired.day)))
                tell(self, f"Trial {number} of {due} ({which}): {trial.outcome}. {spent} tokens.")
        except KeyboardInterrupt:
            measured.stopped = INTERRUPTED
        if options["json"]:
            data = {"format": FORMAT, "scenario": real.scenario.slug, "run": real.run}
            data |= measurement.as_data(measured) | {"spent_tokens": model.spent_tokens}
            self.stdout.write(json.dumps(data, indent=2))
        else:
            self.stdout.write(printable(measurement.as_text(measured)))
        if before and options["json"]:
            tell(self, measurement.compared(before, measured))
        elif before:
            self.stdout.write(printable(f"\n{measurement.compared(before, measured)}"))


def _cases(setup: Setup, swept: str) -> str:
    if swept == "case" or not setup.world.cases:
        return ""
    return f" in the case {setup.harness.case}" if setup.harness.case else " over the mix of cases"
