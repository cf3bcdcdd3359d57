import os

import pytest
from asgiref.sync import async_to_sync
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from websockets.sync.client import connect

from catalog.studio import routing, watching
from tests.server import serving_small

pytestmark = pytest.mark.django_db(transaction=True)


@async_to_sync
async def first_news(origin):
    headers = [(b"host", b"localhost:8000"), (b"origin", origin)]
    socket = WebsocketCommunicator(URLRouter(routing.urlpatterns), "/ws/live/react/", headers)
    connected, _ = await socket.connect(timeout=30)
    news = await socket.receive_json_from(timeout=30) if connected else None
    await socket.disconnect(timeout=30)
    return news


def test_only_a_local_sites_own_pages_may_listen(settings):
    settings.LOCAL = True
    assert first_news(b"http://localhost:8000") == {"version": watching.version("react")}
    assert first_news(b"http://localhost:9000") is None
    settings.LOCAL = False
    assert first_news(b"http://localhost:8000") is None


def test_a_version_follows_the_file_and_its_world_alone(folder):
    (folder / "worlds").mkdir()
    versions = []
    for name in ("mine.yaml", "other.yaml", "worlds/shop.yaml"):
        (folder / name).write_text("task: Help")
        versions.append(watching.version("mine"))
    assert versions[0] == versions[1] != versions[2]


@pytest.mark.skipif(os.name == "nt", reason="on Windows, to terminate is to kill")
def test_the_server_stops_while_a_page_is_watching(tmp_path):
    folder = tmp_path / "scenarios"
    folder.mkdir()
    with serving_small(tmp_path, LOOPWALK_SCENARIOS=folder) as server:
        address = server.url.replace("http", "ws") + "/ws/live/mine/"
        with connect(address, origin=server.url, proxy=None) as page:
            before = page.recv(60)
            (folder / "mine.yaml").write_text("task: Help")
            assert page.recv(60) != before
            server.terminate()
            assert server.wait(60) == 0
        assert "Traceback" not in server.log.read_text()
