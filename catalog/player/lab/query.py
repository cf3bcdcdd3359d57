"""From a query string to an Experiment, keeping each mistake beside its field."""

import json
import re
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from django.http import QueryDict

from catalog.player.url import PAGE_KEYS, Changes
from simulator.lessons.files import DesignChoice
from simulator.metering import figures
from simulator.playback.experiment import (
    FACT,
    MAX_FAULTS,
    THREE_WAY,
    BadChange,
    Experiment,
    read_fault,
    read_setting,
)
from simulator.scenario.harness import DURATIONS, SHARES, Fault, Harness
from simulator.scenario.problems import quoted, unknown
from simulator.scenario.scenario import Setup
from simulator.scenario.world.facts import same

NEW_FAULT = ("fault_on", "fault_harm", "fault_value", "fault_times")
"""The form's fields for one more fault. They become a `fault` in the address."""
FAULT_TIMING = {
    f"fault_{key}": key for key in ("rate", "start", "end", "after", "per", "retry_after")
}
"""Its further fields, and the key of the fault that each gives."""
LIE = "lie."
"""Before a tool's name, the form's field for a false result. It too becomes a `fault`."""
DEFAULT_HARMS = {
    "timeout": "3s",
    "error": "503 Service Unavailable",
    "latency": "20s",
    "returns": "<html>Bad gateway</html>",
}
_NOT_SETTINGS = (*PAGE_KEYS, *NEW_FAULT, *FAULT_TIMING, "apply", "fault", "faults")
_TRACKING = re.compile(r"utm_\w+|\w*clid|ref|_\w*")


@dataclass(frozen=True)
class Rules:
    """What a challenge allows. Without one, anything goes."""

    fixed: frozenset[str]
    first: tuple[str, ...]
    decisions: Mapping[str, DesignChoice] = field(default_factory=dict)
    """The facts that the student may set, by name."""
    withdrawn: frozenset[str] = frozenset()
    """The models that the student may not choose."""

    def refusal(self, name: str, value: object) -> str:
        """Why a setting may not have that value; empty if it may."""
        if name in ("model", "failover"):
            named = value if isinstance(value, tuple) else (value,)
            if retired := [model for model in named if model in self.withdrawn]:
                return f"{retired[0]} is retired, so it cannot be chosen in this challenge"
        is_fact = name.startswith(FACT)
        if is_fact and (decision := self.decisions.get(name.removeprefix(FACT))):
            is_offered = value in decision.options
            return "" if is_offered else unknown("option", str(value), decision.options)
        is_fixed = is_fact or name == "case" or name in self.fixed
        return f"'{name}' cannot be changed in this challenge" if is_fixed else ""


@dataclass
class LabQuery:
    experiment: Experiment = field(default_factory=Experiment)
    rules: Rules | None = None
    errors: dict[str, str] = field(default_factory=dict)
    typed: dict[str, str] = field(default_factory=dict)
    """What was in the fields that have errors, so that it can be mended."""

    @property
    def changes(self) -> Changes:
        """The experiment in its shortest spelling, for the address."""
        experiment = self.experiment
        return (
            *(
                (name, spell(name, value) or ("null" if name in THREE_WAY else "off"))
                for name, value in experiment.settings
            ),
            *(("fault", spell_fault(fault)) for fault in experiment.faults),
            *([("faults", "off")] if experiment.healed else []),
        )


def spell(key: str, value: object) -> str:
    """A setting's or a fault's value as one would type it; empty if it is off."""
    if value is False and key in THREE_WAY:
        return "off"
    if value is None or value is False:
        return ""
    if value is True:
        return "on"
    if isinstance(value, tuple):
        return ",".join(value)
    if isinstance(value, Decimal):
        return f"{figures.plain(value * 100)}%" if key in SHARES else figures.plain(value)
    if isinstance(value, int) and key in DURATIONS:
        return figures.exact_duration(value).replace(" ", "").replace(",", "")
    return str(value)


def spell_fault(fault: Fault) -> str:
    def scalar(text: str) -> str:
        bare = re.fullmatch(r"[\w./-]+", text) and text != "null"
        return text if bare else "".join(map(_legible, json.dumps(text, ensure_ascii=False)))

    given = ((key, value) for key, value in fault.given().items() if value is not None)
    return "{" + ", ".join(f"{key}: {scalar(spell(key, value))}" for key, value in given) + "}"


def _legible(sign: str) -> str:
    """YAML refuses some characters that JSON leaves as they are."""
    return sign if sign.isprintable() else f"\\U{ord(sign):08x}"


def read_query(query: QueryDict, setup: Setup, rules: Rules | None = None) -> LabQuery:
    """What can be read is applied; the rest is reported."""
    lab_query = LabQuery(rules=rules)
    settings: dict[str, object] = {}
    for key, text in _settings_in(query):
        try:
            name, value = read_setting(key, text, setup)
        except BadChange as error:
            name = error.field if error.field.startswith(FACT) else key.strip().lower()
            lab_query.errors[name], lab_query.typed[name] = str(error), text
            continue
        lab_query.errors.pop(name, None)
        lab_query.typed.pop(name, None)
        if _is_as_written(name, value, setup):
            settings.pop(name, None)
        elif rules and (refusal := rules.refusal(name, value)):
            lab_query.errors[name] = refusal
        else:
            settings[name] = value if spell(name, value) else None
    chosen = tuple((name, settings[name]) for name in Harness.model_fields if name in settings)
    chosen += _edited_facts(settings, Experiment(chosen).applied_to(setup))
    faults = _faults(query, setup, lab_query)
    if (own := str(query.get("faults", "on"))) not in ("on", "off"):
        lab_query.errors["fault"] = f"'faults' needs on or off, not {quoted(own)}"
    healed = own == "off" and bool(setup.faults)
    if rules and (faults or healed or any("fault" in key for key in lab_query.errors)):
        faults, healed = (), False
        lab_query.errors["fault"] = "faults cannot be added or switched off in a challenge"
    lab_query.experiment = Experiment(chosen, faults, healed)
    return lab_query


def _settings_in(query: QueryDict) -> Iterator[tuple[str, str]]:
    """A form sends the value in force and then what its field holds, so a slip loses nothing."""
    for key, texts in query.lists():
        if not (key in _NOT_SETTINGS or key.startswith(LIE) or _TRACKING.fullmatch(key)):
            yield from ((key, text) for text in texts[-2:])


def _is_as_written(name: str, value: object, setup: Setup) -> bool:
    if name.startswith(FACT):
        return value is None
    is_same_case = name == "case" and value == setup.case
    return is_same_case or spell(name, value) == spell(name, getattr(setup.harness, name))


def _edited_facts(settings: dict[str, object], setup: Setup) -> tuple[tuple[str, object], ...]:
    """The form sends every fact. Only those that differ from the case's are changes."""
    facts = {FACT + name: value for name, value in setup.true_facts().items()}
    edits = ((key, str(value)) for key, value in settings.items() if key.startswith(FACT))
    return tuple(sorted(edit for edit in edits if not same(edit[1], facts.get(edit[0], ""))))


def _lie(query: QueryDict, setup: Setup, lab_query: LabQuery) -> list[Fault]:
    """The false result whose button was pressed, or on "Run it" each that was edited."""
    pressed, lies = str(query.get("apply", "")), []
    fields = [pressed] if pressed.startswith(LIE) else _edited(query) if pressed == "all" else []
    for name in fields[: MAX_FAULTS + 1]:
        text = _as_typed(str(query.get(name, "")))
        try:
            lies.append(read_fault({"tool": name.removeprefix(LIE), "returns": text}, setup))
        except BadChange as error:
            lab_query.errors["lie"] = str(error)
    return lies


def _edited(query: QueryDict) -> list[str]:
    """Such a field is sent twice: the real result's fingerprint, and then what the box holds."""
    sent = ((name, values) for name, values in query.lists() if name.startswith(LIE))
    return [name for name, values in sent if values[1:] and values[0] != fingerprint(values[-1])]


def fingerprint(result: str) -> str:
    return f"{zlib.crc32(_as_typed(result).encode()):x}"


def _as_typed(text: str) -> str:
    return re.sub("\r\n?", "\n", text).strip()


def _new_fault(query: QueryDict, setup: Setup, lab_query: LabQuery) -> list[Fault]:
    """The one in the form's fields, if they name a target and its button was pressed."""
    typed = {field: str(query.get(field, "")).strip() for field in (*NEW_FAULT, *FAULT_TIMING)}
    if not typed["fault_on"] or query.get("apply") == "settings":
        return []
    kind, _, name = typed["fault_on"].partition(":")
    harm, optional = typed["fault_harm"], {"fault_times": "times", **FAULT_TIMING}
    keys = {kind: name, harm: typed["fault_value"] or DEFAULT_HARMS.get(harm, "")}
    keys |= {key: typed[field] for field, key in optional.items() if typed[field]}
    try:
        return [read_fault(keys, setup)]
    except BadChange as error:
        fields = {key: field for field, key in optional.items()} | {harm: "fault_value"}
        lab_query.errors[fields.get(error.field, "fault_on")] = str(error)
        lab_query.typed |= typed
        return []


def _faults(query: QueryDict, setup: Setup, lab_query: LabQuery) -> tuple[Fault, ...]:
    faults = _lie(query, setup, lab_query)
    for text in query.getlist("fault")[: MAX_FAULTS + 1]:
        try:
            faults.append(read_fault(text, setup))
        except BadChange as error:
            lab_query.errors["fault"] = str(error)
    # The newest goes first, so that it is the one that strikes.
    faults[:0] = _new_fault(query, setup, lab_query)
    if len(faults) > MAX_FAULTS:
        lab_query.errors["fault"] = f"at most {MAX_FAULTS} faults can be added"
    return tuple(faults[-MAX_FAULTS:])
