"""Which events of a program's run make one step: those of the things that happen together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from simulator.trace import Event, Trace

FEWEST_STEPS, MOST_STEPS = 6, 14
"""A run with fewer steps tells a call and its result apart, unless that gives it too many."""


@dataclass(eq=False)
class Activity:
    """A conversation, or a call to a tool with its retries."""

    opening: Event
    start: int
    parent: "Activity | None"
    """The conversation whose agent began it. None if the program did, or a lone loop."""
    own: list[int] = field(default_factory=list)
    """The indices of its events, apart from those of its children."""
    children: list["Activity"] = field(default_factory=list)
    is_told_in_parts: bool = False
    """Its brief, each of its children and its reply are steps of their own."""

    @property
    def name(self) -> str:
        return self.opening.tool or self.opening.peer

    @property
    def whole(self) -> "Activity":
        """The activity in whose step this one is told."""
        return self.parent.whole if self.parent and not self.parent.is_told_in_parts else self

    def family(self) -> Iterator["Activity"]:
        yield self
        for child in self.children:
            yield from child.family()


@dataclass(frozen=True)
class Group:
    span: range
    """The indices of its events."""
    lead: int
    """The index of the event that it opens with, after any asides."""
    subjects: tuple[Activity, ...] = ()
    """What it tells of. Empty if that is just the lead."""
    meanwhile: tuple[Activity, ...] = ()
    """What was begun in an earlier step, and has events in this one."""


def is_aside(event: Event) -> bool:
    """It is never worth a step of its own."""
    return event.kind == "think" or event.rule in ("ignored", "idempotency")


def groups(trace: Trace) -> list[Group]:
    usual = _Grouper(trace, splits_calls=False).groups()
    if len(usual) >= FEWEST_STEPS:
        return usual
    finer = _Grouper(trace, splits_calls=True).groups()
    return finer if len(finer) <= MOST_STEPS else usual


class _Grouper:
    def __init__(self, trace: Trace, splits_calls: bool) -> None:
        self._events, self._splits_calls = trace.events, splits_calls
        self._owners = _owners(trace.events)
        self._effects = {actor.name for actor in trace.actors if actor.effect}

    def groups(self) -> list[Group]:
        found: list[Group] = []
        start, count = 0, len(self._events)
        while start < count:
            leads = (at for at in range(start, count) if not is_aside(self._events[at]))
            found.append(self._group(start, next(leads, count - 1)))
            start = found[-1].span.stop
        return found

    def _group(self, start: int, lead: int) -> Group:
        owner, event = self._owners[lead], self._events[lead]
        if owner is None or (owner.is_told_in_parts and event.kind in ("handoff", "guard")):
            return Group(range(start, lead + 1), lead)
        subjects = self._begun_with(owner) if owner.start == lead else [owner.whole]
        if subjects == [owner] and owner.start == lead and self._has_parts(owner):
            owner.is_told_in_parts = True
            return Group(range(start, lead + 1), lead, (owner,))
        end = self._end(lead, subjects)
        others = (each.whole for each in self._owners[lead:end] if each)
        meanwhile = dict.fromkeys(each for each in others if each not in subjects)
        return Group(range(start, end), lead, tuple(subjects), tuple(meanwhile))

    def _begun_with(self, first: Activity) -> list[Activity]:
        """It and its like that start at the same instant, before it has had an answer."""
        if first.whole is not first:
            return [first.whole]
        together = [first]
        for index in range(first.start + 1, len(self._events)):
            other = self._owners[index]
            if other is first or self._events[index].at_ms != first.opening.at_ms:
                break
            if other and other.start == index and other.parent is first.parent:
                is_alike = bool(other.opening.tool) == bool(first.opening.tool)
                together += [other] if is_alike else []
        return together

    def _has_parts(self, activity: Activity) -> bool:
        """A worker's one look-up is told with its report."""
        if activity.opening.tool:
            return self._splits_calls and activity.opening.beliefs is not None
        if any(self._events[index].kind == "handoff" for index in activity.own):
            return True
        match activity.children:
            case []:
                return False
            case [only] if only.opening.tool and only.name not in self._effects:
                held = only.opening.beliefs
                reply = self._events[max(activity.own[1:-1], default=activity.start)].beliefs
                return any(each and "decision" in each.concluded for each in (held, reply))
        return True

    def _end(self, lead: int, subjects: list[Activity]) -> int:
        """After their last event, unless something new starts before that."""
        end = lead + 1
        for index in range(lead + 1, len(self._events)):
            owner, event = self._owners[index], self._events[index]
            if owner and owner.whole in subjects:
                end = index + 1
            elif is_aside(event) or event.rule == "sleep":
                continue
            elif owner is None or owner.whole.is_told_in_parts or owner.whole.start > lead:
                break
        return end


def _owners(events: Sequence[Event]) -> list[Activity | None]:
    """For each event, the innermost activity that it belongs to."""
    owners: list[Activity | None] = []
    by_id: dict[str, Activity] = {}
    holding: dict[str, Activity] = {}
    failed: dict[tuple[Activity | None, str], Activity] = {}
    for index, event in enumerate(events):
        within = holding.get(event.actor)
        if event.kind == "act":
            owner = failed.pop((within, event.text), None) if event.tool else None
            if owner is None:
                owner = Activity(event, index, within)
                if within:
                    within.children.append(owner)
            by_id[event.call] = owner
        else:
            owner = by_id.get(event.call) if event.call else within
        if owner and event.kind in ("act", "handoff") and not event.tool:
            holding[event.peer] = owner
        if event.kind in ("respond", "handoff"):
            holding.pop(event.actor, None)
        if owner and event.tool and not event.ok:
            failed[owner.parent, owner.opening.text] = owner
        if owner:
            owner.own.append(index)
        owners.append(owner)
    return owners
