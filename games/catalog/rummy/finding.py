"""What a hand could lay, found as faces, so that the many ways to choose twins and jokers count as one."""

from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from itertools import combinations

from games.catalog.rummy.melds import (
    SHORTEST,
    Reading,
    beyond_run,
    faces,
    is_set,
    ladder,
    missing_from_set,
    most_jokers,
)
from games.engine.cards import PACK, RANKS, SUITS, Card, Cards, face, is_joker, rank, suit

OF_RANK = {each: frozenset(card for card in PACK if rank(card) == each) for each in RANKS}
OF_SUIT = {each: frozenset(card for card in PACK if suit(card) == each) for each in SUITS}


class Holding:
    """Some cards, as the faces among them and the jokers that could make up for others."""

    def __init__(self, cards: Collection[Card], *, ace_high: bool = False) -> None:
        self.naturals = {face(card): card for card in cards if not is_joker(card)}
        self.jokers = [card for card in cards if is_joker(card)]
        self._ace_high = ace_high

    def melds(self) -> Iterator[Cards]:
        """Every meld that could be made, overlapping ones included."""
        held, jokers = frozenset(self.naturals), len(self.jokers)
        for wanted, alike in OF_RANK.items():
            yield from _sets(wanted, held & alike, jokers)
        for letter, alike in OF_SUIT.items():
            yield from _runs(letter, held & alike, jokers, ace_high=self._ace_high)

    def additions(self, meld: Cards, reading: Reading) -> Iterator[Cards]:
        """Everything that could be added to `meld` in one go, the lowest first."""
        fitting = (
            combinations(missing_from_set(meld), 1) if is_set(meld) else self._for_run(faces(meld, reading))
        )
        for more in fitting:
            if more and self.lacks(more) <= self.spare_jokers(len(more), meld):
                yield more

    def lacks(self, wanted: Cards) -> int:
        return len(set(wanted).difference(self.naturals))

    def spare_jokers(self, count: int, onto: Cards = ()) -> int:
        """How many of `count` cards could be jokers, in a new meld or added to `onto`."""
        if not self.jokers:
            return 0
        room = most_jokers(len(onto) + count) - sum(map(is_joker, onto))
        return min(count, room, len(self.jokers))

    def cards_for(self, wanted: Cards, jokers: int = 0) -> Cards:
        """The cards for these faces, with a joker for each that is lacking, and at least `jokers` in all."""
        unused, by_choice, cards = iter(self.jokers), jokers - self.lacks(wanted), []
        for card in map(self.naturals.get, wanted):
            cards.append(card if card and by_choice <= 0 else next(unused))
            by_choice -= bool(card)
        return tuple(cards)

    def _for_run(self, run: Cards) -> Iterator[Cards]:
        below, above = beyond_run(run, ace_high=self._ace_high)
        for down in range(self._reach(below[::-1]), -1, -1):
            for up in range(self._reach(above) + 1):
                more = below[len(below) - down :] + above[:up]
                if len(run) + len(more) <= _longest_run(ending_on=above[up - 1] if up else None):
                    yield more

    def _reach(self, onwards: Cards) -> int:
        """How far along `onwards` the cards and jokers go."""
        lacking = 0
        for count, step in enumerate(onwards):
            lacking += step not in self.naturals
            if lacking > len(self.jokers):
                return count
        return len(onwards)


@cache
def _sets(wanted: str, held: frozenset[Card], jokers: int) -> list[Cards]:
    """Every set of one rank that these faces and jokers could make."""
    alike = [wanted + letter for letter in SUITS]
    every = (*combinations(alike, SHORTEST), tuple(alike))
    return [each for each in every if len({*each} - held) <= min(jokers, most_jokers(len(each)))]


@lru_cache(maxsize=4096)
def _runs(letter: str, held: frozenset[Card], jokers: int, *, ace_high: bool) -> list[Cards]:
    """Every run in one suit that these faces and jokers could make."""
    steps, found = ladder(letter, ace_high=ace_high), []
    for end, last in enumerate(steps, 1):
        lacking = 0
        for size in range(1, min(end, _longest_run(ending_on=last)) + 1):
            if (lacking := lacking + (steps[end - size] not in held)) > jokers:
                break
            if size >= SHORTEST and lacking <= most_jokers(size):
                found.append(steps[end - size : end])
    return found


def _longest_run(ending_on: Card | None) -> int:
    """A whole suit is one meld however its ace is counted, so it is found only with the ace low."""
    return len(RANKS) - (ending_on is not None and rank(ending_on) == "A")
