import pytest

from tests.homework.people import LESSON, Instructor
from tests.server import serving_small

# Each test sets its own homework, and together they set more than one network may in an hour.
MANY_HOMEWORKS = "from catalog.homework import rules; rules.SETTINGS.count = 1000"


@pytest.fixture(scope="session")
def content(tmp_path_factory):
    folder = tmp_path_factory.mktemp("content")
    (folder / "lessons").mkdir()
    (folder / "lessons" / "parcels.yaml").write_text(LESSON)
    return folder


@pytest.fixture(scope="session")
def site(tmp_path_factory, content):
    """Not the server that other tests share, because these change its lessons."""
    data = tmp_path_factory.mktemp("data")
    with serving_small(data, before=MANY_HOMEWORKS, LOOPWALK_SCENARIOS=content) as server:
        server.database = data / "loopwalk.sqlite3"
        yield server
        assert "Traceback" not in server.log.read_text()


@pytest.fixture
def instructor(site):
    return Instructor(site.url)


@pytest.fixture
def lesson_file(content):
    yield (path := content / "lessons" / "parcels.yaml")
    path.write_text(LESSON)
