"""Each pattern's record under named conditions, played in the real pool."""

from collections import Counter

import pytest

from catalog.compare.compared_runs import Terms, compared_runs, worlds
from catalog.core.workers import WorkerPool
from catalog.trials.runner import TrialRunner
from simulator.playback.trials.running import run_trials
from simulator.scenario.loader import load_file
from simulator.scenario.problems import ScenarioError
from tests.support import ROOT, SHIPPED
from tests.web.test_cases_and_verdicts import OLD_PATTERN

WORLD = """
task: Is it open?
facts: {open: true, sign: plain}
judge:
  - {when: {reply: {has: "It is true"}}, outcome: correct, why: It is.}
  - {outcome: escalated, why: It could not tell.}
tools:
  look: {returns: {open: $open, sign: $sign}}
  phone: {returns: {open: $open}}
conditions:
  fog: {assumes: It is thick., faults: {tool: look, error: "404", rate: 50%}, trials: 40}
  graffiti: {facts: {sign: painted}, trials: 40}
"""
AGENT = """
world: shop
pattern: react
agents:
  asker:
    model: none
    playbook: [{call: TOOL}, {say: It is $open.}, {say: Ask someone.}]
"""


@pytest.fixture
def shop(folder, settings, monkeypatch):
    monkeypatch.setenv("LOOPWALK_DATA", str(folder / ".data"))
    settings.COMPARE_TRIALS = 40
    (folder / "worlds").mkdir(exist_ok=True)
    (folder / "worlds" / "shop.yaml").write_text(WORLD)
    (folder / "looker.yaml").write_text(AGENT.replace("TOOL", "look"))
    (folder / "caller.yaml").write_text(AGENT.replace("TOOL", "phone"))
    return folder


def cells(page, slug):
    return page.find(id=f"record-{slug}/normal").select("td")


def finished(get, query):
    while get(f"/compare/records/?{query}&part=on").select("[data-more]"):
        pass
    return get(f"/compare/?{query}")


def test_the_page_does_not_wait_and_is_cached_only_when_it_is_whole(get, shop):
    page = get("/compare/?world=shop")
    assert {cell.text.strip() for cell in cells(page, "looker")} == {"Not played yet"}
    assert "Cache-Control" not in page.response
    assert finished(get, "world=shop").response["Cache-Control"] == "no-cache"


def test_a_cell_has_the_figures_of_the_trials_that_it_links_to(get, shop):
    _, fog, _ = cells(finished(get, "world=shop"), "looker")
    setup = compared_runs(worlds()["shop"], Terms("shop"))[1].record.cells[1].changed_run.setup
    counts = Counter(trial.outcome for trial in run_trials(setup, 40))
    assert 10 < counts["correct"] < 30
    assert fog.a.text == "0% wrong"
    assert f"{counts['escalated'] / 40:.1%} escalated" in fog.text
    for page in (fog, get(fog.a["href"] + "&wait=on")):
        assert f"{counts['correct'] / 40:.1%} right" in page.text


def test_a_condition_that_cannot_strike_is_not_shown_as_a_success(get, shop):
    page = finished(get, "world=shop")
    assert [c.text.strip() for c in cells(page, "caller")[1:]] == [
        "Not tested: this struck none of its trials."
    ] * 2
    assert "It struck, and changed nothing." in cells(page, "looker")[2].text
    assert "An assumption: It is thick." in page.select_one(".bad-days").text


def test_a_scenario_adds_its_own_tool_to_a_condition_and_an_edit_starts_afresh(get, shop):
    finished(get, "world=shop")
    added = 'conditions: {fog: {faults: {tool: phone, error: "404"}}}'
    (shop / "other.yaml").write_text(AGENT.replace("TOOL", "phone") + added)
    (shop / "worlds" / "shop.yaml").write_text(WORLD.replace(", rate: 50%", ""))
    page = finished(get, "world=shop")
    assert all("100% escalated" in cells(page, slug)[1].text for slug in ("looker", "other"))


def test_without_javascript_the_page_reloads_and_then_returns(client, get, shop, monkeypatch):
    address = get("/compare/?world=shop").select_one("#record-progress a")["href"]
    with monkeypatch.context() as hurried:
        hurried.setattr("catalog.compare.filling.PAGE_SECONDS", 0)
        assert client.get(address)["Refresh"] == "1"
    finished(get, "world=shop")
    assert client.get(address)["Location"] == "/compare/?world=shop&kind=normal#record"


def test_a_full_pool_is_a_clear_refusal(get, shop, monkeypatch):
    monkeypatch.setattr(
        "catalog.compare.filling.trial_runner", lambda: TrialRunner(WorkerPool(callers=0))
    )
    page = get("/compare/records/?world=shop&part=on", 503)
    assert (page.response["Retry-After"], "The server is busy" in page.text) == ("2", True)


def test_a_plain_script_on_the_older_world_has_figures_and_no_record(get, folder):
    (folder / "older.yaml").write_text(OLD_PATTERN)
    page = get("/compare/?kind=normal")
    assert page.select('.league a[href^="/play/older/"]')
    assert [cell.text.split(".")[0].strip() for cell in cells(page, "older")] == ["Not known"]


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("worlds/shop.yaml", "tool: look, e", "tool: lok, e", "unknown tool 'lok'"),
        ("worlds/shop.yaml", "sign: painted", "sing: painted", "unknown fact 'sing'"),
        ("worlds/shop.yaml", "facts: {sign: painted}, ", "", "a condition needs"),
        ("worlds/shop.yaml", "task:", "like_for_like: {model: nope}\ntask:", "unknown model"),
        (
            "looker.yaml",
            "world:",
            "conditions: {fgo: {facts: {open: no}}}\nworld:",
            "condition 'fgo'",
        ),
        ("looker.yaml", "world:", "like_for_like: {jitter: true}\nworld:", "to the world file"),
    ],
)
def test_a_mistake_is_named_in_the_file_that_has_it(shop, file, old, new, cause):
    (shop / file).write_text((shop / file).read_text().replace(old, new))
    with pytest.raises(ScenarioError) as refusal:
        load_file(shop / "looker.yaml", [ROOT / "scenarios"])
    (problem,) = refusal.value.problems
    assert cause in str(problem)
    assert str(problem).startswith(str(shop / file))


def test_the_carrier_fails_alike_by_whichever_tool_it_is_reached():
    for condition in SHIPPED.get("dual-llm").scenario.conditions.values():
        assert len({f.model_copy(update={"tool": ""}) for f in condition.faults}) <= 1
