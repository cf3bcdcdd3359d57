"""Lessons as an author writes them."""

import re

import pytest

from simulator.metering import figures
from simulator.playback.replay import replay
from tests.support import ROOT, SHIPPED

MANUAL = (ROOT / "docs" / "lesson-format.md").read_text("utf-8")
ASK = "{ask: Why, choices: [{text: A, why: B, correct: true}, {text: C, why: D}]}"
GOAL = "id: c, title: T, text: T, run: react/retry-storm, goals: {outcome: escalated}"


def test_every_whole_lesson_in_the_docs_loads(write):
    lessons = re.findall(r"```yaml\n(title:.*?)```", MANUAL, re.DOTALL)
    assert len(lessons) > 5
    assert [problem for lesson in lessons for problem in write(whole=lesson)] == []


def test_the_example_in_the_docs_loads_with_figures_from_its_runs(write, get):
    assert write(whole=re.search(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)[1]) == []
    react, page = SHIPPED.get("react").scenario, get("/lessons/mine/")
    storm, normal = (replay(react, run).trace.totals for run in ("retry-storm", "normal"))
    ratio = figures.ratio(storm.cost_usd / normal.cost_usd)
    assert f"It spends {storm.tokens:,} tokens, {ratio} times the normal cost." in page.text
    assert page.select_one("#section-1 a")["href"] == "/play/react/retry-storm/6/"
    assert page.select(".figures a")[-1]["href"] == "/play/react/retry-storm/0/?max_turns=3"


@pytest.mark.parametrize(
    ("section", "cause"),
    [
        ("play: raect", "'react'"),
        ("play: react/nope", "'nope'"),
        ("play: {run: react, step: 10}", "steps 0 to 9"),
        ("play: {run: react, view: scene}", "no 'scene'"),
        ("{text: A, play: react}", "exactly one of"),
        ("table: [react, nope]", "'nope'"),
        ("text: It is {react.cots}", "'cost'"),
        ("text: It is {react.cost / react.effects}", "divides by zero"),
        ("text: See [it](play:react:99)", "steps 0 to 9"),
        ("text: See [it](race:react)", "two or three"),
        ("text: See <play:nope>", "'nope'"),
        ("text: See [it]( play:nope )", "'nope'"),
        ("text: See [it](play:)", "run or scenario"),
        (r'text: "See [it]\n\n[it]: play:nope"', "'nope'"),
        (f"find_fault: {{run: react, question: {ASK}}}", "went_wrong"),
        (f"challenge: {{{GOAL}, solution: {{max_turns: 1}}}}", "misses"),
        (f"challenge: {{{GOAL}, solution: {{input_price: 0}}}}", "may not change"),
        (f"challenge: {{{GOAL}, solution: {{max_trns: 1}}}}", "max_turns"),
    ],
)
def test_a_mistake_gets_its_line_and_its_cause(write, get, section, cause):
    (problem,) = write("text: Fine", section)
    assert problem.startswith("4: ")
    assert cause in problem
    assert "mine.yaml:4:" in get("/lessons/mine/", 422).text
    assert "mine.yaml:4:" in get("/lessons/").text


def test_code_is_left_alone(write, get):
    assert write(r'text: "`[a](play:nope) {react.cost}`\n\n```\n[a](play:nope)\n```"') == []
    assert get("/lessons/mine/").select_one("#section-1 code").text == "[a](play:nope) {react.cost}"


def test_a_choice_holds_no_link(write, get):
    write("question: " + ASK.replace("text: A", "text: '`await` tools[name](args)'"))
    choice = get("/lessons/mine/").select_one("#section-1 .right summary")
    assert choice.decode_contents() == "<code>await</code> tools[name](args)"


def test_a_term_is_explained_where_it_first_appears_and_only_there(write, get):
    write(name="glossary", whole="terms: {zork: {means: A thing}}")
    write("text: '`zork` zorky [zork](/) Zorks'", "text: zork")
    page = get("/lessons/mine/")
    assert [(term.text, term.find_next().text) for term in page.select(".term")] == [
        ("Zorks", "zork A thing")
    ]


def test_progress_counts_right_when_a_name_has_a_space(write, get):
    write("play: react", f"question: {ASK}", name="my lesson")
    page = get("/lessons/my%20lesson/")
    tasks = [task["data-task"] for task in page.select("[data-task]")]
    assert page.select_one("[data-tasks]")["data-tasks"].split(" ") == tasks


@pytest.mark.parametrize(
    ("off_by", "name", "says", "solved"),
    [
        (-1, 1, "Look later", False),
        (1, 1, "Look earlier", False),
        (0, 2, "second answer is not right", False),
        (0, 1, "second answer is right", True),
        (99, 1, "Pick one step", False),
    ],
)
def test_find_the_fault_is_marked(write, get, off_by, name, says, solved):
    write(f"find_fault: {{run: react/retry-storm, question: {ASK}}}")
    steps = replay(SHIPPED.get("react").scenario, "retry-storm").steps
    right = 1 + [step.went_wrong for step in steps].index(True)
    verdict = get(f"/lessons/mine/?section=1&step={right + off_by}&name={name}").find(
        id="verdict-1"
    )
    assert says in verdict.text
    assert bool(verdict.select("[data-solved]")) is solved
