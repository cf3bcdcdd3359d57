"""Axe on every shipped lesson."""

from simulator.lessons.course import course
from tests.browser.axe import Sweep
from tests.browser.checks import sideways_scroll
from tests.support import SHIPPED


def test_every_lesson_is_accessible_and_fits_a_phone(visit):
    page, sweep = visit("about:blank", 360), Sweep()
    for slug in course(SHIPPED).lessons:
        page.goto(f"/lessons/{slug}/")
        assert (sweep.violations(page), sideways_scroll(page)) == ([], 0), slug
