"""The stages through which program code passes its work, as runs show them."""

from dataclasses import dataclass
from itertools import groupby

from simulator.engine.trace import Event, Trace

Key = tuple[str, bool]
"""A name, and whether it is a tool's: a tool and an agent may share one."""


@dataclass(eq=False)
class Stage:
    """What the code sets going in one turn."""

    code: str
    members: list[Key]
    after: "Stage | None"
    """What it followed the first time, unless it came first."""


class Flow:
    """Empty until it follows a run. With `of_tools`, calls are stages as well as asks."""

    def __init__(self, trace: Trace, *, of_tools: bool = False) -> None:
        self.stages: list[Stage] = []
        self.stage_of: dict[tuple[str, Key], Stage] = {}
        self.jumps: dict[tuple[Stage | None, Stage], bool] = {}
        """Every other move from stage to stage, and whether it goes back."""
        self.calls_after: dict[tuple[str, str], Stage | None] = {}
        """Where each of the code's tools is first called."""
        self.hands_off_after: dict[str, Stage | None] = {}
        self._of_tools = of_tools
        coded = {actor.name for actor in trace.actors if actor.role == "code"}
        # Where code asks other code, nobody could tell whose a gate was.
        asks = (link for link in trace.links if link.move == "ask")
        self._coded = coded - {link.source for link in asks if link.target in coded}
        self._links = {(link.source, link.target, link.move) for link in trace.links}

    def has_gate(self, stage: Stage) -> bool:
        """Whether the code gathers, decides or goes on after this stage."""
        return len(stage.members) > 1 or stage in (
            *(other.after for other in self.stages),
            *(start for start, _ in self.jumps),
            *self.calls_after.values(),
            *self.hands_off_after.values(),
        )

    def follow(self, trace: Trace, *, only_loops: bool = False) -> None:
        """Another run may order the same stages differently, so from one take `only_loops`."""
        passed: dict[str, list[Stage]] = {code: [] for code in self._coded}
        for (kind, actor), grouped in groupby(trace.events, lambda e: (e.kind, e.actor)):
            if kind not in ("request", "act", "handoff"):
                continue
            events = list(grouped)
            if actor in passed:
                last = passed[actor][-1] if passed[actor] else None
                if kind == "handoff":
                    self.hands_off_after.setdefault(actor, last)
                elif stage := self._stage(actor, events, last):
                    is_loop = stage in passed[actor]
                    # That a program asks one agent twice in another case is no part of its shape.
                    is_shape = is_loop and not (trace.conversations and stage is last)
                    if stage.after is not last and (is_shape or not only_loops):
                        self.jumps.setdefault((last, stage), is_loop)
                    passed[actor].append(stage)
            # Code that is asked again starts again.
            passed |= {event.peer: [] for event in events if event.peer in passed}

    def _stage(self, code: str, actions: list[Event], last: Stage | None) -> Stage | None:
        members: list[Key] = []
        for event in actions:
            name, move = (event.tool, "call") if event.tool else (event.peer, "ask")
            if (code, name, move) not in self._links:
                continue
            if event.tool and not self._of_tools:
                self.calls_after.setdefault((code, name), last)
            else:
                members.append((name, bool(event.tool)))
        if not members:
            return None
        known = (self.stage_of[code, key] for key in members if (code, key) in self.stage_of)
        if not (stage := next(known, None)):
            self.stages.append(stage := Stage(code, [], last))
        for key in members:
            if (code, key) not in self.stage_of:
                self.stage_of[code, key] = stage
                stage.members.append(key)
        return stage
