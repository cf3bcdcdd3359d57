"""`validate`: every check, on every kind of content file."""

import os
from collections.abc import Iterator
from pathlib import Path

from simulator.checks.arguments import check_arguments
from simulator.checks.cases import check_cases, check_expectations
from simulator.checks.lies import find_lies
from simulator.checks.phrases import check_phrases
from simulator.checks.placeholders import check_placeholders
from simulator.checks.spelling import check_spelling
from simulator.checks.swallowed import check_swallowed
from simulator.checks.targets import seen_from
from simulator.checks.unlisted import check_unlisted
from simulator.checks.unreached import check_unreached
from simulator.checks.worlds import check_world
from simulator.exercises.files import ExerciseFile
from simulator.exercises.ladder import ladder, load_ladder, open_exercise_scenario
from simulator.lessons.course import course, course_problems
from simulator.lessons.files import GlossaryFile
from simulator.lessons.guide import Guide
from simulator.lessons.lesson import load_lesson
from simulator.library import Library
from simulator.library.entries import Entry, open_entry, slug_taken
from simulator.library.files import is_course_file, is_exercise, kind_of_file
from simulator.scenario.files import ModelsFile
from simulator.scenario.loader import has_decisions, load_world, read_file, read_world, yaml_files
from simulator.scenario.problems import Problem, ScenarioError, unknown
from simulator.scenario.record import Record, parse
from simulator.scenario.world.joining import joined

_PLAIN_FILES: dict[str, type[Record]] = {
    "models": ModelsFile,
    "glossary": GlossaryFile,
}


def check_files(library: Library, targets: list[Path]) -> tuple[int, list[Problem]]:
    """How many files were checked, and their problems. With no targets, the whole library."""
    known = {} if targets else {entry.path: entry for entry in library.entries()}
    checked, problems = 0, set[Problem]()
    if not targets:
        problems.update(*course(library).broken.values())
    for target in targets or library.folders:
        is_folder = os.path.isdir(target)  # noqa: PTH112 (Path.is_dir raises on a long name)
        folders = [target, *library.folders[::-1]] if is_folder else library.folders[::-1]
        slugs: dict[str, Path] = {}
        seen = seen_from(library, target)
        for path in yaml_files(target, "**/*") if is_folder else [target]:
            checked += 1
            parent = path.absolute().parent
            below = path.relative_to(target).parts[:-1] if is_folder else ()
            kind = kind_of_file(
                () if parent in library.folders else (*below, *_last_folders(parent)), path.stem
            )
            try:
                if _is_bare_name(path):
                    cause = unknown("file, folder or scenario", str(path), library.slugs())
                    problems.add(Problem(str(path), 1, 1, cause))
                elif kind == "scenario" and not below and is_course_file(path):
                    problems.update(course_problems(seen, path), check_unlisted(seen, path))
                elif kind == "scenario" and parent not in library.folders and is_exercise(path):
                    problems.update(_check_exercise(seen, path))
                elif kind == "scenario" and _is_a_loose_world(library, path):
                    problems.update(_check_other(seen, "world", path))
                elif kind == "scenario":
                    if targets and (first := slugs.setdefault(path.stem, path)) != path:
                        problems.add(slug_taken(path, first))
                    problems.update(
                        check_scenario(seen, known.get(path) or open_entry(path, folders))
                    )
                else:
                    problems.update(_check_other(seen, kind, path))
            except ScenarioError as error:
                problems.update(error.problems)
    return checked, sorted(problems)


def _is_bare_name(path: Path) -> bool:
    """Nothing has that name, and it may have been meant as a slug."""
    return len(path.parts) == 1 and not path.suffix and not os.path.lexists(path)


def _is_a_loose_world(library: Library, path: Path) -> bool:
    """One that was just downloaded, say. Among the scenarios, it is in the wrong place."""
    is_listed = any(path.absolute().is_relative_to(folder) for folder in library.folders)
    return not is_listed and has_decisions(read_file(path))


def _last_folders(parent: Path) -> tuple[str, ...]:
    last = parent.parts[-2:]
    return last if last == ("exercises", "scenarios") else (parent.name,)


def check_scenario(library: Library, entry: Entry) -> Iterator[Problem]:
    """All that `validate` says of one scenario."""
    yield from entry.problems
    if entry.scenario and (program := entry.scenario.program):
        yield from check_world(entry.scenario.document, program.outline)
    elif entry.scenario:
        yield from library.dead_links(entry.scenario)
        yield from find_lies(entry.scenario)
        yield from check_spelling(entry.scenario.sources, entry.scenario)
        yield from check_phrases(entry.scenario)
        yield from check_swallowed(entry.scenario.sources[0])
        yield from check_unreached(entry.scenario.sources[0])
        yield from check_placeholders(entry.scenario)
        yield from check_arguments(entry.scenario)
        yield from check_expectations(entry.scenario.sources)
        yield from check_cases(entry.scenario)


def _check_exercise(library: Library, path: Path) -> tuple[Problem, ...]:
    source = read_file(path)  # it may not be there
    lesson, lessons = parse(ExerciseFile, source).lesson, course(library).slugs
    problems = _loading_problems(library, path)
    if lesson and lesson not in lessons:
        problems += (source.problem(("lesson",), unknown("lesson", lesson, lessons)),)
    return problems


def _loading_problems(library: Library, path: Path) -> tuple[Problem, ...]:
    folders = [folder / "exercises" for folder in library.folders]
    beside = path.parent.resolve()
    if known := next((folder for folder in folders if folder.resolve() == beside), None):
        return ladder(library).broken.get(known / path.name, ())
    return load_ladder(library, [*folders, path.parent]).broken.get(path, ())


def _check_other(library: Library, kind: str, path: Path) -> Iterator[Problem]:
    if kind == "exercise scenario":
        yield from check_scenario(library, open_exercise_scenario(library, path))
    elif kind == "lesson":
        scenarios = {scenario.slug: scenario for scenario in library.all_scenarios()}
        load_lesson(path, scenarios, library.unloadable(), library.pairs())
    elif kind == "world" and has_decisions(source := read_file(path)):
        yield from check_world(source, load_world(source, path.stem, library.folders[::-1])[1])
    elif kind == "world":
        sources = (read_world(path),)
        joined(sources)  # it refuses rows that cannot be written out
        yield from check_spelling(sources)
        yield from check_swallowed(sources[0])
        yield from check_unreached(sources[0])
        yield from check_expectations(sources)
    elif kind == "guide":
        source, slugs = read_file(path), library.slugs()
        for where, slug in parse(Guide, source).slugs():
            if slug not in slugs:
                yield source.problem(where, unknown("scenario", slug, slugs))
    else:
        parse(_PLAIN_FILES[kind], read_file(path))
