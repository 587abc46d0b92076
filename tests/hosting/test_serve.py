import re
import signal
import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlencode
from urllib.request import urlopen

import pytest
from websockets.sync.client import connect as open_socket

from tests.conftest import PASSWORD
from tests.hosting.faults import sql
from tests.hosting.visitor import Visitor
from tests.server import PATIENCE_SECONDS, Server, wait_until


def connect(server):
    return HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_SECONDS)


def post_signup(connection, **headers):
    token = "x" * 32
    form = {
        "csrfmiddlewaretoken": token,
        "username": "Ann",
        "email": "ann@example.com",
        "password1": PASSWORD,
    }
    headers |= {"Cookie": f"csrftoken={token}", "Content-Type": "application/x-www-form-urlencoded"}
    connection.request("POST", "/accounts/signup/", urlencode(form), headers)


def test_pages_and_static_files_are_served_under_a_strict_policy(server):
    with urlopen(f"{server.url}/accounts/login/") as page:
        policy, html = page.headers["Content-Security-Policy"], page.read().decode()
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    with urlopen(server.url + re.search(r'/static/[^"]+\.css', html)[0]) as style:
        assert "immutable" in style.headers["Cache-Control"]
    with urlopen(re.search(r"http\S+/setup/\S+", server.output)[0]) as admin_link:
        assert "/accounts/signup/" in admin_link.url


def test_only_the_owner_can_read_the_data(first_run_data):
    for path in (first_run_data, first_run_data / "db.sqlite3", first_run_data / "secret-key"):
        assert path.stat().st_mode & 0o077 == 0, path


def test_a_port_in_use_gets_one_line(server):
    second = server.manage("serve", "--port", server.port, check=False)
    (line,) = (second.stdout + second.stderr).splitlines()
    assert f"port {server.port}: address already in use" in line
    assert second.returncode == 1


def test_ctrl_c_exits_cleanly_and_the_next_start_redoes_nothing(server):
    kept = [server.data_dir / "secret-key", server.data_dir / "static" / "staticfiles.json"]
    before = [path.stat().st_mtime_ns for path in kept]
    with closing(connect(server)) as idle:
        idle.connect()
        assert server.stop(signal.SIGINT) == 0
    server.start()
    assert [path.stat().st_mtime_ns for path in kept] == before
    assert "Preparing" not in server.output


def test_a_stop_is_clean_while_kept_connections_go_on_asking(server):
    def ask_until_gone():
        with closing(connect(server)) as browser, suppress(OSError, HTTPException):
            while server.process.poll() is None:
                browser.request("GET", table, headers={"Cookie": ann.cookies()})
                answer = browser.getresponse()
                answer.read()
                statuses.append(answer.status)

    ann, statuses = Visitor(server.url).sign_up("Ann"), []
    table = ann.play_bots("rummy")
    with ThreadPoolExecutor(6) as browsers:
        asking = [browsers.submit(ask_until_gone) for _ in range(6)]
        wait_until(lambda: len(statuses) > 12)
        assert server.stop() == 0
    assert [each.exception() for each in asking] == [None] * 6
    assert set(statuses) <= {200, 503}
    assert [path.name for path in server.data_dir.glob("db.sqlite3*")] == ["db.sqlite3"]


def test_stopping_lets_a_move_finish_and_leaves_it_in_one_whole_file(server):
    ann, database = Visitor(server.url).sign_up("Ann"), server.data_dir / "db.sqlite3"
    table = ann.play_bots("rummy")
    version = ann.version(table)
    move = urlencode({"action": "draw_stock", "version": version})
    headers = {
        "Cookie": ann.cookies(),
        "X-CSRFToken": ann.cookie("csrftoken"),
        "Content-Type": "application/x-www-form-urlencoded",
    }
    with closing(connect(server)) as browser:
        with closing(sqlite3.connect(database, timeout=PATIENCE_SECONDS)) as other_writer:
            other_writer.execute("BEGIN IMMEDIATE")  # so that the move is still under way at the signal
            browser.request("POST", table, move, headers)
            assert ann.version(table) == version
            server.process.terminate()
            wait_until(lambda: not server.is_listening())
        assert browser.getresponse().status == 302
    assert server.process.wait(PATIENCE_SECONDS) == 0
    assert list(server.data_dir.glob("db.sqlite3*")) == [database]
    assert sql(database, "SELECT version FROM games_game") == [(version + 1,)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PUBLIC_URL", "cards.example.org"),
        ("DATA_DIR", f"{__file__}/x"),
        ("DATABASE_URL", "postgresql://ann:hunter2/x@127.0.0.1/cards"),
        ("REDIS_URL", "hunter2@127.0.0.1"),
        ("EMAIL_URL", "mail://ann:hunter2@127.0.0.1"),
        ("TRUSTED_PROXIES", "127.0.0.1, nginx"),
        ("SIGNUP", "shut"),
    ],
)
def test_a_bad_setting_gets_one_line_that_names_it(tmp_path, name, value):
    refused = Server(tmp_path, **{name: value}).manage("serve", "--port", 0, check=False)
    (line,) = refused.stderr.splitlines()
    assert name in line
    assert "hunter2" not in line


def test_a_second_server_on_the_same_data_is_refused_but_one_after_a_crash_is_not(server):
    (line,) = server.manage("serve", "--port", 0, check=False).stderr.splitlines()
    assert "already running" in line
    server.kill()
    server.start()
    assert Visitor(server.url).get("/health/").text == "ok\n"


def test_a_command_that_needs_no_data_makes_no_folder(tmp_path):
    Server(tmp_path / "data").manage("simulate", "snap", "--players", 2, "--games", 1, "--seed", 1)
    assert list(tmp_path.iterdir()) == []


def test_the_deployment_check_is_clean_with_an_https_address(data_dir):
    server = Server(data_dir, PUBLIC_URL="https://cards.example.org")
    assert "no issues" in server.manage("check", "--deploy", "--fail-level", "WARNING").stdout


def test_https_behind_a_proxy_needs_only_the_public_address(data_dir):
    public = "https://cards.example.org:8443"
    with Server(data_dir, PUBLIC_URL=public + "/") as server, closing(connect(server)) as proxy:
        post_signup(proxy, Host="cards.example.org", Origin=public)
        response = proxy.getresponse()
    assert response.status == 302
    assert all("Secure" in cookie for cookie in response.headers.get_all("Set-Cookie"))
    assert "connect-src 'self' wss://cards.example.org" in response.headers["Content-Security-Policy"]
    assert f"ready at {public}/" in server.output


def test_phones_on_the_home_network_play_over_plain_http(data_dir):
    server = Server(data_dir, "--lan")
    server.program = (sys.executable, "-m", "tests.hosting.on_a_home_network")
    address = f"192.168.1.20:{server.port}"
    with server:
        phone = Visitor(server.url, Host=address)
        page = phone.session.get(f"{server.url}/play/snap/")
        policy = page.headers["Content-Security-Policy"].replace(";", "").split()
        assert {f"ws://{address}", f"ws://localhost:{server.port}"} <= {*policy}
        with closing(connect(server)) as browser:
            post_signup(browser, Host=address, Origin=f"http://{address}")
            cookies = browser.getresponse().headers.get_all("Set-Cookie")
        assert not any("Secure" in cookie for cookie in cookies)
        with open_socket(
            f"ws://{address}/ws/nudges/",
            sock=socket.create_connection(("127.0.0.1", server.port)),
            origin=f"http://{address}",
            additional_headers={"Cookie": "; ".join(cookie.partition(";")[0] for cookie in cookies)},
            open_timeout=PATIENCE_SECONDS,
        ) as nudges:
            nudges.send("")
            assert nudges.recv(PATIENCE_SECONDS) == "{}"
    assert "Asked to listen on ''" in server.output
    assert f"ready at http://{address}/" in server.output
    assert "█" in server.output
