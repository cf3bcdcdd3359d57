"""From bytes to text, and from text to JSON values, whatever saved or cut the file."""

import json
import re
from typing import Any

from pydantic_core import from_json

from simulator.metering.figures import counted
from simulator.recordings.record import RecordingError
from simulator.text import NotText, decode_text

MAX_BYTES = 50_000_000

_LARGE = 5_000_000
_HEAD = re.compile(r'(?:(?:[^",}\]\n]++|"(?:[^"\\]++|\\.)*+")*+[,}\]\n]){100000}+')
"""As far as the 100,000th comma, closing bracket or line end that is not in a string."""
_HOLE = re.compile(rb"\A\0{4,}")
"""What a writer leaves at the start of a log that was emptied while it had it open."""
_PACKED = {b"\x1f\x8b": "gzip", b"PK\x03\x04": "zip", b"\x28\xb5\x2f\xfd": "Zstandard"}
# Between values: space, and the code fences and comment lines that come with pasting.
_GAP = re.compile(r"(?:[\s\ufeff\x1a]++|(?:```|#|//)[^\n]*+)*+")
_WHOLE_LINE = re.compile(r'^\{ ?".*\},?[ \t]*$', re.MULTILINE)
# NaN is not JSON, but Python's writers emit it.
_JSON = json.JSONDecoder(strict=False, parse_constant=lambda _: None)


def decode(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise RecordingError(
            f"the file is over the limit of {MAX_BYTES // 1_000_000} MB. Import a part of it."
        )
    if packing := next((name for mark, name in _PACKED.items() if data.startswith(mark)), None):
        raise RecordingError(f"this is a {packing} archive. Unpack it first.")
    try:
        text = decode_text(_HOLE.sub(b"", data), final=False)
    except NotText as error:
        raise RecordingError(
            f"line {error.line:,} is {error}: the file is in another encoding, is damaged, or is "
            "not text. Save it as UTF-8."
        ) from None
    if not text or text.isspace():
        raise RecordingError("the file is empty.")
    return text


def head(text: str) -> str | None:
    """The start of a large text that has very many values. None for any other text."""
    found = _HEAD.match(text) if len(text) > _LARGE else None
    return found[0] if found else None


def json_values(text: str, notes: list[str]) -> list[Any]:
    """One JSON document, several in a row, or one a line. None at all for other text."""
    values: list[Any] = []
    at = _skip(text, 0)
    opens = text.startswith(("{", "["), at)
    try:
        while at < len(text) and (opens or values):
            value, end = _JSON.raw_decode(text, at)
            values.append(value)
            at = _skip(text, end)
    except json.JSONDecodeError as error:
        if values and not _WHOLE_LINE.search(text):
            notes.append(f"Line {error.lineno:,} is cut off or not JSON; the rest was imported.")
            return values
        several = "\n" in text[at:].rstrip() and not text.startswith("[", at)
        if values or (several and _WHOLE_LINE.search(text)):
            return _lines(text, notes)
        return _cut_document(text[at:], error, notes)
    except ValueError:
        raise RecordingError("the JSON holds a number with too many digits.") from None
    return values or (_lines(text, notes) if _WHOLE_LINE.search(text) else [])


def _skip(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _lines(text: str, notes: list[str]) -> list[Any]:
    values, bad, last = [], [], 0
    for number, line in enumerate(text.split("\n"), start=1):
        if (start := _skip(line, 0)) < len(line):
            last = number
            try:
                values.append(_JSON.raw_decode(line, start)[0])
            except ValueError:
                bad.append(number)
    if bad[-1:] == [last]:
        notes.append(f"The last line ({bad.pop():,}) is cut off; the rest was imported.")
    if bad:
        notes.append(f"Left out {counted(len(bad), 'line')} of broken JSON, from line {bad[0]:,}.")
    return values


def _cut_document(text: str, error: json.JSONDecodeError, notes: list[str]) -> list[Any]:
    try:
        value = from_json(text.rstrip().encode(errors="replace"), allow_partial=True)
    except ValueError:
        value = None
    at_the_end = "\n" not in error.doc[error.pos :].rstrip() and (
        error.msg.startswith("Unterminated") or len(error.doc[error.pos :].rstrip()) < 8
    )
    if not value or not at_the_end:
        raise RecordingError(
            f"the JSON is broken at line {error.lineno:,}, column {error.colno:,}: {error.msg}."
        )
    notes.append(f"The file is cut off at line {error.lineno:,}; the rest was imported.")
    return [value]
