"""Parts of a player, trials, tours, and the facts that a question needs on paper."""

import re
import shutil

import pytest

from catalog.content.library import library
from simulator.lessons import trials
from simulator.lessons.course import course
from simulator.lessons.files import PARTS
from tests.support import ROOT, SCENARIOS

MANUAL = (ROOT / "docs" / "lesson-format.md").read_text("utf-8")
CHOICES = "choices: [{text: A, why: B, correct: true}, {text: C, why: D}]"
FLAKY = """\
title: T
runs:
  flaky:
    scenario: react
    set: {max_tool_failures: 1, case: damaged}
    faults: {tool: get_damage_report, error: 503, rate: 50%}
    trials: 20
  storm: {scenario: react, run: retry-storm, set: {case: damaged}, trials: 3}
  steady: {scenario: hello, trials: 3}
sections:
"""


@pytest.fixture
def router(folder):
    shutil.copy(SCENARIOS / "patterns" / "router.yaml", folder)


def example(title):
    return re.search(rf"```yaml\n(title: {re.escape(title)}.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture(autouse=True)
def hello(folder):
    """A scenario that leaves nothing to chance."""
    (folder / "hello.yaml").write_text("title: H\ntask: Hi\nagents: {a: {script: [{say: Hi}]}}")


def words(element):
    return " ".join(element.text.split())


def test_a_switch_names_only_runs_of_its_own_scenario(write, hello):
    assert write("play: {run: react/normal, switch: react/retry-storm}") == []
    assert write("play: {run: react/normal, switch: hello}") == [
        "3: 'switch' names hello, which is no run of react"
    ]


def test_players_show_the_parts_introduced_so_far(write, get):
    assert write(whole=example("One thing at a time")) == []
    players = get("/lessons/mine/").select(".embedded")
    assert [set(PARTS) - set(each["data-without"].split()) for each in players] == [
        {"diagram"},
        {"diagram", "transcript"},
        {"diagram", "transcript", "meters", "runs"},
        {"transcript"},
        set(PARTS),
    ]


def test_a_player_with_the_prompt_and_no_transcript_opens_on_the_prompt(write, get):
    write("play: {run: react, show: prompt}", "play: {run: react, show: diagram, wire: openai}")
    assert len(get("/lessons/mine/").select('.player[data-side="prompt"] .inspector')) == 2


@pytest.mark.parametrize(
    ("section", "cause"),
    [
        ("play: {run: react, show: metres}", "'meters'"),
        ("play: {run: react, show: meters}", "nothing to look at"),
        ("play: {run: react, show: transcript, view: code}", "does not show the 'diagram'"),
        ("trials: [react, nope]", "'nope'"),
        ("trials: {runs: []}", "at least one run"),
        ("trials: {runs: react, sweep: max_turns}", "go together"),
        ("trials: {runs: [react, rewoo], sweep: max_turns, values: 1}", "takes one run"),
        ("trials: {runs: react, sweep: max_trns, values: 1}", "max_turns"),
        ("trials: {runs: react, sweep: max_turns, values: many}", "whole number"),
        ("trials: {runs: react, sweep: seed, values: 1}", "cannot be swept"),
        ("trials: {runs: react, sweep: rate, values: 10%}", "have a rate"),
        ("text: It is {nope.p95}", "'nope'"),
        ("text: It is {react.interval * 2}", "an interval cannot"),
        ("text: It is {react.success_rate * 2}", "a rate cannot"),
        ("text: See [it](trials:nope)", "'nope'"),
        ("text: See [it](trials:react:max_turns)", "RUN:KEY=V1,V2"),
        (f"question: {{ask: Why, on_paper: '{{react.cots}}', {CHOICES}}}", "'cost'"),
    ],
)
def test_a_mistake_gets_its_line_and_its_cause(write, section, cause):
    (problem,) = write("text: Fine", section)
    assert problem.startswith("4: ")
    assert cause in problem


def test_loading_a_lesson_plays_no_trials(write, monkeypatch):
    monkeypatch.delattr(trials, "TrialCache")
    assert write(whole=example("How often does it work?")) == []


def test_trials_are_played_again_only_when_their_own_scenario_is_saved(write, folder):
    def played():
        return course(library()).lessons["mine"].sample("flaky").trials

    write(whole=FLAKY + "  - trials: [flaky]")
    first, react = played(), folder / "react.yaml"
    shutil.copy(react, folder / "other.yaml")
    assert played() is first
    react.write_bytes(react.read_bytes() + b"\n")
    assert played() is not first


@pytest.mark.parametrize(
    "table",
    [
        "[flaky]",
        "{runs: flaky, sweep: tool_retries, values: [0, 2]}",
        "{runs: flaky, sweep: rate, values: [10%, 80%]}",
    ],
)
def test_each_row_of_trials_has_the_figures_of_the_page_that_it_leads_to(write, get, table):
    assert write(whole=f"{FLAKY}  - trials: {table}") == []
    rows = get("/lessons/mine/").select(".figures tbody tr")
    assert len({words(row.b) for row in rows}) == len(rows) > 0
    for row in rows:
        there = words(get(row.a["href"] + "&wait=on").main)
        _, p95, _, per_correct = map(words, row.select(".number"))
        for figure in (*re.findall(r"[\d.]+%", words(row.td)), p95, per_correct):
            assert figure in there


def test_prose_has_the_figures_of_the_table_and_leads_to_a_sweep(write, get):
    text = "{flaky.success_rate} ({flaky.interval}) {flaky.trials} {flaky.p95}"
    text += " {flaky.mean_cost * 1,000} {flaky.cost_per_correct * 1,000}"
    text += "\\n\\n[Sweep](trials:flaky:rate=10%25,0.5)"
    assert write(whole=f'{FLAKY}  - text: "{text}"\n  - trials: flaky') == []
    page = get("/lessons/mine/")
    cells = " ".join(words(cell) for cell in page.select(".figures td")).replace(" correct", "")
    assert words(page.select_one("#section-1 p")) == cells
    link = page.select_one("#section-1 a")["href"]
    assert link.endswith("&trials=20&sweep=rate&values=10%25%2C0.5")
    get(link + "&wait=on")


def test_trials_say_so_when_a_figure_does_not_exist(write, get):
    text = "{storm.cost_per_correct}, {flaky.correct / storm.correct}"
    write(whole=f"{FLAKY}  - text: '{text}'\n  - trials: [storm, steady]")
    page = get("/lessons/mine/")
    storm, steady = map(words, page.select(".figures tbody tr"))
    assert words(page.select_one("#section-1")) == "undefined, undefined"
    assert storm.endswith("none correct")
    assert "(every trial was the same)" in steady


def test_a_tour_has_no_number_and_is_linked_from_its_familys_patterns(write, get, router):
    assert write(whole="title: T\ntour: Workflow\nsections: [{play: router}]") == []
    link = 'a[href="/lessons/mine/"]'
    index = get("/lessons/")
    assert index.select(f".tours {link}") and not index.select(f"ol.syllabus {link}")
    eyebrow = words(get("/lessons/mine/").select_one(".eyebrow"))
    assert eyebrow == "Optional tour: Workflow · about 5 minutes"
    assert get("/play/router/").select(link) and not get("/play/react/").select(link)


def test_a_tour_needs_a_family_that_exists(write, router):
    (problem,) = write(whole="title: T\ntour: Workflows\nsections: [{play: router}]")
    assert problem.startswith("2: ") and "'Workflow'" in problem


def test_the_facts_of_a_question_are_on_paper_only(write, get):
    question = f"{{ask: Why, on_paper: 'It made {{react.tool_calls}} calls.', {CHOICES}}}"
    write(f"question: {question}", f"find_fault: {{run: react/retry-storm, question: {question}}}")
    handout = get("/lessons/handout/?lesson=mine")
    assert [words(each) for each in handout.select(".on-paper")] == ["It made 2 calls."] * 2
    assert "It made" not in get("/lessons/mine/").text
