"""What every page is held to."""

from contextlib import contextmanager
from urllib.parse import urljoin

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=20_000)  # a bound on waiting, not a test of speed
_AXE = Axe().axe_script
# Axe's time grows with the page, so of many siblings of one kind only the first and last stay.
_THIN = """() => {
  const lists = ".transcript ol, .runs ol, tbody, .sequence svg, .timeline g, .plot svg, .strip g";
  for (const list of document.querySelectorAll(lists)) {
    const kind = (each) => [each.tagName, each.classList, each.dataset.state].join();
    const kinds = Map.groupBy(list.children, kind);
    for (const alike of kinds.values()) for (const each of alike.slice(1, -1)) each.remove();
  }
}"""
_COPY = """() => ({
  html: document.documentElement.outerHTML,
  scrolled: [...document.body.querySelectorAll("*")].map(
    (each, index) => [index, each.scrollLeft, each.scrollTop]).filter(([, x, y]) => x || y),
})"""
_PASTE = """async ({html, scrolled}) => {
  const root = new DOMParser().parseFromString(html, "text/html").documentElement;
  for (const each of root.querySelectorAll("noscript")) each.replaceChildren();
  document.documentElement.replaceWith(root);
  await Promise.all([...root.querySelectorAll("link[rel=stylesheet]")].map(
    (link) => new Promise((onload, onerror) => Object.assign(link, {onload, onerror}))));
  const all = document.body.querySelectorAll("*");
  for (const [index, left, top] of scrolled) all[index].scrollTo(left, top);
  await document.fonts.ready;
}"""
_RUN = """async (part) => {
  const found = await axe.run(part ?? document, {resultTypes: ["violations"], preload: false});
  return found.violations.flatMap(
    ({id, nodes}) => nodes.map((node) => [id, node.html.slice(0, 160), node.failureSummary]));
}"""


def violations(page, part=None):
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE + ";null")
    return page.evaluate(_RUN, part)


@contextmanager
def sweeping(page):
    """Gives `violations` for each of the many addresses that `page` will show.

    Axe takes under half the time once the browser has compiled it, and a page load loses that.
    So it stays in a second tab, and is shown a copy of the page, without its repeated rows.
    """
    with page.context.browser.new_context(
        viewport=page.viewport_size, reduced_motion="reduce", bypass_csp=True
    ) as context:
        copy = context.new_page()
        copy.goto(urljoin(page.url, "/healthz"))
        copy.set_content("<!doctype html>")

        def examine(part=None):
            page.evaluate(_THIN)
            copy.evaluate(_PASTE, page.evaluate(_COPY))
            return violations(copy, part)

        yield examine


def sideways_scroll(page):
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")


def loaded_fonts(page):
    """The families that the stylesheets declare. One that cannot be loaded is an error."""
    faces = "Promise.all([...document.fonts].map((face) => face.load()))"
    families = page.evaluate(f"async () => (await {faces}).map((face) => face.family)")
    return sorted(family.strip('"') for family in families)


def at_step(page, step, player=".player"):
    expect(page.locator(player)).to_have_attribute("data-step", str(step))


_SPLIT = """() => {
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const range = new Range(), split = [];
  for (let node; (node = walker.nextNode()); ) {
    if (node.parentElement.closest("svg, pre, code, .mono, .said, .event, .unseen")) continue;
    for (const word of node.data.matchAll(/[A-Za-z]{2,}/g)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map(({top}) => top)).size > 1) split.push(word[0]);
    }
  }
  return split;
}"""


def split_words(page):
    """Words of prose that a box too narrow for them has broken across lines."""
    return page.evaluate(_SPLIT)
