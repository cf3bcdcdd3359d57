"""A JSON Lines file of requests."""

import json
from collections.abc import Iterator
from pathlib import Path

from simulator.metering.requests import RequestError, count_request
from simulator.text import NotText, decode_text


class RequestFileError(ValueError):
    """Its message is `FILE:LINE: cause`, or `FILE: cause` if the file cannot be opened."""


def count_file(path: Path) -> list[int]:
    """The input tokens of each request in the file."""
    return [tokens for _, tokens in counted(path)]


def counted(path: Path) -> Iterator[tuple[object, int]]:
    """Each request in the file, parsed, and its input tokens."""
    # Not splitlines(): a JSON string may hold U+2028 as it is.
    for number, line in enumerate(_read(path).split("\n"), start=1):
        # Files joined end to end keep their byte order marks.
        if not (line := line.lstrip("\ufeff")).strip():
            continue
        try:
            request = _parse(line)
            yield request, count_request(request)
        except RequestError as error:
            raise RequestFileError(f"{path}:{number}: {error}") from None
        except RecursionError:
            raise RequestFileError(f"{path}:{number}: the request is nested too deeply") from None


def _parse(line: str) -> object:
    try:
        return json.loads(line)
    except json.JSONDecodeError as error:
        raise RequestError(
            f"not JSON at column {error.colno} ({error.msg.removesuffix(' at')}). "
            "Put each whole request on one line."
        ) from None
    except ValueError:
        raise RequestError("a number has too many digits") from None


def _read(path: Path) -> str:
    try:
        return decode_text(path.read_bytes())
    except OSError as error:
        raise RequestFileError(f"{path}: {error.strerror}") from None
    except NotText as error:
        raise RequestFileError(f"{path}:{error.line}: {error}. Save the file as UTF-8.") from None
