"""Daphne, with a start that says why it failed and a stop that lets work finish."""

import asyncio
import gc
import socket
from collections.abc import Callable, Iterable
from typing import Any

from daphne import server as daphne
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet.defer import Deferred

GRACE_SECONDS = 5
MAX_FRAME_BYTES = 16 * 1024


class Server(daphne.Server):
    def __init__(self, application: Any, listener: socket.socket, ready: Callable[[], None]) -> None:
        listener.setblocking(False)
        super().__init__(
            application,
            endpoints=[f"fd:fileno={listener.detach()}"],
            ready_callable=ready,
            websocket_timeout=-1,  # Daphne ends day-old sockets with a code that stops clients reconnecting.
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
        )

    def run(self) -> None:
        # What is loaded by now lives for good, and full collections that look through it stall every room.
        gc.freeze()
        super().run()
        # Tasks left to the interpreter's exit can crash Python 3.11.
        loop = daphne.twisted_loop
        loop.run_until_complete(_cancel(asyncio.all_tasks(loop)))

    def listen_success(self, port: Any) -> None:
        self.port = port

    def kill_all_applications(self) -> Deferred[None]:
        """Called on SIGTERM and Ctrl-C, where Daphne's own version aborts requests midway."""
        return Deferred.fromFuture(daphne.twisted_loop.create_task(self._finish()))

    async def _finish(self) -> None:
        self.port.stopListening()
        for protocol in list(self.connections):
            if isinstance(protocol, WebSocketProtocol):
                protocol.dropConnection(abort=True)
        if running := self._applications():
            await asyncio.wait(running, timeout=GRACE_SECONDS)
        await _cancel(self._applications())

    def _applications(self) -> list[asyncio.Task[Any]]:
        return [task for each in self.connections.values() if (task := each.get("application_instance"))]


async def _cancel(tasks: Iterable[asyncio.Task[Any]]) -> None:
    cancelled = [task for task in tasks if task.cancel()]
    await asyncio.gather(*cancelled, return_exceptions=True)
