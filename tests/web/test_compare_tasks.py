"""Which pattern for which task: the picture, its tables, and the results that are stored."""

import json

import pytest

from catalog.content.library import library
from catalog.trials import records, stored
from catalog.trials.tasks import task_of, wins_of
from tests.web.hostile import EVIL, assert_harmless

WORLD = f"""
title: {EVIL}
task: May I borrow $book?
policy: Lend a book that is on the shelf.
facts: {{book: B-1, shelved: true}}
cases: {{here: {{}}, out: {{facts: {{shelved: false}}}}}}
rules:
  - {{when: {{shelved: true}}, so: {{decision: lend, reason: it is here}}}}
  - so: {{decision: refuse, reason: it is out}}
decisions:
  lend: {{do: lend, say: It is yours.}}
  refuse: {{say: "No, because $reason."}}
tools:
  look: {{description: See the shelf., parameters: {{book: string}},
    returns: {{shelved: $shelved}}}}
  lend: {{description: Lend it., parameters: {{book: string}}, effect: true}}
"""
PAGE = "/compare/task/books/"


@pytest.fixture
def books(folder, settings, monkeypatch):
    settings.COMPARE_TRIALS = 12
    monkeypatch.setenv("LOOPWALK_DATA", str(folder / ".data"))
    (folder / "course.yaml").write_text("patterns: [react, retrieval, router]")
    (folder / "worlds").mkdir(exist_ok=True)
    (folder / "worlds" / "books.yaml").write_text(WORLD)
    return folder


def finished(get):
    more = get(PAGE).select_one("[data-more]")
    while more:
        more = get(more["data-more"]).select_one("[data-more]")
    return get(PAGE)


def restart():
    records._record.cache_clear()
    stored._shipped.cache_clear()


def task():
    return task_of([pair for pair in library().pairs() if pair.world.slug == "books"])


def words(node):
    return " ".join(node.text.split())


def test_an_authors_world_shows_progress_and_then_its_winner(get, books):
    page = get("/compare/?world=books")
    assert "0 of 96 trials played" in words(page.select_one("#record-progress"))
    assert not page.select("td.wins") and "no-store" in page.response["Cache-Control"]
    assert wins_of("retrieval").won == []
    assert "no task" not in get("/play/react/").select_one(".wins").text
    page = finished(get)
    assert_harmless(page)
    assert page.response["Cache-Control"] == "no-cache"
    assert [cell["id"] for cell in page.select("td.wins")] == ["picture-retrieval@books"]
    cost = page.select_one("td.wins .cost").contents[0].strip()
    assert f"wins. It is the cheapest, at {cost}" in words(page.select_one(".reasons"))
    assert task().choice_without_slips.is_won_by(task().designs[1].title)
    assert "needs kinds of request" in page.find(id="record-router@books").text
    assert get(page.select_one("td.wins a")["href"]).select(".player")
    assert [each.name for each, _ in wins_of("retrieval").won] == ["books"]
    assert "wins in no task, of the 1 compared" in get("/play/react/").select_one(".wins").text
    assert (wins_of("react").won, wins_of("debate")) == ([], None)


def test_each_cell_has_the_figures_of_the_trials_that_it_leads_to(get, books):
    cells = finished(get).find(id="record-react@books").select("td")
    for cell in cells:
        there = words(get(cell.a["href"] + "&wait=on").select_one(".as-compared"))
        time, cost = words(cell.select(".line")[-1]).split(" · ")
        assert there.startswith(cell.a.text)
        assert words(cell.select_one(".line.correct")).partition(",")[0] in there
        assert f"The mean time is {time}, and 1,000 runs cost {cost}." in there
    assert "100% right, with 100% duly escalated" in words(cells[2])


def test_results_outlast_a_restart_but_not_an_edit_or_a_damaged_file(get, books):
    finished(get)
    before = task().standings
    restart()
    assert task().standings == before != []
    next((books / ".data" / "results").iterdir()).write_bytes(b"not a pickle")
    restart()
    assert len(task().standings) == 1
    (books / "worlds" / "books.yaml").write_text(WORLD.replace("shelf.,", "shelf., latency: 9s,"))
    assert task().standings == []


@pytest.mark.parametrize("is_current", [True, False])
def test_shipped_results_are_shown_at_once_unless_the_code_has_changed(
    get, books, monkeypatch, is_current
):
    finished(get)
    text = stored.as_shipped({record.key: record.results for record in task().records})
    stale = json.dumps(json.loads(text) | {"code": "older"})
    (books / "shipped.json").write_text(text if is_current else stale)
    with monkeypatch.context() as patch:
        patch.setenv("LOOPWALK_DATA", str(books / ".empty"))
        patch.setattr(stored, "SHIPPED", books / "shipped.json")
        restart()
        page = get(f"{PAGE}?again")
    restart()
    assert bool(page.select("td.wins")) == is_current
    assert bool(page.select("[data-more]")) != is_current


def test_a_data_folder_that_cannot_be_written_loses_only_the_storing(get, books):
    (books / ".data").write_text("a file is in the way")
    assert finished(get).select("td.wins")


def test_the_bare_address_is_the_picture_and_the_narrated_runs_keep_theirs(get):
    page = get("/compare/")
    assert (len(page.select(".picture tbody tr")), len(page.select(".reasons li"))) == (10, 4)
    assert "how often a model slips is an assumption" in page.text
    for query in ("world=refund", "kind=normal", "basis=written", "model=", "sort=tokens"):
        assert len(get(f"/compare/?{query}").select(".league tbody tr")) == 24
    assert "nope" in get("/compare/task/nope/", 404).text


def test_a_narrated_row_says_where_code_decides_or_it_holds_an_extra_tool(get):
    rows = get("/compare/?kind=normal").select(".record tbody tr")
    notes = {row["id"].removeprefix("record-").split("/")[0]: row.th.text for row in rows}
    assert {slug for slug in notes if "Code decides" in notes[slug]} == {"fan-out", "codeact"}
    assert "Holds extra tools: write_ledger, search_mail." in notes["ledger-manager"]
    assert "Holds" not in notes["react"] + notes["voting"]
