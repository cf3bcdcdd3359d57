"""Each mistake in a world for general patterns is told once, at its line, by its cause."""

import pytest

from simulator.checks.files import check_files
from simulator.library import Library
from tests.support import SCENARIOS

WORLD = """\
task: Can I $need book $book?
route_by: need
policy: Renew a book that nobody waits for, if the fines are $most or less.
facts:
  need: renew
  book: B-1
  member: 12
  waiting: 0
  fines: 2.50
  most: 10
cases:
  free: {expect: {decision: renew}}
  wanted: {facts: {waiting: 2}, expect: {decision: refuse}}
  owing: {facts: {fines: 30}, expect: {decision: refer}}
rules:
  - {when: {waiting: {over: 0}}, so: {decision: refuse, reason: $waiting readers wait}}
  - {when: {fines: {over: $most}}, so: {decision: refer, reason: you owe $fines}}
  - {so: {decision: renew, reason: all is well}}
decisions:
  renew: {do: extend, args: {days: 21}, say: It is due on $due.}
  refuse: {say: "No, because $reason."}
  refer: {do: escalate, say: See ticket $ticket.}
tools:
  get_loan:
    parameters: {book: string}
    returns: {member: $member, waiting: $waiting}
  get_fines:
    parameters: {member: integer}
    returns: {fines: $fines}
  extend:
    effect: true
    parameters: {book: string, days: integer}
    returns: {due: Friday}
"""
LIBRARY = Library([SCENARIOS])


def problems(tmp_path, text, name="worlds/library.yaml"):
    (path := tmp_path / name).parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return check_files(LIBRARY, [path])[1]


@pytest.mark.parametrize("name", ["worlds/library.yaml", "downloaded.yaml"])
def test_a_right_world_has_no_problems_wherever_it_lies(tmp_path, name):
    assert problems(tmp_path, WORLD, name) == []


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("policy: Renew", "title: Renew", 1, "needs 'policy'"),
        ("policy:", "polcy:", 3, "did you mean 'policy'?"),
        ("$most or", "$mots $most or", 3, "did you mean 'most'?"),
        ("route_by: need", "route_by: fines", 2, "must name $fines"),
        ("route_by: need", "route_by: nede", 2, "did you mean 'need'?"),
        ("  most: 10", "  most: 10\n  reason: late", 11, "rename this fact"),
        ("fines: 2.50", "fines: £2.50", 9, "'£2.50' is none"),
        ("fines: 30", "fines: '1,200'", 14, "'1,200' is none"),
        ("{waiting: 2}", "{wating: 2}", 13, "did you mean 'waiting'?"),
        ("{waiting: 2}", "{book: null}", 13, "needs a value"),
        ("{waiting: 2}", "{waiting: 0}", 13, "expects decision 'refuse', but it is 'renew'"),
        ("  owing:", "  # owing:", 22, "no case leads to 'refer'"),
        ("{waiting: {over: 0}}", "{wating: {over: 0}}", 16, "did you mean 'waiting'?"),
        ("{waiting: {over: 0}}", "{waiting: unknown}", 16, "test for a value"),
        ("{waiting: {over: 0}}", "{waiting: known}", 16, "test for a value"),
        ("$most or less", "10 or less", 17, "no agent can learn 'most'"),
        ("refuse, reason", "refuze, reason", 16, "did you mean 'refuse'?"),
        (", reason: all is well", "", 18, "needs a 'reason'"),
        ("reason: all", "reson: all", 18, "did you mean 'reason'?"),
        ("is well}", "is well, fines: 0}", 18, "no rule can change"),
        ("when: {fines: {over: $most}}, ", "", 18, "never reached"),
        ("{so: {decision: renew", "{when: {fines: 0}, so: {decision: renew", 15, "no rule gives"),
        ("do: extend", "do: extent", 20, "did you mean 'extend'?"),
        ("effect: true", "latency: 1s", 20, "'effect: true'"),
        ("args: {days: 21}, ", "", 20, "args: {days: ...}"),
        ("{days: 21}", "{day: 21}", 20, "did you mean 'days'?"),
        ("{days: 21}", "{days: $most}", 20, "only the policy gives 'most'"),
        ("on $due", "on $dew", 20, "unknown fact 'dew'"),
        ("refuse: {say", "refuse: {args: {days: 1}, say", 21, "name one with 'do'"),
        ("{member: integer}", "{member_id: integer}", 28, "did you mean 'member'?"),
        ("{book: string}", "{book: integer}", 25, "'B-1', which is no integer"),
        ("{member: $member", "{reader: $member", 28, "get_loan must return it under its own"),
        ("waiting: $waiting}", "waiting: 0}", 26, "says that 'waiting' is '0', but it is '2'"),
        ("{fines: $fines}", "{fines: $fnes}", 29, "did you mean 'fines'?"),
        ("{due: Friday}", "{due: Friday, waiting: 5}", 33, "rename that key"),
        ("{due: Friday}", "{due: Friday, decision: renew}", 33, "for their own"),
        ("  get_fines:", "  get.fines:", 27, "a model's tool is named"),
        ("tools:", "tools:\n  escalate: {effect: true}", 24, "has 'escalate' already"),
        (
            "returns: {fines: $fines}",
            "answers: [{when: {fines: 30}, error: 404}, {returns: {fines: $fines}}]",
            27,
            "in case 'owing', get_fines does not give 'fines'",
        ),
        ("tools:", "slips: [{so: {decision: renw}}]\ntools:", 23, "did you mean 'renew'?"),
        ("tools:", "default_model: nope\ntools:", 23, "unknown model 'nope'"),
        ("tools:", "conditions: {a: {faults: {tool: get_lon, error: x}}}\ntools:", 23, "get_loan"),
        ("rules:", "rules:" + "\n  - so: {a: b}" * 98, 15, "101 rules; the limit is 100"),
        ("policy: ", "policy: " + "word " * 2000, 3, "the limit is 10,000"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_mistake_is_one_problem_at_its_line(tmp_path, old, new, line, cause):
    assert WORLD.count(old) == 1
    (problem,) = problems(tmp_path, WORLD.replace(old, new))
    assert (problem.line, cause in problem.cause) == (line, True), problem


def test_sources_that_wait_for_each_other_are_named(tmp_path):
    found = problems(tmp_path, WORLD.replace("{book: string}", "{fines: number}"))
    assert [problem.line for problem in found] == [25, 28]
    assert "get_loan waits for 'fines' from get_fines" in found[0].cause


def test_a_world_among_the_scenarios_is_told_where_to_go(tmp_path):
    (tmp_path / "library.yaml").write_text(WORLD, encoding="utf-8")
    (problem,) = Library([tmp_path]).load_problems()
    assert "save it as worlds/NAME.yaml" in problem.cause


def test_a_scenario_cannot_have_a_policy(tmp_path):
    text = "task: Hello\npolicy: Be kind.\nagents: {a: {script: [say: Hi]}}\n"
    (problem,) = problems(tmp_path, text, "scenario.yaml")
    assert problem.line == 2
    assert "belongs in a world file" in problem.cause
