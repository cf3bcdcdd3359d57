"""Optional lessons and challenges stand apart from the core path, and keep their addresses."""

import pytest

CHALLENGE = (
    "challenge: {id: spare, title: Spare, text: Escalate., run: react/retry-storm, optional: true,"
    " goals: {outcome: escalated}, solution: {max_tool_failures: 1}}"
)
pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def lessons(write):
    for order, (name, key) in enumerate([("one", ""), ("extra", "optional: true"), ("two", "")]):
        whole = f"title: {name}\norder: {order + 1}\n{key}\nsections:\n- play: react\n- {CHALLENGE}"
        assert write(name=name, whole=whole) == []


def texts(page, selector):
    return [" ".join(each.text.split()) for each in page.select(selector)]


def test_the_list_and_the_way_onward_pass_an_optional_lesson_by(get):
    index = get("/lessons/")
    assert texts(index, "ol.syllabus a") == ["one", "two"]
    assert texts(index, "#optional ~ .syllabus a") == ["extra"]
    assert texts(get("/lessons/one/"), "nav.onward a") == ["Next: two"]
    last = get("/lessons/two/")
    assert texts(last, "header .eyebrow")[0].startswith("Lesson 2 of 2")
    assert [a["href"] for a in last.select("nav.onward a")] == [
        "/lessons/one/",
        "/lessons/#optional",
    ]
    assert texts(get("/lessons/extra/"), "header .eyebrow")[0].startswith("Optional lesson")


def test_the_handout_prints_an_optional_lesson_only_when_it_is_chosen(get):
    page = get("/lessons/handout/")
    assert texts(page, ".handout h2") == ["one", "two"]
    assert texts(page, "optgroup[label=Optional] option") == ["extra"]
    page = get("/lessons/handout/?lesson=extra")
    assert texts(page, ".handout :is(h2, .ask)") == [
        "extra (optional)",
        "Optional challenge: Spare",
    ]


def test_a_lesson_is_finished_without_its_optional_challenge(get):
    page = get("/lessons/one/")
    (task,) = page.select_one("[data-tasks]")["data-tasks"].split()
    assert task.startswith("one/play/")
    link = page.select_one('[data-task="one/challenge/spare"] a')
    assert get(f"{link['href']}?max_tool_failures=1").select("[data-solved]")


@pytest.mark.parametrize(
    ("course", "core"),
    [
        ("title: Mine", ["one", "two"]),
        ("lessons: [extra, two]", ["extra", "two"]),
        ("lessons: [extra, two]\noptional: [two, one]", ["extra"]),
        ("optional: []", ["one", "extra", "two"]),
    ],
)
def test_a_course_decides_what_is_optional(get, folder, course, core):
    (folder / "course.yaml").write_text(course)
    assert texts(get("/lessons/"), "ol.syllabus a") == core


def test_a_typo_in_the_optional_lessons_is_reported(get, folder):
    (folder / "course.yaml").write_text("optional: [extar]")
    assert "'extra'" in get("/lessons/").select_one(".notice").text
