"""What a narrated run was given that may flatter its record, read from the run itself."""

from collections import Counter
from collections.abc import Iterator

from simulator.playback.replay import Replay


def advantages(runs: list[Replay]) -> list[list[str]]:
    """Some sentences for each run."""
    holders = Counter(tool for played in runs for tool in _tools_held(played))
    usual = {tool for tool, count in holders.items() if count > len(runs) / 2}
    return [[*_code_decides(played), *_extra_tools(played, usual)] for played in runs]


def _tools_held(played: Replay) -> list[str]:
    return [actor.name for actor in played.trace.actors if actor.role == "tool"]


def _extra_tools(played: Replay, usual: set[str]) -> Iterator[str]:
    if extra := [tool for tool in _tools_held(played) if tool not in usual]:
        yield f"Holds {'an extra tool' if len(extra) == 1 else 'extra tools'}: {', '.join(extra)}."


def _code_decides(played: Replay) -> Iterator[str]:
    """Where a model applies the rules too, code that does so may only be choosing what to fetch."""
    trace = played.trace
    conclusions = {name for rule in played.setup.world.rules for name in rule.so}
    roles = {actor.name: actor.role for actor in trace.actors}
    beliefs = trace.judgement.beliefs if trace.judgement else {}
    deciders = {
        name: roles[name]
        for name, held in beliefs.items()
        if conclusions & (held.concluded.keys() - held.seen.keys())
    }
    deeds = (c.tool for c in trace.tool_calls if c.acted and deciders.get(c.agent) == "code")
    if set(deciders.values()) == {"code"}:
        yield "Code decides, and code never slips."
    elif deed := next(deeds, None):
        yield f"Code decides whether to call {deed}."
