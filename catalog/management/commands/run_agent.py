import os
import subprocess
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from catalog.content.library import library
from catalog.management.real_runs import measuring
from catalog.management.run_command import RunCommand
from simulator.playback import export
from simulator.playback.experiment import FACT
from simulator.playback.relevance import NOT_GUARDS
from simulator.programs import loopback
from simulator.programs.dispatch import RunAPI
from simulator.programs.live import Unsuitable
from simulator.programs.real_model import INTERRUPTED
from simulator.scenario.scenario import Scenario

_STANDARD_ERROR = 2
_INTERRUPTED = "it was interrupted."


class Command(RunCommand):
    help = "Serve one run on loopback, run your own agent against it, and print the trace."
    runs_own_program = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("command", nargs="+", metavar="COMMAND", help="your agent, after --")

    def run_from_argv(self, argv: list[str]) -> None:
        # argparse would take a second -- out of the command.
        self._after_dashes = argv[argv.index("--") + 1 :] if "--" in argv else []
        super().run_from_argv(argv)

    def handle(self, *args: Any, **options: Any) -> None:
        _, scenario, run, experiment = self.requested(options)
        for name, _ in experiment.settings:
            if name not in NOT_GUARDS and not name.startswith(FACT):
                self.stderr.write(f"{name} has no effect here: the loop and its guards are yours.")
        setup = experiment.applied_to(scenario.setup(run))
        with measuring(self, options, scenario, run, experiment) as real:
            try:
                api = RunAPI(scenario, run, real.answered(setup) if real else setup, True)
            except Unsuitable as error:
                raise CommandError(f"{error}. For several agents, try {_pairs(scenario)}") from None
            with loopback.serving() as server:
                command = getattr(self, "_after_dashes", []) or options["command"]
                failure = _run(command, server.add(api))
            api.live.finish(failure)
            played = api.replay()
            if real:
                real.measured.stopped = INTERRUPTED if failure == _INTERRUPTED else ""
                real.keep(played)
            self.stdout.write(export.as_json(played) if options["json"] else export.as_text(played))
        if failure:
            sys.exit(1)


def _pairs(narrated: Scenario) -> str:
    pattern = narrated.pattern or narrated.slug
    own = [pair.slug for pair in library().pairs() if pair.pattern == pattern and not pair.reason]
    return ", ".join(own) or "a pattern in a world, such as voting@pharmacy"


def _run(command: list[str], address: str) -> str:
    """How the command failed, if it did."""
    variables = os.environ | loopback.environment(address)
    variables.setdefault("OPENAI_AGENTS_DISABLE_TRACING", "1")  # or it sends each run to OpenAI
    # Without this, an SDK would send its requests for loopback to any proxy that is set.
    direct = variables.get("no_proxy") or variables.get("NO_PROXY")
    variables["no_proxy"] = variables["NO_PROXY"] = ",".join(filter(None, (direct, "127.0.0.1")))
    try:
        status = subprocess.run(command, env=variables, stdout=_STANDARD_ERROR).returncode
    except OSError as error:
        raise CommandError(f"cannot run {command[0]}: {error.strerror}") from None
    except KeyboardInterrupt:
        return _INTERRUPTED
    return f"it exited with status {status}." if status else ""
