"""The base of everything read from a file, and the step from pydantic's errors to problems."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, ClassVar, Self, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from simulator.scenario.codes import Cause, Code
from simulator.scenario.problems import Path, Problem, ScenarioError, quoted, unknown
from simulator.scenario.yaml.document import Document
from simulator.scenario.yaml.levels import blame
from simulator.scenario.yaml.repairs import TIGHT_DASH, missing_colon

_RUN_ON = re.compile(r"[\w.-]+(?: *[=;:] *| +)[{\[]")
"""A name with no colon, which has run on into its value."""


class KeyMistake(ValueError):
    """A record's own check, pointing at one of its keys."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(cause)
        self.key = key


class Record(BaseModel):
    """The docstring under a field describes that key to authors, in their editor."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)
    key_word: ClassVar[str] = "key"

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, data: Any) -> Any:
        if data is None:
            return {}
        if isinstance(data, Record):
            return data
        known = cls.written_keys()
        if not isinstance(data, dict):
            raise PydanticCustomError("record_type", "needs keys", {"keys": known})
        tidy: dict[str, Any] = {}
        for key, value in data.items():
            name = key.lower()
            if name not in known:
                # pydantic reports an unknown key with its value alone, so the advice rides there.
                tidy[key] = _mistyped(key, known) or cls._unknown_key(key, value, known)
            elif name in tidy:
                cause = f"duplicate key {quoted(key)}, in another case; keep one"
                raise KeyMistake(key, Cause(cause, Code.DUPLICATE_KEY))
            else:
                tidy[name] = value
        return tidy

    @classmethod
    def _unknown_key(cls, key: str, value: Any, known: list[str]) -> Cause:
        return unknown(cls.key_word, key, known)

    @classmethod
    def written_keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @classmethod
    def keys_holding(cls, *kinds: Any) -> set[str]:
        """Its fields with one of these types. Once read, a duration looks like any count."""
        wanted = [*kinds, *(kind | None for kind in kinds)]
        hints = get_type_hints(cls, include_extras=True)
        return {name for name in cls.model_fields if hints[name] in wanted}

    def given(self) -> dict[str, Any]:
        """The fields that were written, whatever their value."""
        fields = type(self).model_fields
        return {name: getattr(self, name) for name in fields if name in self.model_fields_set}

    def updated(self, other: "Record") -> Self:
        """A copy with the other's written fields laid over this one's."""
        return self.model_copy(update=other.given())


def _mistyped(text: str, known: list[str]) -> Cause | None:
    """With no colon, `expect {outcome: correct}` is still YAML: its key is `expect {outcome`."""
    if text.startswith("-"):
        return TIGHT_DASH
    cause = missing_colon(text)
    return cause if cause and cause.suggestion in known else None


R = TypeVar("R", bound=Record)
T = TypeVar("T")


def parse(kind: type[R], document: Document) -> R:
    """The document as a record of that kind, or a ScenarioError with all that is wrong."""
    return blaming_levels(partial(validated, kind), document)


def blaming_levels(read: Callable[[Document], T], document: Document) -> T:
    """What `read` gives. Where one misplaced line causes its problems, that line is the problem."""
    try:
        return read(document)
    except ScenarioError as error:
        raise ScenarioError(blame(document, error.problems, read, field_names())) from None


def field_names(kind: type[Record] = Record) -> set[str]:
    """Every key of that kind of record, and of the kinds that are based on it."""
    return set(kind.written_keys()).union(*map(field_names, kind.__subclasses__()))


def validated(kind: type[R], document: Document) -> R:
    problems: list[Problem] = list(document.problems)
    if document.data is None:
        raise ScenarioError(problems or [document.problem((), "the file is empty")])
    try:
        record = kind.model_validate(document.data)
    except ValidationError as error:
        found = causes(error, partial=document.partial)
        placed = (document.problem(path, cause, key=key) for path, cause, key in found)
        problems += [problem for problem in placed if problem.line not in document.patched]
    if problems:
        raise ScenarioError(problems)
    return record


def causes(error: ValidationError, *, partial: bool = False) -> Iterator[tuple[Path, str, bool]]:
    """Each mistake's path, its cause, and whether the key is at fault rather than the value."""
    details = error.errors(include_url=False)
    if partial:  # only what is wrong in itself, whatever the skipped lines held
        details = [
            d
            for d in details
            if d["type"] in ("extra_forbidden", "value_error") and isinstance(d["input"], str)
        ]
    advice = {
        (d["loc"][:-1], Cause.of(d["input"]).suggestion)
        for d in details
        if d["type"] == "extra_forbidden"
    }
    for detail in details:
        # A misspelt key is one mistake, not an unknown key and a missing one.
        place = detail["loc"]
        if detail["type"] != "missing" or (place[:-1], place[-1]) not in advice:
            yield _cause(detail)


def _cause(detail: ErrorDetails) -> tuple[Path, str, bool]:
    path = tuple(part for part in detail["loc"] if not str(part).startswith(("<", "[key]")))
    for depth, part in enumerate(path, start=1):
        if isinstance(part, str) and _RUN_ON.match(part) and (typo := missing_colon(part)):
            return path[:depth], typo, True
    field = next((quoted(part) for part in reversed(path) if isinstance(part, str)), "the file")
    if path and isinstance(path[-1], int):
        field = f"each entry of {field}"
    mistake = detail.get("ctx", {}).get("error")
    match detail["type"]:
        case "extra_forbidden":
            return path, Cause.of(detail["input"]), True
        case "missing":
            return path[:-1], f"{field} is missing", True
        case "value_error" if isinstance(mistake, KeyMistake):
            return (*path, mistake.key), Cause.of(mistake), True
        case "value_error":
            # A message with a code is a whole sentence. A plain one follows the field's name.
            said = Cause.of(mistake)
            is_whole = said.code is not Code.OTHER or said.startswith(field)
            cause = said if is_whole else f"{field} {said}"
            return path, cause, "[key]" in detail["loc"]
        case "record_type" | "model_type" | "dict_type" | "mapping_type":
            cause = f"{field} needs keys with values, each written 'key: value'"
            return path, cause + _reshaping(detail), False
        case "tuple_type":
            return path, f"{field} needs a list, each entry starting with '- '", False
        case _:
            return path, f"{field}: {detail['msg']}", False


def _reshaping(detail: ErrorDetails) -> str:
    """The way from what was written to keys with values."""
    given, keys = detail["input"], detail.get("ctx", {}).get("keys", [])
    if isinstance(given, str) and re.match(r"\w+:(?!//)\S", given):
        return "; put a space after the colon"
    if isinstance(given, str) and (typo := _mistyped(given, keys)):
        return f"; {typo}"
    if isinstance(given, str) and re.match(r"\w+ *[=;]", given):
        return f"; {missing_colon(given)}"
    if isinstance(given, list) and keys:
        return "; it is not a list, so take out each '- '"
    if isinstance(given, list):
        return "; it is not a list, so write each entry's name as a key, with no '- '"
    return f"; its keys are {', '.join(keys[:12])}{', ...' if keys[12:] else ''}" if keys else ""
