"""Serves runs to a program on this machine, for as long as a command needs them."""

import secrets
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from typing import Any

from simulator.programs.dispatch import RunAPI
from simulator.programs.endpoint import error_response
from simulator.programs.transport import MAX_BODY_BYTES, Request, Response, too_large
from simulator.providers.incoming import RequestRefused

_CHUNK = 65_536


class LoopbackServer(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self._runs: dict[str, RunAPI] = {}
        self._lock = threading.Lock()

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer's own looks up this machine's name

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a program may end at any time
            super().handle_error(request, client_address)

    def add(self, api: RunAPI) -> str:
        """Serve one more run, and give its address."""
        token = secrets.token_urlsafe(16)
        self._runs[token] = api
        return f"http://127.0.0.1:{self.server_address[1]}/runs/{token}"

    def answer(self, token: str, request: Request) -> Response:
        if token not in self._runs:
            return error_response(request, RequestRefused(404, "no_run", "There is no such run."))
        with self._lock:
            return self._runs[token].handle(request)


@contextmanager
def serving() -> Iterator[LoopbackServer]:
    with LoopbackServer() as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def environment(address: str) -> dict[str, str]:
    """The variables that point a program, and the SDKs in it, at the run with this address."""
    return {
        "LOOPWALK_RUN": address,
        "OPENAI_BASE_URL": f"{address}/v1",
        "OPENAI_API_KEY": "not-needed",
        "ANTHROPIC_BASE_URL": address,
        "ANTHROPIC_API_KEY": "not-needed",
    }


class _Handler(BaseHTTPRequestHandler):
    server: LoopbackServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        token, _, path = self.path.removeprefix("/runs/").partition("/")
        try:
            response = self.server.answer(token, Request(self.command, path, self._body()))
        except RequestRefused as refusal:
            response = error_response(Request(self.command, path), refusal)
        self.send_response(response.status)
        for name, value in (*response.headers, ("Content-Length", str(len(response.body)))):
            self.send_header(name, value)
        # An async SDK would keep the connection for the next run, whose event loop is another.
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(response.body)

    do_GET = do_PUT = do_PATCH = do_DELETE = do_POST

    def log_message(self, format: str, *args: Any) -> None:
        """The trace is the log."""

    def _body(self) -> bytes:
        stated = self.headers.get("Content-Length", "0")
        if "Transfer-Encoding" in self.headers or not stated.isdecimal() or len(stated) > 12:
            raise RequestRefused(411, "length_required", "Send the body with a Content-Length.")
        length = int(stated)
        if length <= MAX_BODY_BYTES:
            return self.rfile.read(length)
        # A client that is still sending would see a broken pipe, and not the refusal.
        while length and (chunk := self.rfile.read(min(length, _CHUNK))):
            length -= len(chunk)
        raise too_large()
