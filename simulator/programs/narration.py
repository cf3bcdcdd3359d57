"""Captions for a run whose loop is a student's: they claim nothing that it may not have done."""

from dataclasses import replace

from simulator.engine.trace import UNFINISHED, Event, Trace
from simulator.playback.narration import NarratedStep, narrate


def own_steps(trace: Trace) -> tuple[NarratedStep, ...]:
    """One for each event."""
    steps = []
    for step in narrate(trace, (), len(trace.events)):
        title, text = _caption(trace.events[step.start]) or ("", "")
        steps.append(replace(step, title=title or step.title, text=text or step.text))
    return tuple(steps)


def _caption(event: Event) -> tuple[str, str] | None:
    """A title and a text. Where one is empty, the usual one holds."""
    match event.kind, event.rule:
        case "request", _:
            return "", "The task goes to your program, which has to send it to the model."
        case "think", _:
            return "", "Your program has called the model, and its reply opens with this thought."
        case "act", _:
            return "", "Your program runs the tool. The model can only ask for that."
        case "observe", _:
            what = "result" if event.ok else "error"
            return "", f"Your program gets the {what}. The model sees it only if it is sent on."
        case "respond", "program":
            return "Your program answers", "What it returns is not the model's last reply."
        case "respond", _:
            return "The model answers", "This reply calls no tool, which is a loop's cue to stop."
        case "guard", "sleep":
            return "Your program waits", f"{event.text} The run's clock moves on, at no cost."
        case "guard", "refused":
            failed = event.detail == "model_error"
            return "The model call fails" if failed else "A request is refused", event.text
        case "guard", "ignored":
            return "A real model may differ here", event.text
        case "stop", "step_limit":
            return "The run reaches its limit", event.text
        case "stop", rule if rule == UNFINISHED:
            return "No answer", event.text.strip().rpartition("\n")[2]
    return None
