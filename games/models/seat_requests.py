import secrets
from datetime import timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.game import STALE_AFTER, Game
from games.models.seat import Seat

LAPSES_AFTER = timedelta(days=3)


def new_number() -> int:
    return 100 + secrets.randbelow(900)


class SeatRequestQuerySet(models.QuerySet["SeatRequest"]):
    def pending(self) -> Self:
        """Those that can still be answered. Signing up or logging in puts a seat out of their reach."""
        return self.filter(
            status=SeatRequest.Status.ASKED,
            asked_at__gt=timezone.now() - LAPSES_AFTER,
            game__status__in=Game.UNFINISHED,
            asker__is_active=True,
            seat__user=models.F("holder"),
            holder__is_guest=True,
            holder__merged_into=None,
        )

    def losses(self) -> Self:
        """Moves that the old holder is still told of: until the game ends, and for at least a month."""
        recent = models.Q(answered_at__gt=timezone.now() - STALE_AFTER)
        return self.filter(
            recent | models.Q(game__status__in=Game.UNFINISHED), status=SeatRequest.Status.MOVED
        )


class SeatRequest(models.Model):
    """Somebody asks for a guest's seat. It outlives its users, so that no deletion hides a seat's move."""

    class Status(models.TextChoices):
        ASKED = "asked"
        REFUSED = "refused"
        MOVED = "moved"
        UNDONE = "undone"

    game = models.ForeignKey(Game, models.CASCADE, related_name="seat_requests")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="requests")
    asker = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    holder = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", help_text="When it was asked."
    )
    number = models.PositiveSmallIntegerField(default=new_number, help_text="Tells two askers apart.")
    status = models.CharField(max_length=8, choices=Status, default=Status.ASKED)
    answered_by = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    seen_by = models.JSONField(default=list, help_text="The ids of seats that have put its news away.")
    asked_at = models.DateTimeField(default=timezone.now)
    answered_at = models.DateTimeField(null=True)
    undone_at = models.DateTimeField(null=True)

    objects = SeatRequestQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.asker} asks for the seat of {self.holder}"
