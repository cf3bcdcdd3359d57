from datetime import date
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from catalog.core.paths import SCENARIOS
from simulator.metering.prices import PriceError, refresh


class Command(BaseCommand):
    help = "Update the prices and context windows in models.yaml from the genai-prices package."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        default = SCENARIOS / "models.yaml"
        parser.add_argument("file", nargs="?", type=Path, default=default, metavar="FILE")
        parser.add_argument(
            "--check", action="store_true", help="write nothing; exit 1 if a value would change"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path, check = options["file"], options["check"]
        try:
            changes = refresh(path, date.today(), write=not check)
        except PriceError as error:
            raise CommandError(str(error)) from None
        for change in changes:
            self.stdout.write(str(change))
        if check and changes:
            raise CommandError(f"{path} is out of date. Run refresh_models without --check.")
        self.stdout.write(f"{path} matches genai-prices.")
