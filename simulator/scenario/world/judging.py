"""The judge that a world's `decisions` imply, for playbooks in a scenario that writes none."""

from collections.abc import Iterator

from simulator.scenario.world.fields import Test
from simulator.scenario.world.outline import DECISION, ESCALATE, REASON, Outline
from simulator.scenario.world.rows import JudgeRow

_RIGHT = "The right decision is $decision, because $reason."
_STATED = f"reply.{DECISION}"


def implied_judge(outline: Outline) -> tuple[JudgeRow, ...]:
    """Deeds come first, since a wrong one is wrong whatever the reply says."""
    return (*_wrong_deeds(outline), *_replies(outline))


def _wrong_deeds(outline: Outline) -> Iterator[JudgeRow]:
    for tool in (name for name in outline.receipts if name != ESCALATE):
        acted = Test(tool, "over", ("0",))
        yield _row("wrong", f"{tool} acted more than once.", Test(tool, "over", ("1",)))
        unsettled = Test(DECISION, "unknown")
        yield _row("wrong", f"{tool} acted, but no rule settles this case.", unsettled, acted)
        for name, decision in outline.decisions.items():
            due = Test(DECISION, "is", (name,))
            if decision.do != tool:
                yield _row("wrong", f"{tool} should not have acted. {_RIGHT}", due, acted)
                continue
            for arg, value in outline.args(name).items():
                if arg != REASON:  # an agent may give that in its own words
                    another = Test(f"{tool}.{arg}", "is", (value,), negated=True)
                    yield _row("wrong", f"{tool} acted with the wrong {arg}.", due, another)


def _replies(outline: Outline) -> Iterator[JudgeRow]:
    yield _row("wrong", _RIGHT, Test(_STATED, "is", (f"${DECISION}",), negated=True))
    for name, decision in outline.decisions.items():
        agreed = (Test(DECISION, "is", (name,)), Test(_STATED, "is", (name,)))
        if decision.do:
            why = f"The reply has the right decision, but {decision.do} never acted."
            yield _row("wrong", why, *agreed, Test(decision.do, "is", ("0",)))
        yield _row("correct", _RIGHT, *agreed)
    yield _row("escalated", "The case was passed to a person.", Test(ESCALATE, "over", ("0",)))


def _row(outcome: str, why: str, *when: Test) -> JudgeRow:
    return JudgeRow.model_construct(when=when, outcome=outcome, why=why)
