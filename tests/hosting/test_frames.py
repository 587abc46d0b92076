"""Writing a frame straight to its socket gives what Twisted would."""

import json
import socket

import pytest
from daphne.ws_protocol import WebSocketFactory
from twisted.internet.tcp import Connection
from twisted.internet.testing import MemoryReactor
from websockets.frames import Frame, Opcode

from config.protocols import Socket


@pytest.fixture
def ends():
    """An open socket, and the client's end of it."""
    near, far = socket.socketpair()
    protocol = Socket()
    protocol.factory = WebSocketFactory(None)
    protocol.transport = Connection(near, protocol, MemoryReactor())
    protocol.transport.connected = True
    protocol.client_addr = None
    protocol.peer = "test"
    protocol.openHandshakeTimeout = 0
    protocol._connectionMade()
    protocol.state, protocol.websocket_version = protocol.STATE_OPEN, 13
    with near, far:
        yield protocol, far


def test_frames_keep_their_order_when_the_client_is_slow_to_read(ends):
    protocol, far = ends
    texts = [json.dumps([number] * 3000) for number in range(100)]
    expected = b"".join(Frame(Opcode.TEXT, text.encode()).serialize(mask=False) for text in texts)
    for text in texts[:-1]:
        protocol.write_text(text)
    received = far.recv(len(expected))
    assert len(received) < len(expected) / 2
    protocol.write_text(texts[-1])
    while len(received) < len(expected):
        protocol.transport.doWrite()
        received += far.recv(len(expected), socket.MSG_DONTWAIT)
    assert received == expected
