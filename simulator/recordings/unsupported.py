"""Logs that are recognised but not read, each with a way to get one that is."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from simulator.recordings import fields as f
from simulator.recordings.fields import Json
from simulator.recordings.record import RecordingError

_AS_SPANS = "Trace the run with OpenTelemetry, and export its spans as OTLP JSON."
_AS_MESSAGES = "Save the list of messages that was sent to the model, as JSON."
_CLAUDE_SESSION = "Use the session's file under ~/.claude/projects."
_CLINE = "a Cline or Roo Code task"
_NO_CLINE = "Its files keep tool results as plain text, so its calls cannot be counted."


@dataclass(frozen=True)
class _Format:
    name: str
    remedy: str
    keys: str = ""
    """One record has all of these. `key=pattern` also says what the value is."""
    text: str = ""
    """Or a pattern that a line of the text starts with."""
    told: str = ""
    """Or a pattern that a user's message starts with."""

    def holds(self, record: Json) -> bool:
        if self.told and record.get("role") == "user":
            return bool(re.match(self.told, f.words(record.get("content"))))
        for wanted in self.keys.split():
            key, _, pattern = wanted.partition("=")
            if key not in record or (pattern and not re.fullmatch(pattern, f.word(record, key))):
                return False
        return bool(self.keys)


_FORMATS = (
    _Format(
        "the output of `codex exec --json`",
        "It has no usage for each call. Use the session's rollout file under ~/.codex/sessions.",
        r"type=thread\.started|turn\.(started|completed)|item\.completed",
    ),
    _Format(
        "a LangSmith export",
        "Save the run's LangChain messages with `dumps(messages)`, or export its spans as OTLP.",
        "run_type inputs",
    ),
    _Format(
        "the result of `claude --output-format json`",
        f"It has totals but no calls. {_CLAUDE_SESSION} `--output-format stream-json` also works.",
        "type=result num_turns session_id",
    ),
    _Format("Claude Code's prompt history", _CLAUDE_SESSION, "display pastedContents"),
    _Format(
        "the output of `gemini --output-format stream-json`",
        "Use the session's file under ~/.gemini/tmp/PROJECT/chats.",
        "type=init session_id model",
    ),
    _Format(
        "an OpenAI Agents SDK trace",
        "Save `result.to_input_list()` as JSON, or trace the run with OpenInference.",
        "span_data",
    ),
    _Format("a smolagents memory", _AS_SPANS, "step_number model_input_messages"),
    _Format("a list of smolagents messages", _AS_SPANS, "role=tool-call"),
    _Format("an AutoGen conversation", _AS_SPANS, "source models_usage"),
    _Format("an OpenHands event log", "Convert it to ATIF.", "source action args timestamp"),
    _Format("a SWE-agent trajectory", "Convert it to ATIF.", "role=assistant thought action agent"),
    _Format("an OpenCode export", "Convert it to ATIF.", "info parts"),
    _Format(_CLINE, _NO_CLINE, "ts type=say"),
    _Format(
        _CLINE,
        _NO_CLINE,
        "role=assistant modelInfo",
        told=r"\[\w+(?: [^\n]*)?\] Result:|(?s:<task>.*<environment_details>)",
    ),
    _Format("a Copilot CLI session", _AS_SPANS, r"type=session\.start data"),
    _Format("a Copilot Chat export", _AS_SPANS, "responderUsername requests"),
    _Format("a ChatGPT export", _AS_MESSAGES, "mapping current_node"),
    _Format("a claude.ai export", _AS_MESSAGES, "chat_messages uuid"),
    _Format(
        "a ShareGPT conversation",
        "Rename `from` to `role`, and `value` to `content`.",
        "from value",
    ),
    _Format(
        "a list of the AI SDK's UI messages",
        "Convert them with `convertToModelMessages`, and save that as JSON.",
        "type=step-start|dynamic-tool|tool-invocation",
    ),
    _Format("a Zipkin trace", "Export the spans as OTLP JSON.", "traceId localEndpoint"),
    _Format(
        "a streamed reply",
        "Save the request with the whole reply that the stream adds up to.",
        r"object=chat\.completion\.chunk",
        r'data: ?\{.*"(?:chat\.completion\.chunk|message_start|response\.created)"',
    ),
    _Format("an Aider chat history", _AS_MESSAGES, text="# aider chat started at"),
    _Format("CrewAI's verbose output", _AS_SPANS, text=r".{0,20}## Using tool:"),
)
_SAMPLE = 30
"""Records that are looked at in each list."""
_HOLDERS = ("messages", "parts", "data", "runs", "steps", "history", "conversations", "spans")


def refuse_known(lines: list[Json], text: str = "") -> None:
    """Raises RecordingError if the records, or else the text, are in one of these formats."""
    records = list(_sample(lines, 3))
    for known in _FORMATS:
        written = known.text and re.search(f"^{known.text}", text[:100_000], re.MULTILINE)
        if written or any(map(known.holds, records)):
            raise RecordingError(f"this is {known.name}, which is not supported. {known.remedy}")


def _sample(records: list[Json], depth: int) -> Iterable[Json]:
    for record in records[:_SAMPLE] if depth else ():
        # With function calling, SWE-agent's history is plain chat.
        if not record.get("tool_calls") or "role" not in record:
            yield record
        for key in _HOLDERS:
            yield from _sample(f.objects(record.get(key)), depth - 1)
