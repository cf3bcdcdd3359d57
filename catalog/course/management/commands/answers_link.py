from argparse import ArgumentParser
from typing import Any

from catalog.content.command import ScenarioCommand
from catalog.course import answers


class Command(ScenarioCommand):
    help = "Print the instructor's secret link, which shows answers and sets homework."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "site",
            nargs="?",
            default="http://127.0.0.1:8000",
            metavar="SITE",
            help="the site's address (default: %(default)s)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(options["site"].rstrip("/") + answers.secret_link())
