"""What every page is held to."""

from contextlib import contextmanager
from urllib.parse import urljoin

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=20_000)  # a bound on waiting, not a test of speed
_AXE = Axe().axe_script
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
_RUN = """async ([context, rules]) => {
  const options = {resultTypes: ["violations"], preload: false, ...(rules && {runOnly: rules})};
  const found = await axe.run(context ?? document, options);
  return found.violations.flatMap(
    ({id, nodes}) => nodes.map((node) => [id, node.html.slice(0, 160), node.failureSummary]));
}"""
# An element's kind is all that axe could judge it by, apart from its words, with its parent's kind.
_KINDS = """() => {
  const kinds = new Map();
  for (const each of document.querySelectorAll("*")) {
    const parent = kinds.get(each.parentElement) ?? 0;
    const kept = /^(class|role|type|tabindex|data-state|aria-(?!label|describedby|controls|value))/;
    const said = [...each.attributes].map(
      ({name, value}) => name + (kept.test(name) ? value : !value));
    const scrolls = each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight;
    const isEmpty = !each.textContent.trim();
    const kind = [parent, each.tagName, said, isEmpty, each.checkVisibility(), scrolls];
    let hash = 0;
    for (const letter of kind.join()) hash = (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0;
    kinds.set(each, hash);
  }
  return [...kinds.values()];
}"""
# Gives axe's context: all but the branches that hold nothing new.
_NOVEL = """(fresh) => {
  const all = [...document.querySelectorAll("*")], holders = new Set();
  for (const index of fresh)
    for (let each = all[index]; each; each = each.parentElement) holders.add(each);
  const old = all.filter((each) => !holders.has(each) && holders.has(each.parentElement));
  return {exclude: old.filter((each) => document.body.contains(each) && each !== document.body)};
}"""
_WHOLE_PAGE_RULES = [
    "heading-order",
    "landmark-unique",
    "duplicate-id-aria",
    "aria-valid-attr-value",
]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


def violations(page, part=None, rules=None):
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE + ";null")
    return page.evaluate(_RUN, [part, rules])


@contextmanager
def sweeping(page):
    """Gives `violations` for each of the many addresses that `page` will show.

    Pages repeat themselves and each other, so axe is shown each kind of element once. It takes
    under half the time once the browser has compiled it, and a page load loses that. So it stays
    in a second tab, and is shown a copy of the page.
    """
    with page.context.browser.new_context(
        viewport=page.viewport_size, reduced_motion="reduce", bypass_csp=True
    ) as context:
        copy, seen = context.new_page(), set()
        copy.goto(urljoin(page.url, "/healthz"))
        copy.set_content("<!doctype html>")

        def examine(as_a_whole=True):
            """`as_a_whole` adds the rules about how the elements stand to each other."""
            kinds = {kind: index for index, kind in enumerate(page.evaluate(_KINDS))}
            fresh = [index for kind, index in kinds.items() if kind not in seen]
            seen.update(kinds)
            if not (fresh or as_a_whole):
                return []
            copy.evaluate(_PASTE, page.evaluate(_COPY))
            found = violations(copy, rules=_WHOLE_PAGE_RULES) if as_a_whole else []
            novel = copy.evaluate_handle(_NOVEL, fresh)
            return found + [v for v in violations(copy, novel) if v[0] not in _WHOLE_PAGE_RULES]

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
