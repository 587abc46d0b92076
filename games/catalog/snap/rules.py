"""Snap for two to eight: flip in turn onto your own pile, and be the first to call when two ranks match.

A tie sends the matching piles to the middle as a Snap pool. A mistaken caller chooses between giving
everyone a card and making their stack a pool. The last player in wins, or the one with most cards once
the pools have locked away every match.
"""

from collections.abc import Iterator, Sequence
from itertools import count

from games.engine import racing
from games.engine.actions import Action, Refusal
from games.engine.cards import rank
from games.engine.draft import Draft
from games.engine.racing import PENALTIES, AlsoRan, Flip, Mistake, Pay, Race, Times, TimeUp, held
from games.engine.table import Table, face_up, pile_kind, pool, stack

SEATS = racing.SEATS
LIVE = True
HOUSE_RULES = racing.HOUSE_RULES
ACTIONS = (Flip, Race, AlsoRan, Mistake, Pay, TimeUp)
TIE_MS = 30

State = racing.State
pack = racing.pack
most_seats = racing.most_seats
deal = racing.deal
goal = racing.goal
standing = held


def showing(table: Table[State]) -> dict[str, list[str]]:
    """The face-up piles and pools, by the rank on top."""
    by_rank: dict[str, list[str]] = {}
    for name in sorted(table.piles):
        if name.startswith(("face_up", "pool")):
            by_rank.setdefault(rank(table.piles[name][-1]), []).append(name)
    return by_rank


def matches(table: Table[State]) -> list[list[str]]:
    return [piles for piles in showing(table).values() if len(piles) > 1]


def claimable(table: Table[State]) -> bool:
    return bool(matches(table))


def still_in(table: Table[State]) -> list[int]:
    return [seat for seat in table.seats if held(table, seat)]


def check(table: Table[State], action: Action) -> None:
    racing.check(table, action, still_in(table), claimable=claimable(table))
    owing = table.state.owing
    match action:
        case Flip() | TimeUp() if owing:
            raise Refusal("penalty_first")
        case Mistake(seat) if seat in owing or not showing(table):
            raise Refusal("no_penalty")
        case Pay(seat, penalty) if (seat,) != owing[:1] or penalty not in PENALTIES:
            raise Refusal("not_your_penalty")


def perform(draft: Draft[State], action: Action) -> None:
    state, were_in = draft.table.state, still_in(draft.table)
    match action:
        case Flip(seat):
            _refill(draft, seat)
            draft.move_top(stack(seat), face_up(seat))
            racing.note_flip(draft, action)
            racing.pass_turn(draft)
        case Race(times):
            _award(draft, times)
            _check_for_end(draft, were_in)
        case Mistake(seat):
            draft.note(erred=(*state.erred, seat), owing=tuple(sorted((*state.owing, seat))))
        case Pay(seat, penalty):
            draft.note(owing=state.owing[1:])
            (_make_pool if penalty == "pool" else _give_each_a_card)(draft, seat)
            _check_for_end(draft, were_in)
        case TimeUp():
            racing.finish_by_count(draft, were_in, "time")


def _refill(draft: Draft[State], seat: int) -> None:
    if not draft.table.pile(stack(seat)):
        draft.move_all(face_up(seat), stack(seat))
        draft.shuffle(stack(seat))


def _award(draft: Draft[State], times: Times) -> None:
    quickest = min(ms for _, ms in times)
    first = [seat for seat, ms in times if ms <= quickest + TIE_MS]
    matched = matches(draft.table)
    if len(first) == 1:
        won = [pile for piles in matched for pile in piles]
        draft.announce("taken", seat=first[0], count=sum(len(draft.table.pile(pile)) for pile in won))
        for pile in won:
            draft.move_all(pile, stack(first[0]), under=True)
        return
    draft.announce("tied", seats=first)
    for piles in matched:
        target = next((pile for pile in piles if pile_kind(pile) == "pool"), _new_pool(draft.table))
        for pile in piles:
            if pile != target:
                draft.move_all(pile, target)


def _give_each_a_card(draft: Draft[State], seat: int) -> None:
    for other in draft.table.clockwise_from(seat)[:-1]:
        if held(draft.table, other) and held(draft.table, seat):
            _refill(draft, seat)
            draft.move_top(stack(seat), stack(other), under=True)


def _make_pool(draft: Draft[State], seat: int) -> None:
    _refill(draft, seat)
    draft.move(reversed(draft.table.pile(stack(seat))), stack(seat), _new_pool(draft.table))
    draft.note(erred=())


def _new_pool(table: Table[State]) -> str:
    return next(pool(number) for number in count() if not table.pile(pool(number)))


def _check_for_end(draft: Draft[State], were_in: Sequence[int]) -> None:
    """Cards have changed hands: see who is out, and whether play goes on."""
    left = still_in(draft.table)
    for seat in were_in:
        if seat not in left:
            draft.announce("out", seat=seat)
    draft.note(owing=tuple(seat for seat in draft.table.state.owing if seat in left))
    if racing.is_decided(draft.table, left):
        racing.finish(draft, left or were_in, "last_in")
    elif _is_locked(draft.table):
        draft.announce("locked")
        racing.finish_by_count(draft, left, "locked")
    else:
        racing.pass_turn(draft)


def _is_locked(table: Table[State]) -> bool:
    """No rank is in two of the places from which it could show: a player's cards, or a pool's top."""
    ranks = [rank(cards[-1]) for name, cards in table.piles.items() if pile_kind(name) == "pool"]
    for seat in table.seats:
        ranks += {rank(card) for card in table.pile(stack(seat)) + table.pile(face_up(seat))}
    return len(set(ranks)) == len(ranks)


def candidates(table: Table[State]) -> Iterator[Action]:
    seats = still_in(table)
    yield from racing.candidates(table, seats)
    yield Race(tuple((seat, 300) for seat in seats[:2]))
    yield from (Pay(seat, penalty) for seat in table.state.owing for penalty in PENALTIES)


def forced(table: Table[State]) -> Action | None:
    return None
