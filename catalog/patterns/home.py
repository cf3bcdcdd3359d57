"""The home page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from catalog.content.library import library
from catalog.core.page_cache import cacheable
from catalog.patterns.cards import CatalogCard
from catalog.patterns.contents import Contents, load_contents
from catalog.patterns.showcase import showcase
from simulator.lessons.course import course

MOST_CORE = 8


@require_safe
@cacheable
def home(request: HttpRequest) -> HttpResponse:
    contents = load_contents()
    core, whole = _core(contents), course(library())
    context = {
        "showcase": showcase(core, contents.guide),
        "lessons": whole.core or whole.for_students,
        "core": core,
        "patterns": contents.patterns,
        "families": contents.families(),
        "problems": contents.problems,
    }
    return render(request, "patterns/home.html", context)


def _core(contents: Contents) -> list[CatalogCard]:
    """The guide's choice, made up from the other patterns where a course has left some out."""
    if len(contents.patterns) <= MOST_CORE or not contents.guide:
        return contents.patterns[:MOST_CORE]
    places = {slug: place for place, slug in enumerate(contents.guide.core)}
    ranked = sorted(contents.patterns, key=lambda c: places.get(c.scenario.slug, len(places)))
    return ranked[:MOST_CORE]
