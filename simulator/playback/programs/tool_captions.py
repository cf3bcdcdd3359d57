"""Captions for the steps in which a program's run calls tools."""

from collections import Counter
from collections.abc import Iterator, Sequence

from simulator.engine.trace import Event
from simulator.metering.figures import counted
from simulator.playback.captions import shortened
from simulator.playback.programs.grouping import Activity
from simulator.playback.programs.moment import Moment, stated
from simulator.playback.programs.words import Caption, sentences, some, times, waited, who
from simulator.playback.wording import clipped, listed
from simulator.scenario.world.decisions import ESCALATE

_MOST_TROUBLES = 3
_LONG_RESULT = 2000


def of_calls(moment: Moment, calls: Sequence[Activity]) -> Caption:
    return _at_once(moment, calls) if calls[1:] else _alone(moment, calls[0])


def named(calls: Sequence[Activity]) -> str:
    counts = Counter(shortened(call.name) for call in calls)
    return listed([name if n == 1 else f"{name} {times(n)}" for name, n in counts.items()], most=5)


def findings(moment: Moment, calls: Sequence[Activity]) -> Iterator[str]:
    """What came of them: any trouble, call by call, and then all the facts."""
    ended = [call for call in calls if moment.results(call)]
    told = list(dict.fromkeys(filter(None, (_trouble(moment, call) for call in ended))))
    yield from told[:_MOST_TROUBLES]
    if rest := told[_MOST_TROUBLES:]:
        yield f"There is trouble with {some(len(rest), 'more call')}."
    if late := list(dict.fromkeys(shortened(call.name) for call in calls if call not in ended)):
        yield f"{listed(late)} {'have' if late[1:] else 'has'} not answered yet."
    found = [result for call in calls for result in moment.results(call) if result.ok]
    if facts := moment.facts(found):
        yield f"The {'results say' if found[1:] else 'result says'} that {facts}."


def _alone(moment: Moment, call: Activity) -> Caption:
    tool, caller, results = shortened(call.name), call.opening.actor, moment.results(call)
    if call.start not in moment.span:
        is_answered = results and results[-1].ok
        title = f"The result from {tool}" if is_answered else f"No result from {tool}"
        return title, sentences(*findings(moment, [call])) or f"{tool} answers."
    does = "passes the case to a person" if call.name == ESCALATE else f"calls {tool}"
    why = sentences(moment.why(caller) or _by_code(moment, call), moment.slips(caller))
    if not results and call.own[-1] >= moment.span.stop and call.opening.beliefs:
        asks = "A model can only ask for a call, so the program makes it."
        outcome = asks if _is_first(moment, call) else "It waits for the result."
    else:
        outcome = sentences(*findings(moment, [call])) or f"{tool} answers."
    # An agent may have asked for the call in an earlier step.
    is_due_to_code = not moment.model_calls(caller) and call.name != ESCALATE
    return f"{'the program' if is_due_to_code else who(caller)} {does}", sentences(why, outcome)


def _at_once(moment: Moment, calls: Sequence[Activity]) -> Caption:
    caller, found = calls[0].opening.actor, sentences(*findings(moment, calls))
    is_looking = not any(call.name in moment.outline.receipts for call in calls)
    made = some(len(calls), "look-up" if is_looking else "call")
    if calls[0].start not in moment.span:
        return f"The results of {made}", found or "They answer."
    if not any(moment.results(call) for call in calls):
        found = ""
    how = "with no model" if moment.role(caller) == "code" else "all in one turn"
    text = sentences(f"{who(caller)} calls {named(calls)}, {how}.", moment.slips(caller), found)
    return f"{who(caller)} makes {made} at once", text


def _is_first(moment: Moment, call: Activity) -> bool:
    """What holds for every call is said only of the first."""
    return not any(event.tool for event in moment.trace.events[: call.start])


def _by_code(moment: Moment, call: Activity) -> str:
    if _is_first(moment, call) and moment.role(call.opening.actor) == "code":
        return "Code makes this call, so no model is asked and no token is spent."
    return ""


def _trouble(moment: Moment, call: Activity) -> str:
    """All that there is to say of a call, apart from the facts that it gave."""
    results = moment.results(call)
    last, failed = results[-1], _failures(moment, call, results)
    if call.name in moment.outline.receipts:
        return sentences(failed, _deed(moment, call, last))
    sent_back = [_doubt(moment, call, result) for result in results[:-1] if result.ok]
    again = [*dict.fromkeys(sent_back), "The program calls it again."] if sent_back else []
    return sentences(*again, failed, _doubt(moment, call, last) if last.ok else "")


def _failures(moment: Moment, call: Activity, results: Sequence[Event]) -> str:
    if not (errors := [result for result in results if not result.ok]):
        return ""
    error = clipped(errors[-1].text.removeprefix("Error: "), 90)
    often = f" {times(len(errors))}" if results[1:] else ""
    then = ", and then answers" if results[-1].ok else ""
    limit = error.removeprefix(f"{call.name} timed out ")
    if any(each.text != errors[-1].text for each in errors):
        fails = f"fails{often}, the last time with “{error}”"
    else:
        fails = f"fails{often} with “{error}”" if limit == error else f"times out{often}, {limit}"
    failed = f"{shortened(call.name)} {fails}{then}."
    if waits := moment.waits_within(call):
        failed += f" Between tries, {waited(waits)}"
    retries = [at for at in call.own[1:] if moment.trace.events[at].kind == "act"]
    turns = {each.event for each in moment.model_calls(call.opening.actor)}
    if results[1:] and turns.issuperset(retries):
        return f"{failed} Each retry costs a model call."
    is_hidden = (
        results[1:] and turns.isdisjoint(retries) and moment.role(call.opening.actor) != "code"
    )
    return f"{failed} The program retries without asking the model." if is_hidden else failed


def _deed(moment: Moment, call: Activity, last: Event) -> str:
    tool, so_far = shortened(call.name), range(moment.span.stop)
    deeds = [c for c in moment.trace.tool_calls if c.tool == call.name and c.acted]
    deeds = [deed for deed in deeds if deed.event in so_far]
    if not any(deed.event in call.own for deed in deeds):
        return "This call changes nothing."
    if deeds[1:]:
        lost = " A timeout loses the answer, and not the deed." if not deeds[0].ok else ""
        return f"{tool} has now acted {times(len(deeds))}.{lost}"
    if not last.ok:
        return "It has acted all the same, and the caller cannot know that."
    receipt = [
        f"{name} {clipped(value)}"
        for name, value in stated(last).items()
        if value and value != "true"
    ]
    shows = f", with {listed(receipt[:3])} on its receipt" if receipt else ""
    return f"The case is handed over{shows}." if call.name == ESCALATE else f"{tool} acts{shows}."


def _doubt(moment: Moment, call: Activity, result: Event) -> str:
    """What is amiss with a result that is no error."""
    tool = shortened(call.name)
    gives = next((s.gives for s in moment.outline.sources if s.name == call.name), ())
    if gives and not any(stated(result).get(fact) is not None for fact in gives):
        return f"{tool} answers, but with none of the facts that it should give."
    if untruth := moment.untruth(result):
        return f"{tool} gives {untruth}."
    if len(result.text) > _LONG_RESULT:
        return f"{tool} answers at length, in {counted(len(result.text), 'character')}."
    return ""
