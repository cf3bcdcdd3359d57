import re
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.urls import reverse

from catalog.content.command import ScenarioCommand
from catalog.content.library import library
from catalog.core import paths
from catalog.studio import starter
from catalog.studio.sandbox import checks
from simulator.library import kind_of_file
from simulator.scenario.loader import SUFFIXES
from simulator.scenario.problems import quoted, unknown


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
        title = re.sub("[-_]+", " ", slug).strip()
        title = title[:1].upper() + title[1:] or slug
        text = _cut_from(options["pattern"], title) if options["pattern"] else starter.blank(title)
        folder = library().folders[-1]
        homeless = paths.INSTALLED and folder == paths.SCENARIOS  # an upgrade would delete it there
        path = (Path.cwd() if homeless else folder) / f"{slug}.yaml"
        try:
            with path.open("x", encoding="utf-8", newline="\n") as file:
                file.write(text)
        except OSError as error:
            raise CommandError(f"cannot write {path}: {error.strerror}") from None
        self.stdout.write(f"Wrote {path}")
        where = f"Set LOOPWALK_SCENARIOS to {path.parent}, serve" if homeless else "Serve"
        address = reverse("play", args=[slug])
        self.stdout.write(f"{where} the site and open {address}. It reloads when you save.")


def _free_slug(name: str) -> str:
    slug = name.rpartition(".")[0] if name.lower().endswith(SUFFIXES) else name
    if not re.fullmatch(r"\w[\w-]{0,63}", slug):
        raise CommandError(f"{quoted(name)} is no slug; use up to 64 letters, digits, '-' or '_'")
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
    text = starter.cut_from(entry.scenario, title)
    if checks.open_text(text, title, library().folders).scenario is None:
        return starter.source_of(entry.scenario)  # an anchor lay in what was cut, say
    return text
