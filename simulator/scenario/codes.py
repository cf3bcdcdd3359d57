"""What kind of mistake a message reports, so that no program has to read its English."""

from enum import StrEnum, auto
from typing import Self


class Code(StrEnum):
    OTHER = auto()
    """Any plain message. A mistake needs a code only once a program must tell it apart."""

    # Names
    UNKNOWN_NAME = auto()
    BAD_NAME = auto()
    UNUSED_AGENT = auto()
    CYCLE = auto()
    NO_TASK = auto()

    # YAML
    ANCHOR = auto()
    DUPLICATE_KEY = auto()
    TAB = auto()
    FENCE = auto()
    FALSE_SPACE = auto()
    FIRST_INDENTED = auto()
    WIDE_COLON = auto()
    OPEN_BRACKET = auto()
    TYPO = auto()
    """A colon, a dash or an indentation whose remedy is known."""
    BAD_VALUE = auto()
    """Any other syntax error that lies in the value on its line."""


class Cause(str):
    """A message with its facts attached. It is text, so it goes wherever a plain message does."""

    code: Code
    kind: str
    """What the subject was meant to name, such as "tool"."""
    subject: str
    """The name at fault, as it was typed."""
    suggestion: str
    """The name that was probably meant, if there is one."""

    def __new__(
        cls,
        message: str,
        code: Code = Code.OTHER,
        *,
        kind: str = "",
        subject: str = "",
        suggestion: str = "",
    ) -> Self:
        cause = super().__new__(cls, message)
        cause.code, cause.kind, cause.subject, cause.suggestion = code, kind, subject, suggestion
        return cause

    @classmethod
    def of(cls, reported: object) -> "Cause":
        """The cause in a message, or in an exception raised with one."""
        if isinstance(reported, Exception) and len(reported.args) == 1:
            reported = reported.args[0]
        return reported if isinstance(reported, Cause) else cls(str(reported))

    def with_advice(self, advice: str, code: Code | None = None) -> "Cause":
        """Use this rather than `+`, which gives plain text."""
        return Cause(
            f"{self} ({advice})",
            code or self.code,
            kind=self.kind,
            subject=self.subject,
            suggestion=self.suggestion,
        )
