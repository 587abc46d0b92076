"""How likely a Rummy hand is to go out soon, judged over a few thousand imagined futures at once.

A future says which unseen cards will come the player's way. A set of futures is an integer with one bit
each, so "this card and that one, or else a third" costs two operations however many futures there are.
The futures lie in bands: in each band more cards arrive than in the one before.
"""

from collections import defaultdict
from functools import cache
from itertools import pairwise

from games.catalog.rummy.bots.laying import LONGEST, Layout
from games.catalog.shared.bits import BIT, WHOLE_PACK, Bits, cards_of
from games.engine.cards import PACK, Card
from games.engine.shuffles import keyed_shuffle

type Futures = int

ARRIVALS = (2, 4, 6, 9, 12, 16)  # by band, out of the whole pack
SHUFFLES = 12
BAND = SHUFFLES * len(PACK)
FIRST_BAND: Futures = (1 << BAND) - 1
ALWAYS: Futures = (1 << BAND * len(ARRIVALS)) - 1
PATIENCE = 0.7  # what each band counts for beside the one before
ONE_DRAW = 0.45  # of the step from one band to the next
MAX_MISSING = 5  # this bounds the work
LARGEST_HAND = 11  # and so does this


class Outlook:
    """The futures in which `size` cards could all be laid, out of `held` and the `live` ones to come."""

    def __init__(self, layout: Layout, held: Bits, live: Bits, size: int) -> None:
        self._ways: dict[Bits, Futures] = defaultdict(int)  # by the cards that they use
        budget = min(MAX_MISSING, layout.left_over(held, opened=True).bit_count() + 1)
        # Part-built ways out, by how many cards they lack, then by the cards that they use.
        partial: list[dict[Bits, Futures]] = [defaultdict(int) for _ in range(budget + 1)]
        partial[0][0] = ALWAYS
        for (lacks, cards), futures in sorted(_groups(layout, held, live).items(), reverse=True):
            for lacking in range(budget, lacks - 1, -1):
                for used, so_far in [way for way in partial[lacking - lacks].items() if not way[0] & cards]:
                    spare = ((used | cards) & held).bit_count() + lacking - size
                    if spare < 0:
                        partial[lacking][used | cards] |= so_far & futures
                    elif spare <= 1:  # the last discard is optional
                        self._ways[(used | cards) & held] |= so_far & futures

    def without(self, card: Card, *, drawing: bool = False) -> float:
        """The hand's worth, from 0 to 1, once `card` has gone. `drawing` gives it one more card to come."""
        futures, gone = 0, BIT[card]
        for used, more in self._ways.items():
            if not used & gone:
                futures |= more
        chances = [(futures >> BAND * band & FIRST_BAND).bit_count() / BAND for band in range(len(ARRIVALS))]
        return (1 - PATIENCE) * sum(
            PATIENCE**band * (now + drawing * ONE_DRAW * (later - now))
            for band, (now, later) in enumerate(pairwise([*chances, chances[-1]]))
        )


def _groups(layout: Layout, held: Bits, live: Bits) -> dict[tuple[int, Bits], Futures]:
    """Melds and lay-offs within two cards of the hand, by how many cards they lack and which they use."""
    groups: dict[tuple[int, Bits], Futures] = defaultdict(int)
    absent, dead = WHOLE_PACK & ~held, WHOLE_PACK & ~(held | live)
    for lay in layout.melds + layout.lay_offs:
        cards, onto = lay.cards, lay.onto
        if cards & dead or (cards & absent).bit_count() > 2 or (onto is None and cards.bit_count() > LONGEST):
            continue
        missing, used = cards & absent, cards & held
        futures = ALWAYS
        for card in cards_of(missing):
            futures &= _arrivals(_role(BIT[card], cards, used))[card]
        groups[missing.bit_count(), used if onto is None else cards] |= futures
    return groups


def _role(card: Bits, group: Bits, used: Bits) -> str:
    """A card arrives separately for each role, or one seven would complete both a set and a run."""
    if not group & group >> 1:
        return "set"
    return "top of a run" if card > used else "foot of a run"


@cache
def _arrivals(role: str) -> dict[Card, Futures]:
    """Each shuffle is cut at every card in turn, so that all cards arrive equally often."""
    arrivals = dict.fromkeys(PACK, 0)
    size = len(PACK)
    for number in range(SHUFFLES):
        for place, card in enumerate(keyed_shuffle(role.encode())(number, PACK)):
            for band, count in enumerate(ARRIVALS):
                cuts = ((1 << count) - 1) << place
                arrivals[card] |= ((cuts | cuts >> size) & WHOLE_PACK) << (band * BAND + number * size)
    return arrivals
