"""One visitor cannot take the rooms, the seats or the votes that others need."""

import asyncio
from datetime import timedelta

import pytest
from django.utils import timezone

from catalog.classroom import auth, ballots, rooms, rules
from catalog.classroom.connection import Connection
from catalog.classroom.crowding import making_way
from catalog.classroom.models import Room
from catalog.core.errors import Refusal
from catalog.core.fair_shares import network_of
from catalog.core.rate_limits import Limit


def seat(client, room, voter, role="student"):
    connection = Connection(None, role, room, client)
    connection.voter = voter
    return connection


def test_the_socket_that_makes_way_is_the_newest_of_whoever_holds_most():
    hall = [seat("hall", "REAL", "", "host"), *(seat("hall", "REAL", str(n)) for n in range(3))]
    late = seat("hall", "REAL", "late")
    assert making_way(hall, late) is None
    for greedy in (
        [seat("elsewhere", "REAL", str(n)) for n in range(5)],
        [seat("hall", "OWN", str(n)) for n in range(5)],
        [seat("hall", "REAL", "tabs") for _ in range(5)],
    ):
        assert making_way(greedy + hall, late) is greedy[-1]
        assert making_way(greedy + hall, greedy[0]) is None


@pytest.mark.django_db
def test_a_full_server_drops_the_unused_rooms_of_whoever_has_most(monkeypatch):
    def room(network, seq=1):
        code, expires = Room.objects.count(), timezone.now() + timedelta(hours=1)
        return Room.objects.create(code=code, expires=expires, network=network, seq=seq)

    monkeypatch.setattr(rules, "ROOMS", 5)
    anothers, taught = room("def"), room("abc", seq=9)
    unused = [room("abc") for _ in range(6)]
    rooms.trim.cache_clear()
    rooms.trim()
    assert set(Room.objects.all()) == {anothers, taught, *unused[-2:]}


def test_a_guesser_in_the_hall_does_not_lock_it_out(monkeypatch):
    monkeypatch.setattr(rules, "GUESSES", Limit("guesses", 1, 3600, lambda: 0))
    rules.GUESSES.charge("hall")
    room = Room(key_digest="digest", network=network_of("hall"))
    assert auth.admit(room, {}, "hall") is room


def test_one_address_cannot_cast_all_of_a_polls_votes(monkeypatch):
    monkeypatch.setattr(rules, "CLIENT_VOTERS", 2)
    monkeypatch.setattr(ballots, "store", lambda room, cast: (1, 0, [None] * len(cast)))

    async def vote():
        box = ballots.BallotBox(1, lambda *counts: None)
        for voter, client in (("a", "script"), ("b", "script"), ("a", "script"), ("c", "hall")):
            await box.cast(ballots.Ballot(voter, 1, 0), client)
        with pytest.raises(Refusal, match="2 votes from your network"):
            await box.cast(ballots.Ballot("d", 1, 0), "script")

    asyncio.run(vote())
