"""From a file to an Exercise. Its code is parsed, and never run."""

import ast
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace

from simulator.engine.trace import NOT_JUDGED
from simulator.exercises import files
from simulator.exercises.dialogues import MESSAGE_PARTS
from simulator.exercises.exercise import SEEDS, Exercise, ExerciseCondition
from simulator.playback.experiment import BadChange, Experiment, read_setting
from simulator.playback.relevance import NOT_GUARDS
from simulator.programs.live import LiveRun, Unsuitable
from simulator.scenario.problems import Mistake, Path, Problem, ScenarioError, unknown
from simulator.scenario.references import check_fault
from simulator.scenario.scenario import Scenario, Setup
from simulator.scenario.values import MAX_COUNT
from simulator.scenario.world.outline import Outline
from simulator.scenario.yaml.document import Document

MAX_RUNS = 100
"""In one marking."""
SETTINGS = tuple(name for name in NOT_GUARDS if name != "seed")

FindScenario = Callable[[str], Scenario]
"""From the slug of a scenario or a pair. It raises LookupError with the cause, or ScenarioError."""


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
    problems += (source.problem(path, cause) for path, cause in _check_design(file, previous))
    conditions = {}
    for name in file.conditions:
        try:
            conditions[name] = _condition(slug, name, file, source, find)
        except ScenarioError as error:
            problems += error.problems
    rival = None
    if file.budget and file.budget.cheaper_than and not problems:
        world = next(iter(file.conditions.values())).world
        try:
            rival = find(f"{file.budget.cheaper_than}@{world}")
        except (LookupError, ScenarioError) as error:
            cause = error.problems[0].cause if isinstance(error, ScenarioError) else error.args[0]
            problems.append(source.problem(("budget", "cheaper_than"), cause))
    exercise = Exercise(slug, file, conditions, previous, rival)
    if conditions and not file.budget and (runs := len(exercise.specs(range(SEEDS)))) > MAX_RUNS:
        cause = f"with those that it follows, it takes {runs} runs to mark; the limit is {MAX_RUNS}"
        problems.append(source.problem(("conditions",), cause))
    if problems:
        raise ScenarioError(dict.fromkeys(problems))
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
    functions = (n.name for n in tree.body if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef))
    if "agent" not in functions:
        yield source.problem((key,), f"'{key}' needs a function: def agent(client, task)")


def _condition(
    slug: str, name: str, file: files.ExerciseFile, source: Document, find: FindScenario
) -> ExerciseCondition:
    written, at = file.conditions[name], ("conditions", name)
    try:
        # Any pair would do, since a student's program takes the place of its own.
        scenario = find(f"react@{written.world}" if written.world else str(written.scenario))
    except LookupError as error:
        key = "world" if written.world else "scenario"
        raise ScenarioError([source.problem((*at, key), error.args[0])]) from None
    run = written.run or scenario.default_run
    if run not in scenario.runs:
        raise ScenarioError([source.problem((*at, "run"), unknown("run", run, scenario.runs))])
    setup = scenario.setup(run)
    mistakes = [
        *((("conditions", name, *path), cause) for path, cause in _check_keys(written, setup)),
        *_check_checks(file.checks, setup, ("checks",)),
        *_check_checks(written.checks, setup, (*at, "checks")),
        *_check_checks(file.every_run, setup, ("every_run",)),
    ]
    facts = setup.true_facts()
    draws, owner = (file.draws, ()) if written.draws is None else (written.draws, at)
    mistakes += [((*owner, "draws", n), unknown("fact", n, facts)) for n in draws if n not in facts]
    if mistakes:
        raise ScenarioError(source.problem(path, cause) for path, cause in mistakes)
    settings = tuple(read_setting(key, text, setup) for key, text in written.set.items())
    setup = Experiment(settings, written.faults).applied_to(setup)
    setup = replace(setup, malformed_calls=written.garbles, slipping=written.slips)
    checks = file.checks.updated(written.checks)
    seeds = range(0)
    if file.budget and setup.program:
        seeds = range(file.budget.first_seed, file.budget.first_seed + (written.trials or 0))
        # Every model slips alike here, so a cheaper one would be a saving with no price.
        model = setup.harness.model or setup.program.model
        setup = replace(setup, harness=setup.harness.model_copy(update={"model": model}))
    return ExerciseCondition(
        slug, name, written.title, scenario, run, setup, draws, checks, written.played_later, seeds
    )


def _check_design(file: files.ExerciseFile, previous: Exercise | None) -> Iterator[Mistake]:
    """With a budget, each day must be one on which the catalog's patterns can be tried too."""
    if previous and previous.file.budget:
        yield ("follows",), "an exercise with a 'budget' cannot be followed"
    days = {("conditions", name): day for name, day in file.conditions.items()}
    if not file.budget:
        for at in (at for at, day in days.items() if day.trials):
            yield (*at, "trials"), "'trials' needs an exercise with a 'budget'"
        return
    for key in sorted({"follows", "draws", "checks", "every_run"} & file.model_fields_set):
        yield (key,), f"an exercise with a 'budget' cannot have '{key}'"
    world = next(iter(days.values())).world
    for at, day in days.items():
        if not day.trials:
            yield at, "with a 'budget', a condition needs 'trials', such as trials: 20"
        if not world or day.world != world:
            yield at, "with a 'budget', every condition needs the same 'world'"
        for key in sorted({"slips", "draws", "checks", "played_later"} & day.model_fields_set):
            yield (*at, key), f"with a 'budget', a condition cannot have '{key}'"
        if any(fault.agent for fault in day.faults):
            yield (*at, "faults"), "a design may have any agents, so a fault cannot name one"
    if (total := sum(day.trials or 0 for day in days.values())) > files.MAX_TRIALS:
        yield ("conditions",), f"they have {total:,} trials in all; the limit is {files.MAX_TRIALS}"
    if file.budget.first_seed > (last := MAX_COUNT - files.MAX_TRIALS):
        yield ("budget", "first_seed"), f"'first_seed' can be at most {last:,}"


def _check_keys(written: files.WrittenCondition, setup: Setup) -> Iterator[Mistake]:
    try:
        offered = [] if written.world else [tool.name for tool in LiveRun(setup).tools]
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
        if not (written.world and fault.agent):  # it is the student who names the agents
            yield from ((("faults", index, *path), why) for path, why in check_fault(fault, setup))
    for index, call in enumerate(written.garbles):
        if call.tool not in offered:
            yield ("garbles", index, "tool"), unknown("tool", call.tool, offered)
        if call.misnamed in offered:
            yield ("garbles", index, "misnamed"), "'misnamed' needs a name that no tool has"


def _check_checks(checks: files.Checks, setup: Setup, at: Path) -> Iterator[Mistake]:
    for key in checks.given():
        if key not in files.SHARED_CHECKS and (key in files.WORLD_CHECKS) != bool(setup.program):
            needed = "scenario" if setup.program else "world"
            yield (*at, key), f"'{key}' can be checked only in a condition with a '{needed}'"
    if setup.program:
        yield from _check_in_world(checks, setup.program.outline, at)
    if checks.closes and checks.closes not in (*setup.tools, files.ANY_TOOL):
        yield (*at, "closes"), unknown("tool", checks.closes, setup.tools)
    effects = [name for name, tool in setup.tools.items() if tool.effect]
    for name in checks.acts:
        if name not in effects:
            yield (*at, "acts", name), unknown("tool with an effect", name, effects)


def _check_in_world(checks: files.Checks, outline: Outline, at: Path) -> Iterator[Mistake]:
    if NOT_JUDGED in checks.outcome:
        yield (*at, "outcome"), f"'{NOT_JUDGED}' never passes, since it could hide a wrong answer"
    for name in checks.calls:
        if name not in outline.tools:
            yield (*at, "calls", name), unknown("tool", name, outline.tools)
    known = [*MESSAGE_PARTS, *outline.tools, *outline.world.facts]
    for who, asked in checks.conversations.items():
        for key, names in (("gets", asked.gets), ("never_gets", asked.never_gets)):
            for name in (name for name in names if name not in known):
                yield (*at, "conversations", who, key), unknown("tool or fact", name, known)
