"""Real agents' logs in the studio: opened, played, compared and passed on."""

import gc
import json
import weakref
import zlib
from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from catalog.content.library import find
from catalog.player.stage import window
from catalog.studio import logs, options, starter, store
from catalog.studio.models import Draft, Share
from simulator.recordings import load as load_recording
from simulator.recordings.decoding import MAX_BYTES
from tests.recordings import logs as samples
from tests.recordings.logs import chat, lines, saved

pytestmark = pytest.mark.django_db

HEADERS = {"Origin": "http://testserver", "Accept": "application/json"}
KEY = "sk-" + "a1" * 16


@pytest.fixture
def upload(client):
    def send(log, name="run.json", status=200):
        file = SimpleUploadedFile(name, log if isinstance(log, bytes) else saved(log))
        response = client.post("/studio/", {"action": "open", "file": file}, headers=HEADERS)
        assert response.status_code == status
        return response.json()

    return send


@pytest.fixture
def hold(upload):
    return lambda log, name="run.json": upload(log, name)["log"].split("/")[2]


@pytest.fixture
def pass_on(client):
    return lambda slug, action, **more: client.post(
        f"/studio/logs/{slug}/", {"action": action, **more}, headers=HEADERS
    )


def meters(page):
    return [[dd.text for dd in meter.select("dd")] for meter in page.select(".meter")]


def test_a_finding_links_to_no_lesson_that_the_course_leaves_out(hold, get, folder):
    (folder / "course.yaml").write_text("lessons: [the-loop]")
    page = get(f"/play/{hold(next(iter(samples.ALL.values())), 'log.json')}/recorded/end/")
    assert page.select(".remarks li")
    assert not page.select('.remarks a[href="/lessons/when-to-stop/"]')


@pytest.mark.parametrize("name", samples.ALL)
def test_every_format_plays_and_races(hold, get, name):
    slug = hold(samples.ALL[name], "whatever.yaml")
    page = get(f"/play/{slug}/recorded/end/?side=prompt&wire=anthropic")
    assert meters(page)[3] == ["2", "recorded"]
    assert len(page.select(".bill .calls tbody tr")) == 3
    assert page.select(".timeline .bar") and page.select(".graph .node")
    assert page.select_one('.remarks a[href="/lessons/when-to-stop/"]')
    race = get(page.find("a", string="Compare", class_="button")["href"])
    assert len(race.select(".racer")) == 2
    assert "NaN" not in page.text + race.text


def test_an_unknown_figure_is_never_shown_as_nothing(hold, get):
    slug = hold(chat())
    page = get(f"/play/{slug}/recorded/end/?side=prompt")
    time, tokens, cost, _ = meters(page)
    assert (time, cost) == (["unknown", "not in the file"], ["unknown", "no known price"])
    assert tokens[1] == "estimated"
    assert "cannot call" not in page.text
    assert "$" not in page.select_one(".player").get_text()
    assert not page.select(".transcript time, .projection, .outcome.correct")
    assert all(float(bar["width"][:-1]) > 0 for bar in page.select(".cost-bar rect"))
    race = get(f"/compare/race/?run={slug}/recorded&run=react/normal")
    assert "after an unknown time" in race.text


def test_recorded_figures_are_those_of_the_command(hold, get):
    data = lines(samples.claude_code()).encode()
    totals = load_recording(data).trace.totals
    time, tokens, cost, _ = meters(get(f"/play/{hold(data)}/recorded/end/"))
    assert time == [f"{totals.wall_ms / 1000:.1f} s", "recorded"]
    assert tokens == [f"{totals.tokens:,}", "recorded"]
    assert cost[1] == "estimated"
    assert float(cost[0][1:]) == pytest.approx(float(totals.cost_usd), abs=1e-4)


def test_our_own_download_opens_as_the_same_run(hold, get, client):
    slug = hold(client.get("/play/react/retry-storm/trace.json").content)
    original, opened = get("/play/react/retry-storm/end/"), get(f"/play/{slug}/recorded/end/")
    assert [m[0] for m in meters(opened)] == [m[0] for m in meters(original)]
    assert "figures are simulated" in opened.text


def test_a_logs_text_stays_text(hold, get, client):
    markup = "<img src=x onerror=alert(1)>{{ 7 }}"
    log = json.dumps(chat([markup + "z" * 5000])).replace("track", markup)
    slug = hold(log, f"{markup}.json")
    for address in (f"/play/{slug}/recorded/end/?side=prompt", f"/studio/logs/{slug}/"):
        page = get(address)
        assert not page.select("img")
        assert markup in page.text
    link = get(f"/play/{slug}/").select_one(".transcript .padding a")
    whole = client.get(link["href"])
    assert whole["Content-Type"].startswith("text/plain")
    assert whole.text == markup + "z" * 5000
    get(f"/play/{slug}/recorded/event-99.txt", 404)


def test_an_embedded_log_links_to_the_rest_of_a_long_text(hold, get, client):
    link = get(f"/embed/{hold(chat(['z' * 5000]))}/").select_one(".transcript .padding a")
    assert client.get(link["href"]).text == "z" * 5000


def test_the_lab_does_not_pretend_to_change_a_recording(hold, get):
    slug = hold(chat())
    assert not get(f"/play/{slug}/recorded/0/?lab=open").select(".lab")
    assert "Make a scenario" in get(f"/play/{slug}/recorded/0/?max_turns=1", 404).text
    assert not get(f"/play/{slug}/recorded/0/").select('[href^="/trials/"]')
    assert "cannot be run again" in get(f"/trials/{slug}/recorded/", 404).text


def test_what_is_not_a_log(upload, monkeypatch):
    assert "Claude Code JSONL" in upload("Dear diary", "notes.txt", 422)["refusal"]
    assert "empty" in upload(b"", "a.jsonl", 422)["refusal"]
    quoting = starter.blank("x") + "# Thought: hm\n# Action: look[it]\n# Observation: so\n"
    assert upload(quoting, "a.txt")["text"] == quoting
    assert "text" in upload({"task": "x", "agents": {"a": {"script": [{"say": "y"}]}}})
    assert "50 MB" in upload(b" " * (MAX_BYTES + 1), "a.json", 413)["refusal"]


def test_a_file_that_takes_too_much_memory_is_stopped(upload, monkeypatch):
    monkeypatch.setattr(options, "MEMORY_BYTES", 1)
    assert "GB of memory" in upload(b"[%s0]" % (b"[[]]," * 500_000), status=422)["refusal"]


def test_it_works_without_a_script(client):
    form = {"action": "open", "file": SimpleUploadedFile("a", saved(chat()))}
    response = client.post("/studio/", form, headers={"Origin": "http://testserver"}, follow=True)
    assert samples.TASK in response.text
    assert "no-store" in response["Cache-Control"]


def test_a_log_is_not_stored_and_can_be_forgotten(hold, get, pass_on):
    slug = hold(chat())
    get(f"/play/{slug}/recorded/2/?side=prompt")
    get(f"/studio/logs/{slug}/")
    assert not Share.objects.exists() and not Draft.objects.exists()
    trace = weakref.ref(logs.held(slug).played.trace)
    assert pass_on(slug, "forget").status_code == 302
    assert "never stored" in get(f"/play/{slug}/", 404).text
    gc.collect()
    assert trace() is None


def test_a_flood_of_logs_costs_only_its_own(monkeypatch):
    monkeypatch.setattr(options, "LOGS_HELD", 3)
    data = json.dumps(
        [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}]
    )
    slugs = [logs.hold(data.encode(), "log.json", each) for each in ("def", *["abc"] * 4)]
    assert {slugs[0], slugs[-1]} <= set(logs._held) and slugs[1] not in logs._held
    logs.forget(*slugs)


def test_logs_expire_and_make_room(hold, get, monkeypatch):
    monkeypatch.setattr(options, "LOGS_HELD", 2)
    first, second = hold(chat()), hold(chat())
    get(f"/play/{first}/")
    third = hold(chat())
    get(f"/play/{second}/", 404)
    monkeypatch.setattr(options, "LOG_MEMORY_BYTES", 2 * logs.held(third).weight - 1)
    fourth = hold(chat())
    assert list(logs._held) == [fourth]
    timer = logs.held(fourth).expiry
    assert timer.is_alive() and timer.interval == options.LOG_SECONDS
    timer.function(*timer.args)
    get(f"/play/{fourth}/", 404)


def test_sharing_warns_first_and_outlives_the_upload(hold, get, pass_on):
    slug = hold(chat([f"key {KEY}", "write to mia@example.com"]))
    warnings = get(f"/studio/logs/{slug}/").text
    assert "an API key" in warnings and "m...@example.com" in warnings and KEY not in warnings
    assert pass_on(slug, "share").status_code == 422
    assert not Share.objects.exists()
    link = pass_on(slug, "share", despite="on")["Location"]
    logs.forget(slug)
    assert get(link).select_one("[data-teach]")
    call_command("shares", remove=link)
    get(link, 404)


def test_sharing_has_limits(hold, pass_on, monkeypatch):
    size = len(saved(chat()))
    monkeypatch.setattr(options, "MAX_SHARED_LOG_BYTES", size - 1)
    assert pass_on(hold(chat()), "share").status_code == 413
    monkeypatch.setattr(options, "MAX_SHARED_LOG_BYTES", size)
    assert pass_on(hold(chat()), "share").status_code == 302
    monkeypatch.setenv("LOOPWALK_SHARING", "off")
    assert pass_on(hold(chat()), "share").status_code == 403


def test_a_log_becomes_a_scenario_that_the_studio_plays(hold, pass_on, upload, client):
    written = pass_on(hold(chat(["mia@example.com"]), "my run.jsonl"), "download")
    assert written["Content-Disposition"] == 'attachment; filename="my-run.yaml"'
    answer = upload(written.content, "my-run.yaml")
    assert answer["problems"] == []
    assert "track" in find(answer["address"].split("/")[2]).scenario.tools

    def share(action):
        form = {"action": action, "text": answer["text"]}
        return client.post("/studio/", form, headers=HEADERS).json()

    assert "an email address" in share("share")["warning"]
    assert not Share.objects.exists()
    assert "shared" in share("share-anyway")


def test_a_page_of_a_long_log_does_not_grow_with_it(hold, get):
    def weight(calls):
        slug = hold(chat([f"{n} " + "word " * 400 for n in range(calls)]))
        page = get(f"/play/{slug}/recorded/{calls}/?side=prompt")
        assert len(page.select(".transcript li")) <= window.SIZE + 2 * window.MARGIN
        assert page.select_one(".transcript li[data-state=now]")
        race = get(f"/compare/race/?run={slug}/recorded&run=react/normal")
        return len(page.response.content) + len(race.response.content)

    assert weight(1600) < 1.2 * weight(400)


def test_a_crowd_of_tools_shares_a_node(hold, get):
    log = chat([str(n) for n in range(60)])
    for n, message in enumerate(m for m in log if m.get("tool_calls")):
        message["tool_calls"][0]["function"]["name"] = f"tool{min(n, 49)}"
    page = get(f"/play/{hold(log)}/recorded/end/")
    names = [name.text for name in page.select(".graph.wide .node .name")]
    assert len(names) == 11
    assert {"tool49", "42 more tools"} <= set(names)
    assert len(page.select(".sequence .names text")) == 11


def test_long_names_are_drawn_short_and_stay_apart(hold, get):
    tools = [f"mcp__{server}_issue_tracker__search_issues" for server in ("work", "home")]
    tools.append("a" * 20 + "b" * 20)
    log = chat(["x", "y", "z"])
    for tool, message in zip(tools, (m for m in log if m.get("tool_calls")), strict=True):
        message["tool_calls"][0]["function"]["name"] = tool
    page = get(f"/play/{hold(log)}/recorded/2/")
    names = {name.text for name in page.select(".graph.wide .node .name")}
    assert names == {"user", "agent", "search_issues", "search_issues 2", f"{'a' * 12}…{'b' * 11}"}
    assert "agent calls search_issues" in page.text
    assert tools[0] in page.select_one(".transcript").text


@pytest.mark.parametrize("wire", ["react", "openai", "anthropic", "gemini"])
def test_half_an_emoji_in_nested_json_is_replaced(hold, get, client, wire):
    cut = json.dumps({"half": "\ud83d", "whole": "\U0001f600", "path": "C:\\ud83d"})
    log = chat([cut])
    log[2]["tool_calls"][0]["function"]["arguments"] = cut
    slug = hold(log)
    get(f"/play/{slug}/recorded/end/?side=prompt&wire={wire}")
    [call] = json.loads(client.get(f"/play/{slug}/recorded/trace.json").content)["tool_calls"]
    assert call["args"] == {"half": "\ufffd", "whole": "\U0001f600", "path": "C:\\ud83d"}


def test_telemetry_without_usage_or_text_has_no_tokens_and_no_cost(hold, get):
    def span(n, operation, **more):
        attributes = {"gen_ai.operation.name": operation, "gen_ai.request.model": "gpt-4o", **more}
        return {
            "traceId": "t",
            "spanId": f"s{n}",
            "name": operation,
            "startTimeUnixNano": (1_780_000_000 + n) * 10**9,
            "endTimeUnixNano": (1_780_000_001 + n) * 10**9,
            "attributes": [{"key": k, "value": {"stringValue": v}} for k, v in attributes.items()],
        }

    tools = [span(n, "execute_tool", **{"gen_ai.tool.name": "track"}) for n in (1, 3)]
    spans = [*tools, *(span(n, "chat") for n in (0, 2, 4))]
    slug = hold({"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]})
    page = get(f"/play/{slug}/recorded/end/")
    assert [meter[0] for meter in meters(page)] == ["5.0 s", "unknown", "unknown", "2"]
    assert page.select_one("[data-text=held]").text == "size unknown"
    inspector = get(page.select_one("[data-fetch='side=prompt']")["href"]).select_one(".inspector")
    assert "token" not in inspector.text and "cannot call" not in inspector.text
    assert not page.select(".remarks") and "too little to tell" in page.text
    assert logs.held(slug).played.steps[2].text == "The result goes back to agent."


def test_captions_and_findings_own_up_to_estimates(hold):
    played = logs.held(hold(chat())).played
    assert "which now holds about " in played.steps[2].text
    assert played.origin.findings[-1].text.startswith("About ")


def test_a_slash_command_is_the_task_as_it_was_typed(hold):
    typed = (
        "<command-message>review is running</command-message>\n"
        "<command-name>/review</command-name> <command-args>the diff</command-args>"
    )
    log = [{"role": "user", "content": typed}, {"role": "assistant", "content": "Fine."}]
    assert logs.held(hold(log)).played.scenario.task == "/review the diff"


@pytest.mark.parametrize(("size", "cut"), [(10, False), (60_000, True)])
def test_a_log_opens_in_the_editor_as_a_scenario_that_fits(hold, get, upload, size, cut):
    slug = hold(chat([f"{n} " + "word " * (size // 5) for n in range(5)]), "my run.json")
    choices = get(f"/studio/logs/{slug}/")
    assert ("opens a shorter version" in choices.text) == cut
    page = get(choices.find("a", string="Edit it in the studio")["href"])
    assert page.select_one("#desk [name=name]")["value"] == "my-run.yaml"
    assert not Draft.objects.exists()
    text = page.textarea.text
    assert ("# To fit the file, 5 long texts keep only 8,000 characters." in text) == cut
    answer = upload(text, "my-run.yaml")
    assert answer["problems"] == []
    assert find(answer["address"].split("/")[2]).scenario.runs["recorded"].expect.tool_calls == 5


def test_the_editor_says_why_a_log_makes_no_scenario(hold, get, monkeypatch):
    monkeypatch.setattr(options, "LOG_DRAFT_BYTES", 100)
    page = get(f"/studio/?from={hold(chat())}")
    assert "no scenario can be written" in page.select_one("#refusal").text


@pytest.mark.parametrize(
    "page", ["/play/{}/", "/studio/logs/{}/", "/compare/race/?run={}/recorded&run=react/normal"]
)
def test_a_stored_share_that_is_now_refused_says_why(client, page):
    packed = zlib.compress((samples.SAMPLES / "codex_exec_json.jsonl").read_bytes())
    response = client.get(page.format(store.save_recording(packed, "old.jsonl")), follow=True)
    assert response.status_code == 404
    assert "cannot be played any more: this is the output of `codex exec" in response.text


@pytest.mark.parametrize(
    ("stored", "shown"),
    [("Café’s".encode("cp1252"), "Café’s"), ("日本".encode() + b"\xff.", "日本\ufffd.")],
)
def test_a_stored_share_that_is_not_unicode_still_opens(get, stored, shown):
    data = saved(chat(["RESULT"])).replace(b"RESULT", stored)
    slug = store.save_recording(zlib.compress(data), "old.json")
    import_module("catalog.studio.migrations.0002_logs_as_utf8").save_as_utf8(apps, None)
    assert shown in get(f"/play/{slug}/recorded/end/").text
