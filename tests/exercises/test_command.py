"""`check_exercise`, with a real subprocess and real sockets."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.exercises.support import solution

HUGE_SUM = """\
def agent(client, task):
    return str(sum(range(10**12)))
"""


@pytest.fixture
def check(tmp_path):
    def run(name, source, *options):
        (tmp_path / "agent.py").write_text(source, encoding="utf-8")
        out, status = StringIO(), 0
        try:
            call_command("check_exercise", name, str(tmp_path / "agent.py"), *options, stdout=out)
        except SystemExit as exit:
            status = exit.code
        return status, out.getvalue()

    return run


def test_a_solution_passes_and_its_printing_stays_out_of_the_json(check, capfd):
    status, out = check("2", "print('hello')\n" + solution("2"), "--json")
    report = json.loads(out)
    assert (status, report["passed"], len(report["runs"])) == (0, True, 4)
    assert "hello" in capfd.readouterr().err


def test_work_that_overlaps_in_a_world_is_marked(check):
    status, out = check("meet-a-deadline", solution("meet-a-deadline"))
    assert (status, out.splitlines()[-1]) == (0, "Passed: Fan out, with a deadline.")


def test_in_a_world_the_openai_package_leaves_a_failed_call_to_the_program(check):
    proof = "import workshop\nassert workshop.APIStatusError.__module__ == 'openai'\n"
    source = proof + solution("route-a-request")
    status, out = check("route-a-request", source, "--openai", "--timeout", "120")
    assert status == 0, out


@pytest.mark.parametrize("helper", ["my_loop", "parts.my_loop"])
def test_a_file_beside_it_is_read_afresh_for_each_run(check, tmp_path, helper):
    (tmp_path / "parts").mkdir()
    (tmp_path / f"{helper.replace('.', '/')}.py").write_text(solution("2"))
    assert check("2", f"from {helper} import agent")[0] == 0


def test_a_traceback_goes_into_a_file_beside_it(check, tmp_path, capfd):
    (tmp_path / "my_loop.py").write_text("def agent(client, task):\n    return 1 / 0\n")
    assert check("1", "from my_loop import agent")[0] == 1
    assert 'my_loop.py", line 2' in capfd.readouterr().err


@pytest.mark.parametrize(
    "stream",
    [
        "io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')",
        "io.TextIOWrapper(sys.stdout.detach(), encoding='utf-8')",
        "open(sys.stdout.fileno(), 'w', encoding='utf-8')",
    ],
)
def test_a_file_may_replace_its_output(check, capfd, stream):
    start = f"import gc, io, sys\nsys.stdout = {stream}\ngc.collect()\nprint('née')\n"
    assert check("1", start + solution("1"))[0] == 0
    assert capfd.readouterr().err == "née\n" * 2


def test_the_last_solution_passes_with_the_openai_package(check):
    proof = "\n    assert type(client).__module__ == 'openai'\n    opening = ["
    source = solution("10", ("\n    opening = [", proof))
    status, out = check("fit-the-window", source, "--openai", "--timeout", "120")
    assert (status, out.splitlines()[-1]) == (0, "Passed: Fit the window.")


@pytest.mark.parametrize(
    ("source", "options", "words"),
    [
        (solution("1"), ["--seeds", "3", "4"], "did not offer get_order"),
        ("def agent(client, task)\n", [], "SyntaxError: expected ':' (line 1)"),
        ("", [], "no function called agent"),
        ("while True:\n    pass\n", [], "Does one of its loops never end?"),
        (HUGE_SUM, ["--timeout", "1"], "still going after 1 s"),
        ("import os\nos._exit(7)\n", [], "ended early, with status 7"),
    ],
)
def test_a_miss_is_explained(check, source, options, words):
    status, out = check("run-a-tool", source, *options)
    assert status == 1
    assert words in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["loop", "not-there.py"], "cannot read not-there.py: No such file"),
        (["lop", __file__], "did you mean 'loop'"),
        (["loop", __file__, "--seeds", "1", "1"], "two different numbers"),
        (["loop", __file__, "--timeout", "0"], "--timeout takes from 1"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("check_exercise", *arguments)
