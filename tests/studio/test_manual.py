"""The tutorial's and the reference's examples run, and their stated limits are the real ones."""

import re

import pytest

from catalog.studio import options
from catalog.studio.sandbox.checks import Report, check_text, open_text
from simulator.checks.cases import MAX_EVENTS, trace_in
from simulator.playback.replay import replay
from simulator.programs.pairs import PATTERNS
from simulator.scenario.files import WorldFile
from simulator.scenario.world import decisions, fields, mistakes, reasoner, sizes
from tests.scenario.test_yaml import turn
from tests.support import ROOT, SCENARIOS, problems, read

TUTORIAL, REFERENCE, WORLDS = (
    (ROOT / "docs" / f"{name}.md").read_text("utf-8")
    for name in ("authoring", "scenario-format", "worlds")
)
EXAMPLE = re.compile(r"```yaml\n(.*?)```", re.DOTALL)
HOTEL, PARTS, WORLD_PARTS = map(EXAMPLE.findall, re.split(r"\n### [16]\. ", TUTORIAL))
STAGES = ["".join(PARTS[: count + 1]) for count in range(len(PARTS))]
APPROVER = """
task: Can I get a refund?
facts: {total_usd: 89, decision: approve}
agents: {a: {playbook: [{say: Your refund of $89 has been granted.}]}}
runs: {normal: {expect: {outcome: correct}}}
"""


@pytest.mark.parametrize("text", [*STAGES, *EXAMPLE.findall(REFERENCE + WORLDS)])
def test_an_example_runs_without_a_problem(text):
    if text.startswith("claims:"):  # only the judge's part of a file
        text += APPROVER
    assert check_text(text, [SCENARIOS]) == Report(True, ())


def test_the_tutorials_world_is_right_under_every_pattern_that_it_supports():
    world, cases = HOTEL
    first = check_text(world, [SCENARIOS])
    assert first.playable
    assert f"`{first.problems[0].cause}`" in " ".join(TUTORIAL.split())

    report = check_text(world + cases, [SCENARIOS])
    rows = {row.pattern: row for row in report.preview.rows}
    assert report.problems == ()
    assert "kinds of request" in rows.pop("router").reason
    assert [[cell.outcome for cell in row.cells] for row in rows.values()] == [["correct"] * 3] * 9
    for pattern, waits_for_the_bill in (("react", False), ("retrieval", True)):
        pair = open_text(world + cases, "w", [SCENARIOS]).pairs[list(PATTERNS).index(pattern)]
        calls = trace_in(pair.entry.scenario, "normal", "booked").tool_calls
        assert ("get_bill" in [call.tool for call in calls]) == waits_for_the_bill

    [typo] = check_text(world.replace("guest: $guest, ", "") + cases, [SCENARIOS]).problems
    assert f"`{typo.cause.partition(';')[0]}`" in TUTORIAL


def test_the_tutorial_tells_the_truth():
    assert len(STAGES[0].splitlines()) <= 15
    [warning] = check_text(STAGES[0].replace("needs: [Leeds]\n        ", ""), [SCENARIOS]).problems
    assert warning.warning
    events = replay(read(STAGES[-1], [SCENARIOS]), "retried").trace.events
    assert [e.kind for e in events] == ["request", "think", "act", "guard", "observe", "respond"]


def test_the_tutorial_goes_from_a_script_to_a_world():
    facts, cases, judge, playbook, runs = WORLD_PARTS
    script = PARTS[0].split("\n", 6)[6]
    assert check_text(facts + script, [SCENARIOS]) == Report(True, ())
    unjudged = read(facts + cases + script, [SCENARIOS])
    assert trace_in(unjudged, "normal", "stuck").outcome == "not_judged"
    [caught] = check_text(facts + cases + judge + script, [SCENARIOS]).problems
    assert f"`{caught.cause}`" in " ".join(TUTORIAL.split())

    text = facts + cases + judge + playbook
    assert check_text(text, [SCENARIOS]) == check_text(text + runs, [SCENARIOS]) == Report(True, ())
    scenario = read(text, [SCENARIOS])
    assert {trace_in(scenario, "normal", c).outcome for c in scenario.tables.cases} == {"correct"}
    misspelt = check_text(text.replace("lost}, say", "lots}, say"), [SCENARIOS])
    assert any(f"`{problem.cause}`" in TUTORIAL for problem in misspelt.problems)


def test_every_key_and_limit_of_a_world_is_stated():
    keys = set(WorldFile.model_fields) - {"format", "user", "tools"}
    for stated in (
        *(f"`{key}`" for key in keys),
        f"{fields.MAX_FACTS} facts; {fields.MAX_VALUE:,} characters",
        f"{fields.MAX_ROWS} rows",
        f"{mistakes.MAX_TOOLS} tools, of which {mistakes.MAX_SOURCES} are sources",
        f"{decisions.MAX_DECISIONS} decisions; {mistakes.MAX_RULES} rules",
        f"which test {mistakes.MAX_TESTS:,} values",
        f"{mistakes.MAX_TEXT:,} characters in the task",
        f"{fields.MAX_EACH} items; {sizes.MAX_USE_DEPTH} levels",
        f"{sizes.MAX_WRITTEN_OUT:,} characters",
        f"{reasoner.WORK_LIMIT:,} tests; {reasoner.LONGEST_TEXT:,} characters",
        f"{MAX_EVENTS:,} events",
    ):
        assert stated in WORLDS


def test_each_listed_mistake_is_one_and_its_remedy_works():
    table = REFERENCE.partition("### Mistakes")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| `(.*?)` \|.*\| `(.*)` \|$", table, re.MULTILINE)
    assert len(rows) == 8
    for typed, mended in rows:
        assert problems(turn(typed))
        assert problems(turn(mended)) == []


def test_the_limits_are_stated():
    for stated in (
        f"{options.MAX_BYTES:,} bytes",
        f"{options.MAX_CHARACTERS:,} characters",
        f"{options.MAX_RUNS} runs, or {options.MAX_CASES} cases",
        f"{options.MAX_EVENTS:,} events",
        f"{options.CPU_SECONDS} seconds",
        f"{options.CHECKS.count:,} checks a minute; {options.SHARES.count:,} shares an hour",
        f"an hour each, in {options.DRAFTS_BYTES // 10**6} MB",
    ):
        assert stated in TUTORIAL


def test_both_are_served(get):
    assert get("/docs/authoring/").h1.text == "Writing a world or a scenario"
    assert get("/docs/scenario-format/").h1.text == "Scenario format"
