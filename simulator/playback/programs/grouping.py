"""Which events of a program's run make one step: those of the things that happen together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from simulator.engine.trace import REAL_REPLY, Event, Trace
from simulator.scenario.world.decisions import DECISION

FEWEST_STEPS, MOST_STEPS = 6, 14
"""A run with fewer steps tells asking and answering apart, unless that gives it too many."""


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
    """Whether it is too slight for a step of its own."""
    return event.kind == "think" or event.rule in ("ignored", "idempotency", REAL_REPLY)


def groups(trace: Trace) -> list[Group]:
    usual = _Grouper(trace, is_fine=False).groups()
    if len(usual) >= FEWEST_STEPS:
        return usual
    finer = _Grouper(trace, is_fine=True).groups()
    return finer if len(finer) <= MOST_STEPS else usual


class _Grouper:
    def __init__(self, trace: Trace, is_fine: bool) -> None:
        self._events, self._is_fine = trace.events, is_fine
        self._owners = _owners(trace.events)
        self._effects = {actor.name for actor in trace.actors if actor.effect}
        self._batches: dict[Activity, list[Activity]] = {}
        """For each activity, all that began together with it."""
        self._answering = self._answering_talk()

    def groups(self) -> list[Group]:
        found: list[Group] = []
        start, count = 0, len(self._events)
        while start < count:
            leads = (at for at in range(start, count) if not is_aside(self._events[at]))
            found.append(self._group(start, next(leads, count - 1)))
            start = found[-1].span.stop
        return found

    def _answering_talk(self) -> Activity | None:
        """The conversation whose reply the program has just had, and passes on as its answer."""
        if len(self._events) < 4 or self._events[-1].kind != "respond":
            return None
        reply, heard, answer = self._events[-3:]
        is_passed_on = (reply.kind, reply.call, reply.text) == ("respond", heard.call, answer.text)
        return self._owners[-2] if is_passed_on else None

    def _group(self, start: int, lead: int) -> Group:
        owner, event, count = self._owners[lead], self._events[lead], len(self._events)
        if owner and owner is self._answering and lead == count - 3 and not self._is_fine:
            return Group(range(start, count), count - 1)
        if owner is None or (owner.is_told_in_parts and event.kind in ("handoff", "guard")):
            return Group(range(start, lead + 1), lead)
        whole = owner.whole
        if whole.start == lead:
            subjects = self._begun_with(whole)
            self._batches |= dict.fromkeys(subjects, subjects)
            whole.is_told_in_parts = subjects == [whole] and self._has_parts(whole)
            if whole.is_told_in_parts or self._is_split(subjects):
                return Group(range(start, subjects[-1].start + 1), lead, tuple(subjects))
        else:
            batch = self._batches.get(whole, [whole])
            subjects = [each for each in batch if each is whole or self._goes_on(each, lead)]
        end = self._end(lead, subjects)
        others = (each.whole for each in self._owners[lead:end] if each)
        meanwhile = dict.fromkeys(each for each in others if each not in subjects)
        return Group(range(start, end), lead, tuple(subjects), tuple(meanwhile))

    def _goes_on(self, activity: Activity, index: int) -> bool:
        """Whether it has yet to end at that event. It may never."""
        last = activity.own[-1]
        return last >= index or self._events[last].kind != "observe"

    def _begun_with(self, first: Activity) -> list[Activity]:
        """`first`, and its siblings of the same kind that start with it, before it is answered."""
        together = [first]
        for index in range(first.start + 1, len(self._events)):
            other = self._owners[index]
            if other is first or self._events[index].at_ms != first.opening.at_ms:
                break
            is_sibling = other and other.start == index and other.parent is first.parent
            if other and is_sibling and bool(other.opening.tool) == bool(first.opening.tool):
                together.append(other)
        return together

    def _has_parts(self, talk: Activity) -> bool:
        """Whether it needs several steps. One model call does not, nor does a worker's look-up."""
        own = [self._events[index] for index in talk.own]
        if talk is self._answering or any(event.kind == "handoff" for event in own):
            return True
        match talk.children:
            case []:
                return False
            case [only] if only.opening.tool and only.name not in self._effects:
                return any(e.beliefs and DECISION in e.beliefs.concluded for e in own)
        return True

    def _is_split(self, subjects: list[Activity]) -> bool:
        """Whether asking is a step apart from the answer: for look-ups, and for workers."""
        first = subjects[0]
        is_look_up = first.opening.beliefs is not None and first.name not in self._effects
        return self._is_fine and (is_look_up or bool(first.children))

    def _end(self, lead: int, subjects: list[Activity]) -> int:
        """The step ends after its subjects' last event, or sooner if something new starts."""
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


def _is_retry(call: Event, last_result: Event) -> bool:
    """It follows an error, or follows at once on a result that code had no use for."""
    return not last_result.ok or call.at_ms == last_result.at_ms


def _owners(events: Sequence[Event]) -> list[Activity | None]:
    """For each event, the innermost activity that it belongs to."""
    owners: list[Activity | None] = []
    by_id: dict[str, Activity] = {}
    holding: dict[str, Activity] = {}
    answered: dict[tuple[Activity | None, str], Activity] = {}
    for index, event in enumerate(events):
        within = holding.get(event.actor)
        if event.kind == "act":
            owner = answered.pop((within, event.text), None) if event.tool else None
            if owner is None or not _is_retry(event, events[owner.own[-1]]):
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
        if owner and event.tool and event.kind == "observe":
            answered[owner.parent, owner.opening.text] = owner
        if owner:
            owner.own.append(index)
        owners.append(owner)
    return owners
