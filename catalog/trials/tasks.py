"""Every general pattern's record in a world, and the pattern that wins there."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.urls import reverse

from catalog.content.library import library
from catalog.trials.records import TrackRecord, columns, record_of
from simulator.library.entries import Pair
from simulator.metering.figures import counted
from simulator.playback.trials.winner import Ranking, Standing, choose
from simulator.programs.pairs import PATTERNS
from simulator.scenario.world.conditions import Condition
from simulator.scenario.world.outline import ESCALATE, Outline


@dataclass(frozen=True)
class ComparedDesign:
    """One design in one task."""

    slug: str
    """The same in every task, so that it has one row in the picture."""
    title: str
    url: str
    """Where it plays."""
    record: TrackRecord | None
    refusal: str = ""
    """Why the task cannot support it, if it has no record."""
    notes: Sequence[str] = ()

    @cached_property
    def standing(self) -> Standing | None:
        results = self.record.results if self.record else []
        return Standing(self.title, [each.tally for each in results]) if results else None


@dataclass(frozen=True)
class WorldTask:
    """A world as it stands at one moment. Make another to see more of its trials."""

    name: str
    title: str
    request: str
    shape: str
    """What makes one pattern suit it more than another, in a few words."""
    days: list[Condition]
    designs: list[ComparedDesign]

    @property
    def url(self) -> str:
        return reverse("compare-task", args=[self.name])

    @property
    def records(self) -> list[TrackRecord]:
        return [design.record for design in self.designs if design.record]

    @cached_property
    def is_due(self) -> bool:
        return any(record.is_due for record in self.records)

    @cached_property
    def standings(self) -> list[Standing]:
        return [design.standing for design in self.designs if design.standing]

    @cached_property
    def choice(self) -> Ranking | None:
        return choose(self.standings) if not self.is_due and self.standings else None

    @cached_property
    def choice_without_slips(self) -> Ranking | None:
        """How much of the choice rests on a rate that nobody has measured."""
        steady = [index for index, day in enumerate(self.days) if not day.harness.slip_rate]
        if not self.choice or len(steady) == len(self.days):
            return None
        return choose([Standing(s.title, [s.days[i] for i in steady]) for s in self.standings])


@dataclass(frozen=True)
class Wins:
    """One pattern's place in the tasks whose trials are finished."""

    decided: int
    won: list[tuple[WorldTask, Ranking]]
    """Each with the task's choice, or else with its choice if models never slip."""
    among_safest: list[WorldTask]
    """Those that it lost only on cost or time."""


def tasks() -> list[WorldTask]:
    """One for each of the course's worlds that programs can run in."""
    worlds = groupby(library().course_pairs(), lambda pair: pair.world)
    found = (task_of(list(pairs)) for _, pairs in worlds)
    return [task for task in found if task.designs]


def task_of(pairs: Sequence[Pair]) -> WorldTask:
    """The pairs are one world's. A pattern that the course leaves out is left out here."""
    world, course = pairs[0].world, library().course_file()
    designs = [_design(pair) for pair in pairs if course.has_pattern(pair.pattern)]
    outline = pairs[0].outline
    request = outline.task(world.tables.facts)
    return WorldTask(world.slug, world.title, request, _shape(outline), columns(world), designs)


def wins_of(pattern: str) -> Wins | None:
    """It plays no trials. None if the pattern is not a program."""
    if pattern not in PATTERNS:
        return None
    decided, won, among_safest = 0, [], []
    for task in tasks():
        own = next((each for each in task.designs if each.slug == pattern), None)
        if not (own and task.choice):
            continue
        decided += 1
        choices = filter(None, (task.choice, task.choice_without_slips))
        if choice := next((each for each in choices if each.is_won_by(own.title)), None):
            won.append((task, choice))
        elif own.standing in task.choice.safest:
            among_safest.append(task)
    return Wins(decided, won, among_safest)


def _shape(outline: Outline) -> str:
    count, waves = len(outline.sources), len({source.wave for source in outline.sources})
    order = "" if count < 2 else " at once" if waves == 1 else f" in {waves} stages"
    effects = sum(tool.effect for name, tool in outline.tools.items() if name != ESCALATE)
    acts = counted(effects, "effect") if effects else "no effect"
    return f"{counted(count, 'look-up')}{order}, {acts}"


def _design(pair: Pair) -> ComparedDesign:
    entry = library().get(pair.pattern)
    title = entry.scenario.title if entry and entry.scenario else pair.pattern
    if pair.reason:
        return ComparedDesign(pair.pattern, title, "", None, pair.reason)
    return ComparedDesign(
        pair.pattern, title, reverse("play", args=[pair.slug, "normal"]), record_of(pair)
    )
