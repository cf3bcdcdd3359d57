"""A release's scenario and lesson files give what they gave."""

import json
import lzma
import shutil
import tarfile

import pytest

from simulator.library import Library
from simulator.scenario.loader import load_file
from tests.compatibility import results
from tests.compatibility.visits import releases
from tests.support import SCENARIOS


@pytest.fixture(
    scope="module",
    params=[each for each in releases() if (each / "scenarios.tar.xz").exists()],
    ids=lambda folder: folder.name,
)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def library(release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(release / "scenarios.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return Library([folder / "scenarios"])


@pytest.fixture(scope="module")
def runs(release):
    return json.loads(lzma.decompress((release / "runs.json.xz").read_bytes()))


def test_released_scenarios_give_the_same_runs(library, runs):
    assert [str(problem) for entry in library.entries() for problem in entry.problems] == []
    assert list(results.differences(runs, results.runs(library.scenarios()))) == []


def test_released_lessons_load_and_give_the_same_marks(release, library):
    lessons = json.loads((release / "lessons.json").read_bytes())
    assert list(results.differences(lessons, results.lessons(library))) == []


def test_a_users_copy_of_a_scenario_gives_the_same_runs_in_todays_world(library, runs, tmp_path):
    """The copy has no worlds/ of its own. It keeps the release's prices, which may be refreshed."""
    shutil.copy(library.folders[0] / "models.yaml", tmp_path)
    copies = [
        load_file(tmp_path / shutil.copy(entry.path, tmp_path), [SCENARIOS])
        for entry in library.entries()
        if entry.scenario.world
    ]
    assert "refund" in {copy.world for copy in copies}
    now = results.runs(copies)
    assert list(results.differences({name: runs[name] for name in now}, now)) == []


def test_a_key_may_be_added_but_nothing_lost_or_changed():
    was = {"kept": 1, "lost": None, "events": [{"ms": 1}, {"ms": 2}]}
    assert list(results.differences(was, {"kept": 1, "added": 2, "events": [{"ms": 3}]})) == [
        ("/lost", None, "(gone)"),
        ("/events/length", 2, 1),
        ("/events/0/ms", 1, 3),
    ]
