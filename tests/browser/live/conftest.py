"""These tests share one server and three logins."""

import pytest

from tests.browser import shared_site
from tests.browser.live.room import StandInRoom
from tests.browser.racing import seated
from tests.catalog.slapjack.test_rules import slapjack
from tests.catalog.snap.test_rules import snap

NAMES = ["Ann", "Ben", "Cara"]
POSITIONS = {"slapjack": slapjack, "snap": snap}


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    yield from shared_site.serve(tmp_path_factory)


@pytest.fixture(scope="package")
def logins(server):
    return shared_site.cookies_for(server, NAMES)


@pytest.fixture
def player(logins, new_visitor):
    """Like `new_visitor`, but logged in as one of NAMES, and spared installing the service worker."""

    def log_in(name="Ann", size="phone", **options):
        page = new_visitor(size, **{"service_workers": "block", **options})
        page.context.add_cookies([logins[name]])
        return page

    return log_in


@pytest.fixture(scope="package")
def addresses(server, logins):
    """A table for three of each kind. Its cards do not matter to a page whose room is a stand-in."""
    return {
        "slapjack": seated(server, "slapjack", NAMES, ["2C", "3C", "4C"]),
        "snap": seated(server, "snap", NAMES, ["2C /", "3C /", "4C /"]),
    }


@pytest.fixture
def stand_in(addresses):
    """Opens a table on `page`, with the test as its room."""

    def open_table(page, kind, *stacks, phase="playing", **position):
        room = StandInRoom(page, POSITIONS[kind](*stacks, **position))
        room.open(addresses[kind], phase)
        return room

    return open_table
