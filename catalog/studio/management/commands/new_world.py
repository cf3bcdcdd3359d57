from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.urls import reverse

from catalog.content.command import ScenarioCommand
from catalog.content.library import library
from catalog.studio import starter
from catalog.studio.management import new_files
from simulator.scenario.loader import world_files


class Command(ScenarioCommand):
    help = "Write a short world that every general pattern can run in, in the folder worlds/."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="its name, such as room-booking")

    def handle(self, *args: Any, **options: Any) -> None:
        name = new_files.slug_of(options["name"])
        for taken, path in world_files(library().folders[::-1]).items():
            if taken.lower() == name.lower():
                raise CommandError(f"the name '{taken}' is taken by {path}; choose another name")
        text, url = starter.world(new_files.title_of(name)), reverse("play", args=[f"react@{name}"])
        self.stdout.write(new_files.write(f"worlds/{name}.yaml", text, url))
        self.stdout.write(f"The patterns are compared at {reverse('compare-task', args=[name])}.")
