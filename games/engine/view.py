"""What a seat may know. This is an allow-list: a pile or an event that is not named here stays hidden."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from games.engine.cards import HIDDEN, Card, Cards
from games.engine.table import Event, Move, Table, copy_as, hand, pile_kind

FACE_UP = frozenset({"discard", "centre", "meld", "face_up"})
TOP_FACE_UP = frozenset({"pool"})  # a stack turned over shows one card, and nobody has seen the rest
PUBLIC_EVENTS = frozenset(
    {"turn", "noted", "announced", "round_started", "round_over", "resigned", "game_over"}
    | {"pack_opened", "switched"}
)


@dataclass(frozen=True, kw_only=True)
class View[StateT](Table[StateT]):
    """A table on which each card that `seat` cannot see is HIDDEN. A watcher's seat is None."""

    seat: int | None


def view[StateT](table: Table[StateT], seat: int | None, *, open_hands: bool = False) -> View[StateT]:
    """`open_hands` is for looking back on a finished game."""
    changes: dict[str, Any] = {"piles": _piles(table.piles, seat, open_hands), "seat": seat}
    if table.parked:
        changes["parked"] = tuple(
            each._replace(piles=_piles(each.piles, seat, open_hands)) for each in table.parked
        )
    return copy_as(View, table, changes)


def redact(events: Iterable[Event], seat: int | None) -> list[Event]:
    seen: list[Event] = []
    for event in events:
        if event["type"] in PUBLIC_EVENTS:
            seen.append(event)
        elif event["type"] == "moved":
            to = pile_kind(event["to"])
            public = to in FACE_UP or (to == "hand" and pile_kind(event["from"]) in FACE_UP)
            seen.append(event if public else {**event, "cards": _shown(event["to"], event["cards"], seat)})
        elif event["type"] == "shuffled":
            seen.append({**event, "cards": (HIDDEN,) * len(event["cards"])})
    return seen


def redact_log(moves: Iterable[Move], seat: int | None) -> list[Move]:
    return [Move(move.action, redact(move.events, seat)) for move in moves]


def _piles(piles: Mapping[str, Cards], seat: int | None, open_hands: bool) -> dict[str, Cards]:
    return {
        name: cards if open_hands and pile_kind(name) == "hand" else _shown(name, cards, seat)
        for name, cards in piles.items()
    }


def _shown(pile: str, cards: Iterable[Card], seat: int | None) -> Cards:
    cards, kind = tuple(cards), pile_kind(pile)
    if kind in FACE_UP or (seat is not None and pile == hand(seat)):
        return cards
    if kind in TOP_FACE_UP:
        return (HIDDEN,) * (len(cards) - 1) + cards[-1:]
    return (HIDDEN,) * len(cards)
