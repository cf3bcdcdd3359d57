"""A small class, and people who use its pages in this process."""

from datetime import timedelta

from bs4 import BeautifulSoup
from django.test import Client
from django.utils import timezone

from catalog.core.keys import digest
from catalog.homework import store, tasks
from catalog.homework.models import Class, HandIn, Member, Task
from tests.homework.people import EXERCISE, words

CHALLENGE = "when-to-stop/carrier-down"
HALF = [
    {"goal": "A", "result": "passed", "detail": ""},
    {"goal": "B", "result": "missed", "detail": "It got no answer."},
]


class Person(Client):
    def open(self, path, status=200, **form):
        send = self.post if form else self.get
        response = send(
            path, form or None, headers={"Accept": "text/html", "Origin": "http://testserver"}
        )
        if "Location" in response:
            return self.open(response["Location"], status)
        assert response.status_code == status, response.text
        page = BeautifulSoup(response.text, "html.parser")
        page.path = response.request["PATH_INFO"]
        return page

    def submit(self, page, form, status=200, **typed):
        fields = {
            each["name"]: each.get("value", "")
            for each in page.select(f"{form} input:not([type=checkbox])")
        }
        return self.open(page.path, status, **fields | typed)


class Term:
    """Ada, Bo and Cy have a challenge, an exercise and a question, which were due yesterday."""

    def __init__(self):
        self.due = (timezone.now() - timedelta(days=1)).replace(second=0, microsecond=0)
        self.klass = Class.objects.create(
            code="TRMS",
            title="Agents",
            key_digest=digest("key"),
            expires=self.due + timedelta(days=9),
        )
        self.ada, self.bo, self.cy = map(self.enrol, ("Ada Quartermain", "Bo", "Cy"))
        set_tasks = [
            Task(1, "challenge", CHALLENGE, "Carrier down", ""),
            Task(2, "exercise", EXERCISE.slug, "Run a tool", ""),
            tasks.written_question(3, "Why does your <b>fix</b> work?"),
        ]
        self.homework, _ = store.set_homework(
            set_tasks, klass=self.klass, title="Week 1", deadline=self.due, time_zone="UTC"
        )
        self.path, self.instructor = "/classes/TRMS/", Person()
        self.instructor.open(f"{self.path}assistant/", key="key")

    def enrol(self, name):
        return Member.objects.create(
            klass=self.klass, name=name, code_digest=digest(name.upper().replace(" ", ""))
        )

    def hand_in(self, member, number, hours=-1, answer="x", **mark):
        task, entry = self.homework.tasks[number - 1], store.entry_of(member, self.homework)
        stored = store.hand_in(entry, task, answer, self.due + timedelta(hours=hours))
        if mark:
            HandIn.objects.filter(pk=stored.pk).update(marked=self.due, **mark)
        return stored

    def mark_path(self, member, number):
        return f"{self.path}marks/{self.homework.code}/{number}/{member.pk}/"

    def row(self, member):
        page = self.instructor.open(f"{self.path}marks/")
        return [words(cell) for cell in page.select(f"#student-{member.pk} td")]

    def assistant(self, name="Tam"):
        link = self.instructor.open(f"{self.path}assistants/", name=name).select_one(
            "#assistant-link"
        )
        (person := Person()).open(f"{self.path}assistant/", key=link["value"])
        return person

    def student(self, member):
        (person := Person()).cookies["loopwalk_member"] = member.name.replace(" ", "")
        return person

    def set_points(self, status=200, **typed):
        page = self.instructor.open(f"{self.path}marks/{self.homework.code}/")
        texts = {each["name"]: each.text for each in page.select("main textarea")}
        return self.instructor.submit(page, "main form", status, **texts | typed)
