"""Which of Rummy's actions are legal. Buttons, bots and hints all rest on `check`."""

from collections.abc import Iterator
from functools import lru_cache

from games.catalog.rummy.actions import Discard, DrawStock, Laying, LayOff, Meld, Swap, TakeBack, TakeDiscard
from games.catalog.rummy.finding import Holding
from games.catalog.rummy.melds import SHORTEST, Reading, is_meld, joker_for, most_jokers, readings
from games.catalog.rummy.state import State, has_too_little_down, melds, reading, shortfall, swaps
from games.engine.actions import Action, Refusal, SeatAction
from games.engine.cards import PACK, Card, Cards, face, is_joker, rank
from games.engine.table import Table, meld


def check(table: Table[State], action: Action) -> None:
    if not isinstance(action, SeatAction) or action.seat != table.turn:
        raise Refusal("not_your_turn")
    match action:
        case Laying() if table.state.drawn:  # first, because most of what is asked about is this
            _check_laying(table, action)
        case DrawStock() | TakeDiscard():
            if table.state.drawn:
                raise Refusal("already_drawn")
        case _ if not table.state.drawn:
            raise Refusal("draw_first")
        case Swap():
            _check_may_add(table, action)
            swapped(table, action)
        case TakeBack() if not table.state.laid:
            raise Refusal("nothing_to_take_back")
        case Discard(seat, card):
            _check_discard(table, seat, card)


def _check_held(held: Cards, cards: Cards) -> None:
    if not cards:
        raise Refusal("no_cards")
    if len(set(cards).intersection(held)) < len(cards):
        raise Refusal("not_held")


def _check_laying(table: Table[State], action: Laying) -> None:
    _check_held(table.hand(action.seat), action.cards)
    if isinstance(action, LayOff):
        _check_may_add(table, action)
        if table.rules["meld_first"] and action.seat not in table.state.owners:
            raise Refusal("meld_first")
    elif len(action.cards) < SHORTEST:
        raise Refusal("too_few")
    chosen_reading(table, action)


def _check_may_add(table: Table[State], action: LayOff | Swap) -> None:
    if not table.pile(meld(action.meld)):
        raise Refusal("no_such_meld")
    if shortfall(table, action.seat):
        raise Refusal("open_first", opening=table.rules["opening"])


def _check_discard(table: Table[State], seat: int, card: Card) -> None:
    held = table.hand(seat)
    _check_held(held, (card,))
    if len(held) == 1:
        return
    if has_too_little_down(table, seat):
        raise Refusal("too_little_down", more=shortfall(table, seat))
    if card == table.state.taken:
        raise Refusal("just_took", card=card)


def chosen_reading(table: Table[State], action: Laying) -> Reading:
    """What the meld's jokers will stand for, or a Refusal that says why it would be no meld."""
    onto = table.pile(meld(action.meld)) if isinstance(action, LayOff) else ()
    return _reading(onto, action.cards, action.faces, table.state.stands_for, table.rules["ace_high"])


@lru_cache(maxsize=8192)  # Most of what a hand could lay is the same from one turn to the next.
def _reading(
    onto: Cards, cards: Cards, faces: Cards, stands_for: tuple[tuple[Card, Card], ...], ace_high: bool
) -> Reading:
    fixed = dict(stands_for)
    if not (ways := readings(onto + cards, fixed, ace_high=ace_high)):
        raise Refusal(_fault(onto, cards, fixed))
    if faces:
        jokers = list(filter(is_joker, cards))
        meant = {*faces, *map(rank, faces)}  # In a set a joker stands for a rank.
        ways = [way for way in ways if meant.issuperset(map(way.get, jokers))]
    if len(ways) != 1:
        raise Refusal("which_end" if ways else "not_that_end")
    return ways[0]


def _fault(onto: Cards, cards: Cards, fixed: Reading) -> str:
    whole = onto + cards
    naturals = [face(card) for card in whole if not is_joker(card)]
    if is_meld(whole, fixed, ace_high=True):
        return "ace_is_low"
    if len(whole) - len(naturals) > most_jokers(len(whole)):
        return "too_many_jokers"
    if len(set(naturals)) < len(naturals):
        return "twins"
    if any(joker_for(card, onto, fixed) for card in cards):
        return "swap_instead"
    return "does_not_fit" if onto else "not_a_meld"


def swapped(table: Table[State], action: Swap) -> tuple[Card, Card]:
    """The card that is given and the joker that is taken, or a Refusal."""
    held = table.hand(action.seat)
    offered = (action.card,) if action.card else held
    _check_held(held, offered)
    for card in offered:
        if joker := joker_for(card, table.pile(meld(action.meld)), reading(table)):
            return card, joker
    raise Refusal("no_swap")


def candidates(table: Table[State]) -> Iterator[Action]:
    if (seat := table.turn) is None:
        return
    if not table.state.drawn:
        yield from (DrawStock(seat), TakeDiscard(seat))
        return
    held = table.hand(seat)
    yield from _layings(table, seat)
    yield from (Swap(seat, index, card) for card, index in swaps(table, held))
    yield from (Discard(seat, card) for card in held)
    yield TakeBack(seat)


def _layings(table: Table[State], seat: int) -> Iterator[Action]:
    """One for each set of faces, with as many jokers as it could have. Twins or fewer jokers do as well."""
    holding = Holding(table.hand(seat), ace_high=table.rules["ace_high"])
    faces_differ = table.pack != PACK
    for faces in holding.melds():
        cards = holding.cards_for(faces, holding.spare_jokers(len(faces)))
        yield Meld(seat, cards, faces=faces if faces_differ else ())
    if shortfall(table, seat):
        return
    meanings = reading(table)
    for index, laid in enumerate(melds(table)):
        for faces in holding.additions(laid, meanings):
            cards = holding.cards_for(faces, holding.spare_jokers(len(faces), laid))
            yield LayOff(seat, cards, index, faces=faces if faces_differ else ())
