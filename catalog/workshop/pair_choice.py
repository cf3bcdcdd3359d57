"""The world, the day and the case that an address chooses for a student's edit of a program."""

import shlex
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse

from catalog.content.library import find_run, library
from catalog.core.errors import NotFound
from catalog.player.cases import title_of
from catalog.player.lab.query import LabQuery, read_query
from catalog.player.lab.wording import in_words
from catalog.player.url import Changes
from catalog.trials.records import under
from simulator.playback.faults import describe
from simulator.programs.spec import RunSpec, read_spec
from simulator.scenario.loader import RESERVED
from simulator.scenario.problems import quoted
from simulator.scenario.scenario import Scenario, Setup

_OWN_KEYS = ("day", "fixed")
"""Any other key of the query is the lab's."""


class DayOption(NamedTuple):
    title: str
    description: str
    run: str
    changes: Changes = ()


class Option(NamedTuple):
    title: str
    url: str
    """Empty if it cannot be chosen."""
    current: bool


def edit_url(slug: str, fixed: bool, day: str, changes: Changes = ()) -> str:
    query = [*([("fixed", "on")] if fixed else []), ("day", day), *changes]
    return f"{reverse('edit-and-run', args=[slug])}?{urlencode(query)}"


def days_of(pair: Scenario) -> dict[str, DayOption]:
    """A good day, the pattern's own bad day, and the world's conditions."""
    days = {"normal": DayOption("A good day", "Nothing goes wrong.", "normal")}
    for name, run in pair.runs.items():
        if run.kind == "failure":
            faults = "; ".join(map(describe, pair.setup(name).faults))
            days[name] = DayOption(run.title or name, f"The fault: {faults}", name)
    for name, each in pair.conditions.items():
        days.setdefault(
            name, DayOption(each.title or name, each.description, "normal", under(each, ()))
        )
    return days


@dataclass(frozen=True)
class PairChoice:
    pair: Scenario
    fixed: bool
    """Whether the program is the one with the fix."""
    day_name: str
    own_changes: Changes
    """The case, the seed and anything from the lab. They are laid over the day's."""
    lab_query: LabQuery
    notice: str

    @classmethod
    def read(cls, slug: str, query: QueryDict) -> "PairChoice":
        pair, _ = find_run(slug)
        if not pair.program:
            raise NotFound(f"{pair.title} is not a general pattern in a world, so has no program.")
        days, name, notice = days_of(pair), str(query.get("day", "normal")), ""
        if name not in days:
            name, notice = "normal", f"This world has no day called {quoted(name)}."
        day, own = days[name], query.copy()
        for key in _OWN_KEYS:
            own.pop(key, None)
        sent = tuple((key, str(text)) for key, texts in own.lists() for text in texts)
        lab_query = read_query(QueryDict(urlencode((*day.changes, *sent))), pair.setup(day.run))
        if lab_query.errors or lab_query.experiment.healed:
            cause = next(iter(lab_query.errors.values()), "choose a good day to have no faults")
            plain = edit_url(slug, "fixed" in query, name)
            raise NotFound(f"That run cannot be opened: {cause}.", [("Open it unchanged", plain)])
        return cls(pair, "fixed" in query, name, sent, lab_query, notice)

    @property
    def day(self) -> DayOption:
        return days_of(self.pair)[self.day_name]

    @property
    def setup(self) -> Setup:
        return self.lab_query.experiment.applied_to(self.pair.setup(self.day.run))

    @property
    def spec(self) -> RunSpec:
        """Raises BadSpec."""
        changes = self.lab_query.changes
        return read_spec(
            {
                "scenario": self.pair.slug,
                "run": self.day.run,
                "settings": [f"{key}={text}" for key, text in changes if key != "fault"],
                "faults": [text for key, text in changes if key == "fault"],
            }
        )

    @property
    def command(self) -> str:
        """It plays the downloaded file in the same way."""
        world = self.pair.slug.partition("@")[2]
        words = ["--world", "YOUR-WORLD.yaml" if world.startswith(RESERVED) else world]
        words += [] if self.day.run == "normal" else ["--run", self.day.run]
        for key, text in self.lab_query.changes:
            words += ["--fault", text] if key == "fault" else ["--set", f"{key}={text}"]
        return f"loopwalk simulate agent.py {shlex.join(words)}"

    @property
    def url(self) -> str:
        return self._url(self.day_name, self.own_changes)

    @property
    def has_seed(self) -> bool:
        setup = self.setup
        by_chance = setup.harness.slip_rate or any(fault.rate for fault in setup.faults)
        return bool(by_chance) or setup.harness.seed is not None

    @property
    def lab_changes(self) -> list[str]:
        """In words, those that the page has no control for."""
        rest = [pair for pair in self.own_changes if pair[0] not in ("case", "seed")]
        setup = self.pair.setup(self.day.run)
        return in_words(read_query(QueryDict(urlencode(rest)), setup).experiment)

    def worlds(self) -> list[Option]:
        options = [
            Option(
                each.world.title,
                "" if each.reason else edit_url(each.slug, self.fixed, self.day_name),
                each.slug == self.pair.slug,
            )
            for each in library().course_pairs()
            if each.pattern == self.pair.pattern
        ]
        if not any(each.current for each in options):  # from the studio, or not in the course
            options.append(Option(self.pair.world_title or "", self.url, current=True))
        return options

    def days(self) -> list[Option]:
        """The pattern's bad day is made for one case, and comes with it."""
        case = tuple(pair for pair in self.own_changes if pair[0] == "case")
        is_plain = not self.lab_changes
        options = [
            Option(
                day.title,
                self._url(name, case if day.run == "normal" else ()),
                is_plain and name == self.day_name,
            )
            for name, day in days_of(self.pair).items()
        ]
        return options if is_plain else [*options, Option("As changed in the lab", self.url, True)]

    def cases(self) -> list[Option]:
        setup = self.setup
        rest = tuple(pair for pair in self.own_changes if pair[0] != "case")
        return [
            Option(
                title_of(setup, name),
                self._url(self.day_name, (*rest, ("case", name)) if name else rest),
                name == setup.case,
            )
            for name in dict.fromkeys([self.pair.setup("normal").case, *setup.world.cases])
        ]

    def _url(self, day: str, changes: Changes) -> str:
        return edit_url(self.pair.slug, self.fixed, day, changes)
