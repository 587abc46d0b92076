import re

import pytest
import time_machine

from games.correspondence import web_push
from tests.correspondence.playing import Calendar, utc
from tests.correspondence.services import MailServer, PushService


@pytest.fixture
def calendar(db):
    """It is a Monday morning, and stays so until the test says otherwise."""
    with time_machine.travel(utc("03-15 10:00"), tick=False) as traveller:
        yield Calendar(traveller)


@pytest.fixture
def smtp(settings):
    server = MailServer()
    server.start()
    settings.MAILERS = {"default": {"OPTIONS": {"host": "127.0.0.1", "port": server.port, "timeout": 10}}}
    yield server
    server.stop()


@pytest.fixture
def push_service(settings, monkeypatch):
    settings.PUBLIC_URL = "https://cards.example.org:8443"
    with PushService() as service:
        monkeypatch.setattr(web_push, "SERVICES", re.compile(re.escape(service.url) + "/.+"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield service
        service.shutdown()
