"""Setting homework, the instructor's secret, deadlines, and deleting."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from catalog.homework import forms, rules, store
from catalog.homework.models import HandIn, Homework, Student
from catalog.publish.files import NEEDS_SERVER, static_file
from tests.homework.people import SOLUTION, SOLVED, Browser, Instructor, from_now, words

TABLES = ("homework", "student", "handin", "keptrun")


def row_counts(site):
    with closing(sqlite3.connect(site.database)) as database:
        counted = (database.execute(f"SELECT count(*) FROM homework_{name}") for name in TABLES)
        return [each.fetchone()[0] for each in counted]


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"title": " \u200b "}, "Give it a title"),
        ({"title": "a\0b"}, "control character"),
        ({"deadline": "soon"}, "Give a date and a time"),
        ({"deadline": from_now(days=2)[:10]}, "Give a date and a time"),
        ({"deadline": "0001-01-01T00:00", "time_zone": "Asia/Tokyo"}, "Give a date and a time"),
        ({"deadline": from_now(minutes=-1)}, "already passed"),
        ({"deadline": from_now(days=400)}, "at most 366 days"),
        ({"time_zone": "../UTC"}, "valid choice"),
        ({"challenges": []}, "at least one"),
        ({"challenges": "parcels/gone"}, "no longer on this server"),
    ],
)
def test_a_mistake_is_named_and_the_rest_of_the_form_is_kept(site, change, says):
    form = {"title": "T", "note": "Kept", "deadline": from_now(days=1), "time_zone": "UTC"}
    page = Browser(site.url).post(
        "/homework/", 400, **form | {"challenges": "parcels/flaky"} | change
    )
    assert says in " ".join(map(words, page.select(".field-error")))
    assert words(page.textarea) == "Kept"
    assert len(page.select(".picks [checked]")) == ("challenges" not in change)


def test_a_deadline_is_read_in_its_time_zone(site):
    day = from_now(days=5)[:10]
    instructor = Instructor(site.url, deadline=f"{day}T17:00", time_zone="Asia/Kathmandu")
    due = Browser(site.url).get(instructor.path).time
    assert due["datetime"] == f"{day}T17:00:00+05:45"
    assert words(due).endswith("17:00, Asia/Kathmandu time")
    assert instructor.desk().select_one("[name=deadline]")["value"] == f"{day}T17:00"


def test_a_time_that_the_clocks_skip_or_repeat_is_refused():
    london = ZoneInfo("Europe/London")
    assert forms.moment("2027-07-01 17:00", london) == datetime(2027, 7, 1, 16, tzinfo=UTC)
    for typed, says in [("2027-03-28T01:30", "is skipped"), ("2027-10-31T01:30", "comes twice")]:
        with pytest.raises(ValueError, match=says):
            forms.moment(typed, london)


def test_late_follows_the_deadline_and_work_on_time_is_not_spoilt(instructor):
    early, late = instructor.student("Early"), instructor.student("Late")
    assert "Handed in on time" in early.hand_in(**SOLVED).text
    late.hand_in(max_turns="1")  # it meets only the cap on calls, whatever the student's luck
    instructor.rows()
    instructor.change(deadline=datetime.now(UTC).replace(tzinfo=None).isoformat())
    assert "Handed in late" in late.hand_in(**SOLVED).text
    early.hand_in(**SOLVED)
    columns = ("1 result", "1 late", "passed on time")
    rows = instructor.rows()
    assert [[row[name] for name in columns] for row in rows] == [
        ["passed", "no", "1"],
        ["passed", "yes", "0"],
    ]
    assert rows[1]["1 notes"] == "met 1 of 3 goals on time"
    instructor.change(deadline=from_now(days=1))
    assert [row["1 late"] for row in instructor.rows()] == ["no", "no"]


def test_only_the_secret_link_opens_the_desk(site, instructor):
    student, other = instructor.student(), Instructor(site.url)
    desk = f"{instructor.path}desk/"
    entry = f"{desk}students/{student.id}/"
    for person in (student, other):
        for path in (desk, f"{desk}gradebook.csv", entry):
            assert "Ada" not in person.get(path, 403).text
        for path in (desk, f"{desk}delete/", entry, f"{entry}delete/"):
            person.post(path, 403, sure="on", **instructor.details)
    other.post(f"{instructor.path}unlock/", 403, key=other.secret_link)
    other.get(f"{other.path}desk/students/{student.id}/", 404)
    assert "Ada" in other.post(f"{instructor.path}unlock/", key=instructor.secret_link).text


def test_a_browser_leads_back_to_its_homework_until_it_signs_out(instructor):
    link = f'a[href="{instructor.path}desk/"]'
    assert instructor.get("/homework/").select(link)
    assert not instructor.post(f"{instructor.path}desk/forget/").select(link)
    instructor.get(f"{instructor.path}desk/", 403)


def test_no_secret_is_in_a_path_or_in_the_database(site, instructor):
    student = instructor.student()
    link = student.get(student.path).select_one("#receipt-link")["value"]
    assert link == f"{site.url}{student.path}resume/#{student.receipt}"
    address, _, key = instructor.secret_link.partition("#")
    assert address == f"{site.url}{student.path}unlock/"
    with closing(sqlite3.connect(site.database)) as database:
        dump = "\n".join(database.iterdump())
    assert "Ada" in dump
    assert not [secret for secret in (key, student.receipt.replace("-", "")) if secret in dump]


def test_another_site_cannot_post(instructor):
    address, origin = f"{instructor.path}desk/delete/", {"Origin": "http://other.localhost"}
    instructor.send("POST", address, 403, data={"sure": "on"}, headers=origin)
    instructor.desk()


def test_deleting_leaves_nothing(site):
    before = row_counts(site)
    instructor = Instructor(site.url)
    ada, grace = instructor.student(), instructor.student("Grace")
    grace.play_and_mark(grace.hand_in_code(SOLUTION))
    assert all(now > then for now, then in zip(row_counts(site), before, strict=True))
    instructor.post(f"{instructor.path}desk/students/{ada.id}/delete/", sure="on")
    assert [row["name"] for row in instructor.rows()] == ["Grace"]
    ada.hand_in(403)
    assert "Nothing was deleted" in instructor.post(f"{instructor.path}desk/delete/", 400).text
    instructor.post(f"{instructor.path}desk/delete/", sure="on")
    assert row_counts(site) == before
    assert "has been deleted" in grace.hand_in(404).text


def test_a_new_deadline_cannot_delete_it_by_accident(instructor):
    assert "would delete it" in instructor.change(400, deadline=from_now(days=-200)).text


@pytest.mark.django_db
def test_homework_is_swept_when_its_time_is_up():

    def set_due(days):
        deadline = datetime.fromisoformat(from_now(days=days) + "Z")
        return store.set_homework([], title="T", deadline=deadline, time_zone="UTC")[0]

    old, recent = set_due(-rules.DAYS_KEPT - 1), set_due(-rules.DAYS_KEPT + 1)
    store.start(old, "Ada")
    assert (store.find(old.code), store.find(recent.code)) == (None, recent)
    store.sweep()
    assert (list(Homework.objects.all()), Student.objects.count()) == ([recent], 0)


def test_a_static_copy_has_no_homework():
    assert static_file("/homework/").file == NEEDS_SERVER


@pytest.mark.parametrize(
    ("deadline", "received", "late"),
    [
        ("23:59:00", "15T23:59:05", False),
        ("23:59:00", "15T23:59:59.999", False),
        ("23:59:00", "16T00:00:00", True),
        ("23:59:30", "15T23:59:31", True),
    ],
)
def test_a_deadline_allows_all_of_the_minute_that_it_shows(deadline, received, late):
    homework = Homework(deadline=datetime.fromisoformat(f"2027-01-15T{deadline}Z"))
    received = datetime.fromisoformat(f"2027-01-{received}Z")
    assert HandIn(student=Student(homework=homework), received=received).is_late == late


def test_a_line_end_in_a_note_is_one_character(instructor):
    note = "123456789\r\n" * 199 + "1234567890"
    assert len(instructor.change(note=note).select_one(".instructions").text) == rules.NOTE_LENGTH
    assert "it has 2001" in instructor.change(400, note=note + "1").text
