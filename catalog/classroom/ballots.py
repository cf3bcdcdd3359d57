"""Storing votes. Those that arrive during one commit share the next."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction

from catalog.classroom import rooms, rules
from catalog.classroom.models import Poll, Vote
from catalog.classroom.pools import db_pool
from catalog.core.errors import Refusal


@dataclass(frozen=True, slots=True)
class Ballot:
    voter: str
    poll: int
    choice: int


class BallotBox:
    def __init__(self, room_id: int, counted: Callable[[int, int], None]) -> None:
        """`counted` is told a poll's id and its number of voters, after each commit."""
        self.room_id, self.counted = room_id, counted
        self._waiting: list[tuple[Ballot, asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None
        self._poll = 0
        self._voters: defaultdict[str, set[str]] = defaultdict(set)
        """In that poll, from each address."""

    async def cast(self, ballot: Ballot, client: str) -> None:
        """Returns only once the vote is committed."""
        voters = self._voters[client] if ballot.poll == self._poll else ()
        if len(voters) >= rules.CLIENT_VOTERS and ballot.voter not in voters:
            limit = f"{rules.CLIENT_VOTERS:,} votes from your network"
            raise Refusal(f"This poll has {limit}, which is its limit.", code="full")
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((ballot, stored))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write())
        await stored
        if ballot.poll != self._poll:
            self._poll = ballot.poll
            self._voters.clear()
        self._voters[client].add(ballot.voter)

    async def _write(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            verdicts: list[Exception | None]
            try:
                poll, voters, verdicts = await db_pool.run(
                    store, self.room_id, [b for b, _ in batch]
                )
                self.counted(poll, voters)
            except Exception as error:  # each voter's own task deals with it
                verdicts = [error] * len(batch)
            for (_, stored), verdict in zip(batch, verdicts, strict=True):
                if stored.cancelled():
                    continue
                if verdict:
                    stored.set_exception(verdict)
                else:
                    stored.set_result(None)


@transaction.atomic
def store(room_id: int, ballots: list[Ballot]) -> tuple[int, int, list[Exception | None]]:
    """The open poll's id, its number of voters, and why each ballot was refused, if it was."""
    poll = rooms.locked(room_id).polls.filter(status=Poll.Status.OPEN).first()
    if poll is None:
        return 0, 0, [_closed() for _ in ballots]
    voters = set(poll.votes.values_list("voter", flat=True))
    latest: dict[str, int] = {}
    verdicts: list[Exception | None] = []
    for ballot in ballots:
        verdicts.append(_objection(ballot, poll, voters))
        if verdicts[-1] is None:
            voters.add(ballot.voter)
            latest[ballot.voter] = ballot.choice
    Vote.objects.bulk_create(
        [Vote(poll=poll, voter=voter, choice=choice) for voter, choice in latest.items()],
        update_conflicts=True,
        unique_fields=["voter", "poll"],
        update_fields=["choice"],
    )
    return poll.pk, len(voters), verdicts


def votes_of(room_id: int, voter: str) -> dict[int, int]:
    """This voter's choice in each round. One that was put away may hold a vote still in doubt."""
    votes = Vote.objects.filter(voter=voter, poll__room_id=room_id)
    return dict(votes.values_list("poll_id", "choice"))


def _objection(ballot: Ballot, poll: Poll, voters: set[str]) -> Refusal | None:
    if ballot.poll != poll.pk:
        return _closed()
    if ballot.choice >= len(poll.choices):
        return Refusal(
            f"This poll has {len(poll.choices)} choices, counted from 0.", code="malformed"
        )
    if ballot.voter not in voters and len(voters) >= rules.VOTERS:
        return Refusal(f"This poll has {rules.VOTERS:,} votes, which is its limit.", code="full")
    return None


def _closed() -> Refusal:
    return Refusal("Voting had closed, so that vote was not counted.", code="closed")
