import ifaddr
import pytest
from channels.testing import WebsocketCommunicator
from django.db import connection

from config import lan, static
from config.asgi import application
from config.layers import LocalChannelLayer


def test_the_home_address_comes_before_a_containers(monkeypatch):
    addresses = ["127.0.0.1", "172.17.0.1", "169.254.3.4", "192.168.1.20", ("fe80::1", 0, 0)]
    adapter = ifaddr.Adapter("net", "net", [ifaddr.IP(address, 24, "net") for address in addresses])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    assert lan.home_addresses() == ["192.168.1.20", "172.17.0.1"]


def test_a_changed_static_file_is_collected_again(settings, tmp_path):
    source = tmp_path / "source" / "site.css"
    source.parent.mkdir()
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [source.parent], tmp_path / "collected"
    for style in ("a {}", "b {}"):
        source.write_text(style)
        static.collect_if_changed()
        assert (settings.STATIC_ROOT / "site.css").read_text() == style


@pytest.mark.skipif(connection.vendor != "sqlite", reason="These are SQLite's settings.")
def test_sqlite_commits_survive_a_power_cut(db):
    with connection.cursor() as cursor:
        found = [cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")]
    assert found == ["wal", 2]


@pytest.mark.django_db(transaction=True)
async def test_another_sites_page_cannot_open_a_socket():
    socket = WebsocketCommunicator(application, "/ws/", headers=[(b"origin", b"https://example.com")])
    connected, _ = await socket.connect(timeout=30)
    assert not connected


async def test_the_layer_drops_expired_messages_now_and_then_but_not_on_every_send():
    layer = LocalChannelLayer(expiry=-1)
    await layer.group_send("table", {"type": "nudge"})
    await layer.send("gone", {"type": "nudge"})
    await layer.group_send("table", {"type": "nudge"})
    assert "gone" in layer.channels
    layer.next_clean = 0
    await layer.group_send("table", {"type": "nudge"})
    assert "gone" not in layer.channels
