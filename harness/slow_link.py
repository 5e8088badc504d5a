"""A distant server: a proxy on loopback that delays every byte, each way."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from harness.server import free_port, wait_for_port

CHUNK_BYTES = 1 << 16


@contextmanager
def slow_link(port: int, round_trip_seconds: float) -> Iterator[str]:
    """The address at which the server on that port answers so much later. Its bandwidth stays."""
    own_port, stopping = free_port(), threading.Event()

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        server_reader, server_writer = await asyncio.open_connection("127.0.0.1", port)
        one_way = round_trip_seconds / 2
        with suppress(asyncio.CancelledError):  # when the link is taken down
            await asyncio.gather(
                _carry(reader, server_writer, one_way), _carry(server_reader, writer, one_way)
            )

    async def serve() -> None:
        with closing(await asyncio.start_server(connect, "127.0.0.1", own_port)):
            await asyncio.to_thread(stopping.wait)

    thread = threading.Thread(target=asyncio.run, args=[serve()], daemon=True)
    thread.start()
    wait_for_port(own_port)
    try:
        yield f"http://127.0.0.1:{own_port}"
    finally:
        stopping.set()
        thread.join()


async def _carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, seconds: float) -> None:
    loop = asyncio.get_running_loop()
    under_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

    async def take() -> None:
        with suppress(ConnectionError):
            while chunk := await reader.read(CHUNK_BYTES):
                under_way.put_nowait((loop.time() + seconds, chunk))
        under_way.put_nowait((loop.time() + seconds, b""))

    async def deliver() -> None:
        while not writer.is_closing():
            due, chunk = await under_way.get()
            await asyncio.sleep(due - loop.time())
            writer.write(chunk) if chunk else writer.close()

    try:
        await asyncio.gather(take(), deliver())
    finally:
        writer.close()
