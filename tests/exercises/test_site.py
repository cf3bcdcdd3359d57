"""An exercise's runs, kept by the site and opened in the player."""

from unittest import mock

import pytest
from django.urls import reverse

from catalog.workshop.store import store
from simulator.exercises.marker import mark_run
from simulator.programs.spec import RunSpec
from simulator.programs.transport import Request
from tests.exercises.support import LADDER, runner, solution


def transport(method, url, body):
    token, _, path = url.partition("/")
    response = store.handle(token, Request(method, path, (body or "").encode()))
    return response.status, response.body.decode(), dict(response.headers).get("Retry-After"), None


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("exercise", "condition"),
    [
        ("errors-are-observations", "cut-off"),
        ("errors-are-observations", "unknown-tool"),
        ("pay-once", "lost-answer"),
        ("fit-the-window", "huge-result"),
    ],
)
@pytest.mark.parametrize(("author", "result"), [("loop", "missed"), ("fit-the-window", "passed")])
def test_a_run_is_marked_and_opens_in_the_player(client, exercise, condition, author, result):
    spec = RunSpec(exercise=exercise, condition=condition, seed=5)
    (run,) = store.open([spec])
    with mock.patch.dict("os.environ"):
        runner.play(solution(author), [run.token], transport)
    mark = mark_run(LADDER.condition(spec), run.api)
    assert mark.result == result
    step = run.api.live.step_count if mark.event is None else mark.event + 1
    assert client.get(reverse("own-run", args=[run.token, step])).status_code == 200
