"""Rummy for two to six: draw, lay down sets and runs, lay off on anyone's, discard.

One pack, no jokers and ace low, unless house rules say otherwise. The first player with no cards wins the
round, with or without a last discard, and the first to five rounds wins the game. Melds are never
rearranged, but this turn's can be taken back until the discard.
"""

from dataclasses import asdict

from games.catalog.rummy import legality, state
from games.catalog.rummy.actions import Discard, DrawStock, Laying, LayOff, Meld, Swap, TakeBack, TakeDiscard
from games.catalog.rummy.melds import NO_JOKERS, Reading, is_set, points
from games.engine.actions import Action
from games.engine.cards import Cards, face, is_joker, pack_of, rank
from games.engine.draft import Draft
from games.engine.table import DISCARD, HouseRules, Table, hand, meld

SEATS = range(2, 7)
LIVE = False
HOUSE_RULES = {
    "rounds": (5, 3, 1),
    "points": (0, 100, 200),
    "ace_high": (False, True),
    "meld_first": (False, True),
    "side_by_side": (1, 3, 5),
    "packs": (1, 2),
    "jokers": (False, True),
    "hand": (0, 7, 10, 13),
    "opening": (0, 30, 40, 51),
}
THIRTEEN_CARDS = {"packs": 2, "jokers": True, "hand": 13, "ace_high": True, "opening": 40}
ACTIONS = (DrawStock, TakeDiscard, Meld, LayOff, Swap, TakeBack, Discard)

HAND_SIZES = {2: 10, 3: 7, 4: 7, 5: 6, 6: 6}
SMALLEST_STOCK = 10  # before its top card is turned up
IDLE_TURNS_EACH = 25
LOCKED_ROUNDS_TO_END = 3

State = state.State
check = legality.check
candidates = legality.candidates


def pack(house_rules: HouseRules) -> Cards:
    return pack_of(house_rules["packs"], jokers=house_rules["jokers"])


def hand_size(house_rules: HouseRules, seats: int) -> int:
    return int(house_rules["hand"] or HAND_SIZES[seats])


def most_seats(house_rules: HouseRules) -> int:
    to_deal = len(pack(house_rules)) - SMALLEST_STOCK
    return max(seats for seats in SEATS if seats * hand_size(house_rules, seats) <= to_deal)


def deal(draft: Draft[State]) -> None:
    draft.note(**asdict(State()))
    draft.deal_hands(hand_size(draft.table.rules, len(draft.table.seats)))


def perform(draft: Draft[State], action: Action) -> None:
    match action:
        case DrawStock(seat):
            draft.draw(seat)
            draft.note(drawn=True)
        case TakeDiscard(seat):
            draft.note(drawn=True, taken=draft.move_top(DISCARD, hand(seat)))
        case Meld(seat):
            owners = draft.table.state.owners
            draft.note(owners=(*owners, seat))
            _lay(draft, action, len(owners))
        case LayOff(meld=index):
            _lay(draft, action, index)
        case Swap():
            _swap(draft, action)
        case TakeBack(seat):
            _take_back(draft, seat)
        case Discard(seat, card):
            draft.move([card], hand(seat), DISCARD)
            _end_turn(draft, seat)


def _lay(draft: Draft[State], action: Laying, index: int) -> None:
    if any(map(is_joker, action.cards)):
        _note_jokers(draft, legality.chosen_reading(draft.table, action))
    draft.move(action.cards, hand(action.seat), meld(index))
    draft.note(laid=(*draft.table.state.laid, (index, action.cards)))
    if not draft.table.hand(action.seat):
        _go_out(draft, action.seat)


def _swap(draft: Draft[State], action: Swap) -> None:
    card, joker = legality.swapped(draft.table, action)
    draft.move([card], hand(action.seat), meld(action.meld))
    draft.move([joker], meld(action.meld), hand(action.seat))
    draft.note(laid=(*draft.table.state.laid, (action.meld, (card, joker))))
    _note_jokers(draft, gone=(joker,))


def _take_back(draft: Draft[State], seat: int) -> None:
    *earlier, (index, cards) = draft.table.state.laid
    owners, restored = draft.table.state.owners, {}
    if cards[-1] in draft.table.hand(seat):  # the joker that a swap took
        card, joker = cards
        cards, restored = (
            (card,),
            {joker: rank(card) if is_set(draft.table.pile(meld(index))) else face(card)},
        )
    draft.move(cards, meld(index), hand(seat))
    draft.move(restored, hand(seat), meld(index))
    draft.note(laid=tuple(earlier), owners=owners if draft.table.pile(meld(index)) else owners[:-1])
    _note_jokers(draft, restored, gone=cards)


def _note_jokers(draft: Draft[State], laid: Reading = NO_JOKERS, *, gone: Cards = ()) -> None:
    meanings = {**state.reading(draft.table), **laid}
    draft.note(stands_for=tuple((joker, meanings[joker]) for joker in sorted(meanings.keys() - gone)))


def _end_turn(draft: Draft[State], seat: int) -> None:
    ending = draft.table.state
    draft.note(drawn=False, taken=None, laid=(), idle_turns=0 if ending.laid else ending.idle_turns + 1)
    if not draft.table.hand(seat):
        _go_out(draft, seat)
    elif _is_locked(draft.table):
        draft.end_round([], reason="locked")
        if draft.table.locked_rounds == LOCKED_ROUNDS_TO_END:
            draft.end_game()
    else:
        draft.give_turn(draft.table.left_of(seat))


def _go_out(draft: Draft[State], seat: int) -> None:
    table = draft.table
    won = sum(points(table.hand(other)) for other in table.seats) if table.rules["points"] else 1
    draft.end_round([seat], points=won)
    if draft.table.scores[seat] >= goal(table.rules):
        draft.end_game()


def _is_locked(table: Table[State]) -> bool:
    if table.state.idle_turns >= IDLE_TURNS_EACH * len(table.seats):
        return True
    return all(len(table.hand(seat)) == 1 for seat in table.seats) and not state.can_grow(table)


def forced(table: Table[State]) -> Action | None:
    return None


def goal(house_rules: HouseRules) -> int:
    return int(house_rules["points"] or house_rules["rounds"])


def standing(table: Table[State], seat: int) -> int:
    return -len(table.hand(seat))
