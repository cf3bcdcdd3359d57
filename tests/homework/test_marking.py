"""The server's marks, what cannot forge them, and what the instructor sees of them."""

import json
import re
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

import pytest

from catalog.content.library import library
from catalog.homework import tasks
from catalog.homework.models import HandIn, Homework, Student
from simulator.lessons.days import mark_day
from simulator.lessons.own_days import own_days
from tests.exercises.support import LADDER, first_miss
from tests.homework.people import LESSON, SOLUTION, SOLVED, WRONG, Instructor, from_now, words


def seeds_on(page):
    return re.findall(r"seed (\d+)", " ".join(a["title"] for a in page.select(".day-trials a")))


def first_hand_in(instructor):
    instructor.rows()
    return instructor.desk().select_one(".gradebook td a")["href"]


@pytest.mark.parametrize("name", tasks.challenges())
def test_every_student_can_pass_every_challenge_and_none_passes_by_luck(name):
    found = tasks.challenges()[name]
    lesson, challenge = found.lesson, found.challenge
    with library().pinned():
        students = [own_days(lesson, challenge, seed) for seed in (1, 2)]
    for days in students:
        assert all(mark_day(day, lesson.solution(challenge)).passed for day in days)
        assert not all(mark_day(day, ()).passed for day in days)
    assert [day.trials for day in students[0]] != [day.trials for day in students[1]]


def test_each_student_keeps_seeds_of_their_own_and_the_instructor_sees_them(instructor):
    ada, grace = instructor.student(), instructor.student("Grace")
    tried = (each.get(f"{each.path}tasks/1/end/") for each in (ada, ada, grace))
    own, again, others = map(seeds_on, tried)
    assert (len(own), own) == (6, again)
    assert own != others
    ada.hand_in(**SOLVED)
    page = instructor.get(first_hand_in(instructor))
    assert seeds_on(page) == own
    assert words(page.select_one(".handed-in .settings")) == "Settings: tool_retries: 7"
    assert page.select_one("[name=tool_retries]")["value"] == "7"
    assert page.select(".solved")


def test_a_score_or_an_easier_day_from_the_browser_is_ignored(instructor):
    instructor.student().hand_in(passed="true", seed="1", faults="off", day="good", **{"\0": "x"})
    assert instructor.rows()[0]["1 result"] == "not passed"
    assert "could not be applied" in instructor.get(first_hand_in(instructor)).text


def test_the_best_hand_in_counts_and_missed_goals_are_ranked(site, instructor):
    ada, grace, alan = (instructor.student(name) for name in ("Ada", "Grace", "Alan"))
    # Which goals the starting settings miss is a matter of each student's luck.
    with closing(sqlite3.connect(site.database, timeout=60)) as database, database:
        for student in (ada, grace, alan):
            database.execute("UPDATE homework_student SET seed = 2 WHERE id = ?", [student.id])
    for student, settings in [(ada, SOLVED), (ada, {}), (grace, {}), (alan, {"max_turns": "1"})]:
        student.hand_in(**settings)
    assert [(row["name"], row["1 result"], row["1 goals met"]) for row in instructor.rows()] == [
        ("Ada", "passed", "3"),
        ("Alan", "not passed", "1"),
        ("Grace", "not passed", "2"),
    ]
    desk = instructor.desk()
    assert "3 handed in, 1 passed" in desk.thead.text
    missed = [words(each) for each in desk.select(".missed-goals li")]
    assert len(missed) == 3
    assert missed[0] == (
        "Half of the calls fail. At most 3 model calls A flaky carrier "
        "1 of 3 miss it · 2 did at some point"
    )


def test_a_goal_that_nobody_still_misses_does_not_lead_the_marks(instructor):
    ada = instructor.student()
    ada.hand_in(max_turns="1")
    instructor.rows()  # which waits for the marks
    assert words(instructor.desk().select_one("#marks h2")) == "Goals missed most"
    ada.hand_in(**SOLVED)
    instructor.rows()
    desk = instructor.desk()
    assert [words(each) for each in desk.select("#marks h2")] == ["1 student"]
    rows = [words(each) for each in desk.select("#once-missed li")]
    assert {row[row.index("1 of 1") :] for row in rows} == {"1 of 1 missed it"}


def test_code_is_stored_first_and_marked_from_the_servers_record(instructor):
    ada = instructor.student()
    stored = ada.hand_in_code(SOLUTION)
    assert ada.hand_in_code(SOLUTION) == stored  # a double click
    (before,) = instructor.rows()
    assert before["2 result"] == "not marked yet"
    assert ada.play_and_mark(stored)["passed"]
    (after,) = instructor.rows()
    assert (after["2 result"], after["2 handed in"]) == ("passed", before["2 handed in"])
    assert "marked already" in ada.call(stored["open"], {}, 409)


def test_only_the_runs_opened_for_a_hand_in_can_mark_it(instructor):
    ada, grace = instructor.student(), instructor.student("Grace")
    hers, copied = ada.hand_in_code(SOLUTION), grace.hand_in_code(WRONG)
    passing = ada.play(hers)
    practice = grace.call("/workshop/run-a-tool/runs/", {"check": True})["runs"]
    grace.call(copied["mark"], {"runs": []}, 409)
    unplayed = [run["token"] for run in grace.call(copied["open"], {})["runs"]]
    for tokens in (passing, [run["token"] for run in practice], None):
        assert "not the runs" in grace.call(copied["mark"], {"runs": tokens}, 409)
    assert "not played" in grace.call(copied["mark"], {"runs": unplayed, "passed": True}, 409)
    grace.call(hers["open"], {}, 403)
    grace.call(hers["open"].replace(f"={ada.id}", f"={grace.id}"), {}, 404)
    grace.call(hers["open"].partition("?")[0], {}, 403)
    assert ada.call(hers["mark"], {"runs": passing})["passed"]
    assert [row["2 result"] for row in instructor.rows()] == ["passed", "not marked yet"]


def test_a_second_tabs_runs_are_not_marked_by_the_first(instructor):
    ada = instructor.student()
    stored = ada.hand_in_code(SOLUTION)
    first = ada.play(stored)
    second = ada.play(stored)
    ada.call(stored["mark"], {"runs": first}, 409)
    assert ada.call(stored["mark"], {"runs": second})["passed"]


def test_the_instructor_opens_code_in_the_player_and_can_play_it_again(instructor):
    ada = instructor.student()
    # The one lie that a browser can tell: runs that other code made.
    ada.play_and_mark(ada.hand_in_code(WRONG), code=SOLUTION)
    page = instructor.get(first_hand_in(instructor))
    assert page.select_one(".handed-in pre").text == WRONG.rstrip()
    assert "Correct" in page.select_one(".transcript .ending").text
    for link in page.select("a[download]"):
        assert instructor.get(link["href"]).text
    (addresses,) = json.loads(page.select_one("#to-play").text)["handIns"]
    assert not instructor.play_and_mark(addresses)["passed"]
    (row,) = instructor.rows()
    assert (row["2 result"], row["2 notes"]) == ("not passed", "played by the instructor")
    page = ada.get(first_hand_in(instructor))
    assert "It had passed before" in page.text
    assert page.select(".marked-goals .missed [aria-current]")
    assert not page.select("#to-play")


def test_a_pattern_is_marked_and_its_kept_run_opens_at_the_miss(site):
    instructor = Instructor(site.url, exercises="ask-before-acting")
    ada, exercise = instructor.student(), LADDER.find("ask-before-acting")
    assert not ada.play_and_mark(ada.hand_in_code(exercise.starter))["passed"]
    page = instructor.get(first_hand_in(instructor))
    assert "called send_medicine before it asked the person" in page.text
    miss, _ = first_miss(exercise.slug, exercise.starter)
    assert page.select_one(".player")["data-step"] == str(miss.step)
    assert ada.play_and_mark(ada.hand_in_code(exercise.file.solution))["passed"]
    assert instructor.rows()[0]["2 result"] == "passed"


def test_code_played_long_after_the_deadline_is_noted():

    due = datetime.fromisoformat(from_now() + "Z")
    student = Student(homework=Homework(deadline=due))
    noted = [
        HandIn(student=student, is_code=True, received=due, marked=due + timedelta(minutes=wait))
        for wait in (30, 31)
    ]
    assert [(each.is_late, each.was_played_late) for each in noted] == [
        (False, False),
        (False, True),
    ]


def test_marks_stand_when_a_challenge_changes(instructor, lesson_file):
    ada = instructor.student()
    ada.hand_in(**SOLVED)
    instructor.rows()
    lesson_file.write_text(LESSON.replace("Settle the claim.", "Other words."))
    assert "has changed" not in instructor.desk().text
    lesson_file.write_text(
        LESSON.replace("{outcome: correct}", "{outcome: correct, cost_under: 9}")
    )
    assert "has changed since you set it" in instructor.desk().text
    (row,) = instructor.rows()
    assert (row["1 result"], row["1 notes"]) == ("passed", "marked before the task changed")
    assert "The mark stands" in instructor.get(first_hand_in(instructor)).text


def test_a_hand_in_waits_for_a_lesson_that_is_broken(instructor, lesson_file):
    ada = instructor.student()
    lesson_file.write_text("title: [")
    assert "not on this server" in ada.get(f"{ada.path}tasks/1/", 404).text
    assert "Handed in on time" in ada.hand_in(**SOLVED).text
    assert instructor.rows()[0]["1 result"] == "not marked yet"
    assert "tool_retries: 7" in instructor.get(first_hand_in(instructor)).text
    lesson_file.write_text(LESSON)
    assert instructor.rows()[0]["1 result"] == "passed"


def test_owning_homework_reveals_no_key_or_solution(site):
    instructor = Instructor(site.url, exercises=["run-a-tool", "loop"])
    ada = instructor.student()
    ada.hand_in(tool_retries="8")
    mine = SOLUTION.replace("\n", "  # mine\n")
    seen = ada.play_and_mark(ada.hand_in_code(mine))["html"]
    instructor.rows()
    links = [link["href"] for link in instructor.desk().select(".gradebook a")]
    pages = [instructor.get(path) for path in ("/homework/", *links)]
    pages += [ada.get(f"{ada.path}tasks/{number}/") for number in (1, 2, 3)]
    seen += "".join(page.text + page.response.text for page in pages)
    assert "Passed" in seen
    for secret in ("Only the key", "tool_retries=7", SOLUTION.strip(), json.dumps(SOLUTION)):
        assert secret not in seen
