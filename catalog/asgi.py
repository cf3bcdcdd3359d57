"""The application that Daphne serves."""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import AllowedHostsOriginValidator
from django.conf import settings
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "catalog.settings")
django_application = get_asgi_application()

from catalog import startup  # noqa: E402 (they need Django set up)
from catalog.classroom import routing as classroom  # noqa: E402
from catalog.core import connections  # noqa: E402
from catalog.course import answers  # noqa: E402
from catalog.homework import challenge_marking  # noqa: E402
from catalog.studio import routing as studio  # noqa: E402
from catalog.workshop.options import API_PREFIX  # noqa: E402

_SHARED_THREADS = {
    API_PREFIX: ThreadPoolExecutor(1, "run-api"),
    settings.STATIC_URL: ThreadPoolExecutor(1, "static-files"),
}
"""Django would start a thread for each of their many requests, only to close its response."""


async def pages(scope: Any, receive: Any, send: Any) -> None:
    shared = (each for start, each in _SHARED_THREADS.items() if scope["path"].startswith(start))
    async with ThreadSensitiveContext(executor=next(shared, None)):
        # Daphne takes a root path from a request's header, and `reverse` would put it in every link
        # of a page that is then cached for everyone. The site is served at the root only.
        await django_application(scope | {"root_path": ""}, receive, send)


connections.install()
startup.prepare()
challenge_marking.wake()
if settings.ANNOUNCE_AT_START and answers.others_can_reach():
    print(answers.announcement(), flush=True)
sockets = AllowedHostsOriginValidator(URLRouter([*classroom.urlpatterns, *studio.urlpatterns]))
application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
