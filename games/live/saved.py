"""What a room needs from the database, moves aside. None of it is on the path of a flip."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from channels.db import database_sync_to_async
from django.utils import timezone

from games import store
from games.models import Game, Seat
from games.nudges import nudge
from games.rules.table import Table

INTERRUPTION = timedelta(minutes=2)


@dataclass(frozen=True)
class SavedGame:
    table: Table[Any]
    version: int
    seed: bytes
    handicaps: list[int]
    interrupted: bool  # it was in full swing a moment ago, so it resumes without a ready check


@database_sync_to_async  # type: ignore[untyped-decorator]
def load(game_id: int) -> SavedGame | None:
    game = Game.objects.filter(pk=game_id, status__in=[Game.Status.PLAYING, Game.Status.FINISHED]).first()
    if game is None:
        return None
    table = store.load(game)
    handicaps = list(game.seats.values_list("handicap", flat=True))
    interrupted = table.state.flipper is not None and timezone.now() - game.changed_at < INTERRUPTION
    return SavedGame(table, game.version, game.secret, handicaps, interrupted)


@database_sync_to_async  # type: ignore[untyped-decorator]
def version(game_id: int) -> int:
    return Game.objects.filter(pk=game_id).values_list("version", flat=True).first() or 0


@database_sync_to_async  # type: ignore[untyped-decorator]
def announce_end(game_id: int) -> None:
    nudge(Game.objects.get(pk=game_id), Seat.objects.filter(game=game_id).values_list("user", flat=True))
