"""What a page may tell a visitor of the course's files."""

from collections.abc import Sequence

from django.http import HttpRequest

from catalog.course import answers
from simulator.scenario.problems import Problem


def for_visitor(request: HttpRequest, problems: Sequence[Problem]) -> Sequence[Problem]:
    if answers.may_read_files(request):
        return problems
    return [answers.redacted(each) for each in problems]
