"""The templates' environment. It gathers every app's helpers, so no app imports another's."""

from datetime import datetime, tzinfo
from typing import Any

from django.http import HttpRequest
from django.template import defaultfilters
from django.templatetags.static import static
from django.urls import reverse
from django.utils import dateformat, timezone
from django.utils.timesince import timeuntil
from jinja2 import Environment

from catalog.content.library import library
from catalog.content.links import within_course
from catalog.content.markdown import as_label
from catalog.course import answers
from catalog.course.template_helpers import for_visitor
from catalog.lessons.template_helpers import family_tours
from catalog.player import template_helpers as player
from catalog.player.mode import Mode
from catalog.player.views import is_static
from catalog.studio import template_helpers as studio
from catalog.trials import picture, records, tasks
from catalog.workshop.template_helpers import edit_and_run_url, workshop_exercises
from simulator.lessons.challenge import marked_at_a_glance
from simulator.metering import figures


def environment(**options: Any) -> Environment:
    env = Environment(**options)
    env.globals.update(
        # For what is drawn with no request, such as the page of error 500.
        request=None,
        course_title="",
        static_copy=False,
        Mode=Mode,
        answers_shown=answers.shown,
        as_label=as_label,
        changes=player.changes,
        cue=player.cue,
        edit_and_run_url=edit_and_run_url,
        family_tours=family_tours,
        for_visitor=for_visitor,
        link=player.link,
        may_be_instructor=answers.may_be_instructor,
        may_read_files=answers.may_read_files,
        outcome_bar=picture.outcome_bar,
        picture_rows=picture.picture_rows,
        static=static,
        trial_count=records.trial_count,
        url=reverse,
        watched=studio.watched,
        wins_of=tasks.wins_of,
        within_course=within_course,
        workshop_exercises=workshop_exercises,
    )
    env.filters.update(
        at_a_glance=marked_at_a_glance,
        capfirst=defaultfilters.capfirst,
        comparison_address=studio.comparison_address,
        counted=figures.counted,
        date=_date,
        dollars=figures.dollars,
        duration=figures.duration,
        exact_dollars=player.exact_dollars,
        exact_duration=figures.exact_duration,
        excerpts=studio.excerpts,
        floatformat=defaultfilters.floatformat,
        force_escape=defaultfilters.force_escape,
        grouped=player.grouped,
        is_studio_text=studio.is_studio_text,
        is_unshared_log=studio.is_unshared_log,
        json_script=defaultfilters.json_script,
        outcome=player.outcome,
        per_thousand=figures.per_thousand,
        percent=figures.percent,
        plain=figures.plain,
        pluralize=defaultfilters.pluralize,
        px=player.px,
        rough_dollars=figures.rough_dollars,
        slugify=defaultfilters.slugify,
        studio_address=studio.studio_address,
        timeuntil=timeuntil,
        totals_line=player.totals_line,
        truncatechars=defaultfilters.truncatechars,
        verdict=player.verdict,
        why_unjudged=player.why_unjudged,
    )
    return env


def site_context(request: HttpRequest) -> dict[str, Any]:
    """The context processor: what every page knows."""
    return {"course_title": library().course_file().title or "", "static_copy": is_static(request)}


def _date(moment: datetime, pattern: str, zone: tzinfo | None = None) -> str:
    """In that time zone, or else the request's."""
    return dateformat.format(timezone.localtime(moment, zone), pattern)
