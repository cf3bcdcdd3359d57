"""Checks that play a world's cases: what the rules conclude, and how each run goes."""

from collections.abc import Iterator
from dataclasses import replace

from simulator.engine import simulate
from simulator.engine.halt import OFF_SCRIPT
from simulator.engine.trace import NOT_JUDGED, Trace
from simulator.playback.replay import replay
from simulator.scenario.problems import Problem, quoted, unknown
from simulator.scenario.scenario import Scenario, Setup
from simulator.scenario.world.facts import Facts, overlaid, same
from simulator.scenario.world.joining import joined
from simulator.scenario.world.reasoner import LimitReached, Reasoner
from simulator.scenario.world.sources import Source
from simulator.scenario.world.world import Case, World

MAX_EVENTS = 50_000
"""In all the runs and cases that are played for one scenario."""


def in_case(setup: Setup, case: str | None) -> Setup:
    return replace(setup, harness=setup.harness.model_copy(update={"case": case}))


def trace_in(scenario: Scenario, run: str, case: str | None) -> Trace:
    """None is the run as it was written."""
    played = replay(scenario, run)
    if case is None:
        return played.trace
    setup = in_case(played.setup, case)
    return played.trace if setup.true_facts() == played.setup.true_facts() else simulate(setup)


def check_expectations(sources: tuple[Source, ...]) -> Iterator[Problem]:
    """Each case's `expect`, against the rules."""
    if not any(source.file.cases for source in sources):
        return
    own, worlds = sources[0], sources[1:]
    of_the_world = list(check_expectations(worlds))
    yield from of_the_world
    for case, name, cause in _unmet(joined(sources)):
        if case in own.file.cases:
            yield own.document.problem(("cases", case, "expect", name), cause)
        elif not of_the_world:
            cause += "; this file's facts or rules change that, so write the case again here"
            yield own.document.problem(("world",), cause, warning=True)


def _unmet(world: World) -> Iterator[tuple[str, str, str]]:
    names = sorted({*world.facts, *(name for rule in world.rules for name in rule.so)})
    for title, case in world.cases.items():
        try:
            found = world.conclude(overlaid(world.facts, case.facts), Reasoner())
        except LimitReached as limit:
            yield title, "", f"the rules do not finish in case '{title}'. {limit}"
            return
        yield from ((title, *failure) for failure in unmet(title, case, found, names))


def unmet(title: str, case: Case, found: Facts, names: list[str]) -> Iterator[tuple[str, str]]:
    """Each name under a case's `expect` that is not as expected, and why."""
    for name, wanted in case.expect.items():
        got = found.get(name)
        if got is None and name not in names:
            yield name, unknown("fact", name, names)
        elif not (got == wanted if got is None or wanted is None else same(got, wanted)):
            told = ["unknown" if value is None else quoted(value) for value in (wanted, got)]
            yield name, f"case '{title}' expects {name} {told[0]}, but it is {told[1]}"


def check_cases(scenario: Scenario) -> Iterator[Problem]:
    """Play every run in every case. A file with no world's tables is left alone."""
    world, document, events = scenario.tables, scenario.document, 0
    if not (world.facts or world.judge or any(scenario.playbook_rows())):
        return
    if world.cases and not world.judge:
        cause = "with no 'judge', a run is not judged once a case changes its facts"
        yield document.problem(("cases",), cause, warning=True)
    for run in scenario.runs:
        traces: dict[str | None, Trace] = {}
        for case in (None, *world.cases):
            trace = traces[case] = trace_in(scenario, run, case)
            if (events := events + len(trace.events)) > MAX_EVENTS:
                cause = f"the cases are not checked from here on, after {MAX_EVENTS:,} events"
                yield document.problem(("runs", run), cause, warning=True)
                return
            if trace.ending == "step_limit":
                break
        yield from _bad_ends(scenario, run, traces)
        yield from _idle_faults(scenario, run, list(traces.values()))


def _bad_ends(scenario: Scenario, name: str, traces: dict[str | None, Trace]) -> Iterator[Problem]:
    """One problem for each way of going wrong, with the first case in which it does."""
    run, written, said = scenario.runs[name], traces[None], set[str]()
    may_slip = bool(replay(scenario, name).setup.harness.slip_rate)
    meant = {run.expect.outcome, run.expect.ending}
    for case, trace in traces.items():
        if (case and trace is written) or {trace.outcome, trace.ending} & meant - {"replied"}:
            continue
        why, warning = trace.judgement.why if trace.judgement else "", True
        if trace.ending in (OFF_SCRIPT, "step_limit"):
            what = "leaves its script" if trace.ending == OFF_SCRIPT else "does not end"
            why = trace.events[-1].text
        elif trace.outcome == NOT_JUDGED and scenario.tables.judge:
            what = "is not judged"
            if trace.judgement and trace.judgement.row is None:
                why = f"No row of the judge fits {quoted(trace.events[-1].text)}."
        elif trace.outcome == "wrong" and run.kind == "normal" and scenario.tables.judge:
            what, warning = "is a normal run, but ends wrong", any(trace.strikes) or may_slip
        else:
            continue
        if what not in said:
            said.add(what)
            where = f"in case '{case}', " if case else ""
            cause = f"{where}run '{name}' {what}. {' '.join(why.split())[:300]}".rstrip()
            yield scenario.document.problem(("runs", name), cause, warning=warning)


def _idle_faults(scenario: Scenario, run: str, traces: list[Trace]) -> Iterator[Problem]:
    """Its own faults come first. One that it inherits may be just what a fix avoids."""
    faults = scenario.runs[run].faults or ()
    struck = [any(trace.strikes[index] for trace in traces) for index in range(len(faults))]
    # An outage may also cover the models that a student could fail over to.
    outage = any(fault.model and hit for fault, hit in zip(faults, struck, strict=True))
    for index, fault in enumerate(faults):
        if fault.rate is None and not struck[index] and not (outage and fault.model):
            kind, target = fault.target
            cause = f"this fault never strikes {target} in run '{run}', so it changes nothing"
            if kind == "agent":
                cause += "; an agent is struck only as it replies, not as it hands off"
            yield scenario.document.problem(("runs", run, "faults", index), cause, warning=True)
