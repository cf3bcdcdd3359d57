"""What a room can show in place of its run for a while: a race, or a challenge to work on."""

from typing import Any

from django.http import QueryDict
from django.template.loader import render_to_string
from django.urls import reverse

from catalog.classroom import location
from catalog.content.library import library
from catalog.content.markdown import as_label
from catalog.content.races import choice, race_url, read_race
from catalog.core.errors import Refusal
from catalog.core.routes import route_of
from catalog.player.lesson_urls import address_of
from catalog.player.url import PlayerURL
from simulator.lessons.brief import goals_in_words, needed
from simulator.lessons.course import course
from simulator.lessons.files import Challenge
from simulator.lessons.lesson import Lesson
from simulator.scenario.problems import quoted

Detour = dict[str, Any]


def resolve(text: str) -> Detour | None:
    """None, if the address is of neither."""
    path, query = location.split(text)
    route, arguments = route_of(path)
    if route == "race":
        return _race(query)
    if route == "challenge":
        return _challenge(arguments["slug"], arguments["name"])
    return None


def _race(query: QueryDict) -> Detour:
    with location.refusing():
        race, basis = read_race(query), choice(query, "basis", ["written", "like"])
    if race.error:
        raise Refusal(race.error, code="address")
    return {
        "kind": "race",
        "address": race_url(race.keys, race.model) + ("&basis=like" if basis == "like" else ""),
        "run": str(PlayerURL(race.runs[0][0].slug, race.runs[0][1])),
        "started": query.get("at") != "0",
    }


def _challenge(slug: str, name: str) -> Detour:
    lesson = course(library()).lessons.get(slug)
    for challenge in lesson.challenges if lesson else ():
        if lesson and challenge.id == name:
            return {
                "kind": "challenge",
                "address": reverse("challenge", args=[slug, name]),
                "run": str(address_of(lesson.run_named(challenge.run))),
                "title": challenge.title,
                "html": _brief(lesson, challenge),
            }
    raise Refusal(f"There is no challenge called {quoted(name)} in {quoted(slug)}.", code="address")


def _brief(lesson: Lesson, challenge: Challenge) -> str:
    context = {
        "text": as_label(lesson.fill(challenge.text)),
        "challenge": {"assumes": as_label(lesson.fill(challenge.assumes))},
        "days": [(day.title, goals_in_words(day), needed(day)) for day in lesson.days(challenge)],
    }
    return render_to_string("classroom/brief.html", context)
