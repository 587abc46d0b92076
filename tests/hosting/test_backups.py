import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from zipfile import ZipFile

import pytest

from tests.hosting.visitor import Visitor
from tests.server import Server, wait_until


def backups(server, kind):
    return sorted(path.name for path in (server.data_dir / "backups").glob(f"{kind}-*"))


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def test_a_backup_made_during_play_brings_back_games_and_logins_elsewhere(server, tmp_path):
    ann = Visitor(server.url).sign_up("Ann")
    table, file = ann.play_bots("rummy"), tmp_path / "cards.zip"
    ann.draw(table)
    version = ann.version(table)
    with ThreadPoolExecutor() as threads:
        backing_up = threads.submit(server.manage, "backup", file)
        wait_until(lambda: ann.post(f"{table}arrange/").ok and backing_up.done())
    assert file.stat().st_mode & 0o077 == 0

    elsewhere = Server(tmp_path / "elsewhere")
    elsewhere.manage("restore", file)
    with elsewhere:
        assert ann.at(elsewhere).version(table) == version
    assert all(path.stat().st_mode & 0o077 == 0 for path in elsewhere.data_dir.glob("[ds][be]*"))


def test_going_back_waits_for_the_server_and_keeps_what_it_replaces(server, tmp_path):
    ann = Visitor(server.url).sign_up("Ann")
    server.manage("backup", file := tmp_path / "cards.zip")
    table = ann.play_bots("rummy")
    assert "already running" in server.manage("restore", file, check=False).stderr
    server.kill()  # which leaves the new table in SQLite's log
    server.manage("restore", file)
    server.start()
    assert ann.get(table).status_code == 404
    (replaced,) = server.data_dir.glob("replaced-*")
    assert sql(replaced / "db.sqlite3", "SELECT kind FROM games_game") == [("rummy",)]


@pytest.mark.parametrize(
    ("command", "name", "complaint"),
    [
        ("backup", "letter.txt", "is not an earlier backup"),
        ("backup", "no/such/folder.zip", "No such file or directory"),
        ("restore", "letter.txt", "is not a Kitchen Table backup"),
        ("restore", "missing.zip", "No such file or directory"),
    ],
)
def test_a_wrong_file_is_named_and_nothing_is_lost(data_dir, tmp_path, command, name, complaint):
    (tmp_path / "letter.txt").write_text("Dear Gran")
    before = (data_dir / "db.sqlite3").read_bytes()
    (line,) = Server(data_dir).manage(command, tmp_path / name, check=False).stderr.splitlines()
    assert complaint in line
    assert name in line
    assert (tmp_path / "letter.txt").read_text() == "Dear Gran"
    assert (data_dir / "db.sqlite3").read_bytes() == before


def test_a_mistyped_data_folder_is_not_backed_up_as_an_empty_site(tmp_path):
    server = Server(tmp_path / "mistyped")
    assert "nothing to back up" in server.manage("backup", tmp_path / "cards.zip", check=False).stderr
    assert list(tmp_path.iterdir()) == []


def test_a_week_of_daily_backups_is_kept(data_dir):
    server = Server(data_dir)
    for day in range(10, 20):
        (data_dir / "backups" / f"daily-2020-01-{day}.zip").touch()
    server.start(days_ahead=2)
    wait_until(lambda: len(backups(server, "daily")) == 7)
    server.stop()
    oldest, *_, newest = backups(server, "daily")
    assert oldest == "daily-2020-01-15.zip"
    assert ZipFile(data_dir / "backups" / newest).namelist() == ["db.sqlite3", "secret-key"]


def test_an_upgrade_is_backed_up_first(data_dir, tmp_path):
    server = Server(data_dir)
    server.manage("migrate", "sessions", "zero")
    with server:
        (name,) = backups(server, "before-migrating")
    saved = ZipFile(data_dir / "backups" / name).extract("db.sqlite3", tmp_path)
    query = "SELECT count(*) FROM django_migrations WHERE app = 'sessions'"
    assert [sql(saved, query), sql(data_dir / "db.sqlite3", query)] == [[(0,)], [(1,)]]


def test_data_from_a_newer_release_is_refused(data_dir):
    sql(data_dir / "db.sqlite3", "INSERT INTO django_migrations VALUES (999, 'games', '9999_bridge', '2040')")
    (line,) = Server(data_dir).manage("serve", "--port", 0, check=False).stderr.splitlines()
    assert "newer release" in line


def test_moving_to_postgresql_and_back_changes_no_row(server, postgresql, tmp_path):
    ann = Visitor(server.url).sign_up("Ann")
    table, resigned = ann.play_bots("rummy"), ann.play_bots("crazy_eights")
    ann.post(f"{resigned}resign/")
    version = ann.version(table)
    server.stop()
    server.manage("backup", file := tmp_path / "cards.zip")

    moved = Server(server.data_dir, DATABASE_URL=postgresql.new_database())
    moved.manage("restore", file)
    assert "already has players" in moved.manage("restore", file, check=False).stderr
    moved.manage("backup", file)
    back = Server(tmp_path / "back")
    back.manage("restore", file)
    assert rows(back) == rows(server)
    with moved:
        assert ann.at(moved).draw(table).ok
        assert ann.at(moved).version(table) == version + 1
        assert Visitor(moved.url).sign_up("Ben").play_bots("snap")
        assert "set REDIS_URL" in moved.manage("serve", "--port", 0, check=False).stderr
    assert "Traceback" not in moved.output


def rows(server):
    dumped = json.loads(server.manage("dumpdata", "accounts", "games", "sessions", "account").stdout)
    return sorted(json.dumps(row, sort_keys=True) for row in dumped)
