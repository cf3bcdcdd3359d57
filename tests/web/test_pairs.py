"""A general pattern in a world, on each kind of page that shows a run."""

import pytest

from catalog.classroom import location, material
from catalog.content.library import find_run, library
from catalog.player.stage import program_code
from catalog.player.stage.topology import at_rest
from simulator.lessons.course import course
from simulator.playback.replay import replay
from simulator.programs.pairs import PATTERNS

LESSON = """
title: Pairs
summary: A lesson on pairs.
runs:
  slow: {scenario: fan-out@loan, faults: {agent: get_score_checker, latency: 20s}}
sections:
  - text: It makes {voting@pharmacy.model_calls} model calls.
  - play: {run: voting@pharmacy, view: code}
  - table: [react@pharmacy/retry-storm, slow]
  - find_fault:
      run: prompt-chain@pharmacy/carried-error
      question: {ask: "Why?", choices: [{text: A, correct: true, why: a}, {text: B, why: b}]}
  - challenge:
      id: cheap
      title: Cheaper
      text: Make it cheap.
      run: voting@pharmacy
      controls: [model]
      goals: {outcome: correct, cost_under: 0.001}
      solution: {model: gpt-6-luna}
"""


def played(slug, kind="normal"):
    scenario, _ = find_run(slug)
    return replay(scenario, next(name for name, run in scenario.runs.items() if run.kind == kind))


def texts(page, selector):
    return [" ".join(each.text.split()) for each in page.select(selector)]


def stripped(source):
    return [line.strip() for line in source.splitlines()]


def edges(slug):
    drawn = at_rest(played(slug))
    names = ["◇" if node.role == "gate" else node.name for node in drawn.nodes]
    return {(names[a], names[b], edge.move) for (a, b), edge in drawn.edges.items()}


def test_a_pattern_offers_each_task_and_says_why_one_cannot_support_it(get):
    page = get("/play/router/")
    links = [link["href"] for link in page.select(".other-tasks a")]
    assert links == ["/play/router/", "/play/router@loan/", "/play/router@pharmacy/"]
    assert ["kinds of request" in text for text in texts(page, ".other-tasks nav div")] == [
        True,
        True,
    ]
    assert get("/play/router@loan/").select_one(".other-tasks [aria-current]")["href"] == links[1]
    assert not get("/play/debate/").select(".other-tasks, .wins")


def test_when_to_use_a_pattern_and_where_it_wins_come_before_the_trace(get):
    page = get("/play/voting/")
    assert [each["id"] for each in page.select(".block h2")][:2] == ["uses", "trace"]
    assert texts(page, ".uses h3") == ["Use it when", "Avoid it when", "Where it wins"]


def test_a_pair_says_once_who_is_playing_and_nothing_of_the_narrated_runs(get):
    page = get("/play/voting@pharmacy/")
    assert len(page.select('a[href^="/docs/stand-in/"]')) == 1
    assert "Replies are scripted" not in page.text and not page.select(".card pre")
    assert "Typical failure" not in texts(page, ".card h3")


@pytest.mark.parametrize("pattern", PATTERNS)
def test_the_code_tab_has_every_line_that_ran(pattern):
    run = played(f"{pattern}@pharmacy", "fix")
    modules = program_code.modules(run)
    lines = {(m.name, line.number): line for m in modules for p in m.passages for line in p}
    assert {place for event in run.trace.events for place in event.lines} <= lines.keys()
    for step in range(1, len(run.steps)):
        assert [line.cue.at(step) for line in lines.values() if line.cue].count("now") == 1


def test_the_code_tab_is_the_source_with_only_what_it_imports(get):
    page, program = get("/play/voting@pharmacy/normal/2/"), played("voting@pharmacy").setup.program
    files = {each.select_one("b").text: each for each in page.select(".listing .source")}
    own = [line.text.strip() for line in files["voting.py"].select("code")]
    assert own == stripped(program.sources["voting"])
    assert "def retrieve" in files["retrieval.py"].text
    assert "def agent" not in files["retrieval.py"].text
    assert "await retrieve(" in files["voting.py"].select_one('[data-state="now"]').text
    assert any("call_tool(" in line for line in texts(files["retrieval.py"], '[data-state="ran"]'))


@pytest.mark.parametrize(("step", "line"), [("1", "async def agent("), ("end", "return ask(")])
def test_a_run_starts_at_the_definition_and_ends_at_the_return(get, step, line):
    (lit,) = texts(get(f"/play/fan-out@loan/normal/{step}/"), '.listing [data-state="now"]')
    assert lit.startswith(line)


@pytest.mark.parametrize(
    ("url", "line"),
    [
        ("evaluator-optimizer@loan/never-good-enough/end/", "return None"),
        ("voting@loan/normal/end/?fault=agent: writer, error: 500", "return carry_out("),
        ("voting@loan/normal/end/?fault=agent: voter_b, error: 500", "return majority("),
    ],
)
def test_a_run_with_no_answer_ends_where_the_program_gave_up_or_crashed(get, url, line):
    page = get(f"/play/{url}")
    (lit,) = texts(page, '.listing [data-state="now"]')
    assert lit.startswith(line) and "No answer" in page.text


def test_a_fix_shows_its_change_against_the_failure(get):
    failure, fix = (played("human-approval@pharmacy", kind) for kind in ("failure", "fix"))
    old, new = (set(stripped(r.setup.program.sources["human_approval"])) for r in (failure, fix))
    page = get(f"/play/human-approval@pharmacy/{fix.name}/")
    shown = page.select_one("[aria-labelledby=fix] .source")
    assert {line.text.strip() for line in shown.select("del")} >= old - new != set()
    assert {line.text.strip() for line in shown.select("ins")} >= new - old
    assert not get(f"/play/human-approval@pharmacy/{failure.name}/").select(".source del")


def test_the_inspector_names_the_rule_that_a_call_followed(get):
    page = get("/play/react@pharmacy/normal/2/?side=prompt")
    assert "The stand-in's rule: Look up" in texts(page, ".call:not([hidden]) .subhead")


def test_messages_are_prose_and_fields_with_the_text_as_sent_behind_them(get):
    page = get("/play/fan-out@loan/normal/end/")
    assert not [text for text in texts(page, ".entry > .said:not(.mono)") if "{" in text]
    assert '"decision": "offer"' in texts(page, ".raw p")[-1]


def test_each_pattern_keeps_its_silhouette_on_a_good_day():
    assert {("◇", "loan_desk", "ask"), ("◇", "overdraft_desk", "ask")} <= edges("router@loan")
    assert ("◇", "drafter", "again") in edges("evaluator-optimizer@loan")
    drawn = at_rest(played("human-approval@pharmacy"))
    (gate,) = (n for n, node in enumerate(drawn.nodes) if node.role == "gate")
    assert [drawn.nodes[n].name for n in drawn.trays[gate]] == ["send_medicine"]
    assert (drawn.number("approver"), gate) in drawn.edges


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize("world", ["loan", "helpdesk"])
def test_the_widest_and_the_deepest_world_fit_the_stage(pattern, world):
    if library().get(f"{pattern}@{world}").scenario:
        assert not at_rest(played(f"{pattern}@{world}")).wide().scrolls


def test_the_lab_and_the_trials_offer_no_guard_and_every_agent_can_be_broken(get):
    lab = get("/play/voting@pharmacy/normal/end/?lab=open")
    trials = get("/trials/voting@pharmacy/normal/?trials=1&wait=on")
    for page in (lab, trials):
        offered = {field["name"] for field in page.select(".lab [name]")}
        assert {"model", "slip_rate"} <= offered and not {"max_turns", "tool_retries"} & offered
        assert not page.select('option[value="max_turns"]')
    agents = [each["value"] for each in lab.select('#fault-on [value^="agent:"]')]
    assert agents == ["agent:voter_a", "agent:voter_b", "agent:voter_c", "agent:writer"]


@pytest.mark.parametrize(
    ("slug", "cause", "offered"),
    [
        ("votng@pharmacy", "did you mean 'voting'", "voting@pharmacy"),
        ("voting@pharmcy", "did you mean 'pharmacy'", "voting@pharmacy"),
        ("debate@loan", "general pattern 'debate'", "voting@loan"),
        ("router@helpdesk", "kinds of request", "router@loan"),
        ("voting@", "world", "voting@loan"),
    ],
)
def test_a_bad_pair_is_not_found_and_leads_to_good_ones(get, slug, cause, offered):
    page = get(f"/play/{slug}/", status=404)
    assert cause in page.text and page.select(f'a[href="/play/{offered}/"]')


def test_a_run_of_a_pair_is_embedded_and_downloaded_in_its_case(client, get):
    assert get("/embed/voting@loan/normal/end/?case=fraud").select(".outcome.correct")
    response = client.get("/play/voting@loan/normal/trace.json?case=fraud")
    assert response.json()["facts"]["flagged"] == "true"


def test_a_room_is_offered_the_pairs_of_the_courses_patterns(folder):
    (folder / "course.yaml").write_text("patterns: [react]")
    ((title, address),) = dict(material.groups())["Task: A credit check"]
    place = location.resolve(address)
    assert (title, str(place.address)) == ("ReAct loop", "/play/react@loan/normal/0/")
    assert "react.py" in location.drawn(place.played, place.address)


def test_a_lesson_may_name_pairs_and_is_told_of_those_that_cannot_work(folder, get):
    (folder / "course.yaml").write_text("lessons: [pairs]")
    (folder / "lessons").mkdir()
    files = {
        "pairs": LESSON,
        "unsupported": LESSON.replace("react@pharmacy/retry-storm", "router@helpdesk"),
        "guard": LESSON.replace("[model]", "[max_turns]"),
    }
    for name, text in files.items():
        (folder / "lessons" / f"{name}.yaml").write_text(text)
    assert "It makes 5 model calls" in get("/lessons/pairs/").text
    assert get("/lessons/pairs/challenges/cheap/?model=gpt-6-luna").select("[data-solved]")
    whole = course(library())
    lesson = whole.lessons["pairs"]
    (step,) = lesson.wrong_steps(hunt := lesson.file.sections[3].find_fault)
    assert "extractor" in lesson.run_named(hunt.run).played.steps[step - 1].title
    assert "kinds of request" in whole.broken["unsupported"][0].cause
    assert "'max_turns' does nothing" in whole.broken["guard"][0].cause


def test_an_escalation_says_when_a_later_try_might_have_settled_the_case(get):
    storm = get("/play/react@loan/retry-storm/end/").select_one(".ending").text
    down = get("/play/react@loan/normal/end/?fault=tool: check_identity, error: 403")
    assert "a later try might have settled" in storm and "as it should" not in storm
    assert "no answer from check_identity" in down.text and "a later try" not in down.text


@pytest.mark.parametrize("key", ["zzz", "max_turn"])
def test_a_mistyped_setting_is_offered_no_guard(get, key):
    error = get(f"/play/voting@loan/normal/0/?{key}=4", status=400).select_one("#lab .result").text
    assert f"unknown setting '{key}'" in error and "max_turns" not in error
