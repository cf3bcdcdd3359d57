"""The term's gradebook, and what a homework is worth."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from catalog.classes.marking.access import homework_of, marker_required
from catalog.classes.marking.forms import PointsForm
from catalog.classes.marking.table import gradebook_table
from catalog.classes.marking.term import term_marks
from catalog.classes.models import MarkChange
from catalog.classes.serving import served
from catalog.core.keys import see_other
from catalog.homework import auth, challenge_marking, starter_views
from catalog.homework.models import Class, HandIn, Homework
from catalog.homework.serving import shows_or_takes


@require_safe
@served
@marker_required
def gradebook(request: HttpRequest, klass: Class, assistant: str) -> HttpResponse:
    context = {"klass": klass, "assistant": assistant, "table": gradebook_table(term_marks(klass))}
    return render(request, "classes/marking/gradebook.html", context)


@shows_or_takes
@served
@auth.CLASS_INSTRUCTOR.required
def points(request: HttpRequest, klass: Class, homework_code: str) -> HttpResponse:
    homework = homework_of(klass, homework_code)
    last = len(homework.tasks)
    is_last_unused = not (
        HandIn.objects.filter(student__homework=homework, task_number=last).exists()
        or MarkChange.objects.filter(homework=homework, task_number=last).exists()
    )
    form = PointsForm(homework, request.POST if request.method == "POST" else None, is_last_unused)
    if form.is_valid():
        Homework.objects.filter(pk=homework.pk).update(**form.changes())
        challenge_marking.wake()
        return see_other("class-points", klass.code, homework_code, query="saved")
    context = {
        "klass": klass,
        "assistant": "",
        "homework": homework,
        "form": form,
        "to_play": None if form.errors else starter_views.to_play(homework),
    }
    return render(
        request, "classes/marking/points.html", context, status=400 if form.errors else 200
    )
