"""scripts/check.py fails when a check does, and says which."""

import ast
import importlib
import sys

import pytest

from tests.support import ROOT

SCRIPTS = ROOT / "scripts"
IMPORTED = ["chromium", "databases", "environment", "firefox", "javascript", "system_packages"]
WELL, ILL = ["-c", "print('well')"], ["-c", "raise SystemExit('the cause')"]


@pytest.fixture
def check(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPTS)
    return importlib.import_module("check")


@pytest.mark.parametrize(("linter", "tests", "failed"), [(ILL, WELL, "one"), (WELL, ILL, "pytest")])
def test_a_failure_is_shown_and_named_at_the_end(check, capfd, linter, tests, failed):
    passed = check.run_checks(sys.executable, {"one": linter, "two": WELL}, tests)
    assert not check.summarize(passed, {})
    out, err = capfd.readouterr()
    assert "the cause" in out + err
    summary = dict(line.split()[::-1] for line in out.splitlines()[-3:])
    assert summary == {"pytest": "ok", "one": "ok", "two": "ok", failed: "FAILED"}


@pytest.mark.parametrize(("ci", "well"), [("", True), ("true", False)])
def test_only_ci_fails_for_a_skipped_check(check, monkeypatch, capsys, ci, well):
    monkeypatch.setenv("CI", ci)
    assert check.summarize({"pytest": True}, {"pass in Firefox": "install it."}) is well
    assert "SKIPPED the pass in Firefox: install it." in capsys.readouterr().out


@pytest.mark.parametrize("name", ["check", "start", *IMPORTED])
def test_an_old_python_gets_as_far_as_being_told_so(name):
    """Python 3.9 cannot work out `str | None`, so it must be told not to try."""
    source = (SCRIPTS / f"{name}.py").read_text("utf-8")
    tree = ast.parse(source, feature_version=(3, 9))
    unions = [node for node in ast.walk(tree) if isinstance(node, ast.BitOr)]
    assert not unions or "from __future__ import annotations" in source
