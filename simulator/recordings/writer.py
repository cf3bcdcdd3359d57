"""A recording as a scenario file: checked, replayed and ready to narrate."""

import re
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

import yaml

from simulator.engine import simulate
from simulator.engine.state import STEP_LIMIT
from simulator.engine.trace import NOT_JUDGED, Trace
from simulator.metering.figures import counted, plain
from simulator.playback.captions import caption
from simulator.playback.replay import Replay
from simulator.recordings import fields as f
from simulator.recordings.builder import BY_PROGRAM
from simulator.recordings.contexts import UNSEEN
from simulator.recordings.fields import Json
from simulator.recordings.record import RecordingError
from simulator.recordings.scripting import PERSON, Names, Scripts
from simulator.recordings.secrets import Secret, find_secrets
from simulator.scenario import loader
from simulator.scenario.actors import CODE, HUMAN
from simulator.scenario.files import MAX_AGENTS, MAX_TOOLS
from simulator.scenario.problems import ScenarioError, printable
from simulator.scenario.yaml import document
from simulator.scenario.yaml.syntax import MAX_BYTES

_CUTS = (100_000, 8000, 2000, 500)
"""Characters kept of each text: the first of these with which the file fits."""
_FAST_DUMPER: Any = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_NO_WINDOW = 100_000_000
_HEADING = """\
# Written from a recording. The replies and results are the real ones; the figures are simulated.
# To narrate it, rewrite the steps at the end and add a takeaway. Every call is marked optional:
# take that off, and give the turn that relies on the result a `needs`, to make it react to faults.
"""


@dataclass(frozen=True)
class Written:
    text: str
    notes: tuple[str, ...]
    """Where the scenario departs from the recording."""
    secrets: tuple[Secret, ...]


class _TooLarge(Exception):
    pass


def write_scenario(played: Replay, folders: Sequence[Path], most_bytes: int = MAX_BYTES) -> Written:
    """As much of the run as fits in a scenario of that size. `folders` have the shared models."""
    trace, cause = played.trace, "its first turn does not fit"
    for limit in _limits(trace):
        for longest in _CUTS:
            draft = _Draft(played, limit, longest, folders, most_bytes)
            try:
                if text := draft.finish():
                    return Written(text, tuple(draft.notes), tuple(find_secrets(text)))
                break
            except _TooLarge:
                cause = "its first turn is too large"
            except ScenarioError as error:
                cause = error.problems[0].cause
                break
    raise RecordingError(f"no scenario can be written: {cause}. {_room(most_bytes)}.")


def _room(most_bytes: int) -> str:
    return (
        f"There is room for {STEP_LIMIT:,} events, {MAX_AGENTS} agents, {MAX_TOOLS} tools "
        f"and {most_bytes:,} bytes"
    )


def _limits(trace: Trace) -> Iterator[int]:
    """Ever smaller numbers of events to keep, each ending just before a model call."""
    ends = sorted({call.event for call in trace.model_calls[1:]} | {len(trace.events)})
    most = STEP_LIMIT - 2
    while fitting := [end for end in ends if end <= most]:
        yield fitting[-1]
        most = fitting[-1] * 4 // 5


class _Draft:
    def __init__(
        self, played: Replay, limit: int, longest: int, folders: Sequence[Path], most_bytes: int
    ) -> None:
        self.notes: list[str] = []
        self._most_bytes = most_bytes
        self._played, self._trace, self._folders = played, played.trace, folders
        self._limit, self._longest, self._cuts = limit, longest, 0
        whole = limit == len(played.trace.events)
        self._calls = [c for c in played.trace.model_calls if whole or c.event < limit]
        self._attempts = [c for c in played.trace.tool_calls if whole or c.event < limit]
        self._scripts = Scripts(played.trace, limit, self._cut)
        self._models: Json = {}
        self._model_names = Names()

    def finish(self) -> str:
        """The file's text; empty if its run has too many events."""
        data = self._scenario()
        run = data["runs"]["recorded"]
        again = self._replayed(data)
        if again.ending == "context_window":
            run["harness"] = {"context_window": _NO_WINDOW}
            self.notes.append("The scenario lifts the context window, which this run would fill.")
            again = self._replayed(data)
        if len(again.model_calls) > len(self._calls) > 0 and again.outcome == "no_answer":
            run["harness"] = {**run.get("harness", {}), "max_turns": len(self._calls)}
            self.notes.append("The script has no final reply, so max_turns ends the run.")
            again = self._replayed(data)
        if again.ending == "step_limit":
            return ""
        totals = again.totals
        run["expect"] = {"model_calls": totals.model_calls, "tool_calls": totals.tool_calls}
        run["steps"] = list(_steps(again))
        self._compare(again)
        return self._text(data)

    def _text(self, data: Json) -> str:
        """The notes go in the file too, since it outlives the page or terminal that shows them."""
        notes = "".join(f"# {' '.join(printable(note).split())}\n" for note in self.notes)
        text = _HEADING + notes + _dump(data)
        if len(text.encode()) > self._most_bytes:
            raise _TooLarge
        return text

    def _cut(self, text: str) -> str:
        if len(text) > self._longest:
            self._cuts += 1
            text = f"{text[: self._longest]}\n[{len(text) - self._longest:,} more characters]"
        return printable(text)

    def _replayed(self, data: Json) -> Trace:
        source = document.read(self._text(data), "scenario.yaml")
        return simulate(loader.load(source, "recording", self._folders).setup("recorded"))

    def _compare(self, again: Trace) -> None:
        if self._limit < len(self._trace.events):
            self.notes.append(
                f"{_room(self._most_bytes)}, so the scenario has the first {len(self._calls):,} "
                f"of the recording's {counted(len(self._trace.model_calls), 'model call')}."
            )
        if self._cuts:
            cuts = counted(self._cuts, "long text")
            self.notes.append(f"To fit the file, {cuts} keep only {self._longest:,} characters.")
        made, wanted = again.totals, (len(self._calls), len(self._attempts))
        if (made.model_calls, made.tool_calls) != wanted:
            self.notes.append(
                f"The scenario makes {made.model_calls:,} model and {made.tool_calls:,} tool calls "
                f"where the recording has {wanted[0]:,} and {wanted[1]:,}: the rest were made, "
                "or prevented, by a harness that a script cannot stand for."
            )

    def _scenario(self) -> Json:
        scripts, trace = self._scripts, self._trace
        turns = scripts.data()
        agents = {scripts.agents[name]: self._agent(name, each) for name, each in turns.items()}
        for name in scripts.agents.values():  # asked, but the recording ends before it speaks
            if name not in (scripts.user, scripts.person):
                agents.setdefault(name, {"model": CODE, "script": [{"say": "(No reply.)"}]})
        endings = [script[-1] for script in turns.values()] or [{}]
        last = endings[-1 if trace.events[-1].rule == BY_PROGRAM else 0]
        if "say" in last and trace.judged and trace.outcome != "no_answer":
            last["outcome"] = trace.outcome
        elif "say" in last:
            last["outcome"] = NOT_JUDGED
            self.notes.append("The answer is not judged until you change its outcome.")
        run: Json = {"kind": "normal", "title": "As recorded"}
        return {
            "format": 1,
            "title": self._played.scenario.title,
            "summary": self._played.scenario.summary,
            "task": scripts.task.strip() or "(The recording does not include the request.)",
            "user": scripts.user,
            **({"models": self._models} if self._models else {}),
            "tools": {name: self._tool(tool) for tool, name in scripts.tools.items()},
            "agents": agents,
            "runs": {"recorded": run | ({"faults": scripts.faults} if scripts.faults else {})},
        }

    def _agent(self, name: str, script: list[Json]) -> Json:
        first = next((call for call in self._calls if call.agent == name), None)
        if first is None:
            people = [PERSON, *(a.name for a in self._trace.actors if a.role == "person")]
            return {"model": HUMAN if name in people else CODE, "script": script}
        agent: Json = {"model": self._model(first.model, first.profile)}
        blocks = first.prompt.blocks
        if system := "\n\n".join(b.message.text for b in blocks if b.kind == "system"):
            agent["system"] = self._cut(system)
        if unseen := sum(block.tokens for block in blocks if block.message.text == UNSEEN):
            agent["system_padding"] = min(unseen, _NO_WINDOW // 2)
        return agent | {"script": script}

    def _model(self, name: str, profile: Any) -> str:
        shared, _ = loader.shared_models(self._folders)
        default = loader.recommended_model(self._folders)
        if name in shared:
            return name
        if profile.input_price.is_nan() or profile.output_price.is_nan():
            note = f"{name or 'The model'} has no known price, so the scenario uses {default}."
            self.notes += [] if note in self.notes else [note]
            return default
        keys = ("input_price", "output_price", "cached_price", "cache_write_price")
        prices = {key: round(price, 12) for key in keys if (price := getattr(profile, key))}
        self._models[self._model_names[name]] = (
            {"input_price": 0, "output_price": 0}
            | prices
            | {"context_window": profile.context_window, "family": profile.family}
        )
        return self._model_names[name]

    def _tool(self, name: str) -> Json:
        tool: Json = {}
        offered = {call.agent: call.prompt.schemas for call in self._calls}.values()
        if schema := next((s for each in offered for s in each if s.name == name), None):
            tool["description"] = self._cut(schema.description)
            fields = f.get(f.parsed(schema.parameters), "properties")
            if isinstance(fields, dict) and all(isinstance(v, dict) for v in fields.values()):
                tool["parameters"] = fields
        timed = (c for c in self._attempts if c.tool == name and c.time != "unknown" and c.answered)
        if took := [max(call.end_ms - call.start_ms, 0) for call in timed]:
            tool["latency"] = f"{min(statistics.median_low(took), 86_400_000)}ms"
        return tool


def _steps(trace: Trace) -> Iterator[Json]:
    for event in trace.events:
        title, text = caption(event, trace.events[0].actor)
        yield {"title": title, "text": re.sub(r"holds [\d,]+ ", "holds {context_tokens} ", text)}


class _Dumper(_FAST_DUMPER):  # type: ignore[misc]
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _text(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
    """Only a simple word goes bare: anything else might read as a number, or hold a `#`."""
    bare = re.fullmatch(r"[A-Za-z_][\w.-]*", text)
    literal = "\n" in text and text.replace("\n", "").isprintable()
    style = None if bare else "|" if literal else '"'
    return dumper.represent_scalar("tag:yaml.org,2002:str", f.string(text), style)


def _amount(dumper: yaml.SafeDumper, amount: Decimal) -> yaml.Node:
    tag = "float" if amount % 1 else "int"
    return dumper.represent_scalar(f"tag:yaml.org,2002:{tag}", plain(amount))


_Dumper.add_representer(str, _text)
_Dumper.add_representer(Decimal, _amount)


def _dump(data: Json) -> str:
    # Unfolded, so that a key or an address is never split where a search would miss it.
    return str(yaml.dump(data, None, _Dumper, sort_keys=False, allow_unicode=True, width=10**9))
