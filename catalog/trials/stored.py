"""Results of trials that outlast a process: those that ship, and those in the data folder.

Each is filed under a digest of all that it rests on, so a stale one is never found.
"""

import hashlib
import json
import logging
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.core.cache.backends.filebased import FileBasedCache
from pydantic import TypeAdapter

import catalog
import simulator
from catalog.core import paths
from simulator.playback.trials.tally import Tally

SHIPPED = Path(__file__).with_name("shipped_results.json")
MOST_RECORDS = 2000
"""In the data folder, at under 1 kB each."""
_ABOVE_TRIALS = ("checks", "exercises", "lessons", "recordings")
"""Packages of the simulator that its layers forbid a trial to import."""
_READS_A_DAY = ("trials/records.py", "trials/changed_run.py", "player/lab/query.py")

logger = logging.getLogger(__name__)


class DayTally(NamedTuple):
    """What one day's trials came to."""

    tally: Tally
    effect: str = ""
    """UNTESTED or UNCHANGED, if a bad day's trials were the same as the good day's."""


UNTESTED, UNCHANGED = "untested", "unchanged"

_results = TypeAdapter(list[DayTally])


def digest(texts: Iterable[str]) -> str:
    """It ignores how lines end, which differs between checkouts."""
    lines = [text.splitlines() for text in texts]
    return hashlib.sha256(json.dumps(lines).encode()).hexdigest()[:16]


@cache
def code_digest() -> str:
    """Of the code that plays a trial."""
    root, site = (Path(package.__path__[0]) for package in (simulator, catalog))
    files = [p for p in root.rglob("*.py") if p.relative_to(root).parts[0] not in _ABOVE_TRIALS]
    files += [*(paths.STATIC / "workshop").rglob("*.py"), *(site / name for name in _READS_A_DAY)]
    vocabularies = [hashlib.sha256(path.read_bytes()).hexdigest() for path in root.rglob("*.gz")]
    return digest(sorted([*(path.read_text("utf-8") for path in files), *vocabularies]))


def load(key: str) -> list[DayTally] | None:
    stored = _shipped().get(key)
    try:
        stored = stored or _folder().get(f"{code_digest()}-{key}")
    except OSError:  # `save` reports what is wrong with the folder
        return None
    except Exception as error:  # a damaged file can raise anything as it is unpickled
        logger.warning("A stored result could not be read, so it is played again: %s", error)
    return _results.validate_python(stored) if stored else None


def save(key: str, results: list[DayTally]) -> None:
    try:
        _folder().set(f"{code_digest()}-{key}", _results.dump_python(results, mode="json"), None)
    except OSError as error:
        logger.warning("A result could not be stored, so a restart will lose it: %s", error)


def as_shipped(results: Mapping[str, list[DayTally]]) -> str:
    """The text of the shipped file, with a line for each record so that a change reads well."""
    lines = [f'"{key}": {_results.dump_json(each).decode()}' for key, each in results.items()]
    return "{\n" + ",\n".join([f'"code": "{code_digest()}"', *lines]) + "\n}\n"


@cache
def _shipped() -> dict[str, object]:
    shipped: dict[str, object] = json.loads(SHIPPED.read_text("utf-8"))
    return shipped if shipped["code"] == code_digest() else {}


def _folder() -> FileBasedCache:
    options = {"OPTIONS": {"MAX_ENTRIES": MOST_RECORDS, "CULL_FREQUENCY": 10}}
    return FileBasedCache(str(paths.data_folder() / "results"), options)
