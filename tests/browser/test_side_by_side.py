from playwright.sync_api import expect

from tests.browser.access import faults, misfits
from tests.browser.playing import STILL, by_touch, finished, hand_of, settled, step

# By touch, the middle of the game would take minutes.
PLAY_UP_TO_THE_LAST_MOVE = """
from games.catalog.shared.autoplay import advise
from games.engine import rules, shuffles
from games.play import store, turns
game = Game.objects.get()
for _ in range(5000):
    table = store.load(game)
    action = advise(table, store.log(game)).action
    if rules.apply(table, action, shuffles.keyed_shuffle(game.seed_bytes))[0].over:
        break
    turns.play(game, game.load_seats(), action, game.version)
"""


def visit(page, table):
    """Open the table, as from a message, and play until the turn passes."""
    page.goto(table)
    while settled(page) or page.locator(".my-turn, #next-round").count():
        step(page, by_touch)


def test_a_guest_and_an_account_finish_rounds_side_by_side_over_weeks(server, new_player, new_visitor):
    ann, oma = new_player("Ann", "phone", **STILL), new_visitor("phone", **STILL)
    ann.goto("/new/rummy/")
    ann.get_by_role("link", name="Over days").tap()
    expect(ann.get_by_role("radio", name="First to 5 3 rounds at a time About 24 days")).to_be_checked()
    ann.get_by_role("button", name="Set up the table").tap()
    oma.goto(ann.locator("[data-copy^=http][data-copy*='/join/']").first.get_attribute("data-copy"))
    expect(oma.locator(".banner")).to_contain_text("About 24 days")
    oma.fill("[name=name]", "Oma")
    oma.get_by_role("button", name="Take a seat").tap()
    oma.get_by_role("link", name="Go to the table").tap()
    oma.wait_for_url("/t/*/")
    table = oma.url

    visit(ann, table)
    oma.reload()
    # It may not be in view, because tips give way to melds on a small screen.
    expect(oma.locator(".tip:not([hidden])")).to_contain_text("Several rounds are open")
    assert faults(oma) == misfits(oma, table=True) == []
    in_play, held = oma.get_attribute(".board", "data-showing"), hand_of(oma)
    oma.locator(".round-tabs a:not([aria-current])").first.tap()
    settled(oma, f":not([data-showing='{in_play}'])")
    assert hand_of(oma) != held
    oma.get_by_role("link", name=f"Your turn is in round {in_play}.").tap()
    settled(oma, ".my-turn")
    assert hand_of(oma) == held

    for day in range(80):
        if day in {1, 2}:
            server.restart(days_ahead=10)
        if day == 3:
            server.python(PLAY_UP_TO_THE_LAST_MOVE)
        for page in (oma, ann):
            visit(page, table)
        if finished(oma, ann)():
            break
    for page in (oma, ann):
        expect(page.locator(".summary td.number").first).to_have_text("5")
