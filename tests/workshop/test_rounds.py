"""Runs that are played side by side record what they would if they were played one by one."""

import builtins
import gc
import os
import sys
from unittest import mock

import pytest

from simulator.programs.transport import Request
from tests.exercises.support import LADDER, play, solution, workshop
from tests.support import ROOT

with mock.patch.object(sys, "path", [str(ROOT / "static" / "workshop"), *sys.path]):
    import rounds

ASK = "client.chat.completions.create(model=MODEL, messages=[{'role': 'user', 'content': task}])"


class Host:
    def __init__(self, apis):
        self.attempts = 0
        self.apis, self.round_trips, self.is_unrepeatable = apis, 0, False

    def answer(self, url, body):
        index, _, path = url.partition("/")
        response = self.apis[int(index)].handle(Request("POST", path, body.encode()))
        headers = map(dict(response.headers).get, workshop.HEADERS)
        return response.status, response.body.decode(), *headers

    def send(self, method, url, body):
        return self.send_all([(url, body)])[0]

    def send_all(self, requests):
        self.round_trips += 1
        return [self.answer(*each) for each in requests]

    def starting(self, index):
        self.attempts += 1

    def unrepeatable(self):
        self.is_unrepeatable = True


@pytest.fixture(autouse=True)
def never_slow(monkeypatch):
    monkeypatch.setattr(rounds, "SLOWEST_REPEAT_SECONDS", 1000)


def opened(slug):
    return [LADDER.start(spec) for spec in LADDER.find(slug).specs((11, 12))]


def in_rounds(source, slug="loop", **options):
    host = Host(opened(slug))
    tasks = [api.handle(Request("GET", "task")).body.decode() for api in host.apis]
    runs = [rounds.Run(index, str(index), task) for index, task in enumerate(tasks)]
    with mock.patch.dict(os.environ):
        host.ended = [
            run.index for ended in rounds.play(source, runs, host, **options) for run in ended
        ]
    return host


def journals(apis):
    return [[entry.request for entry in api.journal] for api in apis]


def one_by_one(source, slug="loop"):
    play(source, apis := opened(slug))
    return journals(apis)


def agent(*lines):
    imports = "import asyncio, builtins, random, time, uuid\nfrom workshop import *\n"
    return imports + "def agent(client, task):\n" + "".join(f"    {line}\n" for line in lines)


def test_a_check_takes_the_round_trips_of_its_longest_run():
    source = solution("fit-the-window")
    host, expected = in_rounds(source, "fit-the-window"), one_by_one(source, "fit-the-window")
    assert journals(host.apis) == expected
    assert host.round_trips == max(map(len, expected)) < sum(map(len, expected)) / 5
    assert sorted(host.ended) == list(range(len(expected)))


@pytest.mark.parametrize(
    "source",
    [
        agent("while True:", f"    try: {ASK}; break", "    except: pass", "sleep(1)"),
        agent("try: sleep(1)", "except BaseException: sleep(2)", "finally: sleep(3)"),
        agent("try: sleep(1); return 'Slept.'", "except: return 'Woken.'"),
        agent("calls.append(1); sleep(1); sleep(len(calls))") + "calls = []",
        agent("start = time.time(); time.sleep(60); sleep(round((time.time() - start) / 60))"),
        agent(
            "async def both(): await asyncio.gather(*map(asyncio.sleep, (1, 2)))",
            "asyncio.run(both())",
        ),
        agent(
            "sleep(1)", "try: call_tool('x', {'text': 'x' * 600_000})", "except ToolError: sleep(2)"
        ),
    ],
)
def test_code_sends_what_it_would_one_by_one(source):
    host = in_rounds(source)
    assert not host.is_unrepeatable
    assert journals(host.apis) == one_by_one(source)


def test_requests_too_large_for_one_round_wait_for_the_next(monkeypatch):
    monkeypatch.setattr(rounds, "ROUND_BYTES", 100)
    source = agent("sleep(1); sleep(2)")
    host = in_rounds(source)
    assert journals(host.apis) == one_by_one(source)
    assert host.round_trips > 3


@pytest.mark.parametrize("loop", ["while True: sleep(1)", "while True: pass"])
def test_an_endless_loop_ends_at_the_first_run(loop, monkeypatch):
    monkeypatch.setattr(rounds, "MOST_REPEATED", 5)
    host = in_rounds(agent(loop))
    assert host.ended == [0]
    assert journals(host.apis)[0] == one_by_one(agent(loop))[0]
    assert all(len(api.journal) <= 6 for api in host.apis[1:])


def test_tasks_that_are_cut_off_print_nothing(capfd):
    host = in_rounds(solution("take-a-vote"), "take-a-vote")
    gc.collect()
    assert capfd.readouterr().err == ""
    assert journals(host.apis) == one_by_one(solution("take-a-vote"), "take-a-vote")


def test_runs_that_are_alike_share_attempts():
    host = in_rounds(agent("for _ in range(10): sleep(1)"))
    assert host.attempts < 10 * len(host.apis)
    assert all(len(api.journal) == 11 for api in host.apis)


def test_trials_go_on_past_a_crash():
    host = in_rounds(agent("sleep(1); 1 / 0"), past_crashes=True)
    assert all(api.live.crashed for api in host.apis)


def test_each_run_has_luck_of_its_own_which_its_attempts_share():
    host = in_rounds(agent("sleep(random.random()); sleep(uuid.uuid4().int % 10**6 / 1000)"))
    assert not host.is_unrepeatable
    for number in (0, 1):
        assert len({sent[number].body for sent in journals(host.apis)}) > 1


@pytest.mark.parametrize(
    "source",
    [
        agent("sleep(time.perf_counter_ns() % 10**9 / 10**9); sleep(1)"),
        agent("builtins.seen = getattr(builtins, 'seen', 0) + 1; sleep(1)"),
        agent(
            "def fails(_):",
            "    try: sleep(1)",
            "    except: return True",
            "all(map(fails, range(2000)))",
        ),
    ],
)
def test_code_that_cannot_be_repeated_is_found_out_and_plays_one_by_one(source, monkeypatch):
    monkeypatch.setattr(builtins, "seen", 0, raising=False)
    assert in_rounds(source).is_unrepeatable
    host = in_rounds(source, side_by_side=False)
    assert not host.is_unrepeatable
    assert all(api.answered and not api.live.crashed for api in host.apis)
