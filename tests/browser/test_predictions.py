"""Nothing beside an open prediction gives its answer away."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import at_step, violations

SCENARIO = """\
title: Guess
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
    steps:
      - {title: Asked}
      - {title: Thinks}
      - title: Acts
        question: {ask: Which tool, choices: [{text: One, why: So, correct: true}, {text: Two, why: Not}]}
  failure:
    steps:
      - {title: Asked}
      - {title: Thinks}
      - title: Acts
        question: {ask: And now, choices: [{text: Red, why: So, correct: true}, {text: Blue, why: Not}]}
"""  # noqa: E501


@pytest.fixture(scope="module", autouse=True)
def guess(site):
    file = site.folder / "guess.yaml"
    file.write_text(SCENARIO)
    yield
    file.unlink()


def test_an_answer_stays_with_its_question(visit):
    page = visit("/play/guess/normal/2/")
    page.get_by_text("One", exact=True).click()
    page.get_by_role("link", name="What the model sees").click()
    expect(page.locator(".inspector")).to_be_visible()
    expect(page.locator(".choice[open] summary")).to_have_text("One")
    page.get_by_role("link", name="Failure", exact=True).click()
    expect(page.locator(".question")).to_contain_text("And now")
    expect(page.locator(".choice[open]")).to_have_count(0)


@pytest.mark.parametrize("script", [True, False])
def test_the_coming_move_is_held_back_until_next(visit, script):
    page = visit("/play/guess/normal/2/?view=sequence&side=prompt", java_script_enabled=script)
    reply = page.locator(".call:visible").get_by_text('track({"parcel": 7})')
    next_call = page.get_by_role("link", name="Next call")
    coming = page.locator('.sequence .message[data-state="future"]').last
    listed = page.locator(".runs").get_by_text("Acts", exact=True)
    secrets = (
        coming,
        reply,
        next_call,
        listed.first,
        listed.last,
        page.locator(".run .outcome").first,
    )
    expect(page.locator(".runs").get_by_text("Thinks", exact=True).first).to_be_visible()
    for secret in secrets:
        expect(secret).to_be_hidden()
    expect(page.get_by_text("Which tool")).to_be_in_viewport(ratio=1)
    expect(page.locator(".held-back:visible")).to_have_count(2)
    page.get_by_role("link", name="Next", exact=True).click()
    at_step(page, 3)
    for secret in secrets:
        expect(secret).to_be_visible()
    expect(page.locator(".held-back:visible, .question:visible")).to_have_count(0)


def test_a_wire_format_holds_the_reply_back_too(visit):
    page = visit("/play/guess/normal/2/?side=prompt&wire=openai")
    expect(page.locator(".call pre:visible")).to_have_count(1)
    assert violations(page, ".side") == []
    page.keyboard.press("ArrowRight")
    expect(page.locator(".call pre:visible")).to_have_count(2)


def test_a_prediction_shows_in_a_player_with_no_transcript(visit, lesson):
    page = visit(lesson("play: {run: guess, step: 1, show: [diagram, predictions]}"))
    expect(page.locator(".side")).to_be_hidden()
    page.get_by_role("link", name="Next", exact=True).click()
    page.get_by_text("Two", exact=True).click()
    expect(page.get_by_text("Not quite.")).to_be_in_viewport(ratio=1)


def test_a_player_without_predictions_holds_nothing_back(visit, lesson):
    page = visit(lesson("play: {run: guess, step: 2, show: prompt}"))
    expect(page.locator(".call:visible").get_by_text('track({"parcel": 7})')).to_be_visible()
    expect(page.locator(".question")).to_be_hidden()
