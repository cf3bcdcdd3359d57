"""Who works for whom at each event of a run, and which actions went out together."""

from dataclasses import dataclass

from simulator.engine.trace import Event, Trace


@dataclass(frozen=True)
class Position:
    depth: int
    """How many agents wait for this one's reply."""
    asker: str
    """The nearest of them, if there is one."""
    batch: tuple[Event, ...]
    """If this is the first of several actions of one turn, all of them."""
    in_batch: bool
    """Whether it lies between the first of such actions and their last result."""


@dataclass(eq=False)
class _Job:
    asker: str
    asked: str
    holder: str
    """The agent that was asked, until it hands off."""
    parent: "_Job | None"
    depth: int
    awaits: int = 0
    """The results that are still to come, of actions that went out together."""


def positions(trace: Trace) -> list[Position]:
    """One for each event."""
    events, found = trace.events, []
    top = _Job("", "", "", None, 0)
    jobs: list[_Job] = []
    for index, event in enumerate(events):
        # A busy agent takes its jobs in the order in which they came.
        job = next((each for each in jobs if each.holder == event.actor), top)
        if batch := _batch(events, index):
            job.awaits = len(batch)
        in_batch = any(each.awaits for each in (top, *jobs))
        found.append(Position(job.depth, job.asker, batch, in_batch))
        if event.kind == "act" and event.peer:
            jobs.append(_Job(event.actor, event.peer, event.peer, job, job.depth + 1))
        elif event.kind == "handoff":
            job.holder = event.peer
        elif event.kind == "respond":
            job.awaits, jobs = 0, _without(job, jobs)
        elif event.kind == "observe":
            job.awaits = max(job.awaits - 1, 0)
            asked = (each for each in jobs if each.parent is job and each.asked == event.peer)
            if not follows_reply(events, index) and (cancelled := next(asked, None)):
                jobs = _without(cancelled, jobs)
    return found


def _without(over: _Job, jobs: list[_Job]) -> list[_Job]:
    """A job takes with it those that were begun for it. Each comes after its parent."""
    ended = {over}
    for job in jobs:
        if job.parent in ended:
            ended.add(job)
    return [job for job in jobs if job not in ended]


def follows_reply(events: tuple[Event, ...], index: int) -> bool:
    """Whether this event is an agent's observation of the reply just before it."""
    event, before = events[index], events[index - 1]
    is_pair = index > 0 and (before.kind, event.kind) == ("respond", "observe")
    return is_pair and before.peer == event.actor


def _batch(events: tuple[Event, ...], start: int) -> tuple[Event, ...]:
    def belongs(index: int) -> bool:
        event = events[index] if 0 <= index < len(events) else None
        return bool(event and event.kind == "act" and event.actor == events[start].actor)

    if not belongs(start) or belongs(start - 1):
        return ()
    end = start + 1
    while belongs(end):
        end += 1
    return events[start:end] if end - start > 1 else ()
