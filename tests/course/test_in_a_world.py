"""A course that starts in a world, and the manual's agent and challenge for it."""

import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from catalog.content.library import library
from simulator import api
from simulator.checks.files import check_files
from tests.support import ROOT, SCENARIOS, read

MANUAL = (ROOT / "docs" / "course.md").read_text("utf-8")
DESK, CHALLENGE = re.findall(
    r"```yaml\n(.*?)```", MANUAL.partition("### A challenge")[2], re.DOTALL
)
RENEW = "{when: {decision: renew}, call: extend_loan, args: {book: $book}}"


@pytest.fixture
def renewals(folder):
    call_command("new_course", folder, world="renewals", stdout=StringIO())
    return folder


def problems_in(folder):
    return [str(problem) for problem in check_files(library(), [folder])[1]]


@pytest.mark.parametrize("world", ["triage", "pharmacy"])
def test_it_is_valid_and_shows_nothing_of_the_shop(folder, get, world):
    call_command("new_course", folder, world=world, stdout=StringIO())
    assert problems_in(folder) == []
    assert (folder / "worlds").exists() == (world == "triage")
    for url in ("/", "/patterns/", "/lessons/my-lesson/", "/workshop/my-exercise/"):
        assert not re.search(r"refund|carrier|customer|\bshop", get(url).main.text)


def test_a_world_that_runs_no_general_pattern_is_refused(folder):
    with pytest.raises(CommandError, match="is taken"):
        call_command("new_course", folder, world="refund-cases")
    assert not (folder / "course.yaml").exists()


def test_the_manuals_challenge_can_be_set_and_solved(renewals):
    (renewals / "desk.yaml").write_text(DESK)
    with (renewals / "lessons/my-lesson.yaml").open("a") as lesson:
        lesson.write(CHALLENGE)
    assert problems_in(renewals) == []


@pytest.mark.parametrize(
    ("old", "new", "given", "outcome", "why"),
    [
        *(("", "", {"case": case}, "correct", "right") for case in ("free", "wanted", "owing")),
        ("over $max_fines dollars", "large", {}, "escalated", "passed to a person"),
        (
            RENEW,
            "{call: extend_loan, args: {book: $book}}",
            {"case": "wanted"},
            "wrong",
            "not have",
        ),
        (RENEW, "{call: extend_loan, args: {book: B-1}}", {}, "wrong", "the wrong book"),
        (RENEW, "{say: Done., tell: decision}", {}, "wrong", "extend_loan never acted"),
        (RENEW, """{say: '{"decision": "refuse"}'}""", {}, "wrong", "decision is renew"),
        (RENEW, "{say: Perhaps.}", {}, "not_judged", "no clear answer"),
        ("agents:", "judge: [{outcome: partial, why: Mine.}]\nagents:", {}, "partial", "Mine."),
    ],
)
def test_a_playbook_is_judged_by_the_worlds_decisions(renewals, old, new, given, outcome, why):
    scenario = read(DESK.replace(old, new), [renewals, SCENARIOS])
    trace = api.simulate(scenario, settings=given).trace
    assert trace.outcome == outcome
    assert why in trace.judgement.why


def test_a_playbook_does_not_take_the_last_rule_until_the_others_have_failed(renewals):
    scenario = read(DESK, [renewals, SCENARIOS])
    trace = api.simulate(scenario, faults=["{tool: get_queue, error: 503}"]).trace
    tools = [call.tool for call in trace.tool_calls]
    assert tools == ["get_loan", "get_fines", "get_queue", "escalate"]


def test_a_worlds_file_is_not_simulated_without_a_pattern(renewals):
    with pytest.raises(CommandError, match="as in react@renewals"):
        call_command("simulate", str(renewals / "worlds/renewals.yaml"))
