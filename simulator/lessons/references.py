"""Steps and runs as a lesson names them, and the numbers and labels that a player gives them."""

import re
from collections.abc import Callable

from simulator.playback.replay import Replay
from simulator.scenario.problems import quoted, unknown

_REFERENCE = re.compile(r"\{([Ss]tep|run)\s+([^{}]+)\}")
_ENDS_LINK = re.compile(r"[^\[\]]*\]\(")
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~]")


class BadReference(ValueError):
    def __init__(self, written: str, cause: object) -> None:
        super().__init__(str(cause))
        self.written = written


def step_name(title: str) -> str:
    return "-".join(re.findall(r"\w+", re.sub("['’]", "", title.casefold())))


def step_number(played: Replay, step: int | str) -> int:
    """For a step's name, its number or `end`. Raises ValueError if the run has no such step."""
    last = len(played.steps)
    if step == "end":
        return last
    if not re.fullmatch(r"-?[0-9]+", str(step)):
        return _named(played, step_name(str(step)))
    if str(step) not in map(str, range(last + 1)):
        raise ValueError(f"the run has steps 0 to {last}, and none is {quoted(step)}")
    return int(step)


def _named(played: Replay, name: str) -> int:
    """Only a title that an author wrote is a name: a generated one can change with any release."""
    authored, run = played.authored or played, f"{played.scenario.slug}/{played.name}"
    pairs = zip(authored.run.steps, authored.steps, strict=False)
    named = [(step_name(written.title), step) for written, step in pairs if written.title]
    found = [step for each, step in named if each == name]
    if not found:
        raise ValueError(unknown(f"step of {run}", name, dict(named)))
    if found[1:]:
        raise ValueError(f"{len(found)} steps of {run} are called {quoted(name)}; retitle one")
    if found[0].end > played.trace.agrees_with(authored.trace):
        raise ValueError(f"with these changes, {run} never comes to its step {quoted(name)}")
    return played.step_of(found[0].end - 1)


def switch_label(played: Replay) -> str:
    """The words on its button, in a player's switch between runs."""
    kinds = [run.kind for run in played.scenario.runs.values()]
    return played.run.kind.capitalize() if len(set(kinds)) == len(kinds) else played.title


def fill(text: str, find: Callable[[str], Replay], *, linked: bool) -> str:
    """Turns `{step RUN:STEP}` and `{run RUN}` into Markdown, or raises BadReference."""

    def filled(found: re.Match[str]) -> str:
        try:
            words, target = _resolved(found[1], found[2], find)
        except ValueError as error:
            raise BadReference(found[0].splitlines()[-1].strip(), error) from None
        in_link = _ENDS_LINK.match(text, found.end())
        return f"[{words}](show:{target})" if linked and not in_link else words

    return _REFERENCE.sub(filled, text)


def _resolved(kind: str, target: str, find: Callable[[str], Replay]) -> tuple[str, str]:
    name, _, step = (part.strip() for part in target.partition(":"))
    if (kind == "run") == bool(step):
        form = "{run RUN}" if step else "{step RUN:STEP}"
        raise ValueError(f"{quoted(target)}: write this reference as {form}")
    played = find(name)
    if kind == "run":
        label = _MARKUP.sub(r"\\\g<0>", " ".join(switch_label(played).split()))
        return f"**{label}**", name
    number = step_number(played, step)
    return f"{kind} {number}", f"{name}:{number}"
