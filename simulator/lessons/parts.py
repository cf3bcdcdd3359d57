"""Which parts each player and each challenge of a lesson shows."""

from simulator.lessons.files import PARTS, LessonFile, Play
from simulator.playback.experiment import FACT

_PANELS = ("diagram", "transcript", "prompt")


def shown_parts(file: LessonFile, number: int) -> frozenset[str]:
    """Those of the player in that section, counted from 1. Raises ValueError if they make none."""
    *earlier, play = (section.play for section in file.sections[:number])
    assert play is not None
    introduced = {part for each in (*earlier, play) if each for part in each.introduce}
    parts = set(play.show) or {*file.show, *introduced}
    parts |= set(play.introduce)
    if "all" in parts:
        return frozenset(PARTS)
    if play.side == "prompt" or play.wire:
        parts.add("prompt")
    if play.wire:
        parts.add("formats")
    _check(play, parts)
    return frozenset(parts)


def challenge_parts(file: LessonFile, number: int) -> frozenset[str]:
    """What the lesson has introduced by that section, and what the challenge cannot do without."""
    *earlier, own = file.sections[:number]
    assert own.challenge is not None
    parts = {*file.show, "diagram", "transcript", "meters"}
    parts.update(part for each in earlier if each.play for part in each.play.introduce)
    offered = {*own.challenge.controls, *(FACT + name for name in own.challenge.decisions)}
    if not own.challenge.solution.keys() <= offered:
        parts.add("lab")
    return frozenset(PARTS if "all" in parts else parts)


def _check(play: Play, parts: set[str]) -> None:
    if parts.isdisjoint(_PANELS):
        raise ValueError(f"this player has nothing to look at; show one of: {', '.join(_PANELS)}")
    if play.view and "diagram" not in parts:
        raise ValueError("this player has a 'view', and does not show the 'diagram'")
