"""A playbook's rows and a script's turns, read out as sentences."""

from simulator.metering.figures import counted, exact_duration
from simulator.playback.wording import clipped, listed
from simulator.scenario.script import Action, Turn
from simulator.scenario.world.fields import Test
from simulator.scenario.world.playbook import Branch

_QUOTED = 140
_REACTIONS = {"otherwise": "otherwise", "on_error": "on an error", "on_guard": "if a guard objects"}


def sentence(turn: Turn) -> str:
    text = _clause(turn)
    return text[0].upper() + text[1:] + ("" if text.endswith((".”", "?”", "!”")) else ".")


def _clause(turn: Turn) -> str:
    parts = [_conditional(turn, _move(turn))]
    parts += [f"on {turn.model}"] if turn.model else []
    if turn.needs:
        parts.append(f"once it has seen {listed([_quoted(text) for text in turn.needs])}")
    parts += [f"until it sees {_quoted(turn.until_seen)}"] if turn.until_seen else []
    parts += [f"waiting at most {exact_duration(turn.timeout)}"] if turn.timeout else []
    reactions = [
        f"{words}, {reaction if reaction == 'retry' else _sequence(reaction)}"
        for key, words in _REACTIONS.items()
        if (reaction := getattr(turn, key)) is not None
    ]
    return "; ".join([", ".join(parts), *reactions])


def _sequence(turns: tuple[Turn, ...]) -> str:
    return ", then ".join(map(_clause, turns)) or "carry on"


def _move(turn: Turn) -> str:
    match turn.move:
        case "say":
            said = f"reply {_quoted(turn.say)}" if turn.say else "pass on the last result"
            return said + _extras(turn)
        case "parallel":
            branches = [_conditional(branch, _action(branch)) for branch in turn.parallel]
            return f"do these at once: {listed(branches)}"
        case "if_seen":
            otherwise = f"; if not, {_sequence(turn.else_)}" if turn.else_ else ""
            return f"if it has seen {_quoted(str(turn.if_seen))}, {_sequence(turn.then)}{otherwise}"
        case "repeat":
            times = counted(turn.repeat, "time") if isinstance(turn.repeat, int) else "for ever"
            return f"repeat {times}: {_sequence(turn.turns)}"
    return _action(turn)


def _action(action: Action) -> str:
    if action.call:
        args = "" if action.args == "{}" else f" with {clipped(action.args, _QUOTED)}"
        result = f", which returns {_quoted(action.returns)}" if action.returns else ""
        return f"call {action.call}{args}{result}{_extras(action)}"
    verb = "ask" if action.ask else "hand off to"
    message = f" with {_quoted(action.message)}" if action.message else ""
    return f"{verb} {getattr(action, action.move)}{message}{_extras(action)}"


def _extras(action: Action) -> str:
    extras = ["with a fresh context"] if action.fresh else []
    if isinstance(action, Branch):
        extras += [f"passing on {listed(action.tell, most=30)}"] if action.tell else []
        extras += [f"again after each {listed(action.after, 'or')}"] if action.after else []
        if isinstance(action.tries, int):
            extras.append(f"trying at most {counted(action.tries, 'time')}")
        elif action.tries:
            extras.append("retrying for ever")
    return "".join(f", {extra}" for extra in extras)


def _conditional(action: Action, move: str) -> str:
    when = action.when if isinstance(action, Branch) else ()
    return f"when {condition(when)}, {move}" if when else move


def condition(when: tuple[Test, ...]) -> str:
    return listed([_test(test) for test in when])


def _test(test: Test) -> str:
    name, kind, values, negated = test
    if name.endswith(".error") and not values:
        return f"{name.removesuffix('.error')} has {'failed' if kind == 'known' else 'not failed'}"
    if not values:
        return f"{name} is {kind}"
    if kind == "has":
        verb = "does not contain" if negated else "contains"
        return f"{name} {verb} {listed([_quoted(value) for value in values], 'or')}"
    words = [name, "is not" if negated else "is", "" if kind == "is" else kind]
    return " ".join([*filter(None, words), listed([clipped(value) for value in values], "or")])


def _quoted(text: str) -> str:
    return f"“{clipped(text, _QUOTED)}”"
