from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.game import Game


class Invitation(models.Model):
    """An invitation by name, which lasts until it is accepted or the table starts."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="invitations")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations")
    declined = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("created_at",)
        constraints = (models.UniqueConstraint(fields=["game", "user"], name="one_invitation_a_table"),)

    def __str__(self) -> str:
        return f"{self.user} to {self.game}"
