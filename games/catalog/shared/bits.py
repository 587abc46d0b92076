"""Sets of cards as integers, one bit a card, because bots compare thousands of them in a decision."""

from collections.abc import Iterable

from games.engine.cards import PACK, Card, Cards

type Bits = int

BIT: dict[Card, Bits] = {card: 1 << index for index, card in enumerate(PACK)}
WHOLE_PACK: Bits = (1 << len(PACK)) - 1


def bits_of(cards: Iterable[Card]) -> Bits:
    return sum(BIT[card] for card in cards)


def cards_of(bits: Bits) -> Cards:
    cards = []
    while bits:
        lowest = bits & -bits
        cards.append(PACK[lowest.bit_length() - 1])
        bits ^= lowest
    return tuple(cards)
