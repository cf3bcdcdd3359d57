"""Which format a file is in, from its content alone. A reader needs evidence to take one."""

from types import ModuleType
from typing import Any, NamedTuple

from simulator.engine.trace import Trace
from simulator.recordings import fields as f
from simulator.recordings.decoding import decode, head, json_values
from simulator.recordings.formats import (
    atif,
    chat,
    claude_code,
    codex,
    download,
    envelopes,
    gemini_cli,
    langfuse,
    mini_swe,
    otlp,
    pi,
    pydantic_ai,
    react,
    real_trials,
    responses,
)
from simulator.recordings.record import Log, RecordingError
from simulator.recordings.unsupported import refuse_known
from simulator.recordings.wrappers import conversations


class LogFormat(NamedTuple):
    name: str
    title: str
    reader: ModuleType | None = None
    """With `matches` and `read`, for a format that marks its records as its own. The others are
    told apart as plain messages, spans or text, once none of these has matched."""


_FORMATS = (
    LogFormat("openai_chat", "OpenAI chat messages"),
    LogFormat("openai_responses", "OpenAI Responses items"),
    LogFormat("anthropic_messages", "Anthropic messages"),
    LogFormat("gemini_contents", "Gemini API contents"),
    LogFormat("langchain", "LangChain or LangGraph messages"),
    LogFormat("claude_code", "Claude Code JSONL", claude_code),
    LogFormat("codex", "Codex JSONL", codex),
    LogFormat("gemini_cli", "Gemini CLI JSON", gemini_cli),
    LogFormat("pi", "pi or OpenClaw JSONL", pi),
    LogFormat("pydantic_ai", "pydantic-ai messages", pydantic_ai),
    LogFormat("react_text", "Thought / Action / Observation text (ReAct, LangChain)"),
    LogFormat("otlp_genai", "OTLP JSON with GenAI attributes"),
    LogFormat("otlp_openinference", "OTLP JSON with OpenInference attributes"),
    LogFormat("langfuse", "Langfuse observations", langfuse),
    LogFormat("atif", "ATIF"),
    LogFormat("mini_swe_agent", "mini-swe-agent"),
    LogFormat("loopwalk", "Loopwalk's own downloads"),
    LogFormat(real_trials.KIND, "Loopwalk's recordings of a real model"),
)
FORMATS = {each.name: each.title for each in _FORMATS}
_READERS = [each.reader for each in _FORMATS if each.reader]
_SUPPORTED = f"Supported formats: {'; '.join(FORMATS.values())}."


def read(data: bytes, notes: list[str]) -> Log | Trace | real_trials.RecordedTrials:
    text = decode(data)
    # Searching every value for every format takes half a minute, where reading a log takes seconds.
    if (start := head(text)) and not _shows_a_format(start):
        raise RecordingError(
            "this is not a transcript in a known format: its start holds no message or span. "
            + _SUPPORTED
        )
    damage, broken = list[str](), ""
    try:
        values = json_values(text, damage)
    except RecordingError as error:
        values, broken = [], str(error)
    if found := _from_json(values):
        notes += damage
        if damage and isinstance(found, Log):
            found.short = True
        return found
    if not (values and text.lstrip().startswith("{")):
        refuse_known([], text)
        if found := react.read(text):
            return found
    raise RecordingError(f"{broken or 'this is not a transcript in a known format.'} {_SUPPORTED}")


def _shows_a_format(start: str) -> bool:
    try:
        return bool(_from_json(json_values(start, [])) or react.read(start))
    except RecordingError:  # it may be the cut's doing, so the whole file decides
        return True


def _from_json(values: list[Any]) -> Log | Trace | real_trials.RecordedTrials | None:
    lines = [line for value in values for line in f.objects(value)]
    if real_trials.matches(lines):
        return real_trials.read(lines)
    if download.matches(lines):
        return download.read(lines)
    wrapped = [f.objects(value) for line in lines[:1] for value in line.values()]
    for records in (lines, *wrapped) if len(lines) == 1 else (lines,):
        if reader := next((each for each in _READERS if each.matches(records)), None):
            recording: Log = reader.read(records)
            return recording
    inner = (each for line in lines for value in line.values() for each in f.objects(value))
    if trajectories := [*filter(atif.matches, lines)] or [*filter(atif.matches, inner)]:
        recording = atif.read(trajectories[0])
        if trajectories[1:]:
            recording.notes.append("The file holds several trajectories; the first was imported.")
        return recording
    refuse_known(lines)
    return _from_spans_or_messages(values)


def _from_spans_or_messages(values: list[Any]) -> Log | None:
    found = list(envelopes.find(values))
    if any(span.kind or span.has_usage for span in found):
        return otlp.read(found)
    if run := conversations(values, notes := list[str]()):
        reader = next((each for each in (mini_swe, responses) if each.matches(run)), chat)
        recording: Log = reader.read(run)
        recording.notes[:0] = notes
        return recording
    if found:
        raise RecordingError(
            "these are spans, but none has GenAI or OpenInference attributes. Add either "
            "instrumentation to the model's client, and export the spans again."
        )
    return None
