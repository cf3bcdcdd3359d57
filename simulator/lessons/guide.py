"""guide.yaml: where a newcomer begins, and what leads them to a pattern."""

from collections.abc import Iterator
from typing import Self

from pydantic import model_validator

from simulator.scenario import values as v
from simulator.scenario.files import File
from simulator.scenario.problems import Path
from simulator.scenario.record import KeyMistake, Record


class GuideAnswer(Record):
    text: v.Filled
    """The reader's answer."""
    why: v.Text = ""
    """Why it leads where it does."""
    suggests: v.Names = ()
    """The patterns that it leads to."""
    ask: v.Text = ""
    """The question that it leads to, in place of patterns."""
    answers: tuple["GuideAnswer", ...] = ()
    """The answers to that question."""

    @model_validator(mode="after")
    def _leads_somewhere(self) -> Self:
        if bool(self.suggests) == bool(self.ask and self.answers):
            raise KeyMistake("text", "an answer needs either 'suggests', or 'ask' with 'answers'")
        return self


class Showcase(Record):
    """The words around the home page's player, which shows the pattern to begin with."""

    about: v.Filled
    """What the agent is doing."""
    switch: v.Filled
    """The label of the switch to its first failure."""


class Guide(File):
    begin_with: v.Name
    """The pattern that a newcomer sees first."""
    ask: v.Filled
    """The first of the questions that choose a pattern."""
    answers: tuple[GuideAnswer, ...]
    """The answers to it."""
    showcase: Showcase | None = None
    """The words around the home page's player."""
    core: v.Names = ()
    """The patterns that the home page leads with."""
    synonyms: tuple[v.Texts, ...] = ()
    """Groups of phrases, any of which a search takes for the others."""

    def slugs(self) -> Iterator[tuple[Path, str]]:
        """Every scenario that it names, and where."""
        yield ("begin_with",), self.begin_with
        yield from ((("core",), slug) for slug in self.core)
        pending: list[tuple[Path, Guide | GuideAnswer]] = [((), self)]
        for path, question in pending:
            for index, answer in enumerate(question.answers):
                pending.append(((*path, "answers", index), answer))
                yield from (((*path, "answers", index, "suggests"), s) for s in answer.suggests)
