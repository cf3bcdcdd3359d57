"""A find-the-fault's steps, as the lesson, the handout and a room's poll all offer them."""

from dataclasses import dataclass, replace

from catalog.player.stage.transcript import TranscriptEntry, transcript
from catalog.player.stage.window import whole
from simulator.lessons.files import FindFault
from simulator.lessons.lesson import Lesson

WHICH_STEP = "At which step does it first go wrong?"


@dataclass(frozen=True)
class Suspect:
    number: int
    entries: list[TranscriptEntry]
    """What the player's transcript shows at this step. Its caption would say how it went."""
    correct: bool
    too_early: bool
    why: str


def suspects(lesson: Lesson, written: FindFault) -> list[Suspect]:
    played, right = lesson.run_named(written.run).played, lesson.wrong_steps(written)
    entries = transcript(played, whole(played))
    found = []
    for number, step in enumerate(played.steps, start=1):
        shown = [_as_shown(entry, number) for entry in entries if entry.cue.at(number) == "now"]
        if number in right:
            why = step.text or "This is where it goes wrong."
        elif number < right[0]:
            why = "The run could still have gone well from there."
        else:
            why = "It had gone wrong before that."
        found.append(Suspect(number, shown, number in right, number < right[0], why))
    return found


def _as_shown(entry: TranscriptEntry, step: int) -> TranscriptEntry:
    """A reply that arrives in the next step is in two rows, and must not read as a second reply."""
    return replace(entry, label="That reply arrives") if entry.cue.at(step - 1) == "now" else entry
