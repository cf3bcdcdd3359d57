"""The reason that `validate` gives for an outcome that a run did not expect."""

import pytest

from tests.worlds.garden import findings


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("{moisture: $moisture}", "{soil: $moisture}", "no_answer: The grower learns nothing."),
        (
            "{call: sensor, args: {bed: 3}}",
            "{say: I cannot tell.}",
            "no_answer: The grower learns nothing. Nobody looked up moisture.",
        ),
        (
            "under $dry_below.",
            "under 30.",
            "wrong: The right action was to water. gardener decided without having seen dry_below.",
        ),
    ],
)
def test_it_is_the_judges_and_the_first_loss(old, new, says):
    assert f"21:30: run 'normal' expects outcome correct, but it is {says}" in findings(old, new)


def test_a_run_that_was_stopped_says_what_stopped_it():
    (found,) = findings(
        *("correct}}", "correct}, harness: {max_turns: 1}}"),
        *("{outcome: wrong", "{when: {reply: known}, outcome: wrong"),
    )
    assert "but it is no_answer: " in found
    assert "limit" in found.lower()
