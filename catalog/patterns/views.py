"""Three ways to find a pattern: by its name, by the task in hand, and by what went wrong."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from catalog.content.library import library
from catalog.core.page_cache import cacheable
from catalog.patterns.cards import TRAITS, CatalogCard
from catalog.patterns.contents import Contents, Family, load_contents
from catalog.patterns.search import Query, respelt
from simulator.lessons.course import course
from simulator.lessons.guide import GuideAnswer

FILTERS = ("q", "trait", "family")
_MOST_READINGS = 6


@require_safe
@cacheable
def index(request: HttpRequest) -> HttpResponse:
    text, trait, family = (request.GET.get(key, "")[:200] for key in FILTERS)
    contents = load_contents()
    query = Query(text, contents.guide.synonyms if contents.guide else ())
    matching, families = _matching(contents, query), contents.families()

    def kept(cards: list[CatalogCard]) -> list[CatalogCard]:
        return [c for c in cards if c.scenario.slug in matching and c.matches("", trait)]

    shown = {
        name: Family(kept(each.cards), kept(each.examples))
        for name, each in families.items()
        if family in ("", name)
    }
    found = sum(len(each.cards) + len(each.examples) for each in shown.values())
    context = {
        "query": text,
        "trait": trait,
        "family": family,
        "traits": {name: label for name, (label, _) in TRAITS.items()},
        "family_names": list(families),
        "families": [
            (name, [(card, card.alias_for(text)) for card in each.cards], each.examples)
            for name, each in shown.items()
            if each.cards or each.examples
        ],
        "found": found,
        "unfiltered": len(matching),
        "problems": contents.problems,
    }
    if not matching:
        names = " ".join(each.words for each in contents.cards.values())
        spelling = respelt(text, names)
        context["spelling"] = _matching(contents, Query(spelling)) and spelling
        context["readings"] = _readings(query)[:_MOST_READINGS]
    return render(request, "patterns/patterns.html", context)


def _matching(contents: Contents, query: Query) -> set[str]:
    """By name, or failing that by anything that a reference card says."""
    cards = contents.cards.items()
    named = {slug for slug, each in cards if query.finds(each.words)}
    return named or {slug for slug, each in cards if query.finds(_full_text(each))}


def _full_text(card: CatalogCard) -> str:
    modes = [failure.run.mast or "" for failure, _ in card.failures]
    if not (said := card.scenario.card):
        return " ".join([card.words, *modes])
    return " ".join(
        [card.words, *modes, said.problem, said.failure, said.mitigation, *said.use_when]
    )


def _readings(query: Query) -> list[tuple[str, str]]:
    """Lessons and entries of the glossary, for a word that is no pattern's."""
    lessons = course(library())
    return [
        (f"Glossary: {name}", f"{reverse('glossary')}#{slugify(name)}")
        for name, term in lessons.terms.items()
        if query.finds(" ".join((name, *term.also)))
    ] + [
        (f"Lesson: {lesson.file.title}", reverse("lesson", args=[lesson.slug]))
        for lesson in lessons.for_students
        if query.finds(f"{lesson.file.title} {lesson.file.summary}")
    ]


@require_safe
@cacheable
def chooser(request: HttpRequest) -> HttpResponse:
    contents = load_contents()
    answers = contents.guide and _answers(contents.guide.answers, contents.cards)
    question = contents.guide and answers and {"ask": contents.guide.ask, "answers": answers}
    context = {"question": question, "problems": contents.problems}
    return render(request, "patterns/chooser.html", context)


def _answers(
    answers: tuple[GuideAnswer, ...], cards: dict[str, CatalogCard]
) -> list[dict[str, Any]]:
    """Without those that lead only to patterns that this course leaves out."""
    branches = [
        dict(answer)
        | {
            "suggests": [cards[slug] for slug in answer.suggests if slug in cards],
            "answers": _answers(answer.answers, cards),
        }
        for answer in answers
    ]
    return [branch for branch in branches if branch["suggests"] or branch["answers"]]


@require_safe
@cacheable
def failures(request: HttpRequest) -> HttpResponse:
    contents = load_contents()
    families = {
        name: cards
        for name, family in contents.families().items()
        if (cards := [each for each in family.cards if each.scenario.card and each.failures])
    }
    context = {"families": families, "problems": contents.problems}
    return render(request, "patterns/failures.html", context)
