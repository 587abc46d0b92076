"""Who may watch a game: whoever holds its sharing link, and the members of its group."""

from django.db.models import QuerySet

from games.models import Game, Share


def watchable(key: str, user_id: int | None) -> QuerySet[Game]:
    """The game that `key` shows to this user, if any. A group's members use the game's own code."""
    allowed = Share.objects.filter(code=key).values("game")
    if user_id:  # With an OR in place of the union, PostgreSQL would read every game.
        allowed = allowed.union(Game.objects.filter(code=key, group__members__user=user_id).values("pk"))
    return Game.objects.filter(pk__in=allowed)
