"""Each YAML key is described on its field, and the manual has the same keys as the fields."""

import re

import pytest

from simulator.exercises import files as exercise
from simulator.lessons import files as lesson
from simulator.lessons.guide import Guide
from simulator.scenario import actors, files, script, teaching
from simulator.scenario.course_file import CourseFile
from simulator.scenario.harness import Fault, Harness
from simulator.scenario.malformed_call import MalformedCall
from simulator.scenario.record import Record
from simulator.scenario.scene import Scene, Thing
from simulator.scenario.world import rows
from simulator.scenario.world.conditions import Condition
from simulator.scenario.world.decisions import Decision
from simulator.scenario.world.playbook import PlaybookRow
from simulator.scenario.world.world import Case
from tests.support import ROOT

PAGES = {
    "scenario-format": (
        files.ScenarioFile, actors.Tool, actors.Agent, script.Turn, files.RunDefinition,
        files.Expect, Fault, teaching.Step, teaching.Question, teaching.Choice, teaching.Card,
        teaching.Alias, teaching.Citation, Scene, Thing,
    ),
    "worlds": (
        files.WorldFile, Case, rows.Rule, rows.AnswerRow, rows.Claim, rows.JudgeRow, PlaybookRow,
        Decision,
    ),
    "harness": (Harness,),
    "models": (files.ModelsFile, actors.Model),
    "compare": (Condition,),
    "lesson-format": (
        lesson.LessonFile, lesson.RunReference, lesson.Section, lesson.Play, lesson.Trials,
        lesson.LessonQuestion, lesson.FindFault, lesson.Challenge, lesson.Goals, lesson.Day,
        lesson.DesignChoice, lesson.GlossaryFile, lesson.Term,
    ),
    "exercise-format": (
        exercise.ExerciseFile, exercise.WrittenCondition, exercise.Checks, exercise.Range,
        exercise.ConversationChecks, exercise.Budget,
        MalformedCall,
    ),
    "course": (CourseFile,),
}  # fmt: skip
DOCUMENTED = {files.File}.union(*PAGES.values())
TABLE = re.compile(r"^\| [^|]*\b(?:key|setting|move|harm|section|check) \|.*\n((?:\|.*\n)+)", re.M)
VALUES = {"retry", "continue", "forever"}
"""They stand beside their keys in a first column."""


def text(page):
    return (ROOT / "docs" / f"{page}.md").read_text("utf-8")


def kinds(kind=Record):
    return {kind}.union(*map(kinds, kind.__subclasses__()))


def test_every_key_is_described_on_its_field():
    assert Guide in kinds()
    fields = ((kind, *field) for kind in kinds() for field in kind.model_fields.items())
    assert [(kind, name) for kind, name, field in fields if not field.description] == []


@pytest.mark.parametrize("page", PAGES)
def test_each_table_of_keys_lists_those_of_one_record(page):
    tables = TABLE.findall(text(page))
    assert tables
    for table in tables:
        column = " ".join(re.findall(r"^\| (`.*?) \|", table, re.M))
        listed = set(re.findall(r"`(\w+)(?::[^`]*)?`", column)) - VALUES
        unknown = min((listed - set(kind.written_keys()) for kind in PAGES[page]), key=len)
        assert unknown == set()


@pytest.mark.parametrize("page", PAGES)
def test_a_page_names_every_key_of_its_records(page):
    code = " ".join(re.findall(r"```.*?```|`.*?`", text(page), re.DOTALL))
    named = set(re.findall(r"\w+", code))
    missing = []
    for kind in PAGES[page]:
        elsewhere = (base for base in kind.__mro__[1:] if base in DOCUMENTED)
        own = set(kind.written_keys()).difference(*(base.written_keys() for base in elsewhere))
        missing += [(kind.__name__, key) for key in own - named]
    assert missing == []
