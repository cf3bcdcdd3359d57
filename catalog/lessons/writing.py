"""A lesson's texts as HTML, with their figures filled and their links resolved."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.safestring import SafeString

from catalog.content.links import within_course
from catalog.content.markdown import as_html, as_label, as_parts
from catalog.content.races import race_url
from catalog.lessons.glossary import Glossary
from catalog.lessons.trials import trials_address
from catalog.player.lesson_urls import address_of, opening_address
from simulator.lessons.files import Challenge, LessonQuestion
from simulator.lessons.lesson import Lesson, LessonRun
from simulator.lessons.parts import shown_parts
from simulator.lessons.prose import run_link


def challenge_folder(lesson: Lesson, challenge: Challenge) -> str:
    return reverse("challenge", args=[lesson.slug, challenge.id])


def race_address(runs: list[LessonRun]) -> str:
    return race_url(f"{run.played.scenario.slug}/{run.played.name}" for run in runs)


@dataclass(frozen=True)
class Writer:
    lesson: Lesson
    glossary: Glossary | None = None
    section: int | None = None
    """The number of the section that it writes, whose references move a player near it."""

    def paragraphs(self, text: str) -> SafeString:
        annotate = self.glossary.annotate if self.glossary else None
        return as_html(self.lesson.fill(text), self._relink, annotate, link_attributes=self._moves)

    def divided(
        self, text: str, link_attributes: Callable[[str], dict[str, str]]
    ) -> list[tuple[str | None, SafeString]]:
        return as_parts(self.lesson.fill(text), self._relink, link_attributes)

    def line(self, text: str) -> SafeString:
        filled = self.lesson.fill(text)
        return as_html(filled, self._relink, inline=True, link_attributes=self._moves)

    def question(self, question: LessonQuestion) -> dict[str, Any]:
        offered = [
            {
                # By its place in the file, so that an address keeps its meaning in any order.
                "value": str(question.choices.index(each) + 1),
                "text": as_label(self.lesson.fill(each.text, linked=False)),
                "why": self.line(each.why),
                "correct": each.correct,
            }
            for each in question.offered
        ]
        # With no glossary, whose terms must be explained in the prose that a lesson shows.
        facts = as_html(self.lesson.fill(question.on_paper), self._relink)
        return {"ask": self.line(question.ask), "offered": offered, "on_paper": facts}

    def _relink(self, href: str) -> str:
        if not (link := run_link(href)):
            return within_course(href)
        kind, target = link
        if kind == "trials":
            return str(trials_address(self.lesson, *self.lesson.linked_trials(target)))
        runs, step = self.lesson.linked(kind, target)
        if kind == "race":
            return race_address(runs)
        address = address_of(runs[0], step)
        if kind == "show" and (near := self._player_of(runs[0])):
            opening = opening_address(self.lesson, self.lesson.players[near], near)
            address = address.but(**dict(opening.open_panels))
        return str(address)

    def _moves(self, href: str) -> dict[str, str]:
        kind, target = run_link(href) or ("", "")
        name, _, step = target.partition(":")
        if kind != "show" or not (near := self._player_of(self.lesson.run_named(name))):
            return {}
        return {"data-moves": f"section-{near}"} | ({"data-to-step": ""} if step else {})

    def _player_of(self, run: LessonRun) -> int | None:
        """The nearest section whose player has this run or can switch to it; the later of two."""
        if (here := self.section) is None:
            return None
        able = []
        for number, play in self.lesson.players.items():
            own = self.lesson.run_named(play.run)
            is_same = (own.played.name, own.experiment) == (run.played.name, run.experiment)
            has_switch = "runs" in shown_parts(self.lesson.file, number)
            can_switch = has_switch and run.played.name in self.lesson.switchable(play)
            if own.played.scenario is run.played.scenario and (is_same or can_switch):
                able.append(number)
        return min(able, key=lambda number: (abs(number - here), -number), default=None)
