"""What a roster does to a class, through its pages in this process."""

from datetime import timedelta
from io import BytesIO

import pytest
from django.test import RequestFactory
from django.utils import timezone

from catalog.course.answers import SetTasks
from catalog.homework.models import Class, Member
from tests.classes.term import CHALLENGE
from tests.homework.people import words

pytestmark = pytest.mark.django_db(transaction=True)  # the pages read it on threads of their own


@pytest.mark.parametrize("path", ["/classes/", "/classes/TRMS/desk/students/"])
@pytest.mark.parametrize("as_file", [False, True])
def test_a_list_with_no_headings_is_shown_before_anyone_is_enrolled(term, path, as_file):
    text = "Teilnehmer\nEd\nEve\n<i>Lee, Jo; 007; jo@example.edu"
    given = {"roster": BytesIO(text.encode())} if as_file else {"pasted": text}
    page = term.instructor.open(path, title="New", only_add="on", **given)
    assert "4 students: Teilnehmer · Ed · Eve · <i>Lee, Jo" in words(page.select_one(".callout"))
    assert (Class.objects.count(), Member.objects.count()) == (1, 3)

    mended = page.textarea.text.replace("Teilnehmer", "")
    term.instructor.submit(page, "main form", pasted=mended, only_add="on")
    assert [each.listing for each in Member.objects.order_by("pk")[3:]] == [
        {"name": "Ed"},
        {"name": "Eve"},
        {"name": "<i>Lee, Jo", "number": "007", "email": "jo@example.edu"},
    ]


def test_next_terms_copy_hides_no_solution_until_it_has_students(term):
    day = timezone.localdate() + timedelta(days=200)
    desk = term.instructor.open(f"{term.path}desk/next-term/", title="Next", first_due=day)
    visitor = RequestFactory().get("/")
    assert not SetTasks(visitor).challenges
    term.instructor.open(f"{desk.path}students/", pasted="Name\nEd\nEve")
    assert SetTasks(visitor).challenges == {CHALLENGE}
