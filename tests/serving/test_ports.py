"""A data folder keeps its port, since browsers keep their storage under it."""

import socket
import sys

from tests.classroom.people import free_port
from tests.server import serving

WITHOUT_A_PORT = "from catalog.cli import manage; manage(['manage.py', 'serve'])"


def test_a_data_folder_keeps_its_port_and_says_when_it_cannot(tmp_path):
    port, command = free_port(), [sys.executable, "-c", WITHOUT_A_PORT]
    with serving(tmp_path, "--port", str(port)) as first:
        pass
    with socket.create_server(("127.0.0.1", port)), serving(tmp_path, command=command) as moved:
        assert moved.url != first.url
        assert (tmp_path / "port").read_text() == f"{port}\n"
        said = moved.stdout.readline()
        assert f"Port {port} is busy" in said and "not lost" in said
    with serving(tmp_path, command=command) as back:
        assert back.url == first.url
