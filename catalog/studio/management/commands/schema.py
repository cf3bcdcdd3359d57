from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from catalog.core import paths
from simulator.scenario.schema import schema_text

FILE = paths.STATIC / "scenario.schema.json"


class Command(BaseCommand):
    help = "Print the JSON Schema of a scenario file, for an editor."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        group = parser.add_mutually_exclusive_group()
        group.add_argument("--write", action="store_true", help=f"update static/{FILE.name}")
        group.add_argument("--check", action="store_true", help="exit 1 if that file is stale")

    def handle(self, *args: Any, **options: Any) -> None:
        text = schema_text()
        if options["write"]:
            FILE.write_text(text, encoding="utf-8", newline="\n")
            self.stdout.write(f"Wrote {FILE}")
        elif not options["check"]:
            self.stdout.write(text)
        elif not FILE.is_file() or FILE.read_text(encoding="utf-8") != text:
            raise CommandError(f"{FILE} is stale; run: python manage.py schema --write")
