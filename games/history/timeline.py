"""A game from move to move. All of it comes from folding stored events."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games import turns
from games.history import charts
from games.models import Game, Seat
from games.rules.actions import Action
from games.rules.racing import held
from games.rules.table import DECK, Move, Table, fold

POINTS_DRAWN = 250
ROWS_TOLD = 12


class Progress(NamedTuple):
    """A chart, and its text equivalent: a move's or a round's number, then each seat's value."""

    chart: charts.Chart
    rows: list[tuple[int, Sequence[int]]]


def numbers_of(action: type[Action], log: Iterable[Move]) -> list[int]:
    return [number for number, move in enumerate(log, 1) if move.action["type"] == action.type]


def tables(game: Game, seats: Sequence[Seat], log: Iterable[Move]) -> list[Table[Any]]:
    """The table after each number of moves, from none."""
    return list(accumulate((move.events for move in log), fold, initial=turns.opening(game, seats)))


def cards_held(after: Sequence[Table[Any]], names: Sequence[str]) -> Progress:
    dealt = [(number, table) for number, table in enumerate(after) if not table.pile(DECK)]
    rows: list[tuple[int, Sequence[int]]] = [
        (number, [len(table.hand(seat)) + held(table, seat) for seat in table.seats])
        for number, table in charts.thinned(dealt, POINTS_DRAWN)
    ]
    return Progress(_chart(_("Cards held"), rows, names), charts.thinned(rows, ROWS_TOLD))


def scores(log: Iterable[Move], names: Sequence[str]) -> Progress | None:
    """Nothing until there are two rounds to compare."""
    ends = (event for move in log for event in move.events if event["type"] == "round_over")
    rows = [(end["round"], end["scores"]) for end in ends]
    return Progress(_chart(_("Score"), [(0, [0] * len(names)), *rows], names), rows) if rows[1:] else None


def _chart(title: str, rows: Sequence[tuple[int, Sequence[int]]], names: Sequence[str]) -> charts.Chart:
    series = [(name, [values[seat] for _, values in rows]) for seat, name in enumerate(names)]
    return charts.chart(title, [number for number, _ in rows], series)
