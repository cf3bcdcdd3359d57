"""The kinds of value a field can hold, each read from the text that was typed."""

import json
import re
import unicodedata
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator

from simulator.scenario.codes import Cause, Code
from simulator.scenario.problems import quoted, unknown
from simulator.scenario.yaml.document import Plain

MAX_COUNT = 1_000_000_000
MAX_DAYS = 30
MAX_DOLLARS = 1_000_000
MAX_FACTOR = 100
MAX_NAME = 64

_NUMBER = r"[+-]?(?:[1-9][0-9]{0,2}(?:[,_ \u00a0\u202f][0-9]{3})+|[0-9]+|(?=\.[0-9]))(?:\.[0-9]+)?"
_JSON_LITERAL = re.compile(r"true|false|-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?")
_UNITS = {
    spelling: ms
    for ms, spellings in {
        1: "ms msec millisecond milliseconds",
        1000: "s sec secs second seconds",
        60_000: "m min mins minute minutes",
        3_600_000: "h hr hrs hour hours",
        86_400_000: "d day days",
    }.items()
    for spelling in spellings.split()
}
_FLAGS = {"true": True, "yes": True, "on": True, "1": True}
_FLAGS |= {"false": False, "no": False, "off": False, "0": False}


Reader = TypeVar("Reader", bound=Callable[[Any], Any])
Shape = dict[str, Any]
_SCALAR = ["string", "number", "boolean"]  # an editor guesses types, as this reader does not


def accepts(shape: Shape | Callable[[Shape], Shape]) -> Callable[[Reader], Reader]:
    """Tell the JSON Schema what a reader takes. A function is given the schema of its result."""

    def mark(reader: Reader) -> Reader:
        reader.__dict__["accepts"] = shape
        return reader

    return mark


def any_case(*words: str) -> str:
    """A pattern for those words, since JSON Schema has no flag for letter case."""
    spelt = (re.sub("[a-z]", lambda m: f"[{m[0].upper()}{m[0]}]", word) for word in words)
    return f"({'|'.join(spelt)})"


def words(*names: str) -> Shape:
    """The list is what an editor offers; the pattern is what it lets pass."""
    return {
        "anyOf": [{"enum": list(names)}, {"type": "string", "pattern": f"^{any_case(*names)}$"}]
    }


def _amount(pattern: str, kind: str = "number", **bounds: int) -> Shape:
    return {"type": [kind, "string"], "pattern": f"^({pattern})$", "minimum": 0, **bounds}


def _measure(value: Any, wanted: str, units: tuple[str, ...] = ("",)) -> tuple[Decimal, str]:
    """A number that is not negative, and the unit after it."""
    if value is None or isinstance(value, dict | list):
        raise ValueError(f"needs {wanted}")
    text = str(value).strip()
    found = re.fullmatch(rf"({_NUMBER})\s*(\D*)", text) if len(text) <= 200 else None
    if not found or found[2].lower() not in units:
        curly = "; remove the curly quotes" if re.search("[“”‘’]", text) else ""
        raise ValueError(f"needs {wanted}, not {quoted(text)}{curly}")
    number = Decimal(re.sub(r"[,_\s]", "", found[1]))
    if number < 0:
        raise ValueError(f"cannot be negative, as {quoted(text)} is")
    return abs(number), found[2].lower()


def whole(least: int, most: int = MAX_COUNT, *, word: str = "") -> Callable[[Any], int | str]:
    """A reader of whole numbers in a range, or of one word that stands for no limit."""

    shape = _amount(_NUMBER, "integer", minimum=least, maximum=most)

    @accepts({"anyOf": [shape, words(word)]} if word else shape)
    def read(value: Any) -> int | str:
        if word and str(value).lower() == word:
            return word
        wanted = "a whole number" + (f" or '{word}'" if word else "")
        number, _ = _measure(value, wanted)
        if not least <= number <= most:
            raise ValueError(f"must be from {least:,} to {most:,}, not {quoted(value)}")
        # 4.000 is four thousand in much of the world, so it is not taken for four.
        if number != int(number) or re.search(r"\.\d{3}", str(value)):
            raise ValueError(f"needs {wanted}, not {quoted(value)}")
        return int(number)

    return read


@accepts(_amount(rf"0|{_NUMBER}\s*{any_case(*_UNITS)}", maximum=0) | {"examples": ["500ms", "3s"]})
def _duration(value: Any) -> int:
    if type(value) is int:  # from Python, not from a file: milliseconds already
        value = f"{value}ms"
    if value == "0":
        return 0
    number, unit = _measure(value, "a time with its unit, such as 500ms, 3s or 2min", tuple(_UNITS))
    ms = number * _UNITS[unit]
    if ms > MAX_DAYS * _UNITS["d"]:
        raise ValueError(f"must be at most {MAX_DAYS} days, not {quoted(value)}")
    if ms != int(ms):
        raise ValueError(f"must be whole milliseconds, not {quoted(value)}")
    return int(ms)


@accepts(_amount(rf"\$?\s*{_NUMBER}\s*{any_case('usd')}?", maximum=MAX_DOLLARS))
def _dollars(value: Any) -> Decimal:
    if isinstance(value, Decimal):
        value = f"{value:f}"
    bare = value.strip().removeprefix("$") if isinstance(value, str) else value
    number, _ = _measure(bare, "US dollars, such as 0.05", ("", "usd"))
    if number > MAX_DOLLARS:
        raise ValueError(f"must be at most ${MAX_DOLLARS:,}, not {quoted(value)}")
    if number != round(number, 12):
        raise ValueError(f"can have at most 12 decimal places, not {quoted(value)}")
    return number


@accepts(_amount(rf"{_NUMBER}\s*%?", maximum=1))
def _share(value: Any) -> Decimal:
    number, unit = _measure(value, "a share, such as 80% or 0.8", ("", "%"))
    share = number / 100 if unit else number
    if not 0 < share <= 1:
        raise ValueError(f"must be above 0 and at most 1 (100%), not {quoted(value)}")
    return share


@accepts(_amount(rf"{_NUMBER}\s*%?", maximum=1))
def _rate(value: Any) -> Decimal:
    number, unit = _measure(value, "a rate, such as 10% or 0.1", ("", "%"))
    rate = number / 100 if unit else number
    if rate > 1:
        raise ValueError(f"must be at most 1 (100%), not {quoted(value)}; a percentage needs its %")
    return rate


@accepts(_amount(_NUMBER, minimum=1, maximum=MAX_FACTOR))
def _factor(value: Any) -> Decimal:
    number, _ = _measure(value, "a number, such as 1.5")
    if not 1 <= number <= MAX_FACTOR:
        raise ValueError(f"must be from 1 to {MAX_FACTOR}, not {quoted(value)}")
    return number


@accepts({"type": "string", "pattern": r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$"})
def _day(value: Any) -> date:
    try:
        return date.fromisoformat(str(value))
    except ValueError:
        raise ValueError(f"needs a date, such as 2027-01-14, not {quoted(value)}") from None


@accepts({"anyOf": [{"enum": [True, False]}, _amount(any_case(*_FLAGS), "integer", maximum=1)]})
def _flag(value: Any) -> bool:
    if (flag := _FLAGS.get(str(value).strip().lower())) is None:
        raise ValueError(f"needs true or false, not {quoted(value or '')}")
    return flag


@accepts({"type": _SCALAR})
def _text(value: Any) -> str:
    if value is None:
        raise ValueError("is empty; write its text")
    if isinstance(value, dict):
        raise ValueError("needs text; quote text that holds a colon or starts with a brace")
    if isinstance(value, list):
        raise ValueError("needs text, not a list; quote text that starts with a bracket")
    return str(value)


@accepts({"type": _SCALAR, "minLength": 1})
def _filled(value: Any) -> str:
    return _text(_text(value) or None)


@accepts({"type": _SCALAR, "pattern": r"^\S+$", "maxLength": MAX_NAME})
def _name(value: Any) -> str:
    text = _text(value)
    # Hindi and Thai vowels, and accents saved apart from their letters, are marks and not \w.
    letters = text[:1] + "".join(
        "_" if unicodedata.category(sign).startswith("M") else sign
        for sign in text[1 : MAX_NAME + 1]
    )
    if not re.fullmatch(rf"\w[\w./-]{{0,{MAX_NAME - 1}}}", letters):
        cause = f"{quoted(text)} is no name; use up to {MAX_NAME} letters, digits, '_', '-' or '.'"
        raise ValueError(Cause(cause, Code.BAD_NAME, subject=text))
    return text


def _run_name(value: Any) -> str:
    """A name, which may be a pair's, such as `voting@pharmacy/normal`."""
    parts = _text(value).split("@", 1)
    return "@".join(map(_name, parts)) if all(parts) else _name(value)


def _json(value: Any) -> str:
    """JSON in written order. A number keeps its spelling, so that `89.50` can be seen as that."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_json(str(k))}: {_json(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_json, value)) + "]"
    if isinstance(value, Plain) and _JSON_LITERAL.fullmatch(value) and _is_finite(value):
        return str(value)
    return json.dumps(value, ensure_ascii=False)


def _is_finite(literal: str) -> bool:
    return literal in ("true", "false") or abs(float(literal)) < 1e300


@accepts({})
def _result(value: Any) -> str:
    return str(value) if isinstance(value, str) else _json(value)


@accepts({"type": ["object", "null"]})
def _object(value: Any) -> str:
    if not isinstance(value, dict | None):
        raise ValueError("needs names with values, such as {order: 4417}")
    return _json(value or {})


@accepts(lambda many: {"anyOf": [many, many["items"], {"type": "null"}]})
def one_or_many(value: Any) -> Any:
    if value is None:
        return ()
    return (value,) if isinstance(value, str | dict) else value


def entries(most: int, least: int = 0) -> BeforeValidator:
    """A mapping with so many entries."""
    limits = {"type": "object" if least else ["object", "null"], "maxProperties": most}

    @accepts(lambda mapping: mapping | limits)
    def check(value: Any) -> Any:
        value = {} if value is None else value
        if isinstance(value, dict) and not least <= len(value) <= most:
            raise ValueError(f"has {len(value)} entries, and takes {least} to {most}")
        return value

    return BeforeValidator(check)


def rows(most: int) -> BeforeValidator:
    """A list of at most so many, or one alone."""

    @accepts(one_or_many.__dict__["accepts"])
    def check(value: Any) -> Any:
        listed = one_or_many(value)
        if isinstance(listed, list) and len(listed) > most:
            raise ValueError(f"has {len(listed):,} entries, and takes at most {most}")
        return listed

    return BeforeValidator(check)


def choice(what: str, names: tuple[str, ...]) -> BeforeValidator:
    """One of a few words, in any letter case."""

    @accepts(words(*names))
    def read(value: Any) -> str:
        if (name := unicodedata.normalize("NFKC", _text(value)).strip().lower()) not in names:
            raise ValueError(unknown(what, str(value), names))
        return name

    return BeforeValidator(read)


Count = Annotated[int, BeforeValidator(whole(0))]
Positive = Annotated[int, BeforeValidator(whole(1))]
Duration = Annotated[int, BeforeValidator(_duration)]
"""Milliseconds."""
Dollars = Annotated[Decimal, BeforeValidator(_dollars)]
Share = Annotated[Decimal, BeforeValidator(_share)]
Rate = Annotated[Decimal, BeforeValidator(_rate)]
"""Like a share, but it can be 0."""
Factor = Annotated[Decimal, BeforeValidator(_factor)]
Day = Annotated[date, BeforeValidator(_day)]
Flag = Annotated[bool, BeforeValidator(_flag)]
Text = Annotated[str, BeforeValidator(_text)]
Filled = Annotated[str, BeforeValidator(_filled)]
Name = Annotated[str, BeforeValidator(_name)]
Texts = Annotated[tuple[Filled, ...], BeforeValidator(one_or_many)]
Names = Annotated[tuple[Name, ...], BeforeValidator(one_or_many)]
RunName = Annotated[str, BeforeValidator(_run_name)]
RunNames = Annotated[tuple[RunName, ...], BeforeValidator(one_or_many)]
Payload = Annotated[str, BeforeValidator(_result)]
"""What a tool returns: text as it is, anything else as JSON."""
JsonObject = Annotated[str, BeforeValidator(_object)]
