"""Two processes on one PostgreSQL and one Redis."""

import json
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.live.protocol import Close
from tests.hosting.conftest import need
from tests.hosting.visitor import Visitor, close_code, frame
from tests.server import Server, wait_until
from tests.services import Redis

pytestmark = pytest.mark.slow

START = """
from tests.live.tables import start_game
players = [User.objects.find(name) for name in {names}]
print(start_game("slapjack", players, house=dict(pace="quick", auto_flip=True)).get_absolute_url())
"""
START_WITH_A_JACK = """
from tests.catalog.slapjack.test_rules import slapjack
from tests.live.tables import start_game
players = [User.objects.find(name) for name in ("Ann", "Ben")]
print(start_game("slapjack", players, arrange=lambda dealt: slapjack("2C JH", "3C 4C")).get_absolute_url())
"""
START_WITH_A_CHILD = """
from games.lobby import children
from tests.catalog.slapjack.test_rules import slapjack
from tests.live.tables import start_game
ann, ben = (User.objects.find(name) for name in ("Ann", "Ben"))
players, position = [ann, ben, children.add(ben, "Mia")], slapjack("2C JH", "3C 4C", "5C")
game = start_game("slapjack", players, handicaps=[0, 500, 0], arrange=lambda dealt: position)
print(game.get_absolute_url())
"""


class Cluster(NamedTuple):
    one: Server
    two: Server
    redis: Redis
    ann: Visitor  # always sent to `one`
    ben: Visitor  # always sent to `two`

    def new_table(self):
        return self.one.python(START.format(names=["Ann", "Ben"]))


@pytest.fixture(scope="module")
def cluster(postgresql, first_run_data, tmp_path_factory):
    need("redis-server")
    data_dir = shutil.copytree(first_run_data, tmp_path_factory.mktemp("cluster") / "data")
    with Redis() as redis, ExitStack() as stack, ThreadPoolExecutor() as threads:
        env = {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url}
        # Together, so that both find the database empty.
        one, two = threads.map(stack.enter_context, [Server(data_dir, **env) for _ in range(2)])
        yield Cluster(one, two, redis, Visitor(one.url).sign_up("Ann"), Visitor(two.url).sign_up("Ben"))
    assert "Traceback" not in one.output + two.output, one.output + two.output


@contextmanager
def seated(player, table):
    """Connect until there is a room, as a page does. Gives the socket and the table's version."""

    def attempt():
        try:
            socket = stack.enter_context(player.socket(table))
            return socket, frame(socket, t="table")["v"]
        except ConnectionClosed, InvalidStatus:
            return None

    with ExitStack() as stack:
        yield wait_until(attempt)


@contextmanager
def playing(cluster, table):
    """Ann's process owns the room, and Ben's relays."""
    with seated(cluster.ann, table) as (anns, _), seated(cluster.ben, table) as (bens, _):
        for socket in (anns, bens):
            socket.send('{"t": "ready"}')
        yield anns, bens


def test_players_in_two_processes_share_one_room(cluster):
    table = cluster.new_table()
    with playing(cluster, table) as (anns, bens):
        flip = frame(bens, t="move")
        assert frame(anns, t="move") == flip
        bens.send(json.dumps({"t": "pause", "too large for Redis": 10**100}))
        assert frame(anns, phase="paused")["by"] == 1
        with seated(cluster.ben.at(cluster.one), table):
            assert close_code(bens) == Close.TAKEN_OVER


def test_seats_that_share_a_device_both_race_through_the_relay(cluster):
    table = cluster.one.python(START_WITH_A_CHILD)
    with seated(cluster.ann, table) as (anns, _), seated(cluster.ben, f"{table}?spare=2") as (bens, _):
        for socket in (anns, bens):
            socket.send('{"t": "ready"}')
        frame(anns, phase="playing")
        anns.send('{"t": "flip"}')
        jack, _ = (frame(socket, t="move")["flip"] for socket in (anns, bens))
        time.sleep(0.3)
        for seat in (1, 2):
            bens.send(json.dumps({"t": "call", "flip": jack, "ms": 290, "seat": seat}))
        assert [seat for seat, _ in frame(anns, t="move")["do"]["times"]] == [2, 1]


def test_a_player_whose_process_only_relays_is_seen_to_leave(cluster):
    with playing(cluster, cluster.new_table()) as (anns, bens):
        frame(anns, phase="countdown")
        bens.close()
        assert wait_until(lambda: frame(anns, t="room")["bars"][1] == 0)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP])
def test_a_room_outlives_its_owner(cluster, how):
    table = cluster.new_table()
    with playing(cluster, table) as (_, bens):
        seen = frame(bens, t="move")["v"]
        cluster.one.process.send_signal(how)
        try:
            assert close_code(bens) == Close.RECONNECT
            with seated(cluster.ben, table) as (bens_next, version):
                assert version >= seen
                assert frame(bens_next, t="move")["v"] == version + 1
        finally:
            cluster.one.process.send_signal(signal.SIGCONT)
            if how == signal.SIGKILL:
                cluster.one.process.wait()
                cluster.one.start()


@pytest.mark.parametrize(("name", "complaint"), [("redis", "Redis"), ("postgresql", "the database")])
def test_play_waits_for_a_service_and_then_goes_on(cluster, postgresql, name, complaint):
    service, ann = cluster.redis if name == "redis" else postgresql, cluster.ann
    table, rummy = cluster.new_table(), ann.play_bots("rummy")
    with playing(cluster, table) as (anns, bens), ann.socket() as nudges:
        seen = frame(bens, t="move")["v"]
        service.stop()
        try:
            assert [close_code(anns), close_code(bens)] == [Close.RECONNECT] * 2
            assert ann.get("/health/").text == f"{complaint} is not answering\n"
            assert "cannot reach the score pad" in ann.post("/play/snap/", level="easy", opponents=1).text
        finally:
            service.start()
        assert close_code(nudges) == Close.RECONNECT  # so that the page catches up
    with playing(cluster, table) as (anns, bens):
        assert frame(anns, t="move")["v"] > seen
        assert frame(bens, t="move")["v"] > seen
    with ann.at(cluster.two).socket() as nudges:
        assert ann.draw(rummy).ok
        assert frame(nudges, game=rummy.split("/")[2])


def test_logins_and_rate_limits_are_shared(cluster):
    cara = Visitor(cluster.one.url).sign_up("Cara")
    with cara.at(cluster.two).socket() as nudges:
        cara.post("/accounts/logout/")
        assert close_code(nudges) == Close.RECONNECT
    for server in [cluster.one, cluster.two] * 5:
        assert "do not match" in cara.at(server).post("/accounts/login/", login="Cara", password="guess").text
    assert "Too many wrong tries" in cara.post("/accounts/login/", login="Cara", password="guess").text


def test_a_process_with_another_key_stops_unless_told_that_it_is_new(cluster, postgresql):
    odd = Server(cluster.one.data_dir, **cluster.one.env | {"SECRET_KEY": "another key"})
    (line,) = odd.manage("serve", "--port", 0, check=False).stderr.splitlines()
    assert "different secret key" in line

    env = cluster.one.env | {"DATABASE_URL": postgresql.new_database()}
    Server(odd.data_dir, **env).start().stop()
    with Server(odd.data_dir, "--new-key", **env | {"SECRET_KEY": "another key"}) as changed:
        assert Visitor(changed.url).get("/health/").ok


def test_a_stall_of_the_process_that_only_relays_does_not_cost_its_player_the_race(cluster):
    table = cluster.one.python(START_WITH_A_JACK)
    with playing(cluster, table) as (anns, bens):
        frame(anns, phase="playing")
        anns.send('{"t": "flip"}')
        flip = frame(bens, t="move")["flip"]
        cluster.two.process.send_signal(signal.SIGSTOP)
        try:
            time.sleep(0.3)
            bens.send(json.dumps({"t": "call", "flip": flip, "ms": 300}))
            time.sleep(0.5)
            anns.send(json.dumps({"t": "call", "flip": flip, "ms": 800}))
            time.sleep(1.2)
        finally:
            cluster.two.process.send_signal(signal.SIGCONT)
        assert frame(bens, t="move")["news"][0]["seat"] == 1
