"""The run API on the real server."""

import json
from itertools import cycle
from urllib.request import Request, urlopen

import pytest

from tests.server import serving_small
from tests.workshop.http_client import call, loop, open_run


def test_two_processes_take_turns_at_one_run(tmp_path):
    with serving_small(tmp_path) as one, serving_small(tmp_path) as two:
        path = open_run(one, faults=["{tool: get_order, error: 503, times: 1}"])
        assert "$89 for order 4417 is approved" in loop(cycle([one.url + path, two.url + path]))
        clocks = [call(f"{s.url}{path}/sleep", {"seconds": 1})[1] for s in (one, two, one)]
        first, second, third = (json.loads(clock)["now_ms"] for clock in clocks)
        assert (second - first, third - second) == (1000, 1000)


def test_a_scripted_fault_leaves_no_error_or_token_in_the_servers_log(site):
    path = open_run(site, faults=["{tool: get_order, error: 503}"])
    assert call(f"{site.url}{path}/tools/get_order", {"order": 4417})[0] == 503
    assert path not in site.log.read_text()


def test_a_sandboxed_worker_can_use_a_run_and_cannot_open_one(site):
    path = open_run(site)
    status, _, headers = call(f"{site.url}{path}/tools/get_order", {}, Origin="null")
    assert (status, headers["Access-Control-Allow-Origin"]) == (200, "*")
    assert call(f"{site.url}/runs/", {"runs": [{"scenario": "react"}]}, Origin="null")[0] == 403


@pytest.mark.parametrize(
    ("runs", "cause"),
    [
        ([], "from 1 to 100 runs"),
        ([{"scenario": "raect"}], "react"),
        ([{"scenario": "react", "run": "storm"}], "retry-storm"),
        ([{"scenario": "react", "settings": ["case=lost"]}], "lost"),
        ([{"scenario": "react", "colour": 1}], "colour"),
        ([{"scenario": "react", "seed": -1}], "seed"),
        ([{"scenario": "router"}], "calls only tools"),
    ],
)
def test_a_run_that_cannot_be_opened_says_why(site, runs, cause):
    status, body, _ = call(f"{site.url}/runs/", {"runs": runs})
    assert status == 400
    assert cause in body


def test_an_unknown_token_and_a_large_body_are_refused(site):
    assert call(f"{site.url}/runs/{'0' * 32}/task")[0] == 404
    status, body, _ = call(f"{site.url}{open_run(site)}/sleep", b" " * 500_001)
    assert (status, body) == (413, "A request to a run may hold at most 500,000 bytes.")


def test_an_operator_can_turn_it_all_off(tmp_path):
    with serving_small(tmp_path, LOOPWALK_WORKSHOP="off") as site:
        answers = [
            call(f"{site.url}/runs/", {"runs": [{"scenario": "react"}]}),
            call(f"{site.url}/runs/{'0' * 32}/v1/messages", {}),
            call(f"{site.url}/own-agent/"),
            call(f"{site.url}/workshop/runs/{'0' * 32}/0/"),
        ]
    assert all(status == 404 and "is turned off" in body for status, body, _ in answers)


def test_it_has_the_headers_and_the_compression_of_any_page(site):
    task = f"{site.url}{open_run(site)}/task"
    with urlopen(Request(task, headers={"Accept-Encoding": "gzip"})) as response:
        names = ("Content-Encoding", "X-Content-Type-Options", "X-Frame-Options")
        assert [response.headers[name] for name in names] == ["gzip", "nosniff", "DENY"]


def test_it_answers_only_under_the_site_s_own_names(client):
    assert client.get("/runs/").status_code == 405
    assert client.get("/runs/", headers={"Host": "elsewhere.example"}).status_code == 400
