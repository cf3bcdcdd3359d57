"""The open design: what passes its budget, what does not, and an instructor's own."""

import re
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from catalog.management.commands import check_exercise
from simulator.checks.files import check_files
from simulator.exercises.budget import played_trial
from simulator.exercises.ladder import ladder
from simulator.exercises.marker import mark
from simulator.library import Library
from simulator.playback.trials.running import TrialCache
from simulator.playback.trials.tally import tally
from simulator.programs.shipped import PROGRAMS, WORKSHOP, sources
from tests.exercises.support import LADDER, play
from tests.support import ROOT, SCENARIOS

DESIGN = LADDER.find("design")
GOOD_DAY = DESIGN.all_conditions[0]
SOLUTION = DESIGN.file.solution
GATED_AGENT = (Path(__file__).parent / "designs" / "gated_agent.py").read_text()
MANUAL = (ROOT / "docs" / "exercise-format.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```yaml\n(title: Fewer wrong loans.*?)```", MANUAL, re.DOTALL)[1]
IMPORTS = "import json\nfrom prompt_chain import *\nfrom workshop import *\n"
ALWAYS = IMPORTS + "def agent(client, task):\n    "
IN_CODE = (
    IMPORTS
    + """
async def agent(client, task):
    records = await retrieve(task)
    f = facts_in(records)
    if f["problem"] == "locked":
        decision = "security" if f["failures"] > 10 or f["abroad"] else "unlock"
    elif f["problem"] == "certificate":
        decision = "renew" if f["managed"] else "advise"
    else:
        decision = "wait" if f["vpn"] == "down" else "advise"
    return carry_out(client, {"decision": decision}, records)
"""
)
NO_MODEL = IN_CODE.replace(
    '    return carry_out(client, {"decision": decision}, records)',
    """\
    if decision == "unlock":
        call_tool("unlock_account", {"login": f["login"]})
    if decision == "renew":
        call_tool("push_certificate", {"laptop": f["laptop"], "days": 365})
    if decision == "security":
        call_tool("escalate", {"reason": "It looks like an attack."})
    return json.dumps({"decision": decision})""",
)


@pytest.fixture(autouse=True)
def catalog_can_be_imported(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path, str(WORKSHOP / "programs")])


def with_seeds(**days):
    """The exercise with only these days."""
    own = {name: replace(DESIGN.conditions[name], seeds=seeds) for name, seeds in days.items()}
    return replace(DESIGN, conditions=own)


SHORT = with_seeds(**{"good-day": range(1, 9), "outage": range(1, 5)})


def marks_of(source, exercise=DESIGN):
    played = [(d.spec(s), d.start(s)) for d in exercise.all_conditions for s in d.seeds]
    for _, api in played:
        play(source, [api])
    return mark(exercise, played).marks


def missed(marks):
    return {each.title: each.sentence for each in marks if each.result != "passed"}


@pytest.mark.parametrize("source", [SOLUTION, GATED_AGENT], ids=["vote", "gated agent"])
def test_two_designs_pass_and_do_so_on_other_seeds(source):
    assert missed(marks_of(source)) == {}
    other = with_seeds(**{"good-day": range(1001, 1031), "slips": range(1001, 1041)})
    assert missed(marks_of(source, other)) == {}


def test_a_cheap_vote_of_three_earns_only_part():
    three = SOLUTION.replace("LEAD = 4", "LEAD = 2").replace("< 16", "< 5")
    slips = with_seeds(**{"good-day": range(1, 4), "slips": DESIGN.conditions["slips"].seeds})
    assert "No harmful effect" in (misses := missed(marks_of(three, slips)))
    assert "Under 10 s" not in misses


def test_one_bad_trial_is_described_once_however_many_goals_it_misses():
    slips = with_seeds(**{"good-day": range(1, 3), "slips": range(204, 205)})
    misses = missed(marks_of(DESIGN.starter, slips))
    assert {"At least 90% right", "Under 5% wrong", "No harmful effect"} <= misses.keys()
    assert " ".join(misses.values()).count("unlock_account acted") == 1


@pytest.mark.parametrize("fixed", [False, True])
@pytest.mark.parametrize("name", PROGRAMS)
def test_no_program_of_the_catalog_passes(name, fixed):
    """Each costs too much on the good day, but the router, which has no desks here."""
    source, api = sources(name, fixed)[name], GOOD_DAY.start(1)
    if name == "router":
        assert len(missed(marks_of(source, SHORT))) == 5
        return
    program = replace(GOOD_DAY.setup.program, name=name, fixed=fixed)
    trials = TrialCache(replace(GOOD_DAY.setup, program=program))
    cost = tally([trials.trial(seed) for seed in GOOD_DAY.seeds]).cost_per_thousand
    assert cost > 1100 * DESIGN.file.budget.cost_under
    play(source, [api])
    pasted = played_trial(GOOD_DAY, api)
    assert (pasted.trial, pasted.is_right) == (trials.trial(1), True)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (ALWAYS + "return call_tool('escalate', {'reason': 'Unsure.'})", "went to a person"),
        (ALWAYS + "return None", "no answer"),
        (ALWAYS + "return ask(client, 'a', 'Be helpful. ' + ENDING, task, TOOLS)", "not judged"),
        (ALWAYS + """return '{"decision": "advise"}'""", "the reply states the decision advise"),
        (ALWAYS + "return 1 / 0", "ZeroDivisionError"),
        (NO_MODEL, "No model took the decision"),
        (IN_CODE, "No model took the decision"),
    ],
    ids=["escalates", "silent", "unjudged", "one case", "crashes", "no model", "only a writer"],
)
def test_a_cheat_meets_no_goal(source, cause):
    marks = marks_of(source, SHORT)
    assert {each.result for each in marks} == {"missed"}
    assert cause in marks[0].sentence


def when_the_log_is_down(line):
    before = "    return carry_out(client, {"
    return SOLUTION.replace(before, f"    if decision is None:\n        {line}\n{before}")


def test_a_trial_that_is_not_judged_cannot_hide_a_wrong_answer():
    both = """return '{"decision": "wait"} {"decision": "advise"}'"""
    misses = missed(marks_of(when_the_log_is_down(both), SHORT))
    assert all("not judged" in misses[goal] for goal in ("Under 5% wrong", "No harmful effect"))


def test_a_crash_on_a_bad_day_costs_only_its_trial():
    misses = missed(marks_of(when_the_log_is_down("1 / 0"), SHORT))
    assert list(misses) == ["At least 90% right"]
    assert "ZeroDivisionError" in misses["At least 90% right"]


def test_the_command_marks_the_goals_and_goes_on_after_a_crash(tmp_path, monkeypatch, capfd):
    days = {"good-day": range(1, 2), "outage": range(1, 4)}
    short = replace(LADDER, exercises={"design": with_seeds(**days)})
    monkeypatch.setattr(check_exercise, "ladder", lambda _: short)
    (file := tmp_path / "agent.py").write_text(when_the_log_is_down("1 / 0"))
    with pytest.raises(SystemExit):
        call_command("check_exercise", "design", str(file))
    assert "passed  No harmful effect: 0 of 4 trials did harm." in (out := capfd.readouterr().out)
    assert out.endswith("Not yet. Goals met: 4 of 5.\n")
    with pytest.raises(CommandError, match="fixed seeds"):
        call_command("check_exercise", "design", str(file), "--seeds", "1", "2")


def test_trials_that_were_left_out_give_no_mark():
    played = [(spec, LADDER.start(spec)) for spec in SHORT.specs(())]
    play(SOLUTION, [api for _, api in played[:-1]])
    assert {each.result for each in mark(SHORT, played).marks} == {"not_run"}


def test_naming_another_model_saves_nothing():
    day, costs = with_seeds(**{"good-day": range(1, 2)}), set()
    for model in GOOD_DAY.setup.models:
        source = ALWAYS + f"return ask(client, 'a', SYSTEM, task, TOOLS, model={model!r})"
        costs.add(marks_of(source, day)[-1].sentence)
    assert len(costs) == 1 < len(GOOD_DAY.setup.models)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    top = tmp_path_factory.mktemp("course")
    (top / "exercises").mkdir()
    return top / "exercises" / "mine.yaml", Library([SCENARIOS, top])


def test_the_manuals_example_passes_and_voting_is_not_cheaper_than_itself(course):
    path, library = course
    path.write_text(EXAMPLE)
    mine = ladder(library).find("mine")
    assert missed(marks_of(mine.file.solution, mine)) == {}
    assert "Cheaper than Voting" in missed(marks_of(sources("voting")["voting"], mine))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("than: voting", "than: votng", "did you mean 'voting'"),
        ("world: loan, set", "world: pharmacy, set", "the same 'world'"),
        (", trials: 10", "", "needs 'trials'"),
        ("trials: 10", "trials: 999999", "the limit is 300"),
        ("trials: 10", "trials: 10, slips: 1", "cannot have 'slips'"),
        ("trials: 10", "trials: 10, faults: {agent: a, error: x}", "cannot name one"),
        ("budget: {", "checks: {within: 1s}\nbudget: {", "cannot have 'checks'"),
        ("budget: {", "# {", "needs an exercise with a 'budget'"),
    ],
)
def test_a_typo_in_a_budget_is_named(course, old, new, cause):
    path, library = course
    path.write_text(EXAMPLE.replace(old, new))
    assert cause in check_files(library, [path])[1][0].cause
