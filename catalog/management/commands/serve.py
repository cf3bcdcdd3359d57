import ipaddress
import re
import socket
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from channels.routing import get_default_application
from daphne.server import Server
from django.conf import settings
from django.core.management import CommandError
from django.urls import reverse

from catalog.content.command import ScenarioCommand
from catalog.content.library import library
from catalog.core import paths
from catalog.core.network import is_loopback, lan_addresses
from catalog.course import answers
from catalog.real_model import access
from catalog.real_model import options as real_model_options
from simulator.lessons.course import course_problems

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
BACKLOG = 1024
"""Twisted's own is 50, and a whole hall reconnects at once after a restart."""
DEFAULT_PORTS = range(8000, 8020)


class Command(ScenarioCommand):
    help = "Serve the site through Daphne, on loopback unless --lan is given."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, help="default: the one that it had last time")
        parser.add_argument(
            "--lan",
            nargs="?",
            const="",
            metavar="ADDRESS",
            help="also serve phones on the local network, at ADDRESS (default: this machine's)",
        )
        real_model_options.add_arguments(parser, can_record=False)

    def handle(self, *args: Any, **options: Any) -> None:
        with real_model_options.real_model(options) as model:
            settings.REAL_MODEL = model
            self._serve(options)
            if model:
                self.stdout.write(model.spending)

    def _serve(self, options: dict[str, Any]) -> None:
        port, host = options["port"], LOOPBACK if options["lan"] is None else EVERYWHERE
        if port is not None and not 0 <= port <= 65535:
            raise CommandError(f"--port must be from 0 to 65535, not {port}")
        usual = _kept_port()
        if port is None:
            if not usual and (paths.data_folder() / paths.DATABASE).exists():
                usual = DEFAULT_PORTS[0]  # it has been used, most likely there
            choices = [usual, *DEFAULT_PORTS] if usual else DEFAULT_PORTS
            port = next((each for each in choices if _unused(host, each)), 0)
        shared = [] if options["lan"] is None else _share(options["lan"])

        settings.ANNOUNCE_AT_START = False
        application = get_default_application()  # only now, because it reads the allowed hosts

        for entry in library().entries():
            for problem in entry.problems:
                self.stderr.write(str(problem))
        for problem in course_problems(library()):
            self.stderr.write(str(problem))

        def announce() -> None:
            for _, bound in server.listening_addresses:
                moved = _keep_port(bound, usual, options["port"])
                self.stdout.write(f"Loopwalk is at http://{LOOPBACK}:{bound}/  (Ctrl+C stops it)")
                if shared:
                    join = reverse("join").removesuffix("/")
                    self.stdout.write(f"Phones on this network: http://{shared[0]}:{bound}{join}")
                if shared[1:]:
                    others = " or ".join(shared[1:])
                    self.stdout.write(f"If they cannot reach that, give --lan {others}")
                if moved:
                    self.stdout.write(moved)
                if model := access.served():
                    whom = "whoever is at this machine" if settings.LOCAL else "the instructor"
                    limit = f"{model.most_tokens:,} tokens"
                    self.stdout.write(f"{model.model} is offered to {whom}, for up to {limit}.")
                if answers.others_can_reach() or (model and not settings.LOCAL):
                    self.stdout.write(answers.announcement(bound))
                elif answers.are_hidden():
                    self.stdout.write("Answers are hidden. The answers_link command opens them.")
                self.stdout.flush()

        endpoints = [f"tcp:port={port}:interface={host}:backlog={BACKLOG}"]
        server = Server(application, endpoints=endpoints, ready_callable=announce, verbosity=0)
        server.run()
        if server.abort_start or not server.listening_addresses:
            raise CommandError(f"port {port} is in use or not allowed; choose another with --port")


def _keep_port(port: int, usual: int | None, asked: int | None) -> str:
    """A browser keeps what it saves under the site's port. Gives what to say if that changed."""
    if asked == 0:
        return ""
    with suppress(OSError):  # a full disk must not stop the start
        _port_file().write_text(f"{asked or usual or port}\n", "utf-8")
    if usual in (None, port):
        return ""
    cause = f"Last time the port was {usual}" if asked else f"Port {usual} is busy"
    return (
        f"{cause}. The drafts, code and progress that browsers saved at port {usual} do not show "
        f"at port {port}. They are not lost: serve on port {usual} to see them."
    )


def _port_file() -> Path:
    return paths.data_folder() / "port"


def _kept_port() -> int | None:
    with suppress(OSError, ValueError):
        if 0 < (port := int(_port_file().read_text("utf-8"))) <= 65535:
            return port
    return None


def _share(chosen: str) -> list[str]:
    """Lets in this machine's addresses, and gives them with the one for QR codes first."""
    if chosen and (is_loopback(chosen) or not _is_host(chosen)):
        raise CommandError(f"--lan needs an IPv4 address or a name that phones reach, not {chosen}")
    own = lan_addresses()
    if not chosen and not own:
        raise CommandError("--lan found no network. Join one, or give an address: --lan ADDRESS")
    shared = [chosen.lower()] if chosen else own
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *shared, *own]
    settings.LAN_ADDRESS, settings.LOCAL = shared[0], False
    return shared


def _is_host(text: str) -> bool:
    try:
        return not ipaddress.IPv4Address(text).is_unspecified
    except ValueError:
        return bool(re.fullmatch(r"(?=.*[a-z])[a-z0-9-]+(\.[a-z0-9-]+)*", text.lower()))


def _unused(host: str, port: int) -> bool:
    try:
        socket.create_server((host, port)).close()
    except OSError:
        return False
    return True
