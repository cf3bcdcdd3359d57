"""Writing a world: new_world, and the studio's preview, comparison and shares."""

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from catalog.content.library import find_pairs
from catalog.studio import options, starter, store
from simulator.programs.pairs import PATTERNS

pytestmark = pytest.mark.django_db

TEXT = starter.world("Books")


def soup(html):
    return BeautifulSoup(html, "html.parser")


def test_a_new_world_plays_at_once_and_takes_no_others_name(folder, get, capsys):
    call_command("new_world", "night-desk")
    assert (folder / "worlds" / "night-desk.yaml").read_text("utf-8") == starter.world("Night desk")
    assert "Night desk" in get("/play/router@night-desk/").text
    call_command("validate", "night-desk")
    assert capsys.readouterr().out.endswith("Checked 1 file: no problems.\n")
    for name, cause in (("Night-Desk", "is taken"), ("pharmacy", "is taken"), ("a@b", "no slug")):
        with pytest.raises(CommandError, match=cause):
            call_command("new_world", name)


def test_a_draft_shows_each_case_under_each_pattern_and_keeps_the_one_being_watched(post, get):
    answer = post("check", text=TEXT, at="/play/voting%40~world/normal/2/?case=owing")
    table = soup(answer["cases"])
    assert answer["problems"] == []
    assert answer["address"].startswith("/play/voting@~draft-")
    assert answer["address"].endswith("/normal/2/?case=owing")
    assert [code.text for code in table.select("th code")] == ["renew", "refuse", "refer", "remind"]
    assert len(table.select("td a .correct")) == len(table.select("td a")) == 4 * len(PATTERNS)
    last = table.select("td a")[-1]["href"].replace("/0/", "/end/")
    assert "Your book is due on Friday." in get(last).text


def test_a_mistake_has_its_line_and_nothing_plays(post):
    answer = post("check", text=TEXT.replace("do: extend_loan", "do: extend_lone"))
    [problem] = answer["problems"]
    assert "extend_loan, say" in TEXT.splitlines()[problem["line"] - 1]
    assert "address" not in answer


def test_a_world_of_too_many_cases_is_refused_before_any_is_played(post):
    more = "".join(f"  c{number}:\n" for number in range(options.MAX_CASES))
    answer = post("check", text=TEXT.replace("  free:", f"{more}  free:"))
    assert "up to 20 cases" in answer["problems"][0]["cause"]


def test_a_share_plays_under_every_pattern_from_the_database_until_it_is_removed(post, get, client):
    play, compare, edit = (a["href"] for a in soup(post("share", text=TEXT)["shared"])("a")[:3])
    name = store.name_in(play.split("/")[2])
    store._opened.cache_clear()  # as a restart does
    assert [pair.entry.scenario.world for pair in find_pairs(name)] == [name] * len(PATTERNS)
    page = get(f"/play/fan-out@{name}/")
    assert page.find("meta", attrs={"name": "robots"})["content"] == "noindex"
    assert page.find("a", string="Compare")["href"] == compare
    assert "Books" in get(f"/play/{name}/").text
    assert "Books" in get(compare).h1.text
    assert get(edit).textarea.text.strip() == TEXT.strip()
    assert client.get(f"/play/nope@{name}/").status_code == 404

    store.remove_share(name)
    for url in (f"/play/fan-out@{name}/", compare):
        assert client.get(url).status_code == 404


def test_a_shipped_world_can_be_started_from_and_a_file_opened(post, get):
    page = get("/studio/?from=react@pharmacy")
    assert page.find("input", attrs={"name": "name"})["value"] == "my-pharmacy.yaml"
    upload = SimpleUploadedFile("pharmacy.txt", page.textarea.text.encode())
    assert post("open", file=upload)["problems"] == []
