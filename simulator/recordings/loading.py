"""From a file's bytes to a Replay that the player can show."""

import re
from dataclasses import replace
from pathlib import Path, PurePath

from simulator.engine.trace import Trace
from simulator.metering.figures import counted
from simulator.playback.narration import narrate
from simulator.playback.replay import LogScenario, LogSource, Replay
from simulator.recordings import detection
from simulator.recordings.audit import audit, gaps
from simulator.recordings.builder import build
from simulator.recordings.contexts import EXACT_CHARACTERS
from simulator.recordings.decoding import MAX_BYTES, decode
from simulator.recordings.findings import findings
from simulator.recordings.formats.claude_agents import sub_agent_files
from simulator.recordings.formats.real_trials import KIND, RecordedTrials
from simulator.recordings.record import USER, Log, RecordingError, Reply, Told
from simulator.scenario.actors import Agent, Tool
from simulator.scenario.files import RunDefinition
from simulator.scenario.problems import printable, quoted
from simulator.scenario.yaml.document import Document
from simulator.text import NotText, decode_text

RUN = "recorded"
MAX_CALLS = 20_000
"""Model calls and tool calls together."""
MAX_ITEMS = 100_000
_LONGEST_TASK = 300
_COMMAND = re.compile(r"<command-message>[^<]*</command-message>|</?command-(?:name|args)>")
"""What Claude Code wraps round a slash command."""


def load(data: bytes, name: str = "recording", slug: str = "recording") -> Replay:
    """`name` is the file's, and only titles the page. Raises RecordingError."""
    notes: list[str] = []
    try:
        found = detection.read(data, notes)
        if isinstance(found, RecordedTrials):
            return _first_trial(found, slug, notes)
        if isinstance(found, Trace):
            recording, trace = Log("loopwalk"), found
            _check_size(len(trace.model_calls) + len(trace.tool_calls), len(trace.events))
        else:
            recording, trace = found, _built(found)
        kind = recording.format
        remarks = tuple(dict.fromkeys((*notes, *recording.notes, *gaps(trace, recording))))
        origin = LogSource(kind, detection.FORMATS[kind], remarks, findings(trace))
    except RecursionError:
        raise RecordingError("the JSON is nested too deeply to read.") from None
    scenario = _stand_in(trace, printable(PurePath(name).name)[:100], slug, origin)
    steps = narrate(trace, (), 0)
    played = Replay(scenario, RUN, scenario.setup(RUN), trace, steps, "", origin=origin)
    scenario.replays[RUN] = played
    return played


def load_file(path: Path) -> Replay:
    """With the sub-agents' files that Claude Code keeps beside a session. May raise OSError."""
    data = _start_of(path)
    if others := sub_agent_files(path, data):
        texts = [decode(data)]
        for other in others:
            if sum(map(len, texts)) <= MAX_BYTES:
                texts.append(_sub_agent_text(other))
        data = "\n".join(texts).encode()
    return load(data, path.name)


def _first_trial(found: RecordedTrials, slug: str, notes: list[str]) -> Replay:
    """Each trial is a run of its scenario."""
    measured, traces = found.measurement, [trace for trace, _ in found.runs.values()]
    calls = sum(len(trace.model_calls) + len(trace.tool_calls) for trace in traces)
    _check_size(calls, sum(len(trace.events) for trace in traces))
    stopped = measured.stopped and f"The measuring stopped early. {measured.stopped}"
    tokens = counted(sum(trace.totals.tokens for trace in traces), "token")
    if any(trace.provenance.tokens == "estimated" for trace in traces):
        tokens = f"about {tokens}"
    remarks = tuple(filter(None, (*notes, stopped, f"The whole recording took {tokens}.")))
    source = LogSource(KIND, detection.FORMATS[KIND], remarks, ())
    scenario = replace(
        _stand_in(traces[0], printable(measured.title)[:200], slug, source),
        summary=f"Recorded with the real model {measured.model}. {measured.about}"[:600].strip(),
        runs={name: RunDefinition() for name in found.runs},
        measurement=measured,
    )
    for name, (trace, steps) in found.runs.items():
        origin = replace(source, findings=findings(trace))
        setup = _stand_in(trace, "", slug, source).setup(RUN)
        scenario.replays[name] = Replay(scenario, name, setup, trace, steps, "", origin=origin)
    return scenario.replays[scenario.default_run]


def _sub_agent_text(path: Path) -> str:
    try:
        return decode_text(_start_of(path), final=False)
    except NotText as error:
        raise RecordingError(
            f"line {error.line:,} of the sub-agent's file {quoted(path.name)} is {error}. "
            "Save it as UTF-8."
        ) from None


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _check_size(calls: int, items: int) -> None:
    for number, limit, what in ((calls, MAX_CALLS, "call"), (items, MAX_ITEMS, "message")):
        if number > limit:
            raise RecordingError(
                f"the file has {counted(number, what)}, over the limit of {limit:,}. "
                "Import a part of it."
            )


def _built(recording: Log) -> Trace:
    replies = [item for item in recording.items if isinstance(item, Reply)]
    if not any(reply.by_model or reply.calls for reply in replies):
        title = detection.FORMATS[recording.format]
        failures = [i.text for i in recording.items if isinstance(i, Told) and i.kind == "failure"]
        cause = f" Its last request failed: {quoted(failures[-1])}." if failures else ""
        raise RecordingError(f"this looks like {title}, but it has no model call to replay.{cause}")
    _check_size(sum(1 + len(reply.calls) for reply in replies), len(recording.items))
    if sum(len(item.text) for item in recording.items) >= EXACT_CHARACTERS:
        recording.notes.append("The file is large, so long texts were sized from samples of them.")
    # The reader's own names for lanes cannot be the person's, but a file's can.
    for item in recording.items:
        item.agent = _lane(item.agent)
    delegates = {call: _lane(agent) for call, agent in recording.delegates.items()}
    return audit(recording, build(replace(recording, delegates=delegates)))


def _lane(agent: str) -> str:
    return f"{agent}-agent" if agent == USER else agent


def _stand_in(trace: Trace, title: str, slug: str, origin: LogSource) -> LogScenario:
    task = _COMMAND.sub("", trace.events[0].text).strip()
    agents = [actor for actor in trace.actors[1:] if actor.role != "tool"]
    return LogScenario(
        slug=slug,
        title=title,
        summary=f"A recorded run, read from {origin.title}.",
        task=task if len(task) <= _LONGEST_TASK else f"{task[:_LONGEST_TASK].rstrip()}…",
        user=trace.events[0].actor,
        world=None,
        world_title=None,
        card=None,
        pattern=None,
        models={call.model: call.profile for call in trace.model_calls},
        default_model="",
        tools={actor.name: Tool() for actor in trace.actors if actor.role == "tool"},
        agents={actor.name: Agent() for actor in agents},
        runs={RUN: RunDefinition(title="The recording")},
        document=Document(title, None),
    )
