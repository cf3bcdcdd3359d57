"""The site with `serve --endpoint`, and a recording in the studio."""

import json
import threading

import pytest
from bs4 import BeautifulSoup
from django.test import Client

from catalog.core.page_cache import INSTRUCTOR_COOKIE
from catalog.course import answers
from catalog.real_model.client import RealModel
from catalog.studio import real_views
from catalog.workshop.models import JournalEntry
from catalog.workshop.store import store
from simulator.exercises.exercise import draw_seeds
from simulator.exercises.ladder import ladder
from tests.real_model.fake_endpoint import KEY, completion, refund_clerk
from tests.support import SHIPPED

pytestmark = pytest.mark.django_db(transaction=True)
PAGE, ASK = "/play/react@refund-desk/normal/0/", "/real-model/ask/react@refund-desk/normal/"
CHAT = json.dumps({"model": "any", "messages": [{"role": "user", "content": "Hello"}]})


@pytest.fixture
def site(endpoint, settings):
    settings.REAL_MODEL, settings.LOCAL = RealModel(endpoint.url, "clerk", KEY, 50_000), True
    return Client(headers={"Host": "localhost", "Origin": "http://localhost"})


def page(response):
    assert response.status_code == 200
    assert KEY not in response.text
    return BeautifulSoup(response.text, "html.parser")


def finished(site, address):
    for thread in threading.enumerate():
        if thread.name == real_views.THREAD:
            thread.join()
    return {a.text: a["href"] for a in page(site.get(address)).select("main a")}


def post_json(site, address, data):
    return site.post(address, data, content_type="application/json")


def real_run(site):
    [run] = post_json(site, "/runs/", {"runs": [{"scenario": "react@refund-desk"}]}).json()["runs"]
    return site.post(f"/real-model/runs/{run['token']}/").json()["runs"][0]


def test_only_whoever_is_alone_or_the_instructor_is_offered_it(site, endpoint, settings):
    def is_offered(**request):
        shown = "Ask clerk" in site.get(PAGE, **request).text
        assert site.get(ASK, **request).status_code == (200 if shown else 403)
        assert shown or site.post(ASK, **request).status_code == 403
        assert shown or site.post("/real-model/runs/any/", **request).status_code == 403
        return shown

    assert is_offered()
    assert not is_offered(headers={"X-Forwarded-For": "127.0.0.1"})
    settings.LOCAL = False
    assert not is_offered()
    site.cookies[INSTRUCTOR_COOKIE] = answers.key()
    assert is_offered()
    assert site.post(ASK, headers={"Origin": "http://other.localhost"}).status_code == 403
    asked = {"runs": [{"scenario": "react@refund-desk", "real_model": "clerk"}]}
    assert post_json(site, "/runs/", asked).status_code == 400
    assert not endpoint.requests


def test_trials_are_asked_for_once_and_then_plot_play_and_share(site, endpoint):
    go = threading.Event()
    endpoint.answer = lambda request: go.wait() and refund_clerk(request)
    form = {"trials": "1", "day": "timeout"}
    job = site.post(ASK, form).url
    assert site.post(ASK, form).url == job
    assert "finished 0 of 2" in " ".join(page(site.get(job)).text.split())
    go.set()
    links, calls = finished(site, job), len(endpoint.requests)
    plot = page(site.get(links["See the trials"]))
    assert "1 of 1, 100%" in plot.select_one(".rates td").text
    assert "with a bad day" in plot.h1.text
    bad, control = (dot["href"] for dot in plot.select(".lane a"))
    text = page(site.get(bad, {"side": "prompt", "call": "1"})).text
    assert all(
        each in text for each in ("Answered by clerk", "acted 2 times", "You handle refunds")
    )
    assert "scripted" not in text.lower()

    slug = control.split("/")[2]
    shared = site.post(f"/studio/logs/{slug}/", {"action": "share"}).url
    assert page(site.get(f"{shared}control-1/0/")).select_one("[data-teach]")
    assert site.post("/teach/", {"address": f"{shared}control-1/0/"}).status_code == 303
    page(site.get(f"/studio/logs/{slug}/"))
    assert site.get(links["Download the recording"]).text.count("\n") == 4
    assert len(endpoint.requests) == calls


def test_a_workshop_run_is_rebuilt_without_asking_again(site, endpoint, settings):
    endpoint.answer = lambda _: completion(f"Hi {KEY}", finish="length")
    run = real_run(site)
    assert not endpoint.requests
    [choice] = post_json(site, f"{run['path']}/v1/chat/completions", CHAT).json()["choices"]
    assert (choice["message"]["content"], choice["finish_reason"]) == ("Hi [key]", "length")
    path = f"{run['path'].removeprefix('/runs/')}/v1/chat/completions"
    batch = {"requests": [{"path": path, "body": CHAT}]}
    assert post_json(site, "/runs/batch", batch).json()["responses"][0]["status"] == 200
    assert KEY not in str(list(JournalEntry.objects.values()))

    store._held.clear()
    settings.REAL_MODEL = None
    text = page(site.get(run["replay"], {"side": "prompt"}, follow=True)).text
    assert all(each in text for each in ("Answered by clerk", "The model's fault", "840"))
    assert "stand-in" not in text
    assert "no longer offers" in post_json(site, f"{run['path']}/v1/chat/completions", CHAT).text
    assert len(endpoint.requests) == 2


def test_whoever_sees_a_real_runs_page_cannot_spend_through_it(site, endpoint, settings):
    endpoint.answer, settings.LOCAL = lambda _: completion("Hi"), False
    site.cookies[INSTRUCTOR_COOKIE] = answers.key()
    student, run, other = Client(headers={"Host": "localhost"}), real_run(site), real_run(site)
    token, secret = run["path"].removeprefix("/runs/").split("-")
    for given in (token, f"{token}-", f"{token}-{other['path'].split('-')[1]}"):
        path = f"{given}/v1/chat/completions"
        assert post_json(student, f"/runs/{path}", CHAT).status_code == 403
        batch = {"requests": [{"path": path, "body": CHAT}]}
        assert post_json(student, "/runs/batch", batch).status_code == 403
    assert not endpoint.requests

    quoting = CHAT.replace("Hello", f"503 for {run['path']}/tools/get_order")
    assert post_json(student, f"{run['path']}/v1/chat/completions", quoting).status_code == 200
    assert secret in page(site.get(run["replay"], follow=True)).select_one(".secret #bash").text
    seen = student.get(run["replay"], {"side": "prompt"}, follow=True).text
    assert f"503 for /runs/{token}/tools" in seen
    assert "/own-agent/?scenario=react@refund-desk#examples" in seen
    assert secret not in seen + run["replay"] + str(endpoint.requests)


def test_other_runs_go_on_while_the_real_model_is_waited_for(site, endpoint):
    run, seen = real_run(site), []

    def answer(_):
        other = Client(headers={"Host": "localhost"})
        seen.append(other.get(f"{run['path']}/progress").json()["requests"])
        return completion("Hi")

    endpoint.answer = answer
    assert post_json(site, f"{run['path']}/v1/chat/completions", CHAT).status_code == 200
    assert seen == [0]


def test_a_real_models_run_is_never_marked(site):
    exercise = next(
        e for e in ladder(SHIPPED).exercises.values() if e.all_conditions[0].setup.program
    )
    tokens = [run.token for run in store.open(exercise.specs(draw_seeds()))]
    marks = f"/workshop/{exercise.slug}/marks/"
    assert post_json(site, marks, {"runs": tokens}).status_code == 200
    tokens[0] = site.post(f"/real-model/runs/{tokens[0]}/").json()["runs"][0]["token"]
    assert "not the runs that mark" in post_json(site, marks, {"runs": tokens}).text
