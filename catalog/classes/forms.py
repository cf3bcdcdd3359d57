"""What an instructor gives to make a class, to change its roster and to copy it."""

from collections.abc import Sequence
from typing import Any

from django import forms

from catalog.classes.listings import name_of
from catalog.classes.rosters import read_roster
from catalog.core.errors import Refusal
from catalog.homework.forms import LineField
from catalog.homework.rules import TITLE_LENGTH


class TitleForm(forms.Form):
    title = LineField(max_length=TITLE_LENGTH, error_messages={"required": "Give it a title."})


class RosterForm(forms.Form):
    """Once it is valid, `roster` is a Roster."""

    roster = forms.FileField(required=False, error_messages={"empty": "That file is empty."})
    pasted = forms.CharField(
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 4, "placeholder": "Ada Lovelace, 00123456, ada@example.edu"}
        ),
    )
    only_add = forms.BooleanField(required=False)
    is_checked = forms.BooleanField(required=False)

    names_to_check: Sequence[str] = ()

    def is_ready(self) -> bool:
        """A list with no headings is shown back first: no rule tells each heading from a name."""
        if not self.is_valid():
            return False
        roster = self.cleaned_data["roster"]
        if roster.headings or len(roster.listings) == 1 or self.cleaned_data["is_checked"]:
            return True
        self.names_to_check = [*map(name_of, roster.listings)]
        if self.files:  # a page cannot choose the file again
            lines = (", ".join(listing.values()) for listing in roster.listings)
            self.data = dict(self.data.items(), pasted="\n".join(lines))
        return False

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.has_error("roster") or self.has_error("pasted"):
            return data
        file, pasted = data["roster"], data["pasted"]
        if bool(file) == bool(pasted.strip()):
            self.add_error(
                "roster", f"Choose a file or paste a list{', not both' if file else ''}."
            )
            return data
        try:
            data["roster"] = read_roster(file.read() if file else pasted.encode(errors="replace"))
        except Refusal as refusal:
            self.add_error("roster" if file else "pasted", str(refusal))
        return data


class NewClassForm(TitleForm, RosterForm):
    pass


class NextTermForm(TitleForm):
    first_due = forms.DateField(
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}),
        error_messages=dict.fromkeys(("required", "invalid"), "Give a day, such as 2027-09-20."),
    )
