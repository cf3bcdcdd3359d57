"""A stand-in that follows a playbook. It keeps no place: it reads the messages afresh."""

from collections.abc import Callable

from simulator.engine.calls import canonical, may_pass, signature, timed_out
from simulator.engine.halt import OFF_SCRIPT, Halt
from simulator.engine.stand_ins.knowledge import Knowledge, Tries
from simulator.scenario.scenario import Setup
from simulator.scenario.script import Turn
from simulator.scenario.world.facts import Facts, as_object, overlaid
from simulator.scenario.world.playbook import Branch, PlaybookRow
from simulator.scenario.world.reasoner import Reasoner

PASSING_TRIES = 3
"""At an error that may pass. Any other gets one."""


class PlaybookModel:
    def __init__(
        self,
        setup: Setup,
        name: str,
        task: str,
        knows: Callable[[], Knowledge],
        reasoner: Reasoner,
        slips: Callable[[], bool],
    ) -> None:
        self._setup, self._name, self._task = setup, name, task
        self._rows = setup.agents[name].playbook or ()
        self._knows, self._reasoner = knows, reasoner
        self._slips = slips
        self.slipped = False
        """Whether its latest turn rests on a slip."""
        self.beliefs: Facts = {}
        """What it had seen and concluded when it took its latest turn."""
        self.parallel = True
        """Whether a turn may hold several actions. A student's request can say no."""

    def next_turn(self) -> Turn:
        """The first row whose `when` holds, whose names are known, and which is not done."""
        knowledge, world = self._knows(), self._setup.world
        self._reasoner.count(len(world.voted_on) * (1 + len(knowledge.answered)))
        seen = knowledge.seen(world.voted_on)
        facts = self.beliefs = world.conclude(seen, self._reasoner)
        slip = self._slip(seen) if world.slips and self._slips() else {}
        facts.update(slip)
        self.slipped = bool(slip)
        for row in self._rows:
            if self._reasoner.holds(row.when, facts) and (turn := self._take(row, knowledge)):
                return turn
        raise Halt(
            OFF_SCRIPT, f"No row of {self._name}'s playbook fits what it has seen.", self._name
        )

    def react(self, turn: Turn, failed: list[int], guarded: bool) -> None:
        """Nothing to do: how the turn went is in the messages."""

    def _slip(self, seen: Facts) -> Facts:
        """It can slip only in what it works out for itself, not in what it has been told."""
        for rule in self._setup.world.slips:
            told = (test.name in seen and test.name in rule.so for test in rule.when)
            if self._reasoner.holds(rule.when, self.beliefs) and not any(told):
                filled = {n: self._reasoner.fill(text, self.beliefs) for n, text in rule.so.items()}
                return overlaid({}, filled)
        return {}

    def _take(self, row: PlaybookRow, knowledge: Knowledge) -> Turn | None:
        fill, facts = self._reasoner.fill, self.beliefs
        written: dict[str, object]
        if row.say:
            if (text := fill(row.say, facts)) is None:
                return None
            written, again = {"say": self._telling(text, row)}, False
        elif row.parallel:
            holding = [each for each in row.parallel if self._reasoner.holds(each.when, facts)]
            due = [found for each in holding if (found := self._due(each, knowledge))]
            if not due:
                return None
            branches = tuple(branch.model_copy(update=filled) for branch, filled, _ in due)
            if not self.parallel:  # the row's thought is about doing them together
                return row.model_copy(update={"parallel": branches[:1], "think": ""})
            written, again = {"parallel": branches}, all(retry for _, _, retry in due)
        elif found := self._due(row, knowledge):
            _, written, again = found
        else:
            return None
        thought = "" if again else fill(row.think or "", facts)  # a retry needs no new thought
        return None if thought is None else row.model_copy(update={**written, "think": thought})

    def _due(
        self, action: Branch, knowledge: Knowledge
    ) -> tuple[Branch, dict[str, object], bool] | None:
        """The action, its filled keys and whether it is a retry; None if it is not to be made."""
        filled: dict[str, object] = {}
        if action.call:
            if (args := self._reasoner.fill_payload(action.args, self.beliefs)) is None:
                return None
            filled["args"], name = args, action.call
        else:
            if action.message is not None or action.tell:
                written = action.message
                text = self._task if written is None else self._reasoner.fill(written, self.beliefs)
                if text is None:
                    return None
                filled["message"] = self._telling(text, action)
            name, args = signature(action.model_copy(update=filled))
        self._reasoner.count_text(args)
        self._reasoner.count(len(action.after) + len(action.tell))
        if name in knowledge.warned_off or name in knowledge.withheld:
            return None
        tries = knowledge.tries.get((name, canonical(args)))
        if tries is None or _news_since(action, tries, knowledge):
            return action, filled, False
        if tries.error and tries.failures < self._most_tries(action, tries):
            return action, filled, True
        return None

    def _most_tries(self, action: Branch, tries: Tries) -> int:
        if action.tries is not None:
            return action.tries if isinstance(action.tries, int) else tries.failures + 1
        if action.call and self._setup.tools[action.call].effect and timed_out(tries.error):
            return 1  # it may have acted
        return PASSING_TRIES if may_pass(tries.error) else 1

    def _telling(self, text: str, row: Branch) -> str:
        told = as_object(self.beliefs, row.tell) if row.tell else ""
        return f"{text}\n{told}" if text and told else text or told


def _news_since(action: Branch, tries: Tries, knowledge: Knowledge) -> bool:
    """A call that comes `after` itself is due again for as long as it succeeds."""
    since = tries.position + bool(tries.error)
    return any(knowledge.answered.get(name, -1) >= since for name in action.after)
