"""An instructor, a projector and two students, in Chromium."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.checks import at_step, sideways_scroll, violations
from tests.classroom.pages import press, settled, status, teach, type_poll, vote
from tests.classroom.people import free_port, until
from tests.server import serving_small

CLIPBOARD = "navigator.clipboard.readText()"


def close_after_outage(*pages):
    """Chromium words a lost connection by how far it had got when the server was killed."""
    for page in pages:
        page.close()
        page.errors[:] = [each for each in page.errors if not re.search("WebSocket|net::", each)]


def test_a_whole_class(visit):
    host = visit("/play/react/", motion=True)
    host.keyboard.press("ArrowRight")
    link = teach(host)
    scanner = visit(link, 360, 740, color_scheme="dark")
    typist = visit("/join/")
    typist.get_by_label("Type the code").fill(link.split("/")[-2].lower())
    press(typist, "Join")
    screen = host.context.new_page()
    screen.goto(f"{link}screen/")
    followers = [scanner, typist, screen]
    expect(screen.locator("[data-heads]")).to_have_text("2 students here")

    # Quick presses, and one from a clicker at the projector's window.
    for _ in range(4):
        host.keyboard.press("ArrowRight")
    screen.keyboard.press("PageDown")
    for page in (host, *followers):
        at_step(page, 6)

    typist.keyboard.press("r")
    host.keyboard.press("ArrowRight")
    at_step(scanner, 7)
    at_step(typist, 0)
    press(typist, "Back to live")
    at_step(typist, 7)
    host.locator("[data-speed]").select_option("4")
    press(host, "Play")
    at_step(typist, 9)

    host.locator(".desk li button").click()
    vote(scanner, "C")
    vote(scanner, "A")
    vote(typist, "B")
    scanner.reload()
    expect(scanner.locator("[data-note]")).to_contain_text("vote for A is saved")
    expect(screen.locator("[data-note]")).to_have_text("2 votes so far")
    press(host, "Close voting")
    press(host, "Second round")
    for student in (scanner, typist):
        expect(student.locator("[data-phase]")).to_contain_text("Second round")
        vote(student, "B")
    press(host, "Close voting")
    press(host, "Reveal")
    for page in (host, *followers):
        expect(page.locator(".option.right .portion b")).to_have_text(["50% (1)", "100% (2)"])
    expect(scanner.locator("[data-note]")).to_contain_text("right. In round 1 you chose A")
    assert [violations(page) for page in (host, scanner, screen)] == [[], [], []]
    assert sideways_scroll(scanner) == 0

    host.keyboard.press("f")
    expect(scanner.locator(".task .failure")).to_be_visible()
    host.locator("#stage-lab").click()
    host.locator('.lab [name="token_budget"]').fill("900")
    press(host, "Run it")
    for page in followers:
        expect(page.locator("[data-changes]")).to_have_text(
            "Changed in the lab · Token budget: 900"
        )
        expect(page.locator(".lab")).to_have_count(0)
    settled(host)
    host.get_by_label("Pattern or lesson").select_option("/play/reflexion/normal/0/")
    press(host, "Go")
    for page in followers:
        expect(page.locator(".player")).to_have_attribute("data-address", re.compile("reflexion"))

    type_poll(host, "<img src=x> Clear?", "=1+1", "<b>No</b>")
    expect(typist.locator("#poll-question")).to_have_text("<img src=x> Clear?")
    vote(typist, "A")
    press(host, "End class")
    press(host, "End it")
    for page in (host, *followers):
        status(page, "ended")
    with host.expect_download() as download:
        host.get_by_role("link", name="Download the results").click()
    assert '"A","\'=1+1","",1' in Path(download.value.path()).read_text(encoding="utf-8")


def test_the_host_link_works_elsewhere_and_is_never_on_show(visit):
    host = visit("/play/react/", permissions=["clipboard-read", "clipboard-write"])
    link = teach(host)
    press(host, "Copy host link")
    until(lambda: link in host.evaluate(CLIPBOARD))
    secret_link = host.evaluate(CLIPBOARD)
    phone = visit(secret_link, 360, 740)
    phone.wait_for_url(f"{link}host/")
    status(phone, "live")
    phone.get_by_role("link", name="Next").click()
    at_step(host, 1)
    key = secret_link.partition("#")[2]
    assert key not in host.url + host.inner_text("body") + "".join(phone.requests[1:])
    assert sideways_scroll(phone) == 0
    for path in ("/join/", f"{link}unlock/"):
        phone.goto(path)
        assert violations(phone) == []


def test_everyone_comes_back_after_the_server_is_killed(visit, tmp_path):
    port = str(free_port())
    with serving_small(tmp_path, "--port", port) as server:
        host = visit(f"{server.url}/play/react/normal/2/")
        link = teach(host)
        early, late = visit(link), visit(link)
        type_poll(host, "Which?", "one", "two")
        vote(early, "B")
        expect(late.locator(".pick")).to_have_count(2)
    for page in (host, early, late):
        status(page, "reconnecting")
    late.locator(".pick").first.click()
    expect(late.locator("[data-note]")).to_contain_text("Not sent yet")
    host.get_by_role("link", name="Next").click()

    with serving_small(tmp_path, "--port", port):
        for page in (host, early, late):
            status(page, "live")
            at_step(page, 3)
        expect(late.locator("[data-note]")).to_contain_text("vote for A is saved")
        press(host, "Close voting")
        press(host, "Reveal")
        expect(early.locator(".portion b")).to_have_text(["50% (1)", "50% (1)"])
        close_after_outage(host, early, late)


def test_screens_follow_a_long_run_across_its_windows_and_a_restart(visit, tmp_path):
    port = str(free_port())
    with serving_small(tmp_path, "--port", port) as server:
        host = visit(f"{server.url}/play/react/retry-storm/0/?token_budget=off")
        phone = visit(teach(host), 360, 740)
        status(phone, "live")
        for step in (900, 5, 500):
            host.locator("[data-scrubber]").fill(str(step))
        host.keyboard.press("ArrowRight")
        for page in (host, phone):
            at_step(page, 501)
    host.locator("[data-scrubber]").fill("100")
    expect(host.locator("[data-trouble]")).to_be_visible()

    with serving_small(tmp_path, "--port", port):
        for page in (host, phone):
            at_step(page, 100)
            expect(page.locator("[data-trouble]")).to_be_hidden()
        close_after_outage(host, phone)


def test_the_plan_is_given_in_one_room(visit):
    host = visit("/play/react/")
    link = teach(host)
    phone, screen = visit(link, 360, 740), visit(f"{link}screen/")
    everyone = (host, phone, screen)
    host.get_by_text("Plan: A 90-minute class").click()
    host.get_by_label("Part of the plan").select_option(index=2)
    plan = host.locator(".plan")

    plan.get_by_role("link", name="step 2").click()
    for page in everyone:
        expect(page.locator(".player h1")).to_have_text("Support-ticket router")
        at_step(page, 2)
    press(screen, "Show the transcript")
    expect(screen.locator('.transcript li[data-state="now"]').last).to_be_in_viewport()
    host.get_by_role("link", name="Sequence").click()
    plan.get_by_role("link", name="where that sends the ticket").click()
    at_step(screen, 3)
    expect(screen.locator(".sequence")).to_be_visible()

    plan.get_by_role("link", name="Race one prompt").click()
    for page in everyone:
        expect(page.locator('.racer [data-text="tokens"]')).to_have_text(["0", "0"])
        expect(page.locator(".player")).to_be_hidden()
    host.keyboard.press("PageDown")
    screen.reload()
    for page in everyone:
        expect(page.locator(".racer .outcome:visible")).to_have_count(2)
    assert [violations(page) for page in everyone] == [[], [], []]

    plan.get_by_role("link", name="A million tickets").click()
    expect(screen.locator("[data-goals]")).to_contain_text("“after lunch” End with a correct")
    with phone.expect_popup() as opened:
        phone.get_by_role("link", name="Take the challenge").click()
    expect(opened.value.locator("h1")).to_have_text("A million tickets")
    assert (violations(phone), sideways_scroll(phone)) == ([], 0)

    host.reload()
    expect(plan.get_by_role("link", name="A million tickets")).to_be_visible()
    press(host, "Back to the run")
    for page in everyone:
        expect(page.locator(".detour")).to_be_hidden()
        at_step(page, 3)

    host.get_by_placeholder("Paste a link").fill("http://localhost/play/rewoo/blind-plan/6/#trace")
    press(host, "Show")
    at_step(host, 6)
    host.keyboard.press("ArrowRight")
    at_step(phone, 7)
    host.get_by_placeholder("Paste a link").fill("/play/raect/")
    press(host, "Show")
    expect(host.locator("[data-problem]")).to_contain_text("no scenario called 'raect'")


def test_a_phone_that_wakes_with_a_dead_socket_gets_a_new_one(visit):
    host, phone, lines = visit("/play/react/"), visit("/join/"), []
    link = teach(host)
    phone.clock.install()
    phone.route_web_socket("**/socket", lambda line: lines.append(line.connect_to_server()))
    phone.goto(link)
    status(phone, "live")
    lines[0].on_message(lambda message: None)  # from here on, nothing reaches the phone
    host.keyboard.press("ArrowRight")
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange', {bubbles: true}))")
    phone.clock.fast_forward(6000)
    at_step(phone, 1)
    status(phone, "live")
    assert len(lines) == 2


def test_students_follow_the_case(visit):
    host = visit("/play/react/")
    student = visit(teach(host))
    status(student, "live")
    host.locator(".cases button").click()
    host.get_by_role("link", name="What if there was no damage?").click()
    expect(student.locator(".cases button")).to_have_text("What if there was no damage?")
