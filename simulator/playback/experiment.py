"""A student's changes to a run: harness settings and faults, read from text."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from pydantic import TypeAdapter, ValidationError

from simulator.playback.edits import known_values, why_impossible
from simulator.playback.relevance import acts_on, agents_of
from simulator.scenario.harness import Fault, Harness
from simulator.scenario.problems import ScenarioError, quoted, unknown
from simulator.scenario.record import R, causes
from simulator.scenario.references import check_fault, check_harness
from simulator.scenario.scenario import Setup
from simulator.scenario.values import Flag
from simulator.scenario.world.facts import number, overlaid
from simulator.scenario.yaml import document

MAX_FAULTS = 10
FACT = "fact."
"""A setting named `fact.NAME` changes that one fact."""
LONGEST_FACT = 200
UNSET = ("", "null", "off")
THREE_WAY = ("prompt_cache",)
"""Switches that are left to the model when unset, so that off is a value of its own."""


class BadChange(ValueError):
    """Its message is one line that names the cause. `field` is the key at fault, if one is."""

    def __init__(self, cause: str, field: str = "") -> None:
        super().__init__(cause)
        self.field = field


@dataclass(frozen=True)
class Experiment:
    settings: tuple[tuple[str, object], ...] = ()
    """Checked values; None turns off what the run sets."""
    faults: tuple[Fault, ...] = ()
    """They are tried before the run's own."""
    healed: bool = False
    """Leave out the run's own faults."""

    def __bool__(self) -> bool:
        return bool(self.settings or self.faults or self.healed)

    def applied_to(self, setup: Setup) -> Setup:
        settings = dict(self.settings)
        facts = {name: settings.pop(name) for name in list(settings) if name.startswith(FACT)}
        edits = {
            n.removeprefix(FACT): str(value) for n, value in facts.items() if value is not None
        }
        harness = setup.harness.model_copy(update=settings)
        faults = (*self.faults, *(() if self.healed else setup.faults))
        return replace(
            setup,
            harness=harness,
            faults=faults,
            edits={**setup.edits, **edits},
            added_faults=len(self.faults) + (0 if self.healed else setup.added_faults),
        )


def read_setting(key: str, text: str, setup: Setup) -> tuple[str, object]:
    """One setting's name and checked value. An empty text, `off` or `null` unsets it."""
    if key.strip().lower().startswith(FACT):
        return _read_fact(key.strip()[len(FACT) :], text.strip(), setup)
    typed, key, text = key.strip(), key.strip().lower(), text.strip()
    if key not in Harness.model_fields and typed in settable_facts(setup):
        raise BadChange(f"unknown setting {quoted(typed)}; did you mean '{FACT}{typed}'?", key)
    if key not in Harness.model_fields and setup.program:
        offered = [name for name in Harness.model_fields if acts_on(name, setup)]
        raise BadChange(unknown("setting", typed, offered), key)
    value = None if text.lower() in UNSET else text
    if key in THREE_WAY and text.lower() == "off":
        value = text
    if key == "failover" and value:
        value = value.strip("[]")
    harness = _checked(Harness, {key: value})
    if value is not None and not acts_on(key, setup):
        cause = f"'{key}' cannot act on a program's run: its loop and its guards are in its code"
        raise BadChange(cause, key)
    for _, cause in check_harness(harness, setup):
        raise BadChange(cause, key)
    return key, getattr(harness, key)


def read_fault(written: str | dict[str, str], setup: Setup, own_program: bool = False) -> Fault:
    """A fault from YAML, such as `{tool: get_order, timeout: 3s}`, or from its keys.

    Nobody knows yet what the agents of a user's `own_program` will be called.
    """
    fault = _checked(Fault, _fault_keys(written) if isinstance(written, str) else written)
    if not (own_program and setup.program and fault.agent):
        check_added_fault(fault, setup)
    return fault


def check_added_fault(fault: Fault, setup: Setup) -> None:
    """Raises BadChange if the run has nothing that it could strike."""
    if not (setup.program and fault.agent):
        for path, cause in check_fault(fault, setup):
            raise BadChange(cause, str(path[0]))
    elif fault.agent not in agents_of(setup):
        raise BadChange(unknown("agent", fault.agent, agents_of(setup)), "agent")


def read_experiment(
    assignments: Iterable[str], faults: list[str], setup: Setup, own_program: bool = False
) -> Experiment:
    """From the command line's KEY=VALUE and YAML texts."""
    settings = []
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise BadChange(f"write a setting as KEY=VALUE, not {quoted(assignment)}")
        settings.append(read_setting(key, value, setup))
    if len(faults) > MAX_FAULTS:
        raise BadChange(f"at most {MAX_FAULTS} faults can be added")
    added = tuple(read_fault(fault, setup, own_program) for fault in faults)
    return Experiment(tuple(settings), added)


def settable_facts(setup: Setup) -> dict[str, str]:
    """Those that a setting can change, with their values as written."""
    return overlaid(setup.written_facts(), setup.world.facts)


def _read_fact(name: str, text: str, setup: Setup) -> tuple[str, str | None]:
    """A fact keeps its kind: a number, true or false, or text. An empty text leaves it alone."""
    key, facts = FACT + name, settable_facts(setup)
    if name not in facts:
        raise BadChange(unknown("fact", name, facts), key)
    if not text:
        return key, None
    known = known_values(setup.world, name)
    if text in known:
        return key, text
    if len(text) > LONGEST_FACT or not text.isprintable():
        raise BadChange(f"{quoted(name)} takes one line of at most {LONGEST_FACT} characters", key)
    if facts[name] in ("true", "false"):
        try:
            return key, str(TypeAdapter(Flag).validate_python(text)).lower()
        except ValidationError:
            raise BadChange(
                f"{quoted(name)} needs true or false, not {quoted(text)}", key
            ) from None
    if number(facts[name]) is not None and number(text := text.removeprefix("$")) is None:
        example = f"a plain number, such as {facts[name]}"
        raise BadChange(f"{quoted(name)} needs {example}, not {quoted(text)}", key)
    # Facts are compared exactly, so "may" would be another month than "May".
    if spelt := [value for value in known if value.casefold() == text.casefold()]:
        return key, spelt[0]
    if why := why_impossible(setup.world, name, text):
        raise BadChange(f"{quoted(name)} cannot be {quoted(text)}: in this scenario, {why}", key)
    return key, text


def _fault_keys(text: str) -> object:
    # The braces may be left out of a fault on one line.
    bare = not text.lstrip().startswith("{") and "\n" not in text.strip()
    try:
        source = document.read(f"{{{text}}}" if bare else text, "fault")
        if not source.problems and isinstance(source.data, dict):
            return source.data
    except ScenarioError:
        pass
    raise BadChange(
        "write a fault as {tool: NAME, timeout: 3s}, with quotes round text that holds a comma "
        f"or a colon; not {quoted(text)}"
    )


def _checked(kind: type[R], data: object) -> R:
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        path, cause, _ = next(causes(error))
        raise BadChange(cause, str(path[0]) if path else "") from None
