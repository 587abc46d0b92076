from playwright.sync_api import expect

from games.catalog.rummy.rules import THIRTEEN_CARDS
from tests.browser.access import faults
from tests.browser.playing import STILL, arranged, drag, hand_of, settled

PILES = {
    "hand:0": "5H 6H2 X1 X2 QC QD QH TD 8S 3C 3C2 9S2 AS KH",
    "hand:1": "3H 8D 4C",
    "discard": "7H2",
    "meld:0": "5C 6C 7C",
    "meld:1": "9D X3 JD",
    "meld:2": "8H 8C X4",
}
STATE = {"drawn": True, "owners": (1, 1, 1), "stands_for": (("X3", "TD"), ("X4", "8"))}


def lift(page, cards):
    for card in cards.split():
        page.tap(f"#card-{card}")


def moved(page, act):
    version = page.get_attribute(".board", "data-version")
    act()
    settled(page, f":not([data-version='{version}'])")


def test_opening_choosing_ends_and_swapping_by_touch_keys_and_plain_form(server, new_player, new_visitor):
    ann = new_player("Ann", "phone", **STILL)
    ann.goto(arranged(server, ["Ann"], PILES, bots=["easy"], house=THIRTEEN_CARDS, **STATE))
    lift(ann, "QC QD QH")
    moved(ann, lambda: ann.tap("#new-meld"))
    expect(ann.locator("#opening b")).to_have_text("30/40")

    # The two runs that these could be take the place of "New meld", so choosing costs no tap.
    lift(ann, "5H 6H2 X1")
    expect(ann.locator(".piles [data-legal]")).to_have_count(2)
    assert faults(ann, table=True) == []
    # An update leaves them, and the focus on one of them, as they were.
    ann.keyboard.press("m")
    with ann.expect_response("**/?stamp=*"):
        ann.eval_on_selector(".board", "board => board.dataset.stamp = 'older'")
        ann.evaluate("document.dispatchEvent(new CustomEvent('game-changed'))")
    settled(ann, ":not([data-stamp=older])")
    expect(ann.get_by_role("button", name="four of hearts five of hearts six of hearts")).to_be_focused()
    moved(ann, lambda: ann.get_by_role("button", name="five of hearts six of hearts seven of hearts").tap())
    expect(ann.locator("#meld-4")).to_have_accessible_name(
        "five of hearts six of hearts joker as seven of hearts"
    )
    expect(ann.locator("#opening b")).to_have_text("48/40")

    lift(ann, "X2")
    assert faults(ann, table=True) == []
    moved(ann, lambda: ann.get_by_role("button", name="joker as four of clubs").tap())
    moved(ann, lambda: ann.tap("#swap-2"))
    moved(ann, lambda: drag(ann, "TD", "#meld-1"))
    assert hand_of(ann).endswith("X3 X4")

    moved(ann, lambda: ann.keyboard.press("u"))
    moved(ann, lambda: ann.keyboard.press("j"))
    ann.press("#card-X3", "Space")
    for _ in range(2):
        ann.keyboard.press("l")
    moved(ann, lambda: ann.keyboard.press("Enter"))
    expect(ann.locator("#meld-0 [data-card=X3] .card")).to_have_accessible_name("joker as eight of clubs")

    plain = new_visitor("phone", java_script_enabled=False, storage_state=ann.context.storage_state())
    plain.goto(ann.url)
    lift(plain, "X4")
    plain.get_by_role("button", name="joker as queen of diamonds").tap()
    expect(plain.locator("#meld-1 [data-card=X4] .card")).to_have_accessible_name(
        "joker as queen of diamonds"
    )
