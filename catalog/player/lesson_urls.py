"""Where the player shows a run that a lesson names, for the lesson's page and for a room."""

from catalog.player.drawings import opening_view
from catalog.player.lab.query import LabQuery
from catalog.player.url import PlayerURL
from simulator.lessons.files import Play
from simulator.lessons.lesson import Lesson, LessonRun
from simulator.lessons.parts import shown_parts
from simulator.lessons.references import step_number


def address_of(run: LessonRun, step: int = 0) -> PlayerURL:
    played = run.played
    return PlayerURL(played.scenario.slug, played.name, step, LabQuery(run.experiment).changes)


def opening_address(lesson: Lesson, play: Play, number: int) -> PlayerURL:
    """The step, the diagram and the panel that the player of that section opens on."""
    run = lesson.run_named(play.run)
    opening = "scene" if opening_view(run.played) else "topology"
    shown = shown_parts(lesson.file, number)
    only_prompt = "prompt" in shown and "transcript" not in shown
    return address_of(run, step_number(run.played, play.step)).but(
        view=play.view if play.view not in (None, opening) else "",
        side="prompt" if play.side == "prompt" or play.wire or only_prompt else "",
        wire=play.wire or "",
    )
