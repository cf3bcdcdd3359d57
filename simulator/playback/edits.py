"""A student's edits of single facts: what a fact can be set to, and what an edit makes untrue."""

from dataclasses import replace

from simulator.playback.sentences import condition
from simulator.scenario.scenario import Setup
from simulator.scenario.world.facts import same
from simulator.scenario.world.fields import Test
from simulator.scenario.world.reasoner import Reasoner
from simulator.scenario.world.world import World, family


def known_values(world: World, name: str) -> list[str]:
    """Those that `possible` lists for the fact, and then any other that the files name."""
    listed = (value for test in _lists(world, name) for value in test.values)
    return list(dict.fromkeys([*listed, *world.known_values.get(family(name), ())]))


def is_choice(world: World, name: str) -> bool:
    """Whether the fact can have none but its known values."""
    return bool(_lists(world, name))


def why_impossible(world: World, name: str, value: str) -> str:
    """What the world says of the fact, if that rules the value out."""
    tests = _tests(world, name)
    if Reasoner().holds(tests, {test.name: value for test in tests}):
        return ""
    return condition(tests)


def edited_facts(setup: Setup) -> dict[str, str]:
    """Each fact that an edit has changed, with the value that the case gives it."""
    before = replace(setup, edits={}).true_facts()
    was = {name: before.get(name, "") for name in setup.edits}
    return {name: value for name, value in was.items() if not same(value, setup.edits[name] or "")}


def contradicts_case(setup: Setup) -> bool:
    """Whether an edit has changed something that the case's title may speak of.

    A case that changes no fact describes the world as it is, so it may speak of any.
    """
    if setup.case is None:
        return False
    case = setup.world.cases[setup.case]
    own, title = set(map(family, case.facts)), (case.title or "").casefold()
    return any(
        not own or family(name) in own or (was and was.casefold() in title)
        for name, was in edited_facts(setup).items()
    )


def _tests(world: World, name: str) -> tuple[Test, ...]:
    return tuple(test for test in world.possible if test.name in (name, family(name)))


def _lists(world: World, name: str) -> list[Test]:
    return [test for test in _tests(world, name) if test.kind == "is" and not test.negated]
