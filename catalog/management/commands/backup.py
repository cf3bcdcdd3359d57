import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from catalog.core import paths
from catalog.core.backups import BackupError, back_up


class Command(BaseCommand):
    help = "Write all stored data and the secret key to one file. It is safe while serving."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--force", action="store_true", help="replace FILE if it exists")

    def handle(self, *args: Any, **options: Any) -> None:
        file: Path = options["file"].resolve()
        if file.parent == paths.data_folder() and file.name.startswith((paths.DATABASE, "secret-")):
            raise CommandError(f"{file} is one of the site's own files. Choose another name")
        if file.exists() and not (options["force"] and file.is_file()):
            raise CommandError(f"{file} exists. Choose another name, or replace it with --force")
        try:
            back_up(file)
        except (BackupError, OSError, DatabaseError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise CommandError(f"{file} was not written: {cause}") from None
        self.stdout.write(
            f"Wrote {file}. Keep it private: it holds students' work and the site's secret key."
        )
