"""Static files: hashed, kept for good, and few on a student's page."""

import gzip

import pytest
from django.templatetags.static import static

from catalog.core.paths import STATIC
from tests.browser.checks import expect
from tests.classroom.people import Class

GZIP = {"Accept-Encoding": "gzip"}


def test_a_hashed_file_is_compressed_once_and_kept_for_good(client):
    first, again = (client.get(static("js/player.js"), headers=GZIP) for _ in range(2))
    assert gzip.decompress(first.content) == (STATIC / "js/player.js").read_bytes()
    assert again.content == first.content  # each compression would differ, by its random padding
    assert again["Cache-Control"] == "public, max-age=31536000, immutable"
    assert again["Content-Type"] == "text/javascript; charset=utf-8"


def test_an_address_from_another_version_still_answers_but_is_not_kept(client):
    response = client.get("/static/0123456789ab/css/site.css")
    assert (response.status_code, response["Cache-Control"]) == (200, "no-cache")


@pytest.mark.parametrize("name", ["css/none.css", "css/../../manage.py", "css/"])
def test_only_the_static_files_are_served(client, name):
    assert client.get(static("") + name).status_code == 404


def fetched(page):
    """The static files that came over the network, and not from the browser's cache."""
    page.evaluate("document.fonts.ready")
    entries = page.evaluate("performance.getEntriesByType('resource').map((e) => e.toJSON())")
    return [each["name"] for each in entries if "/static/" in each["name"] and each["transferSize"]]


def test_a_student_fetches_one_stylesheet_and_two_scripts_and_then_none(visit, site):
    with Class(site.url) as room:
        page = visit(room.path)
        room.host.do("show", address="/play/react/normal/3/")
        expect(page.locator("[data-connection]")).to_have_attribute("data-connection", "live")
        files = [name for name in fetched(page) if not name.endswith(".woff2")]
        assert sorted(name.rpartition(".")[2] for name in files) == ["css", "js", "js"]
        page.wait_for_load_state("networkidle")
        page.reload()
        assert [name for name in fetched(page) if not name.endswith(".woff2")] == []
