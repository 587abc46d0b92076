"""Tell open pages that a game has changed. They fetch what changed themselves, so a nudge holds no secret."""

from collections.abc import Iterable

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

from games.models import Game


def group_of(user_id: int) -> str:
    return f"user.{user_id}"


def nudge(game: Game, user_ids: Iterable[int | None]) -> None:
    """Nudge these users' pages once the present transaction, if any, has been committed."""
    groups = [group_of(user_id) for user_id in set(user_ids) if user_id]
    message = {"type": "nudge", "game": game.code, "version": game.stamp}

    async def send_to_all() -> None:
        for group in groups:
            await get_channel_layer().group_send(group, message)

    def send() -> None:
        async_to_sync(send_to_all)()

    # Robust, because the move is saved: a page that misses its nudge catches up when it reconnects.
    transaction.on_commit(send, robust=True)
