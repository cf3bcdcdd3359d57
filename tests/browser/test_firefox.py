"""One pass through the player, a room and the workshop in an ordinary Firefox."""

import pytest
from marionette_driver import By, Wait, errors
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from scripts import firefox
from tests.classroom.people import Class, free_port, until
from tests.conftest import missing
from tests.homework.people import EXERCISE

pytestmark = pytest.mark.browser
PATIENCE = 180
# It asks for nothing but the site: loopback skips a proxy, and this one has no address.
OFFLINE = {
    "network.proxy.type": 1,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
# Left alone, it would optimise all of Python's WebAssembly, and start processes in advance.
FRUGAL = {
    "javascript.options.wasm_optimizingjit": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtab.preload": False,
    "ui.prefersReducedMotion": 1,
}
# The site lets any origin read its static files, so only the policy can refuse this.
PROBE = """import js
def agent(client, task):
    request = js.XMLHttpRequest.new()
    try:
        request.open("GET", "SITE/static/css/site.css", False)
        request.send()
    except Exception:
        print(js.self.origin, "refused")
    return "Done."
"""


class Tab:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def open(self, path):
        self.driver.navigate(self.url + path)

    def find(self, selector, text=""):
        """Waits until it is on screen, with that text in it."""

        def shown(driver):
            found = driver.find_elements(By.CSS_SELECTOR, selector)
            return next((e for e in found if e.is_displayed() and text in e.text), None)

        wait = Wait(self.driver, PATIENCE, ignored_exceptions=errors.StaleElementException)
        return wait.until(shown, message=f"{selector} with {text!r}")

    def press(self, *keys):
        self.driver.actions.sequence("key", "keyboard").send_keys(keys).perform()

    def run(self, code, button):
        self.find("#status", "Python is ready")
        self.find(".cm-content").send_keys(Keys.CONTROL, "a")
        # Typed, the code would be indented twice.
        self.driver.execute_script(
            "document.execCommand('insertText', false, arguments[0])", [code]
        )
        self.find(button).click()


@pytest.fixture(scope="module")
def tab(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("firefox")
    driver = Marionette(
        bin=firefox.find() or missing("Firefox"),
        port=free_port(),
        headless=True,
        prefs=OFFLINE | FRUGAL,
        workspace=str(folder),
        gecko_log=str(folder / "gecko.log"),
        startup_timeout=PATIENCE,
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=1366, height=900)
        yield Tab(driver, site.url)
    finally:
        driver.instance.close(clean=True)


def test_the_player_steps_and_toggles(tab):
    tab.open("/play/react/")
    tab.press(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT)
    tab.find('.player[data-step="2"]')
    tab.press("f")
    tab.find(".task .failure")
    until(lambda: "/retry-storm/" in tab.driver.get_url())


def test_a_student_follows_and_votes(tab, site):
    with Class(site.url) as room:
        tab.open(f"/room/{room.code}/")
        room.host.hear("counts", students=1)
        room.host.do("show", address="/play/react/retry-storm/4/")
        tab.find('.player[data-step="4"]')
        room.ask()
        tab.find(".pick").click()
        tab.find("[data-note]", "vote for A is saved")
        assert room.host.hear("counts", answered=1)["students"] == 1
        tab.open("/healthz")


def test_an_exercise_is_run_and_passed(tab):
    tab.open(f"/workshop/{EXERCISE.slug}/")
    tab.run(EXERCISE.file.solution, "#check")
    assert "right" in tab.find(".marking[role=status]").get_attribute("class").split()


def test_a_students_code_has_no_origin_and_reaches_only_its_run(tab):
    tab.open(f"/workshop/{EXERCISE.slug}/")
    tab.run(PROBE.replace("SITE", tab.url), "#run")
    assert tab.find("#printed", "refused").text.split() == ["null", "refused"]
