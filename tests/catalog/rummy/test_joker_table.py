"""Rummy's named sets of rules, through the forms that set a table up and play at it."""

import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from games.catalog.rummy.rules import THIRTEEN_CARDS
from games.catalog.rummy.state import reading
from games.catalog.shared.autoplay import decide
from games.history.verification import check
from games.models import Game
from tests.catalog.positions import SEED
from tests.play.tables import HTMX, dealt, make, page, press, rig, table_of

BEN = {"hand:1": "3D 8D QS", "discard": "KH"}
SINGLE_RULES = {"packs": 1, "hand": 0, "opening": 0}
AS_THIRTEEN = {"packs": 2, "hand": 13, "opening": 40, "jokers": "on", "ace_high": "on"}


def legal(html):
    return re.findall(r'value="([^"]*)" data-accepts="[^"]*" data-legal', html)


def test_a_plain_form_is_asked_which_end_and_the_table_then_shows_it(client_for, ann, ben):
    game = rig(dealt(ann, ben, jokers=True), {"hand:0": "5H 6H X1 2C", **BEN}, drawn=True)
    asked = press(client_for(ann), game, "meld", "5H 6H X1", headers={}).text
    assert "could go at either end" in asked
    assert 'class="choices open"' in asked
    assert legal(asked) == ["meld:4H-5H-6H", "meld:5H-6H-7H", "meld"]
    press(client_for(ann), game, " Meld:4h-5h-6h ", "5H 6H x1")
    seen = page(client_for(ben), game)
    assert "Ann laid a meld: joker as four of hearts, five of hearts, six of hearts." in strip_tags(seen)
    assert re.search(r'data-card="X1"><svg [^>]*aria-label="joker as four of hearts"', seen)


@pytest.mark.parametrize(
    "button", ["meld:4H-5H-6Z", "meld:4H--6H", "swap", "swap:x", "lay_off:0:" + "4H-" * 30]
)
def test_a_button_that_cannot_be_read_plays_nothing(client_for, ann, ben, button):
    game = rig(dealt(ann, ben, jokers=True), {"hand:0": "5H", **BEN}, drawn=True)
    assert "could not be read" in press(client_for(ann), game, button, "5H").text


def test_a_swap_is_one_press_and_is_told_and_taken_back(client_for, ann, ben):
    piles, client = {"hand:0": "6H2 2C", "meld:0": "5H X1 7H", **BEN}, client_for(ann)
    game = dealt(ann, ben, jokers=True, packs=2)
    rig(game, piles, drawn=True, owners=(1,), stands_for=(("X1", "6H"),))
    assert "Tap the arrows" in press(client, game, "lay_off:0", "6H2").text
    assert "swapped the six of hearts for a joker." in press(client, game, "swap:0").text
    assert "took back: six of hearts." in press(client, game, "take_back").text
    assert reading(table_of(game)) == {"X1": "6H"}


def test_the_opening_total_grows_and_the_way_back_is_pointed_out(client_for, ann, ben):
    piles, client = {"hand:0": "QC QD QH2 3S 4S 5S 9H 2C", **BEN}, client_for(ann)
    game = rig(dealt(ann, ben, **THIRTEEN_CARDS), piles, drawn=True)
    assert re.findall(r'class="worth">(\d+)', page(client, game)) == ["30", "12"]
    short = press(client, game, "meld", "QC QD QH2").text
    assert "30 of 40: lay more, or take it back." in short
    assert 'id="take-back" class="button round move"' in short
    assert "You need 10 more to open." in press(client, game, "discard", "2C").text
    assert "<b>42<small>/40" in press(client, game, "meld", "3S 4S 5S").text
    assert 'id="opening"' not in press(client, game, "discard", "2C").text
    assert "<b>0<small>/40" in page(client_for(ben), game)


def test_a_hint_says_what_the_joker_should_be(client_for, ann):
    game = rig(dealt(ann, bots=["easy"], jokers=True), {"hand:0": "5H 6H X1", **BEN}, drawn=True)
    html = client_for(ann).post(reverse("hint", args=[game.code]), headers=HTMX).text
    assert "Lay a meld: joker as four of hearts, five of hearts, six of hearts." in html
    assert 'value="meld:4H-5H-6H" data-accepts="4H 5H 6H/1" data-legal data-advised' in html


def test_a_whole_game_of_thirteen_cards_is_played_replayed_and_verified(client_for, ann):
    game, client = dealt(ann, bots=["steady"] * 2, rounds=1, **THIRTEEN_CARDS), client_for(ann)
    while not (table := table_of(game)).over:
        assert "refused" not in make(client, game, decide(table, [], SEED, "sharp")).text
    game.refresh_from_db()
    assert table.state.stands_for
    assert "joker as" in client.get(reverse("replay", args=[game.code]), {"move": game.version}).text
    record = client.get(reverse("record", args=[game.code])).json()
    assert (record["format"], check(record)) == (2, 1)


@pytest.mark.parametrize(
    ("shown", "chosen", "singles", "expected"),
    [
        ("classic", "thirteen", SINGLE_RULES, THIRTEEN_CARDS),
        ("thirteen", "jokers", AS_THIRTEEN, {"jokers": True}),
        ("thirteen", "thirteen", AS_THIRTEEN | {"opening": 51}, THIRTEEN_CARDS | {"opening": 51}),
        ("classic", "jokers", SINGLE_RULES | {"hand": 7}, {"jokers": True, "hand": 7}),
        ("own", "classic", AS_THIRTEEN | {"opening": 51}, {}),
    ],
)
@pytest.mark.parametrize("address", ["new_table", "quick_game"])
def test_a_named_set_changes_the_single_rules(client_for, ann, address, shown, chosen, singles, expected):
    fields = {"size": 2, "opponents": 1, "level": "easy", "rule_set": chosen, "rule_set_shown": shown}
    client_for(ann).post(reverse(address, args=["rummy"]), fields | singles)
    classic = SINGLE_RULES | {"jokers": False, "ace_high": False}
    assert Game.objects.get().rules.items() >= (classic | expected).items()


def test_the_name_follows_the_single_rules_and_the_last_table(client_for, ann):
    address = reverse("new_table", args=["rummy"])
    fields = {"when": "now", "size": 2, "rule_set": "classic", "rule_set_shown": "classic", "packs": 2}
    form = client_for(ann).get(address, fields, headers=HTMX).context["form"]
    assert (form["rule_set"].value(), form.other_rules_changed()) == ("own", True)
    dealt(ann, bots=["easy"], **THIRTEEN_CARDS)
    form = client_for(ann).get(address, {"when": "now"}).context["form"]
    assert (form["rule_set"].value(), form.other_rules_changed()) == ("thirteen", False)


@pytest.mark.parametrize("address", ["new_table", "quick_game"])
def test_a_mix_that_leaves_no_stock_is_refused(client_for, ann, address):
    fields = {"size": 4, "opponents": 3, "level": "easy", "hand": 13}
    page = client_for(ann).post(reverse(address, args=["rummy"]), fields).text
    assert 'id="id_hand_error"><li>There are only enough cards for 3 players' in page
    assert not Game.objects.exists()


def test_a_fragment_lists_the_ways_to_lay_a_joker_and_a_whole_page_has_the_pictures(client_for, ann, ben):
    piles, client = {"hand:0": "5H 6H X1 2C", "meld:0": "8S 9S TS", **BEN}, client_for(ann)
    game = rig(dealt(ann, ben, jokers=True), piles, drawn=True, owners=(1,))
    fragment, whole = (client.get(game.get_absolute_url(), headers=each).text for each in (HTMX, {}))
    assert re.findall(r'data-ways="([^"]*)"></span>', fragment) == ["4H 5H 6H/1,5H 6H 7H/1", "7S/1,JS/1"]
    assert re.findall(r'id="([^"]*)" class="end"', whole) == ["lay_off:0:7S", "lay_off:0:JS"]
    assert '<i id="X=7S">' in whole
    assert 'id="faces"' not in client.get(dealt(ann, ben).get_absolute_url()).text
