"""`simulate` and `trials` on a program's file."""

import json
import os
import shutil
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from simulator.programs import watchdog
from simulator.programs.shipped import PROGRAMS
from tests.support import ROOT

ASKS = "from workshop import *\ndef agent(client, task):\n    ask(client, 'a', '', task)\n"


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr("os.environ", os.environ.copy())
    return tmp_path / "mine.py"


def data(*arguments):
    call_command(*map(str, arguments), "--json", stdout=(out := StringIO()))
    return json.loads(out.getvalue())


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_copy_has_the_figures_of_the_shipped_program(name, file):
    shutil.copy(PROGRAMS[name], file)
    day = "--trials=6", "--set=slip_rate=30%", "--fault={tool: send_medicine, error: 503, times: 1}"
    shipped = data("trials", f"{name.replace('_', '-')}@pharmacy", *day)
    assert data("trials", file, "--world=pharmacy", *day)["runs"] == shipped["runs"]


@pytest.mark.parametrize("world", ["pharmacy", ROOT / "scenarios/worlds/pharmacy.yaml"])
def test_it_imports_its_neighbours_and_the_catalog_and_meets_a_bad_day(world, file, capfd):
    file.write_text("from helper import agent\nprint('hello')")
    file.with_name("helper.py").write_text("from voting import agent")
    own = data("simulate", file, "--world", world, "--run=shared-error")
    shipped = data("simulate", "voting@pharmacy", "--run=shared-error")
    assert (own["outcome"], own["totals"]) == ("wrong", shipped["totals"])
    assert capfd.readouterr() == ("", "hello\n")


@pytest.mark.parametrize("command", [["simulate"], ["trials", "--trials=2"]])
@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("x = 1\ndef agent(client, task)\n", r'mine.py", line 2(.|\n)*SyntaxError'),
        ("", "no function called agent"),
        ("import nowhere", "No module named 'nowhere'"),
        (ASKS + "    1 / 0", r"line 4(.|\n)*ZeroDivisionError"),
        (ASKS + "    return 3", "must return text"),
        (ASKS + "    while True: pass", "200,000 passes"),
        (ASKS + "    while True: sleep(1)", "after 120 model calls"),
    ],
)
def test_a_broken_program_is_told_why(command, source, said, file):
    file.write_text(source)
    with pytest.raises(CommandError, match=said):
        data(*command, file, "--world=loan")


@pytest.mark.parametrize(
    "hang", ["any(iter(lambda: 0, 1))", "(k := Real()).acquire(), k.acquire()"]
)
def test_a_program_that_hangs_is_stopped_at_its_line(hang, file, monkeypatch):
    monkeypatch.setattr(watchdog, "PATIENCE_S", 0.3)
    file.write_text(
        f"from _thread import allocate_lock as Real\ndef agent(client, task):\n    {hang}"
    )
    with pytest.raises(CommandError, match=r"line 3(.|\n)*made no request"):
        data("trials", file, "--world=loan")


def test_trials_count_a_crash_that_only_some_meet(file, capsys):
    file.write_text(ASKS)
    fault = "--fault={agent: a, error: 503, rate: 50%}"
    assert data("trials", file, "--world=loan", "--trials=10", fault)["trials"] == 10
    assert " of 10 trials, first with --set seed=" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["absent.py"], "--world and one of .*pharmacy"),
        (["absent.py", "--world=farmacy"], "pharmacy"),
        (["absent.py", "--world=loan"], "cannot read absent.py"),
        (["absent.py", "--world=loan", "--run=stragler"], "straggler"),
        (["voting", "--world=loan"], "PATTERN@WORLD"),
    ],
)
def test_a_wrong_command_is_told_why(arguments, said):
    with pytest.raises(CommandError, match=said):
        data("simulate", *arguments)
