"""Each pattern's opening page, on a laptop and on the smallest phone."""

from tests.support import SHIPPED

PATTERNS = [scenario.slug for scenario in SHIPPED.scenarios() if scenario.card]
# As on a first visit, though the files come from the cache. The headers of each count as 300 bytes.
WEIGHT = """() => performance.getEntries()
  .filter((entry) => "encodedBodySize" in entry && !entry.name.endsWith(".woff2"))
  .reduce((sum, entry) => sum + entry.encodedBodySize + 300, 0)"""
BOTTOM = """() => Math.max(...[...document.querySelectorAll(".stage, .caption, .controls, .meters")]
  .map((part) => part.getBoundingClientRect().bottom))"""
SHOWS_TOPOLOGY = """() => document.querySelector(".view.topology").checkVisibility()"""
# Takes every step. Of several nodes that act at once, one in view will do.
STEPS_WITH_ACTOR_HIDDEN = """() => {
  const hidden = [];
  for (let step = 1; step <= document.querySelector("[data-scrubber]").max; step++) {
    document.querySelector('[data-do="next"]').click();
    const floor = document.querySelector(".console").getBoundingClientRect().top;
    const boxes = [...document.querySelectorAll('.tall .node[data-state="active"]')]
      .map((node) => node.getBoundingClientRect());
    const inView = (box) => box.height && box.top >= 0 && box.bottom <= floor;
    if (boxes.length && !boxes.some(inView)) hidden.push(step);
  }
  if (!document.querySelector('[data-do="next"]').ariaDisabled) throw new Error("It did not end");
  return hidden;
}"""
SMALLEST_NAME = """() => Math.min(...[...document.querySelectorAll(".wide .node .name")]
  .map((name) => parseFloat(getComputedStyle(name).fontSize) * name.getScreenCTM().a))"""


def test_it_is_light_self_contained_readable_and_keeps_whoever_acts_in_view(visit, site):
    page, found = visit("about:blank"), {}
    for slug in PATTERNS:
        page.set_viewport_size({"width": 1366, "height": 768})
        page.goto(f"/play/{slug}/")
        if not 20_000 < (weight := page.evaluate(WEIGHT)) <= 70_000:
            found[slug, "weight"] = weight
        if (bottom := page.evaluate(BOTTOM)) > 768:
            found[slug, "below the first screen"] = bottom
        if not page.evaluate(SHOWS_TOPOLOGY):
            page.goto(f"/play/{slug}/?view=topology")
        if (size := page.evaluate(SMALLEST_NAME)) < 11:
            found[slug, "smallest name"] = size
        page.set_viewport_size({"width": 360, "height": 640})
        if steps := page.evaluate(STEPS_WITH_ACTOR_HIDDEN):
            found[slug, "actor hidden"] = steps
    assert found == {}
    assert [url for url in page.requests if not url.startswith(site.url)] == []
