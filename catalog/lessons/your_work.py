"""The page that saves and loads what a browser holds. Its script does all of the work."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from catalog.core.page_cache import cacheable


@require_safe
@cacheable
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "lessons/your-work.html")
