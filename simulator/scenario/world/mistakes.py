"""The mistakes that would keep a program from running rightly in a world."""

from collections.abc import Iterator

from simulator.scenario.problems import Mistake, unknown
from simulator.scenario.world.decisions import DECISION, REASON, named, reads
from simulator.scenario.world.outline import Outline
from simulator.scenario.world.rows import written_out

_NOBODY = "which no tool returns and the task does not name"


def check_outline(outline: Outline) -> Iterator[Mistake]:
    world = outline.world
    for source in outline.stuck:
        fact = next(fact for fact in source.takes if fact not in outline.found)
        yield ("tools", source.name, "parameters"), f"{source.name} takes '{fact}', {_NOBODY}"
    seen = {*outline.found, *named(world.policy), *(f for s in outline.stuck for f in s.gives)}
    for index, row in enumerate(world.rules):
        for rule in written_out([row]):
            for fact in (fact for fact in reads(rule) if fact not in seen):
                yield ("rules", index), f"no agent can learn '{fact}', {_NOBODY}"
            if DECISION in rule.so and REASON not in rule.so:
                yield ("rules", index), "a rule that gives a decision needs a 'reason' too"
            if (name := rule.so.get(DECISION)) and name not in world.decisions:
                yield ("rules", index), unknown("decision", name, world.decisions)
            seen.update(rule.so)
    if world.route_by and world.route_by not in outline.given:
        yield ("route_by",), f"the task must name ${world.route_by}"
