"""Finding a list of messages, whatever it is wrapped in."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from simulator.metering.figures import counted
from simulator.recordings import fields as f
from simulator.recordings.fields import Json
from simulator.recordings.formats import langchain
from simulator.recordings.messages import role
from simulator.recordings.record import AGENT, Log, Reply, Told
from simulator.recordings.usage import settle, tier_of, usage

_DEEPEST = 6
_BARE_REPLY = {"content", "call"}
"""The keys of a reply in the lesson "The loop", which needs no role."""
_ITEM_ENDINGS = ("_call", "_call_output", "_call_result")


@dataclass
class LoggedChat:
    messages: list[Json]
    """What was sent. In a whole transcript, that is everything."""
    around: list[Json]
    """The objects that hold it, innermost first."""
    response: Json | None = None
    """The provider's answer to those messages, if it is kept beside them."""
    rivals: int = 0
    """Other lists of messages in the same object, which were passed over."""

    def setting(self, *names: str) -> Any:
        holders = (*self.around, self.response)
        return next((found for holder in holders if (found := f.get(holder, *names))), None)

    @property
    def answer(self) -> list[Json]:
        """The response's messages or items."""
        if choices := f.objects(f.get(self.response, "choices")):
            return f.objects(f.get(choices[0], "message"))
        if candidates := f.objects(f.get(self.response, "candidates")):
            return [{**each, "role": "model"} for each in f.objects(candidates[0].get("content"))]
        return f.objects(self.response if role(self.response) else f.get(self.response, "output"))

    def bill(self, reply: Reply) -> None:
        """Give the answer the model, usage and date that the response states around it."""
        response = self.response
        if spent := f.get(response, "usage", "usage_metadata"):
            settle(reply, usage(spent, self.setting("response_cost")))
        reply.usage = replace(reply.usage, tier=reply.usage.tier or tier_of(response))
        reply.model = f.word(response, "model", "model_version") or reply.model

    def recording(self, name: str) -> Log:
        """A recording that has the settings, and none of the messages yet."""
        model = f.get(self.response, "model", "model_version")
        model = model or self.setting("model", "model_name")
        recording = Log(name, model=f.string(model)[:200] if isinstance(model, str) else "")
        recording.schemas[AGENT] = f.schemas(self.setting("tools", "functions"))
        provider = self.setting("custom_llm_provider", "provider")
        recording.provider = provider[:200] if isinstance(provider, str) else ""
        recording.date = f.instant(self.setting("created", "created_at", "timestamp"))
        stated = self.setting("system", "instructions", "system_prompt", "system_instruction")
        if system := f.words(f.get(stated, "parts") or stated):
            recording.items.append(Told("system", system))
        # Only tau-bench's reward is known to mean that the task was solved.
        rewards = (holder.get("reward") for holder in self.around if "traj" in holder)
        if (reward := next((each for each in rewards if each is not None), None)) in (0, 1):
            recording.outcome = "correct" if reward else "wrong"
        return recording


def is_item(value: object) -> bool:
    """Whether it is one of the Responses API's items other than a message."""
    kind = f.word(value, "type")
    if role(value) or not isinstance(value, dict):
        return False
    if kind == "reasoning":
        return "summary" in value or "encrypted_content" in value
    return (
        kind.endswith(_ITEM_ENDINGS) and kind != "tool_call" and bool(f.get(value, "call_id", "id"))
    )


def conversations(values: list[Any], notes: list[str]) -> list[LoggedChat]:
    """The first run in the file: one transcript, or a series of requests that each carry on."""
    found = list(_search(values, [], 0))
    run = found[:1]
    for later in found[1:]:
        before = run[-1].messages
        follows = later.setting("previous_response_id")
        grows = len(later.messages) > len(before) and later.messages[: len(before)] == before
        # A stream of LangGraph's updates gives only the messages that each step adds.
        adds = not later.response and role(next(iter(later.messages), None)) in (
            "assistant",
            "tool",
        )
        adds = adds and later.messages[0] != next(iter(run[0].messages), None)
        if not (grows or adds) and not (follows and follows == f.get(run[-1].response, "id")):
            notes.append(f"The file holds {len(found):,} conversations; the first was imported.")
            break
        run.append(later)
    if rivals := max((each.rivals for each in run), default=0):
        notes.append(f"Left out {counted(rivals, 'shorter list')} of other messages in the file.")
    return run


def message_list(value: Any) -> list[Json]:
    """A list's entries, out of their envelopes, if both sides speak in it or half are messages."""
    listed = f.objects(value) if isinstance(value, list) else []
    if all(each.keys() <= _BARE_REPLY and not role(each.get("content")) for each in listed):
        return []
    entries = [_opened(each) for each in listed]
    roles = [role(each) or is_item(each) for each in entries]
    known = {"user", "assistant"} <= set(roles) or 2 * sum(map(bool, roles)) >= len(entries)
    return entries if known else []


def _opened(entry: Json) -> Json:
    if converted := langchain.as_message(entry):
        return converted
    if entry and entry.keys() <= _BARE_REPLY and not role(entry.get("content")):
        return {"role": "assistant", **entry}
    inner = f.get(entry, "message", "payload", "item", "raw_item", "data", "content")
    if role(entry):
        wraps = "content" not in entry and f.get(inner, "content") is not None
    else:
        wraps = bool(role(inner) or is_item(inner))
    return {k: v for k, v in entry.items() if v is not inner} | inner if wraps else entry


def _is_response(value: Any) -> bool:
    listed = f.objects(f.get(value, "choices", "candidates"))
    answers = any(f.get(each, "message", "content") for each in listed)
    return bool(answers or message_list(f.get(value, "output")) or role(value))


def _search(value: Any, around: list[Json], depth: int) -> Iterator[LoggedChat]:
    if depth > _DEEPEST:
        return
    if isinstance(value, list):
        if messages := message_list(value):
            yield LoggedChat(messages, around)
        else:
            for each in value:
                if not role(each):
                    yield from _search(each, around, depth + 1)
    elif isinstance(value, dict):
        yield from _in_object(value, [value, *around], depth)


def _in_object(value: Json, around: list[Json], depth: int) -> Iterator[LoggedChat]:
    beside = f.parsed(f.get(value, "response", "completion", "result", "output"))
    answers = (value, beside, f.get(beside, "body"))
    response = next((each for each in answers if _is_response(each)), None)
    fields = [
        f.parsed(each) if "mess" in key or "traj" in key else each
        for key, each in value.items()
        if not (response and (each is beside or key in ("choices", "candidates", "output")))
    ]
    options = [list(_search(each, around, depth + 1)) for each in fields]
    found = max(options, key=lambda run: sum(len(c.messages) for c in run), default=[])
    if found and found[-1].messages:
        held = [each.get("content") for each in found[-1].messages]
        lasts = (
            m for run in options if run is not found for c in run[-1:] for m in c.messages[-1:]
        )
        found[0].rivals += sum(last.get("content") not in held for last in lasts)
    if response and not found:
        request = f.get(value, "request", "responses_create_params", "body") or value
        asked = f.get(request, "input", "prompt", "contents")
        sent = [{"role": "user", "content": asked}] if isinstance(asked, str) else []
        found = [LoggedChat(sent, [*f.objects(request), *around])]
    if response and not found[-1].response:
        found[-1].response = response
    yield from found


def exchanges(run: list[LoggedChat]) -> Iterator[tuple[list[Json], LoggedChat]]:
    """Each request's messages that are new: neither sent before nor the last answer's echo."""
    before: LoggedChat | None = None
    for each in run:
        new = each.messages
        if before and new[: len(before.messages)] == before.messages:
            new = new[len(before.messages) :]
            while before.response and new and _by_model(new[0]):
                new = new[1:]
        yield new, each
        before = each


def _by_model(entry: Json) -> bool:
    return role(entry) == "assistant" or f.word(entry, "type").endswith(("_call", "reasoning"))
