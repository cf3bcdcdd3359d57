"""A card's code listing. A trailing `#@ KIND [ACTOR] [> TARGET]` says which events light a line."""

from dataclasses import dataclass

from simulator.scenario.problems import quoted, unknown
from simulator.scenario.teaching import EVENT_KINDS

KINDS = (*EVENT_KINDS, "error")


@dataclass(frozen=True)
class Annotation:
    kind: str
    actor: str = ""
    target: str = ""


@dataclass(frozen=True)
class ListingLine:
    code: str
    annotations: tuple[Annotation, ...]


def read_listing(text: str) -> tuple[ListingLine, ...]:
    """Raises ValueError for an annotation that cannot be read."""
    parts = (line.partition("#@") for line in text.rstrip().split("\n"))
    return tuple(
        ListingLine(
            code.rstrip(),
            tuple(_annotation(annotation) for annotation in annotations.split(",") if annotations),
        )
        for code, _, annotations in parts
    )


def _annotation(text: str) -> Annotation:
    subject, _, target = text.partition(">")
    words = subject.split()
    if len(words) not in (1, 2):
        raise ValueError(f"write the listing's mark {quoted(text)} as KIND [ACTOR] [> TARGET]")
    if words[0] not in KINDS:
        raise ValueError(unknown("kind of event in the listing", words[0], KINDS))
    return Annotation(words[0], "".join(words[1:]), target.strip())
