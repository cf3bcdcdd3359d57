"""Axe on every shipped run."""

from simulator.playback.replay import replay
from tests.browser.checks import sweeping, violations
from tests.support import SHIPPED

# In both layouts, and with each status that the node ever shows.
SPILLED_LABELS = """() => [...document.querySelectorAll(".graph")].flatMap((graph) => {
  graph.style.display = "block";
  return [...graph.querySelectorAll(".node text")].flatMap((label) => {
    const box = label.parentNode.querySelector("rect").getBoundingClientRect();
    const said = label.dataset.at?.split("|").map((change) => change.replace(/^\\d+:/, ""));
    return [...new Set(said ?? [label.textContent])].filter((words) => {
      label.textContent = words;
      const { left, right, top, bottom, width } = label.getBoundingClientRect();
      const spills = [box.left - left, right - box.right, box.top - top, bottom - box.bottom];
      return width && Math.max(...spills) > 1;
    });
  });
})"""


def test_every_runs_last_step_is_accessible_and_its_labels_fit(visit):
    page, found = visit("/docs/", reduced_motion="reduce"), {}
    with sweeping(page) as examine:
        for scenario in SHIPPED.scenarios():
            for run in scenario.runs:
                page.goto(f"/play/{scenario.slug}/{run}/{len(replay(scenario, run).steps)}/")
                flaws = examine(as_a_whole=run == scenario.default_run)
                found[page.url] = flaws + page.evaluate(SPILLED_LABELS)
    assert {url: flaws for url, flaws in found.items() if flaws} == {}


def test_a_sweep_finds_in_its_copy_what_axe_finds_in_the_page(visit):
    page = visit("/play/react/normal/end/", reduced_motion="reduce")
    with sweeping(page) as examine:
        assert examine() == []
        page.evaluate("""() => {
          document.querySelector(".caption").style.color = "#eee";
          document.querySelector(".screen").append(document.createElement("button"));
          document.querySelector("main").insertAdjacentHTML("beforeend", "<h6>Too deep</h6>");
        }""")
        found = examine()
    assert {rule for rule, *_ in found} == {"button-name", "color-contrast", "heading-order"}
    assert sorted(found) == sorted(violations(page))
