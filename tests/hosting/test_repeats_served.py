"""Repeated forms on real servers."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
import requests

from tests.hosting.conftest import need
from tests.hosting.visitor import Visitor, cookie_in, token_in
from tests.server import PATIENCE_SECONDS, Server
from tests.services import Redis

pytestmark = pytest.mark.slow

COUNT = "print(User.objects.count(), Game.objects.count())"
HANG_UPS = 20


def deal_fields(form):
    return {"csrfmiddlewaretoken": token_in(form.text), "name": "Gran", "level": "easy", "opponents": 1}


def count_users(database):
    return database.execute("SELECT COUNT(*) FROM accounts_user").fetchall()[0][0]


def deal_at_once(servers):
    """A new visitor's one form, sent to each of these servers. Every answer must be the same login."""
    form = Visitor(servers[0].url).get("/play/rummy/")

    def send(server):
        with requests.Session() as session:
            session.trust_env = False
            options = {"cookies": form.cookies, "allow_redirects": False, "timeout": PATIENCE_SECONDS}
            answer = session.post(f"{server.url}/play/rummy/", deal_fields(form), **options)
        return answer.headers["Location"], cookie_in(answer.cookies, "sessionid")

    with ThreadPoolExecutor(len(servers)) as threads:
        assert len(set(threads.map(send, servers))) == 1
    assert servers[0].python(COUNT) == "1 1"


def test_more_repeats_than_the_server_has_threads(server):
    deal_at_once([server] * 12)


def test_repeats_to_two_processes(postgresql, data_dir):
    need("redis-server")
    with Redis() as redis:
        env = {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url}
        with Server(data_dir, **env) as one, Server(data_dir, **env) as two:
            deal_at_once([one, two] * 3)


def test_leaving_a_page_before_it_has_come_logs_nothing(server):
    for milliseconds in range(20):
        with closing(HTTPConnection("127.0.0.1", server.port)) as browser:
            browser.request("GET", "/how-to-play/rummy/")
            time.sleep(milliseconds / 1000)
    assert Visitor(server.url).get("/how-to-play/rummy/").ok
    assert "ERROR" not in server.output


def test_a_browser_that_hangs_up_on_its_first_tap_still_gets_the_login(server):
    for _ in range(HANG_UPS):
        form = Visitor(server.url).get("/play/rummy/")
        body = urlencode(deal_fields(form))
        headers = {"Cookie": f"csrftoken={cookie_in(form.cookies, 'csrftoken')}"}
        headers |= {"Content-Type": "application/x-www-form-urlencoded"}
        with closing(sqlite3.connect(server.data_dir / "db.sqlite3")) as database:
            guests = count_users(database)
            with closing(HTTPConnection("127.0.0.1", server.port)) as first:
                first.request("POST", "/play/rummy/", body, headers)
                # Hang up as soon as the view is under way.
                assert any(count_users(database) > guests for _ in range(5_000_000))
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_SECONDS)) as second:
            second.request("POST", "/play/rummy/", body, headers)
            assert "sessionid_" in second.getresponse().getheader("Set-Cookie")
    assert server.python(COUNT) == f"{HANG_UPS} {HANG_UPS}"
