import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from catalog.content.command import ScenarioCommand
from catalog.content.library import library
from catalog.publish.export import ExportError, export_site
from simulator.lessons.course import course, course_problems
from simulator.metering.figures import counted


class Command(ScenarioCommand):
    help = "Write the catalog, the comparison and the lessons as static files."
    reported = 0

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, metavar="DIR", help="new, empty, or an export")

    def handle(self, *args: Any, **options: Any) -> None:
        folder = options["folder"]
        problems = [problem for entry in library().entries() for problem in entry.load_problems]
        problems += [problem for each in course(library()).broken.values() for problem in each]
        problems += course_problems(library())
        if problems:
            self.stderr.write("\n".join(map(str, problems)))
            raise CommandError("nothing was written; mend those files first")
        try:
            count, dead = export_site(folder, self.progress, min((os.cpu_count() or 1) - 1, 3))
        except ExportError as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(
                f"cannot write {error.filename or folder}: {error.strerror}"
            ) from None
        for address in dead:
            self.stderr.write(f"warning: a page links to {address}, which does not exist")
        self.stdout.write(f"Wrote {counted(count, 'file')}. Open {folder / 'index.html'}")

    def progress(self, done: int, found: int) -> None:
        if done >= self.reported + 50 or done == found:
            self.reported = done
            self.stdout.write(f"{done} of the {found} files found so far")
            self.stdout.flush()
