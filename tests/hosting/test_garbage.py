import asyncio
import gc
import re
import signal
import sys
import time
import weakref

import pytest

from config.hosting import garbage
from tests.hosting.visitor import Visitor, frame
from tests.server import Server, wait_until


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def requests():
    return []


@pytest.fixture
async def sockets(monkeypatch, requests):
    monkeypatch.setattr(garbage, "SECONDS_BETWEEN_GLANCES", 0)
    monkeypatch.setattr(garbage, "SECONDS_BETWEEN_YOUNG", 0)
    monkeypatch.setattr(garbage, "YOUNG_BETWEEN_CHECKS", 1)
    crowd = []
    collector = asyncio.create_task(garbage.collect_steadily(crowd, requests))
    await turns()
    yield crowd
    collector.cancel()
    gc.unfreeze()
    gc.enable()


async def turns():
    for _ in range(3):
        await asyncio.sleep(0)


async def test_young_garbage_goes_at_once(sockets):
    knot = weakref.ref(Knot())
    await turns()
    assert knot() is None


async def test_a_request_under_way_is_not_made_old(sockets, requests):
    requests.append(Knot())
    await turns()
    knot = weakref.ref(requests.pop())
    await turns()
    assert knot() is None


async def test_requests_that_never_let_up_only_delay_a_collection(sockets, requests):
    requests.append("request")
    knot = weakref.ref(Knot())
    for _ in range(garbage.MAX_GLANCES):
        await turns()
    assert knot() is None


async def test_old_garbage_waits_for_growth_that_sockets_do_not_explain(sockets, monkeypatch):
    old = Knot()
    await turns()
    knot, old = weakref.ref(old), None
    blocks = garbage.sys.getallocatedblocks()
    monkeypatch.setattr(garbage.sys, "getallocatedblocks", lambda: 2 * blocks)
    sockets.append("socket")
    await turns()
    assert knot() is not None
    monkeypatch.setattr(garbage.sys, "getallocatedblocks", lambda: 4 * blocks)
    await turns()
    assert knot() is None


@pytest.mark.slow
def test_a_closed_socket_leaves_nothing_for_a_full_collection(data_dir):
    server = Server(data_dir)
    server.program = (sys.executable, "-m", "tests.hosting.counting")

    def parts():
        printed = len(server.output)
        server.process.send_signal(signal.SIGUSR1)
        return int(wait_until(lambda: re.match(r"(\d+) parts", server.output[printed:]))[1])

    with server:
        ann = Visitor(server.url).sign_up("Ann")
        table = ann.play_bots("snap")
        ann.session.close()
        with ann.socket(table) as room:
            assert frame(room, t="table")
            time.sleep(3 * garbage.SECONDS_BETWEEN_YOUNG)  # so that it counts as old
            assert parts()
        wait_until(lambda: not parts(), seconds=20)
