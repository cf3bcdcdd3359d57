"""A page's address holds all of its state: the step, the experiment and what is open."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import quote, unquote, urlencode

from django.http import QueryDict
from django.urls import reverse

from simulator.providers import FORMATS

Changes = tuple[tuple[str, str], ...]

CHOICES = {
    "view": ("", "topology", "sequence", "code", "cycle"),
    "side": ("", "prompt"),
    "wire": ("", *FORMATS),
    "lab": ("", "open"),
}
PAGE_KEYS = (*CHOICES, "call", "per_day")


@dataclass(frozen=True)
class PlayerURL:
    slug: str
    run: str
    step: int | str = 0
    """A number, or "end"."""
    changes: Changes = ()
    view: str = ""
    side: str = ""
    wire: str = ""
    lab: str = ""
    call: str = ""
    per_day: str = ""
    section: str = "play"
    """The name of its route: "play" or "embed"."""
    base: str = ""
    """Where its steps are, if not under that route."""

    @classmethod
    def read(cls, slug: str, run: str, changes: Changes, query: QueryDict) -> "PlayerURL":
        state = {key: str(query.get(key, ""))[:40] for key in PAGE_KEYS}
        state |= {key: "" for key, allowed in CHOICES.items() if state[key] not in allowed}
        return cls(slug, run, 0, changes, **state)

    def but(self, **changed: Any) -> "PlayerURL":
        return type(self)(**(vars(self) | changed))

    def at(self, step: int | str) -> "PlayerURL":
        """At another step, where the inspector follows the step again."""
        return self.but(step=step, call="")

    @property
    def folder(self) -> str:
        return self.base or _folder(self.section, self.slug, self.run)

    @property
    def path(self) -> str:
        return f"{self.folder}{self.step}/"

    @property
    def open_panels(self) -> Changes:
        return tuple((key, value) for key in PAGE_KEYS if (value := getattr(self, key)))

    @property
    def experiment_query(self) -> str:
        return _query(self.changes)

    @property
    def unseeded_query(self) -> str:
        """The experiment, without the seed that makes it one trial among many."""
        return self.but(changes=tuple(p for p in self.changes if p[0] != "seed")).experiment_query

    @property
    def query(self) -> str:
        return _query((*self.changes, *self.open_panels))

    def __str__(self) -> str:
        return self.path + self.query


@lru_cache(maxsize=32)
def _query(pairs: Changes) -> str:
    return f"?{urlencode(pairs)}" if pairs else ""


@lru_cache(maxsize=1024)
def _folder(route: str, slug: str, run: str) -> str:
    """Cached, since a page has hundreds of links into a few runs."""
    # Rooms compare stored addresses as text, and those quote the punctuation that reverse leaves.
    return quote(unquote(reverse(route, args=[slug, run])), safe="/@")
