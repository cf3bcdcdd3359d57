"""Which parts a player has in each mode."""

import pytest
from bs4 import BeautifulSoup
from django.template.loader import render_to_string

from catalog.player import page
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
        (Mode.LESSON, {".compact", ".switch"}),
        (Mode.EMBED, {".compact", ".switch", ".meters [target]"}),
        (Mode.STAGE, {".switch"}),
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
def test_a_script_that_names_its_player_gets_it_in_the_same_mode(rf, get, uid, mode):
    drawn = get("/play/react/normal/0/", **{"HX-Request": "true", "Loopwalk-Player": uid})
    assert {part for part in PARTS if drawn.select(part)} == parts(rf, uid=uid, mode=mode)
