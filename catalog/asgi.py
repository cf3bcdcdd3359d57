"""The application that Daphne serves."""

import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import AllowedHostsOriginValidator
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "catalog.settings")
django.setup(set_prefix=False)

from catalog import startup  # noqa: E402 (they need Django set up)
from catalog.classroom import routing as classroom  # noqa: E402
from catalog.core import connections  # noqa: E402
from catalog.core.page_cache import CachedPagesFirst  # noqa: E402
from catalog.course import answers  # noqa: E402
from catalog.homework import challenge_marking  # noqa: E402
from catalog.homework.arrivals import TimeHandIns  # noqa: E402
from catalog.studio import routing as studio  # noqa: E402
from catalog.trials.pool import pool  # noqa: E402
from catalog.workshop.api import RunsFirst  # noqa: E402

connections.install()
startup.prepare()
pool().warm()
challenge_marking.wake()
if settings.ANNOUNCE_AT_START and answers.others_can_reach():
    print(answers.announcement(), flush=True)
sockets = AllowedHostsOriginValidator(URLRouter([*classroom.urlpatterns, *studio.urlpatterns]))
pages = TimeHandIns(RunsFirst(CachedPagesFirst()))
application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
