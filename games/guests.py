"""A guest who logs in to an account brings their games along."""

from contextlib import suppress

from django.contrib import messages
from django.db import IntegrityError, transaction
from django.db.models import ManyToOneRel
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import adapter
from accounts.guests import current_guest
from accounts.models import User
from games import store
from games.models import Game, Invitation
from games.nudges import nudge

UNFINISHED = (Game.Status.WAITING, Game.Status.PLAYING)


class Adapter(adapter.Adapter):
    def login(self, request: HttpRequest, user: User) -> None:
        guest = current_guest(request)
        if guest and guest != user and not hand_over(guest, user):
            notice = _("You and %(name)s sit at the same table. That seat’s link is on your account page.")
            messages.warning(request, notice % {"name": guest.name})
        super().login(request, user)


def hand_over(guest: User, account: User) -> bool:
    """Give the account all that is the guest's. False if a seat that is still in use has to stay behind.

    One player cannot hold two seats. Where both sit at a table, the guest lives on in that seat alone.
    """
    with store.writing():
        tables = Game.objects.filter(seats__user=guest, status__in=UNFINISHED)
        changed = list(tables.prefetch_related("seats"))
        tables.update(changed_at=timezone.now())
        _move_rows(guest, account)
        Invitation.objects.filter(user=account, game__seats__user=account).delete()
        seat_stays = tables.exists()
        if seat_stays:
            User.objects.filter(pk=guest.pk).update(keeper=account)
        elif not guest.seats.exists():
            User.objects.filter(pk=guest.pk).delete()
    for game in changed:
        game.refresh_from_db(fields=["changed_at"])
        nudge(game, (seat.user_id for seat in game.seats.all()))
    return not seat_stays


def _move_rows(guest: User, account: User) -> None:
    """Follows the models themselves, so that one added later is not forgotten."""
    for relation in User._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and not relation.field.model._meta.auto_created:
            column = relation.field.name
            rows = relation.field.model._base_manager.filter(**{column: guest})
            for pk in list(rows.values_list("pk", flat=True)):
                # A row that the account already has, such as a seat at the same table, stays the guest's.
                with suppress(IntegrityError), transaction.atomic():
                    rows.filter(pk=pk).update(**{column: account})
