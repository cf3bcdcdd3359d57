from daphne.management.commands.runserver import Command as DaphneCommand
from django.conf import settings

from catalog import startup
from catalog.core.network import is_loopback


class Command(DaphneCommand):  # type: ignore[misc]
    def check_migrations(self) -> None:
        """Applies them, where Django would tell the user to."""
        settings.LOCAL = settings.LOCAL and is_loopback(self.addr)
        startup.prepare()
