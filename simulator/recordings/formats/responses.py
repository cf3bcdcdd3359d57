"""OpenAI Responses items. A model call is a run of the model's items between tool results."""

from dataclasses import replace

from simulator.recordings import fields as f
from simulator.recordings import messages
from simulator.recordings.fields import Json
from simulator.recordings.formats.chat import UNCLEAR_USAGE
from simulator.recordings.record import Log, Reply, Told, ToolResult
from simulator.recordings.wrappers import LoggedChat, exchanges, is_item

_HOSTED = ("web_search", "file_search", "code_interpreter", "image_generation", "mcp")
_UNLISTED_FEES = ("code_interpreter", "image_generation")


def matches(run: list[LoggedChat]) -> bool:
    last = run[-1]
    items = (*last.messages, *last.answer)
    parts = (part for message in items for part in f.objects(message.get("content")))
    return (
        f.get(last.response, "object") == "response"
        or any(map(is_item, items))
        or any(f.word(part, "type") in ("input_text", "output_text") for part in parts)
    )


def read(run: list[LoggedChat]) -> Log:
    reader = ItemReader(run[0].recording("openai_responses"))
    for sent, conversation in exchanges(run):
        for item in sent:
            reader.take(item)
        reader.close()
        before = len(reader.replies)
        for item in conversation.answer:
            reader.take(item)
        reader.close()
        if len(reader.replies) == before + 1:
            conversation.bill(reader.replies[-1])
        elif f.get(conversation.response, "usage"):
            reader.recording.notes.append(UNCLEAR_USAGE)
    return reader.recording


class ItemReader:
    def __init__(self, recording: Log) -> None:
        self.recording = recording
        self.replies: list[Reply] = []
        self.open = False
        """Whether the model's next item belongs to the last reply."""

    def close(self) -> None:
        self.open = False

    def take(self, item: Json) -> None:
        kind, at = f.word(item, "type"), f.instant(f.get(item, "timestamp"))
        if messages.role(item):
            self._message(item, at)
        elif kind == "reasoning":
            reply, text = self._reply(at), f.words(item.get("summary") or item.get("content") or "")
            reply.thought = "\n".join(filter(None, (reply.thought, text)))
        elif kind.endswith(("_call_output", "_call_result", "tool_search_output")):
            self.close()
            output = f.words(f.get(item, "output", "tools"))
            ok = False if item.get("status") == "failed" else None
            self.recording.items.append(
                ToolResult(f.word(item, "call_id", "id"), output, ok, at=at)
            )
        elif kind.endswith("_call"):
            self._call(item, kind.removesuffix("_call"), at)
        elif kind == "compaction":
            self.recording.items.append(Told("summary", "", at=at))
        elif kind != "mcp_list_tools":
            self.recording.skip(item)

    def _message(self, item: Json, at: float | None) -> None:
        for each in messages.items(item, recording=self.recording):
            if isinstance(each, Reply):
                reply = self._reply(at)
                reply.text = "\n".join(filter(None, (reply.text, each.text)))
                reply.calls += each.calls
            else:
                self.close()
                self.recording.items.append(each)

    def _reply(self, at: float | None) -> Reply:
        if not self.open:
            self.replies.append(Reply())
            self.recording.items.append(self.replies[-1])
        self.open, self.replies[-1].at = True, at
        return self.replies[-1]

    def _call(self, item: Json, tool: str, at: float | None) -> None:
        call, reply = replace(f.call(item), name=f.word(item, "name") or tool), self._reply(at)
        reply.calls.append(call)
        if tool not in _HOSTED:
            return
        text = f.words(f.get(item, "error", "output", "results", "outputs", "status"))
        ok = not item.get("error") and item.get("status") != "failed"
        reply.hosted.append(ToolResult(call.id, text, ok))
        searched = tool == "web_search" and f.word(item.get("action"), "type") in ("search", "")
        reply.usage = replace(
            reply.usage,
            searches=reply.usage.searches + (searched and ok),
            file_searches=reply.usage.file_searches + (tool == "file_search" and ok),
        )
        if tool in _UNLISTED_FEES:
            self.recording.notes.append(f"The cost leaves out the provider's fee for {tool}.")
