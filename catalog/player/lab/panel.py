"""The lab's form, and what an experiment changed."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Any

from catalog.player.lab.query import (
    FAULT_TIMING,
    NEW_FAULT,
    LabQuery,
    fingerprint,
    spell,
    spell_fault,
)
from catalog.player.lab.slips import can_slip
from catalog.player.lab.truth import fact_fields, real_results
from catalog.player.stage.frames import METERS
from catalog.player.url import PlayerURL
from simulator.metering import figures
from simulator.playback.experiment import FACT, THREE_WAY
from simulator.playback.faults import describe
from simulator.playback.relevance import acts_on, agents_of
from simulator.playback.replay import Replay, replay
from simulator.scenario.harness import SETTINGS, Fault, Harness
from simulator.scenario.script import walk

FEW = 5
_FAULT_FIELDS = (*NEW_FAULT, *FAULT_TIMING)
_FAULT_LABELS = {
    "fault_value": "Time or text",
    "fault_times": "How many times",
    "fault_rate": "Share of attempts",
    "fault_retry_after": "Retry-After",
    "fault_start": "Outage starts at",
    "fault_end": "Outage ends at",
    "fault_after": "Attempts let through",
    "fault_per": "in every",
}
_MODEL_PRICES = "Prices are for a million tokens that the model reads (in) or writes (out)."
_UNITS = {"s": "in s or ms", "%": "in %", "$": "in dollars"}
_HARMS = {"timeout": "times out", "error": "fails", "latency": "is slow", "returns": "returns junk"}


@dataclass(frozen=True)
class Control:
    name: str
    title: str
    description: str
    group: str
    example: str
    value: str
    changed: bool
    error: str
    options: Sequence[tuple[str, str]]
    in_challenge: bool = False
    in_force: str = ""
    """The value that the run has, which is not `value` if that was refused."""

    @property
    def is_switch(self) -> bool:
        return not self.example and not self.options

    @property
    def suggestion(self) -> str:
        """In a challenge an example would hint at the answer, so only its unit is given."""
        if self.in_challenge:
            return _UNITS.get(self.example.strip("0123456789."), "a number")
        return f"try {self.example}"


def _as_labelled(error: str, labels: Mapping[str, str]) -> str:
    """An error quotes a file's keys, and a form has labels. What was typed follows "not"."""
    return error and re.sub(
        r"(?<!not )'(\w+)'",
        lambda key: f"“{labels[key[1]]}”" if key[1] in labels else key[0],
        error,
    )


def _fault_error(lab_query: LabQuery) -> str:
    labels = {field.removeprefix("fault_"): label for field, label in _FAULT_LABELS.items()}
    if "fault_value" in lab_query.errors:
        labels |= dict.fromkeys(_HARMS, labels["value"])
    return _as_labelled(next(filter(None, map(lab_query.errors.get, _FAULT_FIELDS)), ""), labels)


def _retired_and_unused(played: Replay) -> set[str]:
    runs = (played, played.authored or played)
    used = {call.model for run in runs for call in run.trace.model_calls}
    used.update(played.setup.harness.failover or ())
    return {name for name, model in played.setup.models.items() if model.shutdown_on} - used


def _model_options(played: Replay, lab_query: LabQuery) -> list[tuple[str, str]]:
    withdrawn = lab_query.rules.withdrawn if lab_query.rules else _retired_and_unused(played)
    options = []
    for name, model in played.setup.models.items():
        prices = f"${figures.plain(model.input_price)} in, ${figures.plain(model.output_price)} out"
        if name not in withdrawn:
            options.append((name, f"{name} ({model.retirement or prices})"))
    return options


def _as_written(played: Replay) -> str:
    models = {call.model for call in (played.authored or played).trace.model_calls}
    return f"As written ({models.pop()})" if len(models) == 1 else "As written"


def controls(played: Replay, lab_query: LabQuery) -> dict[str, Control]:
    changed = dict(lab_query.experiment.settings)
    models = _model_options(played, lab_query)
    result = {}
    for name, field in Harness.model_fields.items():
        if not acts_on(name, played.setup):
            continue
        in_force = spell(name, getattr(played.setup.harness, name))
        value = lab_query.typed.get(name, in_force)
        options = []
        if name in ("model", "failover"):
            options = [("", _as_written(played) if name == "model" else "None"), *models]
            options += [] if value in dict(options) else [(value, value)]
        if name in THREE_WAY:
            options = [("", "Model's default"), ("on", "On"), ("off", "Off")]
        result[name] = Control(
            name,
            str(field.title),
            _MODEL_PRICES if name == "model" and lab_query.rules else str(field.description),
            SETTINGS[name].group,
            SETTINGS[name].example,
            value,
            name in changed,
            _as_labelled(lab_query.errors.get(name, ""), {name: str(field.title)}),
            tuple(options),
            in_challenge=lab_query.rules is not None,
            in_force=in_force,
        )
    return result


def decision_controls(played: Replay, lab_query: LabQuery) -> list[Control]:
    """A menu for each fact that a challenge leaves to the student."""
    decisions = lab_query.rules.decisions if lab_query.rules else {}
    facts, changed = played.setup.true_facts(), dict(lab_query.experiment.settings)
    return [
        Control(
            name=FACT + name,
            title=decision.title,
            description=decision.about,
            group="Design",
            example=facts[name],
            value=facts[name],
            changed=FACT + name in changed,
            error=lab_query.errors.get(FACT + name, ""),
            options=tuple(decision.options.items()),
        )
        for name, decision in decisions.items()
    ]


def telling_settings(played: Replay) -> list[str]:
    """The few that matter here: those its runs use, those that its shape invites, and those that
    answer a fault that the student has added."""
    scenario = played.scenario
    runs = [played.name, *scenario.runs]
    names = [
        name
        for run in runs
        for name, value in replay(scenario, run).setup.harness.given().items()
        if value is not None
    ]
    setup = (played.authored or played).setup
    turns = [turn for agent in setup.agents.values() for _, turn in walk(agent.turns)]
    tools = [setup.tools[a.name] for a in played.trace.actors if a.role == "tool"]
    is_parallel = any(turn.parallel for turn in turns)
    remedies = _remedies(setup.faults, is_parallel)
    invited = {
        "max_handoffs": any(turn.handoff for turn in turns),
        "max_parallel": is_parallel,
        "idempotency": any(tool.effect for tool in tools),
        "max_observation_tokens": any(tool.result_padding for tool in tools),
        "prompt_cache": any(tool.schema_padding for tool in tools),
        "model": True,
        "max_turns": True,
        "system_padding": True,
    }
    used = list(dict.fromkeys(names))
    usual = list(dict.fromkeys([*used, *remedies, *(n for n in invited if invited[n])]))
    added = [fault for fault in played.setup.faults if fault not in setup.faults]
    return list(dict.fromkeys([*usual[: max(FEW, len(used))], *_remedies(added, is_parallel)]))


def _remedies(faults: Sequence[Fault], is_parallel: bool) -> list[str]:
    helps = {
        "heed_errors": any(fault.retry_after for fault in faults),
        "backoff": any(fault.end or fault.per for fault in faults),
        "jitter": any(fault.per for fault in faults) and is_parallel,
        "tool_timeout": any(fault.tool and fault.latency for fault in faults),
        "model_retries": any(fault.model and (fault.rate or fault.end) for fault in faults),
        "failover": any(fault.model for fault in faults),
        "tool_retries": any(fault.tool and fault.harm in ("timeout", "error") for fault in faults),
    }
    return [name for name in helps if helps[name]]


def panel(played: Replay, lab_query: LabQuery, address: PlayerURL) -> dict[str, Any]:
    original = played.authored or played
    rules = lab_query.rules
    fixed = {"case", *(rules.fixed if rules else ())}  # the case has a control of its own
    facts = [] if rules else fact_fields(played, lab_query)
    results = [] if rules else real_results(played)
    every = {name: each for name, each in controls(played, lab_query).items() if name not in fixed}
    decisions = decision_controls(played, lab_query)
    wanted = rules.first if rules and (rules.first or decisions) else telling_settings(played)
    first = [name for name in wanted if name in every]
    others = [control for name, control in every.items() if name not in first]
    rest = [control for control in others if control.group != "Chance"]
    actors = played.trace.actors
    models = [a.model for a in actors if a.model] + list(played.setup.harness.failover or ())
    targets = {
        "tool": [a.name for a in actors if a.role == "tool"],
        "agent": agents_of(played.setup) if played.setup.program else played.setup.reached(),
        "model": list(dict.fromkeys(models)),
    }
    placed = {*every, "fault", "lie", *_FAULT_FIELDS, *(fact.key for fact in facts)}
    placed |= {control.name for control in decisions}
    return {
        "in_force": [pair for pair in lab_query.changes if pair[0] not in ("fault", "faults")],
        "decisions": decisions,
        "first": [every[name] for name in first],
        "groups": [(name, list(group)) for name, group in groupby(rest, attrgetter("group"))],
        "rest_open": any(control.error or control.changed for control in rest),
        "own_faults": [describe(fault) for fault in original.setup.faults],
        # A run that works invites breaking; one that does not, mending.
        "faults_first": played.run.kind == "normal",
        "facts": facts,
        "facts_open": any(fact.changed or fact.error for fact in facts),
        "results": [(tool, text, fingerprint(text)) for tool, text in results],
        "healed": lab_query.experiment.healed,
        "faults": [(spell_fault(f), describe(f)) for f in lab_query.experiment.faults],
        "targets": {kind: [(f"{kind}:{n}", n) for n in names] for kind, names in targets.items()},
        "harms": _HARMS.items(),
        "undo": address.at("end").but(changes=()),
        "typed": lab_query.typed,
        "errors": lab_query.errors,
        "strays": [error for key, error in lab_query.errors.items() if key not in placed],
        "fault_error": _fault_error(lab_query),
        "fault_labels": _FAULT_LABELS,
        "timing_open": any(map(lab_query.typed.get, FAULT_TIMING)),
        **_chance(played, [control for control in others if control.group == "Chance"]),
        **comparison(played),
    }


def _chance(played: Replay, offered: list[Control]) -> dict[str, Any]:
    shown = [c for c in offered if c.name != "slip_rate" or c.value or can_slip(played)]
    tools = [(a.name, played.setup.tools[a.name]) for a in played.trace.actors if a.role == "tool"]
    return {
        "chance": shown,
        "chance_open": any(control.changed or control.error for control in shown),
        "spreads": [(name, tool) for name, tool in tools if tool.p95],
    }


def comparison(played: Replay) -> dict[str, Any]:
    original = played.authored or played
    before, after = original.trace.totals, played.trace.totals
    return {
        "original": original,
        "rows": [
            (m.label, m.show(m.read(before)), m.show(m.read(after)), m.difference(after, before))
            for m in METERS
        ],
        "first_difference": played.first_difference(original),
    }
