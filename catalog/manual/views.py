"""The pages under docs/, served in the site."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from catalog.content.links import within_course
from catalog.content.markdown import as_html
from catalog.core import paths
from catalog.core.errors import NotFound

PARTS = {
    "For learners": (
        "player", "workshop", "your-work", "compare", "trials", "harness", "figures", "models",
        "token-counts", "programs", "stand-in", "own-agent", "real-model", "recordings",
    ),
    "For instructors": ("classroom", "homework", "classes", "course", "publishing"),
    "For authors": (
        "authoring", "scenario-format", "worlds", "lesson-format", "exercise-format", "python-api",
    ),
    "For operators": ("running", "deployment"),
}  # fmt: skip
"""The pages for users, by who reads them. Every other page is for developers."""


@require_safe
def read(request: HttpRequest, name: str = "player") -> HttpResponse:
    texts = {p.stem: p.read_text(encoding="utf-8") for p in sorted(paths.DOCS.rglob("*.md"))}
    titles = {stem: text.partition("\n")[0].removeprefix("# ") for stem, text in texts.items()}
    links = {stem: (title, reverse("manual", args=[stem])) for stem, title in titles.items()}
    parts = [(reader, [links.pop(stem) for stem in stems]) for reader, stems in PARTS.items()]
    if name not in texts:
        raise NotFound("The manual has no such page.", sorted(x for _, part in parts for x in part))
    parts.append(("For developers", sorted(links.values())))
    context = {"title": titles[name], "html": as_html(texts[name], _relink), "parts": parts}
    return render(request, "site/manual.html", context)


def _relink(href: str) -> str:
    """A link to a page's file goes to that page, whose address leaves out its folder."""
    if page := re.fullmatch(r"(?:dev/|\.\./)?([\w-]+)\.md(#.*)?", href):
        return reverse("manual", args=[page[1]]) + (page[2] or "")
    # The rest of the repository is not on the site.
    return "" if href.startswith("../") else within_course(href)
