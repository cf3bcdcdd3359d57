"""Fixtures for tests that need pages: parsed in this process, or in real Chromium."""

import gc
import os
from contextlib import suppress
from functools import cache
from unittest import mock

import pytest
from bs4 import BeautifulSoup
from django.test import Client
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect

from simulator import library
from simulator.exercises import ladder
from tests.browser import launch
from tests.server import serving
from tests.support import SCENARIOS

MARKERS = {"browser": "browser", "cluster": "cluster", "room": "classroom"}
"""A test that uses one of these fixtures, however indirectly, gets its marker."""

SLOW = (
    "course/", "serving/", "homework/",
    "browser/", "classroom/", "lessons/test_shipped_challenges.py", "engine/test_properties.py",
    "studio/test_live_socket.py", "studio/test_logs.py", "studio/test_studio_form.py",
    "test_caching.py", "test_install.py", "test_javascript_check.py", "test_shipped_worlds.py",
    "trials/test_page.py", "trials/test_runner.py", "trials/test_rates.py", "web/test_compare.py",
    "web/test_compare_records.py", "web/test_compare_tasks.py", "web/test_shipped_results.py",
    "web/test_lab_queries.py", "web/test_links.py",
    "workshop/test_examples.py", "workshop/test_exercise_pages.py", "workshop/test_providers.py",
    "workshop/test_run_agent.py", "workshop/test_site_api.py", "worlds/test_bounds.py",
    "worlds/test_every_edit.py",
)  # fmt: skip
"""These start other processes or sweep all of the content, so --quick leaves them out."""

NEXT_TEST = pytest.StashKey()

# For the servers and exports that tests start: a full comparison takes minutes.
os.environ["LOOPWALK_COMPARE_TRIALS"] = "3"
# Most of what tests allocate lives on in caches, where the collector would go over it in vain.
gc.set_threshold(50_000)
expect.set_options(timeout=30_000)  # a bound on waiting, not a test of speed


def pytest_configure():
    # Tests make many libraries. They share the shipped files, and so those ones' runs.
    library.open_entry = ladder.open_entry = once_if_shipped(library.open_entry)
    library.open_world = once_if_shipped(library.open_world)


def once_if_shipped(afresh):
    once = cache(afresh)

    def open_file(path, folders, *more):
        is_shipped = folders == (SCENARIOS,) and path.is_relative_to(SCENARIOS)
        return (once if is_shipped else afresh)(path, folders, *more)

    return open_file


def pytest_itemcollected(item):
    for fixture in MARKERS.keys() & item.fixturenames:
        item.add_marker(MARKERS[fixture])
    if item.nodeid.removeprefix("tests/").startswith(SLOW):
        item.add_marker("slow")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Slow files go first, so that the workers end together. Those with a browser share one."""
    marks = {"slow", *MARKERS.values()}
    slow = {item.path for item in items if any(map(item.get_closest_marker, marks))}
    browsing = {item.path for item in items if item.get_closest_marker("browser")}
    items.sort(key=lambda item: (item.path not in browsing, item.path not in slow, item.path))


def pytest_collection_finish():
    gc.freeze()  # the code that has been imported is never garbage


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item, nextitem):
    item.session.stash[NEXT_TEST] = nextitem


def missing(what):
    """Skip a test for want of a program, except in CI, where that is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} was not found")


@pytest.fixture(scope="session", autouse=True)
def patient_trials():
    """With `wait=on` a page has all of its trials, however long a busy machine takes over them."""
    with mock.patch("catalog.trials.views.WAIT_SECONDS", 600):
        yield


@pytest.fixture(scope="session")
def handler():
    """The middleware is set up once, as in a server, since that lists all the static files."""
    shared = Client().handler
    shared.load_middleware()
    return shared


@pytest.fixture
def client(client, handler):
    client.handler = handler
    return client


@pytest.fixture
def get(client):
    """Fetches an address, checks its status, and gives the parsed page."""

    def fetch(url, status=200, **headers):
        response = client.get(url, headers=headers, follow=True)
        assert response.status_code == status
        page = BeautifulSoup(response.text, "html.parser")
        page.response = response
        return page

    return fetch


@pytest.fixture
def folder(settings, tmp_path):
    """An empty folder of scenarios, added to the shipped one."""
    settings.SCENARIO_FOLDERS = [*settings.SCENARIO_FOLDERS, tmp_path]
    return tmp_path


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A running server. Files put in its `.folder` are in its catalog."""
    scenarios = tmp_path_factory.mktemp("scenarios")
    with serving(tmp_path_factory.mktemp("data"), LOOPWALK_SCENARIOS=scenarios) as server:
        server.folder = scenarios
        yield server
        assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="module")
def browser(request):
    yield launch.start() or missing("Chromium")
    # Django refuses database work while Playwright's loop is running, and so does asyncio.run.
    coming = request.session.stash[NEXT_TEST]
    if not (coming and "browser" in coming.fixturenames) or coming.get_closest_marker("django_db"):
        launch.stop()


@pytest.fixture
def visit(browser, site):
    """Opens an address in a fresh browser profile. A console error or warning fails the test.

    Drawing animations is a quarter of a step's cost, so only `motion=True` plays them.
    """
    pages = []

    def open_page(url, width=1366, height=768, motion=False, **options):
        options.setdefault("reduced_motion", "no-preference" if motion else "reduce")
        viewport = {"width": width, "height": height}
        page = browser.new_context(base_url=site.url, viewport=viewport, **options).new_page()
        page.errors, page.requests = [], []
        page.on("console", lambda m: m.type in ("error", "warning") and page.errors.append(m.text))
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("request", lambda request: page.requests.append(request.url))
        pages.append(page)
        page.goto(url)
        if options.get("java_script_enabled", True):
            with suppress(PlaywrightError):  # a secret link's page leads on to another at once
                page.evaluate("document.fonts.ready.then(() => {})")  # or boxes may yet change size
        return page

    yield open_page
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        page.context.close()
    assert errors == []
