"""Which parts each player of a lesson shows."""

from simulator.lessons.files import PARTS, LessonFile, Play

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
    _check(play, parts)
    return frozenset(parts)


def _check(play: Play, parts: set[str]) -> None:
    if parts.isdisjoint(_PANELS):
        raise ValueError(f"this player has nothing to look at; show one of: {', '.join(_PANELS)}")
    if play.view and "diagram" not in parts:
        raise ValueError("this player has a 'view', and does not show the 'diagram'")
