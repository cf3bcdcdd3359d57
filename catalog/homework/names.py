"""The order in which people expect names. A database's own order differs from one to the next."""

import re
import unicodedata

_SPELT_OUT = str.maketrans({"æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "\u0131": "i", "ŋ": "n"})
_STRUCK_THROUGH = re.compile(r"LATIN SMALL LETTER (\w) WITH ")
_APOSTROPHES = "'\u2019\u02bb\u02bc"


def sort_key(name: str) -> tuple[list[tuple[str, int]], str]:
    """Åsa is among the As and Łukasz among the Ls, and s9 comes before s10."""
    runs = re.findall(r"(\D*)(\d*)", plain(name))
    return [(letters, int(digits or -1)) for letters, digits in runs], _folded(name)


def plain(name: str) -> str:
    """Its words in small letters, with no accents or punctuation."""
    return " ".join(re.findall(r"[^\W_]+", "".join(map(_plain_letter, _folded(name)))))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKD", name).casefold().translate(_SPELT_OUT)


def _plain_letter(sign: str) -> str:
    if unicodedata.combining(sign) or sign in _APOSTROPHES:
        return ""
    # Unicode does not take ø, ł or đ apart as it does å.
    struck = _STRUCK_THROUGH.match(unicodedata.name(sign, ""))
    return struck[1].lower() if struck else sign
