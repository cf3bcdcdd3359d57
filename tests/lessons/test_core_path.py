"""The core path is short, and has one word for each idea, which it defines before it uses it."""

import re

import pytest

from simulator.exercises.ladder import ladder
from simulator.lessons.course import course
from tests.lessons.support import LESSONS, cited
from tests.support import SHIPPED

COURSE = course(SHIPPED)
TERMS = {
    spelling.casefold(): name
    for name, term in COURSE.terms.items()
    for spelling in (name, *term.also)
}
SPELLINGS = "|".join(map(re.escape, sorted(TERMS, key=len, reverse=True)))
USE = re.compile(rf"(?<![\w-])({SPELLINGS})(?:e?s)?(?![\w-])", re.IGNORECASE)
# A heading may name the term that its section goes on to define.
NOT_PROSE = re.compile(
    r"```.*?```|`[^`]*`|\{[^}]*\}|\]\([^)]*\)|^#[^\n]*", re.DOTALL | re.MULTILINE
)
AVOIDED = re.compile(
    r"\b(iterations?|(step|turn) cap|trajectory|jigsaw|coarse|dearer|artefact|scripted"
    r"|in turn|turns? (up|out|on|off))\b",
    re.IGNORECASE,
)


def prose(lesson):
    """What a student reads outside the players, in order."""
    texts = []
    for section in lesson.file.sections:
        texts.append(section.text or "")
        if question := section.find_fault.question if section.find_fault else section.question:
            texts += [question.ask, *(f"{each.text} {each.why}" for each in question.choices)]
        if challenge := section.challenge:
            texts += [challenge.text, challenge.assumes]
            texts += [
                *(day.title for day in challenge.days.values()),
                challenge.hint,
                challenge.why,
            ]
    return " ".join(NOT_PROSE.sub(" ", "\n".join(texts)).split())


@pytest.mark.django_db
def test_it_has_at_most_ten_lessons_and_16_000_words(get):
    """With feedback, tables and the rows of a find-the-fault, but not players or the glossary."""
    words = 0
    for lesson in COURSE.core:
        article = get(f"/lessons/{lesson.slug}/").select_one("article.lesson")
        for part in article.select(".embedded, .meaning"):
            part.decompose()
        words += len(article.get_text(" ").split())
    assert len(COURSE.core) <= 10 and 10_000 < words <= 16_000


def test_a_term_is_defined_in_bold_where_the_path_first_uses_it():
    met, early = set(), []
    for lesson in COURSE.core:
        for index, piece in enumerate(prose(lesson).split("**")):
            for use in USE.finditer(piece):
                if (name := TERMS[use[1].casefold()]) not in met and index % 2 == 0:
                    early.append((lesson.slug, name))
                met.add(name)
    assert early == []
    assert {"turn", "trial", "skill", "escalate", "backoff"} <= met


@pytest.mark.parametrize("lesson", COURSE.for_students, ids=lambda lesson: lesson.slug)
def test_a_lesson_uses_no_second_word_for_an_idea_and_no_hard_one(lesson):
    assert [found[0] for found in AVOIDED.finditer(prose(lesson))] == []


def test_the_same_retries_succeed_only_with_backoff():
    runs = [cited("when-to-stop", name) for name in ("instant", "patient")]
    tries = [sum(call.tool == "get_damage_report" for call in run.tool_calls) for run in runs]
    assert (tries, [run.outcome for run in runs]) == ([4, 4], ["escalated", "correct"])


def test_cutting_the_pages_short_lets_both_fit():
    outcomes = [cited("how-loops-fail", name).outcome for name in ("html", "cut", "tree")]
    assert outcomes == ["no_answer", "correct", "correct"]


def test_every_released_challenge_keeps_its_address():
    released = {
        "rules-to-reasons": {"a-million-tickets"},
        "the-loop": {"tokyo-on-a-busy-day"},
        "tools": {"a-quicker-swap"},
        "transcript-is-state": {"provider-goes-down"},
        "when-to-stop": {"carrier-down", "slow-not-stuck"},
        "what-a-loop-costs": {"logs-on-a-budget", "handbook-stays"},
        "how-loops-fail": {"waiting-or-stuck", "crowded-window"},
        "evaluation": {"test-the-test"},
        "security": {"guard-the-parcel-desk"},
        "choosing-a-pattern": {"tune-before-rewriting"},
    }
    for slug, names in released.items():
        assert names <= {challenge.id for challenge in LESSONS[slug].challenges}


def test_the_unit_sets_every_core_lesson_and_names_each_pattern_exercise_rightly():
    plan = " ".join(section.text for section in LESSONS["three-week-unit"].file.sections)
    assert [each.slug for each in COURSE.core if f"(/lessons/{each.slug}/)" not in plan] == []
    exercises = list(enumerate(ladder(SHIPPED).exercises.values(), start=1))
    for number, exercise in exercises[10:17]:
        assert f"| {number}. [{exercise.title}](/workshop/{exercise.slug}/) |" in plan
