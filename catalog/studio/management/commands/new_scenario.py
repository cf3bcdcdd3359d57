from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.urls import reverse

from catalog.content.command import ScenarioCommand
from catalog.content.library import library
from catalog.studio import starter
from catalog.studio.management import new_files
from catalog.studio.sandbox import checks
from simulator.library.files import kind_of_file
from simulator.scenario.problems import unknown


class Command(ScenarioCommand):
    help = "Write a short scenario that already runs, in LOOPWALK_SCENARIOS or else in scenarios/."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="its slug, such as lost-parcel")
        parser.add_argument(
            "--from",
            dest="pattern",
            metavar="PATTERN",
            help="start with this one's agents and runs",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        slug = _free_slug(options["name"])
        title = new_files.title_of(slug)
        text = _cut_from(options["pattern"], title) if options["pattern"] else starter.blank(title)
        self.stdout.write(new_files.write(f"{slug}.yaml", text, reverse("play", args=[slug])))


def _free_slug(name: str) -> str:
    slug = new_files.slug_of(name)
    if kind_of_file((), slug.lower()) != "scenario" or slug.lower() == "course":
        raise CommandError(f"{slug}.yaml is another kind of file; choose another name")
    for taken in library().slugs():
        if taken.lower() == slug.lower() and (entry := library().get(taken)):
            raise CommandError(f"the slug '{taken}' is taken by {entry.path}; choose another name")
    return slug


def _cut_from(slug: str, title: str) -> str:
    entry = library().get(slug)
    if entry is None:
        raise CommandError(unknown("pattern", slug, library().slugs()))
    if entry.scenario is None:
        raise CommandError(f"'{slug}' cannot be loaded: {entry.problems[0]}")
    if entry.scenario.program:
        raise CommandError(f"'{slug}' is a program in a world; start a world with new_world")
    text = starter.cut_from(entry.scenario, title)
    if checks.open_text(text, title, library().folders).entry.scenario is None:
        return starter.source_of(entry.scenario)  # an anchor lay in what was cut, say
    return text
