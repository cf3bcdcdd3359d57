"""A list of chat messages, as OpenAI, Anthropic, Gemini or LangChain spells them."""

from simulator.metering.chat import Call
from simulator.recordings import fields as f
from simulator.recordings import messages
from simulator.recordings.fields import Json
from simulator.recordings.formats import langchain
from simulator.recordings.record import Item, Log, Reply
from simulator.recordings.usage import usage
from simulator.recordings.wrappers import LoggedChat, exchanges

UNCLEAR_USAGE = (
    "The file has one usage figure for several calls, of unstated scope. It is not used."
)
_ANTHROPIC_BLOCKS = ("tool_use", "tool_result", "thinking", "redacted_thinking")
_FAMILIES = {"anthropic_messages": "claude-4.5", "gemini_contents": "gemini"}


def read(run: list[LoggedChat]) -> Log:
    recording = run[0].recording(_dialect(run[-1]))
    recording.family = _FAMILIES.get(recording.format, "")
    if recording.format == "anthropic_messages":
        recording.thinking = f.word(run[0].setting("thinking"), "type")
    for sent, conversation in exchanges(run):
        answer = conversation.answer
        for message in sent if sent[-1:] == answer else (*sent, *answer):
            recording.items += _implied_call(message, recording)
            recording.items += messages.items(message, recording=recording)
        if len(answer) == 1:
            replies = (item for item in reversed(recording.items) if isinstance(item, Reply))
            conversation.bill(next(replies, Reply()))
    if not run[0].response and (stated := run[0].setting("usage")):
        _use_total(stated, recording)
    return recording


def _use_total(stated: object, recording: Log) -> None:
    replies = [item for item in recording.items if isinstance(item, Reply)]
    if any(reply.usage.input for reply in replies):
        recording.stated = usage(stated)
    elif len(replies) == 1:
        replies[0].usage = usage(stated)
    else:
        recording.notes.append(UNCLEAR_USAGE)


def _implied_call(message: Json, recording: Log) -> list[Item]:
    """The log in "The transcript is the state" keeps `name(arguments)` on the result's line."""
    written = message.get("call")
    if messages.role(message) != "tool" or not isinstance(written, str):
        return []
    if any(isinstance(item, Reply) and item.calls for item in recording.items[-1:]):
        return []
    recording.notes.append(
        "The file has no line for the replies that call tools. They are implied."
    )
    name, _, given = f.string(written).partition("(")
    return [Reply(calls=[Call("", name[:200] or "tool", f.arguments(given.removesuffix(")")))])]


def _dialect(conversation: LoggedChat) -> str:
    everything = (*conversation.messages, *conversation.answer)
    if any(langchain.MARK in message for message in everything):
        return "langchain"
    if any(message.get("role") == "model" and "parts" in message for message in everything):
        return "gemini_contents"
    return "anthropic_messages" if _is_anthropic(conversation) else "openai_chat"


def _is_anthropic(conversation: LoggedChat) -> bool:
    everything = (*conversation.messages, *conversation.answer)
    blocks = (block for message in everything for block in f.objects(message.get("content")))
    return bool(
        conversation.setting("system") or f.get(conversation.response, "stop_reason")
    ) or any(f.word(block, "type") in _ANTHROPIC_BLOCKS for block in blocks)
