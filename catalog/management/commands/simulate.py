from typing import Any

from django.core.management import CommandError

from catalog.management.own_program import own_replay
from catalog.management.real_runs import measuring
from catalog.management.run_command import RunCommand
from simulator.playback import export
from simulator.playback.replay import replay
from simulator.programs.own_file import OwnProgram


class Command(RunCommand):
    help = "Play one run of a scenario, and print its transcript and figures."

    def handle(self, *args: Any, **options: Any) -> None:
        entry, scenario, run, experiment = self.requested(options)
        write = export.as_json if options["json"] else export.as_text
        with measuring(self, options, scenario, run, experiment) as real:
            if real:
                real.keep(played := real.play(real.setup))
                self.stdout.write(write(played))
                return
        own = scenario.program if isinstance(scenario.program, OwnProgram) else None
        played = (own_replay if own else replay)(scenario, run, experiment)
        self.stdout.write(write(played))
        if not own:
            for problem in entry.problems:
                self.stderr.write(str(problem))
        elif own.crashes:
            raise CommandError(f"{own.path} failed:\n{own.crashes[0].report}")
