"""Tells an author's open pages that a file was saved."""

import asyncio
from typing import Any

from asgiref.sync import sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings

from catalog.content.library import library
from catalog.core.origin import socket_is_own
from catalog.studio import watching

_LOOK_SECONDS = 0.15


class Watcher:
    """One for the process, running while any page is open."""

    def __init__(self) -> None:
        self.pages: set[LiveConsumer] = set()
        self.task: asyncio.Task[None] | None = None

    def add(self, page: "LiveConsumer") -> None:
        self.pages.add(page)
        if self.task is None or self.task.done():
            self.task = asyncio.create_task(self.watch())

    def remove(self, page: "LiveConsumer") -> None:
        self.pages.discard(page)
        if self.task and not self.pages:
            self.task.cancel()
            self.task = None

    async def watch(self) -> None:
        """Polls. That sees network drives too, and leaves no thread to hold up the exit."""
        seen = told = None
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            before, seen = seen, await asyncio.to_thread(library().version)
            if before == seen != told:  # the same twice, so not half saved
                told = seen
                await self.tell()

    async def tell(self) -> None:
        for page in list(self.pages):
            await page.tell()


WATCHER = Watcher()


class LiveConsumer(AsyncJsonWebsocketConsumer):  # type: ignore[misc]
    channel_layer_alias = "none"  # the files are this machine's, so no message has to travel
    told = ""

    async def connect(self) -> None:
        if not (settings.LOCAL and socket_is_own(self.scope)):
            await self.close()
            return
        await self.accept()
        await self.tell()
        WATCHER.add(self)

    async def disconnect(self, code: int) -> None:
        WATCHER.remove(self)

    async def receive(self, *args: Any, **kwargs: Any) -> None:
        """A page has nothing to say."""

    async def tell(self) -> None:
        slug = self.scope["url_route"]["kwargs"].get("slug", "")
        if await sync_to_async(watching.version, thread_sensitive=False)(slug) != self.told:
            # Validating plays every run, so only a page that has just reloaded asks for it.
            validate = not self.told and self.scope["query_string"] == b"validate"
            look = sync_to_async(watching.news, thread_sensitive=False)
            news = await look(slug, validate=validate)
            self.told = news["version"]
            await self.send_json(news)
