"""Addresses, headers, error pages, and text that must stay text."""

import json

import pytest

from simulator.playback.replay import replay
from tests.support import SHIPPED, model, text
from tests.web.hostile import assert_harmless, write_hostile

REACT = SHIPPED.get("react").scenario
HTMX = {"HX-Request": "true"}


@pytest.mark.parametrize("run", REACT.runs)
def test_every_step_has_its_own_address(get, run):
    steps = replay(REACT, run).steps
    for number, step in enumerate(steps, start=1):
        page = get(f"/play/react/{run}/{number}/")
        assert page.select_one('[data-text="count"]').text == f"{number} / {len(steps)}"
        assert page.select_one('[data-text="title"]').text == step.title
        assert page.select_one('[data-do="back"]')["href"] == f"/play/react/{run}/{number - 1}/"
        assert len(page.select('.transcript li:not([data-state="future"])')) == step.end


@pytest.mark.parametrize(
    ("url", "says", "offers"),
    [
        ("/play/raect/", "no scenario called 'raect'", "/play/react/"),
        ("/play/react/nope/", "no run called 'nope'", "/play/react/retry-storm/0/"),
        ("/play/react/normal/10/", "has 9 steps", "/play/react/normal/9/"),
        ("/play/react/normal/-1/", "has 9 steps", "/play/react/normal/0/"),
        ("/play/react/normal/²/", "has 9 steps", "/play/react/normal/0/"),
        ("/play/%00/", "no scenario called", "/"),
        ("/embed/react/normal/10/", "has 9 steps", "/embed/react/normal/9/"),
        ("/lessons/nope/", "no lesson called 'nope'", "/lessons/the-loop/"),
        ("/lessons/the-loop/challenges/nope/", "no challenge called", "/lessons/the-loop/"),
        ("/lessons/handout/?lesson=nope", "no lesson called", "/lessons/the-loop/"),
        ("/compare/?model=nope", "'nope'", "/compare/"),
        ("/compare/race/?run=react/nope&run=rewoo", "no run called", "/play/react/normal/0/"),
        ("/docs/nope/", "no such page", "/docs/player/"),
        ("/nope/", "no page at this address", "/"),
    ],
)
def test_a_404_names_the_cause_and_a_way_on(get, url, says, offers):
    main = get(url, 404).main
    assert says in main.text
    assert offers in [link["href"] for link in main.select("a")]


def test_a_broken_file_gets_its_position_and_harms_no_other_page(get, folder):
    (folder / "bad.yaml").write_text("task: Help\nagnets: {}\n")
    for page in (get("/play/bad/", 422), get("/")):
        assert "bad.yaml:2:1" in page.text
        assert "Traceback" not in page.text
    for url in ("/play/react/", "/compare/", "/compare/race/", "/lessons/"):
        assert "bad.yaml" not in get(url).text


@pytest.mark.parametrize(
    "url",
    [
        "/",
        "/play/hostile/normal/end/",
        "/play/hostile/normal/end/?side=prompt&lab=open",
        "/play/hostile/normal/end/?side=prompt&wire=openai",
        "/embed/hostile/broken/end/",
        "/compare/?kind=failure",
        "/compare/race/?run=hostile/normal&run=hostile/broken",
        "/lessons/",
        "/lessons/hostile/",
        "/lessons/hostile/?section=5&step=1&name=1",
        "/lessons/hostile/challenges/c/",
        "/lessons/handout/?lesson=hostile&answers=on",
        "/lessons/glossary/",
    ],
)
@pytest.mark.django_db
def test_an_authors_text_stays_text(get, folder, url):
    write_hostile(folder)
    page = get(url)
    assert_harmless(page)
    assert "<x-evil" in page.text


@pytest.mark.parametrize(
    ("url", "status"),
    [
        ("/patterns/?q={0}&family={0}&trait={0}", 200),
        ("/play/react/?per_day={0}&call={0}&view={0}", 200),
        ("/play/react/?max_turns={0}&model={0}&fault={0}&{0}=1", 400),
        ("/embed/react/?max_turns={0}", 400),
        ("/play/{0}/", 404),
    ],
)
def test_a_visitors_text_stays_text(get, url, status):
    assert_harmless(get(url.format("%22%3E%3Cx-evil%20onx=1%3E"), status))


def test_the_script_gets_the_player_alone_and_caches_are_told(get):
    whole, part = get("/play/react/"), get("/play/react/", **HTMX)
    guest = get("/play/react/", **HTMX, **{"Loopwalk-Player": "compact-3"})
    assert (bool(whole.html), part.html, part.div["id"]) == (True, None, "player")
    assert (guest.div["id"], guest.select("#bill")) == ("compact-3", [])
    for page in (whole, part, guest):
        varies = set(page.response["Vary"].split(", "))
        assert {"HX-Request", "Loopwalk-Player", "Accept-Encoding"} <= varies


@pytest.mark.parametrize(
    ("url", "status"),
    [
        *((url, 200) for url in ("/", "/play/react/?lab=open&side=prompt", "/compare/", "/docs/")),
        *((url, 200) for url in ("/lessons/the-loop/", "/compare/race/?run=react&run=rewoo")),
        ("/play/nope/", 404),
        ("/embed/react/", 200),
        ("/embed/nope/", 404),
    ],
)
def test_the_policy_is_strict_and_only_an_embed_may_be_framed(get, url, status):
    page = get(url, status)
    policy, framed = page.response["Content-Security-Policy"], url.startswith("/embed/")
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert ("frame-ancestors 'none'" not in policy) is framed
    assert page.response.get("X-Frame-Options") == (None if framed else "DENY")
    assert page.select('style, [style], script:not([src], [type="application/json"])') == []


@pytest.mark.parametrize("url", ["/embed/react/normal/9/?side=prompt", "/embed/raect/"])
def test_an_embeds_links_never_lead_the_frame_to_a_page_that_refuses_it(get, url):
    links = get(url, 404 if "raect" in url else 200).select("a:not([target])")
    assert [a["href"] for a in links if not a["href"].startswith(("/embed/", "#"))] == []


def test_the_downloads_hold_the_experiment(client):
    trace = client.get("/play/react/retry-storm/trace.json?max_turns=2")
    lines = client.get("/play/react/normal/transcript.jsonl").content.splitlines()
    assert trace["Content-Disposition"] == 'attachment; filename="react-retry-storm-trace.json"'
    assert len(trace.json()["model_calls"]) == 2
    assert [json.loads(line)["kind"] for line in lines] == [
        event.kind for event in replay(REACT, "normal").trace.events
    ]
    refused = client.get("/play/react/normal/trace.json?max_turns=-1")
    assert (refused.status_code, list(refused.json()["errors"])) == (400, ["max_turns"])


def test_a_name_with_spaces_and_signs_can_be_played(get, folder):
    source = text(model("{say: Hi}"), runs="{é.1: {}}")
    (folder / "my café #2.yaml").write_text(source, "utf-8")
    link = next(a["href"] for a in get("/patterns/").select(".cards a") if "caf" in a["href"])
    following = get(link).select_one('[data-do="next"]')["href"]
    assert get(following).select_one(".player")["data-step"] == "1"
