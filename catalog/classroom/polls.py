"""What a host does to a poll. Each of these is a `rooms.change`, made under the room's lock."""

from collections.abc import Sequence

from catalog.classroom import rules
from catalog.classroom.location import Location
from catalog.classroom.models import Poll, Room
from catalog.core.errors import Refusal
from simulator.scenario.teaching import Choice


def ask(
    room: Room,
    question: str,
    choices: Sequence[str],
    right: int | None,
    reasons: Sequence[str] = (),
    address: str = "",
    also_right: Sequence[int] = (),
) -> None:
    """`address` is what the question is about, if that is not what is on screen."""
    if room.polls.filter(status=Poll.Status.OPEN).exists():
        raise Refusal("Close the poll that is open before you ask another.", code="busy")
    number = room.polls.filter(round=1).count() + 1
    if number > rules.POLLS:
        raise Refusal(
            f"A room can hold {rules.POLLS} polls. Open a new room for more.", code="full"
        )
    room.polls.update(on_screen=False)
    room.polls.create(
        number=number,
        address=address or (room.detour["address"] if room.detour else room.address),
        question=question,
        choices=list(choices),
        right=right,
        also_right=list(also_right),
        reasons=list(reasons),
    )


def ask_step(room: Room, place: Location, step: int) -> None:
    steps = place.played.steps
    question = steps[step - 1].question if 1 <= step <= len(steps) else None
    if question is None:
        raise Refusal(f"Step {step} of this run has no question.", code="no_question")
    ask_written(room, question.ask, question.offered, room.address)


def ask_written(room: Room, question: str, choices: Sequence[Choice], address: str) -> None:
    right, *others = (index for index, choice in enumerate(choices) if choice.correct)
    ask(room, question, [c.text for c in choices], right, [c.why for c in choices], address, others)


def close(room: Room, poll_id: int) -> None:
    _advance(_current(room, poll_id), Poll.Status.CLOSED)


def tally(room: Room, poll_id: int) -> None:
    _advance(_current(room, poll_id), Poll.Status.TALLIED)


def reveal(room: Room, poll_id: int) -> None:
    _advance(_current(room, poll_id), Poll.Status.REVEALED)


def again(room: Room, poll_id: int) -> None:
    poll = _current(room, poll_id)
    if poll.round > 1:
        raise Refusal("A poll has two rounds at most.", code="rounds")
    _advance(poll, Poll.Status.CLOSED)
    poll.pk, poll.round, poll.status = None, 2, Poll.Status.OPEN
    poll.save(force_insert=True)


def dismiss(room: Room, poll_id: int) -> None:
    close(room, poll_id)
    room.polls.update(on_screen=False)


ACTIONS = {action.__name__: action for action in (close, tally, reveal, again, dismiss)}


def _current(room: Room, poll_id: int) -> Poll:
    """A command names its poll, so that one sent twice or late cannot strike the next."""
    poll = room.polls.filter(on_screen=True).last()
    if poll is None or poll.pk != poll_id:
        raise Refusal("That poll is no longer on screen.", code="stale")
    return poll


def _advance(poll: Poll, status: str) -> None:
    """A status never goes back: what has been shown cannot be unshown."""
    poll.status = max(poll.status, status, key=Poll.Status.values.index)
    poll.save(update_fields=["status"])
