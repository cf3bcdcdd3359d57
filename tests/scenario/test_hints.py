"""A key or a setting that is right somewhere else gets the word that fits here."""

import pytest

from simulator.playback.experiment import BadChange, read_experiment
from tests.support import problems, read
from tests.worlds.garden import changed

TASK = "task: Water"


@pytest.mark.parametrize(
    ("old", "new", "typed", "meant"),
    [
        ("so: {action: water}", "then: {action: water}", "then", "so"),
        ("when: {moisture: known}", "if: {moisture: known}", "if", "when"),
        ("when: {action: skip}", "if: {action: skip}", "if", "when"),
        ("{outcome: wrong", "{then: wrong", "then", "outcome"),
        (TASK, f"model: m\n{TASK}", "model", "default_model"),
        (TASK, f"model: {{x: {{input_price: 1, output_price: 1}}}}\n{TASK}", "model", "models"),
    ],
)
def test_a_key(old, new, typed, meant):
    (problem,) = problems(changed(old, new))
    assert problem.endswith(f": unknown key '{typed}'; did you mean '{meant}'?")


def test_when_in_a_script_points_to_a_playbook():
    cause = "'when' is for a playbook's rows; write 'playbook:' in place of 'script:'"
    assert problems(changed("playbook:", "script:")) == [f"13:10: {cause}", f"14:10: {cause}"]


def test_a_fact_that_is_set_as_a_setting():
    setup = read(changed()).setup("normal")
    with pytest.raises(BadChange) as refusal:
        read_experiment(["moisture=40"], [], setup)
    assert str(refusal.value) == "unknown setting 'moisture'; did you mean 'fact.moisture'?"


def test_a_setting_wins_over_a_fact_of_the_same_name():
    setup = read(changed("facts: {", "facts: {seed: 1, ")).setup("normal")
    assert read_experiment(["seed=4"], [], setup).settings == (("seed", 4),)
