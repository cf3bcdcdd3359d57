"""Runs in the database: their limits, their end, and their pages."""

import json
import re
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from catalog.core.errors import Refusal
from catalog.core.rate_limits import Limit
from catalog.workshop import options
from catalog.workshop.models import JournalEntry, Run
from catalog.workshop.store import Store, store
from simulator.programs.spec import RunSpec
from simulator.programs.transport import Request
from simulator.providers.incoming import RequestRefused

pytestmark = pytest.mark.django_db(transaction=True)
REACT = RunSpec(scenario="react")
SLEEP = Request("POST", "sleep", b'{"seconds": 1}')


def test_a_request_costs_one_query(django_assert_num_queries):
    (run,) = store.open([REACT])
    with django_assert_num_queries(1):
        store.handle(run.token, SLEEP)


def test_any_process_serves_a_batch_and_what_it_answers_is_stored():
    tokens, other = [run.token for run in store.open([REACT] * 3)], Store()
    store.handle(tokens[1], SLEEP)
    for each in (other, store, other):
        responses = each.handle_all([(token, SLEEP) for token in tokens])
    assert [json.loads(each.body)["now_ms"] for each in responses] == [3000, 4000, 3000]
    for each in (store, Store()):
        with each.reading_all(tokens) as runs:
            assert [len(run.api.journal) for run in runs] == [3, 4, 3]


def test_a_batch_answers_each_request_as_its_run_would(client):
    one, two = store.open([REACT] * 2)
    sent = [{"path": f"{one.token}/sleep", "body": "{}"}, {"path": f"{two.token}/x", "body": ""}]
    got = client.post("/runs/batch", {"requests": sent}, "application/json").json()["responses"]
    counts = [(each["status"], each["headers"]["Loopwalk-Requests"]) for each in got]
    assert counts == [(400, "1"), (404, "0")]
    good, lost = sent[0], {"path": f"{'0' * 32}/sleep", "body": ""}
    for bad, says in [
        ([], "from 1 to 50"),
        ([good] * 51, "from 1 to 50"),
        ([good, 7], "as text"),
        ([good | {"path": f"{one.token}/tools/é"}], "as text"),
        ([good, good], "only one request to each run"),
        ([good, lost], "no run at this address"),
    ]:
        assert says in client.post("/runs/batch", {"requests": bad}, "application/json").text
    assert JournalEntry.objects.count() == 1


def test_marks_so_far_and_after_a_crash_leave_out_runs_that_have_not_ended(client):
    def post(address, **data):
        own = {"Origin": "http://testserver"}
        return client.post(f"/workshop/loop/{address}/", data, "application/json", headers=own)

    def marked(**more):
        html = post("marks", runs=tokens, **more).json()["html"]
        return re.findall(r'<li class="(\w+)"', html)

    tokens = [run["token"] for run in post("runs", check=True).json()["runs"]]
    store.handle_all([(token, SLEEP) for token in tokens])
    store.handle(tokens[-1], Request("POST", "answer", b'{"text": "No."}'))
    *playing, last = marked(so_far=True)
    assert (set(playing), last) == ({"unplayed"}, "wrong")
    assert post("marks", runs=tokens).status_code == 503
    store.handle(tokens[0], Request("POST", "answer", b'{"error": "Oops."}'))
    assert marked() == ["wrong", *playing]


def test_a_run_that_has_left_memory_is_rebuilt(monkeypatch):
    monkeypatch.setattr(options, "MEMORY_BYTES", 50_000)
    small = Store()
    runs = small.open([REACT] * 5)
    clocks = [small.handle(run.token, SLEEP).body for _ in range(2) for run in runs]
    assert clocks == [b'{"now_ms": 1000}'] * 5 + [b'{"now_ms": 2000}'] * 5


def test_an_expired_run_is_refused_and_swept(monkeypatch):
    old, new = store.open([REACT, REACT])
    store.handle(old.token, SLEEP)
    Run.objects.filter(token=old.token).update(expires=timezone.now() - timedelta(seconds=1))
    with pytest.raises(RequestRefused, match="lasts 3 hours"):
        Store().handle(old.token, SLEEP)
    Store().handle(new.token, SLEEP)
    assert [run.token for run in Run.objects.all()] == [new.token]
    assert JournalEntry.objects.count() == 1


def test_a_flood_of_runs_costs_only_its_own_idle_ones(monkeypatch):
    monkeypatch.setattr(options, "MAX_STORED_BYTES", 40 * options.RUN_BYTES)
    small = Store()
    others = [small.open([REACT], owner)[0] for owner in ("HOMEWORK/1", "abc/exercises", "def/api")]
    (idle,) = small.open([REACT], "abc/api")
    (busy,) = small.open([REACT], "abc/api")
    for _ in range(40):
        small.open([REACT] * 5, "abc/api")
        small.handle(busy.token, SLEEP)
    assert Run.objects.count() <= 45
    assert [small.handle(run.token, SLEEP).status for run in others] == [200] * 3
    with pytest.raises(RequestRefused, match="idle on a full server"):
        small.handle(idle.token, SLEEP)


def test_a_flood_of_requests_costs_only_its_own_run(monkeypatch):
    monkeypatch.setattr(options, "MAX_STORED_BYTES", 100_000)
    small = Store()
    (marked,), (greedy,) = small.open([REACT], "HOMEWORK/1"), small.open([REACT], "abc/api")
    noise = Request("POST", "sleep", Random(1).randbytes(30_000))
    with pytest.raises(RequestRefused, match="no run"):
        for _ in range(5):
            small.handle(greedy.token, noise)
    assert small.handle(marked.token, SLEEP).status == 200


def test_part_of_a_deleted_run_is_never_read_for_marking():
    here, elsewhere = Store(), Store()
    (run,) = here.open([REACT])
    elsewhere.handle(run.token, SLEEP)
    elsewhere.delete([run.token])
    with pytest.raises(RequestRefused, match="no run"), here.reading(run.token):
        pass


def test_openings_are_counted_in_runs_and_a_script_leaves_the_class_its_own(monkeypatch):
    assert options.OPENINGS.count >= 3 * 300 * 25
    monkeypatch.setattr(options, "OPENINGS", Limit("runs", 2, 60, lambda: 0))
    specs = [RunSpec(scenario="react")] * 2
    store.open_for("hall", "api", specs)
    with pytest.raises(Refusal, match="Too many runs"):
        store.open_for("hall", "api", specs[:1])
    assert len(store.open_for("hall", "exercises", specs)) == 2


@pytest.mark.parametrize("url", ["/runs/", "/workshop/run-a-tool/runs/"])
def test_a_script_over_the_rate_is_told_how_long_to_wait(client, monkeypatch, url):
    monkeypatch.setattr(options, "OPENINGS", Limit("runs", 1, 60, lambda: 0))
    body = {"runs": [{"scenario": "react"}] * 2, "check": True}
    headers = {"Origin": "http://testserver", "Accept": "*/*"}
    response = client.post(url, body, "application/json", headers=headers)
    assert (response.status_code, int(response["Retry-After"]) > 0) == (429, True)
    assert response.content.startswith(b"Too many runs. Try again in")


@pytest.mark.parametrize("query", ["", "?side=prompt", "?view=sequence", "?view=code&lab=open"])
def test_a_run_plays_before_any_model_call_and_is_never_cached(get, query):
    (run,) = store.open([RunSpec(scenario="react", run="retry-storm")])
    get(f"/workshop/runs/{run.token}/1/{query}")
    store.handle(run.token, SLEEP)
    page = get(f"/workshop/runs/{run.token}/2/{query}")
    assert "Your program waits" in page.select_one(".caption").text
    assert not page.select(".lab, .tag.failure, a[href*='case=']")
    assert "no-store" in page.response["Cache-Control"]


def test_a_long_text_is_shown_in_part_and_downloads_whole(get, client):
    (run,) = store.open([REACT])
    store.handle(run.token, Request("POST", "answer", b'{"text": "%s"}' % (b"word " * 3000)))
    folder = f"/workshop/runs/{run.token}/"
    assert client.get(get(folder).select_one(".padding a")["href"]).text == "word " * 3000
    assert client.get(f"{folder}trace.json").json()["outcome"] == "not_judged"


def test_a_fix_that_only_adds_guards_is_not_offered(get):
    offered = [option["value"] for option in get("/own-agent/").select("[name=run] option")]
    assert offered == ["normal", "retry-storm"]
    assert "cannot run 'router'" in get("/own-agent/?scenario=router", 404).text
