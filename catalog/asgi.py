"""The application that Daphne serves."""

import os
from typing import Any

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


async def pages(scope: Any, receive: Any, send: Any) -> None:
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
