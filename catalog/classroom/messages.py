"""What a socket may send. Anything else is refused, with the reason."""

import re
from string import ascii_uppercase
from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from catalog.classroom import rules
from catalog.core.errors import Refusal

Number = Annotated[int, Field(ge=0, lt=2**53)]
Typed = Annotated[str, StringConstraints(strip_whitespace=True)]


class SocketMessage(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)

    ref: Number | None = None
    """Repeated in the answer, so that the sender knows which message that is to."""


class _Referenced(SocketMessage):
    model_config = ConfigDict(extra="ignore")


class Pong(SocketMessage):
    type: Literal["pong"]
    token: Number


class Sync(SocketMessage):
    type: Literal["sync"]


class SyncClock(SocketMessage):
    type: Literal["clock"]


class Playing(SocketMessage):
    type: Literal["playing"]
    on: bool


class CastVote(SocketMessage):
    type: Literal["vote"]
    poll: Number
    choice: Number


class Show(SocketMessage):
    type: Literal["show"]
    address: str


class AskStep(SocketMessage):
    type: Literal["ask_step"]
    step: Number


class AskSection(SocketMessage):
    type: Literal["ask_section"]
    section: Number


class Ask(SocketMessage):
    type: Literal["ask"]
    question: Typed
    choices: list[Typed]
    right: Number | None = None

    @model_validator(mode="after")
    def _can_be_asked(self) -> Self:
        """A person typed this, so each refusal is a sentence for the form."""
        _check_typed("The question", self.question, rules.QUESTION_LENGTH)
        if not 2 <= len(self.choices) <= rules.CHOICES:
            raise ValueError(f"A poll needs 2 to {rules.CHOICES} choices that are not blank.")
        for letter, choice in zip(ascii_uppercase, self.choices, strict=False):
            _check_typed(f"Choice {letter}", choice, rules.CHOICE_LENGTH)
        if self.right is not None and self.right >= len(self.choices):
            raise ValueError("The right answer must be one of the choices.")
        return self


def _check_typed(name: str, text: str, limit: int) -> None:
    if not text:
        raise ValueError(f"{name} is blank.")
    if len(text) > limit:
        raise ValueError(f"{name} has {len(text):,} characters, and may have {limit}.")
    if re.search(r"[\x00-\x08\x0b-\x1f\x7f]", text):
        raise ValueError(f"{name} holds a control character. Type it again, without pasting.")


class PollAction(SocketMessage):
    type: Literal["close", "tally", "reveal", "again", "dismiss"]
    poll: Number


class End(SocketMessage):
    type: Literal["end"]


Command = Show | AskStep | AskSection | Ask | PollAction | End
Incoming = Pong | Sync | SyncClock | Playing | CastVote | Command
_READER: TypeAdapter[Incoming] = TypeAdapter(Annotated[Incoming, Field(discriminator="type")])


def read(text: str | None) -> Incoming:
    if text is None:
        raise Refusal("A message must be JSON text, not binary.", code="malformed")
    try:
        return _READER.validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "value_error":
            raise Refusal(str(first["ctx"]["error"]), code="malformed") from None
        where = ".".join(map(str, first["loc"][1:])) or "message"
        raise Refusal(f"{where[:60]}: {first['msg'][:240]}", code="malformed") from None


def ref_in(text: str | None) -> int | None:
    """The `ref` of a message that may be wrong in every other way."""
    try:
        return _Referenced.model_validate_json(text or "").ref
    except ValidationError:
        return None
