"""A search as a tree: each answer hangs from the earlier answer that it was asked to continue."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from catalog.player.stage.cues import Cue, steps_of_events
from simulator.engine.trace import Event
from simulator.playback.replay import Replay
from simulator.scenario.world.facts import stated_in

MOST_BRANCHES = 60
"""A larger search is drawn as a topology only."""


@dataclass(eq=False)
class TreeBranch:
    actor: str
    brief: str
    asked: int
    """A step's number, as is `answered`."""
    answered: int | None = None
    text: str = ""
    quotes: tuple[str, ...] = ()
    """What a later brief would hold if it continued this branch."""
    children: list["TreeBranch"] = field(default_factory=list)
    cue: Cue = field(default_factory=Cue)

    @property
    def begun(self) -> Cue:
        return Cue({0: "off", self.asked: "on"})


def tree(played: Replay) -> list[TreeBranch]:
    """The first level. Empty unless the scenario asks for a tree and this run has one."""
    if played.scenario.diagram != "tree" or played.own_loop:
        return []
    levels = _levels(played)
    if not 0 < sum(map(len, levels)) <= MOST_BRANCHES:
        return []
    roots = list(levels[0])
    for earlier, level in pairwise(levels):
        for branch in level:
            parent = _continued(earlier, branch.brief)
            (parent.children if parent else roots).append(branch)
    for level, later in zip(levels, [*levels[1:], []], strict=True):
        for branch in level:
            _set_cue(branch, later[0].asked if later else None)
    return roots


def _levels(played: Replay) -> list[list[TreeBranch]]:
    """A level is the asks of one turn of the first agent, if there are several."""
    searcher = played.trace.actors[1].name
    own = (
        (event, step)
        for event, step in zip(played.trace.events, steps_of_events(played), strict=True)
        if event.actor == searcher and event.peer and event.kind in ("act", "observe")
    )
    levels = []
    waiting: defaultdict[str, deque[TreeBranch]] = defaultdict(deque)
    for kind, grouped in groupby(own, lambda pair: pair[0].kind):
        events = list(grouped)
        if kind == "act" and len(events) > 1:
            levels.append([TreeBranch(event.peer, event.text, step) for event, step in events])
            for branch in levels[-1]:
                waiting[branch.actor].append(branch)
        elif kind == "observe":
            for event, step in events:
                if waiting[event.peer]:
                    _answer(waiting[event.peer].popleft(), event, step)
    return levels


def _answer(branch: TreeBranch, event: Event, step: int) -> None:
    facts = stated_in(event.text)
    branch.answered = step
    branch.text = ", ".join(f"{name}: {value}" for name, value in facts.items()) or event.text
    branch.quotes = tuple(map(str, facts.values())) or (event.text,)


def _continued(level: list[TreeBranch], brief: str) -> TreeBranch | None:
    """The branch that the brief quotes at the greatest length."""

    def length(branch: TreeBranch) -> int:
        return max((len(quote) for quote in branch.quotes if quote in brief), default=0)

    best = max(level, key=length)
    return best if length(best) else None


def _set_cue(branch: TreeBranch, next_level: int | None) -> None:
    branch.cue.set(0, "future")
    branch.cue.set(branch.asked, "asked")
    if branch.answered is None:
        return
    branch.cue.set(branch.answered, "now")
    branch.cue.set(branch.answered + 1, "past")
    if next_level is not None and not branch.children:
        branch.cue.set(max(next_level, branch.answered + 1), "dropped")
