"""Applying an action: a table goes in, and the next table and its events come out."""

from collections.abc import Callable
from typing import Any

from games.engine import rounds
from games.engine.actions import Action, Deal, Gather, MoveLimit, Refusal, Resign, Stop, Switch
from games.engine.draft import Draft
from games.engine.shuffles import Shuffle
from games.engine.table import DECK, Move, Table


def check(table: Table[Any], action: Action) -> None:
    """Raise a Refusal unless `action` is legal. A seat's view serves as well as the whole table."""
    if table.over:
        raise Refusal("game_over")
    if isinstance(action, MoveLimit | Stop):
        return
    if isinstance(action, Resign):
        if action.seat in table.resigned:
            raise Refusal("resigned")
    elif step := rounds.next_step(table):
        if action != step:
            raise Refusal("between_rounds")
    elif isinstance(action, table.game.ACTIONS):
        table.game.check(table, action)
    else:
        raise Refusal("unknown_action")


def allowed(table: Table[Any], action: Action) -> bool:
    return _passes(check, table, action)


def _passes(test: Callable[[Table[Any], Action], None], table: Table[Any], action: Action) -> bool:
    try:
        test(table, action)
    except Refusal:
        return False
    return True


def legal(table: Table[Any]) -> list[Action]:
    """What can be done now, resigning aside. Given a view, ask only on that seat's turn."""
    if table.over:
        return []
    if step := rounds.next_step(table):
        return [step]
    return [action for action in table.game.candidates(table) if _passes(table.game.check, table, action)]


def forced(table: Table[Any]) -> Action | None:
    """The action that the table takes by itself, if any: gathering, dealing, switching, or a game's own."""
    return None if table.over else rounds.next_step(table) or table.game.forced(table)


def apply[StateT](table: Table[StateT], action: Action, shuffle: Shuffle) -> tuple[Table[StateT], Move]:
    """The next table and the move that led to it, or a Refusal."""
    check(table, action)
    game = table.game
    draft = Draft(table, shuffle, game.standing)
    match action:
        case Gather():
            for pile in sorted(table.piles.keys() - {DECK}):
                draft.move_all(pile, DECK)
        case Deal(dealer):
            _deal(draft, dealer)
        case Switch(seat, number):
            draft.emit({"type": "switched", "round": number, "seat": seat, "new_turn": seat != table.mover})
        case Stop():
            draft.end_game(by_score_alone=True)
        case Resign(seat):
            _resign(draft, seat)
        case MoveLimit():
            draft.end_game()
        case _:
            game.perform(draft, action)
    recorded = action.as_json()
    if table.side_by_side > 1 and not isinstance(action, Resign | Stop | MoveLimit):
        recorded["round"] = draft.table.round
    return draft.table, Move(recorded, draft.events)


def _deal(draft: Draft[Any], dealer: int) -> None:
    table = draft.table
    number = max(table.round, table.rounds_dealt) + 1
    if table.side_by_side > 1:
        draft.emit({"type": "pack_opened", "round": number})
    draft.emit({"type": "round_started", "round": number, "dealer": dealer})
    draft.shuffle(DECK)
    draft.give_turn(table.left_of(dealer))
    table.game.deal(draft)


def _resign(draft: Draft[Any], seat: int) -> None:
    draft.emit({"type": "resigned", "seat": seat})
    table = draft.table
    staying = [seat for seat in table.seats if seat not in table.resigned]
    if len(staying) == 1 or all(table.bots[seat] for seat in staying):
        draft.end_game()
