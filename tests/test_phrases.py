"""A text that an agent waits for, and that only letter case or quotes keep from matching."""

import pytest

from simulator.checks.files import check_scenario
from simulator.checks.phrases import check_phrases
from simulator.library.entries import Entry
from tests.support import SCENARIOS, SHIPPED, read

HEAD = """\
task: Where is it?
tools:
  track: {returns: {place: Leeds, boxes: 12, note: "It's late"}}
"""


def scenario(agent, more=""):
    return read(f"{HEAD}agents:\n  a:\n    {agent}\n{more}", [SCENARIOS])


def script(turn):
    return f"script: [call: track, {turn}]"


def causes(agent, more=""):
    return [problem.cause for problem in check_phrases(scenario(agent, more))]


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("leeds", "letter case counts; write 'Leeds'"),
        ("“12”", "curly quotes are part of the text; write '12' without them"),
        ("‘leeds’", "curly quotes are part of the text; write 'Leeds' without them"),
        ("It’s late", "quotes and spaces must be of the same kind; write 'It's late'"),
        ("'“boxes”: 12'", "quotes and spaces must be of the same kind; write '\"boxes\": 12'"),
    ],
)
def test_needs(typed, advice):
    [cause] = causes(script(f"{{needs: [{typed}], say: It is in leeds.}}"))
    assert cause.startswith("'needs' can never match ")
    assert cause.endswith(advice)


@pytest.mark.parametrize(
    ("key", "agent", "more"),
    [
        ("if_seen", script("{if_seen: leeds, then: [say: Yes]}"), ""),
        ("until_seen", script("{repeat: 2, until_seen: leeds, turns: [call: track]}"), ""),
        ("until_seen", "playbook: [{parallel: [call: track], until_seen: leeds}, say: Hi]", ""),
        ("keeps", f"{script('say: Hi')}\n    keeps: [leeds]", ""),
        ("has", "playbook: [call: track, {when: {place: {has: leeds}}, say: A}, say: B]", ""),
        (
            "has",
            script("say: Leeds"),
            "judge: [{when: {reply: {has: leeds}}, outcome: correct, why: A}]",
        ),
        ("needs", script("say: Hi"), "runs: {r: {agents: {a: {script: {needs: leeds, say: A}}}}}"),
    ],
)
def test_its_relatives(key, agent, more):
    assert causes(agent, more) == [
        f"'{key}' can never match 'leeds': letter case counts; write 'Leeds'"
    ]


@pytest.mark.parametrize(
    ("needed", "more"),
    [
        ("Leeds", ""),
        ("York", ""),  # a fault in the lab may supply it
        ("leeds", "runs: {r: {faults: [{tool: track, returns: in leeds}]}}"),
        ("LATE", "  b: {script: [say: LATE]}"),
    ],
)
def test_a_text_that_may_come_is_left_alone(needed, more):
    turn = f"{{needs: [{needed}], {'ask: b' if 'b:' in more else 'say: Hi'}}}"
    assert causes(script(turn), more) == []


def test_validate_warns_at_the_text_and_the_file_still_plays():
    entry = Entry(SCENARIOS / "s.yaml", scenario(script("{needs: [12, leeds], say: Hi}")))
    [problem] = check_scenario(SHIPPED, entry)
    assert (problem.line, problem.column, problem.warning) == (6, 40, True)
