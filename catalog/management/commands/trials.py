import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from catalog.management.own_program import crash_summary
from catalog.management.run_command import RunCommand
from simulator.metering.figures import counted
from simulator.playback.experiment import BadChange
from simulator.playback.export import FORMAT
from simulator.playback.trials import report
from simulator.playback.trials.running import DEFAULT_TRIALS, MAX_TRIALS, run_trials
from simulator.playback.trials.sweep import read_sweep
from simulator.programs.own_file import OwnProgram
from simulator.scenario.problems import printable
from simulator.scenario.scenario import Setup


class Command(RunCommand):
    help = "Play one run many times, each with its own seed, and print the rates and the tails."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--trials", type=int, default=DEFAULT_TRIALS, metavar="N", help="default: %(default)s"
        )
        parser.add_argument(
            "--sweep", metavar="KEY=V1,V2", help="try each value of one setting, with the same luck"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        count = options["trials"]
        if not 1 <= count <= MAX_TRIALS:
            raise CommandError(f"--trials must be from 1 to {MAX_TRIALS:,}, not {count}")
        _, scenario, run, experiment = self.requested(options)
        setup = experiment.applied_to(scenario.setup(run))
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


def _cases(setup: Setup, swept: str) -> str:
    if swept == "case" or not setup.world.cases:
        return ""
    return f" in the case {setup.harness.case}" if setup.harness.case else " over the mix of cases"
