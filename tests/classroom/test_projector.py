"""What the class sees: all of a poll, the way in, a race as it stands, and the lab in words."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from catalog.classroom import rules
from tests.browser.checks import at_step
from tests.classroom.pages import press, status

RACE = "/compare/race/?run=react/normal&run=rewoo/normal"
WORDS = "Whether the model was wrong matters more "
POLLS = [
    ("Which?", ["one", "two"]),
    (WORDS * 2, [(WORDS * 2)[:60]] * 5),
    ((WORDS * 9)[: rules.QUESTION_LENGTH], [(WORDS * 4)[: rules.CHOICE_LENGTH]] * rules.CHOICES),
    ("W" * rules.QUESTION_LENGTH, ["語" * rules.CHOICE_LENGTH] * rules.CHOICES),
]
CAPTION = '.caption [data-text="text"]'
IN_ITS_PLACE = "text => getComputedStyle(text, '::before').content"
CUT_OFF = """poll => [...poll.querySelectorAll("h2, .option, .poll-note")].filter((part) => {
  const [box, frame] = [part, poll].map((each) => each.getBoundingClientRect());
  return box.bottom > Math.min(frame.bottom, innerHeight) || box.right > innerWidth || box.top < 0;
}).length"""


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768), (800, 600)])
def test_whatever_can_be_asked_fits_with_the_rooms_code(visit, room, size):
    screen = visit(f"{room.path}screen/", *size)

    def check(phase):
        expect(screen.locator("[data-phase]")).to_have_text(phase)
        assert screen.locator(".poll").evaluate(CUT_OFF) == 0
        expect(screen.locator(".room-code:visible").first).to_be_in_viewport(ratio=1)

    for question, choices in POLLS:
        poll = room.ask(question, choices, right=len(choices) - 1)
        check("Vote now")
        poll = room.host.do("again", poll=poll)["poll"]["id"]
        room.host.do("reveal", poll=poll)
        check("Second round · Results")


def test_a_race_gives_nothing_away_and_keeps_the_way_in(visit, room):
    room.host.do("show", address=f"{RACE}&at=0")
    screen, student = visit(f"{room.path}screen/", 1024, 768), visit(room.path)
    expect(student.locator(".racer")).to_have_count(2)
    expect(student.locator(".detour a:visible")).to_have_count(0)
    expect(screen.locator(".racer")).to_have_count(2)
    expect(screen.locator(".qr")).to_be_in_viewport(ratio=1)
    room.host.do("show", address=RACE)
    expect(student.get_by_role("link", name="Open in a new tab")).to_be_visible(timeout=60_000)
    expect(student.locator(".racer .outcome:visible")).to_have_count(2)


def test_a_screen_that_comes_late_joins_the_race_where_it_is(visit, room):
    started = room.host.do("show", address=RACE)["detour"]["started_at"]
    screen = visit("/join/")
    screen.clock.install(time=0)
    screen.clock.pause_at("2100-01-01")

    def connect(browser):  # to this screen, the server's clock reads 1.5 s after the start
        server = browser.connect_to_server()
        late = f'"now":{started + 1500}}}'
        server.on_message(
            lambda text: browser.send(text.split('"now":')[0] + late if '"now":' in text else text)
        )

    screen.route_web_socket("**/socket", connect)
    screen.goto(f"{room.path}screen/")
    expect(screen.locator("[data-clock]")).to_have_text("1.5 s")
    expect(screen.locator(".racer .outcome:visible")).to_have_count(0)


def test_the_class_is_told_the_labs_changes_in_words(visit, room):
    student = visit(room.path)
    status(student, "live")
    changes = {"token_budget": "off", "fault": "{tool: get_order, timeout: 3s}", "faults": "off"}
    room.host.do("show", address=f"/play/react/retry-storm/0/?{urlencode(changes)}")
    expect(student.locator("[data-changes]")).to_have_text(
        "Changed in the lab · Token budget: off · get_order times out after 3 s"
        " · The run's own faults are off"
    )


def test_the_projector_names_the_case_and_only_a_student_has_its_menu(visit, room):
    screen, student = visit(f"{room.path}screen/"), visit(room.path)
    status(student, "live")
    expect(screen.get_by_text("What if…?")).to_be_hidden()
    student.get_by_text("What if…?").click()
    student.get_by_role("link", name="What if it came 45 days ago?").click()
    expect(student.locator(".cases button")).to_have_text("What if it came 45 days ago?")
    expect(student.get_by_role("button", name="Back to live")).to_be_visible()

    room.host.do("show", address="/play/react/normal/0/?case=no-damage")
    name = screen.locator(".cases button")
    expect(name).to_have_text("What if there was no damage?")
    expect(name).to_be_visible()
    name.press("Enter")
    expect(screen.locator(".cases > div")).to_be_hidden()


def test_followers_wait_for_the_instructor_and_are_live_only_while_they_follow(visit, room):
    room.host.do("show", address="/play/react/normal/0/")
    screen, student = visit(f"{room.path}screen/"), visit(room.path, 360, 740)
    for page in (screen, student):
        expect(page.locator("[data-connection]")).to_have_text("Live")
        assert "Press Next" not in page.locator(".caption").inner_text()
        assert "Waiting for the instructor" in page.locator(CAPTION).evaluate(IN_ITS_PLACE)

    student.get_by_role("link", name="Next").click()
    expect(student.locator("[data-connection]")).to_have_text("On your own")
    room.host.do("show", address="/play/react/normal/2/")
    at_step(screen, 2)
    expect(screen.locator(CAPTION)).to_be_visible()
    student.get_by_role("link", name="Back", exact=True).click()
    expect(student.get_by_text("Press Next to send").first).to_be_visible()
    press(student, "Back to live")
    expect(student.locator("[data-connection]")).to_have_text("Live")
    at_step(student, 2)
