"""Which parts a player has in each mode, and what other apps put into it."""

import re

import pytest
from bs4 import BeautifulSoup
from django.template.loader import render_to_string

from catalog.core import paths
from catalog.player import page, slots
from catalog.player.lab.query import LabQuery
from catalog.player.lookup import find_replay
from catalog.player.mode import Mode
from catalog.player.url import PlayerURL

PARTS = (".compact", ".switch", ".timeline", ".bill", "[data-teach]", ".meters [target]")


def parts(rf, **options):
    played, _ = find_replay("react", "normal", rf.get("/").GET)
    context = page.player(played, PlayerURL("react", "normal"), LabQuery(), **options)
    drawn = BeautifulSoup(render_to_string("player/player.html", context), "html.parser")
    return {part for part in PARTS if drawn.select(part)}


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        (Mode.PAGE, {".switch", ".timeline", ".bill", "[data-teach]"}),
        (Mode.LESSON, {".compact", ".switch", "[data-teach]"}),
        (Mode.EMBED, {".compact", ".switch", ".meters [target]"}),
        (Mode.STAGE, {".switch"}),
        (Mode.CHALLENGE, {".timeline", "[data-teach]"}),
    ],
)
def test_the_mode_decides_the_parts_whatever_the_id(rf, mode, expected):
    assert parts(rf, uid="compact-1", mode=mode) == parts(rf, uid="stage", mode=mode) == expected


@pytest.mark.parametrize(
    ("uid", "mode"),
    [
        ("", Mode.PAGE),
        ("compact-3", Mode.LESSON),
        ("stage", Mode.STAGE),
        ("stage-studio", Mode.PREVIEW),
    ],
)
def test_an_id_alone_implies_a_mode(rf, uid, mode):
    assert parts(rf, uid=uid) == parts(rf, uid=uid, mode=mode)


def test_a_slot_that_no_app_fills_is_empty(rf, monkeypatch):
    monkeypatch.setattr(slots, "_templates", {})
    assert parts(rf) == {".switch", ".timeline", ".bill"}


def test_the_player_names_no_other_apps_template():
    text = "".join(file.read_text("utf-8") for file in (paths.TEMPLATES / "player").iterdir())
    assert set(re.findall(r'"(\w+)/[\w-]+\.(?:html|jinja)"', text)) == {"player", "site"}
