"""These tests share one server, and players whose names are as long as names can be."""

import os

import pytest

from tests.browser import shared_site
from tests.browser.layout.mixes import NAMES
from tests.browser.playing import STILL


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    yield from shared_site.serve(tmp_path_factory)


@pytest.fixture(scope="package")
def logins(server):
    return shared_site.cookies_for(server, NAMES)


@pytest.fixture
def reader(logins, new_visitor):
    """Opens a blank page in a language, logged in as one of NAMES, or as nobody for `None`."""

    def open_page(language, name=NAMES[0]):
        page = new_visitor("phone", locale=language, service_workers="block", **STILL)
        if not os.environ.get(
            "SCREENSHOTS"
        ):  # Without a graphics card, drawing the grain takes most of the time.
            page.route(
                "**/wood*.svg", lambda route: route.fulfill(content_type="image/svg+xml", body="<svg/>")
            )
        if name:
            page.context.add_cookies([logins[name]])
        return page

    return open_page
