import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.access import faults
from tests.browser.playing import OPTIONS, STILL, by_pointer, choose, say, settled

SET_UP = """
from tests.correspondence.playing import under_way
ann, ben = User.objects.get(username="ann"), User.objects.get(username="ben")
print(*(under_way(ann, ben, kind=kind).get_absolute_url() for kind in {}))
"""
MAKE_OVERDUE = """
from django.utils.timezone import now
Game.objects.update(due_action="expire", deadline=now(), due_at=now())
"""


@pytest.fixture
def players(new_player):
    return new_player("Ann", "phone", timezone_id="Asia/Calcutta", **STILL), new_player("Ben", **STILL)


def tables(server, *kinds):
    """Games in which it is Ann's turn."""
    return server.manage("shell", "-c", SET_UP.format(kinds)).stdout.splitlines()[-1].split()


def take_turn(page):
    settled(page)
    while page.locator(".board.my-turn").count():
        options = page.evaluate(OPTIONS)
        by_pointer(page, *choose(options))
        settled(page, f":not([data-version='{options['version']}'])")


def test_waiting_games_are_counted_live_and_one_leads_to_the_next(server, players):
    ann, ben = players
    first, second = tables(server, "rummy", "rummy")
    ann.goto(first)
    expect(ann).to_have_title(re.compile(r"^\(2\) Rummy"))
    take_turn(ann)
    expect(ann).to_have_title(re.compile(r"^\(1\) Rummy"))
    expect(ben).to_have_title(re.compile(r"^\(1\) My games"))
    expect(ben.locator(".site-nav .tally")).to_have_text("Your turn: 1")
    assert faults(ann) == []
    expect(ann.locator("#next-game")).to_have_accessible_name("Next game Your turn: 1")
    with ann.expect_response(re.compile("preload=")) as opened:
        ann.click("#next-game")
    assert opened.value.request.is_navigation_request()
    ann.wait_for_url(second)
    assert ann.evaluate("performance.getEntriesByType('navigation')[0].transferSize") == 0
    take_turn(ann)
    expect(ann).to_have_title(re.compile(r"^Rummy"))
    expect(ann.locator("#next-game")).to_be_hidden()
    ann.goto("/notices/")
    expect(ann.locator("[name=time_zone]")).to_have_value(re.compile("Asia/(Calcutta|Kolkata)"))
    assert faults(ann) == []


def test_talk_is_live_and_a_move_keeps_a_half_typed_message(server, players):
    ann, ben = players
    for table in reversed(tables(server, "rummy", "snap")):
        for page in players:
            page.goto(table)
        ben.click("#talk > summary")
        say(ben, "Good rng!")
        expect(ann.locator("#talk-unread")).to_have_text("1")
        ann.click("#talk > summary")
        expect(ann.locator("#talk .tally")).to_be_hidden()
        ben.fill("#talk input[name=text]", "Half a thou")
        say(ann, "You too")
        expect(ben.locator(".remarks .said")).to_have_text(["Good rng!", "You too"])
    assert faults(ann) == []
    ann.click("#talk-mute")
    expect(ann.locator("[data-muted]")).to_be_visible()
    ann.keyboard.press("Escape")
    take_turn(ann)
    settled(ben, ".my-turn")
    expect(ben.locator("#talk input[name=text]")).to_have_value("Half a thou")
    expect(ben.locator("#talk input[name=text]")).to_be_focused()


def test_an_open_table_learns_that_a_turn_is_overdue_and_a_bot_can_play_it(server, players):
    ann, ben = players
    (table,) = tables(server, "rummy")
    for page in players:
        page.goto(table)
    server.manage("shell", "-c", MAKE_OVERDUE)
    expect(ben.locator("#clock-toggle")).to_have_text("Overdue")
    ben.click("#clock-toggle")
    assert faults(ben) == []
    ben.click("#nudge")
    expect(ann.locator("#clock-toggle")).to_have_text("Nudged")
    expect(ann.locator("#announcer p").last).to_have_text("Nudged")
    expect(ben.locator("#nudge")).to_be_disabled()
    expect(ben.locator("#nudge")).to_be_visible()
    ben.click("#cover")
    expect(ben.locator("#prompt")).to_have_text("A bot played for Ann.")
    expect(ann.locator("#prompt")).to_have_text("It is Ben’s turn.")


DEVICE_HAS_EXPIRED = """
from django.contrib.sessions.backends.db import SessionStore
from games.correspondence import push
login = SessionStore(Session.objects.get().pk)
login[push.SESSION_KEY] = 1
login.save()
"""


@pytest.mark.whole_browser
def test_the_push_switch_says_what_came_of_it_and_the_worker_shows_a_push(server, new_player, console_errors):
    """There is no https or push service here, so the subscription and the answers to it are stood in for."""
    page = new_player("Ann", "phone", permissions=["notifications"])
    page.wait_for_load_state("networkidle")
    server.env["PUBLIC_URL"] = "https://localhost"
    server.restart()
    answers = [{"status": 400, "body": "Unknown service."}, {"status": 204}]
    page.route("**/notices/device/", lambda route: route.fulfill(**answers.pop(0)))
    page.add_init_script(
        "PushManager.prototype.subscribe = async () => ({toJSON: () => ({endpoint: 'mock'})})"
    )
    devtools, workers = page.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda news: workers.extend(news["registrations"]))
    devtools.send("ServiceWorker.enable")
    page.goto("/notices/")
    assert faults(page) == []

    page.click("#push input")
    expect(page.locator("#push [role=status]")).to_have_text("Unknown service.")
    expect(page.locator("#push input")).not_to_be_checked()
    console_errors.clear()
    page.press("#push input", "Space")
    expect(page.locator("#push [role=status]")).to_be_empty()
    expect(page.locator("#push input")).to_be_checked()

    server.python(DEVICE_HAS_EXPIRED)
    page.route("**/device/renew/", lambda route: route.fulfill(status=204))
    with page.expect_request("**/device/renew/") as renewal:
        page.reload()
    assert "mock" in renewal.value.post_data

    message = json.dumps({"title": "Your turn", "body": "Ben drew.", "url": "/", "waiting": 1})
    delivery = {"origin": server.url, "registrationId": workers[0]["registrationId"], "data": message}
    shown = "async () => (await (await navigator.serviceWorker.ready).getNotifications()).map((n) => n.title)"
    for _ in range(40):
        devtools.send("ServiceWorker.deliverPushMessage", delivery)
        page.wait_for_timeout(500)
        if titles := page.evaluate(shown):
            break
    assert titles == ["Your turn"]
