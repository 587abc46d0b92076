import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from games.models import Game
from games.play import turns
from tests.play.tables import HTMX, dealt, page, press, rig, table_of

BEN = {"hand:1": "3D 8D QS", "discard": "KH"}


def hand_shown(html):
    return " ".join(re.findall(r'<label data-card="(..)"', html))


def targets(client, game):
    return client.get(game.get_absolute_url()).context["targets"]


def test_the_player_chooses_the_meld(client_for, ann, ben):
    piles = {"hand:0": "7H 2C", "meld:0": "7C 7D 7S", "meld:1": "4H 5H 6H", **BEN}
    game = rig(dealt(ann, ben), piles, drawn=True, owners=(1, 1))
    assert targets(client_for(ann), game).items() >= {"lay_off:0": ["7H"], "lay_off:1": ["7H"]}.items()
    press(client_for(ann), game, "lay_off:1", "7H")
    assert "7H" in table_of(game).pile("meld:1")


@pytest.mark.parametrize("selections", [["4C", "3C"], ["3C 4C"]])
def test_two_cards_go_on_a_run_one_by_one_or_together(client_for, ann, ben, selections):
    game = rig(dealt(ann, ben), {"hand:0": "3C 4C 9S", "meld:0": "5C 6C 7C", **BEN}, drawn=True, owners=(1,))
    for cards in selections:
        assert cards in targets(client_for(ann), game)["lay_off:0"]
        press(client_for(ann), game, "lay_off:0", cards)
    assert table_of(game).hand(0) == ("9S",)


def test_a_meld_is_pointed_out_laid_and_taken_back(client_for, ann, ben):
    game, client = rig(dealt(ann, ben), {"hand:0": "4S 2S 3S 5S 9H", **BEN}, drawn=True), client_for(ann)
    assert re.findall('data-lift="(.*?)"', page(client, game)) == ["2S 3S 4S 5S"]
    assert hand_shown(press(client, game, "meld", "4S 2S 3S").text) == "5S 9H"
    assert hand_shown(press(client, game, "take_back").text) == "2S 3S 4S 5S 9H"


def test_the_hand_sorts_by_suit_or_rank_and_stays_so(client_for, ann, ben):
    game = rig(dealt(ann, ben), {"hand:0": "KC 2H 9C", **BEN})
    assert hand_shown(page(client_for(ann), game)) == "9C KC 2H"
    client_for(ann).post(reverse("arrange", args=[game.code]))
    assert hand_shown(page(client_for(ann), game)) == "2H 9C KC"


def test_a_dragged_order_lasts_across_draws_and_devices(client_for, ann, ben):
    game = rig(dealt(ann, ben), {"hand:0": "KC 2H 9C", "stock": "AC", **BEN})
    client_for(ann).post(reverse("arrange", args=[game.code]), {"order": ["KC", "2H", "2H", "QS", "9C"]})
    assert hand_shown(press(client_for(ann), game, "draw_stock").text) == "KC 2H 9C AC"


def test_a_player_who_was_away_still_sees_the_summary(client_for, ann, ben):
    game = rig(dealt(ann, ben, points=100), {"hand:0": "2C", **BEN}, drawn=True)
    assert "Ann won round 1" in press(client_for(ann), game, "discard", "2C").text
    client_for(ann).post(reverse("next_round", args=[game.code]), {"round": 1})
    away = client_for(ben)
    summary = away.get(game.get_absolute_url()).context["summary"]
    assert [(row["cards"], row["score"]) for row in summary["rows"]] == [((), 21), (("3D", "8D", "QS"), 0)]
    next_round = away.post(reverse("next_round", args=[game.code]), {"round": 1}, headers=HTMX)
    assert len(hand_shown(next_round.text).split()) == 10
    assert not away.get(game.get_absolute_url()).context["summary"]


def test_a_player_who_missed_several_rounds_sees_each_summary_in_turn(client_for, ann, ben):
    game, away = dealt(ann, ben), client_for(ben)
    for _ in range(200):
        if game.table_state["round"] < 3:
            turns.commit(game, game.load_seats(), turns.plan_cover(game))
    for number in (1, 2):
        assert away.get(game.get_absolute_url()).context["summary"]["round"] == number
        for _ in range(2):
            away.post(reverse("next_round", args=[game.code]), {"round": number})
    assert not away.get(game.get_absolute_url()).context["summary"]


def test_every_move_since_your_last_turn_is_listed_until_this_one_ends(client_for, ann, ben, cara):
    def since():
        return [step.sentences[0] for step in client_for(ann).get(game.get_absolute_url()).context["since"]]

    game = rig(
        dealt(ann, ben, cara), {"hand:0": "2C 9C", "hand:2": "4H JH", "stock": "5S", **BEN}, drawn=True
    )
    press(client_for(ann), game, "discard", "2C")
    press(client_for(ben), game, "draw_stock")
    client_for(ann).post(reverse("seen", args=[game.code]), {"version": game.version + 1})
    press(client_for(ben), game, "discard", "QS")
    press(client_for(cara), game, "take_discard")
    press(client_for(cara), game, "discard", "4H")
    others = [
        "Ben drew from the stock.",
        "Ben discarded the queen of spades.",
        "Cara took the queen of spades from the discards.",
        "Cara discarded the four of hearts.",
    ]
    assert since() == others
    press(client_for(ann), game, "draw_stock")
    assert since() == others
    press(client_for(ann), game, "discard", "9C")
    assert since() == []


def test_unseen_moves_are_listed_across_the_end_of_a_round(client_for, ann, ben):
    game = rig(dealt(ann, ben), {"hand:0": "2C", **BEN}, drawn=True)
    press(client_for(ann), game, "discard", "2C")
    html = page(client_for(ben), game)
    assert "Since your last turn" in html
    assert "Ann discarded the two of clubs. Ann won round 1." in strip_tags(html)


def test_a_hint_lifts_the_cards_and_plays_nothing(client_for, ann):
    game = rig(dealt(ann, bots=["easy"]), {"hand:0": "2S 3S 4S", **BEN}, drawn=True)
    before = table_of(game)
    response = client_for(ann).post(reverse("hint", args=[game.code]), headers=HTMX)
    assert response.text.count(" checked") == 3
    assert 'value="meld" data-accepts="2S 3S 4S" data-legal data-advised' in response.text
    assert response.context["hint"] in response.text
    assert table_of(game) == before


def test_between_people_hints_are_a_setting(client_for, ann, ben):
    game = rig(dealt(ann, ben), {"hand:0": "2S 9H", **BEN})
    address = reverse("hint", args=[game.code])
    assert client_for(ann).post(address).status_code == 404
    Game.objects.update(hints=True)
    assert "hinted" in client_for(ann).post(address).text
    assert "hinted" not in client_for(ben).post(address).text


def test_an_order_that_cannot_be_read_leaves_the_hand_as_it_was_arranged(ann, ben, client_for):
    game, client = rig(dealt(ann, ben), {"hand:0": "2C 9D KS", "discard": "7H"}), client_for(ann)
    client.post(f"/t/{game.code}/arrange/", {"order": ["KS", "2C", "9D"]})
    assert client.post(f"/t/{game.code}/arrange/", {"order": ["2C", "??"]}).status_code == 400
    assert client.get(game.get_absolute_url()).context["hand"] == ("KS", "2C", "9D")
