import pytest
from playwright.sync_api import expect

from simulator.lessons.course import course
from tests.browser.checks import at_step, split_words, violations
from tests.classroom.pages import follow, press
from tests.support import SHIPPED

LESSONS = course(SHIPPED).lessons
LESSON = """\
title: Mine
order: 0
sections:
  - text: An agent has a harness.
  - play: react
  - play: {run: react/retry-storm, step: 2}
  - question: {ask: Which, choices: [{text: This, why: So, correct: true}, {text: That, why: Not}]}
"""


@pytest.fixture
def mine(site):
    file = site.folder / "lessons" / "mine.yaml"
    file.parent.mkdir(exist_ok=True)
    file.write_text(LESSON)
    yield "/lessons/mine/"
    file.unlink()


def test_keys_go_to_the_player_in_focus(visit, mine):
    page = visit(mine)
    page.keyboard.press("ArrowRight")
    page.locator("#compact-3 .graph:visible").click()
    page.keyboard.press("ArrowRight")
    at_step(page, 3, "#compact-3")
    at_step(page, 0, "#compact-2")
    page.locator("#compact-2").get_by_role("link", name="Next", exact=True).focus()
    for key in ("ArrowRight", "f", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#compact-2 .task")).to_contain_text("Failure")
    at_step(page, 2, "#compact-2")
    at_step(page, 3, "#compact-3")
    expect(page).to_have_url(mine)


def test_tabbing_into_a_player_brings_all_of_it_into_view(visit):
    page = visit("/lessons/the-loop/")
    page.locator("#section-3 :is(a, button):visible").last.focus()
    page.keyboard.press("Tab")
    for part in (".task", ".controls"):
        expect(page.locator(f"#section-4 {part}")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("width", [1366, 360])
def test_the_caption_leads_to_a_question_and_the_keys_outlast_it(visit, width):
    page = visit("/lessons/the-loop/", width)
    player = page.locator(".player").last
    predict = player.get_by_role("link", name="Predict the next step")
    expect(predict).to_have_count(0)
    player.get_by_role("link", name="Next", exact=True).press("Enter")
    predict.press("Enter")
    expect(player.locator(".question:visible .choice").last).to_be_in_viewport(ratio=1)
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(player.locator(".choice[open]")).to_have_count(1)
    page.keyboard.press("ArrowRight")
    expect(player.locator(".caption")).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(player).to_have_attribute("data-step", "3")


def test_the_keys_outlast_the_link_to_the_next_run(visit, mine):
    page = visit(mine)
    page.locator("#compact-2").get_by_role("slider").fill("9")
    page.locator("#compact-2").get_by_role("link", name="Now see it fail").press("Enter")
    expect(page.locator("#compact-2 .task")).to_contain_text("Failure")
    expect(page.locator("#compact-2 .caption")).to_be_focused()


def test_no_word_is_broken_across_lines(visit):
    page = visit("about:blank")
    challenge = "/lessons/the-loop/challenges/tokyo-on-a-busy-day/"
    lab = "/play/react/retry-storm/end/?lab=open&side=prompt&max_turns=4"
    for address in ("/", "/compare/", "/lessons/", "/lessons/the-loop/", challenge, lab):
        page.goto(address)
        for width in (1366, 360):
            page.set_viewport_size({"width": width, "height": 768})
            assert split_words(page) == [], (address, width)


def test_a_lessons_player_looks_inside_a_call(visit, mine):
    player = visit(mine).locator("#compact-3")
    player.get_by_role("link", name="What the model sees").click()
    player.get_by_role("link", name="Anthropic").click()
    expect(player.locator("[data-call]:visible")).to_contain_text("tool_use")


def test_a_term_explains_itself_beside_the_word(visit, mine):
    page = visit(mine, 360)
    term, meaning = page.get_by_role("button", name="harness"), page.locator(".meaning:visible")
    term.press("Enter")
    expect(meaning).to_contain_text(course(SHIPPED).terms["harness"].means)
    expect(meaning).to_be_in_viewport(ratio=1)
    assert 0 < meaning.bounding_box()["y"] - term.bounding_box()["y"] < 60
    page.keyboard.press("Escape")
    expect(meaning).to_have_count(0)


@pytest.mark.parametrize("script", [True, False])
def test_find_the_fault(visit, script):
    lesson = LESSONS["the-loop"]
    hunt = next(each.find_fault for each in lesson.file.sections if each.find_fault)
    right = lesson.wrong_steps(hunt)[0]
    name = 1 + [choice.correct for choice in hunt.question.choices].index(True)
    page = visit("/lessons/the-loop/", java_script_enabled=script)
    form = page.locator("form.exercise")
    form.locator(".hunt > summary").click()
    form.locator(f'[name="name"][value="{name}"]').check()
    for step, says in [(right - 1, "Look later"), (right, f"Step {right} is right")]:
        form.locator(f'[name="step"][value="{step}"]').check()
        form.get_by_role("button", name="Check my answer").click()
        expect(form.locator(".verdict")).to_contain_text(says)
        expect(form.locator(".verdict")).to_be_in_viewport()
    expect(page.locator("form.done")).to_have_count(int(script))


def test_a_challenge_is_solved_and_remembered(visit):
    (challenge,) = (c for c in LESSONS["when-to-stop"].challenges if c.id == "carrier-down")
    page = visit("/lessons/")
    follow(page.get_by_role("link", name=challenge.title))
    expect(page.locator(".instrument")).to_be_hidden()
    page.get_by_role("button", name="Run it").click()
    expect(page.locator(".marks")).to_contain_text("Not yet")
    expect(page.locator(".instrument")).to_be_visible()
    page.go_back()
    expect(page.locator(".day.mistaken")).to_have_count(0)
    for name, value in challenge.solution.items():
        page.locator(f"#set-{name}").fill(value)
    page.get_by_role("button", name="Run it").click()
    expect(page.locator(".solved")).to_be_in_viewport()
    page.wait_for_url("**/challenges/carrier-down/*/?*max_*")
    page.reload()
    page.get_by_role("link", name="Back to the lesson").click()
    expect(page.locator(".challenge.done")).to_contain_text(challenge.title)


@pytest.mark.parametrize("script", [True, False])
def test_a_challenges_day_opens_with_the_students_settings(visit, script):
    page = visit(
        "/lessons/when-to-stop/challenges/carrier-down/?max_tool_failures=1",
        java_script_enabled=script,
    )
    expect(page.locator(".day.open")).to_contain_text("Failed The carrier times out twice")
    page.get_by_role("link", name="Trial 3, case too-late").click()
    expect(page.locator(".side")).to_contain_text("45 days ago")
    expect(page.locator("#set-max_tool_failures")).to_have_value("1")
    page.locator("#set-max_tool_failures").fill("2")
    page.get_by_role("button", name="Run it").click()
    page.wait_for_url("**/*max_tool_failures=2&day=good*")
    expect(page.locator(".day.open")).to_contain_text("Passed The carrier works")


def test_progress_is_saved_whatever_was_in_storage_and_can_be_forgotten(visit, mine):
    page = visit(mine)
    for stored in ("", "{", "null", '{"done": 7}', '{"done": [null, {}]}'):
        page.evaluate("text => localStorage.setItem('loopwalk.progress', text)", stored)
        page.reload()
        page.get_by_text("That", exact=True).click()
        expect(page.locator(".progress")).to_have_text("0 of 3 done")
        page.get_by_text("This", exact=True).click()
        page.locator("#compact-2").get_by_role("slider").fill("9")
        expect(page.locator(".progress")).to_have_text("2 of 3 done")
        saved = page.evaluate("JSON.parse(localStorage.getItem('loopwalk.progress')).done")
        assert len([task for task in saved if isinstance(task, str)]) == 2
    page.goto("/lessons/")
    expect(page.locator(".progress").first).to_have_text("2 of 3 done")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Forget my progress").click()
    page.reload()
    expect(page.locator(".progress").first).to_have_text("0 of 3 done")


def test_the_handout_prints_dark_on_white_without_the_sites_controls(visit):
    page = visit("/lessons/handout/?lesson=the-loop", color_scheme="dark")
    page.get_by_label("With answers").check()
    press(page, "Show")
    expect(page.locator(".answer").first).to_be_visible()
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("header.site:visible, form:visible")).to_have_count(0)
    assert violations(page) == []
