"""What `validate` says of a world for general patterns, once it loads."""

from collections.abc import Iterator

from simulator.checks.cases import unmet
from simulator.checks.spelling import check_spelling
from simulator.checks.swallowed import check_swallowed
from simulator.scenario.problems import Problem
from simulator.scenario.world.decisions import DECISION
from simulator.scenario.world.outline import Outline
from simulator.scenario.world.sources import Source
from simulator.scenario.yaml.document import Document


def check_world(document: Document, outline: Outline) -> Iterator[Problem]:
    written = Source(document, outline.world)
    yield from check_spelling((written,))
    yield from check_swallowed(written)
    names = [*outline.world.facts, *sorted(outline.derived)]
    failures = [
        document.problem(("cases", case, "expect", name), cause)
        for case, truth in outline.cases.items()
        for name, cause in unmet(case, outline.world.cases[case], outline.conclude(truth), names)
    ]
    yield from failures or _untried(document, outline)


def _untried(document: Document, outline: Outline) -> Iterator[Problem]:
    reached = {outline.conclude(truth).get(DECISION) for truth in outline.truths.values()}
    for name in outline.decisions:
        if name not in reached:
            cause = f"no case leads to '{name}', so no pattern is tried on it; add such a case"
            yield document.problem(("decisions", name), cause, key=True, warning=True)
