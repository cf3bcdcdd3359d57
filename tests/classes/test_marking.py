"""Marking a class's work through its pages, in this process."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import RequestFactory
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from catalog.classes.marking import changes
from catalog.classes.marking.standing import standing
from catalog.classes.marking.table import gradebook_table
from catalog.classes.marking.term import term_marks
from catalog.classes.models import MarkChange
from catalog.core.errors import Refusal
from catalog.course.answers import SetTasks
from catalog.homework import store
from catalog.homework.models import HandIn, Homework, Member, Student
from tests.classes.term import CHALLENGE, HALF
from tests.homework.people import from_now, words

pytestmark = pytest.mark.django_db(transaction=True)  # the pages read it on threads of their own


def test_points_follow_the_homeworks_rule_and_each_students_own_deadline(term):
    for member in (term.ada, term.bo):
        early = term.hand_in(member, 1, goals=HALF, goals_gained=1, goals_to_gain=2)
        term.hand_in(member, 1, hours=2, passed=True)
    term.hand_in(term.ada, 2)
    assert term.row(term.ada) == ["10 of 20", "10 late", "to mark", "0 missing"]

    term.set_points(points_1="7,5", partial_credit="on", late_penalty="50", late_daily_penalty="10")
    assert term.row(term.ada)[1] == "3.75"
    page = term.student(term.bo).open(f"/homework/{term.homework.code}/")
    assert "Late work loses 50%, and 10% more" in words(page)
    assert f"/{early.pk}/" in page.find(string="This one counts.").find_parent("li").a["href"]

    assert not SetTasks(RequestFactory().get("/")).challenges
    term.instructor.open(
        term.mark_path(term.bo, 1), deadline=f"{term.due + timedelta(days=3):%Y-%m-%dT%H:%M}"
    )
    assert term.row(term.bo) == ["7.5 of 7.5", "7.5 extended", "· extended", "· extended"]
    assert term.row(term.ada)[1] == "3.75"
    page = term.student(term.bo).open(f"/homework/{term.homework.code}/")
    assert "with an extension" in words(page) and not page.select(".late")
    for code, hidden in (
        ("", {CHALLENGE}),
        ("BO", {CHALLENGE}),
        ("ZZ", {CHALLENGE}),
        ("CY", set()),
    ):
        request = RequestFactory().get("/", headers={"Cookie": f"loopwalk_member={code}"})
        assert SetTasks(request).challenges == hidden, code
    desk = term.instructor.open(f"/homework/{term.homework.code}/desk/")
    assert words(desk.select_one("#extended")).startswith("1 student has an extension until")

    term.instructor.open(term.mark_path(term.bo, 1), 400, deadline="2001-01-01T10:00")
    term.instructor.open(term.mark_path(term.bo, 1), deadline="")
    assert term.row(term.bo)[1] == "3.75"


def test_nobody_is_missing_a_task_that_has_work_under_an_unmatched_name(term):
    term.hand_in(term.ada, 1, passed=True)
    Student.objects.update(member=None)
    assert term.row(term.ada)[1:3] == ["·", "0 missing"]


def test_an_override_keeps_the_automatic_mark_and_who_changed_it(term):
    term.hand_in(term.ada, 1, passed=True)
    tam, path = term.assistant(), term.mark_path(term.ada, 1)
    page = tam.open(path)
    for bad in ("ten", "-1", "21", "NaN", "1.234", "1e999"):
        assert tam.submit(page, "#override", 400, points=bad).select(".field-error")
    for _ in range(2):  # a double click
        saved = tam.submit(page, "#override", points="4", comment="<i>Copied</i>")
    assert words(saved.select_one("#mark")) == "4 of 10. The automatic mark is 10."
    (line,) = saved.select("#history li")
    assert "Tam set the mark to 4 of 10 (the automatic mark was 10): “<i>Copied</i>”" in words(line)
    assert term_marks(term.klass, term.ada).rows[0].marks[0].comment == "<i>Copied</i>"

    term.set_points(points_1="5")
    term.hand_in(term.ada, 1, hours=(timezone.now() - term.due) / timedelta(hours=1), passed=True)
    assert term.row(term.ada)[1] == "2 changed, new work"
    assert "points" in tam.submit(saved, "#override", 409, points="3").select_one(".notice").text
    tam.submit(tam.open(path), "#override", points="", is_excused="on")
    assert term.row(term.ada)[:2] == ["0 of 20", "excused"]
    assert len(tam.submit(tam.open(path), "#override").select("#history li")) == 3
    assert term.row(term.ada)[1] == "5"


def test_written_answers_are_handed_in_and_then_marked_one_after_another(term):
    term.set_points(late_penalty="50")
    ada = term.student(term.ada)
    action = ada.open(f"/homework/{term.homework.code}/tasks/3/").select_one("main form")["action"]
    assert ada.open(action, 413, answer="y" * 50_001).textarea.text == "y" * 50_001
    for answer in ("<b>First</b>", "Second", "<b>First</b>"):
        ada.open(action, answer=answer)
    term.hand_in(term.bo, 3)
    term.hand_in(term.cy, 3)
    assert term.row(term.ada)[3] == "to mark"

    marker, gradebook = term.instructor, f"{term.path}marks/"
    page = marker.open(marker.open(gradebook).find("a", string="3 to mark")["href"])
    assert page.blockquote.text == "<b>First</b>"
    marker.submit(page, "#marking", 400, points="11")
    marker.submit(page, "#marking", 400, comment="With no points")
    page = marker.submit(page, "#marking", points="8", comment="Clear.")
    assert page.path == term.mark_path(term.bo, 3)
    assert page.select_one("#comments option")["value"] == "Clear."
    page = marker.submit(marker.submit(page, "#marking"), "#marking", points="0")  # Bo is skipped
    assert page.path == term.mark_path(term.bo, 3)
    assert marker.submit(page, "#marking", points="10").path == gradebook
    assert [term.row(each)[3] for each in (term.ada, term.bo, term.cy)] == ["4 late", "10", "0"]
    assert term_marks(term.klass, term.ada).rows[0].marks[2].comment == "Clear."
    newest = HandIn.objects.filter(student__member=term.ada).latest("pk")
    assert "Marked" in ada.open(f"/homework/{term.homework.code}/hand-ins/{newest.pk}/").text
    term.set_points(400, question_3="")


def test_a_written_question_can_be_added_and_removed_until_it_is_answered(term):
    term.set_points(new_question="And then?")
    assert Homework.objects.get().tasks[3].question == "And then?"
    term.set_points(question_4="")
    assert len(Homework.objects.get().tasks) == 3

    alone = {"title": "Essay", "deadline": from_now(days=2), "time_zone": "UTC", "question": "Why?"}
    term.instructor.open("/homework/", 400, **alone)
    term.instructor.open("/homework/?class=TRMS", **alone)
    assert [task.question for task in Homework.objects.get(title="Essay").tasks] == ["Why?"]


def test_the_second_of_two_markers_is_shown_the_first_ones_mark(term):
    term.hand_in(term.ada, 3)
    tam, path = term.assistant(), term.mark_path(term.ada, 3)
    first, second = tam.open(path), term.instructor.open(path)
    (row,) = term_marks(term.klass, term.ada).rows
    tam.submit(first, "#marking", points="3")
    refused = term.instructor.submit(second, "#marking", 409, points="9", comment="Mine")
    assert "Tam marked an answer 3 of 10" in refused.select_one(".notice").text
    assert term.row(term.ada)[3] == "3"

    at_once = {"seen": "0/10", "answer": None, "points": 1, "is_excused": False, "comment": ""}
    with pytest.raises(Refusal, match="Somebody else"):
        changes.record(term.ada, row.marks[2], [], "", at_once)

    term.instructor.submit(refused, "#marking")
    assert list(MarkChange.objects.order_by("number").values_list("points", "comment")) == [
        (3, ""),
        (9, "Mine"),
    ]


def routes(patterns, prefix=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


def test_an_assistant_can_only_mark_and_only_until_their_link_is_withdrawn(term):
    stored, tam, code = term.hand_in(term.ada, 2), term.assistant(), term.homework.code
    term.instructor.open(f"{term.path}assistants/", 400, name="Tam")
    theirs = [f"{term.path}marks/", f"{term.path}progress/", term.mark_path(term.ada, 2)]
    hand_in = f"/homework/{code}/hand-ins/{stored.pk}/"
    for path in (*theirs, hand_in):
        assert not tam.open(path).select("a[href*='/desk/']")
    assert tam.open(hand_in).select("#play")
    assert tam.open("/classes/").select(f"a[href='{theirs[0]}']")

    withdraw = term.instructor.open(f"{term.path}assistants/").select_one("li form")["action"]
    desks = [
        "/"
        + each.replace("<class_code>", "TRMS")
        .replace("<code>", code)
        .replace("<int:number>", "2")
        .replace("<int:pk>", str(term.ada.pk))
        for each in routes(get_resolver().url_patterns)
        if "/desk/" in each and "forget" not in each
    ]
    assert len(desks) > 5
    for path in (*desks, withdraw, f"{term.path}assistants/", f"{term.path}marks/{code}/"):
        posted = tam.post(path, {"sure": "on"}, headers={"Origin": "http://testserver"})
        assert {tam.get(path).status_code, posted.status_code} - {405} == {403}, path
    tam.open(theirs[2], 403, deadline="2030-01-01T10:00")

    page = tam.open(theirs[2])
    term.instructor.open(withdraw, sure="")
    for path in theirs:
        assert "withdrawn" in tam.open(path, 403).text
    tam.open(hand_in, 404)
    assert not tam.open("/classes/").select("#assisted")
    tam.submit(page, "#override", 403, points="1")
    term.student(term.ada).open(theirs[0], 403)
    assert not MarkChange.objects.exists()


def test_the_number_of_queries_does_not_grow_with_the_class(term):
    def queries():
        with CaptureQueriesContext(connection) as made:
            gradebook_table(term_marks(term.klass))
            standing(term.klass)
        return len(made)

    term.hand_in(term.ada, 1, goals=HALF)
    few = queries()
    term.homework, _ = store.set_homework(
        term.homework.tasks, klass=term.klass, title="2", deadline=term.due, time_zone="UTC"
    )
    for member in map(term.enrol, ("s10", "s9", "Åsa")):
        term.hand_in(member, 1, goals=HALF)
        term.homework.extensions.create(member=member, deadline=timezone.now())
        term.instructor.submit(
            term.instructor.open(term.mark_path(member, 1)), "#override", points="1"
        )
    assert queries() == few
    Member.objects.filter(name="Bo").update(left=term.due)
    names = term.instructor.open(f"{term.path}marks/").select("tbody bdi")
    assert [each.text for each in names] == ["Ada Quartermain", "Åsa", "Cy", "s9", "s10", "Bo"]


def test_a_student_with_no_mark_has_no_total(term):
    for number in (1, 2, 3):
        term.hand_in(term.ada, number)
    assert term.row(term.ada)[0] == "no marks yet"
