"""An instructor and students who use a real server, each with cookies of their own."""

import csv
import io
import json
import sys
from datetime import UTC, datetime, timedelta

import httpx
from bs4 import BeautifulSoup

from simulator.exercises.ladder import ladder
from simulator.library import Library
from simulator.programs.transport import Request
from tests.classroom.people import PATIENCE, until
from tests.support import ROOT

sys.path.insert(0, str(ROOT / "static" / "workshop"))
import runner
import workshop

LESSON = """
title: Parcels
summary: A lesson that these tests may change.
sections:
  - challenge:
      id: flaky
      title: A flaky carrier
      text: Settle the claim.
      run: react/normal
      goals: {outcome: correct}
      days:
        good: {title: The carrier works}
        flaky:
          title: Half of the calls fail
          faults: {tool: get_damage_report, error: 503, rate: 50%}
          trials: 6
          goals: {most_model_calls: 3}
      solution: {tool_retries: 7}
      why: Only the key says this.
"""
SOLVED = {"tool_retries": "7"}
EXERCISE = ladder(Library([ROOT / "scenarios"])).find("run-a-tool")
SOLUTION = EXERCISE.file.solution
WRONG = "def agent(client, task):\n    return '<b>No</b> idea.'\n"


def played_here(code, run):
    """The run, once that code has driven it with no server."""

    def transport(method, path, body):
        response = run.handle(Request(method, path.removeprefix("/run/"), (body or "").encode()))
        return response.status, response.body.decode(), None, None

    runner.play(code, ["/run/"], transport)
    return run


def from_now(**span):
    return (datetime.now(UTC) + timedelta(**span)).strftime("%Y-%m-%dT%H:%M:%S")


def words(element):
    return " ".join(element.text.split())


class Browser:
    def __init__(self, url):
        self.url = url
        self.http = httpx.Client(
            headers={"Origin": url, "Accept": "text/html", "Connection": "close"},
            follow_redirects=True,
            timeout=PATIENCE,
            trust_env=False,
            verify=False,  # no TLS is used, and loading certificates is slow
        )

    def send(self, method, path, status, **options):
        response = self.http.request(method, self.url + path, **options)
        assert response.status_code == status, response.text
        return response

    def get(self, path, status=200):
        return _parsed(self.send("GET", path, status))

    def post(self, path, status=200, **form):
        return _parsed(self.send("POST", path, status, data=form))

    def call(self, path, body, status=200):
        """As a page's script does."""
        response = self.send("POST", path, status, content=json.dumps(body), headers={"Accept": ""})
        return response.json() if status == 200 else response.text

    def play(self, addresses, code=None):
        """Opens a hand-in's runs, plays them as a browser would, and gives their tokens."""

        def transport(method, path, body):
            response = self.http.request(method, self.url + path, content=body)
            return response.status_code, response.text, *map(response.headers.get, workshop.HEADERS)

        opened = self.call(addresses["open"], {"check": True})
        for run in opened["runs"]:
            crash = runner.play(code or opened["code"], [run["path"]], transport)
            if crash and not run.get("pastCrashes"):
                break
        return [run["token"] for run in opened["runs"]]

    def play_and_mark(self, addresses, code=None):
        return self.call(addresses["mark"], {"runs": self.play(addresses, code)})


def _parsed(response):
    page = BeautifulSoup(response.text, "html.parser")
    page.response = response
    return page


class Instructor(Browser):
    """Sets a challenge as task 1, and an exercise as task 2."""

    def __init__(self, url, **changes):
        super().__init__(url)
        self.details = {"title": "Week 3", "deadline": from_now(days=2), "time_zone": "UTC"}
        tasks = {"challenges": "parcels/flaky", "exercises": EXERCISE.slug}
        page = self.post("/homework/", **self.details | tasks | changes)
        self.path = page.select_one("#student-link")["value"].removeprefix(url)
        self.secret_link = page.select_one("#secret-link")["value"]

    def desk(self):
        return self.get(f"{self.path}desk/")

    def change(self, status=200, **changes):
        return self.post(f"{self.path}desk/", status, **self.details | changes)

    def rows(self):
        """The gradebook once the challenges have marks, with columns such as "1 result"."""
        until(lambda: not self.desk().select("[data-waiting]"))
        text = self.send("GET", f"{self.path}desk/gradebook.csv", 200).content.decode("utf-8-sig")
        header, *rows = csv.reader(io.StringIO(text))
        names = [f"{n.split()[1]} {n.rpartition(': ')[2]}" if ": " in n else n for n in header]
        return [dict(zip(names, row, strict=True)) for row in rows]

    def student(self, name="Ada", **more):
        return Student(self.url, self.path, name, **more)


class Student(Browser):
    def __init__(self, url, path, name, **more):
        super().__init__(url)
        self.path = path
        page = self.post(f"{path}start/", name=name, **more)
        self.receipt = page.select_one(".receipt").text
        self.id = page.select_one("[data-drafts]")["data-drafts"].split("-")[-1].rstrip(".")

    def hand_in_path(self, task):
        return f"{self.path}tasks/{task}/hand-in/?student={self.id}"

    def hand_in(self, status=200, **settings):
        return self.post(self.hand_in_path(1), status, **settings)

    def hand_in_code(self, code, status=200):
        return self.call(self.hand_in_path(2), {"code": code}, status)
