"""Thought / Action / Observation text, and LangChain's verbose logs."""

import ast
import re
from collections.abc import Iterator

from simulator.metering.chat import Call
from simulator.recordings import fields as f
from simulator.recordings.record import Item, Log, Reply, Told, ToolResult

_ESCAPE = r"(?:\x1b|\\u001b|\\x1b|\\033|\u241b|\^\[)"
_COLOUR = re.compile(rf"{_ESCAPE}\[[0-9;]{{0,20}}m|\[(?:[01]|[0-9]{{1,2}};[0-9;]{{1,12}})m")
_GREEN = re.compile(rf"{_ESCAPE}?\[32;1m")
_PLAIN = re.compile(rf"{_ESCAPE}?\[0m")
_CHAIN = re.compile(r"> (?:Entering new (.{0,80}?) ?chain\.\.\.|Finished (?:\w{1,80} )?chain\.)")
_LABEL = re.compile(
    r"^[ \t]{0,12}\*{0,2}(thought|think|action input|action|act|observation|obs|final answer|answer"
    r"|question|claim|task|invoking)(?: ?\d{1,5})?\*{0,2} ?:\*{0,2}",
    re.IGNORECASE | re.MULTILINE,
)
_MID_LINE = re.compile(r"(?<=[:.]) ?(?=Final Answer:)|(?<=Thought:) ?(?=Action:)")
_SAME = {"think": "thought", "act": "action", "obs": "observation", "claim": "question"}
_BRACKETS = re.compile(r"([\w .-]{1,64}?) ?(?:\[(.*)\]|\((.*)\)|: (.*))", re.DOTALL)
_INVOKING = re.compile(r"`([^`\n]{1,200})` with `(.*?)`[ \t]*(?:\n|$)(?:responded: ?)?", re.DOTALL)
_EVIDENCE = 1_000_000
"""The characters within which a transcript must show itself to be one."""
_FINISH = ("finish", "final answer", "final_answer")


def read(text: str) -> Log | None:
    if not _is_transcript(text[:_EVIDENCE]):
        return None
    text = _outer_chain(text.replace("\xa0", " "))
    pieces = list(_by_colour(text) if _GREEN.search(text) else _by_label(_COLOUR.sub("", text)))
    items: list[Item] = []
    for kind, piece in pieces:
        if kind == "model":
            items.append(_reply(piece))
        elif kind == "question":
            items.append(Told("request", piece))
        elif items and isinstance(last := items[-1], Reply) and last.calls:
            items.append(ToolResult("", piece))
    note = "A text log leaves out the instructions and tool list, so real token counts were higher."
    return Log("react_text", items, notes=[note])


def _is_transcript(text: str) -> bool:
    """One label is no evidence: the minutes of a meeting have "Action:" too."""
    plain = _MID_LINE.sub("\n", _COLOUR.sub("\n", text.replace("\xa0", " ")))
    labels = {_SAME.get(label := found[1].lower(), label) for found in _LABEL.finditer(plain)}
    moves = labels & {"action", "final answer"}
    if "invoking" in labels or (_CHAIN.search(plain) and (moves or _GREEN.search(text))):
        return True
    return bool(moves and labels & {"thought", "observation", "action input"})


def _outer_chain(text: str) -> str:
    """The agent's own output, without the banners and the logs of chains that it runs."""
    banners = list(_CHAIN.finditer(text))
    if not banners:
        return text
    named = any("Agent" in (banner[1] or "") for banner in banners)
    kept, chains = [], list[bool]()
    for banner, following in zip(banners, [*banners[1:], None], strict=True):
        if banner[1] is None:
            del chains[-1:]
        else:
            chains.append("Agent" in banner[1] if named else not chains)
        if chains and chains[-1]:
            kept.append(text[banner.end() : following.start() if following else None])
    before = _COLOUR.sub("", text[: banners[0].start()]).strip()
    asked = before if _LABEL.match(before) else ""
    return "\n".join([asked, *kept])


def _by_colour(text: str) -> Iterator[tuple[str, str]]:
    """LangChain prints the model's words in green. What lies between them is a result."""
    before, *runs = _GREEN.split(text)
    yield from (piece for piece in _by_label(_COLOUR.sub("", before)) if piece[0] == "question")
    for run in runs:
        said, *rest = _PLAIN.split(run, maxsplit=1)
        yield "model", _COLOUR.sub("", said).strip()
        result = _COLOUR.sub("", "".join(rest)).strip()
        if result or rest:
            yield "result", result.removeprefix("Observation:").removesuffix("Thought:").strip()


def _sections(text: str) -> Iterator[tuple[str, str]]:
    """Each label with its text. What comes before the first has the label ""."""
    parts = ["", *_LABEL.split(_MID_LINE.sub("\n", text))]
    for label, body in zip(parts[::2], parts[1::2], strict=True):
        yield _SAME.get(label.lower(), label.lower()), body


def _by_label(text: str) -> Iterator[tuple[str, str]]:
    sections = list(_sections(text))
    pieces: list[tuple[str, list[str]]] = []
    acted = False
    for index, (label, body) in enumerate(sections):
        kind = pieces[-1][0] if pieces else ""
        if not label:
            # LangChain's prompt ends in "Thought:", so its first thought has no label.
            thinks = sections[1:2] and sections[1][0] in ("action", "final answer")
            pieces += [("model" if thinks else "question", [body])] if body.strip() else []
        elif label == "observation":
            pieces.append(("result", [body]))
        elif label in ("question", "task") and (not kind or (kind == "model" and not acted)):
            pieces.append(("question", [body]))
        elif label == "invoking":
            pieces += _invocation(body.lstrip(), last=index == len(sections) - 1)
        elif label in ("answer", "question", "task") and kind in ("result", "question"):
            pieces[-1][1].append(f"{label.capitalize()}:{body}")
        elif kind == "model" and (not acted or label == "action input"):
            pieces[-1][1].append(f"{label}:{body}")
        else:
            pieces.append(("model", [f"{label}:{body}"]))
        acted = label in ("action", "action input")
    for kind, bodies in pieces:
        yield kind, "".join(bodies).strip()


def _invocation(body: str, *, last: bool) -> list[tuple[str, list[str]]]:
    """With the colours gone, only a blank line parts the last result from the answer."""
    found = _INVOKING.match(body)
    if not found:
        return []
    result, answer = body[found.end() :].strip(), ""
    if last and "\n" in result:
        result, _, answer = result.rpartition("\n\n" if "\n\n" in result else "\n")
    pieces = [("model", [f"Invoking: {found[0]}"]), ("result", [result])]
    return [*pieces, ("model", [answer])] if answer else pieces


def _reply(text: str) -> Reply:
    said: dict[str, str] = {}
    for label, body in _sections(text):
        said[label] = f"{said.get(label, '')}\n{body}".strip()
    thought = "\n".join(filter(None, (said.get(""), said.get("thought"))))
    if found := _INVOKING.match(said.get("invoking", "")):
        call = Call("", found[1], f.arguments(_literal(found[2])))
        return Reply(said["invoking"][found.end() :].strip(), calls=[call])
    action = said.get("action") or (thought if '"action_input"' in thought else "")
    if not action:
        answer = said.get("final answer") or said.get("answer")
        return Reply(answer, thought) if answer else Reply(thought)
    tool, given = _action(action, said.get("action input"))
    if tool.lower() in _FINISH:
        return Reply(f.string(given), thought)
    return Reply("" if action is thought else thought, calls=[Call("", tool, f.arguments(given))])


def _action(action: str, given: str | None) -> tuple[str, object]:
    if given is not None:
        return action.split("\n")[0].strip("`*[] ")[:200] or "action", given
    blob = f.parsed(action[action.find("{") : action.rfind("}") + 1])
    if tool := f.word(blob, "action"):
        return tool, f.get(blob, "action_input")
    line = action.split("\n")[0].strip()
    if found := _BRACKETS.fullmatch(line) or _BRACKETS.fullmatch(action):
        return found[1].strip() or "action", found[2] or found[3] or found[4]
    verb, _, rest = line.partition(" ")
    return verb[:200], rest


def _literal(text: str) -> object:
    """LangChain prints arguments as Python would."""
    try:
        return f.string(ast.literal_eval(text)) if len(text) < 100_000 else text
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return text
