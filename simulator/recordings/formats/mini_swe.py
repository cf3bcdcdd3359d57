"""mini-swe-agent trajectories: chat messages whose actions are fenced shell commands."""

import re
from dataclasses import replace

from simulator.metering.chat import Call
from simulator.recordings import fields as f
from simulator.recordings import messages
from simulator.recordings.fields import Json
from simulator.recordings.record import Item, Log, Reply, Told, ToolResult, Usage
from simulator.recordings.usage import usage
from simulator.recordings.wrappers import LoggedChat

_FENCE = re.compile(r"```(?:bash|mswea_bash_command)[ \t]*\n|<mswea_bash_command>")
_RETURN_CODE = re.compile(r'<returncode>(-?\d{1,9})<|"returncode": (-?\d{1,9})')
_SUBMITS = ("COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT", "MINI_SWE_AGENT_FINAL_OUTPUT")


def matches(run: list[LoggedChat]) -> bool:
    first = run[0]
    named = f.string(first.setting("trajectory_format")).startswith("mini-swe")
    if named or f.get(first.setting("info"), "mini_version"):
        return True
    texts = (f.words(message.get("content")) for message in first.messages[:12])
    return any(text.startswith("<returncode>") or _SUBMITS[0] in text for text in texts)


def read(run: list[LoggedChat]) -> Log:
    recording, info = run[0].recording("mini_swe_agent"), run[0].setting("info")
    recording.model = f.word(f.get(f.get(info, "config"), "model"), "model_name")
    waiting, last = 0, Reply()
    for message in run[0].messages:
        for item in _items(message, recording):
            if isinstance(item, Reply):
                last = _completed(item, message)
                waiting = len(last.calls)
            elif waiting:
                item, waiting = _result(item, message), waiting - 1
            elif isinstance(item, Told) and last.text:  # a complaint about the reply's format
                item.kind = "note"
            recording.items.append(item)
    status = f.word(info, "exit_status")
    submitted = any(mark in call.arguments for call in last.calls for mark in _SUBMITS)
    if status == "Submitted" or (submitted and not status):
        recording.ending = "replied"
        _submit(f.string(f.get(info, "submission")), last, recording)
    elif status:
        recording.outcome, recording.ending = "no_answer", status
    stats = f.get(info, "model_stats")
    recording.stated = Usage(cost=f.dollars(f.get(stats, "instance_cost")))
    recording.stated_calls = f.count(f.get(stats, "api_calls"))
    return recording


def _submit(submission: str, last: Reply, recording: Log) -> None:
    """The agent never replies. It runs a command whose output the harness hands in."""
    if last.calls:
        final = recording.items[-1]
        output = "" if isinstance(final, Reply) else final.text
        text = submission.strip() or output.strip() or "(Submitted, with no text.)"
        recording.items.append(Reply(text, by_model=False))


def _items(message: Json, recording: Log) -> list[Item]:
    at = f.instant(f.get(message.get("extra"), "timestamp"))
    if message.get("role") == "exit":
        message = {**message, "role": "user"}
    elif message.get("type") == "function_call_output":
        message = {**message, "role": "tool"}
    elif output := f.objects(message.get("output")):  # a whole Responses API response
        said = [f.words(each["content"]) for each in output if each.get("content")]
        calls = [each for each in output if each.get("type") == "function_call"]
        message = {**message, "role": "assistant", "content": said, "tool_calls": calls}
    return messages.items(message, at=at, recording=recording)


def _completed(reply: Reply, message: Json) -> Reply:
    extra = message.get("extra")
    response = f.get(extra, "response") or message
    reply.model = f.word(response, "model")
    reply.usage = usage(f.get(response, "usage"), f.get(extra, "cost"))
    if not reply.calls:
        prose, written = _split(reply.text)
        listed = [f.word(a, "command") and a["command"] for a in f.objects(f.get(extra, "actions"))]
        if commands := listed or written:
            reply.text = prose
            reply.calls = [Call("", "bash", f.arguments({"command": c})) for c in commands]
    return reply


def _split(text: str) -> tuple[str, list[str]]:
    """The prose and the command. The agent refuses a reply that has several, and runs none."""
    fences = list(_FENCE.finditer(text))
    if len(fences) != 1:
        return text, []
    end = "\n```" if fences[0][0].startswith("`") else "</mswea_bash_command>"
    command, closed, after = text[fences[0].end() :].partition(end)
    return (
        ((text[: fences[0].start()] + after).strip(), [command.strip()]) if closed else (text, [])
    )


def _result(item: Told | ToolResult, message: Json) -> ToolResult:
    code = f.get(message.get("extra"), "returncode")
    if code is None and (found := _RETURN_CODE.search(item.text[:200])):
        code = int(found[1] or found[2])
    timed_out = item.text.startswith("The last command") and "timed out" in item.text
    result = item if isinstance(item, ToolResult) else ToolResult("", item.text, at=item.at)
    return replace(result, ok=not code and not timed_out)
