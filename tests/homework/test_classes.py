"""A class through a term, on a real server."""

import sqlite3
from contextlib import closing
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.homework.class_people import Lecturer, Member
from tests.homework.people import SOLVED, Student, from_now, words
from tests.homework.rosters import BRIGHTSPACE, CANVAS, MOODLE

TASK = "Week 1: A flaky carrier"


@pytest.fixture
def lecturer(site):
    return Lecturer(site.url)


def set_time(site, table, column, code, days):
    with closing(sqlite3.connect(site.database)) as database, database:
        change = f"UPDATE {table} SET {column} = ? WHERE code = ?"
        moment = datetime.fromisoformat(from_now(days=days))
        assert database.execute(change, (str(moment), code)).rowcount == 1
    return moment


def test_a_roster_goes_in_and_marks_come_out_for_canvas(site, lecturer):
    homework, asa = lecturer.set(), lecturer.member()
    assert asa.home.select_one(".assignment a")["href"] == homework
    page = asa.solve(homework)
    assert "You are Åberg, Åsa" in words(page) and "receipt" not in words(page)
    set_time(site, "homework_homework", "deadline", homework.split("/")[2], -1)
    assert lecturer.marks(homework) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", TASK],
        ["Points Possible", "", "", "", "", "10"],
        ["Åberg, Åsa", "102", "00123456", "asa", "B", "10"],
        ["Zhou, Wei", "101", "00000007", "wzhou", "A", "0"],
    ]


def test_marks_for_moodle_leave_out_whoever_it_could_not_find(site):
    lecturer = Lecturer(site.url, MOODLE.replace("First name", "Vorname"))
    lecturer.post(f"{lecturer.path}desk/students/", pasted="Late Comer", only_add="on")
    assert lecturer.marks(lecturer.set()) == [
        ["Vorname", "Last name", "ID number", "Email address", TASK],
        ["Ada", "Lovelace", "", "ada@example.edu", "-"],
        ["Åsa", "Åberg", "00123456", "asa@example.edu", "-"],
    ]
    assert "leaves out Late Comer" in words(lecturer.get(f"{lecturer.path}desk/"))


def test_marks_for_brightspace_have_no_names(site):
    lecturer = Lecturer(site.url, BRIGHTSPACE)
    assert lecturer.marks(lecturer.set())[:2] == [
        ["OrgDefinedId", "Username", f"{TASK} Points Grade", "End-of-Line Indicator"],
        ["#00123456", "#asa", "", "#"],
    ]


def test_text_stays_text_and_canvas_drops_no_column(site):
    lecturer = Lecturer(site.url, CANVAS.replace("Zhou, Wei", "=1+1 <b>"))
    for title in ("Final Score", "Final Score", "@x"):
        homework = lecturer.set(title)
    header, _, first, _ = lecturer.marks(homework)
    task = ": A flaky carrier"
    assert header[5:] == [f"Final-Score{task}", f"Final-Score{task} #2", f"'@x{task}"]
    assert first[0] == lecturer.table("codes.csv")[1][0] == "'=1+1 <b>"
    assert "=1+1 <b>" in lecturer.get(f"{lecturer.path}desk/slips/").text


def test_a_refused_roster_makes_no_class(lecturer):
    page = lecturer.upload("/classes/", "Ada\nAda\n", 400, title="Twice")
    assert "Lines 1 and 2 are both" in page.select_one(".field-error").text
    assert [each.text for each in page.select(".lines a")] == ["Agents"]


def test_a_leavers_work_waits_for_them(lecturer):
    homework, asa, roster = lecturer.set(), lecturer.member(), f"{lecturer.path}desk/students/"
    asa.solve(homework)
    without = "".join(line for line in CANVAS.splitlines(True) if "Åsa" not in line)
    assert "0 added, 1 left" in words(lecturer.upload(roster, without))
    assert [row[0] for row in lecturer.marks(homework)[2:]] == ["Zhou, Wei"]
    assert "not on this class's latest roster" in words(asa.get(lecturer.path))
    assert "1 back again" in words(lecturer.upload(roster, CANVAS))
    assert lecturer.marks(homework)[2][-1] == "10"
    assert lecturer.member().code == asa.code


def test_a_replaced_code_stops_at_once_and_no_code_is_stored(site, lecturer):
    homework, old = lecturer.set(), lecturer.member()
    old.solve(homework)
    code = lecturer.post(lecturer.member_path()).select_one(".receipt").text
    assert old.get(homework).select("#key")
    assert "nobody's code" in old.post("/classes/join/", 403, key=old.code).text
    assert "1 hand-in" in words(Member(site.url, code).get(homework))
    with closing(sqlite3.connect(site.database)) as database:
        assert code.replace("-", "") not in "".join(database.iterdump())


def test_the_next_student_at_a_computer_is_never_taken_for_the_last(lecturer):
    homework, computer = lecturer.set(), lecturer.member()
    asas_page = computer.hand_in_path(homework)
    asas_work = computer.solve(homework).select_one(".lines a")["href"]
    wei = lecturer.table("codes.csv")[2][-1]
    page = computer.post("/classes/join/", key=wei, homework=homework.split("/")[2])
    assert "You are Zhou, Wei" in words(page) and page.response.url.path == homework
    assert all(cookie.expires is None for cookie in computer.http.cookies.jar)
    computer.post(asas_page, 403, **SOLVED)
    computer.get(asas_work, 404)
    computer.post("/classes/leave/")
    assert not computer.http.cookies


def test_only_the_instructor_reaches_the_desk(site, lecturer):
    homework, member, desk = lecturer.set(), lecturer.member_path(), f"{lecturer.path}desk/"
    other = Lecturer(site.url)
    for outsider in (lecturer.member(), other):
        for name in ("", "gradebook.csv", "codes.csv", "slips/", "students/", "reminder.ics"):
            outsider.get(desk + name, 403)
        for name in ("students/", "next-term/", "keep/", "delete/"):
            outsider.post(desk + name, 403, sure="on")
        for path in (member, f"{member}delete/", f"{homework}desk/", f"{homework}desk/names/"):
            outsider.post(path, 403, sure="on")
        outsider.post(f"/homework/?class={lecturer.code}", 403)
        outsider.post(f"{homework}start/", 403, name="Stranger")
    other.get(member.replace(lecturer.code, other.code), 404)
    assert other.member().get(homework).select("#key")
    link = lecturer.get(desk).select_one("#secret-link")["value"]
    lecturer.post(f"/homework/{lecturer.code}/desk/forget/")
    lecturer.get(desk, 403)
    assert lecturer.post(f"{homework}unlock/", key=link).response.url.path == desk


def test_earlier_homework_is_attached_by_its_names(site, lecturer):
    homework = lecturer.set(in_class=False)
    first, second, wei = (Student(site.url, homework, n) for n in ("asa aberg", "123456", "W Zou"))
    first.hand_in()
    for student in (second, wei):
        student.hand_in(**SOLVED)
    page = lecturer.post(f"{homework}desk/attach/", **{"class": lecturer.code})
    assert [each.text for each in page.select(".match label")] == ["W Zou"]
    assert "work under 1 name" in words(lecturer.get(f"{lecturer.path}desk/"))
    assert [row[-1] for row in lecturer.marks(homework)[2:]] == ["10", ""]
    lecturer.post(f"{homework}desk/names/", 400, **{f"entry-{wei.id}": "Nobody"})
    lecturer.post(f"{homework}desk/names/", **{f"entry-{wei.id}": "Zhou, Wei"})
    assert [row[-1] for row in lecturer.marks(homework)[2:]] == ["10", "10"]

    assert "You also handed in as 123456" in words(lecturer.member().get(homework))
    by_receipt = lecturer.member(1).post(f"{homework}resume/", key=first.receipt)
    assert "You are asa aberg" in words(by_receipt) and "123456" not in words(by_receipt)
    code, member = homework.split("/")[2], lecturer.member_path().split("/")[-2]
    mark = f"{lecturer.path}marks/{code}/1/{member}/"
    lecturer.post(mark, deadline=from_now(days=5))
    assert "stays in the class" in lecturer.post(f"{homework}desk/detach/", 409).text
    lecturer.post(mark, deadline="")
    lecturer.post(f"{homework}desk/detach/")
    assert len(lecturer.table("gradebook.csv")[0]) == 5
    assert "Passed" in wei.get(homework).text


def test_next_term_has_the_homework_at_the_same_local_times_and_no_students(lecturer):
    zone, today = ZoneInfo("Europe/Stockholm"), date.today()
    for title, days in (("Week 1", 2), ("Week 2", 9)):
        lecturer.set(title, deadline=f"{today + timedelta(days)}T17:00", time_zone=zone.key)
    copying, first = f"{lecturer.path}desk/next-term/", today + timedelta(180)
    assert "in the past" in lecturer.post(copying, 400, title="Spring", first_due="2020-01-01").text
    page = lecturer.post(copying, title="Spring", first_due=str(first))
    assert page.select_one("#students").text == "0 students"
    assert [datetime.fromisoformat(each["datetime"]) for each in page.select("time")] == [
        datetime.fromisoformat(f"{first + timedelta(days)}T17:00").replace(tzinfo=zone)
        for days in (0, 7)
    ]
    assert "A flaky carrier" in lecturer.get(page.select_one(".lines a")["href"]).text
    assert len(lecturer.get(f"{lecturer.path}desk/").select("time")) == 2


def test_a_class_keeps_its_homework_and_warns_before_it_ends(site, lecturer):
    homework, desk = lecturer.set(), f"{lecturer.path}desk/"
    set_time(site, "homework_homework", "deadline", homework.split("/")[2], -300)
    assert "will be deleted" not in lecturer.get(f"{homework}desk/").text
    day = set_time(site, "homework_class", "expires", lecturer.code, 40) - timedelta(30)
    assert "To be deleted on" in lecturer.get("/homework/").text
    assert f"DTSTART;VALUE=DATE:{day:%Y%m%d}" in lecturer.get(f"{desk}reminder.ics").text
    lecturer.post(f"{desk}keep/", 400, until="2020-01-01")
    offered = lecturer.get(desk).select_one(".callout [name=until]")["value"]
    assert "will be deleted" not in lecturer.post(f"{desk}keep/", until=offered).text

    set_time(site, "homework_class", "expires", lecturer.code, 1)
    lecturer.set("Resit")
    assert "will be deleted" not in lecturer.get(desk).text
    asa = lecturer.member()
    set_time(site, "homework_class", "expires", lecturer.code, -1)
    for path in (desk, homework):
        lecturer.get(path, 404)
    asa.post("/classes/join/", 403, key=asa.code)


def test_homework_in_no_class_warns_and_can_be_kept_too(site, instructor):
    code = instructor.path.split("/")[2]
    set_time(site, "homework_homework", "deadline", code, -170)
    offered = instructor.desk().select_one(".callout [name=until]")["value"]
    instructor.post(f"{instructor.path}desk/keep/", until=offered)
    set_time(site, "homework_homework", "deadline", code, -200)
    assert "will be deleted" not in instructor.desk().text


def test_deleting_needs_consent_and_takes_everything(lecturer):
    homework, asa = lecturer.set(), lecturer.member()
    asa.solve(homework)
    for path in (lecturer.member_path(), f"{lecturer.path}desk/"):
        lecturer.post(f"{path}delete/", 400)
        lecturer.post(f"{path}delete/", sure="on")
        asa.post("/classes/join/", 403, key=asa.code)
    asa.get(homework, 404)


def test_a_personal_link_signs_in_and_signing_out_leaves_no_cookie(lecturer, visit):
    homework = lecturer.set()
    page = visit(lecturer.table("codes.csv")[1][-1])
    expect(page.get_by_text("You are Åberg, Åsa")).to_be_visible()
    assert "#" not in page.url
    page.goto(homework)
    page.get_by_role("button", name="Sign out of this computer").click()
    page.click("#leave")
    expect(page.get_by_label("Your personal code")).to_be_visible()
    assert page.context.cookies() == []
