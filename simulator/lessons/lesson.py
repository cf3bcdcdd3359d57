"""A lesson with its runs found and played, and the checks that this takes."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from simulator.lessons import prose, references
from simulator.lessons.challenge_checks import Check, challenge_checks
from simulator.lessons.days import Changes, PlannedDay, plan_days
from simulator.lessons.files import (
    DEFAULT_SAMPLE,
    Challenge,
    FindFault,
    LessonFile,
    LessonQuestion,
    Play,
    RunReference,
    Section,
    Trials,
)
from simulator.lessons.parts import shown_parts
from simulator.lessons.references import BadReference, step_number
from simulator.lessons.trials import Sample
from simulator.library.entries import Pair
from simulator.playback.experiment import Experiment, check_added_fault, read_setting
from simulator.playback.replay import Replay, replay
from simulator.playback.trials.sweep import read_values
from simulator.playback.verdict import reason_for
from simulator.scenario.loader import read_file
from simulator.scenario.problems import Problem, ScenarioError, quoted, unknown
from simulator.scenario.record import parse
from simulator.scenario.scenario import Scenario


@dataclass(frozen=True)
class LessonRun:
    """A run as a lesson names it."""

    played: Replay
    experiment: Experiment
    label: str


@dataclass(frozen=True, eq=False)
class Lesson:
    slug: str
    file: LessonFile
    scenarios: Mapping[str, Scenario]
    _runs_by_name: dict[str, LessonRun] = field(default_factory=dict)
    unloadable: Mapping[str, str] = field(default_factory=dict, kw_only=True)
    """Why each scenario that has a file is not among `scenarios`."""
    pairs: Mapping[str, Pair] = field(default_factory=dict, kw_only=True)
    _days: dict[str, tuple[PlannedDay, ...]] = field(default_factory=dict, init=False)
    _samples: dict[str, Sample] = field(default_factory=dict, init=False)
    _sweeps: dict[tuple[str, ...], dict[str, Sample]] = field(default_factory=dict, init=False)

    @property
    def challenges(self) -> list[Challenge]:
        return [section.challenge for section in self.file.sections if section.challenge]

    @property
    def players(self) -> dict[int, Play]:
        """By the number of their section, counted from 1."""
        sections = enumerate(self.file.sections, start=1)
        return {number: section.play for number, section in sections if section.play}

    @property
    def scenarios_shown(self) -> list[Scenario]:
        """The scenarios of all the runs that it names, which loading it has played."""
        runs = [self.run_named(name) for name in (*self.file.runs, *self._runs_by_name)]
        return [run.played.scenario for run in runs]

    @property
    def spoilers(self) -> set[tuple[str, str]]:
        """The (slug, run) of each find-the-fault that an earlier player could switch to."""
        met: set[str] = set()
        found = set()
        for section in self.file.sections:
            if section.play:
                met.add(self.run_named(section.play.run).played.scenario.slug)
            elif section.find_fault:
                played = self.run_named(section.find_fault.run).played
                if played.scenario.slug in met:
                    found.add((played.scenario.slug, played.name))
        return found

    def run_named(self, name: str) -> LessonRun:
        """One of its `runs`, or `SLUG` or `SLUG/RUN`. Raises ValueError if there is none."""
        if name not in self._runs_by_name:
            slug, _, run = name.partition("/")
            known = (*self.scenarios, *self.unloadable)
            if name not in self.file.runs and slug not in known and "@" not in slug:
                raise ValueError(
                    unknown("run or scenario", name, [*self.file.runs, *self.scenarios])
                )
            reference = self.file.runs.get(name) or RunReference(scenario=slug, run=run or None)
            self._runs_by_name[name] = self._play(reference)
        return self._runs_by_name[name]

    def fill(self, text: str, *, linked: bool = True) -> str:
        """As Markdown, with its figures and references filled in."""
        return self.referred(prose.fill(text, self._played, self.sample), linked=linked)

    def referred(self, text: str, *, linked: bool = True) -> str:
        return prose.outside_code(text, partial(references.fill, find=self._played, linked=linked))

    def wrong_steps(self, written: FindFault) -> list[int]:
        """The right answers to a find-the-fault, in order."""
        played = self._played(written.run)
        named = {step_number(played, step) for step in written.step}
        if 0 in named:
            raise ValueError("nothing has happened at step 0, so it cannot be the fault")
        marked = [number for number, step in enumerate(played.steps, start=1) if step.went_wrong]
        if played.setup.program and (reason := reason_for(played)):
            # Nobody wrote its steps, but its verdict knows where a fact was lost.
            marked = sorted(loss.step for loss in reason.losses if loss.step)
        if not (named or marked):
            run = f"{played.scenario.slug}/{played.name}"
            raise ValueError(f"no step of {run} has 'went_wrong: true'; name one with 'step'")
        return sorted(named) or marked[:1]

    def sample(self, name: str) -> Sample:
        """The trials of a run that it cites."""
        if name not in self._samples:
            run, reference = self.run_named(name), self.file.runs.get(name)
            count = reference.trials if reference else DEFAULT_SAMPLE
            played = run.played
            self._samples[name] = Sample(played.scenario, played.name, run.experiment, count)
        return self._samples[name]

    def sweep(self, name: str, setting: str, values: tuple[str, ...]) -> dict[str, Sample]:
        if (key := (name, setting, *values)) not in self._sweeps:
            self._sweeps[key] = self.sample(name).swept(setting, values)
        return self._sweeps[key]

    def linked_trials(self, target: str) -> tuple[str, str, tuple[str, ...]]:
        """The run, and any setting and values, that a `trials:RUN[:KEY=V1,V2]` link names."""
        name, colon, sweep = target.partition(":")
        setting, _, listed = sweep.partition("=")
        values = tuple(read_values(listed))
        self.run_named(name)
        if colon and not values:
            raise ValueError(f"{quoted(target)}: write a sweep as RUN:KEY=V1,V2")
        if colon:
            self.sweep(name, setting, values)
        return name, setting, values

    def linked(self, kind: str, target: str) -> tuple[list[LessonRun], int]:
        """The runs and the step that a `race:RUN,RUN` link names, or any other `RUN[:STEP]`."""
        names, _, step = target.partition(":")
        runs = [self.run_named(name) for name in names.split(",")]
        if len(runs) not in ((2, 3) if kind == "race" else (1,)):
            raise ValueError(f"{quoted(target)}: 'race:' takes two or three runs, and others one")
        if kind == "race" and any(run.experiment for run in runs):
            raise ValueError(f"{quoted(target)}: a race takes runs as they were written")
        return runs, step_number(runs[0].played, step or 0)

    def days(self, challenge: Challenge) -> tuple[PlannedDay, ...]:
        if challenge.id not in self._days:
            baseline = self.run_named(challenge.baseline).played if challenge.baseline else None
            totals = baseline.trace.totals if baseline else None
            self._days[challenge.id] = plan_days(
                challenge, self.run_named(challenge.run).played, totals
            )
        return self._days[challenge.id]

    def solution(self, challenge: Challenge) -> Changes:
        return _experiment(challenge.solution, self.run_named(challenge.run).played).settings

    def switchable(self, play: Play) -> set[str]:
        """The scenario's names for the runs that a player's switch offers."""
        own = self.run_named(play.run).played
        if play.switch is None:
            return set(own.scenario.runs)
        return {own.name, *(self.run_named(name).played.name for name in play.switch)}

    def solved(self, challenge: Challenge) -> Replay:
        """The challenge's run under its author's solution."""
        start = self.run_named(challenge.run).played
        return replay(start.scenario, start.name, Experiment(self.solution(challenge)))

    def _played(self, name: str) -> Replay:
        return self.run_named(name).played

    def _scenario(self, slug: str) -> Scenario:
        if slug in self.unloadable:
            raise ValueError(self.unloadable[slug])
        if slug in self.scenarios:
            return self.scenarios[slug]
        if slug not in self.pairs:
            raise ValueError(
                unknown("scenario", slug, self.pairs if "@" in slug else self.scenarios)
            )
        entry = self.pairs[slug].entry
        if entry.scenario is None:
            raise ValueError(f"{slug} cannot run. {entry.load_problems[0].cause}")
        return entry.scenario

    def _play(self, reference: RunReference) -> LessonRun:
        scenario = self._scenario(reference.scenario)
        run = reference.run or scenario.default_run
        if run not in scenario.runs:
            raise ValueError(unknown(f"run of {scenario.slug}", run, scenario.runs))
        authored = replay(scenario, run)
        for fault in reference.faults:
            check_added_fault(fault, authored.setup)
        experiment = replace(_experiment(reference.set, authored), faults=reference.faults)
        form = "{} ({})" if scenario.program else "{}: {}"  # a pair's title has a colon already
        label = reference.label or form.format(scenario.title, authored.title)
        return LessonRun(replay(scenario, run, experiment), experiment, label)


def _experiment(settings: Mapping[str, str], played: Replay) -> Experiment:
    return Experiment(tuple(read_setting(k, text, played.setup) for k, text in settings.items()))


def load_lesson(
    path: Path,
    scenarios: Mapping[str, Scenario],
    unloadable: Mapping[str, str],
    pairs: Iterable[Pair],
) -> Lesson:
    source = read_file(path)
    file, by_slug = parse(LessonFile, source), {pair.slug: pair for pair in pairs}
    lesson = Lesson(path.stem, file, scenarios, unloadable=unloadable, pairs=by_slug)
    checks: list[Check] = [
        (("runs", name), partial(lesson.run_named, name)) for name in lesson.file.runs
    ]
    checks.append((("tour",), partial(_check_family, lesson)))
    for index, section in enumerate(lesson.file.sections):
        kind = next(name for name, value in section.given().items() if value)
        checks += [(("sections", index, kind), check) for check in _checks(lesson, section)]
        if section.play:
            checks.append((("sections", index, kind), partial(shown_parts, lesson.file, index + 1)))
        if section.is_prediction:
            checks.append((("sections", index, kind), partial(_check_prediction, file, index + 1)))
        if section.challenge:
            found = challenge_checks(lesson, section.challenge)
            checks += [(("sections", index, kind, *where), check) for where, check in found]
    problems: dict[str, Problem] = {}
    for where, check in checks:
        try:
            check()
        except ValueError as error:  # a bad entry of `runs` is reported there, and only there
            problem = source.problem(where, str(error))
            if isinstance(error, BadReference):
                problem = _at_words(problem, path, error.written)
            problems.setdefault(str(error), problem)
    if problems:
        raise ScenarioError(problems.values())
    return lesson


def _at_words(problem: Problem, path: Path, words: str) -> Problem:
    """Moved from the start of a section to these words in it, which may be many lines down."""
    lines = path.read_text("utf-8", errors="replace").split("\n")
    for number, line in enumerate(lines[problem.line - 1 :], start=problem.line):
        if found := re.search(rf"{re.escape(words)}(?![\w:-])", line):
            return replace(problem, line=number, column=found.start() + 1)
    return problem


def _checks(lesson: Lesson, section: Section) -> Iterator[Callable[[], object]]:
    question = section.find_fault.question if section.find_fault else section.question
    texts = _question_texts(question)
    for paragraphs in (section.text or "", question.on_paper if question else ""):
        yield partial(_check_text, lesson, paragraphs, inline=False)
    yield from (partial(lesson.run_named, name) for name in section.table or ())
    if section.play:
        yield partial(_check_play, lesson, section.play)
    if section.trials:
        yield partial(_check_trials, lesson, section.trials)
    if hunt := section.find_fault:
        yield partial(lesson.wrong_steps, hunt)
    if challenge := section.challenge:
        texts += [challenge.text, challenge.assumes, challenge.hint, challenge.why]
    yield from (partial(_check_text, lesson, text, inline=True) for text in texts)


def _check_text(lesson: Lesson, text: str, *, inline: bool) -> None:
    """It plays no trials, so that loading the course stays quick."""
    filled = lesson.referred(prose.fill(text, lambda name: lesson.run_named(name).played))
    for kind, target in prose.run_links(filled, inline=inline):
        try:
            if kind == "trials":
                lesson.linked_trials(target)
            else:
                lesson.linked(kind, target)
        except ValueError as error:
            raise BadReference(f"{kind}:{target}", error) from None


def _check_trials(lesson: Lesson, trials: Trials) -> None:
    for name in trials.runs:
        lesson.run_named(name)
    if trials.sweep:
        lesson.sweep(trials.runs[0], trials.sweep, trials.values)


def _check_prediction(file: LessonFile, number: int) -> None:
    if not file.results_of(number):
        raise ValueError("a prediction needs a 'play', a 'table' or 'trials' straight after it")


def _check_family(lesson: Lesson) -> None:
    families = dict.fromkeys(each.card.family for each in lesson.scenarios.values() if each.card)
    if lesson.file.tour and lesson.file.tour not in families:
        raise ValueError(unknown("family", lesson.file.tour, families))


def _question_texts(question: LessonQuestion | None) -> list[str]:
    if question is None:
        return []
    return [question.ask, *(text for each in question.choices for text in (each.text, each.why))]


def _check_play(lesson: Lesson, play: Play) -> None:
    played = lesson.run_named(play.run).played
    step_number(played, play.step)
    if play.view == "scene" and not played.scenario.scene:
        raise ValueError(f"{played.scenario.slug} has no 'scene' to show")
    for name in play.switch or ():
        if lesson.run_named(name).played.scenario is not played.scenario:
            raise ValueError(f"'switch' names {name}, which is no run of {played.scenario.slug}")
