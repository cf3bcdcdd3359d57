"""From a spec to its run, with this site's content."""

from collections.abc import Iterable
from functools import lru_cache

from catalog.content.library import library, pairs_in
from simulator.exercises.ladder import ladder
from simulator.programs.dispatch import RunAPI
from simulator.programs.spec import BadSpec, RunSpec, start
from simulator.scenario.problems import quoted


def build(spec: RunSpec) -> RunAPI:
    """A draft or a share may go at any time, so only its world is offered, for "Edit and run"."""
    if spec.exercise or spec.condition:
        return ladder(library()).start(spec)
    entry = library().get(spec.scenario)
    if entry is None:
        pairs = pairs_in(spec.scenario.partition("@")[2]) if "@" in spec.scenario else ()
        entry = next((pair.entry for pair in pairs if pair.slug == spec.scenario), None)
    if entry is None:
        raise BadSpec(library().why_unknown(spec.scenario))
    if entry.scenario is None:
        raise BadSpec(f"the scenario {quoted(spec.scenario)} has mistakes in it")
    return start(spec, entry.scenario)


def check(specs: Iterable[RunSpec]) -> None:
    """Raises BadSpec if one cannot be built. A class opens the same ones, with other seeds."""
    with library().pinned():
        for spec in specs:
            seed = None if spec.seed is None else 1
            _check(spec.model_copy(update={"seed": seed}), library().version())


@lru_cache(maxsize=500)
def _check(spec: RunSpec, content_version: int) -> None:
    build(spec)
