"""Live games in Chromium. They start near the end, because a whole game takes minutes."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import STILL
from tests.browser.racing import (
    HUMAN_MS,
    come_back,
    drop_out,
    flip,
    get_ready,
    in_phase,
    said,
    seated,
    sees,
    slap,
)


@pytest.fixture
def open_table(server):
    def start(kind, pages, stacks, *, bots=0, **position):
        names = ["Ann", "Ben", "Cara"][: len(pages)] + ["easy"] * bots
        address = seated(server, kind, names, stacks, **position)
        for page in pages:
            page.goto(address)

    return start


@pytest.fixture
def family(player):
    """Only the smallest screen is animated, because there is no graphics card to do it."""
    ann = player("Ann", "phone", service_workers="allow")
    return ann, player("Ben", "desktop", **STILL), player("Cara", "tablet", **STILL)


def test_three_play_slapjack_to_the_end_and_one_drops_out_and_comes_back(open_table, family, console_errors):
    ann, ben, cara = family
    open_table("slapjack", family, ["JH 8C 2C 3C", "6D 4D", "5D"])
    get_ready(*family)
    ann.get_by_role("button", name="Flip").tap()
    sees(ben, "3C")
    expect(ben.locator("#urgent-announcer")).to_contain_text("three of clubs, from Ann")
    drop_out(cara)
    cara.keyboard.press("Space")
    flip(ben, "4D")
    sees(ann, "5D")
    come_back(cara, console_errors)
    expect(cara.locator(".here .live-held")).to_have_text("0")
    flip(ann, "2C")
    flip(ben, "6D")
    flip(ann, "8C")
    flip(ann, "JH")
    slap(ann)

    expect(ann.get_by_role("heading", name="You won!")).to_be_visible()
    for page in (ben, cara):
        expect(page.get_by_role("heading", name="Ann won!")).to_be_visible()
        who = "You" if page is ann else "Ann"
        expect(said(page)).to_contain_text(re.compile(rf"{who} slapped the jack first!.*{who}: \d+ ms"))
    assert "wrong card" not in said(cara).text_content()

    for page in family:
        page.get_by_role("button", name="Rematch").click()
    for page in family:
        expect(page.get_by_role("button", name="I’m ready")).to_be_visible()


def test_three_play_snap_to_the_end_and_one_drops_out_and_comes_back(open_table, family, console_errors):
    ann, ben, cara = family
    open_table("snap", family, ["9C 7C 2C /", "7D 3S 3D /", "7H 4D /"])
    get_ready(*family)
    drop_out(cara)
    flip(ann, "2C")
    flip(ben, "3D")
    sees(ann, "4D")
    come_back(cara, console_errors)
    sees(cara, "3D")

    flip(ann, "7C")
    sees(ben, "7C")
    ben.wait_for_timeout(HUMAN_MS)
    ben.keyboard.press("Space")
    expect(ben.get_by_role("button", name="Make my stack a Snap pool")).to_be_visible()
    ben.keyboard.press("2")
    sees(ann, "7D")
    slap(ann)
    expect(cara.locator(".live-who.first")).to_contain_text(re.compile(r"Ann.*\d+ ms", re.DOTALL))

    # Ben and Cara have two cards each, and give them away by calling at the wrong time.
    for _ in range(30):
        if ann.locator(".live").get_attribute("data-phase") == "over":
            break
        for page in family:
            page.keyboard.press("f")
        ann.wait_for_timeout(900)
        for page in (ben, cara):
            page.keyboard.press("Space")
            page.keyboard.press("1")
    for page in (ben, cara):
        expect(page.get_by_role("heading", name="Ann won!")).to_be_visible()


def test_a_game_resumes_after_the_server_is_killed_and_in_a_second_tab(open_table, player, server):
    ann = player("Ann", "desktop")
    open_table("slapjack", [ann], ["2C 3C", "4D 5D 6D 7D 8D 9D"], bots=1)
    get_ready(ann)
    flip(ann, "3C")
    server.kill()
    in_phase(ann, "offline")
    server.start()
    in_phase(ann, "countdown")
    in_phase(ann, "playing")
    expect(ann.locator(".live-centre")).not_to_have_class(re.compile("bare"))

    for _ in ("open", "close"):
        ann.locator("#menu > summary").click()
        ann.wait_for_timeout(800)  # Any sooner, the next would be a double tap.
    ann.keyboard.press("p")
    expect(ann.get_by_role("heading", name="You paused the game")).to_be_visible()
    second = ann.context.new_page()
    second.goto(ann.url)
    expect(ann.get_by_role("heading", name="You are playing in another tab")).to_be_visible()
    second.get_by_role("button", name="Carry on").click()
    in_phase(second, "playing")
