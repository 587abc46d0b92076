"""The meld check, and all that is built on it, against a slow one that tries every card for each joker."""

from itertools import combinations, product
from random import Random

import pytest

from games.catalog.rummy.actions import LayOff, Meld
from games.catalog.rummy.melds import readings
from games.engine import rules
from games.engine.actions import Refusal
from games.engine.cards import EVERY_CARD, PACK
from games.engine.view import view
from games.forms.play import accepts, faces_of, targets
from tests.catalog.positions import play
from tests.catalog.rummy.test_rules import after_drawing

JOKERS = ["X1", "X2", "X3", "X4"]


def is_plain_meld(faces, ace_high):
    ranks, suits = [face[0] for face in faces], {face[1] for face in faces}
    if len(faces) < 3 or len(set(faces)) < len(faces):
        return False
    ladders = ["A23456789TJQK", "23456789TJQKA"][: 1 + ace_high]
    in_a_row = any("".join(sorted(ranks, key=ladder.index)) in ladder for ladder in ladders)
    return len(set(ranks)) == 1 or (len(suits) == 1 and in_a_row)


def slow_readings(cards, fixed, ace_high):
    """What the jokers that are not `fixed` could be. In a set only their rank matters."""
    naturals = [card[:2] for card in cards if card not in JOKERS]
    if len(naturals) < 2 or len(naturals) < len(cards) - len(naturals):
        return set()
    known = naturals + [fixed[card] for card in cards if card in fixed]
    is_set = len({face[0] for face in naturals}) == 1
    return {
        tuple(sorted(face[0] if is_set else face for face in guess))
        for guess in combinations(PACK, len(cards) - len(known))
        if is_plain_meld([*known, *guess], ace_high)
    }


def near_melds(rng, size, jokers):
    """Cards of one rank, or close together in one suit, corner included. Some are twins, and a few stray."""
    start = rng.randrange(13)
    ranks = ("A23456789TJQK" * 3)[start : start + size + 1]
    pool = (
        [ranks[0] + suit for suit in "CDHS"] if size < 6 and rng.random() < 0.3 else [r + "H" for r in ranks]
    )
    pool = list(dict.fromkeys([*pool, rng.choice(pool) + "2", rng.choice(EVERY_CARD[:104])]))
    return rng.sample(pool, min(len(pool), size - jokers)) + JOKERS[:jokers]


@pytest.mark.parametrize("ace_high", [False, True])
@pytest.mark.parametrize(
    ("jokers", "tries"), [(0, 600), (1, 600), (2, 100), (3, 8), pytest.param(4, 4, marks=pytest.mark.slow)]
)
def test_the_check_reads_cards_as_the_slow_one_does(ace_high, jokers, tries):
    rng, melds = Random(jokers), 0
    samples = [near_melds(rng, rng.randint(max(2, 2 * jokers - 1), 5 + jokers), jokers) for _ in range(tries)]
    whole_suit = [*PACK[jokers:13], *JOKERS[:jokers]]
    for cards in [*samples, whole_suit, [*whole_suit, "AC2"]]:
        found = [tuple(sorted(way.values())) for way in readings(cards, ace_high=ace_high)]
        assert sorted(found) == sorted(slow_readings(cards, {}, ace_high)), cards
        melds += bool(found)
    assert melds > tries / 20


@pytest.mark.parametrize("ace_high", [False, True])
def test_a_joker_in_a_run_keeps_its_card_as_the_run_grows(ace_high):
    for run, added in product(["AH 2H 3H", "6H 7H 8H", "JH QH KH"], [*PACK, "X2", "2H2", "7H2", "QH2"]):
        for place, face in enumerate(run.split()):
            cards = [*run.split()[:place], "X1", *run.split()[place + 1 :], added]
            found = readings(cards, {"X1": face}, ace_high=ace_high)
            assert all(way["X1"] == face for way in found)
            expected = slow_readings(cards, {"X1": face}, ace_high)
            assert {(way["X2"],) if "X2" in way else () for way in found} == expected


def outcome(table, action):
    try:
        rules.check(table, action)
    except Refusal as refusal:
        return refusal.code
    return "legal"


@pytest.mark.parametrize("seed", range(12))
def test_the_page_is_told_of_exactly_the_selections_that_the_rules_would_take(seed):
    rng = Random(seed)
    run, stands_for = rng.choice([("3H 4H X3", "5H"), ("X3 JH QH", "TH"), ("7H 8H 9H X3", "TH")])
    laid = [run, rng.choice(["6C 6D X4", "6C 6D 6S X4"])]
    free = [card for card in EVERY_CARD[:104] if card not in " ".join(laid).split()]
    hearts, sixes = [card for card in free if card[1] == "H"], [card for card in free if card[0] == "6"]
    held = list(dict.fromkeys([*rng.sample(hearts, 5), *rng.sample(sixes, 2), *JOKERS[: seed % 3]]))
    house = {"packs": 2, "jokers": True, "ace_high": bool(seed % 2)}
    meanings = (("X3", stands_for), ("X4", "6"))
    table = after_drawing(" ".join(held), laid=laid, house=house, stands_for=meanings)
    offered = targets(view(table, 0))
    for cards in (chosen for size in range(1, len(held) + 1) for chosen in combinations(held, size)):
        for button, action in [
            ("meld", Meld(0, cards)),
            *((f"lay_off:{n}", LayOff(0, cards, n)) for n in (0, 1)),
        ]:
            result = outcome(table, action)
            assert accepts(offered.get(button, ()), cards) == (result in {"legal", "which_end"}), action
            if result == "which_end":
                ways = [way for way in offered[button] if accepts([way], cards)]
                chosen = [type(action)(**vars(action) | {"faces": tuple(faces_of(way))}) for way in ways]
                assert len({play(table, each).state.stands_for for each in chosen}) == len(ways) > 1
