"""A static copy does not depend on how the templates are laid out."""

import pytest
from bs4 import BeautifulSoup

from catalog.publish import export
from tests.support import unpacked

PAGE = """<!doctype html>
<script type=module
        src='/static/js/keys.js' ></script>
<!-- <a href="/compare/"> -->
<p>é href="/compare/" type="module"></p>
<svg><use href="#icon"/><g></g></svg>
<a data-places="0 1" title='a > "b"'
   HREF = '/play/react/normal/2/?call=1'>Normal</a>
"""


def test_the_order_quoting_and_wrapping_of_attributes_do_not_matter(tmp_path, monkeypatch):
    fetch = export._fetch
    monkeypatch.setattr(export, "_fetch", lambda r: PAGE if "lessons" in r.path else fetch(r))
    export._Copy(tmp_path).save_page("/lessons/a/", "lessons/a/index.html")
    text = (tmp_path / "lessons/a/index.html").read_text("utf-8")
    page = BeautifulSoup(text, "html.parser")
    assert page.script.attrs == {"src": "../../static/js/keys.js", "defer": ""}
    assert page.a["href"] == "../../play/react/normal/index.html?call=1&step=2"
    assert page.a["title"] == 'a > "b"'
    assert "\n".join(PAGE.splitlines()[3:6]) in text
    assert export.GUEST in unpacked(tmp_path / "play/react/normal/index.js")


def test_a_script_that_has_no_bundle_stops_the_export(tmp_path):
    with pytest.raises(export.ExportError, match=r"static/js/studio\.js has no bundle"):
        export._Copy(tmp_path).save_asset("static/js/studio.js")
