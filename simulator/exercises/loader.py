"""From a file to an Exercise. Its code is parsed, and never run."""

import ast
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace

from simulator.exercises import files
from simulator.exercises.exercise import SEEDS, Exercise, ExerciseCondition
from simulator.playback.experiment import BadChange, Experiment, read_setting
from simulator.playback.relevance import NOT_GUARDS
from simulator.programs.live import LiveRun, Unsuitable
from simulator.scenario.problems import Mistake, Path, Problem, ScenarioError, unknown
from simulator.scenario.references import check_fault
from simulator.scenario.scenario import Scenario, Setup
from simulator.scenario.yaml.document import Document

MAX_RUNS = 100
"""In one marking."""
SETTINGS = tuple(name for name in NOT_GUARDS if name != "seed")

FindScenario = Callable[[str], Scenario]
"""It raises LookupError with the cause, or ScenarioError."""


def load_exercise(
    slug: str,
    file: files.ExerciseFile,
    source: Document,
    previous: Exercise | None,
    find: FindScenario,
) -> Exercise:
    """Or a ScenarioError with all that is wrong."""
    problems = [*_check_code(source, "starter", file.starter)]
    problems += _check_code(source, "solution", file.solution)
    conditions = {}
    for name in file.conditions:
        try:
            conditions[name] = _condition(slug, name, file, source, find)
        except ScenarioError as error:
            problems += error.problems
    exercise = Exercise(slug, file, conditions, previous)
    if conditions and (runs := len(exercise.specs(range(SEEDS)))) > MAX_RUNS:
        cause = f"with those that it follows, it takes {runs} runs to mark; the limit is {MAX_RUNS}"
        problems.append(source.problem(("conditions",), cause))
    if problems:
        raise ScenarioError(problems)
    return exercise


def _check_code(source: Document, key: str, code: str | None) -> Iterator[Problem]:
    if code is None:
        return
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(code)
            compile(tree, key, "exec")  # finds what parsing lets pass, such as a stray `return`
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        line, cause = getattr(error, "lineno", 0) or 0, getattr(error, "msg", error)
        problem = source.problem((key,), f"'{key}' is not valid Python: {cause}")
        # In a block that starts with `|`, the code begins on the next line.
        yield replace(problem, line=problem.line + line, column=1) if "\n" in code else problem
        return
    if not any(isinstance(node, ast.FunctionDef) and node.name == "agent" for node in tree.body):
        yield source.problem((key,), f"'{key}' needs a function: def agent(client, task)")


def _condition(
    slug: str, name: str, file: files.ExerciseFile, source: Document, find: FindScenario
) -> ExerciseCondition:
    written, at = file.conditions[name], ("conditions", name)
    try:
        scenario = find(written.scenario)
    except LookupError as error:
        raise ScenarioError([source.problem((*at, "scenario"), error.args[0])]) from None
    run = written.run or scenario.default_run
    if run not in scenario.runs:
        raise ScenarioError([source.problem((*at, "run"), unknown("run", run, scenario.runs))])
    setup = scenario.setup(run)
    mistakes = [
        *((("conditions", name, *path), cause) for path, cause in _check_keys(written, setup)),
        *_check_tools(file.checks, setup, ("checks",)),
        *_check_tools(written.checks, setup, (*at, "checks")),
        *_check_tools(file.every_run, setup, ("every_run",)),
    ]
    facts = setup.true_facts()
    draws, owner = (file.draws, ()) if written.draws is None else (written.draws, at)
    mistakes += [((*owner, "draws", n), unknown("fact", n, facts)) for n in draws if n not in facts]
    if mistakes:
        raise ScenarioError(source.problem(path, cause) for path, cause in mistakes)
    settings = tuple(read_setting(key, text, setup) for key, text in written.set.items())
    setup = replace(
        Experiment(settings, written.faults).applied_to(setup), malformed_calls=written.garbles
    )
    checks = file.checks.updated(written.checks)
    return ExerciseCondition(
        slug, name, written.title, scenario, run, setup, draws, checks, written.played_later
    )


def _check_keys(written: files.WrittenCondition, setup: Setup) -> Iterator[Mistake]:
    try:
        offered = [tool.name for tool in LiveRun(setup).tools]
    except Unsuitable as error:
        yield ("scenario",), str(error)
        return
    for key, text in written.set.items():
        try:
            name, _ = read_setting(key, text, setup)
            if "." not in name and name not in SETTINGS:
                cause = f"'{name}' has no effect on a student's loop; an exercise can set "
                yield ("set", key), f"{cause}fact.NAME, {', '.join(SETTINGS)}"
        except BadChange as error:
            yield ("set", key), str(error)
    for index, fault in enumerate(written.faults):
        yield from ((("faults", index, *path), cause) for path, cause in check_fault(fault, setup))
    for index, call in enumerate(written.garbles):
        if call.tool not in offered:
            yield ("garbles", index, "tool"), unknown("tool", call.tool, offered)
        if call.misnamed in offered:
            yield ("garbles", index, "misnamed"), "'misnamed' needs a name that no tool has"


def _check_tools(checks: files.Checks, setup: Setup, at: Path) -> Iterator[Mistake]:
    if checks.closes and checks.closes not in (*setup.tools, files.ANY_TOOL):
        yield (*at, "closes"), unknown("tool", checks.closes, setup.tools)
    effects = [name for name, tool in setup.tools.items() if tool.effect]
    for name in checks.acts:
        if name not in effects:
            yield (*at, "acts", name), unknown("tool with an effect", name, effects)
