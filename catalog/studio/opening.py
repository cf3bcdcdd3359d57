"""A file that is opened or dropped on the studio: YAML to edit, or a log to play."""

import re
from pathlib import PurePath

from catalog.core.errors import Refusal
from catalog.studio import logs, options
from simulator.recordings import RecordingError
from simulator.recordings.decoding import MAX_BYTES
from simulator.scenario.problems import ScenarioError, quoted
from simulator.scenario.yaml import syntax
from simulator.text import decode_text

_OUR_KEY = r"""["']?(?:agents|decisions)["']? *:"""
_YAML = re.compile(rf"^{_OUR_KEY}", re.MULTILINE | re.IGNORECASE)


def as_log(data: bytes, name: str, network: str) -> str | None:
    """The slug to play it at, or None if it is for the editor. Its content decides first."""
    start = decode_text(data[: options.MAX_BYTES], "replace")
    if _YAML.search(start) and len(data) <= syntax.MAX_BYTES:
        return None
    try:
        return logs.hold(data, name, network)
    except RecordingError as error:
        if name.lower().endswith((".yaml", ".yml")) or re.search(_OUR_KEY, start):
            return None
        status = 413 if len(data) > MAX_BYTES else 422
        raise Refusal(f"{quoted(name)} was not opened: {error}", status) from None


def as_text(data: bytes, name: str) -> str:
    """Mistakes in the YAML are for the editor to mark."""
    if len(data) > options.MAX_BYTES:
        raise Refusal(f"{quoted(name)} is over the studio's {options.MAX_BYTES:,} bytes.", 413)
    try:
        return syntax.decode(data, name)
    except ScenarioError as error:
        raise Refusal(f"That file was not opened. {error}.", 422) from None


def file_name(typed: str) -> str:
    """A name that is safe to save under, and that a scenario folder would not hide."""
    stem = re.sub(r"[\x00-\x20\x7f<>:\"/\\|?*~]+", "-", PurePath(typed).stem).strip("-.")
    return f"{stem[:64] or 'my-scenario'}.yaml"
