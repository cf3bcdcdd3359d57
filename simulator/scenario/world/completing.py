"""What every world with `decisions` is given: tools that check their arguments, and conditions."""

from collections.abc import Iterator

from simulator.scenario.actors import Tool
from simulator.scenario.files import WorldFile
from simulator.scenario.world.conditions import Condition
from simulator.scenario.world.fields import Test
from simulator.scenario.world.outline import LookUp, Outline
from simulator.scenario.world.rows import AnswerRow

FLAKY, OUTAGE, SLIPS = "flaky", "outage", "slips"
DOWN = "503 Service Unavailable"


def completed(outline: Outline) -> WorldFile:
    """A condition of the world's own takes the place of the usual one of that name."""
    tools = dict(outline.tools)
    for source in outline.sources:
        tools[source.name] = tools[source.name].updated(
            Tool.model_construct(answers=tuple(_argument_checks(source)))
        )
    conditions = {**dict(_usual_conditions(outline)), **outline.world.conditions}
    changes = {"tools": tools, "conditions": conditions, "slips": outline.slips}
    return outline.world.model_copy(update=changes)


def _argument_checks(source: LookUp) -> Iterator[AnswerRow]:
    for fact in source.takes:
        absent = Test(f"args.{fact}", "unknown")
        yield AnswerRow.model_construct(when=(absent,), error=f"400 Bad Request: no {fact}")
    for fact in source.takes:
        another = Test(f"args.{fact}", "is", (f"${{{fact}}}",), negated=True)
        yield AnswerRow.model_construct(when=(another,), error="404 Not Found")


def _usual_conditions(outline: Outline) -> Iterator[tuple[str, Condition]]:
    if outline.sources:
        flaky = {
            "title": "Flaky sources",
            "description": "Three in ten attempts to look something up fail, each by chance.",
            "faults": [{"tool": s.name, "error": DOWN, "rate": "30%"} for s in outline.sources],
        }
        yield FLAKY, Condition.model_validate(flaky)
    if needed := next(filter(None, map(outline.needed, outline.truths.values())), None):
        source = needed[-1].name
        outage = {
            "title": "An outage",
            "description": f"{source} is down for good. A case that needs it must go to a person.",
            "faults": {"tool": source, "error": DOWN},
        }
        yield OUTAGE, Condition.model_validate(outage)
    slips = {
        "title": "A model that slips",
        "description": "One time in five, a model draws the wrong conclusion from the right facts.",
        "assumes": "The rate is not measured. Models slip independently of each other, which "
        "flatters a vote or a review, and code and people never slip.",
        "harness": {"slip_rate": "20%"},
        "trials": 300,
    }
    yield SLIPS, Condition.model_validate(slips)
