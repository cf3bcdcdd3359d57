"""The pages under docs/, served in the site."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from catalog.content.links import within_course
from catalog.content.markdown import as_html
from catalog.core import paths
from catalog.core.errors import Missing

PARTS = {
    "For learners": (
        "player", "workshop", "your-work", "compare", "trials", "harness", "figures", "models",
        "token-counts", "own-agent", "recordings",
    ),
    "For instructors": ("classroom", "homework", "course", "publishing"),
    "For authors": (
        "authoring", "scenario-format", "worlds", "lesson-format", "exercise-format", "python-api",
    ),
    "For operators": ("running", "deployment", "load", "speed", "architecture"),
}  # fmt: skip
"""The manual's pages, by who reads them."""


@require_safe
def read(request: HttpRequest, name: str = "player") -> HttpResponse:
    texts = {p.stem: p.read_text(encoding="utf-8") for p in sorted(paths.DOCS.glob("*.md"))}
    titles = {stem: text.partition("\n")[0].removeprefix("# ") for stem, text in texts.items()}
    links = sorted((title, reverse("manual", args=[stem])) for stem, title in titles.items())
    if name not in texts:
        raise Missing("The manual has no such page.", links)
    html = as_html(texts[name], _relink)
    parts = [
        (reader, [(titles[stem], reverse("manual", args=[stem])) for stem in stems])
        for reader, stems in PARTS.items()
    ]
    context = {"title": titles[name], "html": html, "parts": parts}
    return render(request, "site/manual.html", context)


def _relink(href: str) -> str:
    """A link to another page's file goes to that page."""
    href = re.sub(r"^([\w-]+)\.md", lambda found: reverse("manual", args=[found[1]]), href)
    return within_course(href)
