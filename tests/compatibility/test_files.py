"""A release's scenario and lesson files give what they gave."""

import json
import lzma
import re
import shutil
import tarfile

import pytest
import yaml

from simulator.library import Library
from simulator.scenario.loader import load_file
from tests.compatibility import results
from tests.support import SCENARIOS

CAPTION = re.compile(r"/steps/\d+/(title|text)$")
"""A release's keys and figures must hold, but its captions may be put better."""


@pytest.fixture(scope="module")
def library(release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(release / "scenarios.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return Library([folder / "scenarios"])


@pytest.fixture(scope="module")
def runs(release):
    return json.loads(lzma.decompress((release / "runs.json.xz").read_bytes()))


def changes(release, was, now):
    """The differences that corrections.yaml does not account for."""
    corrections = yaml.safe_load((release / "corrections.yaml").read_bytes())
    right = {path: value for each in corrections for path, value in each["values"].items()}
    found = {path: (old, new) for path, old, new in results.differences(was, now)}
    undone = [path for path in right if path not in found and covers(was, path)]
    return [f"{path}: the correction is undone" for path in undone] + [
        f"{path}: {right.get(path, old)!r} is now {new!r}"
        for path, (old, new) in found.items()
        if right.get(path, old) != new and (new == "(gone)" or not CAPTION.search(path))
    ]


def covers(data, path):
    return any(path.startswith(f"/{key}/") for key in data)


def test_released_scenarios_give_the_same_runs(release, library, runs):
    assert [str(problem) for entry in library.entries() for problem in entry.problems] == []
    assert changes(release, runs, results.runs(library.scenarios())) == []


def test_released_lessons_load_and_give_the_same_marks(release, library):
    lessons = json.loads((release / "lessons.json").read_bytes())
    assert changes(release, lessons, results.lessons(library)) == []


def test_a_users_copy_of_a_scenario_gives_the_same_runs_in_todays_world(
    release, library, runs, tmp_path
):
    """The copy has no worlds/ of its own. It keeps the release's prices, which may be refreshed."""
    shutil.copy(library.folders[0] / "models.yaml", tmp_path)
    copies = [
        load_file(tmp_path / shutil.copy(entry.path, tmp_path), [SCENARIOS])
        for entry in library.entries()
        if entry.scenario.world
    ]
    assert "refund" in {copy.world for copy in copies}
    now = results.runs(copies)
    assert changes(release, {name: runs[name] for name in now}, now) == []


def test_a_key_may_be_added_but_nothing_lost_or_changed():
    was = {"kept": 1, "lost": None, "events": [{"ms": 1}, {"ms": 2}]}
    assert list(results.differences(was, {"kept": 1, "added": 2, "events": [{"ms": 3}]})) == [
        ("/lost", None, "(gone)"),
        ("/events/length", 2, 1),
        ("/events/0/ms", 1, 3),
    ]


def test_a_correction_replaces_the_recorded_value(tmp_path):
    (tmp_path / "corrections.yaml").write_text("[{why: It was wrong., values: {/run/ms: 2}}]")
    assert [changes(tmp_path, {"run": {"ms": 1}}, {"run": {"ms": ms}}) for ms in (1, 2, 3)] == [
        ["/run/ms: the correction is undone"],
        [],
        ["/run/ms: 2 is now 3"],
    ]
