"""A class's instructor and its members, who use a real server."""

import csv
import io

from bs4 import BeautifulSoup

from tests.classroom.people import until
from tests.homework.people import SOLVED, Browser, from_now
from tests.homework.rosters import CANVAS


class Lecturer(Browser):
    def __init__(self, url, roster=CANVAS):
        super().__init__(url)
        page = self.upload("/classes/", roster, title="Agents")
        self.path = page.response.url.path.removesuffix("desk/")
        self.code = self.path.split("/")[2]

    def upload(self, path, roster, status=200, **form):
        files = {"roster": ("roster.csv", roster.encode())}
        response = self.send("POST", path, status, data=form, files=files)
        page = BeautifulSoup(response.text, "html.parser")
        page.response = response
        return page

    def set(self, title="Week 1", in_class=True, **changes):
        details = {"title": title, "deadline": from_now(days=2), "time_zone": "UTC"} | changes
        query = f"?class={self.code}" if in_class else ""
        page = self.post(f"/homework/{query}", **{"challenges": "parcels/flaky"} | details)
        return page.response.url.path.removesuffix("desk/")

    def table(self, name):
        text = self.send("GET", f"{self.path}desk/{name}", 200).content.decode("utf-8-sig")
        return list(csv.reader(io.StringIO(text)))

    def marks(self, homework):
        until(lambda: not self.get(f"{homework}desk/").select("[data-waiting]"))
        return self.table("gradebook.csv")

    def member(self, place=0):
        return Member(self.url, self.table("codes.csv")[place + 1][-2])

    def member_path(self, place=0):
        return self.get(f"{self.path}desk/students/").select("tbody a")[place]["href"]


class Member(Browser):
    def __init__(self, url, code):
        super().__init__(url)
        self.code = code
        self.home = self.post("/classes/join/", key=code.lower())

    def hand_in_path(self, homework):
        return self.get(f"{homework}tasks/1/").select_one("#hand-in")["formaction"]

    def solve(self, homework):
        return self.post(self.hand_in_path(homework), **SOLVED)
