"""What the course says and shows, where it could mislead without any run failing."""

import json
import re
from collections import Counter

import pytest

from simulator.playback.replay import replay
from tests.lessons.support import LESSONS, cited
from tests.support import SHIPPED


def calls(slug, run):
    return replay(SHIPPED.get(slug).scenario, run).trace.tool_calls


def test_the_length_of_a_choice_does_not_give_the_answer_away():
    """Always picking the longest choice, the middle one or the shortest scores near chance."""
    sections = [section for lesson in LESSONS.values() for section in lesson.file.sections]
    questions = [s.question or (s.find_fault and s.find_fault.question) for s in sections]
    ranks = [
        [choice.correct for choice in sorted(each.choices, key=lambda c: len(c.text))].index(True)
        for each in filter(None, questions)
    ]
    assert max(Counter(ranks).values()) / len(ranks) < 0.42


def test_a_key_is_logged_before_the_booking_and_sent_with_both_tries():
    keyed = [call for call in calls("crash-resume", "same-key") if '"key"' in call.args]
    assert [(call.tool, call.acted) for call in keyed] == [
        ("log_key", False),
        ("book_room", True),
        ("book_room", False),
    ]
    assert len({json.loads(call.args)["key"] for call in keyed}) == 1


def test_no_result_shows_a_placeholder():
    results = {
        (scenario.slug, run): " ".join(
            event.text for event in replay(scenario, run).trace.events if event.kind == "observe"
        )
        for scenario in SHIPPED.scenarios()
        for run in scenario.runs
    }
    assert '{"queue": "smashed"}' in results["structured-reply", "unchecked"]
    assert [name for name, text in results.items() if re.search(r"\$[a-z]", text)] == []


def test_the_stuck_run_is_priced_with_caching_and_without():
    cached, full = (cited("what-a-loop-costs", name).totals for name in ("endless", "uncached"))
    assert cached.tokens == full.tokens and full.cached_tokens == 0
    assert full.cost_usd > 10 * cached.cost_usd


@pytest.mark.parametrize("slug", ["plan-approval", "poisoned-tool", "early-answer", "good-habits"])
def test_an_example_does_not_show_the_refund_program_as_its_code(get, slug):
    code = get(f"/play/{slug}/?view=code").select_one(".view.listing").text
    assert "def run(agent, message)" in code and "refund" not in code
