"""The Agent Trajectory Interchange Format. Its steps are believed, not its totals."""

from collections import Counter
from dataclasses import replace

from simulator.metering.figures import counted
from simulator.recordings import fields as f
from simulator.recordings.fields import Json
from simulator.recordings.record import AGENT, Log, Reply, Told, ToolResult, Usage
from simulator.recordings.usage import usage


def matches(value: Json) -> bool:
    steps = f.objects(value.get("steps"))
    named = f.word(value, "schema_version").upper().startswith("ATIF")
    return bool(steps) and (named or any(f.get(s, "step_id") and "source" in s for s in steps))


def read(trajectory: Json) -> Log:
    reader = _TrajectoryReader()
    reader.trajectory(trajectory)
    recording = reader.recording
    if reader.elsewhere:
        runs = counted(reader.elsewhere, "sub-agent run")
        recording.lacks(f"Not counted: {runs} that the file only refers to.")
    if f.get(trajectory, "continued_trajectory_ref"):
        recording.lacks("Not counted: the rest of the run, which goes on in another file.")
    totals = f.get(trajectory, "final_metrics")
    recording.stated = Usage(
        f.count(f.get(totals, "total_prompt_tokens")),
        f.count(f.get(totals, "total_completion_tokens")),
        cost=f.dollars(f.get(totals, "total_cost_usd")),
    )
    return recording


def _replaces_context(step: Json) -> bool:
    """Before the format had a field for it, Terminus said so in words."""
    boundary = f.word(f.get(step.get("extra"), "context_management"), "boundary")
    said = f.words(step.get("message")).startswith("Performed context summarization")
    return step.get("source") == "system" and (boundary == "replace" or said)


class _TrajectoryReader:
    def __init__(self) -> None:
        self.recording = Log("atif")
        self.elsewhere = 0
        self._names: Counter[str] = Counter()

    def trajectory(self, data: Json) -> str:
        """Read one agent's steps, and give the name of its lane."""
        about = data.get("agent")
        name = f.word(about, "name") or AGENT
        self._names[name] += 1
        agent = name if self._names[name] == 1 else f"{name}-{self._names[name]}"
        self.recording.schemas[agent] = f.schemas(f.get(about, "tool_definitions"))
        embedded = {
            f.word(each, "trajectory_id", "session_id") or str(number): each
            for number, each in enumerate(f.objects(f.get(data, "subagent_trajectories")))
        }
        for step in f.objects(data.get("steps")):
            self._step(step, agent, f.word(about, "model_name"), embedded)
        for unclaimed in embedded.values():
            self.trajectory(unclaimed)
        return agent

    def _step(self, step: Json, agent: str, model: str, embedded: dict[str, Json]) -> None:
        items, source = self.recording.items, f.word(step, "source")
        text, at = f.words(step.get("message")), f.instant(step.get("timestamp"))
        results = f.objects(f.get(step.get("observation"), "results"))
        calls = [f.call(each) for each in f.objects(f.get(step, "tool_calls"))]
        if f.get(step, "is_copied_context"):
            held = (text, *(f.words(result.get("content")) for result in results))
            items.append(Told("history", "\n".join(filter(None, held)), agent))
            return
        model, spent = f.word(step, "model_name") or model, usage(step.get("metrics"))
        reply = Reply(text, f.words(f.get(step, "reasoning_content")), calls, model, spent, agent)
        if source in ("agent", "assistant"):
            items.append(self._counted(replace(reply, at=at), f.count(step.get("llm_call_count"))))
        elif _replaces_context(step):
            items += [replace(reply, at=at, aside="summary")] if spent.input else []
            summary = "\n".join(f.words(result.get("content")) for result in results).strip()
            items.append(Told("summary", summary, agent, at))
            results = [result | {"content": None} for result in results]
        elif source in ("user", "system"):
            items.append(Told("request" if source == "user" else "system", text, agent, at))
        else:
            self.recording.skip({"type": source, **step})
        for result in results:
            call = f.word(result, "source_call_id")
            for reference in f.objects(f.get(result, "subagent_trajectory_ref")):
                inner = embedded.pop(f.word(reference, "trajectory_id", "session_id"), None)
                if inner is None:
                    self.elsewhere += 1
                elif (lane := self.trajectory(inner)) and call:
                    self.recording.delegates.setdefault(call, lane)
            if calls or result.get("content"):
                failed = f.get(result.get("extra"), "is_error")
                ok = not failed if isinstance(failed, bool) else None
                items.append(ToolResult(call, f.words(result.get("content")), ok, agent))

    def _counted(self, reply: Reply, model_calls: int | None) -> Reply:
        if (model_calls or 0) > 1:
            self.recording.notes.append("Some steps stand for several calls, and count as one.")
            return replace(reply, usage=replace(reply.usage, rough=True))
        return replace(reply, by_model=model_calls != 0)
