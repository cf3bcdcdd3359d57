"""Text that is not YAML, or not text: say why in an author's terms."""

import re

import yaml

from simulator.scenario.codes import Cause, Code
from simulator.scenario.problems import Problem, ScenarioError
from simulator.text import NotText, decode_text

MAX_BYTES = 1_000_000
LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_FALSE_SPACE = re.compile(r"[ -]*(?:\w[\w-]*:)?[\u00a0\u202f\u3000]")
_WIDE_COLON = re.compile(r"[ -]*[A-Za-z_]+：")
_QUOTE_IT = 'put the whole text in "double quotes"'

TAB = Cause("a tab; YAML takes only spaces here", Code.TAB)
FENCE = Cause("a Markdown code fence; remove this line and its partner", Code.FENCE)
FALSE_SPACE = Cause(
    "a no-break space or a wide one, as pasted from a web page; type an ordinary space",
    Code.FALSE_SPACE,
)
FIRST_INDENTED = Cause(
    "the first line is indented, and others are not; remove the spaces before it",
    Code.FIRST_INDENTED,
)
WIDE_COLON = Cause("a full-width colon; type an ordinary colon and a space", Code.WIDE_COLON)
COLON = Cause(f"a colon and a space inside text start a new key; {_QUOTE_IT}", Code.BAD_VALUE)
BACKSLASH = Cause(
    "a backslash in double quotes starts an escape; double it, or use 'single quotes'",
    Code.BAD_VALUE,
)
OPEN_QUOTE = Cause("this quote is never closed; end the text with the same quote", Code.BAD_VALUE)
OPEN_BRACKET = Cause(
    "this bracket or brace is not closed, or text inside it needs quotes", Code.OPEN_BRACKET
)
APOSTROPHE = Cause(f"an apostrophe ends text in single quotes; {_QUOTE_IT}", Code.BAD_VALUE)
BAD_START = Cause(f"text cannot start with this character; {_QUOTE_IT}", Code.BAD_VALUE)
BLOCK_SIGN = Cause(
    f"after '>' or '|', text starts on the next line; or {_QUOTE_IT}", Code.BAD_VALUE
)
_CLOSES_EARLY = {
    sign: Cause(
        f"text that starts with {name} ends where that closes; quote the whole text", Code.BAD_VALUE
    )
    for sign, name in {"{": "a brace", "[": "a bracket", '"': "a quote", "'": "a quote"}.items()
}
_OF_A_VALUE = (
    COLON, BACKSLASH, OPEN_QUOTE, OPEN_BRACKET, APOSTROPHE, BAD_START, BLOCK_SIGN,
    *_CLOSES_EARLY.values(),
)  # fmt: skip
"""The mistakes that lie in the value on their line."""
VALUE_CODES = frozenset(cause.code for cause in _OF_A_VALUE)


def decode(data: bytes, file: str) -> str:
    """The text of a YAML file, or a ScenarioError that points at what is not text."""
    if len(data) > MAX_BYTES:
        raise ScenarioError([Problem(file, 1, 1, f"the file is over {MAX_BYTES:,} bytes")])
    try:
        text = decode_text(data)
    except NotText as error:
        cause = "this character is not UTF-8 (Windows-1252, perhaps); save the file as UTF-8"
        raise _after(error.before, file, cause) from None
    if found := _CONTROL.search(text):
        cause = f"control character U+{ord(found[0]):04X}; remove it, and save the file as UTF-8"
        raise _after(text[: found.start()], file, cause)
    return text


def explain(error: yaml.MarkedYAMLError, lines: list[str], file: str) -> Problem:
    """Turn the parser's complaint into its likely cause and remedy."""
    mark = error.problem_mark or error.context_mark
    assert mark is not None
    said, context = error.problem or "", error.context or ""
    line = lines[mark.line] if mark.line < len(lines) else ""
    start = error.context_mark or mark
    suspects = [start.line] if "simple key" in context else [mark.line - 1, mark.line]
    cause: str
    for index in (index for index in suspects if 0 <= index < len(lines)):
        for pattern, cause in ((_FALSE_SPACE, FALSE_SPACE), (_WIDE_COLON, WIDE_COLON)):
            if found := pattern.match(lines[index]):
                return Problem(file, index + 1, found.end(), cause)
    first = next((n for n, each in enumerate(lines) if each.strip()[:1] not in ("", "#")), 0)
    if "document start" in said and lines[first].startswith(" ") and not line.startswith(" "):
        return Problem(file, first + 1, 1, FIRST_INDENTED)
    if line[mark.column : mark.column + 1] == "\t":
        cause = TAB
    elif line.startswith("```"):
        cause = FENCE
    elif "quoted scalar" in context and "escape" in said:
        cause = BACKSLASH
    elif "quoted scalar" in context:
        mark, cause = start, OPEN_QUOTE
    elif "flow" in context:
        mark, cause = start, OPEN_BRACKET
    elif "simple key" in context:
        mark, cause = start, "a key needs a colon and a space after it"
    else:
        cause = _in_a_block(said, context, line[: mark.column], line[mark.column :])
    return Problem(file, mark.line + 1, mark.column + 1, cause)


def _in_a_block(said: str, context: str, before: str, after: str) -> str:
    opener = re.match(r"""[\s-]*(?:[\w-]+:\s+)?([{\["'])""", before)
    if "mapping values are not allowed" in said:
        return (
            COLON
            if ": " in before
            else "this colon starts a key inside the text above; line the key up with its "
            f"neighbours, check the line above for a missing colon, or {_QUOTE_IT}"
        )
    if "block scalar" in context:
        return BLOCK_SIGN
    if opener and "block" in context:
        in_a_word = opener[1] == "'" and before.endswith("'") and after[:1].isalpha()
        return APOSTROPHE if in_a_word else _CLOSES_EARLY[opener[1]]
    starts = "cannot start any token" in said or "not allowed here" in said or "tag" in said
    if starts or any(
        word in context for word in ("alias", "anchor", "tag", "directive", "block node")
    ):
        return BAD_START
    if "block" in context or "document start" in said:
        return "this line's indentation matches no line above it; line it up with its neighbours"
    return f"this is not valid YAML: {said}"


def _after(before: str, file: str, cause: str) -> ScenarioError:
    lines = LINE_BREAK.split(before)
    return ScenarioError([Problem(file, len(lines), len(lines[-1]) + 1, cause)])
