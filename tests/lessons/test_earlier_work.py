"""Progress and marks that earlier releases stored, as today's pages read them."""

import pytest

from catalog.classes.marking.standing import _lessons
from catalog.lessons.editions import earlier_editions
from simulator.lessons.challenge import marked_at_a_glance
from tests.lessons.support import LESSONS


@pytest.mark.parametrize("slug", ["choosing-a-pattern", "when-to-stop", "how-loops-fail"])
def test_an_instructor_sees_a_lesson_finished_in_any_edition_as_finished(slug):
    first, second = map(set, earlier_editions(LESSONS[slug], static=False))
    one_short = {key for key in second if "/fault/" not in key}
    (row,) = _lessons([first, second, one_short])
    assert (row.finished, row.stopped) == (2, 1)


def test_an_edition_in_a_static_copy_needs_nothing_that_only_the_server_marks():
    for edition in earlier_editions(LESSONS["when-to-stop"], static=True):
        assert {key.split("/")[1] for key in edition} == {"play", "question"}


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("A good day. Under $0.00076", "A good day. Under $0.76 per 1,000 runs"),
        ("It got $0.000942.", "It got $0.942 per 1,000 runs."),
        ("Under $2", "Under $2,000.00 per 1,000 runs"),
        ("Under $5 of stock. Under 22 s", "Under $5 of stock. Under 22 s"),
        ("Under $6.00 for 1,000 runs", "Under $6.00 for 1,000 runs"),
    ],
)
def test_a_stored_mark_gives_its_cost_for_a_thousand_runs(stored, shown):
    assert marked_at_a_glance(stored) == shown
