"""Deleting an account. Other people keep its games, with a nameless seat that has resigned or finished."""

import logging
from contextlib import suppress

from django.db import Error as DatabaseError
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.engine.actions import Refusal
from games.groups import membership
from games.lobby import tables as lobby
from games.models import Game, Seat
from games.play import locks, status, turns
from games.play.broadcast import broadcast_change

ATTEMPTS = 10

logger = logging.getLogger(__name__)


def delete_account(user: User) -> bool:
    """Give up the user's seats, then delete all that is theirs. False if they kept taking new seats."""
    # Guests who stayed behind in a seat are the same person, and children have no login but their adult's.
    same_person = User.objects.filter(Q(pk=user.pk) | Q(merged_into=user.pk))
    person = User.objects.filter(Q(pk__in=same_person) | Q(guardian__in=same_person))
    for _ in range(ATTEMPTS):
        # One game at a time, and before the site is locked, because bots reply to a resignation.
        in_use = _unfinished_seats(person).filter(resigned=False).select_related("game", "user")
        broken = [seat.game_id for seat in in_use if not _give_up(seat)]
        with locks.writing(alone=True):
            list(person.select_for_update())  # Logging in and sign-up write without the site's lock.
            if not _unfinished_seats(person).filter(resigned=False).exclude(game__in=broken).exists():
                _delete(person, broken)
                return True
    return False


def _unfinished_seats(person: QuerySet[User]) -> QuerySet[Seat]:
    """Given the users' keys and the date, an index can skip a long history."""
    users = list(person.values_list("pk", flat=True))
    return Seat.objects.filter(user__in=users, finished_at=None, game__status__in=Game.UNFINISHED)


def _give_up(seat: Seat) -> bool:
    """False if the game is broken. If it has only moved on, the next attempt finds the seat again."""
    assert seat.user
    try:
        with suppress(lobby.LobbyError, Refusal):
            if seat.game.status == Game.Status.WAITING:
                lobby.leave(seat.game, seat.user)
            else:
                turns.retire(seat.game, seat.position)
    except DatabaseError:
        raise
    except Exception:
        logger.exception("Could not resign a deleted account's seat in game %d", seat.game_id)
        return False
    return True


def _delete(person: QuerySet[User], broken: list[int]) -> None:
    now = timezone.now()
    for game in Game.objects.filter(pk__in=broken):
        status.shelve(game, now)  # Reopening it retires the seat.
    for game in Game.objects.filter(pk__in=_unfinished_seats(person).values("game")):
        game.changed_at = now  # so that open pages drop the name
        game.save(update_fields=["changed_at"])
        broadcast_change(game, game.seats.values_list("user", flat=True))
    membership.forget(person)
    person.delete()
