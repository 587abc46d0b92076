"""The three statements that save a move. The ORM takes far longer to build them than they take to run."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

from games.models import Game, Move, Pile

SAVE_PILE = (
    f"INSERT INTO {Pile._meta.db_table} (game_id, name, cards) VALUES (%s, %s, %s) "  # noqa: S608
    "ON CONFLICT (game_id, name) DO UPDATE SET cards = excluded.cards"
)
ADD_MOVE = (
    f"INSERT INTO {Move._meta.db_table} (game_id, number, action, events, made_at) "  # noqa: S608
    "VALUES (%s, %s, %s, %s, %s)"
)


class Rows:
    """Use it as a context manager, inside a transaction. Piles and moves are written together at its end."""

    def __init__(self, now: datetime) -> None:
        self._database = connections[DEFAULT_DB_ALIAS]
        self._now = self._database.ops.adapt_datetimefield_value(now)
        self._piles: list[tuple[int, str, str]] = []
        self._moves: list[tuple[Any, ...]] = []

    def __enter__(self) -> "Rows":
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
    table = Game._meta.db_table
    return f"UPDATE {table} SET {assignments} WHERE id = %s AND version = %s AND status = %s", fields  # noqa: S608
