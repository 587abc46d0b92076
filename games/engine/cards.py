"""Every card has its own name: a rank and a suit ("7H"), then "2" in a second pack ("7H2"), or "X1" to "X4".

A card's face is what is printed on it: "7H" for both sevens of hearts, and "X" for any joker.
"""

from collections.abc import Iterable
from functools import cache

type Card = str
type Cards = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
JOKER = "X"
JOKERS_IN_A_PACK = 2
PACK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)
EVERY_CARD: Cards = (*PACK, *(f"{card}2" for card in PACK), "X1", "X2", "X3", "X4")
HIDDEN: Card = "??"


@cache
def pack_of(packs: int, *, jokers: bool) -> Cards:
    """One or two packs together."""
    all_jokers = EVERY_CARD[2 * len(PACK) :]
    return EVERY_CARD[: packs * len(PACK)] + all_jokers[: jokers * packs * JOKERS_IN_A_PACK]


@cache
def is_joker(card: Card) -> bool:
    return card[0] == JOKER


@cache
def face(card: Card) -> Card:
    return JOKER if card[0] == JOKER else card[:2]


def rank(card: Card) -> str:
    return card[0]


def suit(card: Card) -> str:
    return card[1]


def number(card: Card) -> int:
    """From 1 for an ace to 13 for a king. A joker has none."""
    return RANKS.index(card[0]) + 1


def by_rank(cards: Iterable[Card]) -> Cards:
    """Jokers come last."""
    return tuple(sorted(cards, key=lambda card: ((RANKS + JOKER).index(rank(card)), card)))


def by_suit(cards: Iterable[Card]) -> Cards:
    # Black and red alternate, so that neighbouring suits are told apart at a glance. Jokers come last.
    return tuple(sorted(by_rank(cards), key=lambda card: "CDSH1234".index(suit(card))))
