from collections.abc import Sequence

from django import template

from catalog.course import answers
from simulator.scenario.problems import Problem

register = template.Library()


@register.simple_tag(takes_context=True)
def may_read_files(context: template.Context) -> bool:
    request = context.get("request")
    return request is not None and answers.may_read_files(request)


@register.simple_tag(takes_context=True)
def for_visitor(context: template.Context, problems: Sequence[Problem]) -> Sequence[Problem]:
    return problems if may_read_files(context) else [answers.redacted(each) for each in problems]
