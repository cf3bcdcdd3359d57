"""A typo on one line is reported on that line, with its cause, and on no other."""

import pytest

from simulator.checks.swallowed import check_swallowed
from tests.scenario.test_all_at_once import CLEAN, found
from tests.scenario.typos import TYPOS, misreported
from tests.studio.test_manual import PARTS, STAGES
from tests.support import SCENARIOS, problems, read


@pytest.mark.parametrize("kind", TYPOS)
def test_in_any_shipped_file(kind):
    assert list(misreported(kind, 8)) == []


@pytest.mark.parametrize(
    ("number", "typed", "problem"),
    [
        (6, "    latency:3s", "6:12: put a space after the colon of 'latency'"),
        (10, "    system Answer", "10:11: the key 'system' needs a colon and a space after it"),
        (1, "title = Parcel", "1:6: write a colon and a space after 'title', in place of '='"),
        (10, "    system = |\n      Answer like this:\n      briefly.", "10:11: write a colon"),
        (9, "  support", "9:10: the key 'support' needs a colon and a space after it"),
        (12, "      -think: I will look.", "12:7: a list entry needs a space after its '-'"),
        (12, "        think: I will look.", "12:9: this line starts a list entry, so it needs"),
        (6, "     latency: 3s", "6:6: this line's indentation is 1 space too deep"),
        (6, "   latency: 3s", "6:4: this line's indentation is 1 space too shallow"),
        (13, "      call: track", "13:7: this line's indentation is 2 spaces too shallow"),
        (6, "  latency: 3s", "6:3: this line's indentation is 2 spaces too shallow"),
        (
            14,
            "        ask: boss",
            "14:9: this line starts a list entry, so it needs '- ' before it",
        ),
        (15, "      say: In Leeds.", "15:7: this line starts a list entry"),
        (16, "    boss:", "16:5: this line's indentation is 2 spaces too deep"),
        (12, "      - &look\n        think Hm", "13:14: the key 'think' needs a colon"),
        (4, "tools:\n  look = {returns: A}", "5:3: write a colon and a space after 'look'"),
        (21, "    expect {outcome: correct}", "21:5: the key 'expect' needs a colon"),
    ],
)
def test_the_remedy_is_named(number, typed, problem):
    [reported] = found({number: typed})
    assert reported.startswith(problem)


@pytest.mark.parametrize("step", range(1, len(PARTS)))
def test_a_tutorial_step_pasted_after_enter_is_told_to_move_its_first_line(step):
    before = STAGES[step - 1].splitlines()
    kept = len(before[-1]) - len(before[-1].lstrip())
    [problem] = problems(STAGES[step - 1] + " " * kept + PARTS[step], [SCENARIOS])
    assert problem.startswith(f"{len(before) + 1}:")
    assert f"indentation is {kept} spaces too deep" in problem


def test_an_only_key_is_named_too():
    [reported] = found({21: "    kind = failure"})
    assert reported.startswith("21:5: ")
    assert reported.endswith("write a colon and a space after 'kind', in place of '='")


def test_names_are_still_checked_after_a_typo():
    typo, name = found({9: "  support", 13: "        call: trak"})
    assert (typo[:2], name) == ("9:", "13:15: unknown tool 'trak'; did you mean 'track'?")


def test_a_misplaced_line_is_told_apart_from_another_mistake():
    other, typo = found({2: "sumary: Late.", 16: "    boss:"})
    assert other.endswith("did you mean 'summary'?")
    assert typo == "16:5: this line's indentation is 2 spaces too deep; it belongs under 'agents'"


def test_a_misspelt_key_is_not_just_sent_to_where_any_key_fits():
    [reported] = found({6: "    returns:\n      place: Leeds", 7: "    latncy: 3s"})
    assert reported.startswith("8:5: unknown key 'latncy'; did you mean 'latency'? (or this line")


@pytest.mark.parametrize(("last", "lines"), [("latency: 3s", [12]), ("title: Mr", [])])
def test_a_key_that_has_joined_the_text_above_is_pointed_out(last, lines):
    text = CLEAN.replace("system: Be brief.", f"system: |\n      Be brief.\n      {last}")
    assert [p.line for p in check_swallowed(read(text, [SCENARIOS]).sources[0])] == lines
