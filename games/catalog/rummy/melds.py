"""Sets and runs. A meld is stored in the order that it was laid, and `arranged` for showing.

In a run a joker stands for one face, such as "4H". In a set any missing suit will do, so just a rank.
"""

from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from itertools import filterfalse
from types import MappingProxyType

from games.engine.cards import JOKER, RANKS, SUITS, Card, Cards, face, is_joker, number, rank, suit

type Reading = Mapping[Card, Card]  # what each joker stands for

NO_JOKERS: Reading = MappingProxyType({})
SHORTEST = 3
COURT_POINTS = 10
HIGH_ACE_POINTS = 11
JOKER_POINTS = 25


def most_jokers(size: int) -> int:
    """A meld has no more jokers than natural cards, and so at least two of those."""
    return size // 2


@cache
def ladder(letter: str, *, ace_high: bool) -> Cards:
    """A suit in the order of a run."""
    return tuple(step + letter for step in RANKS + "A" * ace_high)


def readings(cards: Collection[Card], fixed: Reading = NO_JOKERS, *, ace_high: bool) -> list[Reading]:
    """Each way in which `cards` are a meld, the lowest first. Jokers in `fixed` keep their meaning."""
    size, jokers = len(cards), list(filter(is_joker, cards))
    naturals = set(map(face, cards)) - {JOKER}
    if size < SHORTEST or len(jokers) > most_jokers(size) or len(naturals) + len(jokers) < size:
        return []
    first = min(naturals)
    if rank(first) == rank(max(naturals)):
        return [dict.fromkeys(jokers, rank(first))] if size <= len(SUITS) else []
    kept = {joker: fixed[joker] for joker in jokers if joker in fixed}
    known, free = naturals.union(kept.values()), list(filterfalse(kept.__contains__, jokers))
    if len(known) + len(free) < size:
        return []
    return [
        kept | dict(zip(free, filterfalse(known.__contains__, run), strict=True))
        for run in _runs_through(first, size, ace_high)
        if known <= run.keys()
    ]


@cache
def _runs_through(card: Card, size: int, ace_high: bool) -> list[dict[Card, None]]:
    """Each is an ordered set. A whole suit is one run, however its ace is counted."""
    steps = ladder(suit(card), ace_high=ace_high and size < len(RANKS))
    runs = (steps[start : start + size] for start in range(len(steps) - size + 1))
    return [dict.fromkeys(run) for run in runs if card in run]


def is_meld(cards: Collection[Card], fixed: Reading = NO_JOKERS, *, ace_high: bool = False) -> bool:
    return bool(readings(cards, fixed, ace_high=ace_high))


def is_set(meld: Collection[Card]) -> bool:
    return len({rank(card) for card in meld if not is_joker(card)}) == 1


def arranged(meld: Collection[Card], reading: Reading = NO_JOKERS) -> Cards:
    """A meld in reading order, with a high ace after its king."""
    ordered = sorted(meld, key=lambda card: (number(reading.get(card, card)), card))
    lowest, second = (rank(reading.get(card, card)) for card in ordered[:2])
    high_ace = lowest == "A" and second not in "A2"
    return (*ordered[1:], ordered[0]) if high_ace else tuple(ordered)


def faces(meld: Collection[Card], reading: Reading) -> Cards:
    """What a meld's cards stand for, in reading order."""
    return tuple(reading.get(card) or face(card) for card in arranged(meld, reading))


def missing_from_set(meld: Collection[Card]) -> Cards:
    """The faces that could still be added. A joker stands for no suit in particular."""
    there = [face(card) for card in meld if not is_joker(card)]
    others = (rank(there[0]) + letter for letter in SUITS)
    return tuple(card for card in others if card not in there) if len(meld) < len(SUITS) else ()


def beyond_run(run: Cards, *, ace_high: bool) -> tuple[Cards, Cards]:
    """The faces below a run's, and those above them."""
    steps = ladder(suit(run[0]), ace_high=ace_high)
    start = steps.index(run[0])
    return steps[:start], steps[start + len(run) :]


@lru_cache(maxsize=1024)
def worth(meld_faces: Cards) -> int:
    """What a meld counts towards an opening. An ace counts one only before a two."""
    ace = 1 if any(rank(card) == "2" for card in meld_faces) else HIGH_ACE_POINTS
    return sum(ace if rank(card) == "A" else min(number(card), COURT_POINTS) for card in meld_faces)


def points(cards: Cards) -> int:
    """What cards cost when they are left in a hand."""
    return sum(JOKER_POINTS if is_joker(card) else min(number(card), COURT_POINTS) for card in cards)


def joker_for(card: Card, meld: Collection[Card], reading: Reading) -> Card | None:
    """The joker in `meld` whose place `card` could take."""
    if is_joker(card) or face(card) in map(face, meld):
        return None
    return next((held for held in meld if reading.get(held) in (face(card), rank(card))), None)
