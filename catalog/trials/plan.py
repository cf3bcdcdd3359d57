"""From a trials page's address to what must be played, and back."""

from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse

from catalog.content.library import find_run
from catalog.core.errors import NotFound
from catalog.player.lab.slips import can_slip
from catalog.player.url import Changes, PlayerURL
from catalog.trials import sweep
from catalog.trials.chance import left_to_chance
from catalog.trials.changed_run import ChangedRun
from catalog.trials.runner import MOST_TRIALS
from simulator.playback.experiment import BadChange
from simulator.playback.replay import LogScenario, replay
from simulator.playback.trials.running import DEFAULT_TRIALS
from simulator.scenario.problems import unknown
from simulator.scenario.values import whole

_STATE = ("trials", "sweep", "values", "per_day")
_OWN_KEYS = (*_STATE, "was", "wait", "part")


@dataclass(frozen=True)
class TrialsURL:
    path: str
    changes: Changes
    was: Changes | None = None
    """The changes before the latest one, to compare with."""
    trials: str = ""
    sweep: str = ""
    values: str = ""
    per_day: str = ""

    def but(self, **changed: Any) -> "TrialsURL":
        return replace(self, **changed)

    def then(self, changes: Changes) -> "TrialsURL":
        """With other changes, compared with the present ones."""
        return self.but(changes=changes, was=self.changes)

    @property
    def query(self) -> str:
        return urlencode(self.changes)

    @property
    def pairs(self) -> Changes:
        was = () if self.was in (None, self.changes) else (("was", urlencode(self.was or ())),)
        state = ((key, value) for key in _STATE if (value := getattr(self, key)))
        return (*self.changes, *state, *was)

    @property
    def waiting(self) -> str:
        return self.plus("wait", "on")

    def plus(self, key: str, value: str) -> str:
        return f"{self.path}?{urlencode((*self.pairs, (key, value)))}"

    def __str__(self) -> str:
        return f"{self.path}?{urlencode(self.pairs)}" if self.pairs else self.path


@dataclass
class Plan:
    address: TrialsURL
    changed_run: ChangedRun
    before: ChangedRun | None = None
    count: int = DEFAULT_TRIALS
    swept: dict[str, ChangedRun] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)
    """Of this page's own fields. Those of the lab's are in the changed run's `lab_query`."""

    @property
    def has_errors(self) -> bool:
        return bool(self.errors or self.changed_run.lab_query.errors)

    @property
    def variants(self) -> list[ChangedRun]:
        """All that must be played: none, if every trial would be the same."""
        every = [self.changed_run, *([self.before] if self.before else []), *self.swept.values()]
        return every if any(map(left_to_chance, (self.changed_run, *self.swept.values()))) else []


def read_plan(slug: str, run: str, query: QueryDict) -> Plan:
    scenario, run = find_run(slug, run)
    if isinstance(scenario, LogScenario):
        links = [("Play it as it was recorded", str(PlayerURL(slug, run)))]
        if scenario.measurement:
            links.append(("See its recorded trials", reverse("recorded-trials", args=[slug])))
        raise NotFound(
            "A recording happened once, and cannot be run again. Make a scenario of it first.",
            links,
        )
    lab_keys = query.copy()
    for key in _OWN_KEYS:
        lab_keys.pop(key, None)
    changed_run = ChangedRun.read(replay(scenario, run), lab_keys)
    state = {key: str(query.get(key, "")).strip()[:400] for key in _STATE}
    address = TrialsURL(reverse("trials", args=[slug, run]), changed_run.changes, None, **state)
    plan = Plan(address, changed_run)
    _read_before(plan, query)
    _read_count(plan)
    _read_sweep(plan)
    return plan


def _read_before(plan: Plan, query: QueryDict) -> None:
    if "was" not in query:
        return
    before = ChangedRun.read(plan.changed_run.authored, QueryDict(str(query["was"])))
    same_luck = before.setup.harness.seed == plan.changed_run.setup.harness.seed
    if same_luck and before.changes != plan.changed_run.changes and not before.lab_query.errors:
        plan.before, plan.address = before, plan.address.but(was=before.changes)


def _read_count(plan: Plan) -> None:
    try:
        plan.count = int(whole(1, MOST_TRIALS)(plan.address.trials or str(DEFAULT_TRIALS)))
    except ValueError as error:
        plan.errors["trials"] = f"The number of trials {error}"


def _read_sweep(plan: Plan) -> None:
    if not (setting := plan.address.sweep):
        plan.address = plan.address.but(values="")
        return
    choices = sweep.choices(plan.changed_run, can_slip(plan.changed_run.authored))
    try:
        if setting == sweep.FAULT_RATE and setting not in choices:
            raise BadChange("no added fault has a rate to sweep")
        if setting not in choices:
            raise BadChange(unknown("setting to sweep", setting, choices))
        plan.swept = sweep.variants(plan.changed_run, setting, plan.address.values)
    except BadChange as error:
        plan.errors["sweep"] = str(error)
