"""A member's own page, and what the server saves for them."""

import json
from datetime import timedelta

import pytest

from catalog.classes import rules
from catalog.classes.models import MarkChange, Progress, SavedItem
from catalog.homework.auth import member_drafts_prefix
from catalog.homework.models import Extension
from tests.homework.people import words

pytestmark = pytest.mark.django_db(transaction=True)

CODE, PROGRESS = "loopwalk.workshop.code.loop", "loopwalk.progress"


def save(term, member, items, status=200, **changes):
    texts = {key: json.dumps(value) for key, value in items.items()}
    body = {"member": member_drafts_prefix(member), "device": "a", "known": {}, "texts": texts}
    response = term.student(member).post(
        "/classes/work/", body | changes, "application/json", HTTP_ORIGIN="http://testserver"
    )
    assert response.status_code == status, response.text
    return response.json() if status == 200 else response.text


def revisions(reply):
    return {key: each["revision"] for key, each in reply["saved"].items()}


def test_the_page_has_their_own_deadline_marks_and_comments(term):
    term.hand_in(term.ada, 2, passed=True, goals=[])
    term.hand_in(term.ada, 3)
    MarkChange.objects.create(
        member=term.ada, homework=term.homework, task_number=1, number=1,
        points=4, out_of=10, comment="<b>Close</b>", made=term.due,
    )  # fmt: skip
    later = term.due + timedelta(days=3)
    Extension.objects.create(homework=term.homework, member=term.bo, deadline=later)
    ada, bo = (term.student(each).open(term.path) for each in (term.ada, term.bo))
    assert [words(each) for each in ada.select("[aria-labelledby=past] li > :not(a)")] == [
        "set by a marker · 4 of 10",
        "<b>Close</b>",
        "10 of 10",
        "Handed in, not marked yet",
    ]
    assert words(ada.select_one("#total")) == "So far you have 14 of 20 points."
    assert "Due, with an extension," in words(bo.select_one("[aria-labelledby=due]"))
    assert not bo.select("#past, #total, blockquote")


def test_a_stale_write_is_answered_with_what_it_would_have_replaced(term):
    first = revisions(save(term, term.ada, {CODE: {"text": "1"}}))
    second = revisions(save(term, term.ada, {CODE: {"text": "2"}}, known=first))
    for known in (first, {}):
        reply = save(term, term.ada, {CODE: {"text": "3"}}, known=known, device="b")
        assert (revisions(reply), reply["saved"][CODE]["text"]) == (second, '{"text": "2"}')
    assert save(term, term.ada, {}, known=second)["saved"] == {}
    assert save(term, term.bo, {}, known=second) == {"saved": {}, "lost": [CODE], "refusal": ""}


def test_a_page_that_was_opened_for_another_student_saves_nothing(term):
    body = {"member": member_drafts_prefix(term.ada), "device": "a", "known": {}}
    response = term.student(term.bo).post(
        "/classes/work/",
        body | {"texts": {CODE: "{}"}},
        "application/json",
        HTTP_ORIGIN="http://testserver",
    )
    assert (response.status_code, SavedItem.objects.count()) == (403, 0)


@pytest.mark.parametrize(
    "change",
    [
        {"texts": {"loopwalk.theme": "{}"}},
        {"texts": {CODE: "[]"}},
        {"texts": {CODE + "\0": "{}"}},
        {"texts": {PROGRESS: '{"done": [1]}'}},
        {"known": []},
        {"device": 7},
    ],
)
def test_what_no_page_would_send_is_refused(term, change):
    assert "none of it was saved" in save(term, term.ada, {}, 400, **change)


def test_work_past_a_limit_is_named_and_holds_up_no_other(term, monkeypatch):
    monkeypatch.setattr(rules, "SAVED_BYTES", 1_000_000)
    reply = save(term, term.ada, {CODE: {"text": "x" * 10**6}, PROGRESS: {"done": ["a"]}})
    assert list(reply["saved"]) == [PROGRESS]
    assert reply["refusal"] == "The server saves up to 1 MB for each student."


def test_progress_is_counted_forgotten_and_deleted_with_its_student(term):
    known = revisions(save(term, term.ada, {PROGRESS: {"done": ["a", "b"]}}))
    save(term, term.ada, {PROGRESS: {"done": ["b", "c"]}}, known=known)
    assert sorted(Progress.objects.values_list("key", flat=True)) == ["b", "c"]
    term.instructor.open(f"{term.path}desk/students/{term.ada.pk}/delete/", sure="on")
    assert not (Progress.objects.exists() or SavedItem.objects.exists())
