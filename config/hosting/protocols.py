"""Daphne's requests and sockets, with what our stated limits need and Daphne lacks."""

import asyncio
from functools import lru_cache, partial
from io import BytesIO
from typing import Any

from autobahn.websocket.types import ConnectionDeny
from daphne import http_protocol, ws_protocol
from websockets.frames import Frame, Opcode

from config.hosting import body_limit

LINGER_SECONDS = 2
STALLED_DOWNLOAD_SECONDS = 60


class Request(http_protocol.WebRequest):
    """Refuses a large body before reading it, and sends a large answer no faster than the client reads."""

    refused = False
    _writable: asyncio.Event | None = None  # made for an answer that comes in parts

    def gotLength(self, length: int | None) -> None:
        self.content = BytesIO()
        self._check_size(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._check_size(self.content.tell() + len(data))
        if not self.refused:
            self.content.write(data)

    def process(self) -> None:
        if self.refused:
            self.loseConnection()
            return
        transport = self.transport
        super().process()
        if not self.transport:  # Daphne has handed it to a WebSocket, and left the HTTP channel in a cycle.
            transport.registerProducer(transport, streaming=True)
            self.channel = None

    def _check_size(self, size: int) -> None:
        if self.refused or not body_limit.is_too_large(size):
            return
        self.refused = True
        self.requestHeaders.removeHeader(b"expect")
        why = body_limit.refusal()
        head = f"Connection: close\r\nContent-Type: text/plain\r\nContent-Length: {len(why)}"
        self.transport.write(f"HTTP/1.1 413 Content Too Large\r\n{head}\r\n\r\n".encode() + why)
        # Closing on a client that is still sending would reset the connection before it read the answer.
        asyncio.get_running_loop().call_later(LINGER_SECONDS, self.transport.loseConnection)

    def handle_exception(self, exception: Exception) -> None:
        """Daphne would leave a download that fails midway open, with its client waiting for the rest."""
        if self.startedWriting:
            self.transport.abortConnection()
        else:
            super().handle_exception(exception)

    async def drain(self) -> None:
        """Wait while the client is behind. It is Twisted's IPushProducer that says so."""
        if not self._writable and self.channel and not self.finished:
            self._writable = asyncio.Event()
            self._writable.set()
            self.registerProducer(self, streaming=True)
        try:
            async with asyncio.timeout(STALLED_DOWNLOAD_SECONDS):
                await (self._writable.wait() if self._writable else asyncio.sleep(0))
        except TimeoutError:
            self.transport.abortConnection()

    def pauseProducing(self) -> None:
        if self._writable:
            self._writable.clear()

    def resumeProducing(self) -> None:
        if self._writable:
            self._writable.set()

    stopProducing = resumeProducing

    def finish(self) -> None:
        if self.producer:
            self.unregisterProducer()
        super().finish()


class RequestFactory(http_protocol.HTTPFactory):
    def buildProtocol(self, address: Any) -> Any:
        protocol = super().buildProtocol(address)
        protocol.requestFactory = partial(Request, parsePOSTFormSubmission=False)  # Django does that.
        return protocol


class Socket(ws_protocol.WebSocketProtocol):
    """Adds ASGI's denial response, by which a refused handshake gets its own status instead of 403."""

    def onConnect(self, request: Any) -> Any:
        self.is_closed.addCallback(lambda _: None)  # Its result would be this socket, and so a cycle.
        self._handshake = super().onConnect(request)
        return self._handshake

    def send_text(self, text: str) -> None:
        """autobahn's own methods format a debugging line for each frame, which costs more than sending it."""
        if self.state == self.STATE_OPEN:
            self.transport.write(_text_frame(text))

    def handle_reply(self, message: dict[str, Any]) -> None:
        match message["type"]:
            case "websocket.http.response.start":
                self._status = int(message["status"])
            case "websocket.http.response.body":
                self._handshake.errback(ConnectionDeny(self._status, message["body"].decode()))
            case _:
                super().handle_reply(message)


@lru_cache(maxsize=1)  # A room sends the same text to each of its sockets in turn.
def _text_frame(text: str) -> bytes:
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
