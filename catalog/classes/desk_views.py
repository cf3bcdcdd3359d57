"""Making a class, and its instructor's desk."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from catalog.classes.serving import served
from catalog.homework.auth import CLASS_INSTRUCTOR
from catalog.homework.models import Class


@require_http_methods(["GET", "HEAD", "POST"])
@served
def unlock(request: HttpRequest, klass: Class) -> HttpResponse:
    return CLASS_INSTRUCTOR.unlock(request, klass)


@require_safe
@served
@CLASS_INSTRUCTOR.required
def desk(request: HttpRequest, klass: Class) -> HttpResponse:
    return render(request, "classes/desk.html", {"klass": klass})
