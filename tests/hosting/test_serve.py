import re
import signal
import socket
import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode
from urllib.request import urlopen

from tests.conftest import PASSWORD
from tests.server import PATIENCE_SECONDS, Server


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
    with closing(HTTPConnection("127.0.0.1", server.port)) as idle:
        idle.connect()
        assert server.stop(signal.SIGINT) == 0
    server.start()
    assert [path.stat().st_mtime_ns for path in kept] == before
    assert "Preparing" not in server.output


def test_stopping_lets_a_request_finish(data_dir):
    """The request is held at its confirmation mail, so it is certainly under way when the signal comes."""
    token = "x" * 32
    headers = {"Cookie": f"csrftoken={token}", "Content-Type": "application/x-www-form-urlencoded"}
    form = urlencode(
        {"csrfmiddlewaretoken": token, "username": "Ann", "email": "ann@example.com", "password1": PASSWORD}
    )
    with (
        socket.create_server(("127.0.0.1", 0)) as mail,
        Server(data_dir, EMAIL_URL=f"smtp://127.0.0.1:{mail.getsockname()[1]}") as server,
        closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_SECONDS)) as browser,
    ):
        mail.settimeout(PATIENCE_SECONDS)
        browser.request("POST", "/accounts/signup/", form, headers)
        with mail.accept()[0]:
            server.process.terminate()
            time.sleep(0.3)
        assert browser.getresponse().status == 302
        assert server.process.wait(PATIENCE_SECONDS) == 0


def test_a_malformed_public_address_is_named(data_dir):
    refused = Server(data_dir, PUBLIC_URL="cards.example.org").manage("serve", check=False)
    assert "PUBLIC_URL must look like" in refused.stderr
