"""A WebSocket client that does as little as it can, so that one core can drive thousands."""

import asyncio
import base64
import os

TEXT, CLOSE, PING, PONG = 0x81, 0x88, 0x89, 0x8A
NO_MASK = bytes(4)  # the server unmasks all the same


class Wire(asyncio.Protocol):
    """It tells `listener.heard(wire, payload)` and `listener.lost(wire)`, and counts in `listener.tally`."""

    def __init__(self, listener, seat, port, path, cookie):
        self.listener = listener
        self.seat = seat
        self.moves_seen = 0
        self._transport = None
        self._upgraded = False
        self._rest = b""
        self._request = (
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nOrigin: http://127.0.0.1:{port}\r\n"
            f"Cookie: {cookie}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}\r\n\r\n"
        ).encode()

    def connection_made(self, transport):
        self._transport = transport
        transport.write(self._request)

    def connection_lost(self, error):
        self.listener.lost(self)

    def data_received(self, data):
        tally = self.listener.tally
        tally.bytes += len(data)
        data, at = self._rest + data, 0
        if not self._upgraded and (blank_line := data.find(b"\r\n\r\n")) >= 0:
            if not data.startswith(b"HTTP/1.1 101"):
                self.close()
                return
            self._upgraded, at = True, blank_line + 4
        while self._upgraded and len(data) - at >= 2:
            kind, length, start = data[at], data[at + 1], at + 2
            if length >= 126:
                start += 2 if length == 126 else 8
                length = int.from_bytes(data[at + 2 : start])
            if start + length > len(data):
                break
            at = start + length
            tally.frames += 1
            if kind == TEXT:
                self.listener.heard(self, data[start:at])
            elif kind == PING:
                self.send(data[start:at], PONG)
            elif kind == CLOSE:
                self.close()
        self._rest = data[at:]

    def send(self, payload, kind=TEXT):
        length = len(payload)
        head = bytes((kind, 0x80 | length)) if length < 126 else bytes((kind, 0xFE)) + length.to_bytes(2)
        if not self._transport.is_closing():
            self._transport.write(head + NO_MASK + payload)

    def close(self):
        if self._transport:
            self.send((1000).to_bytes(2), CLOSE)
            self._transport.close()
