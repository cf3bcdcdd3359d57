"""Plays a student's source against an exercise's runs, in this process and with no sockets."""

import os
import sys
from unittest import mock

from simulator.exercises.ladder import ladder
from simulator.exercises.marker import mark, mark_run
from simulator.programs.transport import Request
from tests.support import ROOT, SHIPPED

with mock.patch.object(sys, "path", [str(ROOT / "static" / "workshop"), *sys.path]):
    import runner
    import virtual_sockets  # noqa: F401  the runner imports these late, when the path is as it was
    import virtual_sync  # noqa: F401
    import workshop

LADDER = ladder(SHIPPED)
SLUGS = list(LADDER.exercises)[:10]
"""Those that build the loop, each on the one before."""

__all__ = ["LADDER", "SLUGS", "first_miss", "marked", "play", "runner", "solution", "workshop"]


def play(source, apis):
    """The crash, if there is one."""

    def transport(method, url, body):
        index, _, path = url.partition("/")
        response = apis[int(index)].handle(Request(method, path, (body or "").encode()))
        headers = map(dict(response.headers).get, workshop.HEADERS)
        return response.status, response.body.decode(), *headers

    with mock.patch.dict(os.environ):
        return runner.play(source, map(str, range(len(apis))), transport)


def marked(slug, source, seeds=(11, 12), exercises=LADDER):
    """The marking, and its runs."""
    exercise = exercises.find(slug)
    played = [(spec, exercises.start(spec)) for spec in exercise.specs(seeds)]
    apis = [api for _, api in played]
    play(source, apis)
    return mark(exercise, played), apis


def first_miss(slug, source, seed=11):
    """Its mark and its run, or None twice. It plays no further, which keeps the tests quick."""
    for condition in LADDER.find(slug).all_conditions:
        api = condition.start(seed)
        play(source, [api])
        if (marked := mark_run(condition, api)).result != "passed":
            return marked, api
    return None, None


def solution(slug, *changes):
    """The model solution, with each (old, new) change made to it."""
    source = LADDER.find(slug).file.solution
    for old, new in changes:
        assert old in source, old
        source = source.replace(old, new)
    return source
