"""A general pattern in a world, such as `voting@pharmacy`, as a scenario with three runs."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from simulator.programs import bad_days
from simulator.programs.bad_days import BadDay, Story
from simulator.programs.shipped import ShippedProgram, sources
from simulator.scenario.files import RunDefinition
from simulator.scenario.problems import ScenarioError
from simulator.scenario.scenario import Scenario
from simulator.scenario.world.outline import Outline

_MOST_DAYS_TRIED = 6
_NONE_NEEDED = "no case here depends on any one look-up"
_NONE_MENDED = "no day was found here on which it fails and its fix mends that"
_NONE_SWAYED = "no two cases here differ in one looked-up fact that changes the decision"


class GeneralPattern(NamedTuple):
    title: str
    """The title of its normal run."""
    takeaway: str
    """The takeaway of its normal run. It must be true in any world."""
    bad_days: Callable[[Outline], Iterator[BadDay]]
    no_bad_day: str = ""
    """The reason to give if `bad_days` proposes none."""


PATTERNS = {
    "react": GeneralPattern(
        "The loop at work",
        "The model chose each step, one at a time, and every call read the whole conversation "
        "again. That came to {input_tokens} input tokens and {wall_clock}.",
        bad_days.retry_storm,
        _NONE_NEEDED,
    ),
    "retrieval": GeneralPattern(
        "Fetch, then answer",
        "Code did the fetching, so no model call was spent on choosing a look-up. It fetches "
        "whether or not the case needs it. This took {wall_clock} and cost {cost}.",
        bad_days.empty_result,
        _NONE_NEEDED,
    ),
    "prompt-chain": GeneralPattern(
        "Extract, decide, write",
        "Each link had one small job, and only the first read the records. "
        "The links wait for each other, so their times add up to {wall_clock}.",
        bad_days.carried_error,
        _NONE_SWAYED,
    ),
    "router": GeneralPattern(
        "Straight to the right desk",
        "One short call chose the desk, which has only the tools for its kind of request. "
        "With that call, the run took {wall_clock} and cost {cost}.",
        bad_days.misroute,
        "every desk here has all the look-ups that any case needs",
    ),
    "handoff": GeneralPattern(
        "Passed along",
        "No agent was in charge: whoever held the conversation chose the next step, and the last "
        "answered. A transfer is a model call too, and the run cost {cost}.",
        bad_days.baggage,
        "no case here needs two look-ups",
    ),
    "fan-out": GeneralPattern(
        "A checker for each source",
        "Code fixed the parts beforehand, and started each wave of them together. A wave takes as "
        "long as its slowest part, and every part is paid for: {wall_clock} and {cost}.",
        bad_days.straggler,
        "there is nothing to look up here",
    ),
    "orchestrator-workers": GeneralPattern(
        "Split, brief, decide",
        "The lead chose which workers the case needed. A worker sees only its brief, and the lead "
        "sees only reports. This took {wall_clock} and cost {cost}.",
        bad_days.lossy_report,
        _NONE_NEEDED,
    ),
    "voting": GeneralPattern(
        "Three votes, one answer",
        "The three voters read the same records at the same time, so the vote costs three "
        "decisions and takes as long as one. This took {wall_clock} and cost {cost}.",
        bad_days.shared_error,
        _NONE_SWAYED,
    ),
    "evaluator-optimizer": GeneralPattern(
        "Draft, review, act",
        "Nothing is done until a second model agrees. On a good day the review changes nothing, "
        "and is still paid for: this took {wall_clock} and cost {cost}.",
        bad_days.never_good_enough,
    ),
    "human-approval": GeneralPattern(
        "A gate before every action",
        "Code holds any action but an escalation until a person agrees. A case with no such action "
        "does not wait. This one took {wall_clock}.",
        bad_days.done_twice,
        "no case here leads to an action, so the person is never asked",
    ),
}
"""By catalog slug, in the catalog's order."""


def why_unsupported(pattern: str, outline: Outline) -> str:
    """Nothing, if the pattern can run in the world."""
    if pattern == "router" and len(outline.kinds) < 2:
        return "A router needs kinds of request to choose between, and this task has only one."
    return ""


def load_pair(pattern: str, world: Scenario, outline: Outline) -> Scenario:
    """`world` and `outline` are from `load_world`. Raises ScenarioError if it is unsupported."""
    if reason := why_unsupported(pattern, outline):
        cause = f"{reason} Set 'route_by' to a fact of the task that differs between cases."
        raise ScenarioError([world.document.problem(("route_by",), cause)])
    general = PATTERNS[pattern]
    program = ShippedProgram(pattern.replace("-", "_"), outline, world.default_model)
    docstring = ast.get_docstring(ast.parse(sources(program.name)[program.name])) or ""
    name, _, summary = docstring.partition(": ")
    normal = RunDefinition(title=general.title, takeaway=general.takeaway)
    pair = replace(
        world,
        slug=f"{pattern}@{world.slug}",
        title=f"{name}: {world.title}",
        summary=summary[0].upper() + summary[1:],
        pattern=pattern,
        runs={"normal": normal},
        programs={"normal": program},
    )
    days = list(islice(general.bad_days(outline), _MOST_DAYS_TRIED))
    for day in days:
        runs = {day.failure.name: _run("failure", day.failure, day)}
        runs[day.fix.name] = _run("fix", day.fix, day, extends=day.failure.name)
        programs = {day.failure.name: program, day.fix.name: replace(program, fixed=True)}
        tried = replace(pair, runs={**pair.runs, **runs}, programs={**pair.programs, **programs})
        failed, fixed = (each.measure(tried.setup(run)) for run, each in programs.items())
        saves = not day.saves or getattr(fixed, day.saves) < getattr(failed, day.saves)
        if saves and (failed.outcome, fixed.outcome) == (day.failure.outcome, day.fix.outcome):
            return tried
    cause = _NONE_MENDED if days else general.no_bad_day
    takeaway = f"{general.takeaway} Its usual failure is not shown, because {cause}."
    return replace(pair, runs={"normal": RunDefinition(title=general.title, takeaway=takeaway)})


def _run(kind: str, story: Story, day: BadDay, extends: str | None = None) -> RunDefinition:
    told = {"kind": kind, "title": story.title, "takeaway": story.takeaway}
    trouble = {"faults": day.fault, "harness": {"case": day.case}}
    return RunDefinition.model_validate(told | ({"extends": extends} if extends else trouble))
