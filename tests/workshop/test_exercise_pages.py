"""The exercises' pages, their marking and Python's files, without a browser."""

import gzip
import json
from datetime import timedelta

import pytest
from django.utils import timezone

from catalog.content.library import library
from catalog.core.paths import DOCS
from catalog.homework import store as homework_store
from catalog.homework.models import Task
from catalog.publish.files import NEEDS_SERVER, static_file
from catalog.workshop import reference
from catalog.workshop.options import TURNED_OFF
from catalog.workshop.runtime import for_the_page
from simulator.checks.files import check_files
from simulator.exercises.ladder import ladder
from simulator.lessons.course import course
from tests.exercises.support import SLUGS

OWN = {"Origin": "http://testserver"}
uses_runs = pytest.mark.django_db(transaction=True)


def post(client, address, data):
    return client.post(address, json.dumps(data), "application/json", headers=OWN)


def starters(get):
    pages = {slug: get(f"/workshop/{slug}/") for slug in ladder(library()).exercises}
    return {slug: json.loads(page.select_one("#exercise").text) for slug, page in pages.items()}


@pytest.mark.django_db
def test_an_exercise_starts_from_the_solution_to_the_one_before(get):
    exercises = ladder(library()).exercises
    assert len(get("/workshop/").select(".syllabus a")) == len(exercises)
    for slug, sent in starters(get).items():
        assert sent["starter"] == exercises[slug].starter != exercises[slug].file.solution


@pytest.mark.django_db
def test_no_starter_solves_homework_that_is_not_yet_due(get):
    deadline = timezone.now() + timedelta(days=1)
    task = Task(1, "exercise", "loop", "Loop", "")
    homework_store.set_homework([task], "", title="T", deadline=deadline, time_zone="UTC")
    sent, before = starters(get), ladder(library()).find("loop").previous
    assert {sent[slug]["starter"] for slug in SLUGS[SLUGS.index("loop") :]} == {
        before.file.solution
    }
    assert "homework" in sent["pay-once"]["origin"]


def test_no_starter_is_a_solution_that_the_course_hides(get, folder):
    (folder / "course.yaml").write_text("answers: hidden")
    sent, first = starters(get), ladder(library()).find("1")
    assert {sent[slug]["starter"] for slug in SLUGS} == {first.file.starter}
    assert "does not show its model solutions" in sent["loop"]["origin"]


@pytest.mark.django_db
def test_the_reference_has_only_what_applies(get):
    def terms(slug):
        return [each.text.partition("(")[0] for each in get(f"/workshop/{slug}/").select("dt")]

    assert terms("ask-the-model") == ["MODEL", "SYSTEM"]
    assert terms("loop") == ["MODEL", "SYSTEM", "TOOLS", "call_tool"]
    assert {"POLICY", "ask_for", "Give up"} < set(terms("take-a-vote"))


def test_the_manual_lists_the_references_names_in_its_words():
    manual = (DOCS / "programs.md").read_text("utf-8")
    for term, text in reference.names().values():
        assert f"| `{term}` | {text} |" in manual


def test_a_lesson_leads_to_each_exercise(get):
    for slug, exercise in ladder(library()).exercises.items():
        assert exercise.file.lesson in course(library()).lessons
        assert get(f"/lessons/{exercise.file.lesson}/").select(f'a[href="/workshop/{slug}/"]')


def test_an_unknown_exercise_is_named(get):
    assert "lop" in get("/workshop/lop/", 404).text


def test_turned_off_it_says_so_and_no_lesson_offers_it(get, client, monkeypatch):
    monkeypatch.setenv("LOOPWALK_WORKSHOP", "off")
    for address in ("/workshop/?off", "/workshop/loop/"):
        assert TURNED_OFF in get(address, 404).text
    assert not get("/lessons/the-loop/?off").select('main a[href^="/workshop/"]')
    assert post(client, "/workshop/loop/runs/", {}).text == TURNED_OFF
    for key in ("worker", "pyodide"):
        assert client.get(for_the_page()[key]).status_code == 404


def test_a_static_copy_takes_none_of_it():
    for address in ("/workshop/", "/workshop/loop/", for_the_page()["pyodide"]):
        assert static_file(address).file == NEEDS_SERVER


def test_pythons_files_are_sent_as_stored_and_cached_for_good(client):
    address = for_the_page()["pyodide"].replace("pyodide.mjs", "pyodide.asm.wasm")
    packed, plain = client.get(address, headers={"Accept-Encoding": "gzip"}), client.get(address)
    assert packed.content[3:8] == bytes(5)  # Django's own compression writes a random file name
    assert gzip.decompress(packed.content) == plain.content
    assert plain.content.startswith(b"\0asm")
    assert "immutable" in packed["Cache-Control"]
    assert client.get("/runtime/0.1/pyodide.mjs").status_code == 404


def test_asking_again_for_the_worker_leaves_its_policy_as_it_was(client):
    first = client.get(for_the_page()["worker"])
    again = client.get(for_the_page()["worker"], headers={"If-None-Match": first["ETag"]})
    assert "sandbox allow-scripts" in first["Content-Security-Policy"]
    assert (again.status_code, again.get("Content-Security-Policy")) == (304, None)


@uses_runs
def test_runs_that_nobody_played_do_not_pass(client):
    runs = post(client, "/workshop/loop/runs/", {"check": True}).json()["runs"]
    marks = post(client, "/workshop/loop/marks/", {"runs": [run["token"] for run in runs]}).json()
    assert (marks["passed"], "def agent" in marks["html"]) == (False, False)


@uses_runs
def test_only_the_exercises_own_runs_are_marked(client):
    runs = post(client, "/workshop/loop/runs/", {"check": True}).json()["runs"]
    tokens = [run["token"] for run in runs]
    for sent, status, says in [
        (tokens[:1] * len(tokens), 400, "not the runs that mark loop"),
        (tokens[:-1], 400, f"{len(tokens)} runs"),
        ([[]] * len(tokens), 400, f"{len(tokens)} runs"),
        (None, 400, f"{len(tokens)} runs"),
        (["0" * 32] * len(tokens), 404, "no run at this address"),
    ]:
        response = post(client, "/workshop/loop/marks/", {"runs": sent})
        assert (response.status_code, says in response.text) == (status, True)


@pytest.mark.parametrize("action", ["runs", "marks"])
def test_another_site_or_method_is_refused(client, action):
    address = f"/workshop/loop/{action}/"
    assert client.post(address, headers={"Origin": "null"}).status_code == 403
    assert client.get(address).status_code == 405


def test_validate_names_an_unknown_lesson(folder):
    path = folder / "exercises" / "mine.yaml"
    path.parent.mkdir()
    shipped = (library().folders[0] / "exercises" / "loop.yaml").read_text("utf-8")
    path.write_text(shipped.replace("lesson: the-loop", "lesson: the-lop"), "utf-8")
    (problem,) = check_files(library(), [path])[1]
    assert "the-lop" in problem.cause
