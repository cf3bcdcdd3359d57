"""Puts a server on loopback at a distance, by holding back what passes each way."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def at_a_distance(site: str, round_trip_ms: int) -> Iterator[str]:
    """Yields the host and port by which `site` is that far away."""
    loop = asyncio.new_event_loop()
    host, port = site.split(":")

    async def carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError):
            while data := await reader.read(1 << 20):
                loop.call_later(round_trip_ms / 2000, writer.write, data)
        loop.call_later(round_trip_ms / 2000, writer.close)

    async def join(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection(host, port)
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    server = loop.run_until_complete(asyncio.start_server(join, "127.0.0.1", 0))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    try:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
    finally:
        loop.call_soon_threadsafe(server.close)
