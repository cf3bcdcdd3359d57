"""A room's polls as CSV: a row for each choice of each round."""

import csv
import io
import re
from collections.abc import Iterator

from catalog.classroom.models import Poll, Room

COLUMNS = ("poll", "round", "asked", "address", "question", "choice", "text", "right", "votes")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_NUMBER_LIKE = re.compile(r"[\d\s.,:/%$eE-]*\d[\d\s.,:/%$-]*|true|false", re.IGNORECASE)
_PLAIN_NUMBER = re.compile(r"0|[1-9][0-9]{0,8}")


def as_text(typed: str) -> str:
    """Marked as text, if a spreadsheet would run it or rewrite it: =A1, 1/2, 007."""
    rewritten = _NUMBER_LIKE.fullmatch(typed) and not _PLAIN_NUMBER.fullmatch(typed)
    return f"'{typed}" if rewritten else without_formula(typed)


def without_formula(typed: str) -> str:
    """For a file that another program reads, in which 007 must stay 007."""
    return f"'{typed}" if _FORMULA.match(typed) else typed


def as_csv(room: Room) -> str:
    out = io.StringIO()
    out.write("\ufeff")  # without it, Excel does not read UTF-8
    # All is quoted, because some spreadsheets also split at a semicolon or a tab.
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows([COLUMNS, *_rows(room)])
    return out.getvalue()


def _rows(room: Room) -> Iterator[tuple[object, ...]]:
    polls = list(room.polls.all())
    for poll in polls:
        # The poll on screen keeps its secrets here too: the host's screen may be projected.
        live = poll.on_screen and not room.ended
        hides_votes = live and not polls[-1].shows_votes
        hides_answer = poll.right is None or (live and polls[-1].status != Poll.Status.REVEALED)
        asked = poll.asked.isoformat(timespec="seconds")
        about = (poll.number, poll.round, asked, poll.address, as_text(poll.question))
        for index, (text, votes) in enumerate(zip(poll.choices, poll.tally(), strict=True)):
            is_right = index in (poll.right, *poll.also_right)
            right = "" if hides_answer else "yes" if is_right else "no"
            yield (
                *about,
                chr(ord("A") + index),
                as_text(text),
                right,
                "" if hides_votes else votes,
            )
