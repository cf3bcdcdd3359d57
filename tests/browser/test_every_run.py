"""Axe on every shipped run."""

from tests.browser.axe import Sweep, violations
from tests.support import SHIPPED

# A page load would cost more than the checks, and would lose the axe that the browser has compiled.
# So each run's page takes the place of the one that is open, and gets a player as on a load.
SWAP_IN = """async (url) => {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  const next = new DOMParser().parseFromString(await response.text(), "text/html");
  const loads = ({head}) => [...head.querySelectorAll("link, script")].map((e) => e.href ?? e.src);
  if (`${loads(next)}` !== `${loads(document)}`) throw new Error(`${url} loads other files`);
  for (const each of next.querySelectorAll("noscript")) each.replaceChildren();
  document.title = next.title;
  document.body = next.body;
  const { Player } = await import(document.querySelector("script[src$='/player.js']").src);
  const { step, last } = new Player(document.querySelector(".player"));
  if (step !== last) throw new Error(`${url} opened at step ${step} of ${last}`);
  await document.fonts.ready;
}"""
# In both layouts, and with each status that the node ever shows.
SPILLED_LABELS = """() => {
  for (const graph of document.querySelectorAll(".graph")) graph.style.display = "block";
  const spilled = [];
  let labels = [...document.querySelectorAll(".graph .node text")].map((label) => {
    const said = label.dataset.at?.split("|").map((change) => change.replace(/^\\d+:/, ""));
    return [label, [...new Set(said ?? [label.textContent])]];
  });
  // All the labels change at once, since each measurement after a change lays the page out again.
  for (; labels.length; labels = labels.filter(([, said]) => said.length)) {
    for (const [label, said] of labels) label.textContent = said.pop();
    for (const [label] of labels) {
      const box = label.parentNode.querySelector("rect").getBoundingClientRect();
      const { left, right, top, bottom, width } = label.getBoundingClientRect();
      const spills = [box.left - left, right - box.right, box.top - top, bottom - box.bottom];
      if (width && Math.max(...spills) > 1) spilled.push(label.textContent);
    }
  }
  return spilled;
}"""
FIRST = "/play/react/normal/end/"


def test_every_runs_last_step_is_accessible_and_its_labels_fit(visit):
    page, sweep, found = visit(FIRST), Sweep(), {}
    for scenario in SHIPPED.scenarios():
        for run in scenario.runs:
            page.evaluate(SWAP_IN, url := f"/play/{scenario.slug}/{run}/end/")
            flaws = sweep.violations(page, as_a_whole=run == scenario.default_run)
            found[url] = flaws + page.evaluate(SPILLED_LABELS)
    assert {url: flaws for url, flaws in found.items() if flaws} == {}


def test_the_sweep_finds_faults_in_a_page_that_is_otherwise_like_one_it_has_passed(visit):
    page, sweep = visit(FIRST), Sweep()
    assert sweep.violations(page) == []
    page.evaluate(SWAP_IN, FIRST)
    page.evaluate("""() => {
      document.styleSheets[0].insertRule(".caption * { color: #eee !important; }");
      document.querySelector(".screen").append(document.createElement("button"));
      document.querySelector("main").insertAdjacentHTML("beforeend", "<h6>Too deep</h6>");
      document.querySelector(".tall .node [data-at]").dataset.at += `|3:${"long ".repeat(20)}|4:`;
    }""")
    found = sweep.violations(page)
    assert {rule for rule, *_ in found} == {"button-name", "color-contrast", "heading-order"}
    assert sorted(found) == sorted(violations(page))
    assert page.evaluate(SPILLED_LABELS) == ["long " * 20]
