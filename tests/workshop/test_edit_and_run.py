"""A pair's program in the editor: the link to it, its choices, and a student's edits."""

import json
import shlex
from io import StringIO

import pytest
from django.core.management import call_command
from django.http import QueryDict
from playwright.sync_api import expect

from catalog.content.library import library
from catalog.player.lookup import find_replay
from catalog.player.stage.order import set_going
from catalog.player.stage.own_program import for_the_editor
from catalog.workshop.building import build
from catalog.workshop.pair_choice import PairChoice
from catalog.workshop.store import store
from simulator.playback.replay import replay
from simulator.programs.pairs import PATTERNS
from simulator.programs.shipped import WORKSHOP, sources
from tests.browser.checks import sideways_scroll, violations
from tests.exercises.support import play
from tests.support import ROOT

VOTING = sources("voting")["voting"]
CLERK = "from workshop import *\ndef agent(client, task): return ask(client, 'clerk', {}, task, {})"
PATIENCE = 180_000

uses_runs = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def programs_can_be_imported(monkeypatch):
    monkeypatch.syspath_prepend(WORKSHOP / "programs")


def follow_link(get, address):
    page = get(get(address).select_one("a.edit-and-run")["href"])
    return page, json.loads(page.select_one("#exercise").text)


def opened(client, address):
    (run,) = client.post(address, headers={"Origin": "http://testserver"}).json()["runs"]
    with store.reading(run["token"]) as held:
        return held.api


def edited(source, slug="voting@pharmacy", query=""):
    api = build(PairChoice.read(slug, QueryDict(query)).spec)
    return play(source, [api]), api.replay()


@pytest.mark.parametrize(
    ("run", "query"),
    [
        ("normal", ""),
        ("shared-error", ""),
        ("own-evidence", ""),
        ("shared-error", "faults=off"),
        (
            "normal",
            "case=too-soon&slip_rate=50%25&seed=4&fault={tool: get_prescription, latency: 9s}",
        ),
    ],
)
@uses_runs
def test_the_link_opens_the_run_that_was_on_the_screen(get, client, run, query):
    shown, _ = find_replay("voting@pharmacy", run, QueryDict(query))
    _, sent = follow_link(get, f"/play/voting@pharmacy/{run}/0/?{query}")
    assert sent["starter"] == shown.setup.program.sources["voting"]
    assert sent["name"].endswith(":fixed") == (run == "own-evidence")
    play(sent["starter"], [api := opened(client, sent["open"])])
    own = api.replay().trace
    assert (own.outcome, own.totals) == (shown.trace.outcome, shown.trace.totals)


@pytest.mark.parametrize("pattern", PATTERNS)
def test_an_unchanged_program_is_drawn_as_the_catalog_draws_it(pattern):
    shown = replay(library().get(f"{pattern}@pharmacy").scenario, "normal")
    program = shown.setup.program
    _, own = edited(program.sources[program.name], f"{pattern}@pharmacy")
    assert [step.title for step in own.steps] == [step.title for step in shown.steps]
    assert set_going(own.trace) == set_going(shown.trace)


def test_every_choice_opens_and_its_command_runs(get, tmp_path, monkeypatch):
    page, _ = follow_link(get, "/play/router@pharmacy/misroute/0/")
    assert len(page.select("#world [disabled]")) == 2
    for option in page.select("#choices option:not([disabled])"):
        assert option.text in [each.text for each in get(option["value"]).select("[selected]")]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "agent.py").write_text(sources("router")["router"], "utf-8")
    call_command(*shlex.split(page.select_one("#command").text)[1:], stdout=(said := StringIO()))
    assert "misroute" in said.getvalue()


@uses_runs
def test_it_works_in_an_authors_world(get, client, folder):
    (folder / "worlds").mkdir()
    parking = (ROOT / "tests" / "programs" / "parking.yaml").read_text("utf-8")
    (folder / "worlds" / "parking.yaml").write_text(parking, "utf-8")
    for world in ("parking", "~world"):
        _, sent = follow_link(get, f"/play/voting@{world}/")
        play(sent["starter"], [api := opened(client, sent["open"])])
        assert api.replay().trace.outcome == "correct"


def test_it_is_offered_only_where_it_works(get, monkeypatch):
    in_a_room = {"HX-Request": "true", "Loopwalk-Player": "stage"}
    pages = [
        get("/play/voting/"),
        get("/embed/voting@loan/"),
        get("/play/voting@loan/", **in_a_room),
    ]
    monkeypatch.setenv("LOOPWALK_WORKSHOP", "off")
    assert not any(page.select(".edit-and-run") for page in (*pages, get("/play/voting@loan/?ref")))
    get("/workshop/edit/voting@loan/", 404)


@pytest.mark.parametrize(
    ("address", "says"),
    [
        ("react/", "has no program"),
        ("voting@lone/", "loan"),
        ("router@helpdesk/", "kinds of request"),
        ("voting@loan/?case=fruad", "fraud"),
    ],
)
def test_a_bad_address_is_explained(get, address, says):
    assert says in get(f"/workshop/edit/{address}", 404).text


@pytest.mark.parametrize(
    ("source", "says"),
    [
        (CLERK.format("'Be fair.'", "TOOLS"), "Put POLICY in the prompt"),
        (CLERK.format("POLICY", "ACTIONS"), "gave up as clerk. It cannot learn the values of drug"),
        (sources("prompt_chain")["prompt_chain"].replace('"extractor"', '"reader"'), "not strike"),
    ],
)
def test_the_editor_is_told_what_went_amiss(source, says):
    _, own = edited(source, "prompt-chain@pharmacy", "day=carried-error")
    assert says in " ".join(for_the_editor(own)["remarks"])


@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")
@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("await vote(", "vote(", "Is an await missing?"),
        ("await retrieve(", "retrieve(", "Is an await missing?"),
        ("await gather(", "gather(", "Is an await missing?"),
        ("in VOTERS", "in iter(str, 0)", "never end?"),
    ],
)
def test_a_students_mistake_is_named(old, new, says):
    crash, _ = edited(VOTING.replace(old, new))
    assert crash["message"].endswith(says)


def test_an_edit_is_drawn_saved_and_reset(visit):
    page = visit("/play/voting@pharmacy/?view=code")
    page.get_by_role("link", name="Edit and run").click()
    editor = page.get_by_label("Your Python code")
    editor.press("Control+a")
    page.keyboard.insert_text(VOTING.replace('"voter_c"', '"voter_c", "fourth", "fifth"'))
    page.click("#run")
    expect(page.locator("#replay .topology")).to_contain_text("fifth", timeout=PATIENCE)
    expect(page.locator(".cm-line.running")).to_contain_text("carry_out")
    page.select_option("#world", index=1)
    expect(page.locator("#replay .task q")).not_to_contain_text("prescription", timeout=PATIENCE)
    assert violations(page) == []
    page.set_viewport_size({"width": 360, "height": 740})
    assert not sideways_scroll(page)

    page.go_back()
    page.get_by_role("link", name="Edit and run").click()
    expect(editor).to_contain_text("fifth")
    page.get_by_role("button", name="Versions").click()
    page.get_by_role("button", name="Start from the original").click()
    expect(editor).not_to_contain_text("fifth")
