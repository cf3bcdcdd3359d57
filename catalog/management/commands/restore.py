import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from catalog.core import paths
from catalog.core.backups import BackupError, restore


class Command(BaseCommand):
    help = "Load a backup into a site that holds no data yet. Start the server afterwards."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="made by the backup command")

    def handle(self, *args: Any, **options: Any) -> None:
        file = options["file"]
        try:
            key = restore(file)
        except (BackupError, OSError, DatabaseError) as error:
            cause = getattr(error, "strerror", None) or error
            raise CommandError(f"{file} was not restored: {cause}") from None
        self.stdout.write(f"Restored {file}.")
        if (os.environ.get("LOOPWALK_SECRET_KEY") or key) != key:
            self.stdout.write(
                "LOOPWALK_SECRET_KEY is not the backup's key, so the instructor's link differs. "
                f"The backup's key is in {paths.data_folder() / 'secret-key'}."
            )
