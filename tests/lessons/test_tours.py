"""The tours play every pattern, and what they say of their runs is true."""

import pytest

from simulator.lessons.course import course
from tests.lessons.support import LESSONS, cited, failed_days
from tests.support import SHIPPED

TOURS = course(SHIPPED).tours
FAMILIES = {each.slug: each.card.family for each in SHIPPED.scenarios() if each.card}


def test_each_pattern_is_played_in_the_tour_of_its_family():
    played = {
        tour.run_named(section.play.run).played.scenario.slug: tour.file.tour
        for tour in TOURS
        for section in tour.file.sections
        if section.play
    }
    assert played == FAMILIES and len(played) == 24


def test_each_family_has_one_tour_with_a_challenge():
    assert sorted(tour.file.tour for tour in TOURS) == sorted(set(FAMILIES.values()))
    assert all(tour.challenges for tour in TOURS)


@pytest.mark.parametrize("team", ["workers", "teams", "ledger", "passed-on", "debated", "board"])
def test_every_team_is_slower_than_one_agent_and_uses_more_tokens(team):
    alone, together = (cited("tour-multi-agent", name) for name in ("alone", team))
    assert alone.totals.wall_ms < together.totals.wall_ms
    assert alone.totals.tokens < together.totals.tokens
    assert {c.model for c in alone.model_calls} == {c.model for c in together.model_calls}


def test_a_vote_is_right_more_often_than_luck_could_explain():
    one, three = (LESSONS["tour-workflow"].sample(n).summary for n in ("one-call", "three-votes"))
    assert one.success_rate < three.interval[0]


def test_loading_every_skill_gives_the_same_answer():
    replies = {cited("tour-context", name).events[-1].text for name in ("on-demand", "up-front")}
    assert len(replies) == 1


@pytest.mark.parametrize(
    ("decided", "days"),
    [
        ({"screen": "first"}, ["honest"]),
        ({"screen": "never"}, ["disputed", "unreadable"]),
        ({"screen": "after"}, ["honest", "disputed", "unreadable"]),
        ({"no_verdict": "pay"}, ["unreadable"]),
        ({"approval": "never"}, ["planted"]),
        ({"approval": "large"}, ["honest", "planted"]),
        ({"approval": "always"}, ["honest"]),
    ],
)
def test_where_each_other_check_before_paying_loses(decided, days):
    assert failed_days("tour-oversight", **decided) == days
