"""Taps that were not meant. The page's clock stands still, so they are quick however slow the machine."""

from playwright.sync_api import expect

from tests.browser.playing import centre_of, hand_of, settled

GUARD_MS = 700


def stop_clock(page):
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def test_a_second_tap_on_the_discards_does_not_throw_the_lifted_card(two_at_a_table):
    ann, _ = two_at_a_table("phone")
    ann.tap("#card-KS")
    stop_clock(ann)
    pile = centre_of(ann, "#discard")
    ann.touchscreen.tap(*pile)
    settled(ann, ":has(#card-7H)")
    ann.clock.run_for(GUARD_MS - 100)
    ann.touchscreen.tap(*pile)
    settled(ann)
    assert "KS" in hand_of(ann)
    ann.clock.run_for(100)
    ann.touchscreen.tap(*pile)
    expect(ann.locator("#prompt")).to_have_text("It is Ben’s turn.")


def test_a_second_tap_does_not_draw_a_card_on_the_page_that_the_first_opened(two_at_a_table):
    ann, _ = two_at_a_table("phone")
    stock = centre_of(ann, "#stock")
    ann.goto("/")
    ann.locator("a.row.move").evaluate("link => link.style.cssText = 'position: fixed; inset: 0'")
    stop_clock(ann)
    ann.touchscreen.tap(*stock)
    ann.wait_for_url("/t/*/")
    expect(ann.locator("#stock")).to_be_disabled()
    ann.clock.run_for(GUARD_MS)
    expect(ann.locator("#stock")).to_be_enabled()


def test_a_second_tap_follows_no_link_on_the_page_that_the_first_opened(new_player):
    ann = new_player("Ann", "phone")
    tab = ann.locator(".site-nav a[href='/history/']")
    stop_clock(ann)
    tab.tap()
    ann.wait_for_url("/history/")
    expect(tab).to_have_attribute("aria-disabled", "true")
    ann.clock.run_for(GUARD_MS)
    expect(tab).not_to_have_attribute("aria-disabled", "true")


def test_a_double_tap_lifts_a_card_or_opens_a_drawer_once(two_at_a_table):
    ann, _ = two_at_a_table("phone")
    stop_clock(ann)
    card, menu = centre_of(ann, "#card-KS"), centre_of(ann, "#menu > summary")
    for _ in range(2):
        ann.touchscreen.tap(*card)
    expect(ann.locator("#card-KS")).to_be_checked()
    ann.clock.run_for(GUARD_MS)
    ann.touchscreen.tap(*card)
    expect(ann.locator("#card-KS")).not_to_be_checked()
    for _ in range(2):
        ann.touchscreen.tap(*menu)
    expect(ann.locator("#menu")).to_have_attribute("open", "")


def test_a_costly_button_that_has_just_changed_waits_until_the_tapping_stops(two_at_a_table):
    ann, _ = two_at_a_table("phone")
    ann.tap("#menu > summary")
    ann.get_by_text("Let others watch").tap()
    switch = ann.locator("#sharing-switch")
    expect(switch).to_be_enabled()
    stop_clock(ann)
    switch.tap()
    expect(switch).to_have_text("Revoke the link")
    switch.evaluate("button => button.scrollIntoView()")
    for _ in range(3):
        ann.clock.run_for(GUARD_MS - 100)
        ann.touchscreen.tap(*centre_of(ann, "#sharing-switch"))
    expect(switch).to_be_disabled()
    ann.clock.run_for(GUARD_MS)
    expect(switch).to_have_text("Revoke the link")
    switch.tap()
    expect(switch).to_have_text("Make a link")


def test_a_tap_that_closes_a_drawer_does_nothing_else(two_at_a_table):
    ann, _ = two_at_a_table("phone")
    ann.tap("#talk > summary")
    ann.tap("#card-KS")
    expect(ann.locator("#talk .drawer-sheet")).to_be_hidden()
    expect(ann.locator("#card-KS")).not_to_be_checked()
    ann.tap("#card-KS")
    expect(ann.locator("#card-KS")).to_be_checked()
