"""The shipped exercises: what passes them, and at what cost."""

import json
from pathlib import Path

import pytest

from tests.exercises.support import LADDER, SLUGS, first_miss, marked, solution

OTHER_STYLES = sorted((Path(__file__).parent / "solutions").glob("*.py"))


def test_there_are_ten_exercises_and_each_follows_the_last():
    assert not LADDER.broken
    assert len(SLUGS) == 10
    previous = [each.previous and each.previous.slug for each in map(LADDER.find, SLUGS)]
    assert previous == [None, *SLUGS[:-1]]
    assert all(len(each.file.hints) >= 2 for each in LADDER.exercises.values())


@pytest.mark.parametrize("slug", SLUGS)
def test_the_solution_passes(slug):
    marking, _ = marked(slug, solution(slug), seeds=(0, 7, 4242, 999_999))
    assert marking.passed, marking.first_miss


@pytest.mark.parametrize("slug", SLUGS)
def test_the_starter_fails_at_its_own_exercise_and_on_the_example_run(slug):
    exercise = LADDER.find(slug)
    marking, _ = marked(slug, exercise.starter, seeds=(exercise.example.seed, 12))
    miss = marking.first_miss
    assert not marking.passed
    assert (miss.exercise, miss.condition, miss.seed) == (slug, exercise.example.condition, 1)


@pytest.mark.parametrize("path", OTHER_STYLES, ids=lambda path: path.stem)
@pytest.mark.parametrize("slug", SLUGS)
def test_a_right_solution_in_another_style_passes_every_exercise(slug, path):
    assert first_miss(slug, path.read_text(encoding="utf-8"))[0] is None


@pytest.mark.parametrize("slug", SLUGS)
def test_the_solution_sends_tools_as_the_real_api_takes_them(slug):
    _, apis = marked(slug, solution(slug))
    sent = [json.loads(entry.request.body) for api in apis for entry in api.journal]
    offers = [request for request in sent if "tools" in request]
    assert bool(offers) == (slug != "ask-the-model")
    assert all(each["tools"] and each["reasoning_effort"] == "none" for each in offers)


@pytest.mark.parametrize(
    ("slug", "change"),
    [
        ("loop", ('"content": result', '"content": json.dumps(result)')),
        ("loop", ('"content": result', '"content": json.dumps({"result": result})')),
        ("loop", ('"content": result', '"content": json.dumps(json.loads(result), indent=2)')),
        ("loop", ("messages.append(message)", "messages.append(message.to_dict())")),
        ("loop", ("messages.append(message)", "messages.append(dict(message))")),
        ("loop", ("messages.append(message)", "messages.append(message.dict())")),
        ("loop", ("messages.append(message)", "messages.append(json.loads(message.json()))")),
        ("loop", ("messages.append(message)", "messages.append(message.model_copy())")),
        ("loop", ("def agent", "async def agent")),
        ("loop", ("while True:", "for _ in range(10):")),
        ("loop", ("TOOLS, reasoning", "TOOLS, parallel_tool_calls=False, reasoning")),
        ("loop", ("tools=TOOLS", "timeout=30, extra_body={'tools': TOOLS}")),
        ("loop", ("return message.content", "return f'The shop says: {message.content}'")),
        ("back-off", ("time.sleep(", "(lambda s, a=__import__('asyncio'): a.run(a.sleep(s)))(")),
        ("fit-the-window", (', reasoning_effort="none"', "")),
        ("errors-are-observations", ('f"Error: {error}"', "str(error)")),
        ("errors-are-observations", ('f"Error: {error}"', "repr(error)")),
        ("fit-the-window", ("MAX_CHARACTERS = 6000", "MAX_CHARACTERS = 3500")),
        ("fit-the-window", ("MAX_RESULT = 2000", "MAX_RESULT = 5500")),
    ],
)
def test_a_harmless_change_still_passes(slug, change):
    assert first_miss(slug, solution(slug, change))[0] is None


def test_the_sizes_in_the_last_brief_are_true():
    _, apis = marked(SLUGS[-1], solution(SLUGS[-1], ("= 6000", "= 10**9")))
    first_seed = [api for api in apis if api.live.setup.harness.seed == 11]
    for condition, api in zip(LADDER.find(SLUGS[-1]).all_conditions, first_seed, strict=True):
        for call in api.live.trace().model_calls:
            blocks = [block for block in call.prompt.blocks if block.kind != "tools"]
            characters = sum(len(block.message.text) for block in blocks)
            if condition.exercise == SLUGS[-1]:
                assert call.prompt.tokens + max(0, 6000 - characters) / 3.5 < 2500


def test_the_last_marking_takes_no_more_than_170_requests():
    marking, apis = marked(SLUGS[-1], solution(SLUGS[-1]))
    assert marking.passed
    assert sum(len(api.journal) for api in apis) <= 170


def test_the_seed_changes_the_facts_and_the_ids():
    _, apis = marked("run-a-tool", solution("run-a-tool"))
    one, other = (api.live.trace().model_calls[0].reply.message.calls[0] for api in apis[:2])
    assert one.id != other.id
    assert one.arguments != other.arguments
