import gzip
from contextlib import closing
from http.client import HTTPConnection
from unittest.mock import Mock

import pytest

from catalog.core import page_cache
from catalog.player import views
from tests.support import model, text


@pytest.fixture(autouse=True)
def empty_cache():
    page_cache._pages.clear()


@pytest.fixture
def render(monkeypatch):
    monkeypatch.setattr(views, "render", Mock(wraps=views.render))
    return views.render


def test_a_page_is_drawn_once(client, render):
    first, second = client.get("/play/react/"), client.get("/play/react/")
    assert render.call_count == 1
    assert (second.content, dict(second.headers)) == (first.content, dict(first.headers))


def test_a_changed_added_or_removed_file_shows_at_once(get, folder):
    (folder / "lessons").mkdir()
    get("/play/mine/", 404)
    for word in ("Alpha", "Omega!"):
        (folder / "mine.yaml").write_text(f"title: {word}\n" + text(model("{say: Hi}")))
        assert get("/play/mine/").h1.text == word
        assert word in get("/patterns/").text
    for word in ("Alpha", "Omega!"):
        (folder / "lessons" / "mine.yaml").write_text(f"title: {word}\nsections: [text: Hi]")
        assert get("/lessons/mine/").h1.text == word
    (folder / "mine.yaml").unlink()
    get("/play/mine/", 404)


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
@pytest.mark.parametrize("kept", [True, False])
def test_a_browser_that_has_the_page_gets_a_304(client, encoding, kept):
    headers = {"Accept-Encoding": encoding}
    tag = client.get("/play/react/", headers=headers)["ETag"]
    if not kept:
        page_cache._pages.clear()
    same = client.get("/play/react/", headers=headers | {"If-None-Match": tag})
    other = client.get("/play/react/normal/1/", headers=headers | {"If-None-Match": tag})
    assert (same.status_code, same.content, other.status_code) == (304, b"", 200)


def test_a_304_does_not_forbid_an_embeds_frame(client):
    tag = client.get("/embed/react/")["ETag"]
    page_cache._pages.clear()
    same = client.get("/embed/react/", headers={"If-None-Match": tag})
    assert (same.status_code, same.get("X-Frame-Options")) == (304, None)


def test_hosts_and_encodings_are_kept_apart(client):
    for _ in range(2):
        for host in ("a.localhost", "b.localhost"):
            plain = client.get("/play/react/", headers={"Host": host})
            packed = client.get("/play/react/", headers={"Host": host, "Accept-Encoding": "gzip"})
            assert f"http://{host}/embed/react/" in plain.text
            assert gzip.decompress(packed.content) == plain.content
    assert client.get("/play/react/", headers={"Host": "other.invalid"}).status_code == 400


def test_it_is_bounded(client, monkeypatch, render):
    assert page_cache._pages._max_entries == page_cache.MOST_PAGES
    monkeypatch.setattr(page_cache._pages, "_max_entries", 6)
    for number in range(10):
        client.get(f"/play/react/normal/{number % 5}/?max_turns={20 + number}")
        assert 1 <= len(page_cache._pages._cache) <= 6
    monkeypatch.setattr(page_cache, "LARGEST_PAGE", 1000)
    render.reset_mock()
    assert [client.get("/play/react/").status_code for _ in range(2)] == [200, 200]
    assert render.call_count == 2


def test_the_server_answers_from_it_as_django_would(site):
    def fetch(path, **headers):
        with closing(HTTPConnection(site.url.removeprefix("http://"))) as connection:
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            return response.status, dict(response.headers) | {"Date": ""}, response.read()

    file = site.folder / "kept.yaml"
    file.write_text("title: Alpha\n" + text(model("{say: Hi}")))
    drawn = fetch("/play/kept/")
    assert fetch("/play/kept/") == drawn
    assert fetch("/play/kept/", **{"If-None-Match": drawn[1]["ETag"]})[::2] == (304, b"")
    file.unlink()
    assert fetch("/play/kept/")[0] == 404


def test_a_kept_card_follows_the_files_that_it_names(get, folder):
    assert "Alpha" not in get("/play/react/").select_one("[aria-labelledby=card]").text
    for word in ("Alpha", "Omega!"):
        source = f"title: {word}\npattern: react\n" + text(model("{say: Hi}"))
        (folder / "mine.yaml").write_text(source)
        assert word in get("/play/react/").select_one("[aria-labelledby=card]").text
    assert get("/play/react/").select_one("#card").text == "Reference card"
    assert get("/play/mine/").select_one("#card").text == "Reference card: ReAct loop"


def test_a_lab_change_is_compressed_once_and_only_for_those_who_ask(client):
    path, headers = "/play/react/normal/0/?max_turns=2", {"Accept-Encoding": "gzip"}
    packed, plain = client.get(path, headers=headers), client.get(path)
    assert gzip.decompress(packed.content) == plain.content
    assert (packed["Content-Encoding"], plain.get("Content-Encoding")) == ("gzip", None)
    assert int(packed["Content-Length"]) == len(packed.content)
    assert all("Accept-Encoding" in each["Vary"] for each in (packed, plain))
    assert client.get(path, headers=headers | {"If-None-Match": packed["ETag"]}).status_code == 304
