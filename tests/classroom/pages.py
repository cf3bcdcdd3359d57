"""What an instructor and a student do on their pages."""

from playwright.sync_api import expect


def press(page, name):
    follow(page.get_by_role("button", name=name, exact=True))


def follow(control):
    """A click alone returns when the next page has begun, before its styles and scripts are in."""
    control.click()
    control.page.wait_for_load_state()


def settled(page):
    """Running the lab with a field just changed fetches twice: for the change, and for the run."""
    expect(page.locator(".player")).not_to_have_attribute("aria-busy", "true")


def status(page, name):
    expect(page.locator("[data-connection]")).to_have_attribute("data-connection", name)


def teach(host, button="Host a class"):
    """Gives the room's address."""
    press(host, button)
    return at_desk(host)


def at_desk(host):
    host.wait_for_url("**/host/")
    status(host, "live")
    return host.url.removesuffix("host/")


def tab(page, url):
    """Another tab of the same browser, live in a room."""
    other = page.context.new_page()
    other.on("pageerror", lambda error: page.errors.append(str(error)))
    other.goto(url)
    status(other, "live")
    return other


def paste(host, address):
    host.get_by_placeholder("Paste a link").fill(address)
    press(host, "Show")


def vote(student, letter):
    student.locator(".pick").nth("ABC".index(letter)).click()
    expect(student.locator("[data-note]")).to_contain_text(f"vote for {letter} is saved")


def fill_poll(host, question, *choices):
    if not host.get_by_label("Question", exact=True).is_visible():
        host.get_by_text("Type a question").click()
    host.get_by_label("Question", exact=True).fill(question)
    for letter, choice in zip("ABCDEF", choices, strict=False):
        host.get_by_label(f"Choice {letter}").fill(choice)


def type_poll(host, question, *choices):
    fill_poll(host, question, *choices)
    press(host, "Open the poll")


class Line:
    """A page's sockets, passed on to the server, with a way to hold back either direction."""

    def __init__(self, page):
        self.sent, self.holding, self._held = [], "", []
        page.route_web_socket("**/socket", self._connect)

    def _connect(self, browser):
        server = browser.connect_to_server()
        self.holding = ""

        def up(message):
            self.sent.append(message)
            self._pass("up", server, message)

        def down(message):
            # The news that the class has ended always gets through.
            self._pass("news" if '"ended":true' in message else "down", browser, message)

        browser.on_message(up)
        server.on_message(down)

    def _pass(self, direction, to, message):
        if self.holding == direction:
            self._held.append((to, message))
        else:
            to.send(message)

    def release(self):
        self.holding = ""
        for to, message in self._held:
            to.send(message)
        self._held.clear()
