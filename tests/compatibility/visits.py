"""What the recorder and the tests share: the recordings, and requests to a running site."""

import csv
import io
import json
from pathlib import Path

from tests.classroom.people import Person, request
from tests.homework.people import words

OWN = Path(__file__).parent / "own"
"""A user's own folder, with a scenario and lessons. The recordings depend on its exact text."""
VARIABLES = {"LOOPWALK_SCENARIOS": OWN, "LOOPWALK_SECRET_KEY": "for the compatibility tests only"}


def releases():
    return sorted((Path(__file__).parent / "releases").iterdir())


def recorded(release, name):
    return json.loads((release / f"{name}.json").read_bytes())


def answer(url, method, path, cookie=""):
    """A response's status and type, or the keys of a socket's first message."""
    if method == "SOCKET":
        person = Person(url, path, cookie)
        with person.socket as socket:
            return {"keys": dict.fromkeys(sorted(json.loads(socket.recv(60))), True)}
    response = request(url, path, Cookie=cookie)
    return {"status": response.status, "type": response.getheader("Content-Type").split(";")[0]}


def gradebook(browser, homework):
    text = browser.send("GET", f"{homework}desk/gradebook.csv", 200).content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def handed_in(browser, path):
    """What a hand-in's page shows: its code or settings, its goals as marked, and its kept runs."""
    page = browser.get(path)
    shown = page.select(".handed-in pre, .handed-in .settings code")
    runs = [link["href"].rsplit("/", 2)[0] for link in page.select(".marked-goals a")]
    traces = [browser.send("GET", f"{run}/trace.json", 200).json() for run in runs]
    return {
        "answer": [each.text for each in shown],
        "goals": [words(each) for each in page.select(".marked-goals li")],
        "runs": [outline(trace) for trace in traces],
    }


def outline(trace):
    """What must hold of a run in a shipped scenario, whose wording, prices and warnings change."""
    events = [
        {"kind": e["kind"], "tool": e["tool"]} for e in trace["events"] if e["kind"] != "guard"
    ]
    return {"outcome": trace["outcome"], "events": events}
