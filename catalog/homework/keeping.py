"""Keeping a homework or a class longer, and reminding its instructor to."""

from datetime import UTC, date, datetime, time, timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from catalog.core.errors import Refusal
from catalog.homework import rules
from catalog.homework.models import Class, Expiry, Homework
from catalog.homework.serving import as_download


def chosen_end(request: HttpRequest, end: Expiry) -> datetime:
    """The last second of the day that was posted as `until`."""
    try:
        day = date.fromisoformat(request.POST.get("until", ""))
    except ValueError:
        raise Refusal("Give a day, such as 2028-06-30. Nothing was changed.") from None
    if not timezone.localdate(end.moment) <= day <= end.latest:
        raise Refusal(f"Choose a day from {end.earliest} to {end.latest}. Nothing was changed.")
    return max(end.moment, timezone.make_aware(datetime.combine(day, time(23, 59, 59))))


def reminder(request: HttpRequest, kept: Homework | Class, desk: str) -> HttpResponse:
    """A day for the instructor's calendar, since the site can send no mail. It has no secret."""
    ends = timezone.localdate(kept.expires)
    day = max(ends - timedelta(days=rules.DAYS_REMINDED), timezone.localdate())
    title = kept.title.translate({ord(sign): f"\\{sign}" for sign in "\\;,"})
    lines = [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//Loopwalk//EN",
        "BEGIN:VEVENT",
        f"UID:loopwalk-{kept.code}",
        f"DTSTAMP:{datetime.now(UTC):%Y%m%dT%H%M%SZ}",
        f"DTSTART;VALUE=DATE:{day:%Y%m%d}",
        f"SUMMARY:Loopwalk deletes “{title}” on {ends}",
        f"DESCRIPTION:Download its marks or keep it longer: {request.build_absolute_uri(desk)}",
        "END:VEVENT",
        "END:VCALENDAR",
    ]
    text = "".join(f"{_folded(line)}\r\n" for line in lines)
    return as_download(text, kept.title, "reminder.ics", "text/calendar")


def _folded(line: str) -> str:
    """A line may have 75 bytes, and a character can take four."""
    width = 74 if line.isascii() else 18
    return "\r\n ".join(line[start : start + width] for start in range(0, len(line), width))
