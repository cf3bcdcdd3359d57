"""What `simulate`, `trials` and `run_agent` share when a real model answers."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TextIO

from django.core.management import BaseCommand, CommandError

from catalog.real_model.measuring import NEEDS_A_WORLD, Measuring
from catalog.real_model.options import real_model
from simulator.metering.figures import counted
from simulator.playback.experiment import Experiment
from simulator.playback.trials.measurement import Measurement
from simulator.programs.own_file import OwnProgram
from simulator.programs.real_days import DAYS, NoSuchDay, RealDay
from simulator.programs.real_model import INTERRUPTED
from simulator.recordings import RecordingError, load_file
from simulator.scenario.problems import printable
from simulator.scenario.scenario import Scenario, Setup

_NOT_SENT = ("model", "system_padding", "reasoning_tokens", "prompt_cache", "slip_rate")


@contextmanager
def measuring(
    command: BaseCommand, options: dict[str, Any], scenario: Scenario, run: str, changes: Experiment
) -> Iterator[Measuring | None]:
    """None without --endpoint. At the end it says what was spent, and fails if it was stopped."""
    with real_model(options) as model, ExitStack() as closing:
        if model is None:
            yield None
            return
        setup, path = changes.applied_to(scenario.setup(run)), options["record"]
        if not setup.program:
            raise CommandError(NEEDS_A_WORLD)
        day = _bad_day(options.get("bad_day"), setup)
        for name in (name for name, _ in changes.settings if name in _NOT_SENT):
            tell(command, f"{name} applies to the stand-in alone.")
        file = closing.enter_context(_new_file(path)) if path else None
        real = Measuring(model, scenario, run, setup, file, day)
        try:
            yield real
        except KeyboardInterrupt:
            real.measured.stopped = INTERRUPTED
        finally:
            tell(command, model.spending)
            real.finish()
            if real.recorded:
                whole = len(real.measured.trials)
                more = ", and one that was cut short," if real.recorded > whole else ""
                tell(command, f"Recorded {counted(whole, 'trial')}{more} in {path}.")
    if stopped := real.measured.stopped:
        raise CommandError(printable(f"the measuring stopped. {stopped}"))
    if isinstance(own := setup.program, OwnProgram):
        crashes = [crash for crash in own.crashes if crash.setup.responder]
        if crashes:
            failed = f"{own.path} failed in {counted(len(crashes), 'trial')} of the real model"
            tell(command, f"{failed}, first with:\n{crashes[0].report}")


def tell(command: BaseCommand, text: str) -> None:
    """Standard output is the result alone, and these are not errors, so not in red."""
    command.stderr.write(printable(text), style_func=str)


def earlier_measurement(path: Path) -> Measurement:
    try:
        measured = load_file(path).measurement
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}") from None
    except RecordingError as error:
        raise CommandError(printable(f"{path}: {error}")) from None
    if measured is None:
        raise CommandError(f"{path} is a log. --against needs a file that --record wrote")
    return measured


def _bad_day(name: str | None, setup: Setup) -> RealDay | None:
    assert setup.program
    case = setup.harness.case
    try:
        return DAYS[name](setup.program.outline, case) if name else None
    except NoSuchDay as lack:
        where = f"called {case}" if case else "in this world"
        raise CommandError(f"--bad-day {name} cannot happen: no case {where} {lack}") from None


@contextmanager
def _new_file(path: Path) -> Iterator[TextIO]:
    """It is opened before anything is spent, and never in the place of what was paid for."""
    try:
        file = path.open("x", encoding="utf-8", newline="\n")
    except FileExistsError:
        raise CommandError(f"{path} exists already. Give --record another name") from None
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}") from None
    try:
        with file:
            yield file
    finally:
        if not path.stat().st_size:
            path.unlink()
