import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.recordings import logs
from tests.recordings.logs import ALL, saved


def run(*args):
    out, err = StringIO(), StringIO()
    call_command(*map(str, args), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


@pytest.fixture
def convert(tmp_path):
    """Imports a log, checks the scenario, and gives both runs and what the command said."""

    def both(log):
        source, target = tmp_path / "log", tmp_path / "incident.yaml"
        source.write_bytes(saved(log))
        out, said = run("import_trace", source, "--json", "--output", target)
        assert "warning" not in "".join(run("validate", target))
        return json.loads(out), json.loads(run("simulate", target, "--json")[0]), said

    return both


def calls(data):
    return len(data["model_calls"]), [(c["tool"], c["args"], c["ok"]) for c in data["tool_calls"]]


MORE = {
    "sub-agents": logs.sub_agents(),
    "several turns": logs.chat() + logs.chat()[1:],
    "unfinished": logs.chat()[:-1],
    "errors apart": logs.chat(["a", "Error: b", "Error: c", "d", "Error: e"]),
}


@pytest.mark.parametrize("name", ALL | MORE)
def test_the_scenario_validates_and_replays_the_same_calls(name, convert):
    recorded, replayed, _ = convert((ALL | MORE)[name])
    assert (replayed["outcome"] == "correct") == (recorded["outcome"] == "correct")
    assert calls(replayed) == calls(recorded)


def test_awkward_text_and_names_survive(convert):
    args = {"a": "1e5", "b": "true", "c": None, "#d": [1.5, {"{x}": "No # really\n\tso "}], "": 1}
    log = logs.anthropic()
    log[1]["content"] = [logs.use("c0", "look up!", args)]
    log[4]["content"] = [logs.result("c1", " {tokens}: #1\n\n  2\u2028")]
    _, replayed, _ = convert(log)
    assert (replayed["tool_calls"][0]["tool"], replayed["tool_calls"][0]["args"]) == (
        "look_up_",
        args,
    )
    assert replayed["events"][-2]["text"] == " {tokens}: #1\n\n  2\u2028"


def test_a_log_beyond_a_scenarios_limits_keeps_its_start_and_says_so(convert):
    _, replayed, said = convert(logs.chat([f"{n} " + "word " * 500 for n in range(600)]))
    assert f"first {len(replayed['model_calls'])} of the recording's 601 model calls" in said
    assert "long texts keep only" in said


def test_a_secret_is_warned_of_before_the_file_is_written(convert):
    said = convert(logs.chat(["Write to ann@example.org"]))[2]
    assert said.index("looks like an email address") < said.index("Wrote")


def test_a_file_is_replaced_only_on_request_and_the_recording_never(tmp_path):
    source, target = tmp_path / "log", tmp_path / "mine.yaml"
    source.write_bytes(saved(logs.chat()))
    target.write_text("mine")
    with pytest.raises(CommandError, match="--force"):
        run("import_trace", source, "--output", target)
    assert target.read_text() == "mine"
    with pytest.raises(CommandError, match="the recording itself"):
        run("import_trace", source, "--output", source, "--force")
    run("import_trace", source, "--output", target, "--force")
    assert logs.TASK in target.read_text()


def test_the_summary_marks_each_figure(tmp_path):
    (tmp_path / "log").write_bytes(saved(logs.otlp()))
    text = " ".join(run("import_trace", tmp_path / "log")[0].split())
    assert "Time 9.0 s (recorded) Input tokens 300 (recorded)" in text
    assert "Cost unknown" in text
    assert "/lessons/when-to-stop/" in text


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match="nothing: No such file"):
        run("import_trace", tmp_path / "nothing")


def test_a_submitted_mini_swe_run_ends_with_its_submission_and_the_same_calls(convert):
    command = "```bash\necho COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT\n```"
    end = [{"role": "assistant", "content": command}, {"role": "user", "content": "+ a line"}]
    info = {"exit_status": "Submitted", "submission": "+ a line", "mini_version": "1.9"}
    recorded, replayed, said = convert({"info": info, "messages": logs.mini_swe()[:-1] + end})
    assert (replayed["outcome"], replayed["ending"]) == ("not_judged", "replied")
    assert replayed["events"][-1]["text"] == recorded["events"][-1]["text"] == "+ a line"
    assert calls(replayed) == calls(recorded)
    assert "max_turns" not in said


@pytest.mark.parametrize("place", ["s1/subagents/agent-a1.jsonl", "agent-a1.jsonl"])
def test_a_sub_agents_file_beside_the_session_is_read(place, tmp_path):
    own = {"isSidechain": True, "agentId": "a1", "sessionId": "s1"}
    work = [logs.line(3, "user", "Go.", **own), logs.line(5, "assistant", "12", "a", **own)]
    for each in work:
        each["timestamp"] = each["timestamp"].replace("01-05", "09-10")
    (tmp_path / place).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / place).write_text(logs.lines(work))
    (tmp_path / "s1.jsonl").write_bytes((logs.SAMPLES / "cc_subagent_elsewhere.jsonl").read_bytes())
    data = json.loads(run("import_trace", tmp_path / "s1.jsonl", "--json")[0])
    assert [call["agent"] for call in data["model_calls"]] == ["agent", "Explore-1", "agent"]
    assert (data["totals"]["input_tokens"], data["marks"]["tokens"]) == (3210, "recorded")
    assert data["recording"]["notes"] == []


@pytest.mark.parametrize(
    "name", ["cc_advisor.jsonl", "codex_compaction.jsonl", "otlp_aggregate_only.json"]
)
def test_calls_that_are_no_turns_leave_a_scenario_that_ends_with_the_reply(name, convert):
    recorded, replayed, _ = convert((logs.SAMPLES / name).read_text())
    assert (replayed["ending"], calls(replayed)[1]) == ("replied", calls(recorded)[1])
