"""Where things are, in a checkout and when installed."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent
INSTALLED = (_PACKAGE / "bundled").is_dir()
ROOT = _PACKAGE / "bundled" if INSTALLED else _PACKAGE.parent

SCENARIOS = ROOT / "scenarios"
TEMPLATES = ROOT / "templates"
STATIC = ROOT / "static"
DOCS = ROOT / "docs"
EXAMPLES = ROOT / "examples"
DATABASE = "loopwalk.sqlite3"
"""Its name in the data folder."""


def data_folder() -> Path:
    """Where Loopwalk keeps what it generates."""
    if chosen := os.environ.get("LOOPWALK_DATA"):
        return Path(chosen).expanduser().resolve()
    return platformdirs.user_data_path("loopwalk", False) if INSTALLED else ROOT / ".loopwalk"


def scenario_folders() -> list[Path]:
    """The shipped folder, then each in LOOPWALK_SCENARIOS."""
    added = os.environ.get("LOOPWALK_SCENARIOS", "").split(os.pathsep)
    return list(dict.fromkeys([SCENARIOS, *(Path(a).expanduser().resolve() for a in added if a)]))
