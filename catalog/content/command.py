"""What Loopwalk's management commands share."""

from typing import Any

from django.core.management import BaseCommand, CommandError

from catalog.content.library import library


class ScenarioCommand(BaseCommand):
    requires_system_checks = ()

    def execute(self, *args: Any, **options: Any) -> Any:
        for folder in library().folders:
            if not folder.is_dir():
                raise CommandError(f"LOOPWALK_SCENARIOS names {folder}, which is not a folder")
        return super().execute(*args, **options)
