"""The desk's keys and buttons, pressed as they are in front of a class."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.checks import at_step, sideways_scroll, violations
from tests.classroom.pages import Line, fill_poll, paste, press, status, tab, teach, type_poll
from tests.classroom.people import until

PLAY = '[data-do="play"]'


def test_two_desks_take_each_press_of_the_clicker_once(visit):
    first = visit("/play/react/")
    link = teach(first)
    second, screen = tab(first, f"{link}host/"), tab(first, f"{link}screen/")
    for _ in range(3):
        screen.keyboard.press("PageDown")
    for page in (first, second, screen):
        at_step(page, 3)

    # From here no step comes by itself, so the run cannot end while the buttons are read.
    # A long jump would expire the room, or make a desk give up on its socket.
    first.clock.pause_at(datetime.now(UTC) + timedelta(seconds=30))
    for pressed, label in [
        (screen, "Pause"),
        (screen, "Play"),
        (first, "Pause"),
        (second, "Play"),
        (second, "Pause"),
        (first, "Play"),
    ]:
        pressed.keyboard.press("Space")
        for desk in (first, second):
            expect(desk.locator(PLAY)).to_have_text(label)


def test_the_clicker_passes_to_the_desk_that_is_left_and_says_when_none_is(visit):
    first = visit("/play/react/")
    link = teach(first)
    screen, second = tab(first, f"{link}screen/"), tab(first, f"{link}host/")
    second.goto("/join/")

    def has_moved():
        screen.keyboard.press("PageDown")
        return screen.locator(".player").get_attribute("data-step") != "0"

    until(has_moved)
    first.goto("/join/")
    screen.keyboard.press("PageDown")
    expect(screen.get_by_role("link", name="Open the desk")).to_be_visible()


def test_desks_hear_who_plays_until_that_desk_leaves(room):
    other, student = room.enter("host/", room.key), room.student()
    assert student.attempt("playing", on=True) == "forbidden"
    room.host.do("playing", on=True)
    assert other.hear("playing")["on"] is True
    room.host.socket.close()
    assert other.hear("playing")["on"] is False


def test_keys_step_from_any_menu_and_never_behind_a_dialog(visit):
    host = visit("/play/react/")
    link = teach(host)
    screen = tab(host, f"{link}screen/")
    host.get_by_label("Pattern or lesson").focus()
    for key in ("ArrowDown", "ArrowDown", "PageDown"):
        host.keyboard.press(key)
    expect(screen.locator(".player")).to_have_attribute("data-address", "/play/react/normal/0/")
    at_step(screen, 1)

    host.get_by_text("Plan: A 90-minute class").click()
    part = host.get_by_label("Part of the plan")
    part.focus()
    for key in ("PageDown", "ArrowRight"):
        host.keyboard.press(key)
    host.get_by_placeholder("Paste a link").press("PageDown")
    at_step(screen, 4)
    assert part.evaluate("menu => menu.selectedIndex") == 0

    press(host, "End class")
    for key in ("ArrowRight", "PageDown", "r"):
        host.keyboard.press(key)
    press(host, "Keep teaching")
    host.keyboard.press("ArrowLeft")
    at_step(screen, 3)


def test_a_button_pressed_twice_acts_once(visit):
    host = visit("/play/react/")
    line = Line(host)
    host.reload()
    teach(host)
    ask = host.locator(".desk li button").first
    line.holding = "down"
    ask.dblclick()
    ask.press("Enter")
    line.release()
    expect(host.locator("[data-phase]")).to_have_text("Vote now")
    host.get_by_role("button", name="Close voting").dblclick()
    expect(host.locator("[data-phase]")).to_have_text("Voting is closed")
    sent = [kind for text in line.sent for kind in ("ask_step", "close", "reveal") if kind in text]
    assert sent == ["ask_step", "close"]
    expect(host.locator("[data-problem]")).to_be_hidden()


def test_a_mistake_is_told_in_words_and_stays_to_be_mended(visit):
    host = visit("/play/react/")
    teach(host)
    error = host.locator("[data-form-error]")
    type_poll(host, "Which?", "one", "  ")
    expect(error).to_have_text("A poll needs 2 to 6 choices that are not blank.")
    fill_poll(host, " ", "one", "two")
    press(host, "Open the poll")
    expect(error).to_have_text("The question is blank.")
    paste(host, "/play/raect/")
    expect(host.locator("[data-problem]")).to_be_in_viewport()
    expect(host.get_by_placeholder("Paste a link")).to_have_value("/play/raect/")


@pytest.mark.parametrize(
    ("held", "told"),
    [
        ("up", "The class ended before your vote for B arrived, so it was not counted."),
        ("down", "You chose B."),
    ],
)
def test_a_vote_that_crosses_the_end_is_accounted_for(visit, room, held, told):
    student = visit("/join/")
    line = Line(student)
    room.ask()
    student.goto(room.path)
    status(student, "live")
    line.holding = held
    student.locator(".pick").nth(1).click()
    expect(student.locator("[data-note]")).to_have_text("Sending…")
    if held == "down":
        room.host.hear("counts", answered=1)
    room.host.socket.send('{"type": "end"}')
    expect(student.locator("[data-note]")).to_contain_text(told)
    assert room.results()[1]["votes"] == ("1" if held == "down" else "0")


def test_a_vote_for_a_poll_that_has_gone_is_announced(visit, room):
    student = visit("/join/")
    line = Line(student)
    poll = room.ask()
    student.goto(room.path)
    status(student, "live")
    line.holding = "up"
    student.locator(".pick").first.click()
    room.host.do("dismiss", poll=poll)
    expect(student.locator(".poll")).to_be_hidden()
    line.release()
    expect(student.locator("[data-problem]")).to_contain_text("came too late, and was not counted")


@pytest.mark.parametrize("ended", [False, True])
def test_an_expired_room_offers_only_a_new_one(visit, ended):
    host = visit("/play/react/")
    host.clock.install()
    teach(host)
    type_poll(host, "Which?", "one", "two")
    expect(host.locator(".poll")).to_be_visible()
    if ended:
        press(host, "End class")
        press(host, "End it")
        status(host, "ended")
    host.clock.fast_forward("25:00:00")
    status(host, "expired")
    expect(host.locator(".room a[download]:visible, .room-tools :visible")).to_have_count(0)
    expect(host.locator(".poll")).to_be_hidden()
    expect(host.get_by_role("link", name="Open a new room")).to_be_visible()


@pytest.mark.parametrize("can_copy", [True, False])
def test_links_can_be_had_without_the_clipboard(visit, can_copy):
    host = visit("/join/", 360, 740)
    host.add_init_script("delete Navigator.prototype.clipboard")
    if not can_copy:
        host.add_init_script("document.execCommand = () => false")
    selection = "(f => f.value.slice(f.selectionStart, f.selectionEnd))(document.activeElement)"
    said = "Copied." if can_copy else "It is selected"

    host.goto("/play/react/")
    host.get_by_role("link", name="All controls").click()
    press(host, "Share")
    press(host, "Copy the link")
    expect(host.locator("[data-copied]")).to_contain_text(said)
    assert host.evaluate(selection).endswith("/play/react/normal/0/")
    host.keyboard.press("Escape")

    link = teach(host)
    press(host, "Copy host link")
    press(host, "Copy")
    expect(host.locator("[data-copied]")).to_contain_text(said)
    secret_link = host.evaluate(selection)
    assert (violations(host), sideways_scroll(host)) == ([], 0)
    visit(secret_link).wait_for_url(f"{link}host/")
