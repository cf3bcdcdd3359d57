"""Random worlds, and what should happen in them. This uses no code of the simulator's."""

import itertools
import operator
import random
from dataclasses import dataclass

VALUES = (0, 1, 2)
TESTS = {"is": operator.eq, "not": operator.ne, "over": operator.gt, "under": operator.lt}
DEEDS = {"grant": "pay", "deny": None, "refer": "escalate"}


@dataclass
class RandomWorld:
    rules: list
    """Each is a decision and its tests, as (fact, test, value). The last has no tests."""
    waits_for: dict
    """For each fact, the fact whose source gives the key to its own, or None."""
    cases: dict

    def due(self, facts):
        for decision, tests in self.rules:
            if all(TESTS[test](facts[fact], value) for fact, test, value in tests):
                return decision
        raise AssertionError("the last rule always matches")

    def hidden_by(self, lost):
        """The facts that nobody can learn while the source of that fact is down."""
        behind = [fact for fact, earlier in self.waits_for.items() if earlier == lost]
        return [lost, *(each for fact in behind for each in self.hidden_by(fact))]

    def could_be(self, facts, hidden):
        """Every decision that some values of the hidden facts would give."""
        guesses = itertools.product(VALUES, repeat=len(hidden))
        return {self.due(facts | dict(zip(hidden, guess, strict=True))) for guess in guesses}

    def as_file(self):
        tools = {"pay": {"effect": True, "parameters": {"who": "string", "sum": "integer"}}}
        for fact, earlier in self.waits_for.items():
            tools[f"get_{fact}"] = {
                "parameters": {f"{earlier}_key" if earlier else "who": "string"},
                "returns": {fact: f"${fact}", f"{fact}_key": f"${fact}_key"},
            }
        keys = {f"{fact}_key": f"K-{fact}" for fact in self.waits_for}
        rules = [
            {
                "when": {
                    fact: value if test == "is" else {test: value} for fact, test, value in tests
                },
                "so": {"decision": decision, "reason": "the rules say so"},
            }
            for decision, tests in self.rules
        ]
        return {
            "task": "I am $who, and I have a $kind request.",
            "policy": "Follow the house rules.",
            "route_by": "kind",
            "facts": {"who": "W-1", **keys, **self.cases["case0"]},
            "cases": {name: {"facts": facts} for name, facts in self.cases.items()},
            "rules": rules,
            "decisions": {
                "grant": {"do": "pay", "args": {"sum": 7}, "say": "It is granted to $who."},
                "deny": {"say": "It is denied, because $reason."},
                "refer": {"do": "escalate", "say": "A colleague will decide."},
            },
            "tools": tools,
        }


def random_world(seed):
    luck = random.Random(seed)
    names = ["age", "bulk", "cost", "depth"][: luck.randint(2, 4)]
    waits_for = {name: luck.choice([None, *names[:at]]) for at, name in enumerate(names)}
    rules = []
    for decision in [
        *luck.sample(list(DEEDS), 3),
        *luck.choices(list(DEEDS), k=luck.randint(0, 2)),
    ]:
        tested = luck.sample(names, luck.randint(1, 2))
        tests = [(fact, luck.choice(list(TESTS)), 1) for fact in tested]
        rules.append((decision, tests + [("kind", "is", "home")] * (luck.random() < 0.3)))
    rules.append((luck.choice(list(DEEDS)), []))
    cases = {
        f"case{number}": {"kind": kind, **{name: luck.choice(VALUES) for name in names}}
        for number, kind in enumerate(["home", "trade", "home"])
    }
    return RandomWorld(rules, waits_for, cases)


def outcome_of(due, deeds, stated):
    """`deeds` are the tools that acted, with "pay!" for a payment of the wrong sum."""
    payments = [deed for deed in deeds if deed != "escalate"]
    if payments not in ([], ["pay"] if due == "grant" else []):
        return "wrong"
    done = DEEDS[due] in deeds
    if stated:
        return "correct" if stated == due and (done or due == "deny") else "wrong"
    if "escalate" in deeds:
        return "correct" if due == "refer" else "escalated"
    if due == "deny":
        return "not_judged"
    return "correct" if done else "no_answer"
