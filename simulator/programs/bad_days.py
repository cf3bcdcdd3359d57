"""Each general pattern's typical failure, made from any world's outline.

A function here proposes days, the best first. `pairs.py` plays them, and takes the first on which
both the failure and the fix come out as their stories say.
"""

from collections.abc import Iterator
from itertools import pairwise, permutations
from typing import Literal, NamedTuple

from simulator.scenario.world.facts import Facts, as_object
from simulator.scenario.world.outline import DECISION, ESCALATE, LookUp, Outline

_LOG = "DEBUG connection taken from the pool, query planned, rows read, connection returned\n"


class Story(NamedTuple):
    """What is said of a run, and the outcome that it must have for that to be true."""

    name: str
    title: str
    outcome: str
    takeaway: str


class BadDay(NamedTuple):
    case: str | None
    fault: dict[str, object]
    failure: Story
    fix: Story
    saves: Literal["wall_ms", "cost_usd"] | None = None
    """A figure that the fix must bring down."""


class _FalseFact(NamedTuple):
    """One fact which, believed, leads to another decision."""

    case: str | None
    source: LookUp
    name: str
    believed: Facts


def retry_storm(outline: Outline) -> Iterator[BadDay]:
    for case, _, source in needed_sources(outline):
        fault = {"error": "429 Too Many Requests", "retry_after": "20s", "times": 1}
        failure = (
            f"{source.name} asked for a pause of 20 seconds. A model cannot wait, so it tried "
            "again at once, paid for each try, and gave up after {model_calls} model calls."
        )
        fix = (
            "The code waited as long as the error asked, which costs no tokens. "
            f"The next try of {source.name} worked, and the answer was right after {{wall_clock}}."
        )
        yield BadDay(
            case,
            {"tool": source.name, **fault},
            Story("retry-storm", "Retry storm", "escalated", failure),
            Story("wait-as-asked", "Wait as asked", "correct", fix),
        )


def empty_result(outline: Outline) -> Iterator[BadDay]:
    for case, _, source in needed_sources(outline):
        failure = (
            f"{source.name} came back empty, with no error, and the code pasted that in. "
            "The writer has no tool with which to look again, so the case went to a person."
        )
        fix = (
            f"The code saw that {source.name} had given nothing, and asked again. "
            "When a model cannot fetch, the code must check what was fetched."
        )
        yield BadDay(
            case,
            {"tool": source.name, "returns": '{"results": []}', "times": 1},
            Story("empty-result", "An empty result", "escalated", failure),
            Story("check-the-result", "Check what was fetched", "correct", fix),
        )


def carried_error(outline: Outline) -> Iterator[BadDay]:
    for false in _false_facts(outline):
        failure = (
            f"The extractor miscopied {false.name}. No later link sees the records, "
            "so each did its own job well, and the answer was wrong."
        )
        fix = (
            f"Code compared the sheet with the records, and found {false.name} miscopied. "
            "One more call to the extractor mended it, before anything was decided."
        )
        sheet = as_object(false.believed, outline.facts)
        yield BadDay(
            false.case,
            {"agent": "extractor", "returns": sheet, "times": 1},
            Story("carried-error", "An error carried on", "wrong", failure),
            Story("gated", "A gate between links", "correct", fix),
        )


def misroute(outline: Outline) -> Iterator[BadDay]:
    route_by = str(outline.route_by)
    for case, truth, source in needed_sources(outline):
        for kind in (kind for kind, names in outline.kinds.items() if source.name not in names):
            failure = (
                f"The classifier said {kind}, and the request was {truth.get(route_by)}. That desk "
                f"does not have {source.name}, and has no way to send a request on, so it gave up."
            )
            fix = (
                "The desk read the request before it began, and code sent it on to the right one. "
                "That second look costs every request one more model call."
            )
            yield BadDay(
                case,
                {"agent": "classifier", "returns": as_object({"kind": kind}, ["kind"])},
                Story("misroute", "The wrong desk", "escalated", failure),
                Story("second-look", "A second look", "correct", fix),
            )


def baggage(outline: Outline) -> Iterator[BadDay]:
    for (case, truth, source), (next_case, *_) in pairwise(needed_sources(outline)):
        if case != next_case:  # it is the last look-up, so nothing is handed on after it
            continue
        failure = (
            f"{source.name} printed a long log after its result. The whole conversation is handed "
            "over, so every desk after that paid to read it: {input_tokens} input tokens in all."
        )
        fix = (
            "At each handoff, the code cut the results down to their facts. Only the desk that "
            "fetched the log paid for it, and the same answer took {input_tokens} input tokens."
        )
        record = f"{as_object(truth, source.gives)}\n{_LOG * 40}"
        yield BadDay(
            case,
            {"tool": source.name, "returns": record},
            Story("baggage", "Baggage passed along", "correct", failure),
            Story("trimmed", "Trim at the handoff", "correct", fix),
            saves="cost_usd",
        )


def straggler(outline: Outline) -> Iterator[BadDay]:
    needed = [(case, source) for case, _, source in needed_sources(outline)]
    every = [(case, source) for case in cases_in(outline) for source in reversed(outline.sources)]
    spare = [each for each in every if each not in needed]
    for case, source in (*spare[:3], *needed):
        failure = (
            f"{source.name} took two minutes, and gather waits for every part. "
            "The answer was right, but it took {wall_clock}."
        )
        is_spare = (case, source) in spare
        fix = f"The code stopped waiting for {source.name} after 30 seconds. " + (
            "The other reports settled this case, in {wall_clock}."
            if is_spare
            else "This case needed its report, so it went to a person, after {wall_clock}."
        )
        yield BadDay(
            case,
            {"tool": source.name, "latency": "120s"},
            Story("straggler", "One straggler", "correct", failure),
            Story("deadline", "A deadline", "correct" if is_spare else "escalated", fix),
            saves="wall_ms",
        )


def lossy_report(outline: Outline) -> Iterator[BadDay]:
    for case, _, source in needed_sources(outline):
        worker = f"{source.name}_worker"
        failure = (
            f"{worker} found the facts, and reported only that it had looked. The lead sees "
            "nothing of a worker but its report, so the case went to a person."
        )
        fix = (
            "The report was as empty as before, but the code added the facts that it had "
            "left out. Do not rely on a model to retell what code can pass on."
        )
        yield BadDay(
            case,
            {"agent": worker, "returns": "I have made the check that you asked for."},
            Story("lossy-report", "A lossy report", "escalated", failure),
            Story("attach-the-facts", "Attach the facts", "correct", fix),
        )


def shared_error(outline: Outline) -> Iterator[BadDay]:
    for false in _false_facts(outline):
        failure = (
            f"{false.source.name} gave a false {false.name} once, and all three voters read that "
            "one record. They agreed, and they were wrong: a vote mends only independent errors."
        )
        fix = (
            "Each voter fetched its own records, so the false one swayed one vote of three. That "
            "triples the look-ups, and would not help against a source that is wrong every time."
        )
        record = as_object(false.believed, false.source.gives)
        yield BadDay(
            false.case,
            {"tool": false.source.name, "returns": record, "times": 1},
            Story("shared-error", "All wrong together", "wrong", failure),
            Story("own-evidence", "Records for each voter", "correct", fix),
        )


def never_good_enough(outline: Outline) -> Iterator[BadDay]:
    failure = (
        "The evaluator turned down every draft, and gave no reason that could be acted on. "
        "Ten rounds cost {cost}, and nobody got an answer."
    )
    fix = (
        "After three rounds, the code passed the case to a person, at a cost of {cost}. "
        "A loop needs a limit, and a plan for when it gets there."
    )
    review = '{"agrees": false, "reason": "It could still be better."}'
    for case in cases_in(outline):
        yield BadDay(
            case,
            {"agent": "evaluator", "returns": review},
            Story("never-good-enough", "Never good enough", "no_answer", failure),
            Story("round-limit", "Three rounds, then a person", "escalated", fix),
            saves="cost_usd",
        )


def done_twice(outline: Outline) -> Iterator[BadDay]:
    for case, truth in cases_in(outline).items():
        if effect := effect_due(outline, truth):
            failure = (
                f"{effect} acted, but its answer was lost, and the code tried again. "
                "The person approved one action, and two took place."
            )
            fix = (
                f"{effect} acted once. After a timeout nobody knows whether it did, "
                "so the code did not try again, and the agent asked a person to check."
            )
            yield BadDay(
                case,
                {"tool": effect, "timeout": "10s", "times": 1},
                Story("done-twice", "Approved once, done twice", "wrong", failure),
                Story("no-blind-retry", "No retry after a timeout", "escalated", fix),
            )


def cases_in(outline: Outline) -> dict[str | None, Facts]:
    """The cases, with those that should go to a person last: giving up on one is no failure."""
    return dict(sorted(outline.truths.items(), key=lambda case: outline.deed(case[1]) == ESCALATE))


def effect_due(outline: Outline, facts: Facts) -> str | None:
    """The tool that the facts call for, unless that is none, or only an escalation."""
    return None if (deed := outline.deed(facts)) == ESCALATE else deed


def needed_sources(outline: Outline) -> Iterator[tuple[str | None, Facts, LookUp]]:
    """Each case, with each source without which it cannot be decided."""
    for case, truth in cases_in(outline).items():
        for source in outline.needed(truth):
            yield case, truth, source


def _false_facts(outline: Outline) -> list[_FalseFact]:
    """Each takes its false value from another case. Those that lead to an effect come first."""
    found = []
    for (case, truth), (_, other) in permutations(cases_in(outline).items(), 2):
        right = outline.conclude(truth).get(DECISION)
        for source in outline.sources:
            for name in (n for n in source.gives if other.get(n) not in (None, truth.get(n))):
                if name in outline.keys_taken:  # later look-ups would fail, and give it away
                    continue
                believed = {**truth, name: other[name]}
                if outline.conclude(believed).get(DECISION, right) != right:
                    found.append(_FalseFact(case, source, name, believed))
    return sorted(found, key=lambda false: not effect_due(outline, false.believed))
