"""The statements that every move runs. The ORM takes far longer to build them than they take to run."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections

from accounts.models import User
from games.models import Game, Seat

GAME = "SELECT * FROM games_game WHERE code = %s"
SEATS = "SELECT * FROM games_seat WHERE game_id = %s ORDER BY position"
USERS = "SELECT * FROM accounts_user WHERE id IN (SELECT user_id FROM games_seat WHERE game_id = %s)"
PILES = "SELECT name, cards, version FROM games_pile JOIN games_game ON id = game_id WHERE id = %s"
MOVES = (
    "SELECT action, events FROM games_move WHERE game_id = %s AND number BETWEEN %s AND %s ORDER BY number"
)
SAVE_PILE = (
    "INSERT INTO games_pile (game_id, name, cards) VALUES (%s, %s, %s) "
    "ON CONFLICT (game_id, name) DO UPDATE SET cards = excluded.cards"
)
ADD_MOVE = "INSERT INTO games_move (game_id, number, action, events, made_at) VALUES (%s, %s, %s, %s, %s)"
CATCH_UP = "UPDATE games_seat SET seen = %s, summary_seen = %s, missed = %s WHERE id = %s"


def seats_at(code: str) -> list[Seat]:
    """A game's seats in order, with their users and one shared Game."""
    if not (games := list(Game.objects.raw(GAME, [code]))):
        return []
    seats = list(Seat.objects.raw(SEATS, [games[0].pk]))
    users = {user.pk: user for user in User.objects.raw(USERS, [games[0].pk])}
    for seat in seats:
        seat.game, seat.user = games[0], users.get(seat.user_id or 0)
    return seats


def piles(game_id: int) -> list[tuple[str, str, int]]:
    """Each pile's name and cards, and the game's version at the same instant."""
    return _fetch(PILES, game_id)


def moves(game_id: int, first: int, last: int) -> list[list[Any]]:
    """Each move's action and events."""
    rows = _fetch(MOVES, game_id, first, last)
    # One call of the parser for all is several times quicker than one for each.
    parsed: list[list[Any]] = json.loads(f"[{','.join(f'[{action},{events}]' for action, events in rows)}]")
    return parsed


def save_what_was_seen(seat: Seat) -> None:
    with connection.cursor() as cursor:
        cursor.execute(CATCH_UP, [seat.seen, seat.summary_seen, seat.missed, seat.pk])


def _fetch(statement: str, *values: int) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall())


class Batch:
    """Use it as a context manager, inside a transaction. Piles and moves are written together at its end."""

    def __init__(self, now: datetime) -> None:
        self._database = connections[DEFAULT_DB_ALIAS]
        self._now = self._database.ops.adapt_datetimefield_value(now)
        self._piles: list[tuple[int, str, str]] = []
        self._moves: list[tuple[Any, ...]] = []

    def __enter__(self) -> "Batch":
        self._cursor = self._database.cursor()
        return self

    def __exit__(self, error: type[BaseException] | None, *details: object) -> None:
        with self._cursor as cursor:
            if not error:
                cursor.executemany(SAVE_PILE, self._piles)
                cursor.executemany(ADD_MOVE, self._moves)

    def update_game(self, game_id: int, version: int, columns: Mapping[str, Any]) -> bool:
        """False unless the game is in play, at `version`."""
        statement, fields = _update(tuple(columns))
        values = [field.get_db_prep_save(columns[field.name], self._database) for field in fields]
        self._cursor.execute(statement, [*values, game_id, version, Game.Status.PLAYING.value])
        return bool(self._cursor.rowcount)

    def save_pile(self, game_id: int, name: str, cards: Sequence[str]) -> None:
        self._piles.append((game_id, name, " ".join(cards)))

    def add_move(self, game_id: int, number: int, action: object, events: object) -> None:
        self._moves.append((game_id, number, json.dumps(action), json.dumps(events), self._now))


@cache
def _update(names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [Game._meta.get_field(name) for name in names]
    assignments = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f"UPDATE games_game SET {assignments} WHERE id = %s AND version = %s AND status = %s", fields  # noqa: S608
