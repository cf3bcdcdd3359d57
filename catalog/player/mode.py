"""Where a player is shown, which decides the parts that it has."""

from enum import Enum, auto


class Mode(Enum):
    PAGE = auto()
    """A page of its own, with the trace, the lists of steps and the bill below it."""
    LESSON = auto()
    """One of several in a lesson. It offers no run that would give away an exercise."""
    EMBED = auto()
    """Alone in a frame on another site."""
    STAGE = auto()
    """In a room: the instrument and its lab. Its questions are polls, so it shows none."""
    PREVIEW = auto()
    """In the studio: as in a room, with the questions."""
    CHALLENGE = auto()
    """The lab with goals to meet. It offers no other run, since the fix is the answer."""

    @property
    def is_compact(self) -> bool:
        return self in (Mode.LESSON, Mode.EMBED)

    @property
    def asks_questions(self) -> bool:
        return self not in (Mode.STAGE, Mode.CHALLENGE)

    @property
    def has_briefing(self) -> bool:
        """Elsewhere a lesson, a brief or an instructor says what to watch for."""
        return self in (Mode.PAGE, Mode.EMBED, Mode.PREVIEW)

    @property
    def offers_cases(self) -> bool:
        """A lesson's text and a challenge's goals are written for one case."""
        return self not in (Mode.LESSON, Mode.CHALLENGE)

    @property
    def offers_editor(self) -> bool:
        """The link would take a student out of a room, or of another site's frame."""
        return self in (Mode.PAGE, Mode.LESSON, Mode.PREVIEW)

    @property
    def may_hide_transcript(self) -> bool:
        """It is folded away or below the fold, so the last caption gives the verdict too."""
        return self in (Mode.STAGE, Mode.PREVIEW)

    @property
    def has_timeline(self) -> bool:
        return self in (Mode.PAGE, Mode.CHALLENGE)
