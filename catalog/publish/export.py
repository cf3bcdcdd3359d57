"""Writes the site as static files, by following its own links from the home page."""

import json
import multiprocessing
import re
import shutil
import tempfile
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor, wait
from dataclasses import replace
from pathlib import Path
from urllib.parse import urljoin

import django
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.test import RequestFactory
from django.urls import Resolver404, resolve, reverse

from catalog.content.library import library
from catalog.core import paths
from catalog.core.errors import InstructorOnly, NotFound, Unplayable
from catalog.publish.files import NEEDS_SERVER, StaticFile, static_file
from catalog.publish.markup import StartTag, start_tags, with_tags
from catalog.publish.packing import packed, with_players_packed, with_unpacker

MANIFEST = ".loopwalk-export.json"
GUEST = "compact-guest"
"""The id of a lesson's player in a saved run; the page's script puts the real one in."""
_LOT = 24
"""How many of the runs' files another process is given at once."""
_LINK_ATTRIBUTES = ("href", "src", "data-address")
_LICENCES = {
    "static/vendor/fflate.js": "fflate.LICENSE",
    "static/vendor/htmx.min.js": "LICENSE.htmx",
}
_STYLESHEET_URL = re.compile(r'url\("(\.\.?/[^"]+)"\)')


class ExportError(Exception):
    pass


def export_site(
    folder: Path, progress: Callable[[int, int], None], helpers: int = 0
) -> tuple[int, list[str]]:
    """Returns the number of files, and the links that led nowhere.

    `helpers` are further processes, which take their settings from the environment.
    """
    earlier = _files_of_ours(folder)
    # Drawn elsewhere first, so that a failure leaves an earlier copy as it was.
    with tempfile.TemporaryDirectory() as scratch, library().pinned():
        copy = _Copy(Path(scratch))
        copy.crawl(progress, helpers)
        files = sorted(copy.written)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / MANIFEST).write_text(json.dumps(sorted({*earlier, *files})), encoding="utf-8")
        shutil.copytree(scratch, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    folder.chmod(folder.stat().st_mode | 0o755)  # copytree gave it the scratch folder's mode
    for stale in (folder / name for name in set(earlier) - set(files)):
        if stale.resolve().is_relative_to(folder.resolve()):
            stale.unlink(missing_ok=True)
    (folder / MANIFEST).write_text(json.dumps(files), encoding="utf-8")
    return len(files), sorted(copy.dead)


def _files_of_ours(folder: Path) -> list[str]:
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return []
    try:
        return [str(name) for name in json.loads((folder / MANIFEST).read_text(encoding="utf-8"))]
    except (OSError, ValueError, TypeError):
        cause = f"{folder} was not made by export_site, and is not empty; name a new folder"
        raise ExportError(cause) from None


def _request(address: str, **headers: str) -> HttpRequest:
    request = RequestFactory().get(address, headers=headers)
    request.static_copy = True  # type: ignore[attr-defined]
    return request


class _Copy:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.written: set[str] = set()
        self.dead: list[str] = []
        self.wanted: dict[str, StaticFile] = {}
        self.queue, self.runs = deque[StaticFile](), deque[StaticFile]()

    def crawl(self, progress: Callable[[int, int], None], helpers: int) -> None:
        """Runs are most of the work, so other processes draw as many of those as they can."""
        self.write(NEEDS_SERVER, self.notice("publish/needs-server.html", NEEDS_SERVER))
        # It plays any trials that are due, and a pattern's page says where the pattern wins.
        self.queue.appendleft(comparison := static_file(reverse("compare")))
        self.wanted[comparison.file] = comparison
        self.want(static_file(reverse("home")))
        spawn, lent = multiprocessing.get_context("spawn"), set[Future[_Copy]]()
        with ProcessPoolExecutor(max(helpers, 1), spawn, initializer=django.setup) as pool:
            while self.queue or self.runs or lent:
                if self.queue or self.runs:
                    self.save((self.queue or self.runs).popleft())
                for drawn in wait(lent, 0 if self.queue or self.runs else None).done:
                    lent.remove(drawn)
                    self.take(drawn.result())
                while len(lent) < 2 * helpers and len(self.runs) > _LOT:
                    lot = [self.runs.popleft() for _ in range(_LOT)]
                    lent.add(pool.submit(_drawn_apart, self.root, lot))
                left = len(self.queue) + len(self.runs) + _LOT * len(lent)
                progress(len(self.wanted) - left, len(self.wanted))

    def want(self, wanted: StaticFile) -> None:
        if wanted.file not in self.wanted:
            self.wanted[wanted.file] = wanted
            (self.runs if wanted.file.startswith("play/") else self.queue).append(wanted)

    def take(self, other: "_Copy") -> None:
        self.written |= other.written
        self.dead += other.dead
        for wanted in other.wanted.values():
            self.want(wanted)

    def save(self, wanted: StaticFile) -> None:
        if wanted.source:
            self.save_page(wanted.source, wanted.file)
        elif wanted.file.startswith("static/"):
            self.save_asset(wanted.file)

    def write(self, file: str, content: str | bytes) -> None:
        (self.root / file).parent.mkdir(parents=True, exist_ok=True)
        (self.root / file).write_bytes(content.encode() if isinstance(content, str) else content)
        self.written.add(file)

    def save_asset(self, file: str) -> None:
        content = _asset(file.removeprefix("static/"))
        self.write(file, content)
        if file.endswith(".css"):
            for address in _STYLESHEET_URL.findall(content.decode()):
                self.want(static_file(urljoin(f"/{file}", address)))
        elif file.endswith(".woff2"):
            # A font's licence must travel with it.
            self.want(static_file(urljoin(f"/{file}", "LICENSE")))
        elif file in _LICENCES:
            self.want(static_file(urljoin(f"/{file}", _LICENCES[file])))

    def notice(self, template: str, file: str, **context: str) -> str:
        return self.relinked(render_to_string(template, context, _request("/-/")), "/", file)

    def save_page(self, source: str, file: str) -> None:
        try:
            text = _fetch(_request(source))
        except (NotFound, Unplayable, InstructorOnly, Resolver404):
            self.dead.append(source.removesuffix("?"))
            message = "There is no page at this address."
            self.write(file, self.notice("site/missing.html", file, message=message))
            return
        if file.endswith(".html"):
            self.write(file, with_players_packed(self.relinked(with_unpacker(text), source, file)))
        else:
            self.write(file, text)
        if source.startswith(reverse("lessons")):
            for tag in start_tags(text, having=["data-places", "data-moves"]):
                if run := tag.attributes.get("href"):
                    self.save_guest(static_file(run), file)

    def save_guest(self, run: StaticFile, lesson: str) -> None:
        """A run for a lesson's player to switch to: a script, since file:// allows no fetch."""
        file = run.file.removesuffix(".html") + ".js"
        if file not in self.written and run.source:
            text = _fetch(_request(run.source, **{"HX-Request": "true", "Loopwalk-Player": GUEST}))
            drawn = packed(self.relinked(text, run.source, lesson))
            self.write(file, f'document.currentScript.drawn = loopwalkUnpack("{drawn}");\n')

    def relinked(self, text: str, source: str, file: str) -> str:
        return with_tags(text, _LINK_ATTRIBUTES, lambda tag: self.relinked_tag(tag, source, file))

    def relinked_tag(self, tag: StartTag, source: str, file: str) -> StartTag:
        attributes = dict(tag.attributes)
        for name in _LINK_ATTRIBUTES:
            address = attributes.get(name) or ""
            if address.startswith(("/", "?")) and not address.startswith("//"):
                target = static_file(urljoin(source, address))
                self.want(target)
                attributes[name] = target.seen_from(file)
        if tag.name == "script" and attributes.get("type") == "module":
            # It becomes a plain script, which must still wait for the page as a module does.
            del attributes["type"]
            attributes["defer"] = None
        return replace(tag, attributes=attributes)


def _drawn_apart(root: Path, lot: list[StaticFile]) -> _Copy:
    copy = _Copy(root)
    with library().pinned():
        for each in lot:
            copy.save(each)
    return copy


def _fetch(request: HttpRequest) -> str:
    match = resolve(request.path_info)
    response = match.func(request, *match.args, **match.kwargs)
    return str(response.content.decode())


def _asset(name: str) -> bytes:
    """A script is copied as its bundle, since file:// allows no modules."""
    if not name.startswith("js/"):
        return (paths.STATIC / name).read_bytes()
    bundle = paths.STATIC / "dist" / name.removeprefix("js/")
    if not bundle.exists():
        raise ExportError(f"static/{name} has no bundle; list it in scripts/jscheck/build.js")
    return bundle.read_bytes()
