"""What `validate` and the site say of a course folder that has scenarios of its own."""

from io import StringIO

import pytest
from django.core.management import call_command

GARDEN = """\
task: Water the bed.
tools: {open_valve: {effect: true}}
agents: {a: {script: [{call: open_valve, optional: true}, {say: Done}]}}
pattern: {family: Gardening}
"""
LESSON = """\
title: Watering
runs:
  one: {scenario: garden}
  two: {scenario: garden, run: normal}
sections:
  - text: It costs {one.cost}. See [the run](play:two).
  - table: [garden/normal, one]
"""
COURSE = "lessons: [watering]\npatterns: [react, garden]\n"


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "lessons").mkdir()
    (tmp_path / "garden.yaml").write_text(GARDEN)
    (tmp_path / "lessons/watering.yaml").write_text(LESSON)
    (tmp_path / "course.yaml").write_text(COURSE)
    return tmp_path


def validate(*targets):
    out = StringIO()
    try:
        call_command("validate", *targets, stdout=out)
    except SystemExit:
        assert "no problems" not in out.getvalue()
    return out.getvalue().splitlines()


def test_a_scenario_that_does_not_load_is_not_called_unknown(mine, folder, get):
    garden = mine / "garden.yaml"
    garden.write_text(GARDEN.replace("call: open_valve", "call: open_valv"))
    cause = f"scenario 'garden' does not load, because {garden} has problems"
    assert validate(mine) == [
        f"{mine / 'course.yaml'}:2:19: {cause}",
        f"{garden}:3:30: unknown tool 'open_valv'; did you mean 'open_valve'?",
        f"{mine / 'lessons/watering.yaml'}:3:3: {cause}",
        "Checked 3 files: 3 problems.",
    ]
    assert get("/lessons/watering/", 422).text.count(cause) == 1
    assert "unknown" not in get("/lessons/").select_one(".notice").text
    garden.unlink()
    assert "unknown scenario 'garden'" in get("/lessons/watering/", 422).text


def test_the_file_that_is_named_is_the_one_with_the_mistake(mine, folder):
    (mine / "worlds").mkdir()
    (mine / "worlds/soil.yaml").write_text("tsak: x")
    (mine / "garden.yaml").write_text(f"{GARDEN}world: soil")
    said, _ = validate(mine / "lessons/watering.yaml")
    assert said.endswith(f"does not load, because {mine / 'worlds/soil.yaml'} has problems")


@pytest.mark.parametrize(
    ("target", "files"),
    [(".", "3 files"), ("lessons", "1 file"), ("lessons/watering.yaml", "1 file")],
)
def test_a_folder_that_is_not_served_sees_its_own_scenarios(mine, monkeypatch, target, files):
    monkeypatch.chdir(mine)
    assert validate(target) == validate(mine / target) == [f"Checked {files}: no problems."]


def test_validate_takes_a_slug(mine, folder):
    (mine / "garden.yaml").write_text(f"{GARDEN}titel: x")
    assert validate("react", "garden", "gardn") == [
        f"{mine / 'garden.yaml'}:5:1: unknown key 'titel'; did you mean 'title'?",
        "gardn:1:1: unknown file, folder or scenario 'gardn'; did you mean 'garden'?",
        "Checked 3 files: 2 problems.",
    ]


def test_a_folder_wins_over_a_slug_of_the_same_name(tmp_path, monkeypatch):
    (tmp_path / "react").mkdir()
    monkeypatch.chdir(tmp_path)
    assert validate("react") == ["Checked 0 files: no problems."]


@pytest.mark.parametrize("target", ["", "course.yaml"])
def test_a_lesson_or_a_pattern_of_ones_own_that_is_not_listed_gets_a_warning(mine, target):
    (mine / "course.yaml").write_text("lessons: [the-loop]\npatterns: [react]\n")
    (mine / "lessons/plan.yaml").write_text(f"{LESSON}for_instructors: true")
    (mine / "example.yaml").write_text(GARDEN.replace("{family: Gardening}", "react"))
    *said, verdict = validate(mine / target)
    assert [line.removeprefix(f"{mine / 'course.yaml'}:") for line in said] == [
        "1:1: warning: 'watering' is in this folder but not in 'lessons', "
        "so it has no page; add it here",
        "2:1: warning: 'garden' is in this folder but not in 'patterns', "
        "so the catalog leaves it out; add it here",
    ]
    assert verdict.endswith("no problems, 2 warnings.")


def test_students_are_not_told_of_a_lesson_that_is_held_back(mine, folder, get):
    (mine / "course.yaml").write_text("lessons: [the-loop]")
    assert validate(mine)[-1].endswith("no problems, 1 warning.")
    assert "watering" not in get("/lessons/").text
