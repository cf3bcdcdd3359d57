"""What every stylesheet is held to, so that a page looks the same on every system."""

import re

import pytest

from tests.support import ROOT

STYLESHEETS = sorted((ROOT / "static" / "css").rglob("*.css"))
SITE = (ROOT / "static" / "css" / "site.css").read_text("utf-8")


@pytest.mark.parametrize("sheet", STYLESHEETS, ids=lambda sheet: sheet.name)
def test_no_colour_needs_a_recent_safari(sheet):
    """Before 17.5 it draws light-dark() black. Add a colour to the themes in site.css instead."""
    assert "light-dark(" not in sheet.read_text("utf-8")


@pytest.mark.parametrize("sheet", STYLESHEETS, ids=lambda sheet: sheet.name)
def test_text_is_set_in_the_sites_typeface(sheet):
    fonts = re.findall(r"\bfont(?:-family)?: ([^;}]+)", sheet.read_text("utf-8"))
    assert [font for font in fonts if not re.search(r"var\(--|inherit|Geist", font)] == []


def test_both_ways_to_the_dark_theme_give_every_colour_alike():
    themes = re.findall(r"color-scheme: \w+;([^}]+)", SITE)
    light, chosen, system = (dict(re.findall(r"(--[\w-]+): (#\w+)", theme)) for theme in themes)
    assert chosen == system
    assert chosen.keys() == light.keys()


def test_the_fonts_come_to_at_most_40_kb():
    fonts = re.findall(r'url\("(.+?\.woff2)"\)', SITE)
    assert 0 < sum((ROOT / "static" / "css" / font).stat().st_size for font in fonts) <= 40_000


@pytest.mark.parametrize("name", ["site.css", "player.css", "drawings.css"])
def test_a_steps_states_restyle_neither_siblings_nor_ancestors(name):
    """A step changes hundreds of them, and each would set off a search of its own."""
    rules = re.sub(
        r"/\*.*?\*/", "", (ROOT / "static" / "css" / name).read_text("utf-8"), flags=re.S
    )
    assert re.findall(r":has\([^)]*data-state|\[data-state[^]]*\] ~", rules) == []
