"""The JavaScript check fails on a new file's faults, and on no exempt file's."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parent.parent / "scripts"
needs_node = pytest.mark.skipif(not shutil.which("npm"), reason="needs Node and npm")
EXEMPT = {"static/js/cues.js": "var unused;\nexport function count(any) { return 1; }\n"}
IMPORT = 'import { count } from "../cues.js";\n'


def check(root, files, **options):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    command = [sys.executable, SCRIPTS / "javascript.py", root]
    return subprocess.run(command, capture_output=True, text=True, **options)


@needs_node
def test_a_new_file_is_checked_and_the_exempt_file_that_it_imports_is_not(tmp_path):
    good = check(tmp_path, {**EXEMPT, "static/js/new/good.js": IMPORT + "count(0).toFixed();\n"})
    assert good.returncode == 0, good.stdout + good.stderr
    assert "static/js: 1 checked" in good.stdout

    faults = {
        "static/js/new/misuse.js": IMPORT + "count(0).trim();\n",
        "static/js/untyped.js": "export const same = (value) => value;\n",
        "scripts/tool.mjs": "var old = 1;\nconsole.log(old);\n",
    }
    bad = check(tmp_path, faults)
    assert bad.returncode == 1
    for problem in ("misuse.js(2,10): error TS2339", "untyped.js(1,22): error TS7006", "no-var"):
        assert problem in bad.stdout
    assert "cues.js" not in bad.stdout


@needs_node
def test_a_stale_bundle_is_named_until_it_is_rebuilt_and_a_broken_one_is_not_written(tmp_path):
    def build(*options):
        command = ["node", SCRIPTS / "jscheck/build.js", *options]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    assert check(tmp_path, {}).returncode == 0  # which installs esbuild
    static = tmp_path / "static"
    shutil.copytree(SCRIPTS.parent / "static", static, ignore=shutil.ignore_patterns("pyodide"))
    with (static / "js/keys.js").open("a") as file:
        file.write("document.title = 'changed';")
    (static / "dist/left-over.js").touch()
    status, said = build("--check")
    assert status == 1
    for words in ("student.js is stale", "left-over.js is stale", "javascript.py --build"):
        assert words in said
    assert (build()[0], build("--check")[0]) == (0, 0)

    (static / "js/theme.js").write_text("document.title = import.meta.url;")
    status, said = build()
    assert (status, "import.meta" in said) == (1, True)
    assert "loopwalk.theme" in (static / "dist/theme.js").read_text()


def test_without_node_it_says_what_was_skipped(tmp_path):
    result = check(tmp_path, {}, env={"PATH": str(tmp_path)})
    assert result.returncode == 1
    assert "SKIPPED the JavaScript checks: install Node" in result.stderr


def test_the_lock_file_pins_each_package_and_names_no_registry():
    packages = json.loads((SCRIPTS / "jscheck/package-lock.json").read_text())["packages"]
    del packages[""]
    assert all("integrity" in each and "resolved" not in each for each in packages.values())
