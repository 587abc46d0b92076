"""The most that a Rummy hand can lay down at once, in melds and lay-offs together."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from games.catalog.rummy import state
from games.catalog.rummy.actions import LayOff, Meld
from games.catalog.rummy.bots.hands import TWINS, Hand, faces_in, jokers_in, with_card, without
from games.catalog.rummy.finding import Holding
from games.catalog.rummy.melds import beyond_run, faces, is_set, missing_from_set, most_jokers, points, worth
from games.catalog.shared.bits import WHOLE_PACK, Bits, bits_of
from games.engine.actions import Action
from games.engine.cards import PACK, RANKS, Card, Cards, by_rank, is_joker
from games.engine.view import View

LONGEST = 5  # any longer run is two shorter ones


class Lay(NamedTuple):
    cards: Bits
    onto: int | None  # the meld that they are added to, or None for a new one
    faces: Cards  # the same cards, in reading order
    most_jokers: int
    worth: int = 0  # towards an opening
    end: tuple[int, int] | None = None  # lay-offs at the same end of the same meld exclude each other


type Plan = tuple[Lay, ...]
type Plans = dict[Hand, Plan]  # by the cards that each leaves in the hand


class Layout:
    """All that one seat could lay on this table, whichever cards it came to hold."""

    def __init__(self, view: View[state.State], seat: int) -> None:
        ace_high, melds = view.rules["ace_high"], state.melds(view)
        self.needs_own_meld: bool = view.rules["meld_first"] and seat not in view.state.owners
        self.shortfall = state.shortfall(view, seat)
        gone = sum(map(bits_of, melds)) if view.pack == PACK else 0
        self._answers: dict[tuple[Hand, int], tuple[Hand, Plan]] = {}
        self.melds = _melds_without(gone, ace_high)
        self.lay_offs = [
            lay
            for index, meld in enumerate(melds)
            for lay in _extensions(index, meld, view.state.stands_for, ace_high)
            if not lay.cards & gone
        ]

    def best(self, hand: Hand, *, opened: bool = False) -> Plan:
        """The fewest lays that put down the most cards, new melds first. `opened` waives the opening."""
        return self._best(hand, opened)[1]

    def left_over(self, hand: Hand, *, opened: bool = False) -> Hand:
        return self._best(hand, opened)[0]

    def gains_from(self, hand: Hand, card: Card) -> bool:
        """Whether `card` would let the hand lay down more, now or once it has opened."""
        with_it, without_it = (self.left_over(each, opened=True) for each in (with_card(hand, card), hand))
        return with_it.bit_count() <= without_it.bit_count()

    def _best(self, hand: Hand, opened: bool) -> tuple[Hand, Plan]:
        question = hand, 0 if opened else self.shortfall
        if question not in self._answers:
            self._answers[question] = self._search(*question)
        return self._answers[question]

    def _search(self, hand: Hand, owed: int) -> tuple[Hand, Plan]:
        plans: Plans = {hand: ()}
        for lay in _within_reach(self.melds, hand):
            for _ in range(2 if (lay.cards & hand >> TWINS).bit_count() > 1 else 1):
                _extend(plans, [lay], worth_of if owed else _brevity)
        ready = {
            left: plan
            for left, plan in plans.items()
            if (plan or not self.needs_own_meld) and (not owed or worth_of(plan) >= owed)
        }
        fitting = _within_reach(self.lay_offs, hand)
        for _, choices in groupby(fitting, key=lambda lay: lay.end):
            _extend(ready, list(choices), _brevity)
        options = ready or {hand: ()}
        if owed:  # Too little may go down if that takes the player out.
            options = {left: plan for left, plan in plans.items() if left.bit_count() <= 1} | options
        fewest = min(map(int.bit_count, options))
        equals = [left for left in options if left.bit_count() == fewest]
        left = min(equals, key=_points) if len(equals) > 1 else equals[0]
        return left, options[left]


def as_action(lay: Lay, view: View[state.State], seat: int) -> Action:
    cards = Holding(view.hand(seat)).cards_for(lay.faces)
    meaning = lay.faces if any(map(is_joker, cards)) else ()
    if lay.onto is None:
        return Meld(seat, cards, faces=meaning)
    return LayOff(seat, by_rank(cards), lay.onto, faces=meaning)


def _within_reach(lays: Sequence[Lay], hand: Hand) -> list[Lay]:
    if not (jokers := jokers_in(hand)):
        return [lay for lay in lays if lay.cards & hand == lay.cards]
    absent = WHOLE_PACK & ~hand
    return [lay for lay in lays if (lay.cards & absent).bit_count() <= min(jokers, lay.most_jokers)]


def _extend(plans: Plans, choices: Sequence[Lay], merit: Callable[[Plan], int]) -> None:
    """Add each plan followed by one of `choices`. Jokers make up for the cards that it has already used."""
    so_far = list(plans.items())
    for lay in choices:
        for left, plan in so_far:
            naturals = lay.cards & left
            lacking = (lay.cards ^ naturals).bit_count()
            if lacking and (lacking > jokers_in(left) or lacking > lay.most_jokers):
                continue
            rest, longer = without(left, naturals, lacking), (*plan, lay)
            if rest not in plans or merit(longer) > merit(plans[rest]):
                plans[rest] = longer


def worth_of(plan: Plan) -> int:
    return sum(lay.worth for lay in plan)


def _brevity(plan: Plan) -> int:
    return -len(plan)


def _points(hand: Hand) -> int:
    return points(faces_in(hand))


@lru_cache(maxsize=64)
def _melds_without(gone: Bits, ace_high: bool) -> list[Lay]:
    return [lay for lay in _every_meld(ace_high) if not lay.cards & gone]


@cache
def _every_meld(ace_high: bool) -> list[Lay]:
    melds = Holding(PACK, ace_high=ace_high).melds()
    # Trying jokers in the long runs too would multiply the work, and gain next to nothing.
    return [
        Lay(bits_of(meld), None, meld, most_jokers(len(meld)) if len(meld) <= LONGEST else 0, worth(meld))
        for meld in melds
    ]


@lru_cache(maxsize=256)  # A meld lies on the table for many decisions.
def _extensions(
    index: int, meld: Cards, stands_for: tuple[tuple[Card, Card], ...], ace_high: bool
) -> list[Lay]:
    """For a set, its missing cards. For each end of a run, the stretches of cards that carry it on."""
    room = most_jokers(len(meld) + 1) - sum(map(is_joker, meld))
    if is_set(meld):
        ends: list[list[Cards]] = [[(card,) for card in missing_from_set(meld)]]
    else:
        run = faces(meld, dict(stands_for))
        below, above = beyond_run(run, ace_high=ace_high)
        counts = range(1, len(RANKS) - len(run) + 1)
        ends = [[below[-n:] for n in counts[: len(below)]], [above[:n] for n in counts[: len(above)]]]
    return [
        Lay(bits_of(more), index, more, room, end=(index, side))
        for side, choices in enumerate(ends)
        for more in choices
    ]
