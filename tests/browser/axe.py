"""Axe, spared the questions that it has answered already."""

import json

from axe_playwright_python.sync_playwright import Axe

_CONTRAST = "color-contrast"
COLOUR_RULES = [_CONTRAST, "link-in-text-block"]

_AXE = Axe().axe_script
_WHOLE_PAGE_RULES = [
    "heading-order",
    "landmark-unique",
    "duplicate-id-aria",
    "aria-valid-attr-value",
]
_HASH = """window.hashOf = (...parts) => {
  let hash = 0;
  for (const letter of parts.join()) hash = (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0;
  return hash;
}"""
_RUN = """async ([context, runOnly, without]) => {
  const rules = Object.fromEntries(without.map((rule) => [rule, {enabled: false}]));
  const options = {resultTypes: ["violations"], preload: false, selectors: false, rules};
  const found = await axe.run(context ?? document, {...options, ...(runOnly && {runOnly})});
  return found.violations.flatMap(
    ({id, nodes}) => nodes.map((node) => [id, node.html.slice(0, 160), node.failureSummary]));
}"""
# A text's paint is its element's class, its lettering and all that lies behind it, at this width.
_NEW_PAINTS = """([part, known]) => {
  const behind = new Map(), seen = new Set(JSON.parse(known)), fresh = new Set(), include = [];
  const isText = (node) => node instanceof Text && node.data.trim();
  for (const each of document.querySelectorAll("*")) {
    const style = getComputedStyle(each), under = behind.get(each.parentElement) ?? innerWidth;
    const layer = [style.backgroundColor, style.backgroundImage, style.opacity].join();
    behind.set(each, layer === "rgba(0, 0, 0, 0),none,1" ? under : hashOf(under, layer));
    const hasText = each.matches("input, select, textarea") || [...each.childNodes].some(isText);
    if (!(hasText && each.closest(part ?? "body"))) continue;
    if (!each.checkVisibility({visibilityProperty: true})) continue;
    const paint = hashOf(behind.get(each), each.tagName, each.classList,
      style.color, style.fontSize, style.fontWeight, style.textShadow);
    if (seen.has(paint)) continue;
    fresh.add(paint);
    include.push(each);
  }
  return {context: {include}, fresh: [...fresh]};
}"""
# An element's kind is all that the other rules could judge it by, with its parent's kind. Classes
# and data count by what they do: hide it, let it scroll, or set a link off from its sentence.
# Gives axe's context: all but the branches that hold no new kind.
_NEW_KINDS = """(known) => {
  const byValue = /^(role|type|tabindex|aria-(?!label|describedby|controls|value))/;
  const all = [...document.querySelectorAll("*")], kinds = new Map();
  const seen = new Set(JSON.parse(known)), fresh = [], holders = new Set();
  for (const each of all) {
    const said = each.getAttributeNames().filter((name) => !/^(class$|data-)/.test(name)).map(
      (name) => name + (byValue.test(name) ? each.getAttribute(name) : !each.getAttribute(name)));
    const shows = each.checkVisibility({visibilityProperty: true});
    const scrolls = shows && /auto|scroll/.test(getComputedStyle(each).overflow) &&
      (each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight);
    const looks = each.matches("a") && [each, each.parentElement].map(
      (e) => [e.classList, getComputedStyle(e).color, getComputedStyle(e).textDecorationLine]);
    const isEmpty = !each.textContent.trim(), parent = kinds.get(each.parentElement);
    const kind = hashOf(parent, each.tagName, said, isEmpty, shows, scrolls, looks);
    kinds.set(each, kind);
    if (seen.has(kind)) continue;
    seen.add(kind);
    fresh.push(kind);
    for (let holder = each; holder; holder = holder.parentElement) holders.add(holder);
  }
  const old = all.filter((each) => !holders.has(each) && holders.has(each.parentElement));
  const exclude = old.filter((each) => document.body.contains(each) && each !== document.body);
  return {context: {exclude}, fresh};
}"""
_legible = []
"""The paints that axe has passed, on any page that this process has shown it."""


def violations(page, part=None, rules=None):
    _load_axe(page)
    others = rules and [rule for rule in rules if rule != _CONTRAST]
    return page.evaluate(_RUN, [part, others, [_CONTRAST]]) + _poor_contrast(page, part)


class Sweep:
    """For many pages that repeat themselves and each other: axe sees each kind of element once."""

    def __init__(self):
        self._kinds = []

    def violations(self, page, as_a_whole=True):
        """`as_a_whole` adds the rules about how the elements stand to each other."""
        _load_axe(page)
        found = page.evaluate(_RUN, [None, _WHOLE_PAGE_RULES, []]) if as_a_whole else []
        new = page.evaluate_handle(_NEW_KINDS, json.dumps(self._kinds))
        fresh, flaws = _examine(page, new, without=[_CONTRAST, *_WHOLE_PAGE_RULES])
        self._kinds += fresh
        return found + flaws + _poor_contrast(page)


def _load_axe(page):
    page.wait_for_load_state()  # a click returns before the next page's styles are in
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"{_AXE};{_HASH};null")


def _poor_contrast(page, part=None):
    """This rule takes longer than all the others together, so it sees only new paints."""
    new = page.evaluate_handle(_NEW_PAINTS, [part, json.dumps(_legible)])
    fresh, flaws = _examine(page, new, only=[_CONTRAST])
    if not flaws:
        _legible.extend(fresh)
    return flaws


def _examine(page, new, only=None, without=()):
    fresh = new.evaluate("({fresh}) => fresh")
    flaws = page.evaluate(_RUN, [new.get_property("context"), only, [*without]]) if fresh else []
    new.dispose()
    return fresh, flaws
