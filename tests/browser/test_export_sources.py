"""A static copy does not depend on how the scripts and the templates are laid out."""

import json

import pytest
from bs4 import BeautifulSoup

from catalog.core import paths
from catalog.publish import export
from catalog.publish.bundle import bundle
from catalog.publish.es_module import ModuleError
from tests.support import unpacked

MODULES = {
    "main.js": """
import {
  count, // a comment with "quotes" and }
  add as increase,
} from './parts/counter.js'
import
  twice, * as all
  from
  "./parts/all.js";
import "./parts/counter.js";
const own = "é main";
const text = `
import { no } from "./nowhere.js";
export const kept = 1;`;
increase();
const shadowed = ((count) => count)(7);
document.title = JSON.stringify([count, all.total, twice(4), own, all.own, text, shadowed]);
document.title += JSON.stringify([Object.keys(all).sort(), all.deep, all.rest, typeof this]);
""",
    "parts/counter.js": "export let count = 0\nexport\nfunction add() { count += 1 } // the end",
    "parts/all.js": """
export { count as total } from "../parts/counter.js";
const own = "all", fallback = 3;
export // wrapped
{ own };
export const { key: [deep = fallback], ...rest } = { key: [], more: 1 }, second = own;
export async function later() { await 1; }
export default
  (number) => number * 2;
""",
}

PAGE = """<!doctype html>
<script type=module
        src='/static/js/keys.js' ></script>
<!-- <a href="/compare/"> -->
<p>é href="/compare/" type="module"></p>
<svg><use href="#icon"/><g></g></svg>
<a data-places="0 1" title='a > "b"'
   HREF = '/play/react/normal/2/?call=1'>Normal</a>
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def test_a_bundle_behaves_as_its_modules_would_from_a_file(visit, tmp_path):
    write(tmp_path, MODULES)
    page = '<!doctype html><meta charset="utf-8"><script src="bundle.js"></script>'
    write(tmp_path, {"bundle.js": bundle(tmp_path / "main.js"), "index.html": page})
    values, exported = visit((tmp_path / "index.html").as_uri()).title().split("][")
    text = '\nimport { no } from "./nowhere.js";\nexport const kept = 1;'
    assert json.loads(values + "]") == [1, 1, 8, "é main", "all", text, 7]
    names = ["deep", "default", "later", "own", "rest", "second", "total"]
    assert json.loads("[" + exported) == [names, 3, {"more": 1}, "undefined"]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("\nconst = ;", "main.js:2: .* a syntax error"),
        ('() => import("./other.js");', r"import\(\)"),
        ("import.meta.url;", "import.meta"),
        ("await 1;", "await outside a function"),
        ("for await (const each of []) {}", "await outside a function"),
        ('export * from "./other.js";', "name the exports"),
        ('import "package";', "not a relative path"),
        ('import "./gone.js";', "gone.js, which does not exist"),
        ('import { two } from "./other.js";', "other.js does not export two"),
        ('import "./main.js";', "main.js imports main.js"),
    ],
)
def test_what_a_plain_script_cannot_do_is_named(tmp_path, code, cause):
    write(tmp_path, {"main.js": code, "other.js": "export const one = 1;"})
    with pytest.raises(ModuleError, match=cause):
        bundle(tmp_path / "main.js")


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


def test_a_script_that_cannot_be_bundled_stops_the_export(tmp_path, monkeypatch):
    write(tmp_path, {"js/nested/main.js": "await 1;"})
    monkeypatch.setattr(paths, "STATIC", tmp_path)
    with pytest.raises(export.ExportError, match=r"main\.js:1"):
        export._asset(tmp_path / "js/nested/main.js")
