"""Checking, opening, downloading and sharing, through the real worker."""

import gc
import weakref
from contextlib import ExitStack
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.utils import timezone

from catalog.content.library import find, library
from catalog.core.errors import Refusal
from catalog.core.rate_limits import Limit
from catalog.studio import options, starter, store
from catalog.studio.models import Draft, Share
from catalog.studio.sandbox.client import MOST_WAITING, check_draft, workers
from simulator import caching
from tests.support import SHIPPED

pytestmark = pytest.mark.django_db

TEXT = starter.blank("Umbrella")
LOOP = "task: x\ntools: {t: }\nagents: {a: {script: {repeat: forever, turns: {call: t}}}}\n"


def causes(answer):
    return " ".join(problem["cause"] for problem in answer["problems"])


def share(post, text=TEXT):
    links = BeautifulSoup(post("share", text=text)["shared"], "html.parser").select(".row a")
    return [link["href"] for link in links]


def test_a_draft_plays_and_is_in_no_folder(post, get, folder):
    answer = post("check", text=TEXT)
    assert answer["problems"] == []
    assert get(answer["address"]).h1.text == "Umbrella"
    assert "get_forecast()" in answer["events"]
    assert "Umbrella" not in get("/patterns/").text
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("/play/x/outage/3/?view=code&max_turns=9", "/outage/3/?max_turns=9&view=code"),
        ("/play/x/normal/99/", "/normal/5/"),
        ("/play/x/renamed/2/?max_turns=many", "/normal/2/"),
        ("nonsense?&&=", "/normal/0/"),
    ],
)
def test_the_authors_place_is_kept_as_far_as_it_exists(post, was, now):
    assert post("check", text=TEXT, at=was)["address"].endswith(now)


def test_a_broken_draft_has_positions_and_no_address(post):
    answer = post("check", text=TEXT.replace("call: get_forecast", "call: get_forcast"))
    assert [(p["line"], p["column"]) for p in answer["problems"]] == [(15, 15)]
    assert "address" not in answer


def test_an_unmet_expectation_is_reported_and_still_plays(post):
    answer = post("check", text=TEXT + "    expect: {outcome: correct}\n")
    assert "expects outcome correct" in causes(answer)
    assert "address" in answer


def test_every_shipped_scenario_is_within_the_limits():
    for scenario in SHIPPED.scenarios():
        report = check_draft(starter.source_of(scenario), SHIPPED.folders)
        assert (scenario.slug, report.playable, report.problems) == (scenario.slug, True, ())


def test_markup_stays_text(post):
    text = TEXT.replace("Do I", "</textarea><script>x</script>")
    page = BeautifulSoup(post("check", accept="text/html", text=text).content, "html.parser")
    assert page.select_one(".file-text textarea").text.lstrip("\n") == text
    assert not page.find("script", string="x")


def test_size_is_limited(post):
    assert "address" in post("check", text=TEXT.ljust(options.MAX_BYTES, "#"))
    for size in (options.MAX_BYTES + 1, 3_000_000):
        assert "200,000 bytes" in post("check", 413, text=TEXT.ljust(size, "#"))["refusal"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LOOP + "runs: {a: , b: , c: , d: }", "over the studio's 3,000 events"),
        (LOOP.replace("t: }", f"t: {{returns: {'word ' * 500}}}}}"), "1,000,000 characters"),
        (TEXT + "".join(f"  r{n}:\n" for n in range(19)), "up to 20 runs"),
        (f"a: [&x {'x' * 100_000}{', *x' * 10}]", "over 1,000,000 characters"),
    ],
    ids=["events", "characters", "runs", "aliases"],
)
def test_a_heavy_draft_is_not_played(post, text, cause):
    assert cause in causes(post("check", text=text))
    assert not Draft.objects.exists()


def test_a_check_that_takes_too_long_is_stopped_and_the_next_one_works(post, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(options, "CPU_SECONDS", 0.001)
        assert "checking stopped" in causes(post("check", text=LOOP + "runs: {a: , b: , c: }"))
    assert "address" in post("check", text=LOOP)


def test_a_full_queue_says_to_try_again(post):
    with ExitStack() as places:
        for _ in range(MOST_WAITING):
            places.enter_context(workers.place("busy"))
        assert "busy" in post("check", 503, text=TEXT)["refusal"]


def test_a_class_behind_one_address_meets_no_limit():
    for limit, each in ((options.CHECKS, 15), (options.SHARES, 10), (options.LOGS, 10)):
        assert 300 * each * options.count_for(b"x" * 20_000) <= limit.count
    for n in range(300):
        store.save_draft(f"{TEXT}# {n}", "abc")
    assert Draft.objects.count() == 300


def test_shares_from_one_network_leave_room_for_others(monkeypatch):
    monkeypatch.setattr(options, "NETWORK_SHARES_BYTES", 50_000)
    store.save_share("#" * 40_000, "First", "abc")
    with pytest.raises(Refusal, match="from your network"):
        store.save_share("#" * 40_001, "Second", "abc")
    assert store.text_of(store.save_share(TEXT, "Another's", "def")) == TEXT


def test_old_drafts_leave_the_database(get, monkeypatch):
    monkeypatch.setattr(options, "DRAFTS_BYTES", 5 * options.ROW_BYTES)
    anothers = store.save_draft(TEXT, "def")
    slugs = [store.save_draft(f"{TEXT}# {n}", "abc") for n in range(10)][-3:]
    assert Draft.objects.count() <= 5
    get(f"/play/{anothers}/")
    get(f"/play/{slugs[2]}/")
    Draft.objects.update(touched=timezone.now() - timedelta(hours=1))
    get(f"/play/{slugs[2]}/", 404)


def test_old_drafts_leave_memory(get):
    slug = store.save_draft(TEXT + "# forgotten")
    get(f"/play/{slug}/")
    scenario = weakref.ref(find(slug).scenario)
    caching.make_room(caching.BUDGET + 1)
    get("/healthz")
    gc.collect()
    assert scenario() is None


def test_a_file_cannot_take_a_drafts_slug(folder):
    slug = store.save_draft(TEXT)
    (folder / f"{slug}.yaml").write_text(starter.blank("Impostor"))
    assert slug not in library().slugs()
    assert find(slug).scenario.title == "Umbrella"


def test_opening_and_downloading(post):
    saved = SimpleUploadedFile("Café 1.YML", TEXT.replace("\n", "\r\n").encode("utf-16"))
    answer = post("open", file=saved)
    assert (answer["name"], answer["text"]) == ("Café-1.yaml", TEXT)
    response = post("download", accept="*/*", text=TEXT, name='../a"b\n.yaml')
    assert response.text == TEXT
    assert response["Content-Disposition"] == 'attachment; filename="a-b.yaml"'


@pytest.mark.parametrize(
    ("data", "status", "cause"),
    [(b"task: It\x92s", 422, "a.yaml:1:9: this character"), (b"#" * 200_001, 413, "200,000")],
    ids=["encoding", "size"],
)
def test_a_file_that_cannot_be_opened_leaves_the_text(post, data, status, cause):
    file = SimpleUploadedFile("a.yaml", data)
    page = post("open", status, accept="text/html", text="mine", file=file).text
    assert cause in page
    assert "mine</textarea>" in page


def test_a_share_can_be_played_compared_and_copied_but_not_changed(post, get):
    play, race, edit = share(post)
    assert share(post)[0] == play != share(post, starter.blank("Another"))[0]
    page = get(play + "outage/2/?tool_retries=1")
    assert page.h1.text == "Umbrella"
    assert page.find("meta", content="noindex")
    assert get(play + "normal/trace.json").response.json()["outcome"] == "correct"
    assert "Umbrella" in get(race).text
    assert get(edit).select_one(".file-text textarea").text.lstrip("\n") == TEXT


def test_a_share_has_trials_that_no_cache_keeps(post, get):
    trials = share(post)[0].replace("/play/", "/trials/") + "normal/"
    flaky = get(trials).select_one(".conditions a")["href"]
    page = get(f"{flaky}&trials=20&wait=on")
    assert len(page.select(".lane a")) == 20
    assert page.response["Cache-Control"] == "private, no-store"


def test_an_operator_lists_and_removes_a_share(post, get, capsys):
    play = share(post)[0]
    get(play)
    call_command("shares")
    assert play in capsys.readouterr().out
    call_command("shares", "--remove", f"https://school.example{play}normal/2/")
    get(play, 404)
    assert not Draft.objects.exists()
    with pytest.raises(CommandError, match="no share has the link"):
        call_command("shares", "--remove", play)


def test_an_operator_turns_sharing_or_the_studio_off(post, get, monkeypatch):
    play = share(post)[0]
    monkeypatch.setenv("LOOPWALK_SHARING", "off")
    assert "turned off" in post("share", 403, text=TEXT)["refusal"]
    assert not get("/studio/").select("button[value=share]")
    get(play, 404)
    monkeypatch.setenv("LOOPWALK_STUDIO", "off")
    assert "turned off" in get("/studio/", 404).text


def test_shares_are_limited(post, monkeypatch):
    assert "does not play" in post("share", 422, text="task: x")["refusal"]
    monkeypatch.setenv("LOOPWALK_MAX_SHARES", "1")
    monkeypatch.setattr(options, "SHARES", Limit("shares", 2, 3600, lambda: 0))
    share(post)
    assert "no room" in post("share", 507, text=TEXT + "#")["refusal"]
    assert "Try again in 1,800 seconds" in post("share", 429, text=TEXT)["refusal"]
    assert Share.objects.count() == 1


def test_checks_are_limited(post, monkeypatch):
    monkeypatch.setattr(options, "CHECKS", Limit("checks", 1, 60, lambda: 0))
    post("check", text=TEXT)
    assert post("check", 429, accept="text/html", text=TEXT)["Retry-After"] == "60"


def test_other_sites_methods_and_actions_are_refused(client, post):
    assert client.post("/studio/", headers={"Origin": "http://other.example"}).status_code == 403
    assert client.put("/studio/").status_code == 405
    post("save", 400)


def test_only_a_local_site_watches_or_shows_its_files(get, settings, folder):
    (folder / "bad.yaml").write_text("task: a: private")
    settings.LOCAL = False
    assert "studio-live.js" not in str(get("/play/react/"))
    assert "private" not in get("/play/bad/", 422).text
    get("/studio/nearest/react/", 404)
