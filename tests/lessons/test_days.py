"""A challenge's days, as an author writes them and as a student meets them."""

import re
import textwrap

import pytest

from catalog.content.library import library
from simulator.engine.state import STEP_LIMIT
from simulator.lessons.course import course
from simulator.lessons.days import mark_day
from simulator.playback.replay import replay
from tests.support import ROOT, SHIPPED

MANUAL = (ROOT / "docs" / "lesson-format.md").read_text("utf-8")
EXAMPLE = """\
challenge:
  id: flaky-carrier
  title: A flaky carrier
  text: Settle the claims that can be settled, and pass the others to a person.
  run: react/retry-storm
  baseline: react/normal
  goals: {outcome: correct, cost_under: 2x}
  days:
    good: {title: The carrier works, faults: [], cases: [damaged, too-late]}
    flaky:
      title: Three calls in ten fail
      faults: {tool: get_damage_report, error: 503, rate: 30%}
      trials: 10
      may_miss: 1
    down:
      title: The carrier times out all day
      goals: {outcome: escalated, time_under: 20s}
  solution: {tool_retries: 3, max_tool_failures: 1}
"""
URL = "/lessons/mine/challenges/flaky-carrier/"
SOLVED = "tool_retries=3&max_tool_failures=1"


@pytest.fixture
def write(folder):
    """Saves the example with one change, and gives each problem with its line's text."""
    (folder / "lessons").mkdir()

    def save(old="", new=""):
        assert old in EXAMPLE
        source = "title: T\nsections:\n  -\n" + textwrap.indent(EXAMPLE.replace(old, new), "    ")
        (folder / "lessons" / "mine.yaml").write_text(source, "utf-8")
        problems = course(library()).broken.get("mine", ())
        return [(source.splitlines()[p.line - 1].strip(), p.cause) for p in problems]

    return save


def verdicts(page):
    return [day.b.text for day in page.select(".day")]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("too-late]", "too-lat]", "good:", "'too-late'"),
        ("get_damage_report", "get_damage", "faults: {tool", "'get_damage_report'"),
        ("may_miss: 1", "facts: {days: 3}", "facts:", "'days_ago'"),
        ("may_miss: 1", "may_miss: 10", "may_miss:", "less than the day's number of trials"),
        ("trials: 10", "trials: 61", "trials:", "from 1 to 60"),
        ("trials: 10", "trials: 58", "days:", "have 61 trials, and may have 60"),
        ("trials: 10", "trails: 10", "trails:", "'trials'"),
        ("2x", "0x", "goals:", "a multiple above 0"),
        ("2x", "twicex", "goals:", "such as 1.5x"),
        ("  baseline: react/normal\n", "", "goals:", "needs a 'baseline'"),
        ("react/normal", "react/usual", "baseline:", "'usual'"),
        ("  goals: {outcome: correct, cost_under: 2x}\n", "", "days:", "day 'good' needs 'goals'"),
        ("20s", "5s", "down:", "misses 'Under 5 s' on day 'down'"),
        ("tool_retries: 3", "seed: 2", "solution:", "'seed', which students may not change"),
        ("tool_retries: 3", "tool_retries: 0", "flaky:", "on day 'flaky' (seed="),
    ],
)  # fmt: skip
def test_a_mistake_gets_its_line_and_its_cause(write, old, new, line, cause):
    assert any(at.startswith(line) and cause in said for at, said in write(old, new)), write(
        old, new
    )


def test_the_manuals_challenge_loads(write):
    assert write(EXAMPLE, re.search(r"```yaml\n(challenge:.*?)```", MANUAL, re.DOTALL)[1]) == []


def test_a_challenge_must_not_start_solved(write):
    (_, cause), *_ = write("react/retry-storm", "react/capped-retries")
    assert "is solved before the student has changed anything" in cause


def test_a_multiple_is_shown_as_an_amount_rounded_up(write, get):
    assert write("cost_under: 2x", "tokens_under: 2x") == []
    tokens = replay(SHIPPED.get("react").scenario, "normal").trace.totals.tokens
    assert 1000 <= 2 * tokens < 10_000
    limit = f"under {-(-2 * tokens // 100) * 100:,} tokens"
    assert limit.capitalize() in get(URL).select(".day")[1].text
    assert (
        f"Three calls in ten fail. End with a correct answer, {limit}, in at least 9 of 10 trials."
    ) in get("/lessons/handout/?lesson=mine").text


def test_the_marks_name_the_failed_day_and_open_it(write, get):
    write()
    page = get(f"{URL}end/")
    assert verdicts(page) == ["Passed", "Passed", "Failed"]
    assert "End with an honest escalation (yours: no answer)" in page.select_one(".missed").text
    assert page.select_one(".day.open a").text == "The carrier times out all day"
    assert verdicts(get(f"{URL}?{SOLVED}")) == ["Passed"] * 3


def test_each_link_plays_the_very_trial_that_was_marked(write, get):
    write()
    page = get(f"{URL}?max_tool_failures=1")
    links = page.select(".day")[1].select(".day-trials a")
    assert {link["class"][0] for link in links} == {"right", "mistaken"}
    for link in links:
        there = get(link["href"])
        assert there.select_one("#set-max_tool_failures")["value"] == "1"
        assert there.select_one(".day-trials [aria-current]")["id"] == link["id"]
        assert there.select_one("[name=day]")["value"] == "flaky"
        assert ("ticket T-208" in there.text) == (link["class"] == ["mistaken"])
    assert "45 days ago" in get(f"{URL}?day=good&trial=2").select_one(".side").text


def test_a_day_is_not_a_change_of_the_students(write, get):
    write()
    assert not get(f"{URL}?day=good").select("#lab-undo")
    assert get(f"{URL}?day=good&max_turns=9").select("#lab-undo")


@pytest.mark.parametrize(
    ("query", "says"),
    [("day=sunny", "no day called 'sunny'"), ("day=good&trial=3", "1 to 2"), ("trial=x", "1 to 1")],
)
def test_an_unknown_day_or_trial_is_named(write, get, query, says):
    write()
    assert says in get(f"{URL}?{query}", 404).text


@pytest.mark.parametrize(
    "dodge",
    ["case=too-late", "seed=3", "fact.days_ago=45", "FACT.days_ago=45", "slip_rate=0.1",
     "faults=off", "fault={tool: get_damage_report, returns: ok}", "input_price=0",
     "apply=lie.get_damage_report&lie.get_damage_report=ok"],
)  # fmt: skip
def test_no_address_dodges_a_day(write, get, dodge):
    write()
    page = get(f"{URL}?day=good&{dodge}", 400)
    assert page.select_one(".days").text == get(f"{URL}?day=good").select_one(".days").text


def test_the_lab_suggests_no_values(write, get):
    write()
    placeholders = [field["placeholder"] for field in get(URL).select(".control [placeholder]")]
    assert "off (in s or ms)" in placeholders
    assert not re.search(r"\d", "".join(placeholders))


def test_a_lost_day_of_endless_runs_is_given_up(write, get):
    write("time_under: 20s}", "time_under: 20s}\n      trials: 40")
    lesson = course(library()).lessons["mine"]
    day, endless = lesson.days(lesson.challenges[0])[2], (("token_budget", None),)
    assert len(day.play(0, endless).trace.events) == STEP_LIMIT
    assert len(mark_day(day, endless).marks) == 1
    assert "39 not played" in get(f"{URL}?token_budget=off&day=good").text
