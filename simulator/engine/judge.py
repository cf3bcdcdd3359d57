"""A run's outcome: from the world's judge, or else from the script's label where that holds."""

from collections import Counter
from collections.abc import Mapping

from simulator.engine.claims import read_claims
from simulator.engine.halt import OFF_SCRIPT
from simulator.engine.state import Result, RunState
from simulator.engine.trace import NOT_JUDGED, Judgement
from simulator.scenario.world.facts import Facts, fields_in, overlaid, stated_in
from simulator.scenario.world.reasoner import LimitReached, Reasoner

_LEFT = "The run left its script. What would happen next is not known, so it is not judged."
_NO_ROW = "The judge finds no clear answer in this reply, so it is not judged."
_TWO_WAYS = "The reply can be read in more than one way on one point ({}), so it is not judged."
_NO_JUDGE = "This scenario has no judge, so the reply is not judged."
_CHANGED = (
    "This scenario is a script with no judge, and it was not written for your change. "
    "Its replies may not fit what it saw, so it is not judged."
)
_TWICE = "A tool with a side effect acted twice on the same request."


def judge(run: RunState, reply: Result | None, ending: str) -> tuple[str, Judgement | None]:
    """The outcome, and its reason if there is more to it than the script's label."""
    if run.setup.world.judge and ending != OFF_SCRIPT:
        outcome, why, row = _by_the_world(run, reply, ending)
    else:
        outcome, why = (NOT_JUDGED, _LEFT) if ending == OFF_SCRIPT else _by_label(run, reply)
        row = None
    if not (why or run.setup.world.facts or run.setup.world.judge):
        return outcome, None
    agents = run.agents.values()
    beliefs = {agent.name: found for agent in agents if (found := agent.beliefs()) is not None}
    return outcome, Judgement(why, row, run.truth.at_start, run.truth.now, beliefs)


def _by_the_world(run: RunState, reply: Result | None, ending: str) -> tuple[str, str, int | None]:
    """Without a proper reply, the judge can still find a deed wrong, but nothing right."""
    answered = reply is not None and reply.ok and (ending == "replied" or reply.outcome == "wrong")
    reasoner = Reasoner()
    try:
        seen, unclear = _evidence(run, reply.text if reply and answered else None)
        in_doubt: list[str] = []
        for index, row in enumerate(run.setup.world.judge):
            clear = tuple(t for t in row.when if t.name not in unclear) if unclear else row.when
            if not reasoner.holds(clear, seen):
                continue
            if len(clear) < len(row.when):
                in_doubt += (test.name for test in row.when if test.name in unclear)
            elif (why := reasoner.fill(row.why, seen)) is not None:
                # A row that was in doubt might have applied, so only a fault is still certain.
                if row.outcome == "wrong" or (answered and not in_doubt):
                    return row.outcome, why, index
                break
    except LimitReached as limit:
        return NOT_JUDGED, f"The judge did not finish. {limit}", None
    if in_doubt:
        point = in_doubt[0].removeprefix("reply.").replace("_", " ").replace(".", " ")
        return NOT_JUDGED, _TWO_WAYS.format(point), None
    if answered:
        return NOT_JUDGED, _NO_ROW, None
    if reply and reply.ok:
        return "partial", "The run was stopped, and the reply says only what it had found.", None
    return "no_answer", "The run ended with no answer to the request.", None


def _evidence(run: RunState, reply: str | None) -> tuple[Facts, set[str]]:
    """All that a judge's row can name, and the names that the reply leaves unclear."""
    setup = run.setup
    seen = setup.world.conclude(run.truth.at_start, Reasoner())
    reading = read_claims(setup.world.claims if reply else (), seen, reply or "")
    done = [c for c in run.tool_calls if (c.acted if setup.tools[c.tool].effect else c.ok)]
    counts = Counter(call.tool for call in done)
    parts: dict[str, Mapping[str, str | None]] = {c.tool: fields_in(c.args) for c in done}
    parts |= {"now": run.truth.now, "typed": _typed(run)}
    seen |= {tool: str(counts[tool]) for tool in setup.tools}
    if reply is not None:
        seen["reply"], parts["reply"] = reply, {**stated_in(reply), **reading.facts}
    named = {f"{at}.{name}": value for at, part in parts.items() for name, value in part.items()}
    return overlaid(seen, named), {f"reply.{name}" for name in reading.unclear}


def _typed(run: RunState) -> Facts:
    """What a student wrote, as a fact's value or a tool's result, and a model was then sent."""
    setup = run.setup
    if not (setup.edits or setup.added_faults):
        return {}
    lies = {f.tool: f.returns for f in setup.faults[: setup.added_faults] if f.tool and f.returns}
    given = overlaid(lies, setup.edits, *map(stated_in, lies.values()))
    written = {*setup.written_facts().items(), *setup.world.facts.items()}
    typed = dict(given.items() - written)
    prompts = [call.prompt for call in run.model_calls] if typed else []
    texts = {block.message.text for prompt in prompts for block in prompt.blocks}
    texts |= {schema.description for prompt in prompts for schema in prompt.schemas}
    # Each time that a text is put into JSON, it gains backslashes.
    sent = "\n".join(texts).replace("\\", "")
    return {name: value for name, value in typed.items() if value.replace("\\", "") in sent}


def _by_label(run: RunState, reply: Result | None) -> tuple[str, str]:
    if reply is None:
        return "no_answer", ""
    setup = run.setup
    if reply.outcome == "correct" and any(times > 1 for times in run.effects.values()):
        return "wrong", _TWICE if setup.world.facts else ""
    added = zip(setup.faults[: setup.added_faults], run.faults.strikes, strict=False)
    lied_to = any(struck and fault.returns is not None for fault, struck in added)
    if lied_to or run.truth.at_start != setup.written_facts():
        return NOT_JUDGED, _CHANGED
    return reply.outcome, _NO_JUDGE if reply.outcome == NOT_JUDGED else ""
