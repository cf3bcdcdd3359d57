"""What there is to browse: the scenarios' cards, in families, and the guide to them."""

from dataclasses import dataclass

from catalog.content.library import library
from catalog.core import paths
from catalog.patterns.cards import CatalogCard, card
from simulator.lessons.guide import Guide
from simulator.scenario.loader import read_file
from simulator.scenario.problems import Problem, ScenarioError
from simulator.scenario.record import parse


@dataclass(frozen=True)
class Contents:
    cards: dict[str, CatalogCard]
    """Of every scenario that is listed, by slug."""
    guide: Guide | None
    """Missing if its file has problems."""
    problems: list[Problem]

    @property
    def patterns(self) -> list[CatalogCard]:
        return [each for each in self.cards.values() if each.scenario.card]

    def families(self) -> dict[str, "Family"]:
        families: dict[str, Family] = {}
        for each in self.cards.values():
            pattern = self.cards.get(each.scenario.pattern or "", each).scenario
            name = pattern.card.family if pattern.card else "Other scenarios"
            family = families.setdefault(name, Family([], []))
            is_example = pattern is not each.scenario and pattern.card
            (family.examples if is_example else family.cards).append(each)
        return families


@dataclass(frozen=True)
class Family:
    cards: list[CatalogCard]
    examples: list[CatalogCard]


def load_contents() -> Contents:
    cards = {each.slug: card(each, opening) for each, opening in library().catalog().items()}
    problems = library().load_problems()
    try:
        return Contents(cards, parse(Guide, read_file(paths.SCENARIOS / "guide.yaml")), problems)
    except ScenarioError as error:
        return Contents(cards, None, [*problems, *error.problems])
