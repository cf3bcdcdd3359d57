import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.metering.chat import Call, Message, Schema
from simulator.metering.tokens import FAMILIES, counter, family_of
from simulator.metering.typescript import namespace
from simulator.metering.vocabulary import count
from tests.support import quick

PARAMETERS = {
    "type": "object",
    "properties": {
        "title": {"type": "string", "description": "Words in the title."},
        "shelf": {"enum": ["new", "old"], "default": "new"},
        "years": {"title": "Years", "type": "array", "items": {"type": "integer"}},
        "author": {"anyOf": [{"$ref": "#/$defs/Person"}, {"type": "null"}]},
    },
    "required": ["title"],
    "$defs": {"Person": {"type": "object", "properties": {"name": {"type": "string"}}}},
}
TOOLS = (
    Schema("find_book", "Search the library.", json.dumps(PARAMETERS)),
    Schema("now", "", "{}"),
)
CALL = Call("call_1", "find_book", '{"title": "Emma"}')
WORDS = count(CALL.name) + count(CALL.arguments)


def test_tools_are_written_as_typescript():
    assert namespace(TOOLS) == (
        "# Tools\n\n## functions\n\nnamespace functions {\n\n"
        "// Search the library.\n"
        "type find_book = (_: {\n"
        "// Words in the title.\n"
        "title: string,\n"
        'shelf?: "new" | "old", // default: new\n'
        "// Years\n"
        "years?: number[],\n"
        "author?: {\nname?: string,\n} | null,\n"
        "}) => any;\n\n"
        "type now = () => any;\n\n"
        "} // namespace functions"
    )


def test_a_schema_that_refers_to_itself_ends():
    fields = {f"child{i}": {"$ref": "#"} for i in range(30)}
    tree = Schema("tree", "", json.dumps({"type": "object", "properties": fields}))
    assert len(namespace((tree,))) < 200_000


@pytest.mark.parametrize(
    ("family", "framing", "alone", "with_system", "call", "batch"),
    [("gpt-4", 3, 3, -1, 5, 14), ("gpt-5", 2, 84, 84, 11, 0), ("o-series", 2, 3, -1, 5, 0)],
)
def test_openai_recipes(family, framing, alone, with_system, call, batch):
    tokens = counter(family)
    assert tokens.framing() == framing
    assert tokens.system("Be brief.") == tokens.message(Message("user", "Be brief.")) == 4 + 3
    assert tokens.tools(TOOLS, with_system=False) == count(namespace(TOOLS)) + alone
    assert tokens.tools(TOOLS, with_system=True) == count(namespace(TOOLS)) + with_system
    assert tokens.message(Message("assistant", "", (CALL,))) == 4 + WORDS + call
    assert tokens.message(Message("assistant", "", (CALL, CALL))) == 4 + 2 * (WORDS + call) + batch
    assert tokens.message(Message("tool", "Yes", answers=CALL)) == 4 + 1 + count(CALL.name)


def test_a_gpt_4_reply_is_its_words_and_its_calls():
    assert counter("gpt-4").output(Message("assistant", "Be brief.")) == 3
    assert counter("gpt-4").output(Message("assistant", "Be brief.", (CALL,))) == 3 + WORDS + 7


def test_claude_pays_for_tool_instructions_once():
    def tools(*schemas):
        return counter("claude-4.5").tools(schemas, with_system=True)

    assert tools(TOOLS[0]) + tools(TOOLS[1]) - tools(*TOOLS) == 496


def test_newer_claudes_split_text_more_finely():
    prose = " word" * 100
    assert [counter(f).system(prose) for f in ("claude-4.5", "claude-4.7")] == [108, 140]


@pytest.mark.parametrize("family", FAMILIES)
def test_nothing_costs_nothing(family):
    assert counter(family).system("") == counter(family).tools((), with_system=True) == 0


@quick(100)
@given(st.sampled_from(FAMILIES), st.text(), st.text(), st.booleans())
def test_every_part_is_a_positive_integer(family, text, other, calls):
    tokens = counter(family)
    message = Message("assistant", text, (Call("", text, other),) * calls)
    tools = tokens.tools((Schema(text, other, other),), with_system=True)
    for part in (tokens.framing(), tools, tokens.message(message), tokens.output(message)):
        assert type(part) is int
        assert part >= 1


def test_a_repeat_is_not_counted_again():
    def everything():
        tokens, message = counter("gpt-4"), Message("assistant", "Again.", (CALL,))
        tools = tokens.tools(TOOLS, with_system=True)
        return tools, tokens.system("Again."), tokens.message(message), tokens.output(message)

    first, calls = everything(), count.cache_info()
    assert (everything(), count.cache_info()) == (first, calls)


def test_an_unknown_family_is_an_error():
    with pytest.raises(ValueError, match="Choose from gpt-4"):
        counter("gpt-2")


@pytest.mark.parametrize(
    ("model", "family"),
    [
        ("gpt-4o-mini", "gpt-4"),
        ("gpt-35-turbo", "gpt-4"),
        ("some-local-model", "gpt-4"),
        ("", "gpt-4"),
        ("openai/GPT-5.1", "gpt-5"),
        ("o4-mini", "o-series"),
        ("claude-3-5-haiku-latest", "claude-3"),
        ("claude-3-7-sonnet-20250219", "claude-4"),
        ("claude-sonnet-4-20250514", "claude-4"),
        ("claude-opus-4-1", "claude-4"),
        ("us.anthropic.claude-haiku-4-5-20251001-v1:0", "claude-4.5"),
        ("anthropic/claude-sonnet-4.6", "claude-4.5"),
        ("claude-opus-4-7", "claude-4.7"),
        ("claude-opus-5", "claude-4.8"),
    ],
)
def test_the_name_gives_the_family(model, family):
    assert family_of(model) == family
