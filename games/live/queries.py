"""What a room needs from the database, moves aside. None of it is on the path of a flip."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from channels.db import database_sync_to_async
from django.utils import timezone

from games import catalog
from games.engine.table import Table
from games.models import Game, sql
from games.play import locks, store
from games.play.broadcast import broadcast_change

INTERRUPTION = timedelta(minutes=2)
DEALT = (Game.Status.PLAYING, Game.Status.FINISHED)

SEAT = """
    SELECT game_id, position, kind, status FROM games_seat JOIN games_game ON games_game.id = game_id
    WHERE user_id = %s AND code = %s
"""
SEATS = "SELECT user_id, handicap FROM games_seat WHERE game_id = %s ORDER BY position"


@dataclass(frozen=True)
class SavedGame:
    table: Table[Any]
    version: int
    seed: bytes
    handicaps: list[int]
    paused_by: int | None
    interrupted: bool  # it was being played a moment ago, so it resumes without a ready check


@database_sync_to_async  # type: ignore[untyped-decorator]
def find_seat(user_id: int, code: str) -> tuple[int, int] | None:
    """The id of a live game that has been dealt, and the user's position in it."""
    for game_id, position, kind, status in sql.select(SEAT, user_id, code):
        if status in DEALT and catalog.GAMES[kind].rules.LIVE:
            return game_id, position
    return None


@database_sync_to_async  # type: ignore[untyped-decorator]
def load(game_id: int) -> SavedGame | None:
    game = _game(game_id)
    if game is None or game.status not in DEALT:
        return None
    table = store.load(game)
    handicaps = [handicap for _, handicap in sql.select(SEATS, game_id)]
    interrupted = table.state.flipper is not None and timezone.now() - game.changed_at < INTERRUPTION
    return SavedGame(table, game.version, game.seed_bytes, handicaps, game.paused_by, interrupted)


@database_sync_to_async  # type: ignore[untyped-decorator]
def version(game_id: int) -> int:
    return game.version if (game := _game(game_id)) else 0


@database_sync_to_async  # type: ignore[untyped-decorator]
def save_pause(game_id: int, seat: int | None) -> None:
    with locks.writing():
        Game.objects.filter(pk=game_id).update(paused_by=seat)


@database_sync_to_async  # type: ignore[untyped-decorator]
def announce_end(game_id: int) -> None:
    if game := _game(game_id):
        broadcast_change(game, (user_id for user_id, _ in sql.select(SEATS, game_id)))


def _game(game_id: int) -> Game | None:
    return sql.first(Game, "id = %s", game_id)
