"""A lesson, where a scenario was expected."""

import pytest

from catalog.studio.sandbox.checks import check_text
from tests.support import SCENARIOS


@pytest.mark.parametrize("name", ["the-loop", "teaching-plan"])
def test_the_studio_says_once_that_it_is_a_lesson(name):
    report = check_text((SCENARIOS / f"lessons/{name}.yaml").read_text("utf-8"), [SCENARIOS])
    assert not report.playable
    assert [problem.cause for problem in report.problems] == [
        "this is a lesson, not a scenario; save it as lessons/NAME.yaml in a folder named by "
        "LOOPWALK_SCENARIOS, and check it with 'python manage.py validate'"
    ]


@pytest.mark.parametrize("more", ["task: Help", "agents: {a: {script: [say: Hi]}}"])
def test_a_scenario_with_a_stray_key_is_not_called_a_lesson(more):
    report = check_text(f"sections: []\n{more}", [SCENARIOS])
    assert any("unknown key 'sections'" in problem.cause for problem in report.problems)
