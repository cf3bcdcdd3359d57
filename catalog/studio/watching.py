"""Which files a page rests on, and what to tell it when they change."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from django.template.loader import render_to_string

from catalog.content.library import library
from catalog.studio.store import shared_files
from simulator.checks.files import check_scenario
from simulator.library import Library
from simulator.library.files import file_versions
from simulator.scenario.loader import yaml_files
from simulator.scenario.problems import Problem
from simulator.scenario.yaml import syntax
from simulator.text import decode_text

MOST_SHOWN = 20


def version(slug: str) -> str:
    """Changes when that scenario's files do; with no slug, when any file does."""
    return _version(library(), slug, library().version())


@lru_cache(maxsize=256)
def _version(content: Library, slug: str, of_all_files: int) -> str:
    if slug:
        entry = content.get(slug)
        paths = [*([entry.path] if entry else []), *shared_files(content.folders)]
    else:
        paths = [path for folder in content.folders for path in yaml_files(folder, "**/*")]
    return hashlib.sha256(ascii(file_versions(paths)).encode()).hexdigest()[:12]


def news(slug: str, *, validate: bool = False) -> dict[str, str]:
    """The version, and what to show over the page.

    That is `html` if this version cannot be played. If it can, `validate` asks for `remarks`.
    """
    now, entry = version(slug), library().get(slug)
    if slug and not (entry and entry.scenario):
        return {"version": now, "html": _mistakes(entry.problems if entry else (), plays=False)}
    if validate and entry and (problems := sorted(set(check_scenario(library(), entry)))):
        return {"version": now, "remarks": _mistakes(problems, plays=True)}
    return {"version": now}


def _mistakes(problems: Sequence[Problem], *, plays: bool) -> str:
    excerpts = [excerpt(problem) for problem in problems[:MOST_SHOWN]]
    context = {"problems": problems, "excerpts": excerpts, "plays": plays}
    return render_to_string("studio/mistakes.html", context)


def excerpt(problem: Problem) -> dict[str, Any]:
    """A problem with its line, cut at its column."""
    try:
        with Path(problem.file).open("rb") as file:
            data = file.read(syntax.MAX_BYTES)
    except OSError:
        data = b""
    text = decode_text(data, "replace")
    line = "".join(text.splitlines()[problem.line - 1 : problem.line])
    at = problem.column - 1
    return {
        "problem": problem,
        "name": Path(problem.file).name,
        "before": line[:at][-100:],
        "here": line[at : at + 1] or " ",
        "after": line[at + 1 : at + 100],
    }
