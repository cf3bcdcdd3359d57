"""Uses a release's site as people do, and notes what it answers and what it saves."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import repeat
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from scripts import chromium
from tests.classroom.people import Class, request
from tests.compatibility import record_homework
from tests.compatibility.visits import OWN, VARIABLES, answer, outline
from tests.recordings import logs
from tests.server import serving
from tests.workshop import http_client

SCENARIO = (OWN / "parcel.yaml").read_text("utf-8")
CHALLENGE = "/lessons/when-to-stop/challenges/carrier-down/"
PAGES = f"""
    / /healthz /docs/ /docs/running/ /compare/
    /compare/race/?run=react/normal&run=rewoo/normal&at=1000
    /lessons/ /lessons/glossary/ /lessons/handout/?lesson=parcels&answers=on /lessons/parcels/
    {CHALLENGE} {CHALLENGE}2/?max_tool_failures=2
    /play/react/ /play/react/retry-storm/ /play/react/retry-storm/end/?lab=open&max_turns=4
    /play/parcel/normal/2/?view=sequence&side=prompt&wire=anthropic
    /play/parcel/normal/trace.json /play/parcel/normal/transcript.jsonl
    /trials/parcel/normal/ /play/no-such-scenario/
    /embed/parcel/ /embed/parcel/normal/ /embed/parcel/normal/2/
    /studio/ /join/ /teach/ /homework/ /workshop/ /own-agent/
""".split()
CODE = {"path": "/workshop/ask-the-model/", "text": "print('née')"}


def record(checkout, scratch):
    data = scratch / "site"
    with serving(data, cwd=checkout, **VARIABLES) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find(Path(sys.executable)))
        page = browser.new_page(base_url=server.url)
        slugs = {"shared log": share_a_log(page), **write_scenarios(page)}
        storage = {"local storage": study(page), "draft": titled("A draft"), "code": CODE}
        room = teach(server.url)
        runs = {name: saved_run(server.url, slug) for name, slug in slugs.items()}
        saved = {
            "room": room,
            "runs": runs | {"own agent": run_an_agent(server)},
            "homework": record_homework.record(server.url),
            "instructor's link": instructors_link(checkout, server.url),
        }
        with closing(sqlite3.connect(data / "loopwalk.sqlite3")) as database:
            dump = "\n".join(database.iterdump()) + "\n"
        routes = {
            f"{method} {path}": {"send": send, "answer": answer(server.url, method, path, **send)}
            for method, path, send in requests(room)
        }
    return {
        "database.sql": dump,
        "saved.json": saved,
        "browser.json": storage,
        "routes.json": routes,
    }


def titled(title):
    return SCENARIO.replace("Finding a parcel", title)


def share_a_log(page):
    page.goto("/studio/")
    file = {"name": "log.json", "mimeType": "application/json", "buffer": logs.saved(logs.chat())}
    page.locator("input[type=file]").set_input_files(file)
    page.wait_for_url("**/play/**")
    site, slug = re.match(r"(.*)/play/([^/]+)", page.url).groups()
    return request(site, f"/studio/logs/{slug}/", {"action": "share"}).getheader("Location")[6:-1]


def write_scenarios(page):
    page.goto("/studio/")
    site = page.url.removesuffix("/studio/")
    shared = request(site, "/studio/", {"action": "share", "text": titled("A shared copy")})
    draft = request(site, "/studio/", {"text": titled("A draft")}, Accept="application/json")
    page.locator(".cm-content").focus()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(titled("A draft"))
    expect(page.locator(".player h1")).to_have_text("A draft")
    return {
        "shared scenario": re.search(r"/play/(~[0-9a-f]{32})/", shared.text)[1],
        "draft": json.loads(draft.text)["address"].split("/")[2],
    }


def study(page):
    page.goto("/lessons/parcels/")
    page.get_by_text("The harness", exact=True).click()
    slider = page.get_by_role("slider")
    slider.fill(slider.get_attribute("max"))
    expect(page.locator(".progress")).to_have_text("2 of 3 done")
    page.goto(f"{CHALLENGE}?tool_retries=2&backoff=1s&max_tool_failures=1")
    expect(page.locator(".marks.done")).to_be_visible()
    page.locator(".theme").click()
    page.goto(CODE["path"])
    page.get_by_label("Your Python code").press("ControlOrMeta+a")
    page.keyboard.insert_text(CODE["text"])
    page.reload()
    expect(page.get_by_label("Your Python code")).to_have_text(CODE["text"])
    return page.evaluate("({...localStorage})")


def teach(url):
    """Leaves one poll revealed, and one open."""
    with Class(url, "/play/parcel/normal/2/") as room:
        students, first = [room.student() for _ in range(3)], room.ask()
        for student, choice in zip(students, (0, 1, 1), strict=True):
            student.do("vote", poll=first, choice=choice)
        room.host.do("reveal", poll=first)
        second = room.ask("And now?")
        students[0].do("vote", poll=second, choice=2)
        state = room.student(students[0].cookie).state
        del state["poll"]["answered"]  # it is counted a moment later
        return {
            "path": room.path,
            "host cookie": room.key,
            "student cookie": students[0].cookie,
            "student sees": {key: state[key] for key in ("address", "poll")},
            "results": room.results(),
        }


def saved_run(url, slug):
    run = "normal" if request(url, f"/play/{slug}/normal/0/").status == 200 else "recorded"
    path = f"/play/{slug}/{run}/"
    return {"path": path, "trace": json.loads(request(url, f"{path}trace.json").text)}


def run_an_agent(server):
    run = http_client.open_run(server)
    http_client.loop(repeat(server.url + run))
    path = f"/workshop{run}/"
    trace = json.loads(request(server.url, f"{path}trace.json").text)
    return {"path": path, "trace": outline(trace)}


def instructors_link(checkout, url):
    return re.search(rf"{url}(/\S+)", manage(checkout, "answers_link", url))[1]


def manage(checkout, *arguments):
    command = [sys.executable, "manage.py", *arguments]
    return subprocess.check_output(command, cwd=checkout, text=True)


def requests(room):
    path, host = room["path"], {"cookie": room["host cookie"]}
    for each in (*PAGES, f"/join/?code={path.split('/')[2]}"):
        yield "GET", each, {}
    for each in ("", "screen/", "unlock/", "host/", "host/results.csv"):
        yield "GET", path + each, host if each.startswith("host") else {}
    yield "SOCKET", f"{path}screen/socket", {}
    yield "SOCKET", f"{path}socket", {"cookie": room["student cookie"]}
    yield "SOCKET", f"{path}host/socket", host
