"""See the class: who is stuck, and a typical wrong run for a room."""

import json
import re
from base64 import b64encode
from html import unescape

import pytest

from catalog.classes.models import Progress
from catalog.homework import challenge_marking, store, tasks
from catalog.homework.challenge_goals import mark_challenge
from catalog.homework.models import Member
from catalog.lessons.sections import task_keys
from simulator.exercises.marker import mark_run
from tests.classes.term import CHALLENGE, HALF, Person
from tests.homework.people import EXERCISE, SOLUTION, played_here, words

pytestmark = pytest.mark.django_db(transaction=True)  # the pages read it on threads of their own


def test_the_picture_counts_who_is_still_stuck_and_who_has_not_started(term):
    leaver = term.enrol("Di")
    for member in (term.ada, term.bo, leaver):
        term.hand_in(member, 1, goals=HALF)
    term.hand_in(term.bo, 1, passed=True)
    Member.objects.filter(pk=leaver.pk).update(left=term.due)
    keys = task_keys(tasks.challenges()[CHALLENGE].lesson, static=False)
    done = [(term.ada, keys[0]), *((term.bo, key) for key in keys), (leaver, keys[0])]
    Progress.objects.bulk_create(Progress(member=member, key=key) for member, key in done)
    page = term.instructor.open(f"{term.path}progress/")
    (goal,), (lesson,) = page.select("#goals li"), page.select("#lessons li")
    assert words(goal).startswith("B Carrier down") and "1 stuck, 1 met it" in words(goal)
    assert "1 part-way, 1 finished" in words(lesson)
    assert [each.text for each in page.select("#starts .names li")] == ["Cy", "Cy"]


def shown_in_a_room(term):
    """All that a student can read of the most missed goal's typical run, and what is said of it."""
    link = term.instructor.open(f"{term.path}progress/").select_one("#goals a")["href"]
    about = term.instructor.open(link)
    url = about.select_one("[data-teach] [name=address]")["value"]
    desk = term.instructor.open("/teach/", address=url)
    seen = [Person().open(path) for path in (desk.path.removesuffix("host/"), url)]
    folder, _, query = url.partition("0/?") if "?" in url else (url.removesuffix("0/"), "", "")
    trace = Person().get(f"{folder}trace.json?{query}").json()
    return unescape(f"{seen} {trace}"), trace, words(about.main), url


def test_the_commonest_wrong_settings_are_shown_in_a_room(term):
    content = tasks.challenges()[CHALLENGE]
    challenge = challenge_marking._pickled(content.lesson, content.challenge.id)
    for member, turns in ((term.cy, 1), (term.ada, 2), (term.bo, 2)):
        seed = store.entry_of(member, term.homework).seed
        mark = mark_challenge(challenge, seed, (("max_turns", turns),))
        term.hand_in(member, 1, settings=f"max_turns={turns}", **mark)
    seen, trace, about, url = shown_in_a_room(term)
    assert "Of 3 students stuck on this goal, 2 handed in these settings" in about
    assert "max_turns=2" in url and trace["outcome"] != "correct"
    assert "Quartermain" not in seen


def test_wrong_code_is_shown_in_a_room_without_any_word_of_its_students(term):
    answer = "return response.choices[0].message.content"
    code = SOLUTION.replace(answer, "return 'Quartermain, Zizi, 20419977'")
    code = code.replace('"content": task', '"content": task + " Hurry, Zizi."')
    condition = EXERCISE.all_conditions[0]
    mark = mark_run(condition, run := played_here(code, condition.start(7)))
    goals = [{"goal": mark.title, "result": mark.result, "detail": mark.sentence}]
    stored = term.hand_in(term.ada, 2, answer=code, goals=goals)
    journal = json.dumps(
        [(each.path, b64encode(each.packed_body).decode()) for each in run.journal]
    )
    spec = condition.spec(7).model_dump_json()
    stored.kept_runs.create(number=1, spec=spec, journal=journal, step=mark.event + 1)

    seen, _, about, url = shown_in_a_room(term)
    assert run.live.task in seen and "A student’s loop" in seen
    assert "words of the student’s own" in seen
    assert not re.search(r"[Yy]our (own words|own instr|own as|program|code)", f"{seen} {about}")
    assert "Your own" not in seen
    for own in ("quartermain", "zizi", "20419977", "def agent"):
        assert own not in f"{seen} {about}".lower()
    Person().open(url.replace("wrong-", "wrong-1"), 404)
    stored.delete()
    Person().open(url, 404)
