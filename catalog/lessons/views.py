"""The course, a lesson, a challenge, the glossary and the handout."""

from itertools import chain

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from catalog.content.library import library
from catalog.core.errors import NotFound, Unplayable
from catalog.core.page_cache import cacheable, mark_cacheable, mark_private
from catalog.course import answers
from catalog.lessons import days, sections
from catalog.lessons.editions import earlier_editions
from catalog.lessons.glossary import Glossary
from catalog.lessons.meters import goal_meters
from catalog.lessons.outline import outline
from catalog.lessons.plan import parts_of
from catalog.lessons.writing import Writer
from catalog.player.lab.query import LabQuery, Rules, read_query
from catalog.player.mode import Mode
from catalog.player.url import PlayerURL
from catalog.player.views import is_static, respond
from simulator.lessons.challenge import fixed_settings, withdrawn_models
from simulator.lessons.course import Course, course, course_problems
from simulator.lessons.days import PlannedDay, mark_day
from simulator.lessons.files import PARTS, Challenge, Section
from simulator.lessons.length import minutes
from simulator.lessons.lesson import Lesson
from simulator.lessons.parts import challenge_parts
from simulator.playback.replay import Replay
from simulator.scenario.problems import quoted

NOT_YET_DUE = "hidden for now, because this challenge is set as homework that is not yet due."


@require_safe
@cacheable
def index(request: HttpRequest) -> HttpResponse:
    whole, static = course(library()), is_static(request)
    core = whole.core
    challenges = [
        {
            **sections.challenge(Writer(each), s.challenge),
            "key": sections.task_key(each, s),
            "optional": s.is_optional or each not in core,
        }
        for each in whole.for_students
        for s in each.file.sections
        if s.challenge
    ]
    context = {
        "lessons": [_listed(each, static) for each in core],
        "optional": [_listed(each, static) for each in whole.optional],
        "tours": [_listed(each, static) for each in whole.tours],
        "guides": answers.plans(request),
        "challenges": challenges,
        "problems": [*course_problems(library()), *chain(*whole.broken.values())],
    }
    return render(request, "lessons/index.html", context)


@require_safe
@vary_on_headers("HX-Request")
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    whole = course(library())
    found = _find(request, whole, slug)
    writer = Writer(found, Glossary(whole.terms))
    count = len(found.file.sections)
    parts = [sections.section(writer, number, request.GET) for number in range(1, count + 1)]
    if "HX-Request" in request.headers:
        for part in parts:
            if "hunt" in part and part["hunt"]["answered"]:
                return _kept(found, render(request, "lessons/hunt.html", {"section": part, **part}))
    for part in parts:
        if play := part.get("play"):
            context = sections.player(found, play, part["number"], static=is_static(request))
            part["player"] = mark_safe(render_to_string("player/player.html", context, request))
    optional = [*whole.optional, *whole.tours]
    order = optional if found in optional else whole.core
    place = order.index(found) + 1 if found in order else 0
    introduction, first_player, rest = sections.split_opening(parts)
    page = {
        "lesson": found,
        "outline": outline(found),
        "introduction": introduction,
        "first_player": first_player,
        "sections": rest,
        "answered": [part["number"] for part in parts if part.get("hunt", {}).get("answered")],
        "keys": sections.task_keys(found, static=is_static(request)),
        "editions": earlier_editions(found, static=is_static(request)),
        "place": place,
        "lessons": order,
        "is_optional": found in optional,
        "has_optional": bool(optional),
        "before": order[place - 2] if place > 1 else None,
        "after": order[place] if 0 < place < len(order) else None,
    }
    return _kept(found, render(request, "lessons/lesson.html", page))


@require_safe
def plan(request: HttpRequest, slug: str) -> HttpResponse:
    found = _find(request, course(library()), slug)
    context = {"lesson": found, "parts": parts_of(found)}
    return _kept(found, render(request, "lessons/plan.html", context))


@require_safe
def challenge(request: HttpRequest, slug: str, name: str, step: str = "") -> HttpResponse:
    found = _find(request, course(library()), slug)
    written = next((each for each in found.challenges if each.id == name), None)
    if written is None:
        back = [(found.file.title, reverse("lesson", args=[slug]))]
        raise NotFound(f"This lesson has no challenge called {quoted(name)}.", back)
    return play_challenge(request, found, written, step, found.days(written))


def play_challenge(
    request: HttpRequest,
    found: Lesson,
    written: Challenge,
    step: str,
    planned: tuple[PlannedDay, ...],
    folder: str = "",
    template: str = "lessons/challenge.html",
    **context: object,
) -> HttpResponse:
    """The challenge on those days. Homework plays it on a student's own, under its own folder.

    With no `step`, it opens at the end of a try, or else at step 0, where nothing is marked.
    """
    lab_query = read_settings(found, written, request.GET)
    settings, shown = lab_query.experiment.settings, sections.challenge(Writer(found), written)
    shown["href"] = folder or shown["href"]
    results = [mark_day(day, settings) for day in planned]
    opened = days.open_run(results, request.GET, shown["href"])
    day = opened.result.day
    played = day.play(opened.trial, settings)
    address = PlayerURL.read(played.scenario.slug, played.name, lab_query.changes, request.GET)
    number = 1 + [each.challenge for each in found.file.sections].index(written)
    parts = challenge_parts(found.file, number)
    view = address.view or ("" if "tabs" in parts else _familiar_view(found, number, played))
    address = address.but(base=shown["href"], lab="open", view=view)
    tried = bool(settings or opened.changes or address.side)
    if not lab_query.errors:
        tried = tried or step not in ("", "0") or "apply" in request.GET
        if not (step or tried):
            return redirect(str(address))
    more = {
        "lesson": found,
        "challenge": shown,
        "tried": tried,
        "without": [part for part in PARTS if part not in parts],
        "days": days.cards(results, opened, address),
        "goal_meters": goal_meters(day.goals, played),
        "chosen_day": dict(opened.changes).get("day"),
        "playing": day.title + (f" (trial {opened.trial + 1})" if day.trials[1:] else ""),
        "missed": sum(not result.passed for result in results),
        "key": sections.task_key(found, Section(challenge=written)),
        "number": number,
        "heading": shown["title"] or played.scenario.title,
        "lead": shown["text"] or played.scenario.summary,
    }
    return respond(
        request,
        played,
        lab_query,
        address.but(changes=(*address.changes, *opened.changes)),
        step or "end",
        template,
        more | context,
        mode=Mode.CHALLENGE,
    )


@require_safe
def glossary(request: HttpRequest) -> HttpResponse:
    return render(request, "lessons/glossary.html", {"terms": course(library()).terms.items()})


@require_safe
def handout(request: HttpRequest) -> HttpResponse:
    whole, only = course(library()), request.GET.get("lesson", "")
    if with_answers := request.GET.get("answers") == "on":
        answers.require_shown(request)
    withheld = answers.SetTasks(request).challenges if with_answers else set()
    optional = [*whole.optional, *whole.tours]
    # A static copy has no menu from which to choose an optional lesson.
    printed = [*whole.core, *optional] if is_static(request) else whole.core
    pages = []
    for each in [_find(request, whole, only)] if only else printed:
        writer, count = Writer(each), len(each.file.sections)
        parts = [sections.section(writer, number, QueryDict()) for number in range(1, count + 1)]
        for part, written in zip(parts, each.file.sections, strict=True):
            if written.challenge and f"{each.slug}/{written.challenge.id}" in withheld:
                part["challenge"] |= {"solution": [], "why": NOT_YET_DUE}
        tasks = [part for part in parts if part.keys() & {"question", "hunt", "challenge"}]
        pages.append((each, tasks, parts))
    context = {
        "pages": pages,
        "core": whole.core,
        "optional": optional,
        "only": only,
        "answers": with_answers,
    }
    response = render(request, "lessons/handout.html", context)
    return mark_private(response) if with_answers else response


def read_settings(found: Lesson, written: Challenge, query: QueryDict) -> LabQuery:
    start, rest = found.run_named(written.run).played, query.copy()
    for key in days.KEYS:
        rest.pop(key, None)
    fixed, withdrawn = fixed_settings(written, start), withdrawn_models(written, start)
    rules = Rules(fixed, written.controls, written.decisions, withdrawn)
    return read_query(rest, start.setup, rules)


def _familiar_view(found: Lesson, number: int, played: Replay) -> str:
    """The diagram in which the lesson last showed this scenario, before that section."""
    views = [
        play.view
        for play in (section.play for section in found.file.sections[:number])
        if play and found.run_named(play.run).played.scenario.slug == played.scenario.slug
    ]
    return next((view for view in reversed(views) if view in ("sequence", "cycle")), "")


def _kept(found: Lesson, response: HttpResponse) -> HttpResponse:
    """No cache may keep a teaching plan: Back would show it after it has been hidden."""
    return mark_private(response) if found.file.for_instructors else mark_cacheable(response)


def _listed(found: Lesson, static: bool) -> tuple[Lesson, list[str], list[list[str]], int]:
    keys = sections.task_keys(found, static=static)
    return found, keys, earlier_editions(found, static=static), minutes(found)


def _find(request: HttpRequest, whole: Course, slug: str) -> Lesson:
    if slug in whole.lessons:
        if whole.lessons[slug].file.for_instructors:
            answers.require_plan_shown(request, whole.lessons[slug])
        return whole.lessons[slug]
    if slug in whole.broken:
        raise Unplayable(whole.broken[slug])
    links = [(each.file.title, reverse("lesson", args=[each.slug])) for each in whole.for_students]
    if slug in whole.left_out:
        raise NotFound(f"{whole.left_out[slug].file.title} is not part of this course.", links)
    raise NotFound(f"There is no lesson called {quoted(slug)}.", links)
