"""A data folder keeps its port, since browsers keep their storage under it."""

import socket

from tests.classroom.people import free_port
from tests.server import serving_small


def test_a_data_folder_keeps_its_port_and_says_when_it_cannot(tmp_path):
    port = free_port()
    with serving_small(tmp_path, "--port", str(port)) as first:
        pass
    with (
        socket.create_server(("127.0.0.1", port)),
        serving_small(tmp_path, any_port=False) as moved,
    ):
        assert moved.url != first.url
        assert (tmp_path / "port").read_text() == f"{port}\n"
        said = moved.stdout.readline()
        assert f"Port {port} is busy" in said and "not lost" in said
    with serving_small(tmp_path, any_port=False) as back:
        assert back.url == first.url
