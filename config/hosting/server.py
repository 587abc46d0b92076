"""Daphne as `serve` runs it: with our limits, and with a stop that lets requests finish."""

import asyncio
import socket
from collections.abc import Callable
from typing import Any

from daphne import server as daphne

from config.hosting import protocols, transport
from games.live import cancellation

PING_SECONDS = 50  # under the minute for which nginx keeps a silent socket
MAX_FRAME_BYTES = 16 * 1024


class Server(daphne.Server):
    def __init__(self, application: Any, listener: socket.socket, ready: Callable[[], None]) -> None:
        self._listener, self._ready = listener, ready
        super().__init__(
            application,
            endpoints=["none"],
            ready_callable=lambda: asyncio.ensure_future(self._listen()),
            websocket_timeout=-1,  # Daphne would close every socket after a day.
            ping_interval=PING_SECONDS,
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
        )
        self.endpoints.clear()  # Daphne insists on being given one, but it is the event loop that listens.

    def run(self) -> None:
        super().run()
        # Tasks left to the interpreter's exit would not clean up after themselves.
        loop = asyncio.get_event_loop()
        loop.run_until_complete(cancellation.cancel(asyncio.all_tasks(loop)))

    async def _listen(self) -> None:
        self.ws_factory.setProtocolOptions(failByDrop=False)  # Say that a frame was too large.
        self.ws_factory.protocol = protocols.Socket
        requests = protocols.RequestFactory(self)
        self._listening = await asyncio.get_running_loop().create_server(
            lambda: transport.Connection(requests), sock=self._listener, backlog=socket.SOMAXCONN
        )
        self._ready()

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "websocket":
            scope["extensions"] = {"websocket.http.response": {}}
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if "text" in message:
            protocol.send_text(message["text"])
            return
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.drain()

    def kill_all_applications(self) -> None:
        """Daphne's own version aborts requests midway. The application lets them finish as it stops."""
        self._listening.close()
