"""What every page is held to."""

from playwright.sync_api import expect

from tests.browser.axe import COLOUR_RULES, violations


def sideways_scroll(page):
    page.wait_for_load_state()  # a click returns before the next page's styles are in
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")


def assert_accessible_and_fits(page):
    """On a laptop and on a phone, light and dark."""
    for width, scheme in [(1366, "light"), (1366, "dark"), (360, "dark"), (360, "light")]:
        page.set_viewport_size({"width": width, "height": 768})
        page.emulate_media(color_scheme=scheme)
        rules = COLOUR_RULES if scheme == "dark" else None  # nothing else differs there
        flaws = violations(page, rules=rules), sideways_scroll(page)
        assert flaws == ([], 0), (width, scheme, flaws)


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
