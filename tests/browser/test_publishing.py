"""Share, a frame on another site, and the static copy."""

import html
import os
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.browser.checks import at_step, loaded_fonts, violations
from tests.classroom.pages import follow
from tests.support import ROOT, SHIPPED, unpacked
from tests.web.hostile import assert_harmless, write_hostile

# Other origins in these tests are plain files, which name no icon.
BLANK = '<!doctype html><link rel="icon" href="data:,">'


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def hosting(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def test_share_gives_this_step_and_a_frame_that_works_on_another_site(visit, site, tmp_path):
    clipboard = ["clipboard-read", "clipboard-write"]
    page = visit("/play/react/retry-storm/2/?max_turns=4&lab=open", permissions=clipboard)
    page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="Share").click()
    assert violations(page) == []
    copied = []
    for name in ("Copy the link", "Copy the code"):
        page.locator("[data-copied]").evaluate("(said) => said.replaceChildren()")
        page.get_by_role("button", name=name).click()
        expect(page.locator("[data-copied]")).to_have_text("Copied.")
        copied.append(page.evaluate("navigator.clipboard.readText()"))
    assert copied[0] == f"{site.url}/play/react/retry-storm/3/?max_turns=4&lab=open"
    (tmp_path / "index.html").write_text(BLANK + copied[1])
    with hosting(tmp_path) as elsewhere:
        page.goto(elsewhere)
        frame = page.frame_locator("iframe")
        at_step(frame, 3)
        expect(frame.get_by_text("Changed in the lab")).to_be_visible()
        expect(frame.locator(".meters")).to_be_in_viewport(ratio=1)
        frame.get_by_role("link", name="Normal", exact=True).click()
        expect(frame.locator(".task .tag")).to_have_count(0)
        page.keyboard.press("r")
        page.keyboard.press("ArrowRight")
        at_step(frame, 1)
        with page.expect_popup() as opened:
            frame.get_by_role("link", name="Lab", exact=True).click()
        expect(opened.value).to_have_url(f"{site.url}/play/react/normal/1/?lab=open")


def export(folder, **variables):
    command = [sys.executable, "manage.py", "export_site", folder]
    variables = {**os.environ, **variables}
    return subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """Made over an earlier export, which has a stale file and one of the owner's."""
    added, folder = tmp_path_factory.mktemp("added"), tmp_path_factory.mktemp("www") / "a b" / "c"
    write_hostile(added)
    folder.mkdir(parents=True)
    for name, text in {".loopwalk-export.json": '["old.txt"]', "old.txt": "", "CNAME": ""}.items():
        (folder / name).write_text(text)
    done = export(folder, LOOPWALK_SCENARIOS=str(added), LOOPWALK_COMPARE_TRIALS="1")
    assert done.returncode == 0, done.stderr
    assert "files found so far" in done.stdout
    return folder


@pytest.fixture(params=["file", "sub-path"])
def base(request, copy):
    with hosting(copy.parent.parent) as host:
        yield copy.as_uri() if request.param == "file" else f"{host}/a%20b/c"


def test_it_replaces_only_its_own_files(copy, tmp_path):
    assert ((copy / "old.txt").exists(), (copy / "CNAME").exists()) == (False, True)
    (tmp_path / "thesis.txt").write_text("mine")
    done = export(tmp_path)
    assert (done.returncode, "was not made by export_site" in done.stderr) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_every_run_is_there_and_no_link_or_form_is_dead(copy):
    files = {str(path) for path in copy.rglob("*")}
    pairs = [pair.entry.scenario for pair in SHIPPED.pairs() if not pair.reason]
    for scenario in (*SHIPPED.scenarios(), *pairs):
        assert {
            str(copy / "play" / scenario.slug / r / "index.html") for r in scenario.runs
        } < files
    for page in copy.rglob("*.html"):
        text = unpacked(page)
        for href in set(re.findall(r'\b(?:href|src)="((?![a-z]+:)[^"#?]+)', text)):
            target = os.path.normpath(page.parent / unquote(urlsplit(html.unescape(href)).path))
            assert target in files, (page, href)
        buttons = re.findall(r"<button [^>]*>", text)
        assert [button for button in buttons if 'type="button"' not in button] == [], page


def test_an_authors_text_stays_text_in_it(copy):
    for name in ("patterns", "play/hostile/normal", "lessons/hostile"):
        page = BeautifulSoup(unpacked(copy / name / "index.html"), "html.parser")
        assert_harmless(page)
        assert '<x-evil onx="1" href="/evil/">' in page.text


def test_the_typeface_comes_too_with_its_licence(visit, base, copy):
    page = visit(f"{base}/play/react/normal/index.html")
    assert loaded_fonts(page) == ["Geist", "Geist Mono", "Geist Serif"]
    assert "Open Font License" in (copy / "static/vendor/geist/LICENSE").read_text("utf-8")


def test_the_home_pages_player_plays(visit, base):
    page = visit(f"{base}/index.html")
    page.get_by_role("switch").check()
    expect(page.get_by_role("link", name="See the fix")).to_be_visible()
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.get_by_role("button", name="Play").click()
    at_step(page, 1, ".broken")


def test_a_run_is_stepped_switched_and_inspected(visit, base):
    page = visit(f"{base}/index.html", motion=True)
    follow(page.get_by_role("link", name="Step through it yourself"))
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    page.wait_for_url("**step=4")
    page.reload()
    at_step(page, 4)
    follow(page.get_by_role("link", name="Failure", exact=True))
    page.wait_for_url("**/retry-storm/index.html?step=3")
    at_step(page, 3)
    page.go_back()
    page.keyboard.press("ArrowRight")
    at_step(page, 5)
    page.get_by_role("link", name="What the model sees").click()
    expect(page.locator("[data-call]:visible")).to_contain_text("Call 2 of 3")
    page.get_by_role("link", name="OpenAI").click()
    page.get_by_role("link", name="Next call").click()
    page.wait_for_url("**call=3*")
    page.reload()
    expect(page.locator("[data-call]:visible")).to_contain_text(
        re.compile("Call 3.*tool_calls", re.S)
    )
    assert violations(page) == []
    follow(page.get_by_role("link", name="It backs off"))
    page.wait_for_url("**/capped-retries/index.html?*step=6*")
    at_step(page, 6)
    assert [url for url in page.requests if not url.startswith(base)] == []


def test_a_lesson_switches_runs_in_place(visit, base):
    page = visit(f"{base}/lessons/security/index.html")
    player = page.locator(".player:has(.switch)").first
    other = player.locator(".switch a:not([aria-current])").last
    name = other.inner_text()
    other.click()
    expect(player.locator(".switch [aria-current]")).to_have_text(name)
    for key in ("r", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(player).to_have_attribute("data-step", "2")
    player.get_by_role("link", name="What the model sees").click()
    expect(player.locator("[data-call]:visible")).to_have_count(1)
    page.locator(".hunt > summary").click()
    page.get_by_text("then show the answer").click()
    expect(page.locator(".hunt details p").first).to_be_visible()
    player.locator(".name a").click()
    page.wait_for_url("**/play/**")
    at_step(page, 2)


def test_a_reference_moves_a_lessons_player_to_another_run(visit, base):
    page = visit(f"{base}/lessons/when-to-stop/index.html")
    link = page.locator('a[data-to-step][href*="/nudge/"]')
    player = f"#{link.get_attribute('data-moves')} .player"
    link.click()
    expect(page.locator(f"{player} .switch [aria-current]")).to_have_text("Nudge")
    at_step(page, int(link.inner_text().split()[-1]), player)


def test_the_comparison_sorts_and_a_race_keeps_its_clock(visit, base, copy):
    page = visit(f"{base}/compare/index.html")
    expect(page.locator(".picture .winner").filter(has_text="★")).to_have_count(4)
    follow(page.locator(".picture .wins a").first)
    at_step(page, 0)
    page.go_back()
    follow(page.get_by_role("link", name="a comparison of their own"))
    page.get_by_role("link", name="Cost of 1,000 runs", exact=True).click()
    expect(page.locator('[aria-sort="ascending"]')).to_have_text("Cost of 1,000 runs")
    # With the few trials that tests play, a rare fault may strike none of a cell's.
    played = re.compile("% wrong|struck none of its trials")
    expect(page.locator(".record td").filter(has_text=played)).to_have_count(24 * 7)
    page.goto(f"{base}/compare/race/{min((copy / 'compare' / 'race').iterdir()).name}")
    page.get_by_role("slider").fill("1500")
    page.wait_for_url("**at=1500")
    page.reload()
    expect(page.locator("[data-clock]")).to_have_text("1.5 s")


def test_a_prediction_hides_its_results_until_it_is_run(visit, copy):
    page = visit(f"{copy.as_uri()}/lessons/choosing-a-pattern/index.html")
    prediction, rest = (page.locator(s).first for s in (".prediction", ".prediction + details"))
    expect(rest.locator("table").first).to_be_hidden()
    prediction.get_by_label("Retrieval").check()
    rest.locator("summary").first.click()
    expect(rest.locator("table").first).to_be_visible()
    expect(page.locator(".prediction.done")).to_have_count(1)
