"""Prose names a step or a run, and the page fills in its number or its label."""

import pytest

from catalog.content.library import library
from catalog.lessons.sections import task_keys
from simulator.lessons.course import course

PARCEL = """\
title: Parcel
task: Where is parcel 7?
tools:
  track: {returns: Leeds}
agents:
  clerk:
    script:
      - {think: I will look it up., call: track, args: {parcel: 7}}
      - {say: It is in Leeds.}
runs:
  normal:
    title: A *fine* day
    steps:
      - {title: Asked}
      - {title: It looks, through: act}
      - {title: "The carrier's answer: Leeds"}
      - {}
  again:
    steps: [{title: Twice}, {title: Twice}, {through: respond}]
"""
ANSWER = "parcel:the-carriers-answer-leeds"


@pytest.fixture(autouse=True)
def parcel(folder):
    (folder / "parcel.yaml").write_text(PARCEL)
    return folder / "parcel.yaml"


def links(page):
    return [(a.text, a["href"], a.get("data-moves")) for a in page.select(".prose[id] a")]


def test_a_reference_follows_its_step_when_another_is_inserted(write, get, parcel):
    text = f"text: At {{step {ANSWER}}}. {{Step parcel:end}} ends it."
    assert write(text, "play: {run: parcel, step: it-looks, view: sequence}") == []
    page = get("/lessons/mine/")
    assert links(page) == [
        ("step 3", "/play/parcel/normal/3/?view=sequence", "section-2"),
        ("Step 4", "/play/parcel/normal/4/?view=sequence", "section-2"),
    ]
    assert page.select_one(".player")["data-step"] == "2"
    parcel.write_text(PARCEL.replace("{title: Asked}", "{title: Asked}\n      - {title: Thinks}"))
    page = get("/lessons/mine/")
    assert [words for words, _, _ in links(page)] == ["step 4", "Step 5"]
    assert page.select_one(".player")["data-step"] == "3"


@pytest.mark.parametrize(
    ("run", "label"), [("react/retry-storm", "Failure"), ("parcel", "A *fine* day")]
)
def test_a_run_is_called_what_its_button_says(write, get, run, label):
    write(f"text: Switch to {{run {run}}}.", f"play: {run}")
    page = get("/lessons/mine/")
    assert page.select_one(".prose a strong").text == label
    assert page.select_one(".switch [aria-current]").text == label


def test_a_reference_moves_the_nearest_player_that_can_show_it(write, get):
    fix = "text: See {run react/capped-retries}"
    plain = "play: {run: react, show: diagram}"
    write("play: react", fix, "play: react", fix, plain, "text: See {run parcel}")
    assert [moves for _, _, moves in links(get("/lessons/mine/"))] == [
        "section-3",
        "section-3",
        None,
    ]


def test_a_step_keeps_its_name_under_settings_that_leave_it_in_the_run(write, get):
    runs = "title: T\nruns: {mine: {scenario: react, run: retry-storm, set: {%s}}}\n"
    lesson = runs + "sections: [text: 'At {step mine:timeout}']"
    assert write(whole=lesson % "model: gpt-6-luna") == []
    assert links(get("/lessons/mine/")) == [
        ("step 5", "/play/react/retry-storm/5/?model=gpt-6-luna", None)
    ]
    assert "never comes to its step 'timeout'" in write(whole=lesson % "max_turns: 1")[0]


@pytest.mark.django_db
def test_where_no_link_can_go_it_is_words(write, get):
    step = "{step parcel:asked}"
    choices = f"[{{text: 'At {step}', why: 'See {step}', correct: true}}, {{text: B, why: C}}]"
    write(f"text: 'Read [all of {step}](/) `{step}`'", f"question: {{ask: Q, choices: {choices}}}")
    page = get("/lessons/mine/")
    assert page.select_one("#section-1").text.strip() == f"Read all of step 1 {step}"
    for shown in (page, get("/lessons/handout/?answers=on")):
        assert "At step 1" in shown.text
        assert [a.text for a in shown.select(":is(.choice, .lettered) a")] == ["step 1"]


@pytest.mark.parametrize(
    ("reference", "cause"),
    [
        ("{step parcel:askd}", "unknown step of parcel/normal 'askd'; did you mean 'asked'?"),
        ("{step parcel/again:twice}", "2 steps of parcel/again are called 'twice'"),
        ("{step parcel}", "{step RUN:STEP}"),
        ("{run parcel:asked}", "{run RUN}"),
        ("{run parcel/gone}", "unknown run of parcel 'gone'"),
        ("[x](play:parcel:gone)", "unknown step"),
    ],
)
def test_one_that_is_gone_is_refused_where_it_stands(write, reference, cause):
    write(f"text: |\n      A parcel:asked line.\n\n      Look {reference}.")
    (problem,) = course(library()).broken["mine"]
    assert (problem.line, problem.column) == (6, 12 if "{" in reference else 16)
    assert cause in problem.cause


def test_a_player_is_the_same_task_by_its_steps_name_as_by_its_number(write):
    keys = []
    for step in ("2", "It looks"):
        assert write(f"play: {{run: parcel, step: {step}}}") == []
        keys += task_keys(course(library()).lessons["mine"], static=False)
    assert keys[0] == keys[1]
