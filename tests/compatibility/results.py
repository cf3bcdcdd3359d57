"""What scenario and lesson files give."""

import json
import re

from simulator.lessons.challenge import mark
from simulator.lessons.course import course
from simulator.playback.export import as_json
from simulator.playback.replay import replay

CAPTION = re.compile(r"/steps/\d+/(title|text)$")
"""A release's keys and figures must hold, but its captions may be put better."""


def runs(scenarios):
    """What `simulate --json` prints for each run, by `SLUG/RUN`."""
    return {
        f"{scenario.slug}/{name}": json.loads(as_json(replay(scenario, name)))
        for scenario in scenarios
        for name in scenario.runs
    }


def lessons(library):
    whole = course(library)
    assert whole.broken == {}
    return {slug: _lesson(lesson) for slug, lesson in whole.lessons.items()}


def _lesson(lesson):
    marks = {
        challenge.id: {
            "at the start": _marks(challenge, lesson.run_named(challenge.run).played),
            "solved": _marks(challenge, lesson.solved(challenge)),
        }
        for challenge in lesson.challenges
    }
    return {"title": lesson.file.title, "sections": len(lesson.file.sections), "marks": marks}


def _marks(challenge, played):
    return [
        f"{'met' if each.met else 'missed'}: {each.goal} ({each.got})"
        for each in mark(challenge.goals, played.trace)
    ]


def differences(was, now, path=""):
    """Each place where JSON data has changed, as (path, was, now). A key may be added."""
    if isinstance(was, dict) and isinstance(now, dict):
        for key, value in was.items():
            yield from differences(value, now.get(key, "(gone)"), f"{path}/{key}")
    elif isinstance(was, list) and isinstance(now, list):
        if len(was) != len(now):
            yield f"{path}/length", len(was), len(now)
        for index, pair in enumerate(zip(was, now, strict=False)):
            yield from differences(*pair, f"{path}/{index}")
    elif was != now and (now == "(gone)" or not CAPTION.search(path)):
        yield path, was, now
