"""What an instructor and a student type, and what is wrong with it."""

import unicodedata
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.utils import timezone
from django.utils.text import normalize_newlines

from catalog.homework import rules, tasks
from catalog.homework.models import Homework, Task


class LineField(forms.CharField):
    """One line with something to read in it."""

    def to_python(self, value: object) -> str:
        line = " ".join(unicodedata.normalize("NFC", super().to_python(value) or "").split())
        kinds = {unicodedata.category(sign) for sign in line}
        if kinds & {"Cc", "Cs"}:
            raise forms.ValidationError("This has a control character in it. Type it again.")
        return line if kinds - {"Cf", "Zs"} else ""


class LinesField(forms.CharField):
    """A browser counts a line end as one character, and sends it as two."""

    def to_python(self, value: object) -> str:
        return normalize_newlines(super().to_python(value) or "")


class QuestionField(LinesField):
    def __init__(self, required: bool = False, initial: str = "") -> None:
        super().__init__(
            max_length=rules.QUESTION_LENGTH,
            required=required,
            initial=initial,
            widget=forms.Textarea({"rows": 2, "dir": "auto"}),
        )


@cache
def _zones() -> list[tuple[str, str]]:
    names = sorted(available_timezones() - {"localtime", "Factory"})
    return [("", "Choose…"), *((name, name.replace("_", " ")) for name in names)]


class DetailsForm(forms.Form):
    """All that can be changed after the homework has been set."""

    title = LineField(
        max_length=rules.TITLE_LENGTH, error_messages={"required": "Give it a title."}
    )
    note = LinesField(
        max_length=rules.NOTE_LENGTH, required=False, widget=forms.Textarea({"rows": 2})
    )
    deadline = forms.CharField(
        widget=forms.TextInput({"type": "datetime-local"}),
        error_messages={"required": "Give a date and a time."},
    )
    time_zone = forms.ChoiceField(
        choices=_zones, error_messages={"required": "Choose the deadline's time zone."}
    )

    kept_until: datetime | None = None
    """When the homework is deleted at the soonest, whatever its deadline."""

    @classmethod
    def showing(cls, homework: Homework) -> "DetailsForm":
        local = homework.deadline.astimezone(homework.zone).replace(tzinfo=None)
        deadline = local.isoformat(timespec="seconds" if local.second else "minutes")
        initial = {name: getattr(homework, name) for name in cls.base_fields}
        return cls(initial=initial | {"deadline": deadline})

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "deadline" in data and "time_zone" in data:
            try:
                data["deadline"] = moment(data["deadline"], ZoneInfo(data["time_zone"]))
                self.check_deadline(data["deadline"] - timezone.now())
            except ValueError as error:
                self.add_error("deadline", str(error))
        return data

    def check_deadline(self, from_now: timedelta) -> None:
        if from_now > timedelta(days=rules.DAYS_AHEAD):
            raise ValueError(f"A deadline can be at most {rules.DAYS_AHEAD} days away.")
        is_kept = self.kept_until and self.kept_until > timezone.now()
        if -from_now > timedelta(days=rules.DAYS_AHEAD + rules.MOST_DAYS_KEPT) and is_kept:
            raise ValueError("That is too long ago. Check the year.")
        if -from_now > timedelta(days=rules.DAYS_KEPT - 1) and not is_kept:
            raise ValueError(
                f"Homework is deleted {rules.DAYS_KEPT} days after its deadline, "
                "so that date would delete it."
            )


class SettingForm(DetailsForm):
    challenges = forms.MultipleChoiceField(required=False)
    exercises = forms.MultipleChoiceField(required=False)

    def __init__(self, *args: Any, in_class: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if in_class:  # elsewhere nobody could mark it
            self.fields["question"] = QuestionField()
        self.offered: dict[str, dict[str, Any]] = {
            "challenges": tasks.challenges(),
            "exercises": tasks.exercises(),
        }
        for kind, offered in self.offered.items():
            self.fields[kind] = forms.MultipleChoiceField(
                choices=[(name, name) for name in offered],
                required=False,
                error_messages={"invalid_choice": "“%(value)s” is no longer on this server."},
            )

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if data.get("challenges") == data.get("exercises") == [] and not data.get("question"):
            self.add_error("challenges", "Choose at least one challenge or exercise.")
        return data

    def check_deadline(self, from_now: timedelta) -> None:
        if from_now <= timedelta():
            raise ValueError("That time has already passed.")
        super().check_deadline(from_now)

    def chosen_tasks(self) -> list[Task]:
        """In the course's order."""
        chosen: list[Task] = []
        for kind, offered in self.offered.items():
            for name, content in offered.items():
                if name in self.cleaned_data[kind]:
                    about = name, content.title, tasks.fingerprint(content)
                    number, is_code = len(chosen) + 1, kind == "exercises"
                    chosen.append(Task(number, "exercise" if is_code else "challenge", *about))
        if question := self.cleaned_data.get("question"):
            chosen.append(tasks.written_question(len(chosen) + 1, question))
        return chosen


class StartForm(forms.Form):
    name = LineField(
        max_length=rules.NAME_LENGTH, error_messages={"required": "Give your name or number."}
    )
    remember = forms.BooleanField(required=False)
    separate = forms.BooleanField(required=False)
    """The student knows that somebody has started under this name."""


def moment(typed: str, zone: ZoneInfo) -> datetime:
    try:
        local = datetime.fromisoformat(typed)
        first, second = (local.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    except (ValueError, OverflowError):
        local = None
    if local is None or local.tzinfo or len(typed) < len("2027-01-15T17:00"):
        raise ValueError("Give a date and a time, such as 2027-01-15 17:00.")
    if first != second:
        what = "comes twice" if first < second else "is skipped"
        raise ValueError(f"The clocks change that night in {zone}, and that time {what}.")
    return first
