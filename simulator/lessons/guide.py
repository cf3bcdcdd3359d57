"""guide.yaml: where a newcomer begins, and what leads them to a pattern."""

from collections.abc import Iterator
from typing import Self

from pydantic import model_validator

from simulator.scenario import values as v
from simulator.scenario.files import File
from simulator.scenario.problems import Path
from simulator.scenario.record import KeyMistake, Record


class Answer(Record):
    text: v.Filled
    why: v.Text = ""
    suggests: v.Names = ()
    ask: v.Text = ""
    answers: tuple["Answer", ...] = ()

    @model_validator(mode="after")
    def _leads_somewhere(self) -> Self:
        if bool(self.suggests) == bool(self.ask and self.answers):
            raise KeyMistake("text", "an answer needs either 'suggests', or 'ask' with 'answers'")
        return self


class Showcase(Record):
    """The words around the home page's player, which shows the pattern to begin with."""

    about: v.Filled
    switch: v.Filled
    """The label of the switch to its first failure."""


class Guide(File):
    begin_with: v.Name
    ask: v.Filled
    answers: tuple[Answer, ...]
    showcase: Showcase | None = None
    core: v.Names = ()
    """The patterns that the home page leads with."""
    synonyms: tuple[v.Texts, ...] = ()
    """Groups of phrases, any of which a search takes for the others."""

    def slugs(self) -> Iterator[tuple[Path, str]]:
        """Every scenario that it names, and where."""
        yield ("begin_with",), self.begin_with
        yield from ((("core",), slug) for slug in self.core)
        pending: list[tuple[Path, Guide | Answer]] = [((), self)]
        for path, question in pending:
            for index, answer in enumerate(question.answers):
                pending.append(((*path, "answers", index), answer))
                yield from (((*path, "answers", index, "suggests"), s) for s in answer.suggests)
