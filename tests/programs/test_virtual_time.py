"""A file that `runner.py` plays in a world: its clock, its threads and the names that it imports."""

import json
import random
import sys
import textwrap
from unittest import mock

import pytest

from simulator.engine.start import simulate
from simulator.programs.dispatch import RunAPI
from simulator.programs.shipped import WORKSHOP
from tests.exercises.support import play, workshop
from tests.support import SHIPPED

HEAD = """\
import asyncio, datetime, queue, threading, time
from asyncio import gather, to_thread, wait_for
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, as_completed, wait
from workshop import sleep

def nap(seconds):
    time.sleep(seconds)
    return seconds

def later(seconds, then, *args):
    threading.Thread(target=lambda: (nap(seconds), then(*args))).start()

def hold(lock, after, seconds):
    nap(after)
    with lock:
        nap(seconds)

async def holding(lock, *spans):
    await gather(*(to_thread(hold, lock, *span) for span in spans))

async def agent(client, task):
"""


def played(source, slug="react@loan"):
    scenario = SHIPPED.get(slug).scenario
    api = RunAPI(scenario, "normal", scenario.setup("normal"))
    with mock.patch.object(sys, "path", [str(WORKSHOP), str(WORKSHOP / "programs"), *sys.path]):
        return play(source, [api]), api.live.trace()


def body(text):
    return HEAD + textwrap.indent(textwrap.dedent(text), "    ")


@pytest.mark.parametrize(
    ("code", "seconds"),
    [
        ("await gather(to_thread(sleep, 3), to_thread(nap, 5), asyncio.sleep(4))", 5),
        ("await to_thread(nap, 3); await asyncio.sleep(4)", 7),
        ("try: await wait_for(to_thread(nap, 60), 2)\nexcept TimeoutError: pass", 2),
        ("try:\n async with asyncio.timeout(2): await asyncio.sleep(9)\nexcept TimeoutError: pass", 2),
        ("async with asyncio.TaskGroup() as g: [g.create_task(to_thread(nap, n)) for n in (1, 2)]", 2),
        ("asyncio.create_task(asyncio.sleep(float('inf'))); await asyncio.sleep(1)", 1),
        ("await to_thread(asyncio.run, asyncio.sleep(3))", 3),
        ("with ThreadPoolExecutor(2) as pool: assert [*pool.map(nap, [3, 1, 4])] == [3, 1, 4]", 5),
        ("p = ThreadPoolExecutor(); wait([p.submit(nap, n) for n in (3, 1)], None, FIRST_COMPLETED)", 1),
        ("p = ThreadPoolExecutor(); assert next(as_completed(p.submit(nap, n) for n in (3, 2))).result() == 2", 2),
        ("try: ThreadPoolExecutor().submit(nap, 9).result(4)\nexcept TimeoutError: pass", 4),
        ("ts = [threading.Thread(target=nap, args=[n]) for n in (2, 3)]\nfor t in ts: t.start()\nfor t in ts: t.join()", 3),
        ("p = ThreadPoolExecutor(2); assert await gather(*(asyncio.get_running_loop().run_in_executor(p, nap, n) for n in (3, 1, 4))) == [3, 1, 4]", 5),
        ("try: await wait_for(asyncio.get_running_loop().run_in_executor(ThreadPoolExecutor(), nap, 9), 2)\nexcept TimeoutError: pass", 2),
        ("asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(1)); await gather(to_thread(nap, 3), to_thread(nap, 1))", 4),
        ("s = threading.BoundedSemaphore(2)\ndef work(n):\n with s: nap(n)\nawait gather(*(to_thread(work, n) for n in (3, 1, 4)))", 5),
        ("s = threading.Semaphore()\ndef work():\n with s: nap(9)\nthreading.Thread(target=work).start(); assert not (s.acquire(False) or s.acquire(timeout=2))", 2),
        ("await holding(threading.Lock(), (0, 2), (0, 2), (0, 2))", 6),
        ("import dataclasses as d\n@d.dataclass\nclass Desk: lock: object = d.field(default_factory=threading.Lock)\nawait holding(Desk().lock, (0, 2), (0, 2))", 4),
        ("await holding(threading.RLock(), (0, 2), (1, 2))", 4),
        ("await holding(threading.Lock(), (5, 2), (1, 4), (0, 1))", 7),
        ("await holding(threading.Lock(), (0, 2), (2, 2), (1, 1))", 5),
        ("k = threading.Lock(); later(9, hold, k, 0, 0); hold(k, 2, 0)", 2),
        ("s = threading.Semaphore(); later(9, hold, s, 0, 1); hold(s, 2, 1)", 3),
        ("await holding(threading.Semaphore(2), (3, 2), (3, 2), (0, 3), (1, 1))", 5),
        ("s = threading.Semaphore(0); later(5, s.release); later(2, s.release); s.acquire()", 2),
        ("k = threading.RLock()\nwith k: hold(k, 1, 1)\nawait holding(k, (0, 1))", 3),
        ("k = threading.Lock(); later(0, hold, k, 0, 5); assert k.locked() and not k.acquire(timeout=2); nap(3); assert not k.locked()", 5),
        ("q = queue.SimpleQueue(); later(5, q.put, 'b'); later(2, q.put, 'a'); assert q.empty() and q.get() == 'a'", 2),
        ("q = queue.LifoQueue(); [later(n, q.put, n) for n in (2, 5, 1)]; nap(3); assert [q.get() for _ in 'abc'] == [2, 1, 5]", 5),
        ("q = queue.PriorityQueue(); [later(n, q.put, -n) for n in (2, 5, 1)]; nap(3); assert [q.get() for _ in 'abc'] == [-2, -1, -5]", 5),
        ("t = threading.Thread(target=nap, args=[9], daemon=True); t.start(); t.join(2); assert t.is_alive()", 2),
        ("q = queue.Queue(); later(5, q.put, 'b'); later(2, q.put, 'a'); assert q.empty() and (q.get(), q.qsize()) == ('a', 0)", 2),
        ("q = queue.Queue(); later(9, q.put, 'a')\ntry: q.get(timeout=4); assert False\nexcept queue.Empty: pass", 4),
        ("q = queue.Queue(); q.put('a'); q.get(); later(3, q.task_done); q.join()", 3),
        ("e = threading.Event(); later(6, e.set); assert not (e.is_set() or e.wait(2)) and e.wait()", 6),
        ("start = datetime.datetime.now(); nap(2); nap((datetime.datetime.now() - start).total_seconds())", 4),
        ("from datetime import UTC, datetime as d; nap(2); nap((d.utcnow() - d.now(UTC).replace(tzinfo=None)).total_seconds())", 2),
        ("class Own: now = 3\nOwn.now += 1\nmatch 4:\n case Own.now: nap(Own.now)", 4),
        ("start = time.monotonic_ns(); nap(2); nap((time.monotonic_ns() - start) / 1e9)", 4),
        ("start = time.monotonic(); nap(2); nap(time.monotonic() - start)", 4),
    ],
)  # fmt: skip
def test_work_overlaps_on_the_runs_clock(code, seconds):
    crash, trace = played(body(f"{code}\nreturn 'Done.'"))
    assert (crash, trace.totals.wall_ms) == (None, seconds * 1000)


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("await asyncio.Event().wait()", "nothing is left that could wake one"),
        ("later(0, queue.Queue().get)", "cannot wait for"),
        ("later(0, threading.Event().wait)", "cannot wait for"),
        ("later(0, threading.Semaphore(0).acquire)", "cannot wait for"),
        ("q = queue.Queue(1); later(0, q.put, 'a'); later(0, q.put, 'b')", "cannot wait for"),
        ("q = queue.Queue(); q.put('a'); later(5, q.get); later(1, q.empty)", "take turns"),
        ("e = threading.Event(); later(0, e.wait, 5); e.set()", "cannot wait for"),
        ("await holding(threading.Lock(), (3, 5), (1, 5))", "a later thread holds"),
        ("await holding(threading.Lock(), (3, 0), (1, 5))", "a later thread holds"),
        ("await holding(threading.Semaphore(2), (3, 2), (3, 2), (1, 5))", "a later thread holds"),
        ("k = threading.RLock()\nwith k: later(0, hold, k, 0, 0)", "cannot wait for"),
        ("threading.Lock().release()", "release unlocked lock"),
        ("threading.Barrier(2)", "threading.Barrier cannot work"),
        ("threading.Condition()", "threading.Condition cannot work"),
        ("threading.Timer(5, print)", "threading.Timer cannot work"),
        ("await gather(to_thread(int, 'x'))", "ValueError"),
        ("while True: await to_thread(nap, 1)", "never end"),
    ],
)
def test_a_mistake_ends_the_run_and_is_named(code, says):
    crash, _ = played(body(code))
    assert says in crash["message"]
    assert "virtual" not in crash["traceback"]


@pytest.mark.parametrize("file", ["desk.py", "desk/locks.py"])
def test_a_lock_from_another_of_the_students_files_is_on_the_clock(tmp_path, monkeypatch, file):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text("import threading\nlock = threading.Lock()")
    monkeypatch.syspath_prepend(tmp_path)
    module = file.removesuffix(".py").replace("/", ".")
    code = f"from {module} import lock\nawait holding(lock, (0, 2), (0, 2))\nreturn 'Done.'"
    for _ in range(2):
        crash, trace = played(body(code))
        assert (crash, trace.totals.wall_ms) == (None, 4000)


TIMED_HOLDS = """
    gate, start, holds = threading.Semaphore({permits}), time.monotonic(), []
    def work(spans):
        for after, seconds in spans:
            nap(after)
            asked = time.monotonic() - start
            with gate:
                holds.append([asked, time.monotonic() - start, nap(seconds)])
    await gather(*(to_thread(work, spans) for spans in {threads}))
    print(holds)
"""


def test_no_permit_is_held_twice_or_waited_for_while_it_is_free(capfd):
    luck, finished = random.Random(1), 0
    for _ in range(60):
        permits = luck.randint(1, 2)
        threads = [[luck.choices(range(3), k=2) for _ in range(2)] for _ in range(3)]
        crash, _ = played(body(TIMED_HOLDS.format(permits=permits, threads=threads)))
        if crash:
            assert "a later thread holds" in crash["message"]
            continue
        finished += 1
        holds = json.loads(capfd.readouterr().out)
        held = [sum(got <= at < got + long for _, got, long in holds) for at in range(30)]
        assert max(held) <= permits, threads
        for asked, got, _ in holds:
            assert set(held[int(asked) : int(got)]) <= {permits}, threads
    assert finished > 20


def test_the_runner_and_the_server_play_a_program_alike():
    for slug in ("voting@pharmacy", "voting@helpdesk"):  # the second must not get the first's names
        setup = SHIPPED.get(slug).scenario.setup("normal")
        crash, trace = played(setup.program.sources["voting"], slug)
        assert (crash, trace.outcome, trace.totals) == (None, "correct", simulate(setup).totals)


def test_facts_are_read_from_any_text_and_the_last_wins():
    text = r'Found: {"a": 1, "b": "x \"y\"", "c": [2], "d": 007} and {"a": -2.5, "\u00e9": null}'
    assert workshop.facts_in(text) == {"a": -2.5, "b": 'x "y"', "é": None}


def test_a_field_of_an_unknown_type_is_refused_by_name():
    with pytest.raises(TypeError, match="votes must be str"):
        workshop.ask_for(workshop.OpenAI(), "voter", "", "", votes=dict)
