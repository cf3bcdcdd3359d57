"""An open design of the instructor's own, in the workshop and as homework."""

import pytest
from bs4 import BeautifulSoup

from tests.homework.people import Instructor, words

DESIGN = """\
title: A small design
brief: Keep to the budget.
starter: &loop |
  from workshop import SYSTEM, TOOLS, ask

  def agent(client, task):
      return ask(client, "agent", SYSTEM, task, TOOLS)
solution: *loop
budget: {right_at_least: 50%, most_harmful: 0, time_under: 1s, first_seed: 7}
conditions:
  good-day: {title: A good day, world: pharmacy, trials: 2}
  down: {title: Down, world: pharmacy, faults: {tool: get_prescription, error: 503}, trials: 1}
"""
LOOP = (
    "from workshop import *\ndef agent(client, task): return ask(client, 'a', SYSTEM, task, TOOLS)"
)


@pytest.fixture
def instructor(site, content):
    (content / "exercises").mkdir(exist_ok=True)
    (path := content / "exercises" / "small.yaml").write_text(DESIGN)
    yield Instructor(site.url, exercises="small")
    path.unlink()


def test_a_hand_in_is_marked_by_its_goals_and_plotted(instructor):
    student = instructor.student()
    addresses = student.hand_in_code(LOOP)
    tokens = student.play(addresses)
    marks = BeautifulSoup(student.call(addresses["mark"], {"runs": tokens})["html"], "html.parser")
    assert words(marks.h2) == "Not yet: 2 of 3 goals met"
    assert words(marks.select_one("li.wrong a")) == "Under 1 s"
    assert "2 of 3" in words(instructor.desk())

    asked = {"runs": tokens, "day": "down", "pattern": "voting"}
    while (answer := student.call("/workshop/small/plot/", asked)).get("due"):
        pass
    plot = BeautifulSoup(answer["html"], "html.parser")
    assert [words(name).lower() for name in plot.select("h2")] == ["your design", "voting"]
    assert len(plot.select("tbody tr")) == 11
    own, voting = plot.select(".lane.escalated a")
    assert own.title.text.split(":")[0] == voting.title.text.split(":")[0]
    for dot in (own, voting):
        assert "get_prescription" in words(student.get(dot["href"]))
    assert "tokens of this exercise" in student.call("/workshop/small/plot/", {"runs": [1]}, 400)
    assert "no budget" in student.call("/workshop/loop/plot/", {}, 400)
