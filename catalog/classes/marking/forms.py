"""What a marker types, and what is wrong with it."""

from dataclasses import asdict, replace
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from django import forms
from django.utils import timezone

from catalog.homework import rules, tasks
from catalog.homework.forms import LineField, QuestionField, moment
from catalog.homework.models import Homework, Task
from simulator.metering.figures import plain

_POLICY = ("partial_credit", "late_penalty", "late_daily_penalty")


class PointsField(forms.DecimalField):
    """A text box, because a number box turns the arrow keys and the wheel into changed marks."""

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
        errors = {
            "invalid": "Give a number, such as 7 or 7.5.",
            "max_decimal_places": "Points can have two decimal places.",
        }
        options = {"min_value": 0, "max_value": 2 * rules.MOST_POINTS} | options
        super().__init__(decimal_places=2, widget=widget, error_messages=errors, **options)

    def to_python(self, value: Any) -> Any:
        return super().to_python(value.replace(",", ".") if isinstance(value, str) else value)


class AssistantForm(forms.Form):
    name = LineField(max_length=rules.NAME_LENGTH, error_messages={"required": "Give their name."})


class MarkForm(forms.Form):
    """A written answer's mark, or with no `answer`, an override."""

    seen = forms.CharField(widget=forms.HiddenInput)
    """What `changes.version` was when the page was drawn."""
    answer = forms.IntegerField(required=False, widget=forms.HiddenInput)
    points = PointsField(required=False)
    is_excused = forms.BooleanField(required=False)
    comment = LineField(
        max_length=rules.COMMENT_LENGTH,
        required=False,
        widget=forms.TextInput({"list": "comments", "autocomplete": "off", "dir": "auto"}),
    )

    def __init__(self, worth: Decimal, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.worth = worth

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        points, is_answer = data.get("points"), data.get("answer") is not None
        if points is None:
            if is_answer and data.get("comment") and "points" in data:
                self.add_error("points", "Give the points too, or the comment cannot be saved.")
        elif data["is_excused"]:
            self.add_error("points", "Give points or excuse the student, but not both.")
        elif is_answer and points > self.worth:
            self.add_error("points", f"This question is worth at most {plain(self.worth)}.")
        elif points > 2 * self.worth:
            most = plain(2 * self.worth)
            self.add_error("points", f"With extra credit, this task can get at most {most}.")
        return data


class ExtensionForm(forms.Form):
    deadline = forms.CharField(required=False, widget=forms.TextInput({"type": "datetime-local"}))

    def __init__(self, homework: Homework, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.homework = homework

    def clean_deadline(self) -> datetime | None:
        if not (typed := self.cleaned_data["deadline"]):
            return None
        try:
            deadline = moment(typed, self.homework.zone)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        if deadline <= self.homework.deadline:
            raise forms.ValidationError("An extension must end after the class's deadline.")
        if deadline > timezone.now() + timedelta(days=rules.DAYS_AHEAD):
            raise forms.ValidationError(f"A deadline can be at most {rules.DAYS_AHEAD} days away.")
        return deadline


class PointsForm(forms.Form):
    """A homework's points, its rule for late work and its written questions."""

    partial_credit = forms.BooleanField(required=False)
    late_penalty = forms.IntegerField(min_value=0, max_value=100, required=False)
    late_daily_penalty = forms.IntegerField(min_value=0, max_value=100, required=False)
    new_question = QuestionField()

    def __init__(self, homework: Homework, data: Any, is_last_unused: bool) -> None:
        """Hand-ins know a task by its number, so only the last can be removed."""
        super().__init__(data, initial={name: getattr(homework, name) for name in _POLICY})
        self.tasks = homework.tasks
        for task in self.tasks:
            self.fields[f"points_{task.number}"] = PointsField(
                initial=plain(task.worth), min_value=Decimal("0.01"), max_value=rules.MOST_POINTS
            )
            if task.kind == "question":
                may_go = is_last_unused and 1 < task.number == len(self.tasks)
                field = QuestionField(initial=task.question, required=not may_go)
                self.fields[f"question_{task.number}"] = field

    def clean_new_question(self) -> str:
        if (text := str(self.cleaned_data["new_question"])) and len(self.tasks) >= rules.TASKS:
            raise forms.ValidationError(f"A homework can have {rules.TASKS} tasks.")
        return text

    def changes(self) -> dict[str, object]:
        """To the homework's fields."""
        data = self.cleaned_data
        found: list[Task] = []
        for task in self.tasks:
            points = float(data[f"points_{task.number}"])
            if task.kind != "question":
                found.append(replace(task, points=points))
            elif text := data[f"question_{task.number}"]:
                found.append(tasks.written_question(task.number, text, points))
        if data["new_question"]:
            found.append(tasks.written_question(len(found) + 1, data["new_question"]))
        policy = {name: data[name] or 0 for name in _POLICY}
        return policy | {"task_list": [asdict(task) for task in found]}
