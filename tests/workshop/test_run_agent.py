"""The command that runs a student's own program."""

import json
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from tests.support import ROOT

PROGRAM = """
import itertools, os
from tests.workshop.http_client import loop
print(loop(itertools.repeat(os.environ["LOOPWALK_RUN"])))
"""


def run_agent(*arguments):
    command = [sys.executable, "manage.py", "run_agent", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def test_the_trace_goes_to_standard_output_and_the_programs_words_do_not():
    changes = ["--set", "case=too-late", "--set", "max_turns=1"]
    changes += ["--fault", "{tool: get_order, error: 503, times: 1}"]
    done = run_agent("react", *changes, "--json", "--", sys.executable, "-c", PROGRAM)
    trace = json.loads(done.stdout)
    assert (done.returncode, trace["outcome"], trace["ending"]) == (0, "correct", "replied")
    assert [call["ok"] for call in trace["tool_calls"]] == [False, True]
    assert "we cannot refund order 4417" in done.stderr
    assert "max_turns has no effect here" in done.stderr


def test_a_program_that_fails_gets_its_arguments_whole_and_still_has_a_trace():
    program = "import sys; sys.exit(len(sys.argv))"
    done = run_agent("react", "--", sys.executable, "-c", program, "--json", "--", "x")
    assert done.returncode == 1
    assert "The program failed: it exited with status 4." in done.stdout


def test_the_launcher_sends_both_kinds_of_sleep_to_the_clock(tmp_path):
    program = tmp_path / "sleepy.py"
    program.write_text("import asyncio, time\ntime.sleep(600)\nasyncio.run(asyncio.sleep(1.5))\n")
    done = run_agent("react", "--json", "--", sys.executable, "examples/virtual_time.py", program)
    assert json.loads(done.stdout)["totals"]["wall_ms"] == 601_500


@pytest.mark.parametrize(
    ("scenario", "cause"), [("react", "cannot run no-such-program"), ("router", "router@loan")]
)
def test_what_cannot_be_run_is_named(capsys, scenario, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("run_agent", scenario, "no-such-program")
    assert capsys.readouterr().out == ""
