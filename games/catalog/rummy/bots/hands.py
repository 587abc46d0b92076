"""A Rummy hand as an integer, in which twins are alike and so are jokers.

The lowest 52 bits say which faces are held, and the next 52 which are held twice. Above those is a bit for
each joker. So `bit_count` counts the cards, and a hand from one pack without jokers is plain `Bits`.
"""

from collections.abc import Iterable

from games.catalog.shared.bits import BIT, WHOLE_PACK, Bits, cards_of
from games.engine.cards import EVERY_CARD, JOKER, PACK, Card, Cards, face, is_joker

type Hand = int

TWINS = len(PACK)
JOKERS = 2 * len(PACK)
NATURALS = (1 << JOKERS) - 1
FACE_BIT = {card: BIT[face(card)] for card in EVERY_CARD if not is_joker(card)}


def hand_of(cards: Iterable[Card]) -> Hand:
    hand = 0
    for card in cards:
        hand = with_card(hand, card)
    return hand


def faces_in(hand: Hand) -> Cards:
    return cards_of(hand & WHOLE_PACK) + cards_of(hand >> TWINS & WHOLE_PACK) + (JOKER,) * jokers_in(hand)


def jokers_in(hand: Hand) -> int:
    return (hand >> JOKERS).bit_count()


def with_card(hand: Hand, card: Card) -> Hand:
    if not (bit := FACE_BIT.get(card)):
        return hand | 1 << JOKERS + jokers_in(hand)
    return hand | (bit << TWINS if hand & bit else bit)


def without_card(hand: Hand, card: Card) -> Hand:
    return without(hand, 0, 1) if is_joker(card) else without(hand, FACE_BIT[card])


def without(hand: Hand, faces: Bits, jokers: int = 0) -> Hand:
    """Take away one card of each of these faces, which must be held, and so many jokers."""
    twins = hand >> TWINS & faces
    hand ^= twins << TWINS | faces ^ twins
    return hand & NATURALS | hand >> JOKERS + jokers << JOKERS if jokers else hand
