"""Slow and patchy networks, on loopback."""

import asyncio
from collections import Counter
from contextlib import suppress
from math import inf


class DelayingProxy:
    """Holds each chunk for half the round trip, give or take the jitter, and keeps their order."""

    def __init__(self, server_port, round_trip_ms, jitter_ms, rng):
        self.server_port = server_port
        self.delay = lambda: (round_trip_ms / 2 + rng.uniform(-jitter_ms, jitter_ms)) / 1000
        self.uploads = []  # when each chunk came from the client, and when it went to the server

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *exception):
        self._listener.close()

    def arrival(self, sent_at):
        """When the server got what the client sent at this time on the loop's clock."""
        return next((delivered for received, delivered in self.uploads if received >= sent_at), inf)

    async def _connect(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.server_port)
        await asyncio.gather(
            self._carry(from_client, to_server, self.uploads), self._carry(from_server, to_client, [])
        )

    async def _carry(self, reader, writer, log):
        loop, chunks = asyncio.get_running_loop(), asyncio.Queue()

        async def deliver():
            while item := await chunks.get():
                received, chunk = item
                await asyncio.sleep(received + self.delay() - loop.time())
                if not writer.is_closing():
                    writer.write(chunk)
                    log.append((received, loop.time()))
            writer.close()

        delivery = asyncio.create_task(deliver())
        with suppress(ConnectionError):
            while chunk := await reader.read(65536):
                chunks.put_nowait((loop.time(), chunk))
        chunks.put_nowait(None)
        await delivery


class PatchyProxy(DelayingProxy):
    """Also drops some HTTP requests, drops the answers to some, and stalls some, until it is mended."""

    FATES = {"dropped": 2, "unanswered": 2, "stalled": 2, "delivered": 94}
    STALL_SECONDS = (1, 6)
    OUTAGE_SECONDS = 0.3  # A browser quietly tries again at once, so a drop has to last.

    def __init__(self, server_port, round_trip_ms, jitter_ms, rng):
        super().__init__(server_port, round_trip_ms, jitter_ms, rng)
        self.rng = rng
        self.fates = Counter()
        self.mended = asyncio.Event()
        self._lines = []
        self._out_until = 0

    def kill_sockets(self):
        """As happens while a phone sleeps: its WebSockets go dead, and neither end is told."""
        for line in self._lines:
            line.dead = line.is_socket

    def next_fate(self):
        now = asyncio.get_running_loop().time()
        (fate,) = self.rng.choices(list(self.FATES), self.FATES.values())
        if self.mended.is_set():
            fate = "delivered"
        elif now < self._out_until:
            fate = "dropped"
        elif fate == "dropped":
            self._out_until = now + self.OUTAGE_SECONDS
        self.fates[fate] += 1
        return fate

    async def stall(self):
        with suppress(TimeoutError):
            await asyncio.wait_for(self.mended.wait(), self.rng.uniform(*self.STALL_SECONDS))

    async def _connect(self, from_client, to_client):
        self._lines.append(line := _PatchyLine(self, from_client, to_client))
        await super()._connect(line, line)


class _PatchyLine:
    """The browser's end of one connection, as both a reader and a writer."""

    def __init__(self, proxy, reader, writer):
        self._proxy, self._reader, self._writer = proxy, reader, writer
        self._fate = None  # of the latest request
        self.is_socket = self.dead = False
        self.is_closing = writer.is_closing

    async def read(self, size):
        chunk = await self._reader.read(size)
        while chunk and self.dead:
            chunk = await self._reader.read(size)
        if chunk.startswith((b"GET /", b"POST /")):
            self.is_socket = chunk.startswith(b"GET /ws/")
            self._fate = self._proxy.next_fate()
            if self._fate == "dropped":
                return b""
            if self._fate == "stalled":
                await self._proxy.stall()
        return chunk

    def write(self, chunk):
        if self._fate == "unanswered":
            self.close()
        elif not self.dead:
            self._writer.write(chunk)

    def close(self):
        if not self.dead:
            self._writer.close()
