"""An instructor's own exercise, and what `validate` says of its mistakes."""

import re

import pytest

from simulator.checks.files import check_files
from simulator.exercises.ladder import ladder
from simulator.library import Library
from tests.exercises.support import LADDER, SLUGS, marked, solution
from tests.support import ROOT, SCENARIOS, SHIPPED

MANUAL = (ROOT / "docs" / "exercise-format.md").read_text(encoding="utf-8")
EXAMPLE, IN_A_WORLD = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)[:2]
FAULT = "faults: {tool: get_policy, error: 403 Forbidden}"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    top = tmp_path_factory.mktemp("course")
    (top / "exercises").mkdir()
    return top / "exercises"


@pytest.fixture(scope="module")
def library(folder):
    return Library([SCENARIOS, folder.parent])


def test_the_shipped_files_are_valid_and_not_in_the_catalog():
    assert check_files(SHIPPED, [SCENARIOS / "exercises"])[1] == []
    assert not {"lost-parcel", *SLUGS} & set(SHIPPED.slugs())


def test_the_manuals_example_joins_the_ladder(folder, library):
    (folder / "mine.yaml").write_text(EXAMPLE)
    assert check_files(library, [folder])[1] == []
    exercises = ladder(library)
    assert list(exercises.exercises) == [*LADDER.exercises, "mine"]
    marking, _ = marked("mine", solution("errors-are-observations"), exercises=exercises)
    assert marking.passed, marking.first_miss


def test_validate_runs_no_code(folder, library, tmp_path):
    code = f"solution: |\n  open({str(tmp_path / 'ran')!r}, 'w')\n"
    (folder / "mine.yaml").write_text(EXAMPLE.replace("solution: |\n", code))
    assert check_files(library, [folder])[1] == []
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("      ...", "      return (", 8, "'solution' is not valid Python"),
        ("def agent", "def main", 6, "needs a function: def agent"),
        ("are-observations", "are-observed", 2, "did you mean 'errors-are-observations'"),
        ("errors-are-observations", "mine", 2, "leads back to this exercise"),
        ("follows: errors-are-observations", "order: 3", 1, "needs a 'starter'"),
        ("order: {", "odrer: {", 10, "unknown fact 'odrer'"),
        ("most: 9999", "most: 9", 10, "cannot be less than 'least'"),
        ("damage-claim", "damage-clam", 14, "did you mean 'damage-claim'"),
        ("tool: get_policy", "tool: get_polcy", 15, "did you mean 'get_policy'"),
        (FAULT, "run: nope", 15, "unknown run 'nope'"),
        (FAULT, "set: {max_turns: 3}", 15, "no effect on a student's loop"),
        (FAULT, "set: {case: late}", 15, "unknown case 'late'"),
        (FAULT, "garbles: {tool: get_order}", 15, "needs either 'cut_off: true'"),
        ("most_model_calls: 5", "acts: {get_order: 1}", 16, "unknown tool with an effect"),
        (FAULT, "draws: {odrer: {least: 1, most: 2}}", 15, "unknown fact 'odrer'"),
        ("draws:", "every_run: {closes: get_polcy}\ndraws:", 9, "did you mean 'get_policy'"),
        ("most_model_calls: 5", "within: 5s", 16, "only in a condition with a 'world'"),
        (FAULT, "world: loan", 15, "exactly one of: scenario, world"),
        ("most_model_calls", "most_calls", 16, "unknown key 'most_calls'"),
    ],
)
def test_a_mistake_is_placed_and_leaves_the_others_working(folder, library, old, new, line, cause):
    (folder / "mine.yaml").write_text(EXAMPLE.replace(old, new))
    (problem,) = check_files(library, [folder / "mine.yaml"])[1]
    assert (problem.line, cause in problem.cause) == (line, True), problem
    assert list(ladder(library).exercises) == list(LADDER.exercises)


def test_the_manuals_example_in_a_world_marks_in_an_instructors_own_world(tmp_path):
    for kind, name, text in [
        ("worlds", "chemist", (SCENARIOS / "worlds" / "pharmacy.yaml").read_text("utf-8")),
        ("exercises", "mine", IN_A_WORLD.replace("pharmacy", "chemist")),
    ]:
        (tmp_path / kind).mkdir()
        (tmp_path / kind / f"{name}.yaml").write_text(text, "utf-8")
    library = Library([SCENARIOS, tmp_path])
    assert check_files(library, [tmp_path / "exercises"])[1] == []
    exercises = ladder(library)
    written = exercises.find("mine").file
    marking, _ = marked("mine", written.solution, exercises=exercises)
    assert marking.passed, marking.first_miss
    marking, _ = marked("mine", written.starter, exercises=exercises)
    assert "needs exactly 2" in marking.first_miss.sentence


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("world: pharmacy", "world: farmacy", "did you mean 'pharmacy'"),
        ("world: pharmacy", "world: shipment", "has no 'decisions'"),
        ("slips: 2", "run: normal", "'run' needs a condition with a 'scenario'"),
        ("slips: 2", "faults: {tool: get_prescrption, error: '503'}", "'get_prescription'"),
        ("too-soon", "to-soon", "did you mean 'too-soon'"),
        ("within: 20s", "tries: 3", "'tries' can be checked only in a condition with a 'scenario'"),
        ("count: 2", "count: {least: 3, most: 2}", "cannot be less than 'least'"),
        ("count: 2", "count: many", "'count'"),
        ("outcome: escalated", "conversations: {person: {gets: polcy}}", "did you mean 'policy'"),
        ("outcome: escalated", "calls: {get_order: 1}", "unknown tool 'get_order'"),
        ("outcome: escalated", "outcome: not_judged", "never passes"),
    ],
)
def test_a_mistake_in_a_world_is_placed(folder, library, old, new, cause):
    (folder / "mine.yaml").write_text(IN_A_WORLD.replace(old, new))
    (problem,) = check_files(library, [folder / "mine.yaml"])[1]
    line = IN_A_WORLD[: IN_A_WORLD.index(old)].count("\n") + 1
    assert (problem.line, cause in problem.cause) == (line, True), problem


def test_a_scenario_in_a_folder_called_exercises_is_still_a_scenario(tmp_path):
    (tmp_path / "exercises").mkdir()
    (tmp_path / "exercises" / "old.yaml").write_text("task: Hi\nagents: {a: {script: {say: Hi}}}\n")
    library = Library([SCENARIOS, tmp_path])
    assert library.get("old").scenario
    assert check_files(library, [tmp_path])[1] == []
    assert not ladder(library).broken
