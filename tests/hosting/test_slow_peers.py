"""A mail server that hangs, and clients that do not read, against the real server."""

import socket
from contextlib import ExitStack

import pytest
import requests

from tests.bench.kit.machine import memory_kb
from tests.correspondence.services import MailServer
from tests.correspondence.test_in_serve import hanging
from tests.hosting.visitor import Visitor
from tests.server import PASSWORD, PATIENCE_SECONDS, Server, wait_until

pytestmark = pytest.mark.slow

RECORDS = "/my-data/records.jsonl"
# Six players, who each have about 15 MB to download. Their oldest game comes last, and is broken.
SET_UP = """
from tests.history.games import stored
from tests.live.tables import session_cookie
players = [User.objects.create_user(f"player{number}") for number in range(6)]
broken, *others = [stored("crazy_eights", players).game for _ in range(60)]
Move.objects.update(action={"type": "pass", "padding": "x" * (250_000 // broken.version)})
broken.moves.update(events=[{"type": "moved", "from": "nowhere", "to": "deck", "cards": ["2C"]}])
print(*map(session_cookie, players))
"""


def with_cookie(server, cookie):
    visitor = Visitor(server.url)
    visitor.session.cookies.set(*cookie.split("="))
    visitor.session.stream = True
    return visitor


def test_unread_downloads_cost_little_and_cancelled_ones_stop(data_dir, postgresql):
    with Server(data_dir, DATABASE_URL=postgresql.new_database()) as server:
        players = [with_cookie(server, cookie) for cookie in server.python(SET_UP).split()]
        players[0].post("/my-data/results.csv").close()
        before = memory_kb(server.process.pid)
        with ExitStack() as downloads:
            # More of them than the pool has connections.
            for player in players * 3:
                download = downloads.enter_context(player.post(RECORDS))
                assert download.raw.read(1) == b"{"
            assert "Too many downloads" in players[0].post(RECORDS).text
            # Meanwhile, the others have had time to be made whole, had nothing held them back.
            assert server.python("print(Game.objects.count())") == "60"
            assert memory_kb(server.process.pid) - before < 100_000  # of the 270 MB that were asked for

        wait_until(lambda: "Content-Disposition" in players[1].post("/my-data/results.csv").headers)
        assert "Traceback" not in server.output
        # One that is read does get as far as the broken game, and is cut off there.
        with players[2].post(RECORDS) as read_on, pytest.raises(requests.exceptions.ChunkedEncodingError):
            sum(map(len, read_on.iter_content(100_000)))
    assert server.output.count("application: nowhere does not hold") == 1


def test_nobody_waits_for_a_mail_server_and_its_mail_survives_a_crash(data_dir):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(PATIENCE_SECONDS)
        with Server(data_dir, EMAIL_URL=f"smtp://127.0.0.1:{silent.getsockname()[1]}") as server:

            def sign_up(name):
                form = {"username": name, "email": f"{name}@example.org", "password1": PASSWORD}
                assert "We are sending a link" in Visitor(server.url).post("/accounts/signup/", **form).text

            sign_up("ann")
            with hanging(silent):
                sign_up("ben")
            server.kill()
            mail = MailServer()
            mail.start()
            try:
                server.env["EMAIL_URL"] = f"smtp://127.0.0.1:{mail.port}"
                server.start(days_ahead=0.01)  # The claim on the first mail has run out.
                wait_until(lambda: len(mail.received) == 2)
            finally:
                mail.stop()
    assert {message["To"] for _, message in mail.received} == {"ann@example.org", "ben@example.org"}
