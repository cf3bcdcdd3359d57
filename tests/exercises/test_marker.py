"""The marker goes by the server's record, and the runner reports what a file did."""

import json
import threading
import time

import pytest

from simulator.exercises.marker import mark, mark_run
from simulator.exercises.program_run import holds
from simulator.programs.spec import BadSpec, RunSpec
from simulator.programs.transport import Request
from tests.exercises.support import LADDER, marked, play, solution

FIRST = LADDER.find("1")
BODY = "from workshop import *\ndef agent(client, task):\n    "


def played(specs):
    runs = [(spec, LADDER.start(spec)) for spec in specs]
    play(solution("loop"), [api for _, api in runs])
    return runs


@pytest.mark.parametrize(
    "specs",
    [
        [],
        LADDER.find("loop").specs([5]),
        LADDER.find("loop").specs([5, 5]),
        LADDER.find("loop").specs([5, 6])[:-2],
        LADDER.find("run-a-tool").specs([5, 6]),
    ],
)
def test_a_marking_needs_all_of_its_runs(specs):
    with pytest.raises(BadSpec, match="not the runs that mark loop"):
        mark(LADDER.find("loop"), played(specs))


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ({"exercise": "lop"}, "did you mean 'loop'"),
        ({"exercise": "loop", "condition": "x"}, "unknown condition 'x'"),
        ({"exercise": "loop", "settings": ["case=too-late"]}, "takes only"),
    ],
)
def test_a_bad_spec_names_its_cause(spec, cause):
    with pytest.raises(BadSpec, match=cause):
        LADDER.start(RunSpec(**spec))


def test_runs_that_were_not_played_do_not_pass():
    marking = mark(FIRST, [(spec, LADDER.start(spec)) for spec in FIRST.specs([5, 6])])
    assert not marking.passed
    assert {each.result for each in marking.marks} == {"not_run"}


def test_the_right_answer_with_no_model_call_does_not_pass():
    (_, honest), *_ = played([FIRST.example])
    api = LADDER.start(FIRST.example)
    api.handle(honest.journal[-1].request)
    assert api.live.trace().outcome == "correct"
    assert "without asking the model" in mark_run(LADDER.condition(FIRST.example), api).sentence


def test_a_program_that_never_returns_does_not_pass():
    (_, honest), *_ = played([FIRST.example])
    api = LADDER.start(FIRST.example)
    api.handle(honest.journal[0].request)
    assert mark_run(LADDER.condition(FIRST.example), api).sentence == "The program did not finish."


def test_a_run_rebuilt_from_its_journal_is_the_same_run():
    _, apis = marked("10", solution("10"))
    for spec, api in zip(LADDER.find("10").specs((11, 12)), apis, strict=True):
        again = LADDER.start(spec)
        for entry in api.journal:
            again.handle(Request("POST", entry.request.path, entry.request.body))
        assert again.live.trace() == api.live.trace()


@pytest.mark.parametrize(
    ("source", "message", "line"),
    [
        ("x = 1\ndef agent(client, task)\n", "SyntaxError: expected ':'", 2),
        ("x = 1\n", "no function called agent", 0),
        ("def agent(task): ...\n", "takes 1 positional argument but 2 were given", 0),
        (BODY + "return 1 / 0", "ZeroDivisionError", 3),
        (BODY + "return [task]", "must return text, and it returned a list", 0),
        (BODY + "return 'x' * 30_000", "at most 20,000 characters", 0),
        (BODY + "raise SystemExit(3)", "SystemExit: 3", 3),
        (BODY + "while True: pass", "still going after 200,000 passes", 3),
        (BODY + "while True:\n        try: 1 / 0\n        except: pass", "200,000 passes", 3),
        (BODY + "return agent(client, task)", "RecursionError", 3),
        (BODY + "call_tool('get_order', '{}')", "as a dict, not as str", 3),
        (BODY + "import time\n    while True: time.sleep(1)", "still going after 120", 4),
        (BODY + "import time; time.sleep(-1)", "A sleep takes from 0 seconds", 3),
    ],
)
def test_a_crash_is_explained_and_ends_the_marking(source, message, line):
    apis = [LADDER.start(spec) for spec in FIRST.specs([5, 6])]
    crash = play(source, apis)
    assert (crash["run"], crash["line"]) == (0, line)
    assert message in crash["message"]
    assert "runner.py" not in crash["traceback"]
    assert message in mark_run(LADDER.condition(FIRST.example), apis[0]).sentence
    assert not apis[1].journal


def test_each_run_gets_a_fresh_module_and_sleeping_is_virtual():
    source = (
        "import time\ncalls = []\ndef agent(client, task):\n    calls.append(time.time())\n"
        "    time.sleep(3600)\n    return f'{len(calls)} {(time.time() - calls[0]) // 3600}'\n"
    )
    apis, sleep = [LADDER.start(spec) for spec in FIRST.specs([5, 6])], time.sleep
    assert play(source, apis) is None
    assert [(api.live.trace().events[-1].text, api.live.now_ms) for api in apis] == [
        ("1 1.0", 3_600_000)
    ] * 2
    assert time.sleep is sleep


def test_a_text_is_found_in_any_script_however_it_is_wrapped():
    result = '{"状态": "已发货"}\nDone'
    assert holds(json.dumps({"result": json.dumps(result)}), result)
    assert not holds(result.replace("已发货", "已取消"), result)


def test_the_sleeps_of_a_thread_that_was_there_before_are_not_the_students():
    done = threading.Event()

    def poll():
        while not done.is_set():
            time.sleep(0.0001)

    (thread := threading.Thread(target=poll)).start()
    try:
        _, apis = marked("loop", solution("loop"))
        assert thread.is_alive()
    finally:
        done.set()
    assert [e for api in apis for e in api.live.trace().events if e.rule == "sleep"] == []
