"""Students who fetch what a browser does, and a class of them in a room."""

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from typing import Any
from urllib.parse import urlsplit

from classroom import address
from classroom_hall import Hall, fetch, until
from speed_browser import launched

_TRANSFERRED = """() => ["navigation", "resource"]
  .flatMap(kind => performance.getEntriesByType(kind))
  .filter(entry => entry.transferSize > 0).map(entry => entry.name)"""
FRAGMENT = {"HX-Request": "true", "Loopwalk-Player": "stage"}
Visit = list[list[str]]
"""The paths that were fetched on each connection. The page is the first."""


@dataclass(frozen=True)
class Answer:
    status: int
    headers: HTTPMessage
    body: bytes


def ask(
    connection: HTTPConnection,
    path: str,
    headers: Mapping[str, str] | None = None,
    body: bytes | None = None,
) -> Answer:
    """Follows redirects. While the server says that it is busy, waits and asks again."""
    origin = f"http://{connection.host}:{connection.port}"
    sent = {"Accept-Encoding": "gzip", "Origin": origin, **(headers or {})}
    while True:
        connection.request("GET" if body is None else "POST", path, body, sent)
        response = connection.getresponse()
        answer = Answer(response.status, response.headers, response.read())
        if "Loopwalk-Busy" in answer.headers:
            time.sleep(int(answer.headers["Retry-After"]))
        elif answer.status == 302:
            path = answer.headers["Location"]
        else:
            return answer


def get(
    site: str, path: str, headers: Mapping[str, str] | None = None, body: bytes | None = None
) -> Answer:
    """On a connection of its own. Anything but a 200 ends the benchmark."""
    with closing(HTTPConnection(site, timeout=120)) as connection:
        answer = ask(connection, path, headers, body)
    if answer.status != 200:
        raise SystemExit(f"{path} answered {answer.status}.")
    return answer


def form(file: bytes | None = None, **fields: str) -> tuple[dict[str, str], bytes]:
    """The headers and the body of a post from the studio's script."""
    parts = [(f'name="{name}"', value.encode()) for name, value in fields.items()]
    parts += [] if file is None else [('name="file"; filename="log.jsonl"', file)]
    body = b"".join(
        b"--cut\r\nContent-Disposition: form-data; %s\r\n\r\n%s\r\n" % (name.encode(), value)
        for name, value in parts
    )
    headers = {"Content-Type": "multipart/form-data; boundary=cut", "Accept": "application/json"}
    return headers | {"Accept-Encoding": "identity"}, body + b"--cut--\r\n"


def post_to_studio(site: str, file: bytes | None = None, **fields: str) -> Any:
    return json.loads(get(site, "/studio/", *form(file, **fields)).body)


def visits_in_chromium(site: str, path: str) -> tuple[Visit, Visit]:
    """What a real browser fetches from the server: on its first visit, and on a reload."""
    responses: list[dict[str, Any]] = []
    with launched() as browser, browser.new_page() as page:
        network = page.context.new_cdp_session(page)
        network.on("Network.responseReceived", lambda event: responses.append(event["response"]))
        network.send("Network.enable")
        page.goto(f"http://{site}{path}", wait_until="networkidle")
        first = _visit(responses, page.evaluate(_TRANSFERRED))
        responses.clear()
        page.reload(wait_until="networkidle")
        return first, _visit(responses, page.evaluate(_TRANSFERRED))


def _visit(responses: list[dict[str, Any]], transferred: list[str]) -> Visit:
    connections = defaultdict(list)
    for response in responses:
        if response["url"] in transferred:
            connections[response["connectionId"]].append(urlsplit(response["url"]).path)
    return list(connections.values())


def arrive(site: str, visit: Visit) -> str:
    """Makes the same requests, on as many connections. Gives the student's cookie."""
    answers = []
    for paths in visit:
        with closing(HTTPConnection(site, timeout=120)) as connection:
            answers += [ask(connection, path) for path in paths]
    if any(answer.status != 200 for answer in answers):
        raise SystemExit("A student was not let in.")
    return answers[0].headers["Set-Cookie"].split(";")[0]


class Class:
    """A host, and students who may be spread over several processes."""

    def __init__(self, *sites: str) -> None:
        self.host, self.halls = Hall(sites[0]), [Hall(site) for site in sites]
        self._key, self._desk = fetch(sites[0], "/teach/", f"address={address(0)}")
        self.path = self._desk.removesuffix("host/")

    async def open(self, students: int = 0) -> None:
        await self.host.enter(f"{self._desk}socket", [self._key])
        await self.host.reached(1, 5)
        for hall in self.halls:
            count = students // len(self.halls)
            cookies = [fetch(hall.host, self.path)[0] for _ in range(count)]
            await hall.enter(f"{self.path}socket", cookies)
            await hall.reached(1, 20)

    async def tell(self, **message: object) -> list[float]:
        """The milliseconds from the host's message to each student's having the new state."""
        seq, start = self.host.state["seq"] + 1, time.perf_counter()
        await self.host.sockets[0].send(json.dumps(message))
        for hall in (self.host, *self.halls):
            await hall.reached(seq, 30)
            if len(hall.arrivals[seq]) < len(hall.sockets):
                raise SystemExit("A change did not reach the whole room in 30 seconds.")
        return [1000 * (at - start) for hall in self.halls for at in hall.arrivals[seq]]

    async def step(self) -> list[float]:
        return await self.tell(type="show", address=address(self.host.state["seq"] + 1))

    async def vote(self, choice: int) -> list[float]:
        """All vote at once. The milliseconds from then to each one's acknowledgement."""
        if not self.host.state["poll"]:
            await self.tell(type="ask", question="?", choices=[*"abcd"])
        ballot = json.dumps(
            {"type": "vote", "poll": self.host.state["poll"]["id"], "choice": choice}
        )
        start = time.perf_counter()
        for hall in self.halls:
            hall.acknowledged.clear()
            await asyncio.gather(*(socket.send(ballot) for socket in hall.sockets))

        def is_done() -> bool:
            return all(len(hall.acknowledged) == len(hall.sockets) for hall in self.halls)

        await until(is_done, 30)
        if not is_done():
            raise SystemExit("A vote was not acknowledged in 30 seconds.")
        return [1000 * (at - start) for hall in self.halls for at in hall.acknowledged]

    def leave(self) -> None:
        for hall in (self.host, *self.halls):
            hall.leave()
