"""A student's code in the real worker. The tests share one page, since Python starts slowly."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.templatetags.static import static
from playwright.sync_api import expect

from simulator.exercises.ladder import ladder
from simulator.library import Library
from simulator.programs.shipped import PROGRAMS
from tests.browser.checks import at_step, sideways_scroll, violations
from tests.exercises.support import solution
from tests.support import ROOT, SHIPPED

EXERCISES = ladder(Library([ROOT / "scenarios"])).exercises
EXERCISE = EXERCISES["loop"]
PATIENCE = 180_000
PLAY_PAIRS = """async ([urls, plays]) => {
  const [{ Python }, { playRuns }, { post }] = await Promise.all(urls.map((url) => import(url)));
  const { runtime } = JSON.parse(document.getElementById("exercise").textContent);
  const python = new Python(runtime, { loading() {}, ready() {}, failed() {}, printed() {} });
  const taskOf = async ({ path }) => (await fetch(`${path}/task`)).text();
  const withTask = async (run) => ({ ...run, task: await taskOf(run) });
  const tokens = [];
  for (const { slug, code } of plays) {
    const { runs } = await post("/runs/", { runs: [{ scenario: slug }, { scenario: slug }] });
    const played = await playRuns(python, code, () => Promise.all(runs.map(withTask)));
    tokens.push(played.map(({ token }) => token));
  }
  python.end("");
  return tokens;
}"""


@pytest.fixture(scope="module")
def page(browser, site):
    options = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"}
    with browser.new_context(base_url=site.url, **options) as context:
        context.add_cookies([{"name": "host-key", "value": "secret", "url": site.url}])
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto("/workshop/loop/")
        expect(page.locator("#status")).to_have_text("Python is ready", timeout=PATIENCE)
        # The second start is from what the browser kept: the worker's script, and the snapshot.
        module = static("js/workshop/snapshot.js")
        page.evaluate("(url) => import(url).then((m) => m.loadSnapshot(''))", module)
        page.reload()
        expect(page.locator("#status")).to_have_text("Python is ready", timeout=PATIENCE)
        yield page
        assert errors == []


def start(page, button, code):
    page.get_by_label("Your Python code").press("Control+a")
    page.keyboard.insert_text(code)
    page.click(f"#{button}")


def press(page, button, code):
    start(page, button, code)
    expect(page.locator("#stop")).to_be_hidden(timeout=PATIENCE)


def printed_by(page, *lines):
    press(page, "run", "\n".join([*lines, "def agent(client, task): return 'Done.'"]))
    assert page.text_content("#traceback") + page.text_content("#trouble") == ""
    return page.text_content("#printed")


def test_run_draws_the_students_own_run(page):
    press(page, "run", EXERCISE.file.solution)
    expect(page.locator(".transcript .ending")).to_contain_text("Correct")
    for part in (".topology", ".meters", ".bill"):
        expect(page.locator(f"#replay {part}").first).to_be_visible()
    last = int(page.get_attribute(".player", "data-step"))
    page.keyboard.press("ArrowLeft")
    at_step(page, last - 1)
    assert page.url.endswith("/workshop/loop/")
    assert violations(page) == []


@pytest.fixture(params=[(1366, 768), (360, 740)], ids=["laptop", "phone"])
def sized(request, page):
    page.set_viewport_size(dict(zip(("width", "height"), request.param, strict=True)))
    yield page
    page.set_viewport_size({"width": 1366, "height": 768})


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("return '<b>Yes</b>, née.'", "Returned <b>Yes</b>, née."),
        ("print('Yes.\\n' * 40)", "Returned None So there is no answer. Your agent must return"),
        ("return ''", "Returned an empty string"),
    ],
)
def test_what_the_code_returned_is_in_sight(sized, body, says):
    press(sized, "run", f"def agent(client, task): {body}")
    expect(sized.locator("#answer")).to_contain_text(says)
    expect(sized.locator("#answer")).to_be_in_viewport(ratio=0.99)


ASK = "client.chat.completions.create(model='m', messages=[{'role': 'user', 'content': task}]"


@pytest.mark.parametrize(
    ("body", "ends"),
    [
        (f"print({ASK}).choices[0].message.content)", "print only shows it to you."),
        (f"print('Asking.'); {ASK})", "must return its text."),
        (f"print({ASK}, tools=TOOLS))", "asked for a tool, so it had not answered yet."),
    ],
)
def test_none_is_blamed_on_print_only_if_the_answer_was_printed(page, body, ends):
    press(page, "run", f"from workshop import TOOLS\ndef agent(client, task): {body}")
    assert page.text_content("#answer-text").endswith(ends)


def test_async_code_runs_on_the_runs_clock(page):
    code = (
        "import asyncio\n"
        "async def agent(client, task):\n"
        "    one = asyncio.wait_for(asyncio.sleep(3600, 'One.'), 7200)\n"
        "    return ' '.join(await asyncio.gather(one, asyncio.to_thread(str, 'Two.')))\n"
        "asyncio.run(asyncio.sleep(60))\n"
    )
    press(page, "run", code)
    expect(page.locator("#answer")).to_have_text("Returned One. Two.")
    assert page.text_content(".transcript").count("The program waits for") == 2
    press(page, "run", "import asyncio\nasync def agent(c, t): await asyncio.Event().wait()")
    expect(page.locator("#answer")).to_contain_text("nothing is left that could wake one")


def test_every_status_reaches_the_code_once(page, site):
    statuses = [400, 401, 407, 408, 421, 425, 426, 429, 444, 499, 500, 503, 504, 511, 599]
    faults = [f"{{tool: get_order, error: {status} Failed, times: 1}}" for status in statuses]
    runs = [{"scenario": "react", "faults": [fault]} for fault in faults]
    opened = page.request.post("/runs/", data={"runs": runs}).json()["runs"]
    said = printed_by(
        page,
        "import workshop",
        "own = workshop._connection",
        f"for address in {[site.url + run['path'] for run in opened]}:",
        "    workshop.connect(address, own._transport)",
        "    try: workshop.call_tool('get_order', {})",
        "    except workshop.ToolError as error: print(error.status)",
    )
    assert said.split() == list(map(str, statuses))


def test_code_that_wraps_its_output_can_be_run_again(page):
    wrap = "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')"
    for _ in range(2):
        assert printed_by(page, "import io, sys", wrap, "print('née')") == "née\n"


def test_an_error_is_in_sight_and_its_traceback_keeps_its_columns(sized):
    call = "client.chat.completions.create(model='a-model-with-a-long-name', messages=messages)"
    press(sized, "run", f"def agent(client, task):\n    response = {call}")
    error = sized.locator("#answer")
    expect(error).to_have_text("Error NameError: name 'messages' is not defined (line 2)")
    expect(error).to_be_in_viewport(ratio=0.99)
    rows = "pre => Math.round(pre.offsetHeight / parseFloat(getComputedStyle(pre).lineHeight))"
    traceback = sized.locator("#traceback")
    assert traceback.evaluate(rows) == len(traceback.text_content().splitlines())
    assert sideways_scroll(sized) <= 0


def test_print_shows_as_text_and_is_bounded(page):
    assert printed_by(page, "print('<b>naïve</b>', end='')") == "<b>naïve</b>"
    flood = printed_by(page, "for _ in range(5000): print('x' * 99)")
    assert flood == ("x" * 99 + "\n") * 200 + "\n… Only the first 20,000 characters are shown.\n"


def test_a_sleep_moves_the_runs_clock_and_takes_no_time(page):
    printed_by(page, "import time", "time.sleep(3600)")
    expect(page.locator(".transcript")).to_contain_text("The program waits for")


@pytest.mark.parametrize(
    ("code", "line", "says"),
    [
        ("def agent(client, task):\n    while True: pass", 2, "never end?"),
        ("import json\ndef agent(client, task):\n    json.loads('{')", 3, "JSONDecodeError"),
        ("x = 1\ndef agent(client, task)\n    pass", 2, "SyntaxError"),
        ("def agent(client, task):\n    return agent(client, task)", 2, "RecursionError"),
        ("def agent(client, task):\n    return input()", 2, "EOFError"),
    ],
)
def test_a_traceback_holds_only_the_students_lines(page, code, line, says):
    press(page, "run", code)
    traceback = page.text_content("#traceback")
    assert says in traceback
    assert f'File "agent.py", line {line}' in traceback
    assert traceback.count("File ") == traceback.count('File "agent.py"')
    expect(page.locator(".cm-lintRange").first).to_be_visible()
    marked = "".join(page.locator(".cm-lintRange").all_text_contents())
    assert marked == code.split("\n")[line - 1].strip()


def test_a_miss_opens_at_its_first_bad_step(page):
    press(page, "check", EXERCISE.previous.file.solution)
    expect(page.locator(".marking.wrong h2")).to_contain_text("Not yet")
    step = page.locator(".cases .wrong a").first.get_attribute("href").split("/")[-2]
    at_step(page, step)
    assert page.locator(".model-solution").count() == 0
    assert page.evaluate("localStorage['loopwalk.progress']") is None
    page.click(".marking summary")
    assert violations(page) == []
    page.set_viewport_size({"width": 360, "height": 740})
    assert sideways_scroll(page) <= 0
    page.set_viewport_size({"width": 1366, "height": 768})


def test_a_case_shows_its_prints_once_even_if_the_code_cannot_be_repeated(page):
    body = "def agent(client, task):\n    print('One.')\n    time.sleep({})\n    print('Two.')\n"
    for seconds in ("1", "secrets.randbelow(10**6) / 1000"):
        press(page, "check", "import secrets, time\n" + body.format(seconds))
        expect(page.locator(".marking.wrong h2")).to_contain_text("Not yet")
        assert page.text_content("#printed") == "One.\nTwo.\n"


def test_a_pass_is_counted_and_starts_the_next_exercise(page):
    mine = EXERCISE.file.solution + "# My own.\n"
    page.evaluate("""localStorage['loopwalk.progress'] = '{"format": 1, "done": ["earlier"]}'""")
    press(page, "check", mine)
    page.click(".model-solution summary")
    assert page.text_content(".model-solution code").strip() == EXERCISE.file.solution.strip()
    assert violations(page) == []
    done = page.evaluate("JSON.parse(localStorage['loopwalk.progress']).done")
    assert done == ["earlier", "workshop:loop"]
    with page.context.new_page() as other:
        other.route("**/runtime/worker.js", lambda route: route.abort())
        for address in ("/workshop/", "/lessons/"):
            other.goto(address)
            expect(other.locator('[data-tasks^="workshop:"]')).to_have_text(
                f"1 of {len(EXERCISES)} done"
            )
        other.goto(page.get_attribute(".marking .button", "href"))
        expect(other.locator("#origin")).to_contain_text("This is your solution to")
        other.get_by_label("Your Python code").press("Control+End")
        expect(other.get_by_label("Your Python code")).to_contain_text("# My own.")


def test_the_code_has_no_origin_storage_or_workers(page):
    said = printed_by(
        page,
        "import js",
        "print(js.origin, hasattr(js, 'document'), hasattr(js, 'localStorage'))",
        "for reach in (lambda: js.indexedDB.open('x'), lambda: js.Worker.new(js.location.href)):",
        "    try: reach()",
        "    except Exception as error: print(error.name)",
    )
    assert said.split() == ["null", "False", "False", "SecurityError", "SecurityError"]


SEND = [
    "import js, os",
    "def send(method, url):",
    "    request = js.XMLHttpRequest.new()",
    "    request.open(method, url, False)",
    "    try: request.send()",
    "    except Exception: return 'refused'",
    "    return request.status",
    "run = os.environ['OPENAI_BASE_URL'].removesuffix('/v1')",
]


def test_the_code_reaches_its_run_and_nothing_else(page, site):
    heard = []

    class Listener(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(self.path)
            self.send_response(200)
            self.send_header("Access-Control-Allow-Origin", "*")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Listener) as other:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        said = printed_by(
            page,
            *SEND,
            "print(send('GET', run + '/task'))",
            f"print(send('GET', 'http://127.0.0.1:{other.server_port}/'))",
            # The site lets any origin read its static files, so only the policy can refuse this.
            f"print(send('GET', '{site.url}/static/css/site.css'))",
            f"print(send('POST', '{site.url}/runs/'))",
        )
        other.shutdown()
    assert (said.split(), heard) == (["200", "refused", "refused", "403"], [])


def test_the_code_sends_no_cookie_even_when_it_asks_to(page):
    asking = [
        line.replace("    try:", "    request.withCredentials = True\n    try:") for line in SEND
    ]
    cookies = []

    def note(route):
        cookies.append(route.request.all_headers().get("cookie"))
        route.fulfill(body="")

    page.route("**/task?asking", note)
    printed_by(page, *asking, "send('GET', run + '/task?asking')")
    page.evaluate("fetch('/runs/0/task?asking').then(() => {})")  # the page itself does send it
    page.unroute("**/task?asking")
    assert cookies == [None, "host-key=secret"]


def test_a_lost_server_is_not_blamed_on_the_student(page):
    page.route("**/v1/chat/completions", lambda route: route.abort())
    press(page, "run", EXERCISE.file.solution)
    page.unroute("**/v1/chat/completions")
    expect(page.locator("#trouble")).to_contain_text("The server did not answer.")
    expect(page.locator("#traceback")).to_be_hidden()


def test_stop_ends_what_the_loop_budget_cannot_and_python_comes_back(page):
    start(page, "run", "import itertools\nprint('Counting.')\nsum(itertools.repeat(0))")
    expect(page.locator("#printed")).to_have_text("Counting.")
    page.click("#stop")
    expect(page.locator("#trouble")).to_have_text("You stopped it.")
    assert printed_by(page, "print('Back.')") == "Back.\n"


def test_the_ten_programs_total_the_same_here_as_on_the_server(page):
    """Each is imported, and plays two runs side by side."""
    pairs = [SHIPPED.get(f"{name.replace('_', '-')}@pharmacy") for name in PROGRAMS]
    plays = [
        {"slug": each.scenario.slug, "code": f"from {each.scenario.program.name} import agent"}
        for each in pairs
    ]
    modules = [static(f"js/workshop/{name}.js") for name in ("python", "playing", "requests")]
    for each, tokens in zip(pairs, page.evaluate(PLAY_PAIRS, [modules, plays]), strict=True):
        expected = json.loads(
            page.request.get(f"/play/{each.scenario.slug}/normal/trace.json").text()
        )
        for token in tokens:
            trace = page.request.get(f"/workshop/runs/{token}/trace.json").json()
            assert trace["totals"] == expected["totals"]


def test_an_open_designs_trials_can_be_stopped_and_plotted_and_a_dot_plays(page):
    def hold_the_last_marking(route):  # so that the check cannot end before Stop is pressed
        if route.request.post_data_json.get("so_far"):
            route.continue_()

    page.route("**/design/marks/", hold_the_last_marking)
    page.goto("/workshop/design/")
    start(page, "check", EXERCISES["design"].file.solution)
    expect(page.locator("#marks")).to_contain_text("of 30 played", timeout=PATIENCE)
    page.click("#stop")
    expect(page.locator("#trouble")).to_have_text("You stopped it.", timeout=PATIENCE)
    page.unroute("**/design/marks/")
    expect(page.locator("#plot")).to_be_hidden()

    press(page, "check", """def agent(client, task): return '{"decision": "advise"}'""")
    expect(page.locator("#marks h2")).to_have_text("Not yet: 0 of 5 goals met")
    expect(page.locator("#plot tr.own")).to_be_visible(timeout=PATIENCE)
    page.locator("#plot .own .lane.correct a").first.press("Enter")
    expect(page.locator("#replay .transcript .ending")).to_contain_text("Correct", timeout=PATIENCE)
    assert violations(page) == []


def test_in_the_second_part_a_miss_opens_its_run_and_the_solution_passes(page):
    page.evaluate("localStorage.clear()")  # a student may start here
    page.goto("/workshop/")
    page.get_by_role("link", name="Take a vote").click()
    expect(page.locator("#status")).to_have_text("Python is ready", timeout=PATIENCE)
    page.click("#check")
    expect(page.locator("#marks h2")).to_contain_text("two voters slip", timeout=PATIENCE)
    expect(page.locator("#replay .topology").first).to_contain_text("voter_c")
    press(page, "check", solution("take-a-vote"))
    expect(page.locator("#marks h2")).to_have_text("Passed")
